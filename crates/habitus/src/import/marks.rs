//! What a file says of its own rows: that one failed, is wrong or is not to be used.

use super::Columns;
use super::columns::key;
use super::record::{Cell, Record};
use habitus_method::tools::Call;
use habitus_text::tidy::tidy;
use serde_json::Value;
use std::collections::{BTreeMap, HashMap, HashSet};

/// Columns in which "no" rules a row out.
const APPROVALS: &str = "correct right valid ok good verified approved accepted confirmed keep include included use \
    usable enabled active pass passed passfail success helpful liked thumbsup upvote desirable preferred chosen train weight";
/// Columns in which "yes" does.
const OBJECTIONS: &str = "bad wrong incorrect invalid exclude excluded skip skipped ignore ignored deleted removed \
    discard discarded drop rejected flagged disabled archived failed disliked thumbsdown downvote hallucination \
    hallucinated truncated donotuse donottrain";
/// Columns on some scale.
const RATINGS: &str =
    "rating score stars grade reward quality feedback vote thumb thumbs correctness accuracy helpfulness";
/// Columns that hold a word, which may be a verdict.
const VERDICTS: &str = "label status verdict review outcome evaluation judgement judgment annotation";
/// Columns that hold the right answer, where the output is only what a model said.
const REFERENCES: &str = "expected expectedoutput expectedanswer correctanswer correction correctedoutput \
    correctedanswer correctedresponse groundtruth goldanswer";
/// Objects whose fields are such columns.
const CONTAINERS: &str = "metadata meta feedback feedbackstats scores annotation annotations evaluation review";
/// Ratings and labels may also be facts about the input, as with the stars of a review.
const MAY_BE_DATA: &str = "rating score stars grade quality label status outcome flagged";
/// In a column's name, these say whose verdict it is, or on what.
const QUALIFIERS: &str =
    "answer response reply output qa annotator annotation annotations reviewer metadata helicone for in training";
/// Columns that may be a tick or nothing.
const TICKED: &str = "keep include included use";
const RENAME: &str = "; rename that column if it is about the input";

const NO: &str = "false no n f off nein falsch non faux falso ✗ ❌";
const YES: &str = "true yes y t on x ja wahr oui vrai sí si verdadero ✓ ✔ ✅";
const BAD: &str = "bad poor wrong incorrect invalid reject rejected fail failed failure error errored excluded exclude \
    deleted archived down thumbsdown downvote dislike disliked unhelpful nothelpful 👎";
/// An answer that so many rows have is one of a task's labels.
const LABEL_ROWS_MIN: usize = 5;

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|own| own == word)
}

/// Whether the log says that the call did not succeed.
pub fn has_failed(record: &Record, taken: &HashSet<String>) -> bool {
    let word = |key: &&str| if taken.contains(*key) { String::new() } else { record.word(&[key]) };
    let is_failure = |status: String| {
        // Helicone has negative codes for calls that timed out or were cancelled.
        is_in("error failure failed errored cancelled timeout", &status)
            || status.parse::<f64>().is_ok_and(|code| !(0.0..400.0).contains(&code) && !code.is_nan())
    };
    ["error", "errorstr", "errormessage", "exception"].iter().map(word).any(|error| is_stated(&error))
        || ["status", "statuscode", "responsestatus"].iter().map(word).any(is_failure)
}

fn is_stated(error: &str) -> bool {
    !error.is_empty() && !is_in(NO, error) && !is_in("0 none null nan n/a -", error)
}

struct Mark {
    name: String,
    /// The key without a prefix such as `is` or `user`.
    kind: String,
    word: String,
    /// Also from "4,5", "2/5" and "1 star".
    number: Option<f64>,
    may_be_data: bool,
}

