//! Beliefs, and how evidence adds up. A fact is a belief that the owner stated.

use habitus_method::{BeliefId, TextId};
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

/// The log-odds of 0.98.
const LOG_ODDS_MAX: f64 = 3.891;
pub const OWNERS_WEIGHT: f64 = 2.5;
/// The owner's verdict outweighs what a belief has gathered by this much.
pub const VERDICT_WEIGHT: f64 = 3.0;
/// A belief is recalled with this many of the latest on its topic.
pub const LINKED_MAX: usize = 12;
/// So many others on a topic, of which none reads as a change of another, are a list: "I owe Tom £5", "I owe Ann £9".
const LIST_MIN: usize = 4;
/// What each repeat by one source is worth, as a share of the one before.
const REPEAT_SHARE: f64 = 0.3;
/// The same words from the same source within this time are a client's retry.
pub const RETRY_MILLIS: i64 = 600_000;
const SOURCES_MAX: usize = 16;

/// An instant, with the local clock's offset then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// Milliseconds since 1970.
    pub at: i64,
    /// Seconds ahead of UTC.
    pub offset: i32,
}

impl Moment {
    pub fn local(self) -> DateTime {
        let local = jiff::Timestamp::from_millisecond(self.at.saturating_add(i64::from(self.offset) * 1000));
        jiff::tz::Offset::UTC.to_datetime(local.unwrap_or_default())
    }

    pub fn to_the_minute(self) -> String {
        self.local().strftime("%F %R").to_string()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Fact,
    Observation,
    Hypothesis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Rejected,
    Hypothesis,
    Tentative,
    Likely,
    Accepted,
    Contested,
    Superseded,
}

/// All that one source has said for a belief, or all against it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub source: TextId,
    /// In log-odds. Negative against.
    pub weight: f64,
    pub times: u32,
    /// When it last said so, and its first words for it.
    pub at: i64,
    pub said: TextId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Belief {
    #[serde(default)]
    pub id: BeliefId,
    pub kind: Kind,
    pub text: TextId,
    /// A claim's topic, or the sign of a hypothesis's cause.
    pub topic: TextId,
    /// The sign of a hypothesis's effect.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect: Option<TextId>,
    pub source: TextId,
    /// The owner said it, and named no one else as its source.
    pub is_owners: bool,
    pub when: Moment,
    pub status: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub superseded_by: Option<BeliefId>,
    /// A later statement that reads as a change of this one. The reading may be wrong, so this one stays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub followed_by: Option<BeliefId>,
    /// The belief that expansion has set against it, or that the owner lets stand beside it. They are not compared again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rival: Option<BeliefId>,
    pub evidence: Vec<Evidence>,
    /// The owner has been asked about it, or need not be.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_questioned: bool,
    /// Of an association: it has not been shown to beat chance, as those of store formats before 12 had not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_be_chance: bool,
}

impl Belief {
    /// Its source is that of its first evidence.
    pub fn new(kind: Kind, text: TextId, topic: TextId, when: Moment, evidence: Vec<Evidence>) -> Self {
        Self {
            id: BeliefId(0),
            kind,
            text,
            topic,
            effect: None,
            source: evidence.first().map(|first| first.source).unwrap_or_default(),
            is_owners: false,
            when,
            status: Status::Tentative,
            superseded_by: None,
            followed_by: None,
            rival: None,
            evidence,
            is_questioned: false,
            may_be_chance: false,
        }
    }

    pub fn confidence(&self) -> f64 {
        let log_odds: f64 = self.evidence.iter().map(|evidence| evidence.weight).sum();
        libm::round(1000.0 / (1.0 + libm::exp(-log_odds.clamp(-LOG_ODDS_MAX, LOG_ODDS_MAX)))) / 1000.0
    }

    pub fn earned_status(&self) -> Status {
        match self.confidence() {
            ..0.15 => Status::Rejected,
            ..0.45 => Status::Hypothesis,
            ..0.65 => Status::Tentative,
            ..0.9 => Status::Likely,
            _ => Status::Accepted,
        }
    }

    /// Whether recall may offer it. A hypothesis has to be likely first.
    pub fn is_recallable(&self) -> bool {
        match self.status {
            _ if self.may_be_chance && !self.is_owners => false,
            Status::Rejected | Status::Hypothesis | Status::Superseded => false,
            Status::Tentative => self.kind != Kind::Hypothesis,
            Status::Likely | Status::Accepted | Status::Contested => true,
        }
    }

