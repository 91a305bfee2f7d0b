//! An unknown wording of a known job: a model rewrites it as a call, and the procedure computes.
//!
//! A model forces look-alikes into a call too. So it is free to name another function, and the
//! words that differ are checked before and after it is asked.

use crate::learn::has_constants;
use crate::output::{Format, Piece};
use crate::template::{SlotKind, SlotType, Utterance};
use crate::{Attempt, CodeMethod, Op, Run, Wording};
use habitus_method::Value;
use habitus_method::conversation::{Conversation, Role};
use habitus_method::stats::tally;
use habitus_text::vocabulary::{
    abbreviated_direction, asks_for_an_amount, direction, is_filler, is_instruction, is_unit,
};
use habitus_text::{Number, Token, tokenize};
use std::collections::BTreeSet;

pub const REPLY_TOKENS: usize = 40;
const OPERATORS: [&str; 9] = ["+", "*", "×", "/", "÷", "^", "!", "%", "√"];
const SYNONYMS: [&[&str]; 5] = [
    &["%", "percent", "per", "cent"],
    &["^", "power"],
    &["*", "×", "times", "multiplied"],
    &["/", "÷", "divided"],
    &["+", "plus", "add"],
];

/// Why a request is no new wording of a method.
#[derive(Clone, Debug, PartialEq)]
pub enum Mismatch {
    /// Its numbers do not fill the method's parameters.
    Numbers,
    /// This word makes it another question.
    Word(String),
    /// It is a known wording but for this word, so it is a look-alike whatever method is asked.
    NearCopy(String),
}

fn numbers(tokens: &[Token]) -> impl Iterator<Item = (f64, bool)> {
    tokens.iter().filter_map(Token::numeral).map(|numeral| (numeral.value.float().abs(), numeral.width == 0))
}

fn frame(request: &Utterance) -> Vec<String> {
    request
        .body()
        .iter()
        .map(|token| if token.numeral().is_some() { "#".to_owned() } else { token.key.clone() })
        .collect()
}