impl Mark {
    fn new(name: &str, written: &str) -> Option<Self> {
        // "Rating (1-5)", "QA status" and `use_for_training` are a rating, a status and a use.
        let mut words = Call::tool_words(name.split(['(', '[']).next().unwrap_or(name));
        let is_about_the_answer = words.iter().any(|word| is_in(QUALIFIERS, word));
        words.retain(|word| !is_in(QUALIFIERS, word) && word.parse::<u8>().is_err());
        let key = key(&words.concat());
        let prefixes =
            ["", "is", "was", "should", "user", "human", "feedback", "sample", "loss", "review", "eval", "score"];
        let is_known = |kind: &&str| [APPROVALS, OBJECTIONS, RATINGS, VERDICTS].iter().any(|list| is_in(list, kind));
        let kind = prefixes.iter().filter_map(|prefix| key.strip_prefix(prefix)).find(is_known)?.to_owned();
        let word = written.trim().to_lowercase().replace('−', "-");
        let number = word.split(['/', ' ', '%']).next().and_then(|number| number.replace(',', ".").parse().ok());
        let word = word.chars().filter(|c| !" _-\u{fe0f}".contains(*c)).collect();
        let (number, may_be_data) =
            (number.filter(|number: &f64| number.is_finite()), !is_about_the_answer && is_in(MAY_BE_DATA, &kind));
        Some(Self { name: name.to_owned(), kind, word, number, may_be_data })
    }

    /// `range` is the least and the greatest number in its column.
    fn objection(&self, (least, most): (f64, f64)) -> Option<String> {
        let Self { name, kind, word, number, may_be_data } = self;
        let is_bad = match *number {
            Some(number) if is_in(OBJECTIONS, kind) => number > 0.0,
            None if is_in(OBJECTIONS, kind) => is_in(YES, word) || is_in(OBJECTIONS, word),
            None => is_in(NO, word) || is_in(BAD, word) || word == "negative" && is_in(RATINGS, kind),
            Some(number) if is_in(APPROVALS, kind) => number <= 0.0,
            Some(number) if is_in(VERDICTS, kind) => number <= 0.0 && least >= -1.0 && most <= 1.0 && kind != "status",
            Some(_) if least == 1.0 && most == 1.0 && is_in("rating stars", kind) => {
                return Some(format!(
                    "its {name:?} is 1, which may be the best or the worst; delete that column if it is good"
                ));
            }
            Some(number) => {
                let scales = [(1.0, 0.5), (5.0, 3.0), (10.0, 5.0), (100.0, 50.0)];
                number <= scales.iter().find(|(top, _)| most <= *top).map_or(0.0, |(_, middle)| *middle)
            }
        };
        let remedy = if *may_be_data { RENAME } else { "" };
        is_bad.then(|| format!("its {name:?} marks it as bad or excluded{remedy}"))
    }
}

pub struct Marks<'a> {
    /// The keys of the fields that hold requests and replies.
    taken: &'a HashSet<String>,
    has_chosen_output: bool,
}

impl<'a> Marks<'a> {
    pub fn new(taken: &'a HashSet<String>, columns: &Columns) -> Self {
        Self { taken, has_chosen_output: columns.output.is_some() }
    }

    fn of(&self, record: &Record) -> Vec<Mark> {
        let mut marks = Vec::new();
        let mut add = |name: &str, value: &Value| {
            let value = value.get(0).unwrap_or(value);
            let value = ["avg", "value", "score"].iter().find_map(|inner| value.get(inner)).unwrap_or(value);
            marks.extend(
                Cell::of(value).text().ok().filter(|text| !text.is_empty()).and_then(|text| Mark::new(name, &text)),
            );
        };
        for field in record.filled().filter(|field| !self.taken.contains(&field.key)) {
            let is_container = is_in(CONTAINERS, &field.key);
            if !is_container && Mark::new(&field.name, "").is_none() {
                continue;
            }
            match field.cell.value() {
                Value::Object(inner) if is_container => inner.iter().for_each(|(name, value)| add(name, value)),
                Value::Array(scores) if is_container => {
                    scores
                        .iter()
                        .for_each(|score| add(score["name"].as_str().or(score["key"].as_str()).unwrap_or(""), score));
                }
                value => add(&field.name, &value),
            }
        }
        marks
    }

