//! A code method without what it holds of single people's requests, so that it can go to another mind.

use crate::output::{Format, Piece};
use crate::program::python;
use crate::template::SlotType;
use crate::{CodeMethod, Wording};
use habitus_method::Commons;

/// A shorter number in code is a bound or a rate, which someone may have typed by chance.
const TELLING_DIGITS_MIN: usize = 4;

/// Whether a string or a long number in Python is someone's.
fn has_a_private_constant(code: &str, commons: &dyn Commons) -> bool {
    let code = python::without_helpers(code);
    let strings = ['"', '\''].into_iter().flat_map(|quote| code.split(quote).skip(1).step_by(2));
    let numbers = code.split(|own: char| !own.is_ascii_digit() && own != '.');
    let telling = numbers.filter(|own| own.replace('.', "").trim_matches('0').len() >= TELLING_DIGITS_MIN);
    strings.chain(telling).any(|constant| commons.is_private(constant))
}

fn writes_only_shared_words(wording: &Wording, commons: &dyn Commons) -> bool {
    let is_shared = |piece: &Piece| match piece {
        Piece::Literal(text) => commons.shares_part(text),
        Piece::Noun { many, .. } => commons.shares_part(many),
        Piece::Copy(_) | Piece::Part(_) => true,
    };
    let is_private =
        |format: &Format| matches!(format, Format::Choice { yes, no } if !commons.shares(yes) || !commons.shares(no));
    wording.output.pieces.iter().all(is_shared) && !wording.output.formats.iter().any(is_private)
}

/// Code that branches on a slot holds that slot's values, whichever wordings go with it.
fn branches_on_a_private_value(wording: &Wording, commons: &dyn Commons) -> bool {
    let mut arguments = wording.arguments.iter().map(|slot| &wording.template.slots[*slot]);
    arguments.any(
        |slot| matches!(slot, SlotType::OneOf(seen) if seen.len() > 1 && !seen.iter().all(|own| commons.shares(own))),
    )
}

impl CodeMethod {
    fn shared_wording(&self, mut wording: Wording, commons: &dyn Commons) -> Option<Wording> {
        let names = Vec::from_iter((0..wording.template.slots.len()).map(|slot| format!("slot{slot}")));
        let limits = wording.limits.iter().map(|limit| python::expression(&limit.of, &names));
        let mut code = self.show_rivals(&wording).into_iter().chain(limits).chain(wording.learned_code.clone());
        let is_shared =
            writes_only_shared_words(&wording, commons) && !code.any(|own| has_a_private_constant(&own, commons));
        (is_shared && wording.template.share(commons)).then_some(wording)
    }

    /// Functions and parameters are named after the words of a first wording, which may not travel.
    fn has_a_private_name(&self, commons: &dyn Commons) -> bool {
        let code = python::without_helpers(&self.code);
        let signatures = code.lines().filter_map(|line| line.trim_start().strip_prefix("def "));
        let declared = signatures.flat_map(|line| line.split(|own: char| !own.is_alphanumeric() && own != '_'));
        let mut names = [&self.name].into_iter().chain(&self.parameters).map(String::as_str).chain(declared);
        names.any(|name| name != "solve" && commons.is_private(&name.replace('_', " ")))
    }

    /// `None` if its code, a name in it or all its wordings are someone's.
    pub fn shared(self, commons: &dyn Commons) -> Option<Self> {
        if self.wordings.iter().any(|wording| branches_on_a_private_value(wording, commons)) {
            return None;
        }
        let mut own = Self { program: None, ..self.without_traces_of_examples() };
        let wordings = std::mem::take(&mut own.wordings).into_iter();
        own.wordings = wordings.filter_map(|wording| own.shared_wording(wording, commons)).collect();
        let is_private = has_a_private_constant(&own.code, commons) || own.has_a_private_name(commons);
        (!is_private && !own.wordings.is_empty()).then_some(own)
    }
}
