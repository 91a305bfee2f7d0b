//! Attend: offers what is new, by salience, trust and urgency.

use super::{Seen, View, act};
use crate::cycle::{Event, Features, RepeatKey, Subject, Thought};
use habitus_cognition::memory::words::overlap;
use habitus_cognition::records::Line;
use habitus_method::EventId;
use habitus_method::stats::rounded;

/// A source trusted less than this cannot raise an alarm.
pub const ALARM_TRUST_MIN: f64 = 0.3;

/// `None` for the mind's own timers and jobs, which are nothing to think about.
pub fn to_event(id: EventId, event: &Event) -> Option<Thought> {
    let (salience, consequence) = match event {
        Event::Tick { .. }
        | Event::Job { .. }
        | Event::Wondered(_)
        | Event::RanLow(_)
        | Event::Warned { .. }
        | Event::Announced { .. }
        | Event::Mused { .. } => {
            return None;
        }
        Event::Asked(_) | Event::Passed { .. } | Event::Embedded { .. } | Event::Replied { .. } => (1.0, 0.9),
        _ if event.is_the_owners() => (0.9, 1.0),
        _ => (0.4, 0.3),
    };
    let operator_priority = f64::from(matches!(event, Event::Operated(_)));
    let features =
        Features { salience, consequence, confidence: 1.0, novelty: 1.0, operator_priority, ..Features::default() };
    Some(Thought::new(Subject::Event(id), features).binding())
}

impl Seen {
    pub fn urgency(&self) -> f64 {
        if self.observation.is_urgent { 1.0 } else { self.percept.urgency }
    }

    pub fn is_an_alarm(&self) -> bool {
        self.urgency() == 1.0 && self.observation.trust >= ALARM_TRUST_MIN
    }
}

pub fn to_observations(view: &View) -> Vec<Thought> {
    let offer = |seen: &Seen| {
        let (observation, is_notable) = (&seen.observation, seen.sign.is_some());
        let standing_out = if !is_notable {
            0.1
        } else if seen.percept.is_calm {
            0.4
        } else {
            0.6 + 0.4 * seen.urgency()
        };
        let to_goals = view.goals.iter().map(|(goal, terms)| goal.priority * overlap(terms, &seen.percept.terms));
        let features = Features {
            salience: rounded(standing_out * (0.5 + observation.trust / 2.0)),
            urgency: seen.urgency(),
            goal_relevance: rounded(to_goals.fold(0.0, f64::max)),
            consequence: if is_notable { 0.4 } else { 0.1 },
            confidence: observation.trust,
            contradiction: seen.is_contested.into(),
            operator_priority: observation.is_pinned.into(),
            ..Features::default()
        };
        // Motion in the hall comes again and again. Only a trouble, or what sets off a reaction, can be a loop.
        let may_loop = seen.urgency() > 0.0 || view.rules.reactions.iter().any(|reaction| act::fits(reaction, seen));
        let features = Features { novelty: if is_notable { 0.7 } else { 0.0 }, ..features };
        let thought =
            Thought::new(Subject::Observation(observation.id), features).saying(Line::new("{}", [observation.text]));
        Thought {
            fingerprint: seen.sign.filter(|_| may_loop).map(RepeatKey::Sign),
            is_binding: seen.is_an_alarm(),
            ..thought
        }
    };
    view.noticed.seen.iter().map(offer).collect()
}
