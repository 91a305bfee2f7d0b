//! Reads settled observations. All of them update what is believed; attention decides which are noticed.

use super::believing::{self, Assertion};
use super::motivation::Stir;
use super::processes::attend::ALARM_TRUST_MIN;
use super::processes::{HOUR, Seen};
use super::{Budget, Fault, Step, Subject, Thought, Turn, watching};
use habitus_cognition::memory::belief::{Evidence, Kind};
use habitus_cognition::memory::percept::{Percept, Series, perceive};
use habitus_cognition::records::{Line, Observation, Occasion, RecordQuery};
use habitus_method::ObservationId;
use habitus_method::stats::rounded;

/// What the report of a fully trusted source is worth, in log-odds.
const REPORT_WEIGHT: f64 = 2.0;
const BACKLOG_MAX: usize = 10_000;

pub(super) fn read_observations(turn: &mut Turn, through: ObservationId, backlog: usize) -> Result<(), Fault> {
    turn.noticed.has_backlog = backlog > 0;
    if through > turn.state.observed_through {
        read_a_batch(turn, through, backlog)?;
    }
    // What waits may end a state, or a silence.
    let clock = turn.state.feed.filter(|_| backlog == 0).map(|feed| feed.clock(turn.now));
    clock.map_or(Ok(()), |clock| watching::look_at_the_due(turn, clock))
}

fn read_a_batch(turn: &mut Turn, through: ObservationId, backlog: usize) -> Result<(), Fault> {
    let observations: Vec<Observation> = turn.find(RecordQuery::Run(turn.state.observed_through.0, through.0))?;
    turn.state.observed_through = through;
    let has_waited = observations.first().is_some_and(|first| turn.now - first.received > HOUR / 60);
    if backlog > BACKLOG_MAX && has_waited {
        turn.noticed.budgets.push(Budget::Observations);
    }
    let texts: Vec<String> = observations.iter().map(|own| turn.inputs.text(own.text)).collect::<Result<_, _>>()?;
    watching::look_at_the_due(turn, observations.iter().map(|own| own.when.at).min().unwrap_or_default())?;
    let copies = texts.clone();
    let percepts = turn.perceive(move || copies.iter().map(|text| perceive(text)).collect::<Vec<Percept>>())?;
    // An alarm must not be lost with the process.
    let percepts = percepts.unwrap_or_else(|| texts.iter().map(|text| Percept::unread(text)).collect());
    for ((observation, text), percept) in observations.into_iter().zip(texts).zip(percepts) {
        let seen = read_observation(turn, observation, text, percept)?;
        turn.noticed.seen.push(seen);
    }
    Ok(())
}

fn read_observation(
    turn: &mut Turn,
    mut observation: Observation,
    text: String,
    mut percept: Percept,
) -> Result<Seen, Fault> {
    // Sensors give their times in any zone, and the owner reads them in the local one.
    let at = observation.when.at;
    observation.when.offset = turn.inputs.look(|tables| Ok(tables.offset(at)))?;
    let report = observation.reported.map(|reported| watching::state(turn, reported)).transpose()?;
    // Any source may give an amount, and what else it says is still read from its words.
    let of_an_entity = report.as_ref().filter(|own| !own.entity.is_from_words());
    if let Some(report) = of_an_entity {
        let is_known = !report.entity.class.is_empty()
            || report.entity.domain() == "alarm_control_panel"
            || report.amount().is_some();
        let is_an_alarm =
            report.entity.is_an_alarm(&report.state) || !is_known && percept.urgency == 1.0 && report.may_sound();
        percept = report.percept(is_an_alarm);
    }
    let (topic, when) = (turn.inputs.keep(&percept.series)?, observation.when);
    let mut series = turn.find(RecordQuery::Topic(topic))?.pop().unwrap_or_else(|| Series::new(topic));
    let is_flagged = observation.is_urgent || observation.is_pinned;
    let happening = series.absorb(&percept).or_else(|| is_flagged.then(|| percept.sign()));
    let happening = happening.map(|sign| turn.inputs.keep(&sign)).transpose()?;
    let lasts = percept.is_a_state() && percept.urgency == 0.0 && !is_flagged;
    let sign = happening.filter(|sign| !lasts || series.is_news(*sign, when.at));
    let is_urgent = observation.is_urgent || percept.urgency == 1.0;
    let is_an_echo = series.note(happening, observation.text, when.at, is_urgent);
    let (is_first, is_trusted) = (series.id == 0, observation.trust >= ALARM_TRUST_MIN);
    turn.file(&series)?;
    let watched = report.as_ref().filter(|_| is_trusted).map(|own| watching::watch(turn, &observation, own, is_urgent));
    let is_an_echo = match watched.transpose()? {
        Some(is_news) if is_urgent && of_an_entity.is_some() => !is_news,
        _ => is_an_echo,
    };
    if sign.is_some() && !percept.is_calm {
        observation.sign = sign;
        turn.file(&observation)?;
    }
    let Observation { id, text: said, source, trust, .. } = observation;
    turn.outcome.steps.push(Step::Observed { observation: id, text: said, source, is_notable: sign.is_some() });
    let evidence = Evidence { source, weight: rounded((REPORT_WEIGHT * trust).max(0.01)), times: 1, at: when.at, said };
    let (topic, claim) = (percept.series.clone(), percept.claim.clone());
    let said = Assertion { kind: Kind::Observation, text, topic, claim, is_owners: false, when, evidence };
    let is_contested = match of_an_entity {
        Some(_) => believing::believe_a_state(turn, &said, is_first).map(|()| false)?,
        None => !believing::believe(turn, &said)?.contests.is_empty(),
    };
    // People work doors, switches and alarm panels, so those are no effects.
    let is_worked = of_an_entity.is_some_and(|own| own.amount().is_none()) && !is_urgent;
    Ok(Seen {
        observation,
        text: said.text,
        source: turn.inputs.text(source)?,
        percept,
        sign,
        is_contested,
        is_an_echo,
        is_worked,
    })
}

pub(super) fn on_noticed(turn: &mut Turn, seen: &Seen, admitted: &[Thought]) -> Result<(), Fault> {
    if !seen.is_an_alarm() || seen.is_an_echo {
        return Ok(());
    }
    let Observation { id, text, source, when, .. } = seen.observation;
    let line = Line::new(format!("Alarm from {{}} at {}: “{{}}”", when.to_the_minute()), [source, text]);
    turn.state.motivation.stir(Stir::Alarm);
    turn.note(None, line.clone())?;
    let reminders = admitted.iter().filter(|thought| matches!(thought.subject, Subject::Reminder(own, _) if own == id));
    turn.notify(Occasion::Alarm, reminders.filter_map(|thought| thought.summary.clone()).fold(line, Line::and))
}
