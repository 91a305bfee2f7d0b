//! A reply with a source for each of its values: some calls, or a sentence that reports data.

use super::source::{Slot, Source, Spelling};
use super::state::{Column, State, place_of};
use habitus_method::Commons;
use habitus_method::Output;
use habitus_method::conversation::has_clock;
use habitus_method::folds::hash;
use habitus_method::json::canonical;
use habitus_method::stats::tally;
use habitus_method::tools::Call;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::{BTreeMap, BTreeSet};

const REPORT_BYTES_MAX: usize = 500;
/// More calls of one tool at once are a loop, and never a fixed list.
const FIXED_CALLS_MAX: usize = 4;
/// A plan needs so many examples, and is looked for in so many of the latest of its outline.
pub const EXAMPLES_MIN: usize = 4;
const SEARCHED_MAX: usize = 120;
const PLANS_MAX: usize = 24;
const PLANS_AN_OUTLINE_MAX: usize = 6;
const RIVALS_MAX: usize = 16;

/// A reply without its values.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Outline {
    /// Each tool with the JSON pointers of its arguments.
    Calls(Vec<(String, Vec<String>)>),
    /// The text around the values.
    Report(Vec<String>),
}

/// For each slot of an outline, its value in each of the calls that the slot stands for.
type Filled = Vec<Vec<Value>>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    outline: Outline,
    /// For each slot, the sources that explain all its examples. Where they differ, the value is in doubt.
    rivals: Vec<Vec<Source>>,
    /// How many replies it explains that no commoner plan does.
    pub support: usize,
}

/// The same for replies that mean the same. Calls that are made together have no order.
pub fn meaning(reply: &str) -> String {
    let mut keys: Vec<String> = Call::all_in(reply).iter().map(Call::key).collect();
    keys.sort();
    if keys.is_empty() { reply.trim().to_owned() } else { keys.join("\n") }
}

fn flattened(pointer: &str, fields: &Map<String, Value>, all: &mut BTreeMap<String, Value>) {
    for (name, value) in fields {
        let pointer = format!("{pointer}/{}", name.replace('~', "~0").replace('/', "~1"));
        match value {
            Value::Object(inner) if !inner.is_empty() => flattened(&pointer, inner, all),
            other => drop(all.insert(pointer, canonical(other))),
        }
    }
}

fn insert(arguments: &mut Map<String, Value>, pointer: &str, value: Value) -> Option<()> {
    let name = |part: &str| part.replace("~1", "/").replace("~0", "~");
    let (outer, last) = pointer.rsplit_once('/')?;
    let mut path = outer.split('/').skip(1);
    let inner =
        path.try_fold(arguments, |own, part| own.entry(name(part)).or_insert(Map::new().into()).as_object_mut());
    inner?.insert(name(last), value);
    Some(())
}

/// As a loop over each tool's calls, and where those are few, also as so many fixed ones.
fn outlines_of_calls(calls: &[Call]) -> Vec<(Outline, Filled)> {
    let mut groups = BTreeMap::<(String, Vec<String>), Vec<Vec<Value>>>::new();
    for call in calls {
        let mut all = BTreeMap::new();
        flattened("", &call.arguments, &mut all);
        let (pointers, values) = all.into_iter().unzip();
        groups.entry((call.tool.clone(), pointers)).or_default().push(values);
    }
    let by_slot = |calls: &Vec<Vec<Value>>| {
        Vec::from_iter((0..calls[0].len()).map(|at| calls.iter().map(|own| own[at].clone()).collect()))
    };
    let mut found =
        vec![(Outline::Calls(groups.keys().cloned().collect()), groups.values().flat_map(by_slot).collect())];
    if (groups.len() + 1..=FIXED_CALLS_MAX).contains(&calls.len()) {
        let each = groups.iter().flat_map(|(key, calls)| vec![key.clone(); calls.len()]);
        found.push((
            Outline::Calls(each.collect()),
            groups.values().flatten().flatten().map(|own| vec![own.clone()]).collect(),
        ));
    }
    found
}

