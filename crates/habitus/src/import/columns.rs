//! Decides which column or field is the input, and which the output.

use anyhow::{Result, bail};

use super::{Columns, Wanted};

const NAMES_SHOWN: usize = 20;
const NAME_CHARS_SHOWN: usize = 40;

/// The input or the output, with the names that people give it.
#[derive(Clone, Copy)]
pub enum Side {
    Input,
    Output,
}

impl Side {
    /// This name wins over the usual ones.
    fn own_name(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Output => "output",
        }
    }

    fn usual_names(self) -> &'static str {
        match self {
            Self::Input => {
                "input inputs inputtext prompt question request text query utterance \
                 instruction message sentence problem"
            }
            Self::Output => {
                "output outputs outputtext answer completion response reply label category \
                 intent class target result expected expectedoutput expectedanswer"
            }
        }
    }

    fn flag(self, columns: &Columns) -> Option<&str> {
        match self {
            Self::Input => columns.input.as_deref(),
            Self::Output => columns.output.as_deref(),
        }
    }

    pub fn usually_named(self, name: &str) -> bool {
        let name = key(name);
        self.usual_names().split(' ').any(|usual| usual == name)
    }

    /// Whether `name` could be this side's column.
    pub fn fits(self, name: &str, columns: &Columns) -> bool {
        match self.flag(columns) {
            Some(flag) => key(flag) == key(name),
            None => self.usually_named(name),
        }
    }

    fn other(self) -> Self {
        match self {
            Self::Input => Self::Output,
            Self::Output => Self::Input,
        }
    }

    /// The places in `names` that have the best claim to be this side's column.
    fn candidates(self, names: &[&str], columns: &Columns) -> Vec<usize> {
        let flag = self.flag(columns);
        let taken = self.other().flag(columns).map(key);
        let free = |name: &str| flag.is_some() || Some(key(name)) != taken;
        let fitting: Vec<usize> =
            (0..names.len()).filter(|&at| self.fits(names[at], columns) && free(names[at])).collect();
        let best: Vec<usize> = (fitting.iter().copied())
            .filter(|&at| match flag {
                Some(flag) => names[at] == flag,
                None => key(names[at]) == self.own_name(),
            })
            .collect();
        // Beside another column for the input, an instruction is an instruction.
        let others: Vec<usize> = fitting.iter().copied().filter(|&at| key(names[at]) != "instruction").collect();
        [best, others].into_iter().find(|found| !found.is_empty()).unwrap_or(fitting)
    }

    fn choose(self, names: &[&str], columns: &Columns) -> Result<usize> {
        let side = self.own_name();
        let found = self.candidates(names, columns);
        let cause = match (found.as_slice(), self.flag(columns)) {
            ([only], _) => return Ok(*only),
            ([], Some(flag)) => format!("there is no column {flag:?} for --{side}-column"),
            ([], None) => format!("no column is named as the {side}"),
            ([first, second, ..], _) if names[*first] == names[*second] => {
                bail!("two columns are named {:?}; rename one", names[*first])
            }
            (several, _) => {
                let rivals: Vec<&str> = several.iter().map(|&at| names[at]).collect();
                format!("the {side} could be any of {}", list(&rivals))
            }
        };
        bail!(
            "{cause}; the columns are {}. Name them input and output, \
             or choose with --input-column NAME and --output-column NAME",
            list(names)
        )
    }
}

/// Where the input and, if it is wanted, the output are among the columns.
#[derive(Clone, Copy)]
pub struct ColumnChoice {
    pub input: usize,
    pub output: Option<usize>,
}

pub fn choose(names: &[&str], columns: &Columns, wanted: Wanted) -> Result<ColumnChoice> {
    let input = Side::Input.choose(names, columns)?;
    let output = match wanted {
        Wanted::Examples | Wanted::Log => Some(Side::Output.choose(names, columns)?),
        Wanted::Requests => None,
    };
    if output == Some(input) {
        bail!("--input-column and --output-column both name {:?}; choose two different columns", names[input]);
    }
    Ok(ColumnChoice { input, output })
}

/// Where the output is, for rows whose input is a list of messages.
pub fn choose_output(names: &[&str], columns: &Columns) -> Result<usize> {
    Side::Output.choose(names, columns)
}

/// A name without the case, spacing and punctuation that differ from file to file.
pub fn key(name: &str) -> String {
    let letters: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
    if letters.is_empty() { name.trim().to_owned() } else { letters.to_lowercase() }
}

pub fn list(names: &[&str]) -> String {
    let mut shown: Vec<String> = (names.iter())
        .filter(|name| !name.is_empty())
        .take(NAMES_SHOWN + 1)
        .map(|name| format!("{:?}", format!("{name:.NAME_CHARS_SHOWN$}")))
        .collect();
    if let Some(last) = shown.get_mut(NAMES_SHOWN) {
        "…".clone_into(last);
    }
    shown.join(", ")
}
