//! `forget`

use super::{Session, counted, excerpt, spinner};
use crate::report::forgetting::{Forgotten, forgotten};
use crate::services::{Consent, Erasure, Hesitation, TaughtRows, Unwanted};
use anyhow::{Result, bail, ensure};
use habitus_cognition::memory::belief::Belief;
use habitus_cognition::memory::message::yes_or_no;
use habitus_method::{Error, RequestId};
use habitus_store::Store;
use std::io::IsTerminal;

const LISTED_MAX: usize = 20;
/// A number this long that is no fact's id is a code to look for.
const CODE_DIGITS_MIN: usize = 6;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("what").required(true).args(["text", "request", "user"])))]
pub struct ForgetArgs {
    /// A fact's id, or words that facts or requests have
    #[arg(value_name = "TEXT-OR-ID")]
    text: Vec<String>,
    /// Erase this request, and the later turns of its chat
    #[arg(long, value_name = "ID")]
    request: Option<i64>,
    /// Erase every request of this end user
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    /// Erase every fact and request that has these words, without asking
    #[arg(short = 'y', long, visible_alias = "yes")]
    all: bool,
    /// Show what would go, and erase nothing
    #[arg(long, visible_alias = "dry-run")]
    preview: bool,
    /// What becomes of taught rows that give it away
    #[arg(long)]
    taught: Option<TaughtRows>,
}

impl ForgetArgs {
    fn unwanted(&self, store: &Store) -> Result<Unwanted> {
        let words = self.text.join(" ");
        Ok(match (self.request, &self.user, words.trim().parse()) {
            (Some(id), ..) => Unwanted::Request(RequestId(id)),
            (_, Some(user), _) => Unwanted::User(user.clone()),
            (.., Ok(id))
                if words.len() < CODE_DIGITS_MIN && !self.all || store.records().get::<Belief>(id)?.is_some() =>
            {
                Unwanted::Fact(id)
            }
            _ => Unwanted::Words(words),
        })
    }
}

fn described(Erasure { erased, .. }: &Erasure, Forgotten { preview, .. }: &Forgotten) -> String {
    let mut lines = Vec::new();
    if let Some(preview) = preview {
        for (kind, all) in [("Fact", &preview.facts), ("Request", &preview.requests), ("Taught", &preview.taught)] {
            lines.extend(all.iter().map(|one| format!("{kind:<8} {:>5}  {}", one.id, one.text)));
        }
    }
    let [facts, requests, examples, methods] = [
        (erased.beliefs.len(), "fact"),
        (erased.requests.len(), "request"),
        (erased.examples, "example"),
        (erased.methods, "method"),
    ]
    .map(|(count, noun)| counted(count, noun));
    let verb = if preview.is_some() { "This would erase" } else { "Forgot" };
    lines.push(match erased.beliefs.len() {
        0 => format!("{verb} {requests}, with {examples} and {methods}."),
        _ => format!("{verb} {facts}, with {requests}, {examples} and {methods}."),
    });
    lines.extend(
        erased.kept.iter().take(LISTED_MAX).map(|text| format!("This stays, and still mentions it: {}", excerpt(text))),
    );
    lines.join("\n")
}

pub fn forget(session: &Session, args: &ForgetArgs) -> Result<()> {
    let (unwanted, mut consent) = (
        args.unwanted(&session.services.store)?,
        Consent { all: args.all, taught: args.taught, has_seen_a_preview: false },
    );
    let can_ask = std::io::stdin().is_terminal() && std::io::stderr().is_terminal();
    // At a terminal, words are never taken for a fact without a look at it.
    let mut asks_first = can_ask && !args.all && !args.preview && matches!(unwanted, Unwanted::Words(_));
    loop {
        let erasure = {
            let _spinner = spinner("Forgetting");
            session.services.eraser().forget(&unwanted, consent, args.preview || asks_first)?
        };
        let report = forgotten(&session.services.store, &erasure)?;
        if args.preview || erasure.hesitation.is_none() {
            return session.show_one(&report, |_| described(&erasure, &report));
        }
        eprintln!("{}", described(&erasure, &report));
        if !can_ask {
            let hint = match erasure.hesitation {
                Some(Hesitation::Taught) => "add --taught erase, or --taught keep",
                _ => "give an id, or --all",
            };
            let doubt = erasure.doubt().unwrap_or_default();
            bail!(Error::refused(format!("{doubt}, so nothing is forgotten")).hint(hint));
        }
        eprint!("Forget all this for good? [y/N] ");
        let answer = std::io::stdin().lines().next().transpose()?.unwrap_or_default();
        ensure!(yes_or_no(&answer) == Some(true), "nothing is forgotten");
        (consent.has_seen_a_preview, asks_first) = (true, false);
    }
}