/// People who reword a request change much of it. One that keeps a known wording but for a
/// telling word or two, or but for their order, asks something else. Returns the word.
fn near_copy<'a>(frame: &[String], asked: &'a [String], known: &BTreeSet<&str>) -> Option<&'a str> {
    let head = frame.iter().zip(asked).take_while(|(a, b)| a == b).count();
    let tail = frame[head..].iter().rev().zip(asked[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (old, new) = (&frame[head..frame.len() - tail], &asked[head..asked.len() - tail]);
    let is_telling = |word: &&String| {
        let is_synonym = direction(word).is_some() && old.iter().any(|replaced| direction(replaced) == direction(word));
        let has_meaning =
            word.starts_with(char::is_alphabetic) && !is_filler(word) || OPERATORS.contains(&word.as_str());
        has_meaning && !known.contains(word.as_str()) && !is_synonym
    };
    let is_close = head > 0 && old.len().max(new.len()) <= 2;
    let word = if tally(old) == tally(new) {
        new.iter().find(|word| *word != "#")
    } else {
        new.iter().find(is_telling).filter(|_| is_close)
    };
    word.map(String::as_str)
}

fn is_numeric(wording: &Wording) -> bool {
    let is_plain = |(slot, kind): (usize, &SlotType)| {
        matches!(kind, SlotType::Number(_)) && wording.arguments.contains(&slot)
            || matches!(kind, SlotType::OneOf(_))
                && (wording.template.pinned(slot).is_some() || !wording.arguments.contains(&slot))
    };
    wording.template.slots.iter().enumerate().all(is_plain)
}

impl CodeMethod {
    /// Each wording's tokens, once for each word that a closed slot allows, with `#` for a number.
    fn frames(&self) -> Vec<Vec<String>> {
        let of_wording = |wording: &Wording| {
            let choices = |slot: usize| {
                if let SlotType::OneOf(seen) = &wording.template.slots[slot] {
                    seen.iter().cloned().collect()
                } else {
                    vec!["0".to_owned()]
                }
            };
            let most = (0..wording.template.slots.len()).map(|slot| choices(slot).len()).max().unwrap_or(1);
            let text = |choice: usize| {
                wording.template.display(|slot| choices(slot).into_iter().cycle().nth(choice).unwrap_or_default())
            };
            (0..most).map(|choice| frame(&Utterance::new(&text(choice)))).collect::<Vec<_>>()
        };
        self.wordings.iter().flat_map(of_wording).collect()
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
        let (frames, stated, asked) = (self.frames(), self.stated_numbers(), frame(request));
        let mut known: BTreeSet<&str> = frames.iter().flatten().map(String::as_str).collect();
        for synonyms in
            SYNONYMS.iter().filter(|synonyms| frames.iter().flatten().any(|word| synonyms.contains(&word.as_str())))
        {
            known.extend(*synonyms);
        }
        let has_terms = |wording: &Wording| wording.template.reading.pattern.kinds().any(|kind| kind == SlotKind::Term);
        if self.wordings.iter().any(has_terms) {
            known.insert("+");
        }
        if asked.iter().any(|word| word == "yes") {
            known.insert("no");
        }
        let new_words = || asked.iter().map(String::as_str).filter(|word| !known.contains(word));
        let directions: BTreeSet<bool> =
            known.iter().filter_map(|word| direction(word).or(abbreviated_direction(word))).collect();
        let is_test = self.wordings.iter().all(|wording| matches!(wording.output.formats[..], [Format::Choice { .. }]));
        let has_units = frames.iter().flatten().any(|word| is_unit(word));
        let new_units: BTreeSet<&str> = new_words().filter(|word| is_unit(word)).collect();
        let changes_the_question = |word: &&str| {
            is_instruction(word)
                || OPERATORS.contains(word)
                || is_test && asks_for_an_amount(word)
                || is_unit(word) && (has_units || new_units.len() > 1)
                || direction(word).is_some_and(|way| !directions.is_empty() && !directions.contains(&way))
        };
        if let Some(word) = frames.iter().find_map(|frame| near_copy(frame, &asked, &known)) {
            return Err(Mismatch::NearCopy(word.to_owned()));
        }
        if let Some(word) = new_words().find(changes_the_question) {
            return Err(Mismatch::Word(word.to_owned()));
        }
        let own =
            numbers(&request.tokens).filter(|(number, is_spelled)| !is_spelled && !stated.contains(number)).count();
        let fits = (own..=numbers(&request.tokens).count()).contains(&self.parameters.len());
        if fits && self.wordings.iter().any(is_numeric) { Ok(()) } else { Err(Mismatch::Numbers) }
    }

    /// Whether the request has a known wording but an unusual number, and the examples have nothing to teach about
    /// it: no rate or fee, and no form of answer. Shown bare numbers, a model guesses one and does not work it out.
    pub fn would_mislead(&self, request: &Utterance) -> bool {
        let is_unusual = |wording: &Wording| {
            let is_bare = matches!(wording.output.pieces[..], [Piece::Part(_)]) && is_numeric(wording);
            is_bare
                && wording.template.reading.fill(request).is_some_and(|slots| wording.template.accept(&slots).is_err())
        };
        self.program.as_ref().is_some_and(|program| !program.iter().any(has_constants))
            && self.wordings.iter().any(is_unusual)
    }

    fn call(&self, args: &[Value]) -> String {
        format!("{}({})", self.name, args.iter().map(crate::program::python::literal).collect::<Vec<_>>().join(", "))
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
        for wording in self.wordings.iter().filter(|wording| is_numeric(wording)) {
            let Some(args) = as_written(wording, request, &args) else { continue };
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

/// The arguments with the signs that the request gives them. `None` if one has another unit than the wording's.
fn as_written(wording: &Wording, request: &Utterance, args: &[Number]) -> Option<Vec<Number>> {
    let (tokens, kinds) = (&request.tokens, wording.template.reading.pattern.kinds().collect::<Vec<_>>());
    let written = |(arg, slot): (&Number, &usize)| {
        let expected =
            tokenize(wording.template.around(*slot).1).into_iter().next().filter(|token| is_unit(&token.key));
        let reading = |at: usize| {
            let size = tokens[at].numeral()?.value.float();
            let is_exponent = kinds[*slot] == SlotKind::Term && at > 0 && tokens[at - 1].key == "^";
            let unit = tokens.get(at + 1).filter(|token| is_unit(&token.key));
            let is_subtracted = kinds[*slot] == SlotKind::Term && at > 0 && tokens[at - 1].key == "-";
            let fits = !is_exponent
                && size.abs() == arg.float().abs()
                && unit.zip(expected.as_ref()).is_none_or(|(a, b)| a.key == b.key);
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
fn in_wording(wording: &Wording, args: &[Number]) -> String {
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
    let mut turns = vec![(Role::System, instructions)];
    turns.extend(
        examples.iter().flat_map(|(request, call)| [(Role::User, request.clone()), (Role::Assistant, call.clone())]),
    );
    turns.push((Role::User, request.to_owned()));
    Conversation::of(turns)
}

/// The function that a reply calls.
pub fn called(reply: &str) -> Option<&str> {
    read_call(reply).map(|(name, _)| name)
}