    pub fn wants_a_question(&self) -> bool {
        let is_doubtful = match self.kind {
            Kind::Hypothesis => self.is_recallable(),
            Kind::Fact | Kind::Observation => [Status::Tentative, Status::Contested].contains(&self.status),
        };
        is_doubtful && !self.is_questioned
    }

    /// When it was last said or seen.
    pub fn last_at(&self) -> i64 {
        self.evidence
            .iter()
            .filter(|evidence| evidence.weight > 0.0)
            .map(|evidence| evidence.at)
            .fold(self.when.at, i64::max)
    }

    /// The one of these that may have changed it. Where that is not among them, the last one stands in for it.
    pub fn follower<'a>(&self, beliefs: &'a [Self]) -> Option<&'a Self> {
        let id = self.followed_by?;
        let later = beliefs.iter().filter(|own| own.topic == self.topic && own.order() > self.order());
        beliefs.iter().find(|own| own.id == id).or(later.max_by_key(|own| own.order()))
    }

    /// Those of its topic that are recalled with it, in the order in which they were said.
    pub fn linked_among(&self, mut of_its_topic: Vec<Self>) -> Vec<Self> {
        let is_stated = |own: &Self| own.kind != Kind::Hypothesis;
        of_its_topic.retain(|own| own.id != self.id && own.is_recallable() && is_stated(own) && is_stated(self));
        let is_in_doubt = |own: &Self| own.followed_by.is_some() || own.status == Status::Contested;
        if of_its_topic.len() >= LIST_MIN && !of_its_topic.iter().chain([self]).any(is_in_doubt) {
            return Vec::new();
        }
        of_its_topic.sort_by_key(Self::order);
        of_its_topic
    }

    /// Sorts beliefs in the order in which they were said.
    pub fn order(&self) -> (i64, BeliefId) {
        (self.last_at(), self.id)
    }

    pub fn is_backed_by(&self, source: TextId) -> bool {
        self.evidence.iter().any(|evidence| evidence.source == source && evidence.weight > 0.0)
    }

    /// Adds a piece of evidence, unless it is a retry. Each fresh test counts in full, and a mere repeat for less.
    pub fn weigh(&mut self, new: Evidence, is_a_fresh_test: bool) -> bool {
        let is_its_own =
            |known: &&mut Evidence| known.source == new.source && (known.weight < 0.0) == (new.weight < 0.0);
        // A source that comes round takes its objection back.
        self.evidence
            .retain(|known| is_a_fresh_test || known.source != new.source || known.weight > 0.0 || new.weight < 0.0);
        match self.evidence.iter_mut().find(is_its_own) {
            Some(known) if !is_a_fresh_test && (new.at - known.at).abs() < RETRY_MILLIS => return false,
            Some(known) => {
                let share = if is_a_fresh_test { 1.0 } else { libm::pow(REPEAT_SHARE, known.times.into()) };
                known.weight = libm::round((known.weight + share * new.weight) * 1000.0) / 1000.0;
                (known.times, known.at) = (known.times.saturating_add(1), known.at.max(new.at));
            }
            None => self.evidence.push(new),
        }
        if self.evidence.len() > SOURCES_MAX {
            self.evidence.remove(1);
        }
        if ![Status::Contested, Status::Superseded].contains(&self.status) {
            self.status = self.earned_status();
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(sources: &[i64], weight: f64) -> f64 {
        let text = TextId(1);
        let mut belief = Belief::new(Kind::Observation, text, text, Moment::default(), Vec::new());
        for (hour, source) in (0..).zip(sources) {
            belief
                .weigh(Evidence { source: TextId(*source), weight, times: 1, at: hour * 3_600_000, said: text }, false);
        }
        belief.confidence()
    }

    #[test]
    fn a_second_source_counts_for_more_than_many_repeats_and_certainty_is_never_reached() {
        assert!(after(&[1], 1.4) < after(&[1; 50], 1.4) && after(&[1; 50], 1.4) < after(&[1, 2], 1.4));
        assert_eq!([after(&[1, 2, 3, 4, 5], 1.4), after(&[1, 2, 3, 4, 5], -1.4)], [0.98, 0.02]);
    }
}
