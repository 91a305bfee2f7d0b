//! Puts a request's working memory into the model's prompt.

use super::{Fault, Prompt, Recalled, Step, Turn, Write, expanding, recalling, respond};
use habitus_cognition::spaces::Help;
use habitus_method::conversation::{Conversation, tool_calls, without_clock};
use habitus_method::{Guidance, RequestId};
use habitus_synthesis::CodeMethod;
use habitus_synthesis::program::python;

/// A longer example would cost more reading time, and more of the window, than it is worth.
const EXAMPLE_BYTES_MAX: usize = 1_500;
const RULE_BYTES_MAX: usize = 200;

/// Recalled text is quoted, so that the model takes it as data.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn rule(method: &CodeMethod) -> Option<String> {
    let wording = method.wordings.first()?;
    let shown = method.outline(wording);
    let results: Vec<String> =
        method.program.as_ref()?.iter().map(|result| python::expression(result, &method.parameters)).collect();
    Some(format!("For {} the answer is {}.", quoted(&shown), results.join(", ")))
        .filter(|rule| rule.len() <= RULE_BYTES_MAX)
}

pub(super) fn guide(
    turn: &mut Turn,
    id: RequestId,
    request: &Conversation,
    recalled: &[Recalled],
) -> Result<(), Fault> {
    if expanding::expand(turn, id, request, recalled)? { Ok(()) } else { guide_with(turn, id, request, recalled, None) }
}

/// `thoughts` are the synthesis of an expansion.
pub(super) fn guide_with(
    turn: &mut Turn,
    id: RequestId,
    request: &Conversation,
    recalled: &[Recalled],
    thoughts: Option<&str>,
) -> Result<(), Fault> {
    let clock = request.clock_line();
    let (mut examples, mut mistakes, mut method, mut pairs, mut notes) =
        (Vec::new(), Vec::new(), None, Vec::new(), Vec::new());
    let mut advice = None;
    let from_a_head = turn.pending.get(&id).map(|pending| pending.nearest.clone()).unwrap_or_default();
    let help = if recalled.iter().any(|item| item.belief().is_none()) { turn.rules()?.help } else { Help::default() };
    let readings = turn.pending.get(&id).into_iter().flat_map(|pending| &pending.request.readings);
    let asked = Vec::from_iter(readings.map(|reading| reading.input));
    let is_wanted = |item: &&Recalled| match item {
        Recalled::Example { .. } => help.examples,
        // An answer that was rejected for this very request is always named, or the model would give it again.
        Recalled::Mistake { input, .. } => help.mistakes || asked.contains(input),
        _ => help.advice,
    };
    // The best comes last, nearest to the request.
    for item in recalled.iter().rev().filter(is_wanted) {
        match item {
            Recalled::Method { method: listed, .. } => {
                let rule = rule(&*turn.inputs.method(listed.body)?);
                method = rule.as_ref().map(|_| listed.id);
                notes.extend(rule);
            }
            Recalled::Belief(_) => {}
            Recalled::Advice { text } => {
                advice = Some(*text);
                notes.push(format!("A similar one was solved like this: {}.", quoted(&turn.inputs.text(*text)?)));
            }
            Recalled::Example { id, input, output } | Recalled::Mistake { id, input, output } => {
                let (input, output) = (turn.inputs.text(*input)?, turn.inputs.text(*output)?);
                // What held at another time may be stale, unless it is a label.
                let is_timeless = from_a_head.contains(item);
                let input = if is_timeless {
                    Some(without_clock(&input, clock.matches('[').count()))
                } else {
                    input.strip_prefix(&clock)
                };
                let Some(input) = input.filter(|input| input.len() + output.len() <= EXAMPLE_BYTES_MAX) else {
                    continue;
                };
                // Shown as text, a call would teach the model to write JSON in place of calling.
                if tool_calls(&output).is_some() && request.options().get("tools").is_some() {
                    continue;
                }
                if matches!(item, Recalled::Example { .. }) {
                    examples.push(*id);
                    pairs.push((input.to_owned(), output));
                } else {
                    mistakes.push(*id);
                    notes.push(format!("{} was a wrong answer to {}.", quoted(&output), quoted(input)));
                }
            }
        }
    }
    // A request has several readings only if its earlier turns are known to be fixed.
    let is_all_fixed = turn.pending.get(&id).is_some_and(|pending| pending.request.readings.len() > 1);
    let notes = (!notes.is_empty()).then(|| format!("(Notes from earlier requests: {})\n\n", notes.join(" ")));
    let thoughts = thoughts.map(|thoughts| {
        let lines: String =
            thoughts.lines().filter(|line| !line.is_empty()).map(|line| format!("- {}\n", quoted(line))).collect();
        format!("Points that I thought of first. Use them if they help:\n{lines}\n")
    });
    let guidance = Guidance {
        examples: pairs,
        before: if is_all_fixed { request.turns.len() - 1 } else { request.instructions() },
        notes: notes
            .into_iter()
            .chain(recalling::use_beliefs(turn, id, recalled)?)
            .chain(thoughts)
            .reduce(|notes, more| notes + &more),
    };
    let trails = turn.pending.get(&id).into_iter().flat_map(|pending| &pending.trails);
    let drawn = trails.filter(|(example, _)| examples.contains(example));
    turn.outcome.writes.extend(drawn.map(|(_, path)| Write::Draw(id, path.clone())));
    turn.outcome.steps.push(Step::WorkingMemory { examples, mistakes, method, advice });
    respond::call_model(turn, id, Prompt::Guided(guidance));
    Ok(())
}
