//! The parts of a reply that explain its decision, and what stands in for them once the owner has waived them.

use super::fields::ABSENT;
use super::label::closed_set;
use habitus_method::agreement::{is_prose, plain_label};
use habitus_method::evidence::CANDIDATE_CASES;
use habitus_method::stats::tally;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const STAND_IN: &str = "(waived)";
const SEPARATORS: [&str; 9] = ["\n", " - ", " – ", " — ", " | ", ": ", "; ", ". ", ", "];
/// The name of the reason in a reply that is no record.
pub const REASON: &str = "reason";

/// How a reason is joined to a label, as in `spam - it asks for money`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Joint {
    separator: String,
    is_label_first: bool,
}

impl Joint {
    /// The joint that leaves a label of four replies in five, if the whole replies are none.
    pub fn find(replies: &[&str]) -> Option<Self> {
        let labelled = |labels: Vec<&str>| {
            let plain: Vec<String> = labels.into_iter().filter(|label| !is_prose(label)).map(plain_label).collect();
            let plain: Vec<Option<&str>> = plain.iter().map(|label| Some(label.as_str())).collect();
            let closed = closed_set(&plain);
            if closed.len() < 2 { 0 } else { plain.iter().flatten().filter(|label| closed.contains(label)).count() }
        };
        let is_enough = |count: usize| 5 * count >= 4 * replies.len();
        if 2 * labelled(replies.to_vec()) >= replies.len() {
            return None;
        }
        let joint = |is_label_first| SEPARATORS.map(|own| Self { separator: own.to_owned(), is_label_first });
        // A list of labels is no label with a reason.
        let explains =
            |joint: &Self| 2 * replies.iter().filter(|reply| joint.has_reason(reply)).count() > replies.len();
        let mut joints = [true, false].into_iter().flat_map(joint).filter(explains);
        joints.find(|joint| is_enough(labelled(replies.iter().map(|reply| joint.label(reply)).collect())))
    }

    fn has_reason(&self, reply: &str) -> bool {
        reply.split_whitespace().count() >= self.label(reply).split_whitespace().count() + 3
    }

    pub fn label<'a>(&self, reply: &'a str) -> &'a str {
        let mut parts = reply.trim().split(&self.separator);
        if self.is_label_first { parts.next() } else { parts.last() }.unwrap_or(reply).trim()
    }

    pub fn waived(&self, label: &str) -> String {
        if self.is_label_first { [label, STAND_IN] } else { [STAND_IN, label] }.join(&self.separator)
    }
}

/// A field that says how sure the model is. Nothing in the text decides it, and no structure tells it from a score.
pub fn is_a_confidence(path: &[String]) -> bool {
    let name = path.last().map(|name| name.to_lowercase()).unwrap_or_default();
    ["confiden", "certain", "probab"].iter().any(|stem| name.contains(stem))
}

/// Whether a field's values are mostly sentences.
pub fn are_sentences(values: &[Option<&str>]) -> bool {
    let given = || values.iter().flatten().filter(|value| **value != ABSENT);
    2 * given().filter(|value| value.split_whitespace().count() >= 3).count() > given().count()
}

/// A value of the field's usual type, as JSON. It holds no words that came only once.
pub fn stand_in(values: &[Option<&str>]) -> String {
    let counts = tally(values.iter().flatten().copied());
    let Some((commonest, count)) = counts.into_iter().max_by_key(|(_, count)| *count) else { return ABSENT.to_owned() };
    let recurs = count >= CANDIDATE_CASES && !are_sentences(values);
    match serde_json::from_str(commonest) {
        Ok(Value::String(_)) if !recurs => Value::from(STAND_IN).to_string(),
        Ok(Value::Array(_)) if !recurs => "[]".to_owned(),
        Ok(Value::Object(_)) if !recurs => "{}".to_owned(),
        _ => commonest.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn waived(write: impl Fn(&str, usize) -> String) -> Option<String> {
        let replies: Vec<String> = (0..20).map(|at| write(["spam", "ham"][at % 2], at)).collect();
        let joint = Joint::find(&replies.iter().map(String::as_str).collect::<Vec<_>>())?;
        Some(joint.waived(joint.label(&replies[0])))
    }

    #[test]
    fn the_label_is_found_before_or_after_its_reason() {
        assert_eq!(waived(|label, at| format!("{label} - it has {at} links, you see")).unwrap(), "spam - (waived)");
        assert_eq!(waived(|label, at| format!("It has {at} links.\nSo it is.\n{label}")).unwrap(), "(waived)\nspam");
        assert_eq!(waived(|label, _| label.to_owned()), None);
        assert_eq!(waived(|label, at| format!("{label}, tag{at}")), None);
        assert_eq!(waived(|_, at| format!("Sure, here are {at} ideas for you")), None);
    }
}
