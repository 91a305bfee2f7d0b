//! Answers to questions about a house. A reply holds again for the same question and the same states, with the
//! numbers that it quotes read from the fresh result.

use crate::commands::{without_asides, words_of};
use crate::results::{Cell, Reading};
use habitus_method::ToolReply;
use habitus_method::folds::hash;
use habitus_method::json::number;
use habitus_method::stats::tally;
use habitus_method::tools::{Errand, Scene, Trail, only_reads};
use habitus_text::sentence::{Sentence, phrase_of};
use habitus_text::spoken::{is_negation, points_back};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const BYTES_MAX: usize = 240;
const REPLIES_MAX: usize = 8;
/// The fields of Home Assistant's live context that hold a device's names and its state.
const NAMES: &str = ".names";
const STATE: &str = ".state";
/// A wording is taken this far beyond the numbers that it has had, as a share of them, or else as far as they lie apart.
const BEYOND: f64 = 0.15;

habitus_text::word_lists! {
    is_a_verdict,
}

/// The text around its numbers, and for each number the fields that it may be, with the decimals shown.
#[derive(Clone, Serialize, Deserialize)]
struct Reply {
    pieces: Vec<String>,
    quotes: Vec<Vec<(String, Option<usize>)>>,
    numbers: BTreeMap<String, f64>,
    says_the_state: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct States {
    /// By the question and all but the numbers of its result. `None` for a reply that was no report.
    replies: BTreeMap<u64, Vec<Option<Reply>>>,
    /// By a wording and a field, the least and the most that it has come with.
    ranges: BTreeMap<String, (f64, f64)>,
    /// The words that have been states, such as "open".
    states: BTreeSet<String>,
    pub examples: usize,
}

/// What a question's results say of the devices that it is about.
struct Observed {
    key: u64,
    numbers: BTreeMap<String, f64>,
    states: Vec<String>,
    names: String,
}

impl Observed {
    fn of(trail: &Trail, scene: &Scene) -> Option<Self> {
        let (Errand { said, rounds, .. }, mut fields) = (&trail.current, BTreeMap::<String, Cell>::new());
        let (sentence, [round]) = (Sentence::new(without_asides(said)), &rounds[..]) else { return None };
        let leans = !trail.earlier.is_empty() && sentence.words.iter().any(|word| points_back(&word.key));
        let asked = (!scene.house().is_empty() && !leans).then(|| scene.house().said_in(&sentence))?;
        for done in round {
            let reading =
                Some(Reading::of(done.result)).filter(|own| !own.has_failed && only_reads(&done.call.tool))?;
            let named = reading.columns.iter().filter(|(path, _)| path.ends_with(NAMES)).flat_map(|(_, cells)| cells);
            let names: BTreeMap<usize, &str> = named.map(|cell| (cell.item, cell.text.as_str())).collect();
            let is_asked = |name: &str| asked.iter().any(|device| name.split(", ").next() == Some(&device.names[0]));
            let is_narrowed = names.values().any(|name| is_asked(name));
            for (path, cells) in reading.columns.iter().filter(|(path, _)| !path.contains('#')) {
                for (at, cell) in cells.iter().enumerate() {
                    let name = names.get(&cell.item).map_or_else(|| at.to_string(), |name| (*name).to_owned());
                    let field = path.rsplit('.').next().unwrap_or_default();
                    let is_new = (!is_narrowed || is_asked(&name))
                        .then(|| fields.insert(format!("{name}.{field}"), cell.clone()));
                    // Two devices of one name cannot be told apart.
                    is_new.flatten().is_none_or(|earlier| earlier.text == cell.text).then_some(())?;
                }
            }
        }
        let words = words_of(&sentence);
        let fixed = fields
            .iter()
            .flat_map(|(field, cell)| [field.as_str(), if cell.number().is_some() { "" } else { &cell.text }]);
        let texts =
            |end: &'static str| fields.iter().filter(move |(field, _)| field.ends_with(end)).map(|(_, cell)| cell);
        Some(Self {
            key: hash(&Vec::from_iter(fixed.chain([words.as_str()]))),
            numbers: fields.iter().filter_map(|(field, cell)| Some((field.clone(), cell.number()?))).collect(),
            states: texts(STATE).filter(|cell| cell.number().is_none()).map(|cell| phrase_of(&cell.text)).collect(),
            names: format!("{said} {}", Vec::from_iter(texts(NAMES).map(|cell| cell.text.as_str())).join(" ")),
        })
    }
}

fn written(value: f64, decimals: Option<usize>) -> String {
    decimals.map_or_else(|| number(value).to_string(), |places| format!("{value:.places$}"))
}

impl Reply {
    /// `None` if it has a number that neither the result nor the question has.
    fn of(text: &str, seen: &Observed) -> Option<Self> {
        let sentence = (super::is_a_statement(text) && text.len() <= BYTES_MAX).then(|| Sentence::new(text))?;
        let (mut pieces, mut quotes, mut copied, names) = (Vec::new(), Vec::new(), 0, Sentence::new(&seen.names));
        for word in sentence.words.iter().filter(|word| word.number.is_some()) {
            let is_negative = text[..word.bytes.start].ends_with('-');
            let start = word.bytes.start - usize::from(is_negative);
            let typed = &text[start..word.bytes.end];
            let having = |decimals| {
                seen.numbers
                    .iter()
                    .filter(move |(_, own)| written(**own, decimals) == typed)
                    .map(move |(field, _)| (field.clone(), decimals))
            };
            // A number is rounded only if none has it as it is.
            let fields = [None, Some(1), Some(0)]
                .into_iter()
                .map(|decimals| Vec::from_iter(having(decimals)))
                .find(|own| !own.is_empty());
            match (fields, names.find(&word.key).is_some()) {
                (Some(fields), false) => {
                    pieces.push(text[copied..start].to_owned());
                    quotes.push(fields);
                    copied = word.bytes.end;
                }
                (None, true) => {}
                _ => return None,
            }
        }
        pieces.push(text[copied..].to_owned());
        let says_the_state = !quotes.is_empty()
            || !seen.states.is_empty() && seen.states.iter().all(|state| sentence.find(state).is_some());
        Some(Self { pieces, quotes, numbers: seen.numbers.clone(), says_the_state })
    }

