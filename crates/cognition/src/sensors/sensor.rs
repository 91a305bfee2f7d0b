//! What is known of one entity, and what is wrong with it. Each trouble is told once, until it has been over a while.

use super::entity::{Entity, EntityState, is_a_door_class, is_a_presence_class, is_a_rate_class};
use super::limit::{Bound, Limit, Period};
use super::spans::Spans;
use super::{DAY, HOUR, MINUTE};
use crate::memory::belief::Moment;
use habitus_method::TextId;
use habitus_method::stats::rounded;
use serde::{Deserialize, Serialize};

/// In percent. A battery that is charged again and again is often low, and no news until it is nearly flat.
const BATTERY_LOW: f64 = 15.0;
const BATTERY_FLAT: f64 = 4.0;
const BATTERY_CHARGED: f64 = 30.0;
/// A rhythm is known after so many reports over a day, and a state's usual length after so many spells.
const REPORTS_MIN: u32 = 20;
const SPELLS_MIN: u32 = 5;
/// A flow is running above this share of its range.
const RUNNING_SHARE: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trouble {
    Alarm,
    TooHigh,
    TooLow,
    Lasting,
    /// A device that runs at regular times has not.
    Resting,
    LowBattery,
    /// It says that it is unavailable.
    Absent,
    /// It has stopped reporting, or its amount has stopped moving.
    Silent,
}

