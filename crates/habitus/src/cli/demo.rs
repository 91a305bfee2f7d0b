//! `demo`: the main job from start to end, on files that are built into the program.

use super::Session;
use super::ask::how_it_was_made;
use super::method::show_method;
use super::teach::teach_examples;
use crate::filing::NewExample;
use crate::import::{self, Columns, Wanted};
use crate::services::Sink;
use anyhow::Result;
use habitus_core::cycle::Path;

const RULES: (&str, &[u8]) = ("examples/everyday.csv", include_bytes!("../../demo/everyday.csv"));
const REQUESTS: (&str, &[u8]) = ("examples/requests.txt", include_bytes!("../../demo/requests.txt"));

pub fn run(session: &mut Session) -> Result<()> {
    session.json = false;
    let parse =
        |(name, bytes): (&str, &[u8]), wanted: Wanted| import::parse(name.as_ref(), bytes, &Columns::default(), wanted);
    let mut examples = Vec::new();
    for row in parse(RULES, Wanted::Examples)? {
        examples.push(NewExample {
            conversation: row.conversation(None)?,
            output: row.output.unwrap_or_default(),
            source: (RULES.0.to_owned(), row.line),
        });
    }
    say!("$ habitus teach {}", RULES.0);
    teach_examples(session, &examples)?;

    say!("\nRequests that it has never seen, with no language model:");
    let mut first_method = None;
    for row in parse(REQUESTS, Wanted::Requests)? {
        let conversation = row.conversation(None)?;
        let answer = session.services.dialogue()?.ask(
            &conversation,
            true,
            &mut Sink { max_tokens: 0, on_text: &mut |_| true },
        )?;
        say!("\n$ habitus --no-model ask '{}'", conversation.input());
        match answer.path {
            Path::Declined => say!("declined: {}", answer.text),
            _ => say!("{}   [{}]", answer.text, how_it_was_made(&answer)),
        }
        first_method = first_method.or(answer.method);
    }
    if let Some(id) = first_method {
        say!("\n$ habitus method show {id}");
        show_method(session, &session.services.store.methods().method(id)?)?;
    }
    say!("\nThis mind was temporary. Teach your own with `habitus teach FILE`.");
    Ok(())
}
