//! The goal monitor: stalls, deadlines, and observations that report progress or a blocker.

use super::{HOUR, Seen, View};
use crate::cycle::{Features, Subject, Thought};
use habitus_cognition::memory::words::words;
use habitus_cognition::records::{Concern, Doubt, Goal, Line};
use habitus_text::word_lists;
use std::collections::BTreeSet;

const DUE_WITHIN: i64 = 24 * HOUR;
/// An observation is about a goal if it has this share of the goal's terms.
const ABOUT_MIN: f64 = 0.5;

word_lists! {
    reports_an_end,
    reports_a_blocker,
}

fn concern(view: &View, goal: &Goal) -> Option<(Concern, f64, Line)> {
    let is_new = |concern| !goal.told.contains(&concern);
    let (quiet, percent) = (view.now - goal.progressed_at, goal.percent);
    let (concern, urgency, state) = match goal
        .deadline
        .map(|deadline| (deadline.at - view.now, deadline.to_the_minute()))
    {
        Some((..0, day)) if is_new(Concern::Overdue) => {
            (Concern::Overdue, 0.8, format!("was due by {day}, and is at {percent}%"))
        }
        Some((0..DUE_WITHIN, day)) if is_new(Concern::Due) => {
            (Concern::Due, 0.6, format!("is due by {day}, and is at {percent}%"))
        }
        _ if quiet >= i64::from(view.rules.stall_hours) * HOUR
            && is_new(Concern::Stalled)
            && !view.measured_goals.contains(&goal.id) =>
        {
            let span =
                if quiet >= 48 * HOUR { format!("{} days", quiet / HOUR / 24) } else { format!("{} h", quiet / HOUR) };
            (Concern::Stalled, 0.3, format!("has stalled: no progress for {span}"))
        }
        _ => return None,
    };
    let line = Line::new(format!("The goal “{{}}” {state}."), [goal.text]);
    Some((
        concern,
        urgency,
        goal.blocker.into_iter().fold(line, |line, why| line.and(Line::new("Its blocker is “{}”.", [why]))),
    ))
}

fn news(goal: &Goal, terms: &BTreeSet<String>, seen: &Seen) -> Option<(Subject, Line)> {
    let shared = terms.intersection(&seen.percept.terms).count();
    if shared == 0 || (shared as f64) < ABOUT_MIN * terms.len() as f64 {
        return None;
    }
    let (words, observation, texts) = (words(&seen.text), seen.observation.id, [seen.observation.text, goal.text]);
    let has = |is_it: fn(&str) -> bool| words.iter().any(|word| is_it(&word.key));
    let percent =
        words.windows(3).find(|run| run[1].key == "%" && reports_an_end(&run[2].key)).and_then(|run| run[0].number());
    Some(match percent {
        _ if has(reports_a_blocker) && goal.blocker != Some(seen.observation.text) => {
            (Subject::Blocker { goal: goal.id, observation }, Line::new("“{}” blocks the goal “{}”.", texts))
        }
        Some(percent @ 0.0..100.0) => (
            Subject::Progress { goal: goal.id, observation, percent: percent as u8 },
            Line::new("“{}” is progress on the goal “{}”.", texts),
        ),
        _ if has(reports_an_end) && !has(|word| ["not", "nearly", "almost"].contains(&word)) => {
            (Subject::Question(Doubt::GoalDone(goal.id)), Line::new("“{}” was observed. Is the goal “{}” done?", texts))
        }
        _ => return None,
    })
}

pub fn offer(view: &View) -> Vec<Thought> {
    let mut thoughts = Vec::new();
    for (goal, terms) in &view.goals {
        let features = Features {
            salience: 0.6,
            novelty: 0.6,
            goal_relevance: goal.priority,
            consequence: 0.6,
            confidence: 0.9,
            ..Features::default()
        };
        let concern = concern(view, goal).map(|(concern, urgency, line)| {
            Thought::new(Subject::Goal(goal.id, concern), Features { urgency, ..features }).saying(line)
        });
        let news = view.noticed.seen.iter().filter_map(|seen| news(goal, terms, seen));
        thoughts.extend(
            concern
                .into_iter()
                .chain(news.map(|(subject, line)| Thought::new(subject, features).saying(line).binding())),
        );
    }
    thoughts
}
