//! Feeds mutated input to each parser that habitus has of its own. None may panic.
//!
//! `FUZZ_CASES` sets how many inputs each gets, and `FUZZ_SEED` picks others.

use crate::clock::Clock;
use crate::import::{self, Columns, Wanted};
use fastrand::Rng;
use habitus_cognition::expansion::Cues;
use habitus_cognition::memory::claim::Claim;
use habitus_cognition::memory::mention::{self, Secret};
use habitus_cognition::memory::{dates, message, percept};
use habitus_method::agreement;
use habitus_method::conversation::{Conversation, tool_calls};
use habitus_method::tools::{Call, Round, Scenes};
use habitus_protocol::{Face, Incoming, PromptSize, Reply, Secrets, Writer, exact};
use habitus_sandbox::NumberKind;
use habitus_synthesis::template::{SlotParser, Utterance, induce};
use habitus_synthesis::{prompts, rewrite};
use habitus_text::sentence::Sentence;
use serde_json::{Value, json};
use std::panic::{AssertUnwindSafe, catch_unwind};

const SENTENCES: &[&str] = &[
    "What is (12 + 3.5) * -4 / 2^10?",
    "Add 1,200, twelve, $3.50 and 45% to the 3rd of one hundred and five thousand",
    "How many days from 29 February 2024 to 2025-03-10, or 03/04/25 at 9:05 pm?",
    "not ( True and False ) or True is",
    "Solve x^2 - 5x + 6 = 0",
    "Remember that I moved the ladder to the attic two days ago. It isn't in Tom's shed any more.",
    "The freezer is at -18.5 °C, and its alarm has not cleared since last Friday",
    "Why does the heating keep cutting out, and how should we plan for it in 3 weeks?",
    "Stell den Timer auf zweiundzwanzig Minuten und 1.064,50 Sekunden",
    "The current time is 08:10:00. Today's date is 2026-01-31.\nYou are in area Kitchen\n- names: Lamp, Leuchte\n  domain: light\n  areas: Hall",
    "```python\ndef solve(a):\n    return a\n```\nsolve(3, \"x\") so the answer is 42.",
    r#"{"name": "turn_on", "arguments": {"area": "Hall", "level": 40}}"#,
    "14张票多少钱？",
];
const FILES: &[&str] = &[
    "Prices\n\ninput;output\n\"a;\"\"b\"\"\n\";1\nc;2\n",
    "question\tanswer\r\nWhy?\tSo\r\n",
    "{\"input\": \"a\", \"output\": 1}\n{\"input\": \"b\", \"output\": {\"c\": [null]}}\n",
    r#"[{"messages": [{"role": "user", "content": "a"}, {"role": "assistant", "tool_calls": [{"function": {"name": "f", "arguments": "{}"}}]}]}]"#,
    r#"{"request": {"messages": [{"role": "user", "content": "a"}]}, "response": {"choices": [{"message": {"content": "b"}}]}}"#,
    "# 2025-03-10\n\n- I sowed the *peas* two days ago.\n  1. Door: open\n\n| a | b |\n|---|---|\n| 1 | 2 |\n",
    r#"{"text": "The door is open", "time": "2026-03-03T07:00", "source": "hall"}"#,
];
const CODE: &[&str] = &[
    "import math\ndef solve(a, b):\n    while b:\n        a, b = b, a % b\n    return abs(a) // 2 ** 3 + math.sqrt(b)\n",
    "def half(x):\n    return x / 2\ndef solve(a, b):\n    t = 0\n    for i in range(1, a, 2):\n        if i > 3 and not b < 1.5:\n            t += round(half(i))\n    return min(t, -b) if t else 0\n",
];
const PIECES: &[&str] = &[
    "9223372036854775807",
    "-9223372036854775808",
    "99999999999999999999999999999999999999999",
    "1e999",
    "0",
    "-",
    "(",
    ")",
    "[",
    "{",
    "\"",
    "'",
    "\\",
    ",",
    ".",
    ":",
    "\n",
    " ",
    "\0",
    "\u{feff}",
    "\u{301}",
    "İ",
    "ß",
    "ǅ",
    "ﬁ",
    "½",
    "²",
    "٣",
    "🌍",
    "\u{fffc}",
    "’",
    " billion ",
    " ago",
    " years ",
    "9999-12-31",
    "0000-01-01",
    "24:60",
    " not ",
    " is ",
    "**",
    "null",
];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |number| number.parse().expect("it is a whole number"))
}