/// Takes the longest values out first. A number that nothing gives may be a count, or a part of the wording.
fn outline_of_report(reply: &str, state: &State, counts: bool) -> (Outline, Filled) {
    let (mut texts, lower) = (BTreeSet::new(), reply.to_lowercase().replace('_', " "));
    let columns = state.columns_with(|cell| {
        let is_there = cell.number().is_some() || lower.contains(&cell.text.to_lowercase().replace('_', " "));
        texts.extend(is_there.then(|| Spelling::texts(cell)).into_iter().flatten());
        is_there
    });
    for column in columns.iter().filter(|column| matches!(column, Column::Result { .. })) {
        texts.extend(Source::summaries(column, state));
    }
    let numbers = reply.split(|own: char| !own.is_ascii_digit()).filter(|own| counts && (1..3).contains(&own.len()));
    texts.extend(numbers.map(str::to_owned));
    let mut texts: Vec<String> = texts
        .into_iter()
        .filter(|text| text.contains(char::is_alphanumeric) && reply.contains(text.as_str()))
        .collect();
    texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
    let (mut pieces, mut values) = (vec![reply], Vec::new());
    for text in &texts {
        while let Some((piece, at)) =
            pieces.iter().enumerate().find_map(|(piece, own)| Some((piece, place_of(own, text)?)))
        {
            let whole = pieces[piece];
            pieces.splice(piece..=piece, [&whole[..at], &whole[at + text.len()..]]);
            values.insert(piece, vec![Value::from(text.as_str())]);
        }
    }
    (Outline::Report(pieces.into_iter().map(str::to_owned).collect()), values)
}

fn outlines(reply: &str, state: &State) -> Vec<(Outline, Filled)> {
    let calls = Call::all_in(reply);
    if !calls.is_empty() {
        return outlines_of_calls(&calls);
    }
    if reply.trim().is_empty() || reply.len() > REPORT_BYTES_MAX || state.trail.current.rounds.is_empty() {
        return Vec::new();
    }
    let mut both = Vec::from([false, true].map(|counts| outline_of_report(reply.trim(), state, counts)));
    both.dedup();
    both
}

impl Outline {
    fn slots(&self) -> Vec<Slot<'_>> {
        match self {
            Self::Calls(calls) => {
                calls.iter().flat_map(|(tool, pointers)| pointers.iter().map(|own| Some((&**tool, &**own)))).collect()
            }
            Self::Report(pieces) => vec![None; pieces.len() - 1],
        }
    }

    fn sources(&self, filled: &Filled, state: &State) -> Vec<BTreeSet<Source>> {
        let of_slot = |(slot, values): (Slot, &Vec<Value>)| {
            let (mut all, json) = (Source::giving(values, slot, state), values[0].to_string());
            // A date that nothing gives follows from the clock.
            if values.iter().all(|own| *own == values[0]) && !has_clock(&json) {
                all.insert(Source::Constant(json));
            }
            all
        };
        self.slots().into_iter().zip(filled).map(of_slot).collect()
    }
}

