//! Adds the guards that need only a finished method and the examples that it explains.

use super::rounding;
use crate::CodeMethod;
use crate::form::Form;
use crate::template::{Answered, Filling, SlotType, Utterance, codes};

/// `examples` are requests with their answers.
pub fn tighten(method: &mut CodeMethod, examples: &[(&Utterance, &str)]) {
    let mut filled: Vec<Vec<(Vec<Filling>, &str)>> = Vec::new();
    for template in method.wordings.iter().map(|wording| &wording.template) {
        let read = examples.iter().filter_map(|(request, output)| Some((template.reading.fill(request)?, *output)));
        filled.push(read.filter(|(fillings, _)| template.accept(fillings).is_ok()).collect());
    }
    let by_wording: Vec<Vec<Answered>> = filled
        .iter()
        .map(|examples| examples.iter().map(|(fillings, output)| Answered { output, fillings }).collect())
        .collect();
    rounding::add_rivals(method, &by_wording);
    for (wording, examples) in method.wordings.iter_mut().zip(&by_wording) {
        if wording.form.is_empty() {
            wording.form = Form::of(examples);
        }
        let computed_with = if wording.template.reading.as_text { &[][..] } else { &wording.arguments };
        for (slot, digits) in codes::find(examples, computed_with) {
            if let SlotType::Number(number) = &mut wording.template.slots[slot] {
                number.hold_to(digits, computed_with.contains(&slot));
            }
        }
    }
}
