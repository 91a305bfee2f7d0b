//! `ask`

use super::args::Ask;
use super::life::plain;
use super::{Session, counted, read_text};
use crate::import::Wanted;
use crate::services::{Delivered, Services, Sink};
use anyhow::{Context, Result, ensure};
use habitus_core::cycle::Path;
use habitus_method::Error;
use habitus_method::conversation::{Conversation, MAX_TEXT_BYTES, Role};
use serde_json::json;
use std::io::{BufRead, IsTerminal, Write};
use std::process::ExitCode;

const DECLINED: u8 = 3;
const STDIN_WAIT: std::time::Duration = std::time::Duration::from_millis(40);

fn as_json(answer: &Delivered) -> serde_json::Value {
    let is_declined = answer.path == Path::Declined;
    json!({
        "id": answer.id.map(|id| id.to_string()),
        "answer": (!is_declined).then_some(&answer.text),
        "path": answer.path,
        "method": answer.method.map(|id| id.to_string()),
        "model_calls": answer.model_calls,
        "micros": answer.micros,
        "reason": is_declined.then_some(&answer.text),
        "cut": answer.is_cut,
    })
}

pub fn how_it_was_made(answer: &Delivered) -> String {
    let time = match answer.micros {
        micros @ ..1_000_000 => format!("{:.1} ms", micros as f64 / 1e3),
        micros => format!("{:.1} s", micros as f64 / 1e6),
    };
    let source = match (answer.path, answer.method) {
        (Path::Guided, Some(method)) => format!("the model read it as a call to method {method}"),
        (Path::Guided, None) => counted(answer.model_calls as usize, "model call"),
        (Path::Compiled, Some(method)) => format!("method {method}, compiled, no model"),
        (_, Some(method)) => format!("method {method}, no model"),
        (_, None) if answer.is_from_memory => "the mind's own memory, no model".to_owned(),
        (_, None) => "a taught answer, no model".to_owned(),
    };
    format!("{source}, {time}{}", if answer.is_cut { ", cut off: raise --max-tokens" } else { "" })
}

/// Many programs leave a child's standard input open and never write to it, so the wait is short.
fn stdin_is_ready() -> bool {
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(std::io::stdin().lock().fill_buf().is_ok()));
    receiver.recv_timeout(STDIN_WAIT).unwrap_or_else(|_| {
        eprintln!("note: standard input has nothing yet, and is ignored; end the request with - to wait for it");
        false
    })
}

impl Ask {
    /// The argument, standard input, or the argument and then standard input.
    fn request(&self) -> Result<String> {
        let (words, has_dash) = match self.text.split_last() {
            Some((last, words)) if last == "-" => (words, true),
            _ => (&self.text[..], false),
        };
        let is_piped = !std::io::stdin().is_terminal();
        ensure!(
            !words.is_empty() || has_dash || is_piped,
            Error::refused("there is nothing to ask").hint("habitus ask \"What is 15% of 240?\"")
        );
        let piped = if words.is_empty() || has_dash || is_piped && stdin_is_ready() {
            read_text("-".as_ref(), MAX_TEXT_BYTES)?
        } else {
            String::new()
        };
        Ok(format!("{}\n{}", words.join(" "), piped.trim()).trim().to_owned())
    }
}

pub fn run(session: &mut Session, ask: &Ask) -> Result<ExitCode> {
    let think = (ask.think || ask.no_think).then_some(ask.think);
    if let Some(file) = &ask.batch {
        for (row, conversation) in ask.rows.read(file, Wanted::Requests)? {
            let answer = session.services.dialogue()?.converse(
                &conversation,
                false,
                think,
                &mut Sink { max_tokens: ask.max_tokens, on_text: &mut |_| true },
            );
            say!("{}", as_json(&answer.with_context(|| format!("{}:{}", file.display(), row.line))?));
        }
        return Ok(ExitCode::SUCCESS);
    }
    let conversation = conversation(&mut session.services, ask)?;
    let (mut has_streamed, streams) = (false, !session.json);
    let mut stream = |piece: &str| {
        let piece = if has_streamed { piece } else { piece.trim_start() };
        has_streamed |= streams && !piece.is_empty();
        !streams || std::io::stdout().write_all(piece.as_bytes()).and_then(|()| std::io::stdout().flush()).is_ok()
    };
    let answer = session.services.dialogue()?.converse(
        &conversation,
        true,
        think,
        &mut Sink { max_tokens: ask.max_tokens, on_text: &mut stream },
    );
    if has_streamed {
        say!("");
    }
    let answer = answer?;
    answer.id.map(|id| session.services.dialogue()?.note_chat(id)).transpose()?;
    let id = answer.id.map(|id| id.to_string()).unwrap_or_default();
    let (remembered, recalled) =
        (beliefs_of(&session.services, &answer, true)?, beliefs_of(&session.services, &answer, false)?);
    if session.json {
        let mut fields = as_json(&answer);
        (fields["remembered"], fields["recalled"]) = (remembered.clone().into(), recalled.into());
        say!("{fields}");
    } else if answer.path == Path::Declined {
        eprintln!(
            "declined: {}\nhint: give the answer with `habitus feedback {id} --wrong --answer TEXT`, or leave out --no-model",
            answer.text
        );
        recalled.iter().for_each(|fact| {
            let [id, text, source, day] = ["id", "text", "source", "said_on"].map(|name| plain(&fact[name]));
            eprintln!("note: fact {id} may bear on it: {text} ({source}, {day})");
        });
    } else {
        if !has_streamed {
            say!("{}", answer.text);
        }
        let facts: Vec<String> = recalled.iter().map(|fact| plain(&fact["id"])).collect();
        let facts = if facts.is_empty() { String::new() } else { format!(", with fact {}", facts.join(", ")) };
        eprintln!("[request {id}: {}{facts}]", how_it_was_made(&answer));
    }
    for fact in remembered.iter().filter(|_| !session.json) {
        eprintln!("[remembered as fact {}: {}]", plain(&fact["id"]), plain(&fact["text"]));
    }
    Ok(if answer.path == Path::Declined { ExitCode::from(DECLINED) } else { ExitCode::SUCCESS })
}

/// Those that were picked up from its request, or those that were recalled for it.
fn beliefs_of(services: &Services, answer: &Delivered, are_origins: bool) -> Result<Vec<serde_json::Value>> {
    let store = &services.store;
    let beliefs = answer.id.map(|id| store.uses().beliefs_of(id, are_origins)).transpose()?.unwrap_or_default();
    let shown = |own: &habitus_cognition::memory::belief::Belief| {
        let (text, source) = (store.texts().text(own.text)?, store.texts().text(own.source)?);
        let day = own.when.local().date().to_string();
        Ok(json!({"id": own.id.to_string(), "text": text, "source": source, "said_on": day}))
    };
    beliefs.iter().map(shown).collect()
}

fn conversation(services: &mut Services, ask: &Ask) -> Result<Conversation> {
    let mut conversation = Conversation::single(ask.rows.instructions(), &ask.request()?);
    if ask.is_continued {
        let earlier = services.dialogue()?.last_chat()?.turns.into_iter();
        let at = conversation.instructions();
        conversation.turns.splice(at..at, earlier.filter(|(role, _)| *role != Role::System || at == 0));
    }
    Ok(conversation)
}
