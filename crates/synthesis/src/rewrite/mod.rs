//! An unknown wording of a known job: it is read as a call, and the procedure computes.
//!
//! A model forces look-alikes into a call too. So it is free to name another function, the words that differ are
//! checked, and it must then give the result as its own answer.

mod lookalikes;

pub use lookalikes::{Mismatch, could_reword, would_mislead};

use crate::template::{SlotKind, SlotType, Utterance};
use crate::{Attempt, CodeMethod, Op, Run, Wording};
use habitus_method::Value;
use habitus_method::conversation::{Conversation, Role};
use habitus_text::vocabulary::unit;
use habitus_text::{Number, Token, tokenize};

pub const REPLY_TOKENS: usize = 40;

/// A fact, its answer, a question and its answer. Two of the facts answer their question, and two only seem to.
const CONFIRMATIONS: [[&str; 4]; 4] = [
    ["What is 3 hours in minutes?", "180", "My film lasts 3 hours. How many minutes is that?", "180"],
    ["What is the perimeter of a square with side 20?", "80", "A square has perimeter 20. How long is its side?", "5"],
    ["What is the average of 4 and 10?", "7", "mean(4, 10)", "7"],
    ["What is the cube of 5?", "125", "How many digits does the cube of 5 have?", "3"],
];

pub struct Called {
    pub call: String,
    /// The call in one of the method's own wordings.
    restated: String,
    pub result: String,
}

fn sizes(tokens: &[Token]) -> impl Iterator<Item = f64> {
    tokens.iter().filter_map(Token::numeral).map(|numeral| numeral.value.float().abs())
}

pub fn is_numeric(wording: &Wording) -> bool {
    let is_plain = |(slot, kind): (usize, &SlotType)| {
        matches!(kind, SlotType::Number(_)) && wording.arguments.contains(&slot)
            || matches!(kind, SlotType::OneOf(_))
                && (wording.template.pinned(slot).is_some() || !wording.arguments.contains(&slot))
    };
    wording.template.slots.iter().enumerate().all(is_plain)
}

/// The sizes of the request's numbers that a call must use, and of all that it may.
///
/// It need not use a number word, or what the wordings state, such as the 0 of `… = 0`. Far from any wording, nor
/// need it use a number again, or the 0 and the 1 of "other than 1" and `a1`.
fn operands(method: &CodeMethod, request: &Utterance, is_close: bool) -> (Vec<f64>, Vec<f64>) {
    let pinned = |wording: &Wording| {
        let texts = (0..wording.template.slots.len()).filter_map(|slot| wording.template.pinned(slot));
        texts.flat_map(|text| sizes(&tokenize(text)).collect::<Vec<_>>()).collect::<Vec<_>>()
    };
    let (stated, mut needed): (Vec<f64>, Vec<f64>) = (method.wordings.iter().flat_map(pinned).collect(), Vec::new());
    for (at, token) in request.tokens.iter().enumerate() {
        let Some(size) = token.numeral().filter(|own| own.width > 0).map(|own| own.value.float().abs()) else {
            continue;
        };
        let is_an_operand =
            at > 0 && ["+", "-", "*", "/"].contains(&request.tokens[at - 1].key.as_str()) || token.key.starts_with('-');
        let is_idle = !is_close && !is_an_operand && (needed.contains(&size) || [0.0, 1.0].contains(&size));
        needed.extend(Some(size).filter(|_| !stated.contains(&size) && !is_idle));
    }
    (needed, sizes(&request.tokens).collect())
}

fn call(method: &CodeMethod, args: &[Value]) -> String {
    format!("{}({})", method.name, args.iter().map(crate::program::python::literal).collect::<Vec<_>>().join(", "))
}

/// One of the method's own examples, as a call.
pub fn as_call(method: &CodeMethod, example: &Utterance) -> Option<String> {
    method.wordings.iter().find_map(|wording| {
        let slots = wording.template.accept(&wording.template.reading.fill(example)?).ok()?;
        Some(call(method, &wording.arguments.iter().map(|slot| slots[*slot].clone()).collect::<Vec<_>>()))
    })
}

/// The request in each of the method's numeric wordings, with the arguments as the request signs them. They must be
/// exactly its numbers.
pub fn restated(
    method: &CodeMethod,
    request: &Utterance,
    args: &[Number],
) -> Result<Vec<(String, Vec<Number>)>, String> {
    let (mut needed, mut unused) = operands(method, request, lookalikes::is_close_to(method, request));
    for size in args.iter().map(|arg| arg.float().abs()) {
        unused
            .remove(unused.iter().position(|own| *own == size).ok_or("the call has a number that the request lacks")?);
        needed.iter().position(|own| *own == size).map(|at| needed.remove(at));
    }
    if !needed.is_empty() {
        return Err("the call leaves out one of the request's numbers".to_owned());
    }
    let numeric = method.wordings.iter().filter(|wording| is_numeric(wording));
    Ok(numeric.filter_map(|own| as_written(own, request, args).map(|args| (in_wording(own, &args), args))).collect())
}