fn mutated(samples: &[&str], random: &mut Rng) -> String {
    let pick = |all: &[&str], random: &mut Rng| all[random.usize(..all.len())].chars().collect::<Vec<_>>();
    let mut text = pick(samples, random);
    for _ in 0..random.usize(..6) {
        let start = random.usize(..=text.len());
        let end = text.len().min(start + random.usize(..8));
        let other = match random.u8(..40) {
            0 => text[start..end].repeat(random.usize(..2_000)),
            1..8 => Vec::new(),
            8..14 => text[start..end].repeat(random.usize(..20)),
            14..20 => pick(samples, random).into_iter().skip(random.usize(..30)).take(random.usize(..30)).collect(),
            _ => pick(PIECES, random),
        };
        text.splice(start..if random.bool() { end } else { start }, other);
    }
    text.truncate(habitus_method::conversation::MAX_TEXT_BYTES / 4);
    text.into_iter().collect()
}

fn survives<T: std::fmt::Debug>(mut draw: impl FnMut(&mut Rng) -> T, read: impl Fn(&T)) {
    let mut random = Rng::with_seed(setting("FUZZ_SEED", 1));
    for _ in 0..setting("FUZZ_CASES", 2_000) {
        let input = draw(&mut random);
        assert!(catch_unwind(AssertUnwindSafe(|| read(&input))).is_ok(), "it panicked on {input:?}");
    }
}

#[test]
fn templates_and_slots() {
    let read = |texts: &[String; 2]| {
        let requests = texts.each_ref().map(|text| Utterance::new(text));
        for pattern in induce::typed_patterns(requests.iter()).into_iter().chain(induce::text_patterns(requests.iter()))
        {
            let reading = SlotParser { pattern, keeps_stop: false, date_order: None, as_text: false };
            requests.iter().filter_map(|request| reading.fill(request)).for_each(|slots| drop(reading.values(&slots)));
        }
    };
    survives(|random| [mutated(SENTENCES, random), mutated(SENTENCES, random)], read);
}

#[test]
fn statements_observations_and_times() {
    let read = |text: &String| {
        let _ = (Claim::of_statement(text), message::hear(text, &Default::default()), percept::perceive(text));
        let _ = (
            Cues::read(text, &Default::default(), true),
            habitus_cognition::sensors::EntityState::of_text(text, "sensor.a"),
        );
        let _ = (dates::resolved(text, jiff::civil::date(2026, 1, 31)), Clock(Some(1_770_000_000_000)).read(text));
        let _ = mention::Secrets::new(vec![Secret::new(text, &mut |_| true), Secret::phrase(text)]).mention_in(text);
    };
    survives(|random| mutated(SENTENCES, random), read);
}

#[test]
fn instructions_commands_and_replies() {
    let read = |text: &String| {
        let request = Conversation::single(Some(text), text);
        let _ = (request.masked(), request.clock_line(), Scenes::default().of(&request), Sentence::new(text));
        let _ = (Call::all_in(text), tool_calls(text), prompts::code_in(text), rewrite::called(text));
        let _ = (agreement::says(text, "42"), agreement::conclusion(text, text), habitus_cognition::spaces::gist(text));
    };
    survives(|random| mutated(SENTENCES, random), read);
}

#[test]
fn files() {
    let draw = |random: &mut Rng| {
        let mut bytes = mutated(FILES, random).into_bytes();
        if let Some(byte) = bytes.get_mut(random.usize(..1_000)) {
            *byte = random.u8(..);
        }
        (["a", "a.csv", "a.jsonl", "2025-03-10.md"][random.usize(..4)], bytes)
    };
    survives(draw, |(name, bytes)| {
        for wanted in [Wanted::Examples, Wanted::Requests, Wanted::Log] {
            let _ = import::parse(name.as_ref(), bytes, &Columns::default(), wanted);
        }
        let _ = exact::parse(bytes).map(|value| exact::text(&value));
        let _ = Secrets::new(["input-output-1234".to_owned()]).mask_reply(bytes.clone(), b"");
        let _ = import::notes::parse(name.as_ref(), bytes, true);
    });
}