/// The sources that explain the most of these examples together. The slot that varies most is settled first.
fn likeliest(mut examples: Vec<&[BTreeSet<Source>]>) -> Option<Vec<Vec<Source>>> {
    let slots = examples.first()?.len();
    examples.retain(|own| own.iter().all(|sources| !sources.is_empty()));
    let best = |examples: &[&[BTreeSet<Source>]], slot: usize| {
        let counts = tally(examples.iter().flat_map(|own| &own[slot]));
        counts.into_iter().rev().max_by_key(|(_, count)| *count).map(|(source, count)| (count, source.clone()))
    };
    let mut order: Vec<usize> = (0..slots).collect();
    order.sort_by_cached_key(|slot| best(&examples, *slot).map(|(count, _)| count));
    for slot in order {
        let (_, source) = best(&examples, slot)?;
        examples.retain(|own| own[slot].contains(&source));
    }
    let rivals = |slot: usize| {
        let shared = examples[0][slot].iter().filter(|source| examples.iter().all(|own| own[slot].contains(source)));
        let mut shared: Vec<Source> = shared.cloned().collect();
        // A value that has never varied stays a rival, however many others there are.
        let constant = shared.pop_if(|last| matches!(last, Source::Constant(_)));
        shared.into_iter().take(RIVALS_MAX).chain(constant).collect()
    };
    (examples.len() >= EXAMPLES_MIN).then(|| (0..slots).map(rivals).collect())
}

impl Plan {
    /// The plans that explain these replies, each in its state. The commonest outline comes first.
    pub fn explaining(examples: &[(&State, &str)]) -> Vec<Self> {
        let mut by_outline = BTreeMap::<Outline, Vec<(usize, Filled)>>::new();
        for (at, (state, reply)) in examples.iter().enumerate() {
            for (outline, filled) in outlines(reply, state) {
                by_outline.entry(outline).or_default().push((at, filled));
            }
        }
        let mut by_outline =
            Vec::from_iter(by_outline.into_iter().filter(|(_, members)| members.len() >= EXAMPLES_MIN));
        by_outline.sort_by_key(|(outline, members)| (std::cmp::Reverse(members.len()), outline.slots().len()));
        let (mut plans, mut is_explained) = (Vec::new(), vec![false; examples.len()]);
        for (outline, members) in by_outline {
            let mut sources = BTreeMap::new();
            for _ in 0..PLANS_AN_OUTLINE_MAX.min(PLANS_MAX - plans.len()) {
                let open: Vec<_> =
                    members.iter().rev().filter(|(at, _)| !is_explained[*at]).take(SEARCHED_MAX).collect();
                for (at, filled) in open.iter().filter(|_| open.len() >= EXAMPLES_MIN) {
                    sources.entry(*at).or_insert_with(|| outline.sources(filled, examples[*at].0));
                }
                let Some(rivals) = likeliest(open.iter().filter_map(|(at, _)| Some(&sources.get(at)?[..])).collect())
                else {
                    break;
                };
                let (plan, mut gained) = (Self { outline: outline.clone(), rivals, support: 0 }, 0);
                for ((state, reply), is_explained) in
                    examples.iter().zip(&mut is_explained).filter(|(_, is_so)| !**is_so)
                {
                    *is_explained = plan.reply(state).is_some_and(|own| meaning(&own.to_string()) == meaning(reply));
                    gained += usize::from(*is_explained);
                }
                if gained < EXAMPLES_MIN {
                    break;
                }
                plans.push(Self { support: gained, ..plan });
            }
        }
        plans
    }

    /// `None` if a value is missing or in doubt.
    pub fn reply(&self, state: &State) -> Option<Output> {
        let agreed = |(slot, rivals): (Slot, &Vec<Source>)| {
            let mut all = rivals.iter().map(|source| source.values(slot, state));
            let first = all.next()??;
            all.all(|other| other.as_ref() == Some(&first)).then(|| (first, rivals.iter().any(Source::is_for_each)))
        };
        let mut values = self.outline.slots().into_iter().zip(&self.rivals).map(agreed);
        match &self.outline {
            Outline::Report(pieces) => {
                let text = pieces[1..]
                    .iter()
                    .try_fold(pieces[0].clone(), |text, piece| Some(text + values.next()??.0[0].as_str()? + piece))?;
                Some(Output::written(&text))
            }
            Outline::Calls(outlined) => {
                let mut calls = Vec::new();
                for (tool, pointers) in outlined {
                    let own: Vec<(Vec<Value>, bool)> = values.by_ref().take(pointers.len()).collect::<Option<_>>()?;
                    let lengths = BTreeSet::from_iter(
                        own.iter().filter(|(_, is_for_each)| *is_for_each).map(|(all, _)| all.len()),
                    );
                    for at in 0..(lengths.len() < 2).then(|| lengths.first().copied().unwrap_or(1))? {
                        let mut arguments = Map::new();
                        for (pointer, (all, _)) in pointers.iter().zip(&own) {
                            insert(&mut arguments, pointer, all.get(at).unwrap_or(&all[0]).clone())?;
                        }
                        calls.push(Call { tool: tool.clone(), arguments });
                    }
                }
                (!calls.is_empty()).then_some(Output::Calls(calls))
            }
        }
    }

