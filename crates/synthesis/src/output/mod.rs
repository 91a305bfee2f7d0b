//! Output templates: how a method's results become the answer's text.

mod bits;
mod format;
mod layout;
mod number;

pub use bits::column_bits;
pub use format::Format;
pub use layout::{Cell, Column, ColumnKind, Layout, layouts};
pub use number::{Units, scale};

use crate::template::Filling;
use habitus_method::Value;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Piece {
    Literal(String),
    /// A slot, as it was typed.
    Copy(usize),
    /// One of the method's results.
    Part(usize),
    /// A plural after a number, and the form that examples gave it after a 1.
    Noun {
        many: String,
        one: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutputTemplate {
    pub pieces: Vec<Piece>,
    pub formats: Vec<Format>,
}

impl OutputTemplate {
    /// The answer, or why the examples do not settle how to write it.
    pub fn write(&self, results: &[Value], fillings: &[Filling]) -> Result<String, &'static str> {
        if results.len() != self.formats.len() {
            return Err("the code returned another number of results than the answer has parts");
        }
        let mut answer = String::new();
        let mut after_one = false;
        for piece in &self.pieces {
            let text = match piece {
                Piece::Literal(text) => text.clone(),
                Piece::Copy(slot) => fillings[*slot].text().to_owned(),
                Piece::Part(part) => self.formats[*part].write(&results[*part])?,
                Piece::Noun { one, .. } if after_one => one.clone().ok_or("no example shows the singular")?,
                Piece::Noun { many, .. } => many.clone(),
            };
            after_one = text == "1" || after_one && text == " ";
            answer += &text;
        }
        Ok(answer)
    }

    /// Whether a rival's results would give the same answer as the method's.
    pub fn shows_alike(&self, ours: &[Value], theirs: &[Value]) -> bool {
        let alike = |((format, ours), theirs): ((&Format, &Value), &Value)| match (
            format,
            ours.number().zip(theirs.number()),
        ) {
            (Format::Number(format), Some((ours, theirs))) => format.shows_alike(ours, theirs),
            _ => format.write(ours) == format.write(theirs),
        };
        ours.len() == theirs.len() && self.formats.iter().zip(ours).zip(theirs).all(alike)
    }

    pub fn is_well_formed(&self, slots: usize) -> bool {
        let is_there = |piece: &Piece| match piece {
            Piece::Copy(slot) => *slot < slots,
            Piece::Part(part) => *part < self.formats.len(),
            Piece::Literal(_) | Piece::Noun { .. } => true,
        };
        self.pieces.iter().all(is_there)
            && self.formats.iter().all(|format| !matches!(format, Format::Number(number) if !number.is_well_formed()))
    }

    pub fn copies(&self, slot: usize) -> bool {
        self.pieces.contains(&Piece::Copy(slot))
    }

    pub fn display(&self, slot_name: impl Fn(usize) -> String) -> String {
        let show = |piece: &Piece| match piece {
            Piece::Literal(text) | Piece::Noun { many: text, .. } => text.clone(),
            Piece::Copy(slot) => format!("{{{}}}", slot_name(*slot)),
            Piece::Part(part) => {
                let number = if self.formats.len() > 1 { format!(" {}", part + 1) } else { String::new() };
                let format = self.formats[*part].describe();
                format!("{{result{number}{}{format}}}", if format.is_empty() { "" } else { ": " })
            }
        };
        self.pieces.iter().map(show).collect()
    }
}