#[test]
fn code_for_the_compiler() {
    survives(|random| mutated(CODE, random), |code| drop(habitus_sandbox::compile(code, &[NumberKind::Int; 2])));
}

/// Keeps its shape, and gives a few of its parts another type or value.
fn scrambled(value: &Value, random: &mut Rng) -> Value {
    let odd = [
        json!(null),
        json!(true),
        json!(-1),
        json!(u64::MAX),
        json!(1e300),
        json!(""),
        json!([]),
        json!([[1]]),
        json!({}),
    ];
    match value {
        _ if random.u8(..16) == 0 => odd[random.usize(..odd.len())].clone(),
        Value::String(text) if random.u8(..8) == 0 => mutated(&[text], random).into(),
        Value::Array(items) => items.iter().map(|item| scrambled(item, random)).collect(),
        Value::Object(fields) => {
            let mut kept = serde_json::Map::new();
            for (name, field) in fields {
                if random.u8(..8) > 0 {
                    kept.insert(name.clone(), scrambled(field, random));
                }
            }
            kept.into()
        }
        other => other.clone(),
    }
}

#[test]
fn clients_requests_and_backends_replies() {
    let call = json!({"index": 0, "id": "1", "type": "function", "function": {"name": "f", "arguments": "{\"a\": 1}"}});
    let said = json!({"role": "assistant", "content": "<think>a</think>b", "reasoning": "c", "tool_calls": [call]});
    let sample = json!({
        "model": "m", "stream": true, "max_tokens": 5, "stop": ["x"], "prompt": "p", "system": "s", "instructions": "i",
        "messages": [{"role": "user", "content": [{"type": "text", "text": "t"}]}, said, {"role": "tool", "tool_call_id": "1", "content": "{}"}],
        "input": [{"role": "user", "content": "t"}, {"type": "function_call", "call_id": "1", "name": "f", "arguments": "{}"}],
        "tools": [{"type": "function", "name": "f", "function": {"name": "f", "parameters": {"type": "object"}}}],
        "tool_choice": {"function": {"name": "f"}}, "options": {"num_predict": 5}, "format": {"type": "object"},
        "response_format": {"type": "json_schema", "json_schema": {"schema": {}}}, "text": {"format": {"type": "json_object"}},
        "choices": [{"index": 0, "delta": said, "message": said, "finish_reason": "stop"}], "message": said, "response": "r",
        "done": true, "usage": {"prompt_tokens": 1, "completion_tokens": 1}, "eval_count": 1,
    });
    let read = |body: &Value| {
        for row in [
            json!({"request": body, "response": body}),
            json!({"call_type": "", "messages": body["messages"], "model_parameters": body, "response": body["message"]}),
            json!({"type": "GENERATION", "input": body["input"], "output": body["choices"], "metadata": body}),
            json!({"run_type": "llm", "inputs": body, "outputs": {"generations": [body]}}),
            json!({"custom_id": "1", "params": body, "result": {"type": "succeeded", "message": body["message"]}}),
            body.clone(),
        ] {
            let _ =
                import::parse("a.jsonl".as_ref(), row.to_string().as_bytes(), &Columns::default(), Wanted::Examples);
        }
        for face in [Face::Chat, Face::Responses, Face::Messages, Face::OllamaChat, Face::OllamaGenerate] {
            let mut reply = Reply::default();
            (0..2).for_each(|_| reply.absorb(face, body));
            let _ = (reply.output(), reply.finish_reason(), PromptSize::of(body).may_be_cut(None, reply.usage));
            let Some(Ok(request)) = body.is_object().then(|| Incoming::new(face, body.clone())) else { continue };
            let _ = (Writer::new(&request).whole(&reply), Writer::new(&request).closing(&reply));
            let _ = request.conversation.as_ref().map(Round::last_in);
            for to in [face, Face::Chat, Face::Messages, Face::OllamaChat] {
                let _ = request.outgoing(to, &Default::default(), &Default::default());
            }
        }
    };
    survives(|random| scrambled(&sample, random), read);
}
