//! Holds sensors to their limits and their own rhythm, and tells the owner once of each trouble.

use super::motivation::Stir;
use super::processes::HOUR;
use super::{Fault, Turn, inputs, recalling};
use habitus_cognition::memory::belief::{Belief, Moment};
use habitus_cognition::records::{Goal, Line, Observation, Occasion, Record, RecordQuery, Reported};
use habitus_cognition::sensors::{Bound, Entity, EntityState, Limit, Origin, Period, Sensor, Trouble, spelled};
use habitus_method::TextId;
use serde::{Deserialize, Serialize};

/// So many sensors that fall silent together are one notice, which names so many.
const GROUP_MIN: usize = 3;
const NAMED_MAX: usize = 20;

/// The latest report of any sensor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Feed {
    at: i64,
    received: i64,
    /// The owner has been told that no more has come.
    is_missed: bool,
}

impl Feed {
    /// The sensors' own time. Reports may be sent long after they were made, and that wait is no silence.
    pub fn clock(self, now: i64) -> i64 {
        now.min(self.at + (now - self.received).max(0))
    }
}

fn entity(turn: &mut Turn, about: TextId) -> Result<Entity, Fault> {
    serde_json::from_str(&turn.inputs.text(about)?).map_err(inputs::unreadable)
}

pub(super) fn state(turn: &mut Turn, reported: Reported) -> Result<EntityState, Fault> {
    Ok(EntityState { entity: entity(turn, reported.about)?, state: turn.inputs.text(reported.state)? })
}

/// What the owner said of a limit, unless that no longer holds.
fn grounds(turn: &mut Turn, limit: &Limit) -> Result<Option<(Occasion, Line)>, Fault> {
    Ok(match limit.origin {
        Origin::Fact(id) => {
            turn.get::<Belief>(id.0)?.filter(Record::is_open).map(|fact| (Occasion::Sensor, recalling::reminder(&fact)))
        }
        Origin::Goal(id) => turn
            .get::<Goal>(id.0)?
            .filter(Record::is_open)
            .map(|goal| (Occasion::Goal(id), Line::new("The goal is “{}”.", [goal.text]))),
    })
}

fn worded(sensor: &Sensor, trouble: Trouble, limit: Option<&Limit>, at: i64) -> Line {
    let since = |start: Option<i64>| {
        let start = start.unwrap_or(at);
        format!("for {}, since {}", spelled(at - start), Moment { at: start, ..sensor.last }.to_the_minute())
    };
    let (said, time) =
        (|rest: String| Line::new(format!("“{{}}” {rest}."), [sensor.text]), sensor.last.to_the_minute());
    match (trouble, limit.map(|limit| limit.bound)) {
        (_, Some(bound @ Bound::Uses(_, period))) => {
            let (used, span) =
                (sensor.measure(bound).unwrap_or_default(), if period == Period::Day { "today" } else { "this week" });
            said(format!("at {time}. It has risen by {used} {span}, which is above its limit"))
        }
        (Trouble::TooHigh, _) => said(format!("at {time}, which is above its limit")),
        (Trouble::TooLow, _) => said(format!("at {time}, which is below its limit")),
        (Trouble::LowBattery | Trouble::Alarm, _) => said(format!("at {time}. It needs charging or replacing")),
        (Trouble::Lasting, _) => said(format!("and has been so {}", since(sensor.active_since))),
        (Trouble::Resting, _) => {
            Line::new(format!("{{}} usually runs, and has not {}.", since(sensor.resting_since)), [sensor.name])
        }
        (Trouble::Absent, _) => {
            Line::new(format!("{{}} has been unavailable {}.", since(sensor.absent_since)), [sensor.name])
        }
        (Trouble::Silent, _) => {
            Line::new(format!("{{}} has reported nothing new {}.", since(Some(sensor.quiet_since()))), [sensor.name])
        }
    }
}