    fn range_key(&self, field: &str) -> String {
        format!("{}\t{field}", self.pieces.join("{…}"))
    }

    fn write(&self, numbers: &BTreeMap<String, f64>) -> Option<String> {
        let value = |fields: &Vec<(String, Option<usize>)>| {
            let all: BTreeSet<String> = fields
                .iter()
                .map(|(field, decimals)| Some(written(*numbers.get(field)?, *decimals)))
                .collect::<Option<_>>()?;
            all.first().filter(|_| all.len() == 1).cloned()
        };
        self.quotes
            .iter()
            .zip(&self.pieces[1..])
            .try_fold(self.pieces[0].clone(), |text, (fields, piece)| Some(text + &value(fields)? + piece))
    }
}

impl States {
    pub fn learn(rounds: &[(&ToolReply, Trail)]) -> Self {
        let mut all = Self::default();
        for (round, seen) in
            rounds.iter().filter_map(|(round, trail)| Some((round, Observed::of(trail, &round.scene)?)))
        {
            let reply = Reply::of(&round.reply, &seen).filter(|_| !round.is_wrong);
            for (reply, (field, value)) in
                reply.iter().flat_map(|reply| reply.numbers.iter().map(move |own| (reply, own)))
            {
                let (least, most) = all.ranges.entry(reply.range_key(field)).or_insert((*value, *value));
                (*least, *most) = (least.min(*value), most.max(*value));
            }
            let own = all.replies.entry(seen.key).or_default();
            own.retain(|_| !round.is_wrong);
            own.push(reply);
            own.drain(..own.len().saturating_sub(REPLIES_MAX));
            all.states.extend(seen.states);
            all.examples += 1;
        }
        all.replies.retain(|_, own| own.iter().any(Option::is_some));
        all
    }

    pub fn wordings(&self) -> BTreeSet<String> {
        self.replies.values().flatten().flatten().map(|reply| reply.pieces.join("{…}")).collect()
    }

    /// The same for reports of the same numbers and states.
    pub fn gist(&self, reply: &str) -> String {
        let sentence = Sentence::new(reply);
        let (verdict, rest) =
            sentence.words.split_at(usize::from(sentence.words.first().is_some_and(|word| is_a_verdict(&word.key))));
        let numbers = BTreeSet::from_iter(rest.iter().filter(|word| word.number.is_some()).map(|word| &word.key));
        let states =
            Vec::from_iter(self.states.iter().filter(|state| numbers.is_empty() && sentence.find(state).is_some()));
        let verdict = verdict.first().filter(|_| numbers.is_empty() && states.is_empty()).map(|word| &word.key);
        match super::is_a_statement(reply) {
            true => format!("{numbers:?} {states:?} {verdict:?} {}", rest.iter().any(|word| is_negation(&word.key))),
            false => reply.to_owned(),
        }
    }

    /// Whether its words still hold where a number has changed. "A chilly 4 degrees" and "Yes, it is warm" may not.
    fn holds_for(&self, reply: &Reply, field: &str, value: f64) -> bool {
        let Some(&(least, most)) = self.ranges.get(&reply.range_key(field)) else { return false };
        let is_quoted = reply.quotes.iter().flatten().any(|(own, _)| own == field);
        let judges = Sentence::new(&reply.pieces.concat())
            .words
            .iter()
            .any(|word| is_a_verdict(&word.key) || is_negation(&word.key));
        let slack = if is_quoted && !judges { (most - least).max(BEYOND * most.abs()) } else { 0.0 };
        (least - slack..=most + slack).contains(&value)
            || !is_quoted && reply.says_the_state && !field.ends_with(STATE) && (reply.quotes.is_empty() || !judges)
    }

    pub fn after(&self, trail: &Trail, scene: &Scene) -> Option<String> {
        let seen = Observed::of(trail, scene)?;
        let replies = self.replies.get(&seen.key)?;
        let gist = |reply: &Option<Reply>| Some(self.gist(&reply.as_ref()?.write(&seen.numbers)?));
        let (best, count) = tally(replies.iter().map(gist)).into_iter().max_by_key(|(_, count)| *count)?;
        let holds = |reply: &&Reply| {
            // A reply that does not quote the state may be a slip, unless another agrees.
            (count > 1 || reply.says_the_state)
                && seen.numbers.iter().all(|(field, value)| self.holds_for(reply, field, *value))
        };
        let mut agreeing =
            replies.iter().rev().filter(|own| gist(own) == best && 3 * count >= 2 * replies.len()).flatten();
        agreeing.find(holds)?.write(&seen.numbers)
    }
}