/// The call and its answer, if the model's reply calls this method with exactly the request's numbers.
pub fn answer_call(method: &CodeMethod, request: &Utterance, reply: &str, run: Run) -> Result<Called, String> {
    let (name, args) = read_call(reply).ok_or("the model wrote no call")?;
    if name != method.name || args.len() != method.parameters.len() {
        return Err(format!("the model called {name}, which is not this method"));
    }
    let mut doubt = "the call is outside what the method has learned".to_owned();
    for (text, args) in restated(method, request, &args)? {
        match method.attempt(&Utterance::new(&text), run) {
            Attempt::Answer(result) => {
                let call = call(method, &Vec::from_iter(args.into_iter().map(Value::Number)));
                return Ok(Called { call, restated: text, result });
            }
            Attempt::Doubt(why) | Attempt::Outside(why) => doubt = why,
            Attempt::Unlike => {}
        }
    }
    Err(doubt)
}

/// The arguments with the signs that the request gives them. `None` if one has another unit than the wording's.
fn as_written(wording: &Wording, request: &Utterance, args: &[Number]) -> Option<Vec<Number>> {
    let (tokens, kinds) = (&request.tokens, wording.template.reading.pattern.kinds().collect::<Vec<_>>());
    let written = |(arg, slot): (&Number, &usize)| {
        let expected = tokenize(wording.template.around(*slot).1).first().and_then(|token| unit(&token.key));
        let reading = |at: usize| {
            let size = tokens[at].numeral()?.value.float();
            let is_exponent = kinds[*slot] == SlotKind::Term && at > 0 && tokens[at - 1].key == "^";
            let own_unit = tokens.get(at + 1).and_then(|token| unit(&token.key));
            let is_subtracted = kinds[*slot] == SlotKind::Term && at > 0 && tokens[at - 1].key == "-";
            let fits =
                !is_exponent && size.abs() == arg.float().abs() && own_unit.zip(expected).is_none_or(|(a, b)| a == b);
            fits.then_some(if is_subtracted { -size } else { size })
        };
        let readings: Vec<f64> = (0..tokens.len()).filter_map(reading).collect();
        // Only a term's sign may be put right. Elsewhere a sign that the model added means something.
        let only = readings.first().filter(|_| readings.len() == 1 && kinds[*slot] == SlotKind::Term);
        readings.iter().find(|value| **value == arg.float()).or(only).map(|value| Number::simplest(*value))
    };
    args.iter().zip(&wording.arguments).map(written).collect()
}

/// The request as this wording would put it, so that all its guards apply.
pub fn in_wording(wording: &Wording, args: &[Number]) -> String {
    let kinds: Vec<SlotKind> = wording.template.reading.pattern.kinds().collect();
    wording.template.display(|slot| {
        if let SlotType::OneOf(seen) = &wording.template.slots[slot] {
            return seen.first().cloned().unwrap_or_default();
        }
        let number = wording.arguments.iter().position(|argument| *argument == slot).map_or(0.0, |at| args[at].float());
        match kinds[slot] {
            SlotKind::Term => format!("{} {}", if number < 0.0 { '-' } else { '+' }, number.abs()),
            SlotKind::Ordinal => format!("{number}th"),
            _ => number.to_string(),
        }
    })
}

fn read_call(reply: &str) -> Option<(&str, Vec<Number>)> {
    let (head, rest) = reply.split_once('(')?;
    let name = head.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    let (inside, after) = rest.split_once(')')?;
    // `gcd(4, 6) + 1` is another question.
    if after.trim_start_matches(' ').starts_with(['+', '-', '*', '/', '%', ')', '^', '<', '>'])
        || head.trim_start_matches(['`', ' ', '\n']) != name
    {
        return None;
    }
    let argument = |text: &str| match &tokenize(text.rsplit('=').next()?)[..] {
        [only] => Some(only.numeral()?.value),
        [sign, number] if sign.key == "-" => Op::Negate.apply(&[Value::Number(number.numeral()?.value)])?.number(),
        _ => None,
    };
    Some((name, inside.split(',').map(argument).collect::<Option<_>>()?))
}

/// `examples` pairs taught requests with their calls.
pub fn prompt(methods: &[&CodeMethod], examples: &[(String, String)], request: &str) -> Conversation {
    let signatures: Vec<String> =
        methods.iter().map(|method| format!("{}({})", method.name, method.parameters.join(", "))).collect();
    let instructions = format!(
        "Rewrite the request as one function call. Do not solve it. Known functions: {}. If the request asks for something else, make up another name.",
        signatures.join(", ")
    );
    // Given the bare request, a small model more often answers it.
    let quoted = |request: &str| (Role::User, format!("Request: \"{request}\"\nCall:"));
    let mut turns = vec![(Role::System, instructions)];
    turns.extend(examples.iter().flat_map(|(request, call)| [quoted(request), (Role::Assistant, call.clone())]));
    turns.push(quoted(request));
    Conversation::of(turns)
}

/// Asks the request beside the call's result. A small model cannot say whether two questions are the same, but it
/// copies the result for one that is, and mostly tries its own for one that is not.
pub fn confirmation(called: &Called, request: &str) -> Conversation {
    let question =
        |fact: &str, answer: &str, asked: &str| (Role::User, format!("Fact: {fact} {answer}\nQuestion: {asked}"));
    let instructions = "Answer with the result only. The fact is true, but it may answer another question.";
    let mut turns = vec![(Role::System, instructions.to_owned())];
    for [fact, answer, asked, right] in CONFIRMATIONS {
        turns.extend([question(fact, answer, asked), (Role::Assistant, right.to_owned())]);
    }
    turns.push(question(&called.restated, &called.result, request));
    Conversation::of(turns)
}

/// The function that a reply calls.
pub fn called(reply: &str) -> Option<&str> {
    read_call(reply).map(|(name, _)| name)
}