    fn other_objection(&self, record: &Record, output: Option<&str>) -> Option<String> {
        let is_logged = record.has("model") || record.has("request") || record.has("messages");
        let has_an_error = !self.taken.contains("error") && is_stated(&record.word(&["error"]));
        if is_logged && has_failed(record, self.taken) {
            return Some("the call failed".to_owned());
        }
        if has_an_error {
            return Some(format!("its \"error\" says that the call failed{RENAME}"));
        }
        let differs = |text: String| output.is_some_and(|output| !habitus_method::json::is_same(output, &tidy(&text)));
        let mut references =
            record.filled().filter(|field| is_in(REFERENCES, &field.key) && !self.taken.contains(&field.key));
        let reference = references.find(|field| !self.has_chosen_output && field.cell.text().is_ok_and(differs))?;
        Some(format!("its {0:?} differs from its output; to teach that, add --output-column {0:?}", reference.name))
    }

    /// Why each row is not to be taught. It fails, with a line, where a column may be no verdict at all.
    pub fn verdicts(&self, rows: &[(&Record, Option<&str>)]) -> Result<Vec<Option<String>>, (u64, String)> {
        let marks: Vec<Vec<Mark>> = rows.iter().map(|(record, _)| self.of(record)).collect();
        let mut ranges: HashMap<&str, (f64, f64)> = HashMap::new();
        for (mark, number) in marks.iter().flatten().filter_map(|mark| Some((mark, mark.number?))) {
            let (least, most) = ranges.entry(&mark.name).or_insert((number, number));
            (*least, *most) = (least.min(number), most.max(number));
        }
        let mut ticked: BTreeMap<&str, bool> = BTreeMap::new();
        for mark in marks.iter().flatten().filter(|mark| is_in(TICKED, &mark.kind)) {
            *ticked.entry(&mark.name).or_insert(true) &= is_in(YES, &mark.word);
        }
        // For each output: its rows, and those of them that each doubtful column rules out.
        let (mut totals, mut ruled_out) = (HashMap::new(), BTreeMap::new());
        let mut verdicts = Vec::new();
        for ((record, output), marks) in rows.iter().zip(&marks) {
            let range = |mark: &Mark| ranges.get(mark.name.as_str()).copied().unwrap_or_default();
            let found = marks.iter().find_map(|mark| Some((mark, mark.objection(range(mark))?)));
            *totals.entry(*output).or_insert(0) += 1;
            if let (Some((mark, _)), Some(output)) = (found.as_ref().filter(|(mark, _)| mark.may_be_data), output) {
                ruled_out.entry((*output, &mark.name)).or_insert((record.line, 0)).1 += 1;
            }
            let lacks = |name: &str| record.has(&key(name)) && record.get(&key(name)).is_none();
            let unticked = ticked.iter().find(|(name, has_only_ticks)| **has_only_ticks && lacks(name));
            let why = found.map(|(_, why)| why).or(unticked.map(|(name, _)| format!("its {name:?} is not ticked")));
            verdicts.push(why.or_else(|| self.other_objection(record, *output)));
        }
        // Without one of its labels, a classifier would give that label's requests another.
        for ((output, name), (line, count)) in ruled_out {
            if count >= LABEL_ROWS_MIN && count * 10 >= totals[&Some(output)] * 9 {
                let output = habitus_text::display::excerpt(output);
                return Err((
                    line,
                    format!(
                        "{name:?} rules out nearly all rows with the output {output:?}, so it may describe the input and \
                     not the answer; rename that column to teach them, or delete those rows"
                    ),
                ));
            }
        }
        Ok(verdicts)
    }
}