    /// The same while each argument has the same source. It leaves out the names of tools, which may change.
    pub fn digest(&self) -> u64 {
        let shown = |rivals: &Vec<Source>| match Self::shown(rivals) {
            Source::Traced { filter, column: Column::Result { path, .. }, .. } => format!("{path} {filter:?}"),
            Source::Traced { column: Column::Argument { name, .. }, .. } => name.clone(),
            Source::Traced { column: Column::Said { .. }, .. } => "said".to_owned(),
            Source::Traced { column: Column::Instructions(_), .. } => "instructions".to_owned(),
            Source::Constant(json) => json.clone(),
        };
        let sources: Vec<String> = self.rivals.iter().map(shown).collect();
        let pointers = self.outline.slots().into_iter().flatten().map(|(_, pointer)| pointer);
        hash(&Vec::from_iter(pointers.chain(sources.iter().map(String::as_str))))
    }

    /// A value that has never varied is best shown as it is.
    fn shown(rivals: &[Source]) -> &Source {
        rivals.last().filter(|own| matches!(own, Source::Constant(_))).unwrap_or(&rivals[0])
    }

    /// The kinds of thing that it takes from the user's words.
    pub fn said(&self) -> impl Iterator<Item = &String> {
        self.rivals.iter().filter_map(|rivals| match &rivals[0] {
            Source::Traced { column: Column::Said { key, .. }, .. } => Some(key),
            _ => None,
        })
    }

    /// Empty for a report.
    pub fn tools(&self) -> BTreeSet<&str> {
        let Outline::Calls(calls) = &self.outline else { return BTreeSet::new() };
        calls.iter().map(|(tool, _)| tool.as_str()).collect()
    }
}

impl std::fmt::Display for Plan {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut sources = self.rivals.iter().map(|rivals| Self::shown(rivals));
        match &self.outline {
            Outline::Report(pieces) => {
                let values = sources.map(|source| format!("{{{source}}}")).chain([String::new()]);
                write!(
                    formatter,
                    "“{}”",
                    pieces.iter().zip(values).map(|(piece, value)| format!("{piece}{value}")).collect::<String>()
                )
            }
            Outline::Calls(calls) => {
                let call = |(tool, pointers): &(String, Vec<String>)| {
                    let arguments = pointers
                        .iter()
                        .zip(&mut sources)
                        .map(|(pointer, source)| format!("{} = {source}", &pointer[1..]));
                    format!("{tool}({})", Vec::from_iter(arguments).join(", "))
                };
                Vec::from_iter(calls.iter().map(call)).join(" and ").fmt(formatter)
            }
        }
    }
}

impl Plan {
    /// Whether it has no text that is a single person's.
    pub fn is_shared(&self, commons: &dyn Commons) -> bool {
        let has_shared_words = match &self.outline {
            Outline::Calls(calls) => calls
                .iter()
                .all(|(tool, pointers)| commons.shares(tool) && !pointers.iter().any(|own| commons.is_private(own))),
            Outline::Report(texts) => texts.iter().all(|text| commons.shares(text)),
        };
        has_shared_words && self.rivals.iter().flatten().all(|source| source.is_shared(commons))
    }
}