fn tell(turn: &mut Turn, occasion: Occasion, line: Line) -> Result<(), Fault> {
    turn.state.motivation.stir(Stir::Alarm);
    turn.note(None, line.clone())?;
    turn.notify(occasion, line)
}

/// Tells of its troubles, but for its silence, which it returns.
fn review(turn: &mut Turn, sensor: &mut Sensor, at: i64) -> Result<Option<(Trouble, Line)>, Fault> {
    let (entity, limits) = (entity(turn, sensor.about)?, turn.find::<Limit>(RecordQuery::Topic(sensor.topic))?);
    let mut silence = None;
    for (trouble, limit) in sensor.review(&entity, &limits, at) {
        let line = worded(sensor, trouble, limit, at);
        match limit.map(|limit| grounds(turn, limit)).transpose()? {
            None if [Trouble::Absent, Trouble::Silent].contains(&trouble) => silence = Some((trouble, line)),
            None => tell(turn, Occasion::Sensor, line)?,
            Some(Some((occasion, grounds))) => tell(turn, occasion, line.and(grounds))?,
            Some(None) => sensor.take_back(trouble),
        }
    }
    Ok(silence)
}

/// Looks at the sensors for which enough time has passed by then.
pub(super) fn look_at_the_due(turn: &mut Turn, at: i64) -> Result<(), Fault> {
    let (Some(mut feed), mut silent) = (turn.state.feed, Vec::new()) else { return Ok(()) };
    for mut sensor in turn.find::<Sensor>(RecordQuery::Due(at))? {
        match review(turn, &mut sensor, at)? {
            // Where nothing at all comes in, that is one trouble, and each sensor's time starts again.
            Some((Trouble::Silent, line)) if at - feed.at >= HOUR && sensor.reported_until(feed.at) => {
                if std::mem::replace(&mut feed.is_missed, true) {
                    sensor.take_back(Trouble::Silent);
                    sensor.excused_until = at;
                    review(turn, &mut sensor, at)?;
                } else {
                    silent.push((sensor.name, line.and(Line::plain("No other sensor has reported lately."))));
                }
            }
            silence => silent.extend(silence.map(|(_, line)| (sensor.name, line))),
        }
        turn.file(&sensor)?;
    }
    turn.state.feed = Some(feed);
    if silent.len() < GROUP_MIN {
        return silent.into_iter().try_for_each(|(_, line)| tell(turn, Occasion::Sensor, line));
    }
    let names: Vec<TextId> = silent.iter().take(NAMED_MAX).map(|(name, _)| *name).collect();
    let pattern =
        format!("{} sensors have gone silent together: {}.", silent.len(), vec!["{}"; names.len()].join(", "));
    tell(turn, Occasion::Sensor, Line::new(pattern, names))
}

/// Takes a report in. Says whether it is an alarm that is news.
pub(super) fn watch(
    turn: &mut Turn,
    observation: &Observation,
    report: &EntityState,
    is_an_alarm: bool,
) -> Result<bool, Fault> {
    let (Some(reported), when) = (observation.reported, observation.when) else { return Ok(is_an_alarm) };
    let Some(mut sensor) = turn.find::<Sensor>(RecordQuery::Topic(reported.entity))?.pop() else {
        return Ok(is_an_alarm);
    };
    if sensor.reports > 0 && when.at < sensor.last.at {
        return Ok(false);
    }
    if turn.state.feed.is_none_or(|feed| feed.at <= when.at) {
        turn.state.feed = Some(Feed { at: when.at, received: observation.received, is_missed: false });
    }
    // A sensor that is away has no unit, and often no class.
    if !report.is_absent() && sensor.about != reported.about {
        (sensor.about, sensor.name) = (reported.about, turn.inputs.keep(&report.entity.name)?);
    }
    let is_news = sensor.absorb(report, observation.text, when, is_an_alarm);
    if let Some((_, line)) = review(turn, &mut sensor, when.at)? {
        tell(turn, Occasion::Sensor, line)?;
    }
    turn.file(&sensor).map(|_| is_news)
}