impl Trouble {
    /// How long it has to be over before it is news again. A reading near its limit crosses it back and forth.
    fn pause(self) -> i64 {
        match self {
            Self::TooHigh | Self::TooLow => 2 * HOUR,
            Self::Alarm => 10 * MINUTE,
            Self::LowBattery => DAY,
            Self::Lasting | Self::Resting | Self::Absent | Self::Silent => 0,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sensor {
    pub id: i64,
    /// The entity's id, its name, and all of [`Entity`] as JSON.
    pub topic: TextId,
    pub name: TextId,
    pub about: TextId,
    /// The words of its latest report that had a state.
    pub text: TextId,
    /// When it is next to be looked at, if nothing is heard of it.
    pub due: Option<i64>,
    pub first_at: i64,
    pub last: Moment,
    pub reports: u32,
    pub amount: Option<f64>,
    pub mean: f64,
    range: Option<(f64, f64)>,
    changed_at: i64,
    /// Silence is counted from here at the earliest.
    pub excused_until: i64,
    pub active_since: Option<i64>,
    pub resting_since: Option<i64>,
    pub absent_since: Option<i64>,
    /// Since when its amount has been too high, and too low.
    beyond_since: [Option<i64>; 2],
    /// How long it has been active in all.
    active_for: i64,
    is_low: bool,
    chargings: u32,
    /// A meter's amount at the start of the day and of the week.
    marks: [f64; 2],
    gaps: Spans,
    changes: Spans,
    spells: Spans,
    rests: Spans,
    outages: Spans,
    /// Each with the time since which it is over.
    told: Vec<(Trouble, Option<i64>)>,
}

fn period_of(when: Moment, period: Period) -> i64 {
    let day = (when.at + i64::from(when.offset) * 1000).div_euclid(DAY);
    // 1970 began on a Thursday.
    if period == Period::Day { day } else { (day + 3).div_euclid(7) }
}

impl Sensor {
    pub fn new(topic: TextId, name: TextId, about: TextId) -> Self {
        Self { topic, name, about, ..Self::default() }
    }

    pub fn texts(&self) -> [TextId; 4] {
        [self.topic, self.name, self.about, self.text]
    }

    fn is_told(&self, trouble: Trouble) -> bool {
        self.told.contains(&(trouble, None))
    }

    /// Notes whether a trouble holds, and says whether that is news.
    fn note(&mut self, trouble: Trouble, holds: bool, at: i64) -> bool {
        self.told.retain(|(own, over)| over.is_none_or(|over| at - over < own.pause()));
        match self.told.iter_mut().find(|(own, _)| *own == trouble) {
            Some((_, over)) => *over = (!holds).then(|| over.unwrap_or(at)),
            None if holds => {
                self.told.push((trouble, None));
                return true;
            }
            None => {}
        }
        false
    }

    /// It is not to be counted as told.
    pub fn take_back(&mut self, trouble: Trouble) {
        self.told.retain(|(own, _)| *own != trouble);
    }

    fn absorb_amount(&mut self, entity: &Entity, amount: f64, when: Moment) -> bool {
        let before = self.amount.unwrap_or(amount);
        for period in [Period::Day, Period::Week] {
            let mark = &mut self.marks[period as usize];
            if self.amount.is_none() || period_of(when, period) != period_of(self.last, period) {
                *mark = before;
            }
            // A meter that falls has been reset.
            if amount < before / 2.0 {
                *mark = 0.0;
            }
        }
        let (low, high) = self.range.map_or((amount, amount), |(low, high)| (low.min(amount), high.max(amount)));
        // A fault that lasts does not become the usual amount.
        if !self.is_told(Trouble::TooHigh) && !self.is_told(Trouble::TooLow) {
            self.mean = rounded(self.mean + (amount - self.mean) / f64::from(self.reports.clamp(1, 2_000)));
        }
        self.chargings += u32::from(entity.is_a_battery() && amount >= before + 3.0);
        let line = if self.chargings >= SPELLS_MIN { BATTERY_FLAT } else { BATTERY_LOW };
        self.is_low = entity.is_a_battery() && (amount <= line || self.is_low && amount < BATTERY_CHARGED);
        (self.amount, self.range) = (Some(amount), Some((low, high)));
        is_a_rate_class(&entity.class) && amount > low + RUNNING_SHARE * (high - low) && amount > 2.0 * low
    }

    /// Takes in a report, which is not older than the last. Says whether it is an alarm that is news.
    pub fn absorb(&mut self, report: &EntityState, text: TextId, when: Moment, is_an_alarm: bool) -> bool {
        let (entity, at, was_silent) = (&report.entity, when.at, self.is_told(Trouble::Silent));
        if self.reports == 0 {
            (self.first_at, self.changed_at, self.last) = (at, at, when);
        }
        if period_of(when, Period::Day) != period_of(self.last, Period::Day) {
            [&mut self.gaps, &mut self.changes, &mut self.spells, &mut self.rests, &mut self.outages]
                .into_iter()
                .for_each(Spans::fade);
        }
        if report.is_absent() {
            self.absent_since.get_or_insert(at);
            self.reports = self.reports.max(1);
            return false;
        }
        let was_absent = self.is_told(Trouble::Absent);
        match self.absent_since.take() {
            Some(since) => {
                self.outages.add(at - since, was_absent);
                self.changed_at += at - since;
            }
            None => self.gaps.add(at - self.last.at.max(self.excused_until).min(at), was_silent),
        }
        if text != self.text {
            if !self.is_resting(entity) {
                self.changes.add(at - self.changed_at.max(self.excused_until).min(at), was_silent);
            }
            self.changed_at = at;
        }
        self.reports = self.reports.saturating_add(1);
        let is_active = match report.amount() {
            Some(amount) => self.absorb_amount(entity, amount, when),
            None => {
                (self.amount, self.is_low) = (None, entity.is_a_battery() && ["on", "low"].contains(&&*report.state));
                // For a connection, it is the outage that may last too long.
                let is_down = entity.class == "connectivity" && report.state == "off";
                (entity.is_active(&report.state) || is_down) && !is_an_alarm
            }
        };
        let was_lasting = self.is_told(Trouble::Lasting);
        self.active_since.filter(|_| !is_active).inspect(|since| self.spells.add(at - since, was_lasting));
        self.active_for += self.active_since.filter(|_| !is_active).map_or(0, |since| at - since);
        let was_resting = self.is_told(Trouble::Resting);
        self.resting_since.take_if(|_| is_active).inspect(|since| self.rests.add(at - since, was_resting));
        self.resting_since = self.resting_since.or(self.active_since.filter(|_| !is_active).map(|_| at));
        (self.active_since, self.text, self.last) = (is_active.then(|| self.active_since.unwrap_or(at)), text, when);
        self.note(Trouble::Alarm, is_an_alarm, at)
    }

    /// At the end of its scale, or a flow at its lowest, an amount has no reason to move.
    fn is_resting(&self, entity: &Entity) -> bool {
        let is_nearly_nil = self.range.zip(self.amount).is_some_and(|((_, high), amount)| amount < 0.01 * high);
        let is_idle = is_a_rate_class(&entity.class) && is_nearly_nil;
        self.amount.is_some_and(|amount| amount == 0.0 || amount == 100.0 && entity.unit == "%" || is_idle)
    }

    /// How long its active state may last.
    fn patience(&self, entity: &Entity) -> Option<i64> {
        let (is_known, class) = (self.spells.count >= SPELLS_MIN, entity.class.as_str());
        let least = match is_known {
            true if is_a_door_class(class) => 30 * MINUTE,
            false if is_a_door_class(class) => 2 * HOUR,
            false if class == "window" => 5 * HOUR,
            false if class == "lock" || entity.domain() == "lock" || class == "motion" => 8 * HOUR,
            false if self.spells.count > 0 => return Some((8 * HOUR).max(3 * self.spells.longest)),
            false => return None,
            true if class == "window" || is_a_presence_class(class) => 2 * HOUR,
            true => 3 * HOUR,
        };
        Some(least.max(2 * self.spells.longest))
    }

    /// When it will count as silent.
    fn silent_at(&self, entity: &Entity) -> Option<i64> {
        let is_known = |spans: &Spans| spans.count >= REPORTS_MIN && self.last.at - self.first_at >= 12 * HOUR;
        let is_polled = self.gaps.count > 2 * self.changes.count + REPORTS_MIN;
        // What people work may rest for as long as they are away.
        let least = match self.amount {
            _ if is_polled => 2 * HOUR,
            Some(_) if self.is_resting(entity) || entity.is_a_battery() => return None,
            Some(_) if self.last.at - self.first_at < 2 * DAY => 8 * HOUR,
            Some(_) => 3 * HOUR,
            None if is_a_presence_class(&entity.class) && self.active_since.is_none() => DAY,
            None => return None,
        };
        let after = |from: i64, spans: &Spans, least: i64| {
            is_known(spans).then(|| from.max(self.excused_until) + least.max(spans.longest * 5 / 2))
        };
        let moves = self.amount.is_some() && !self.is_resting(entity) && !entity.is_a_battery();
        let stuck = after(self.changed_at, &self.changes, 6 * HOUR).filter(|_| moves);
        after(self.last.at, &self.gaps, least).into_iter().chain(stuck).min()
    }

    /// Since when nothing new has come from it.
    pub fn quiet_since(&self) -> i64 {
        self.absent_since.unwrap_or(if self.amount.is_some() { self.changed_at } else { self.last.at })
    }

    /// Whether it reported until this time, as far as its rhythm tells.
    pub fn reported_until(&self, at: i64) -> bool {
        at - self.last.at <= self.gaps.longest
    }

    /// The amount that a limit is held against.
    pub fn measure(&self, bound: Bound) -> Option<f64> {
        match bound {
            Bound::Uses(_, period) => Some(rounded(self.amount? - self.marks[period as usize])),
            _ => self.amount,
        }
    }

    /// Once it is told, an amount has to come back by a margin.
    fn broken<'a>(&self, trouble: Trouble, limits: &'a [Limit]) -> Option<&'a Limit> {
        limits.iter().find(|limit| {
            let margin =
                |line: f64| (0.3 * (self.mean - line).abs()).min(0.06 * line.abs()) * f64::from(self.is_told(trouble));
            match (trouble, limit.bound, self.measure(limit.bound)) {
                (Trouble::TooHigh, Bound::AtMost(line), Some(amount)) => amount > line - margin(line),
                (Trouble::TooHigh, Bound::Uses(line, _), Some(amount)) => amount > line,
                (Trouble::TooLow, Bound::AtLeast(line), Some(amount)) => amount < line + margin(line),
                _ => false,
            }
        })
    }

    /// The troubles that are news at this time, each with the limit behind it. Sets `due`.
    pub fn review<'a>(&mut self, entity: &Entity, limits: &'a [Limit], at: i64) -> Vec<(Trouble, Option<&'a Limit>)> {
        let lasts =
            |limit: &'a Limit| if let Bound::Lasts(span) = limit.bound { Some((span, Some(limit))) } else { None };
        let patience = limits.iter().find_map(lasts).or(self.patience(entity).map(|span| (span, None)));
        let is_there = self.absent_since.is_none();
        let lasting = self.active_since.zip(patience).map(|(since, (span, _))| since + span);
        let is_a_device = is_a_rate_class(&entity.class)
            || entity.class == "running"
            || !["binary_sensor", "lock", "light"].contains(&entity.domain());
        let keeps_time = is_a_device && is_there && self.rests.count >= SPELLS_MIN && self.rests.are_regular();
        let known_for = self.resting_since.map_or(0, |since| since - self.first_at);
        let is_mostly_on = known_for >= 2 * DAY && 5 * self.active_for >= 4 * known_for;
        let keeps_time = keeps_time || is_a_device && is_there && is_mostly_on;
        let resting = self.resting_since.map(|since| since + (4 * HOUR).max(5 * self.rests.longest / 2));
        let deadlines = [
            (Trouble::Resting, resting.filter(|_| keeps_time), None),
            (Trouble::Absent, self.absent_since.map(|since| since + HOUR.max(2 * self.outages.longest)), None),
            (Trouble::Silent, self.silent_at(entity).filter(|_| is_there), None),
            (Trouble::Lasting, lasting, patience.and_then(|(_, limit)| limit)),
        ];
        let beyond = [(0, Trouble::TooHigh), (1, Trouble::TooLow)].map(|(side, trouble)| {
            let limit = self.broken(trouble, limits);
            self.beyond_since[side] = limit.map(|_| self.beyond_since[side].unwrap_or(at));
            (trouble, limit.zip(self.beyond_since[side]).map(|(limit, since)| since + limit.grace), limit)
        });
        let deadlines = || deadlines.into_iter().chain(beyond);
        self.due = deadlines().filter_map(|(_, when, _)| when.filter(|when| *when > at)).min();
        let timed = deadlines().map(|(trouble, when, limit)| (trouble, when.is_some_and(|when| when <= at), limit));
        let has_its_own_line = limits.iter().any(|limit| matches!(limit.bound, Bound::AtLeast(_)));
        let battery = (Trouble::LowBattery, self.is_low && !has_its_own_line, None);
        let mut news: Vec<_> = timed.chain([battery]).collect();
        news.retain(|(trouble, holds, _)| self.note(*trouble, *holds, at));
        // One stop is one notice, whatever follows from it.
        let has_stopped = [Trouble::Absent, Trouble::Silent].iter().any(|own| self.is_told(*own));
        news.retain(|(trouble, ..)| !has_stopped || ![Trouble::Lasting, Trouble::Resting].contains(trouble));
        news.into_iter().map(|(trouble, _, limit)| (trouble, limit)).collect()
    }
}

#[cfg(test)]
mod tests;
