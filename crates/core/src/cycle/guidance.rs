//! Puts a request's working memory into the model's prompt.

use super::{Fault, Purpose, Recalled, Step, Turn};
use crate::RequestId;
use crate::conversation::{Conversation, Role};
use crate::methods::Method;
use crate::methods::program::python;

/// A longer example would cost more reading time, and more of the window, than it is worth.
const EXAMPLE_BYTES_MAX: usize = 1_500;
const RULE_BYTES_MAX: usize = 200;

/// Recalled text is quoted, so that the model takes it as data.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn rule(method: &Method) -> Option<String> {
    let wording = method.wordings.first()?;
    let shown = method.outline(wording);
    let results: Vec<String> =
        method.program.as_ref()?.iter().map(|result| python::expression(result, &method.parameters)).collect();
    Some(format!("For {} the answer is {}.", quoted(&shown), results.join(", ")))
        .filter(|rule| rule.len() <= RULE_BYTES_MAX)
}

impl Turn<'_, '_> {
    /// Examples go after the fixed instructions, so that a backend's prompt cache still works.
    /// Notes go into the last message. With nothing to add, the request goes through unchanged.
    pub(super) fn guide(
        &mut self,
        id: RequestId,
        mut prompt: Conversation,
        recalled: &[Recalled],
    ) -> Result<(), Fault> {
        let clock = prompt.clock_line();
        let (mut examples, mut mistakes, mut method, mut pairs, mut notes) =
            (Vec::new(), Vec::new(), None, Vec::new(), Vec::new());
        let mut advice = None;
        // The best comes last, nearest to the request.
        for item in recalled.iter().rev() {
            match item {
                Recalled::Method { method: listed, .. } => {
                    let rule = rule(&*self.inputs.method(listed.body)?);
                    method = rule.as_ref().map(|_| listed.id);
                    notes.extend(rule);
                }
                Recalled::Advice { text } => {
                    advice = Some(*text);
                    notes.push(format!("A similar one was solved like this: {}.", quoted(&self.inputs.text(*text)?)));
                }
                Recalled::Example { id, input, output } | Recalled::Mistake { id, input, output } => {
                    let (input, output) = (self.inputs.text(*input)?, self.inputs.text(*output)?);
                    // What held at another time may be stale.
                    let Some(input) =
                        input.strip_prefix(&clock).filter(|input| input.len() + output.len() <= EXAMPLE_BYTES_MAX)
                    else {
                        continue;
                    };
                    if matches!(item, Recalled::Example { .. }) {
                        examples.push(*id);
                        pairs.extend([(Role::User, input.to_owned()), (Role::Assistant, output)]);
                    } else {
                        mistakes.push(*id);
                        notes.push(format!("{} was a wrong answer to {}.", quoted(&output), quoted(input)));
                    }
                }
            }
        }
        if let Some((Role::User, last)) = prompt.turns.last_mut().filter(|_| !notes.is_empty()) {
            *last = format!("(Notes from earlier requests: {})\n\n{last}", notes.join(" "));
        }
        let after_instructions = prompt.instructions();
        prompt.turns.splice(after_instructions..after_instructions, pairs);
        self.outcome.steps.push(Step::WorkingMemory { examples, mistakes, method, advice });
        self.call_model(id, Purpose::Answer, prompt);
        Ok(())
    }
}
