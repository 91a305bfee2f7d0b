//! An unknown wording of a known job: a model rewrites it as a call, and the procedure computes.
//!
//! A model forces look-alikes into a call too. So it is free to name another function, and the
//! words that differ are checked before and after it is asked.

use super::template::{SlotKind, SlotType, Utterance};
use super::{Attempt, Method, Number, Op, Run, Value, Wording};
use crate::conversation::{Conversation, Role};
use crate::text::vocabulary::{direction, is_instruction, is_unit};
use crate::text::{Token, tokenize};
use std::collections::BTreeSet;

pub const REPLY_TOKENS: usize = 40;

/// Why a request is no new wording of a method.
#[derive(Clone, Debug, PartialEq)]
pub enum Mismatch {
    /// Its numbers do not fill the method's parameters.
    Numbers,
    /// This word makes it another question.
    Word(String),
}

fn numbers(tokens: &[Token]) -> impl Iterator<Item = (f64, bool)> {
    tokens.iter().filter_map(Token::numeral).map(|numeral| (numeral.value.float().abs(), numeral.width == 0))
}

fn is_numeric(wording: &Wording) -> bool {
    let is_plain = |(slot, kind): (usize, &SlotType)| {
        matches!(kind, SlotType::Number(_)) && wording.arguments.contains(&slot)
            || wording.template.pinned(slot).is_some()
    };
    wording.template.slots.iter().enumerate().all(is_plain)
}

impl Method {
    fn fixed_words(&self) -> BTreeSet<&str> {
        self.wordings.iter().flat_map(|wording| wording.template.reading.pattern.fixed()).collect()
    }

    /// Numbers that belong to the wordings, such as the 2 and the 0 of `x^2 + … = 0`.
    fn stated_numbers(&self) -> Vec<f64> {
        let pinned = self
            .wordings
            .iter()
            .flat_map(|wording| (0..wording.template.slots.len()).filter_map(|slot| wording.template.pinned(slot)));
        pinned.flat_map(|text| numbers(&tokenize(text)).map(|(number, _)| number).collect::<Vec<_>>()).collect()
    }

    /// Whether a model may be asked to read the request as a call to this method.
    pub fn could_reword(&self, request: &Utterance) -> Result<(), Mismatch> {
        let (known, stated) = (self.fixed_words(), self.stated_numbers());
        let new_words = || {
            request
                .tokens
                .iter()
                .filter(|token| token.is_word() && !known.contains(token.key.as_str()))
                .map(|token| token.key.as_str())
        };
        let directions: BTreeSet<bool> = known.iter().filter_map(|word| direction(word)).collect();
        let has_units = known.iter().any(|word| is_unit(word));
        let new_units: BTreeSet<&str> = new_words().filter(|word| is_unit(word)).collect();
        let changes_the_question = |word: &&str| {
            is_instruction(word)
                || is_unit(word) && (has_units || new_units.len() > 1)
                || direction(word).is_some_and(|way| !directions.is_empty() && !directions.contains(&way))
        };
        if let Some(word) = new_words().find(changes_the_question) {
            return Err(Mismatch::Word(word.to_owned()));
        }
        let own =
            numbers(&request.tokens).filter(|(number, is_spelled)| !is_spelled && !stated.contains(number)).count();
        let fits = (own..=numbers(&request.tokens).count()).contains(&self.parameters.len());
        if fits && self.wordings.iter().any(is_numeric) { Ok(()) } else { Err(Mismatch::Numbers) }
    }

    fn call(&self, args: &[Value]) -> String {
        format!("{}({})", self.name, args.iter().map(super::program::python::literal).collect::<Vec<_>>().join(", "))
    }

    /// One of the method's own examples, as a call.
    pub fn as_call(&self, example: &Utterance) -> Option<String> {
        self.wordings.iter().find_map(|wording| {
            let slots = wording.template.accept(&wording.template.reading.fill(example)?).ok()?;
            Some(self.call(&wording.arguments.iter().map(|slot| slots[*slot].clone()).collect::<Vec<_>>()))
        })
    }

    /// The call and its answer, if the model's reply calls this method with exactly the request's numbers.
    pub fn answer_call(&self, request: &Utterance, reply: &str, run: Run) -> Result<(String, String), String> {
        let (name, args) = read_call(reply).ok_or("the model wrote no call")?;
        if name != self.name || args.len() != self.parameters.len() {
            return Err(format!("the model called {name}, which is not this method"));
        }
        let mut unused: Vec<(f64, bool)> = numbers(&request.tokens).collect();
        for arg in &args {
            let at = unused
                .iter()
                .position(|(number, _)| *number == arg.float().abs())
                .ok_or("the model's call has a number that the request lacks")?;
            unused.remove(at);
        }
        let stated = self.stated_numbers();
        if unused.iter().any(|(number, is_spelled)| !is_spelled && !stated.contains(number)) {
            return Err("the model's call leaves out one of the request's numbers".to_owned());
        }
        let mut doubt = "the call is outside what the method has learned".to_owned();
        for wording in
            self.wordings.iter().filter(|wording| is_numeric(wording) && keeps_signs_and_units(wording, request, &args))
        {
            match self.attempt(&Utterance::new(&in_wording(wording, &args)), run) {
                Attempt::Answer(answer) => {
                    return Ok((self.call(&args.iter().copied().map(Value::Number).collect::<Vec<_>>()), answer));
                }
                Attempt::Doubt(why) | Attempt::Outside(why) => doubt = why,
                Attempt::Unlike => {}
            }
        }
        Err(doubt)
    }
}

/// Each argument must have its sign from the request, and a unit after it must be the wording's.
fn keeps_signs_and_units(wording: &Wording, request: &Utterance, args: &[Number]) -> bool {
    let (tokens, kinds) = (&request.tokens, wording.template.reading.pattern.kinds().collect::<Vec<_>>());
    args.iter().zip(&wording.arguments).all(|(arg, slot)| {
        let expected =
            tokenize(wording.template.around(*slot).1).into_iter().next().filter(|token| is_unit(&token.key));
        (0..tokens.len()).any(|at| {
            let sign = if kinds[*slot] == SlotKind::Term && at > 0 && tokens[at - 1].key == "-" { -1.0 } else { 1.0 };
            let unit = tokens.get(at + 1).filter(|token| is_unit(&token.key));
            tokens[at].numeral().is_some_and(|numeral| numeral.value.float() * sign == arg.float())
                && unit.zip(expected.as_ref()).is_none_or(|(a, b)| a.key == b.key)
        })
    })
}

/// The request as this wording would put it, so that all its guards apply.
fn in_wording(wording: &Wording, args: &[Number]) -> String {
    let kinds: Vec<SlotKind> = wording.template.reading.pattern.kinds().collect();
    wording.template.display(|slot| {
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
pub fn prompt(methods: &[&Method], examples: &[(String, String)], request: &str) -> Conversation {
    let signatures: Vec<String> =
        methods.iter().map(|method| format!("{}({})", method.name, method.parameters.join(", "))).collect();
    let instructions = format!(
        "Rewrite the request as one function call. Do not solve it. Known functions: {}. If the request asks for something else, make up another name.",
        signatures.join(", ")
    );
    let mut turns = vec![(Role::System, instructions)];
    turns.extend(
        examples.iter().flat_map(|(request, call)| [(Role::User, request.clone()), (Role::Assistant, call.clone())]),
    );
    turns.push((Role::User, request.to_owned()));
    Conversation { turns, tools: None }
}
