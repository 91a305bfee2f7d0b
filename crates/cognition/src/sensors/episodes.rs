//! Finds the stretches of a sensor's recent history that are unlike its other days.

use super::entity::{Entity, amount, is_a_rate_class, is_no_state};
use super::limit::unit;
use super::{DAY, HOUR, MINUTE, spelled};
use habitus_method::stats::rounded;

/// Amounts are compared in slots of this length, and this much of the past is read.
pub const SLOT: i64 = 10 * MINUTE;
pub const HISTORY: i64 = 14 * DAY;
/// An episode that ended longer ago explains nothing.
const RECENT: i64 = 2 * DAY;
const SLOTS_A_DAY: usize = (DAY / SLOT) as usize;
/// In spreads: an amount is off above the first, and its episode counts if it reaches the second.
const OFF: f64 = 2.0;
const PEAK_MIN: f64 = 3.5;
/// An amount that has changed so often is missed when it stops.
const CHANGES_MIN: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    High,
    Low,
    /// A state that lasted, or that came at an odd hour.
    Active,
    Resting,
    Alarm,
    Absent,
}

#[derive(Clone, Debug)]
pub struct Episode {
    pub shape: Shape,
    pub start: i64,
    /// From when it was unusual. A state is not, for as long as it usually lasts.
    pub overdue: i64,
    pub end: i64,
    /// From 0 to 1.
    pub oddity: f64,
    pub text: String,
}

/// Each state with the time from which it held, in order.
pub type States = [(i64, String)];

fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get((values.len().checked_sub(1)? as f64 * share).round() as usize).copied()
}

/// Runs of one value, each with its start and its end.
fn spells<T: PartialEq + Copy>(states: impl Iterator<Item = (i64, T)>, now: i64) -> Vec<(T, i64, i64)> {
    let mut spells: Vec<(T, i64, i64)> = Vec::new();
    for (at, value) in states {
        if spells.last().is_none_or(|last| last.0 != value) {
            spells.last_mut().into_iter().for_each(|last| last.2 = at);
            spells.push((value, at, now));
        }
    }
    spells
}

/// `shown` words the active and the resting state.
fn odd_spells(name: &str, spells: &[(bool, i64, i64)], shown: [&str; 2], now: i64) -> Vec<Episode> {
    let active_at =
        |at: i64| spells.iter().any(|(is_active, start, end)| *is_active && (start - HOUR..end + HOUR).contains(&at));
    let active: i64 = spells.iter().filter(|own| own.0).map(|own| own.2 - own.1).sum();
    let is_mostly_on = spells.first().is_some_and(|first| 4 * active > 3 * (now - first.1));
    let odd = |&(is_active, start, end): &(bool, i64, i64)| {
        let others = spells.iter().filter(|own| own.0 == is_active && own.1 != start && own.2 < now);
        let others: Vec<f64> = others.map(|own| (own.2 - own.1) as f64).collect();
        // A rest is mostly short by day and long by night, so it is held against the long ones.
        let usual = quantile(others.clone(), if is_active { 0.75 } else { 0.97 }).map(|usual| usual as i64);
        let length = end - start;
        // Hours too long are odd, even for what lasts all day.
        let excess = ((length - usual.unwrap_or(length)) as f64 / (4 * HOUR) as f64).min(1.0);
        let times = length as f64 / usual.unwrap_or(HOUR).max(10 * MINUTE) as f64;
        let days = (1..=(start - spells[0].1) / DAY).map(|day| (start + end) / 2 - day * DAY);
        let is_at_an_odd_hour = is_active && days.clone().count() >= 2 && !days.clone().any(active_at);
        let by_length = match is_active {
            true => (libm::log2(times) / 2.0).min(1.0),
            // What nearly always runs has no usual rest to speak of.
            false if is_mostly_on => (length as f64 / HOUR as f64).min(1.0),
            false => (libm::log2(times) - 0.1).min(0.9) * f64::from(others.len() >= 2),
        };
        let by_length = by_length.max(if times >= 1.4 && others.len() >= 2 { 0.85 * excess } else { 0.0 })
            * (0.5 + length as f64 / (4 * HOUR) as f64).min(1.0);
        let oddity = by_length.max(if is_at_an_odd_hour {
            0.45 + 0.3 * (length as f64 / HOUR as f64 / 2.0).min(1.0)
        } else {
            0.0
        });
        let overdue = end.min(start + usual.filter(|_| !is_mostly_on).unwrap_or(0));
        let usual = usual
            .filter(|_| times >= 1.5)
            .map_or(String::new(), |usual| format!(", where {} is usual", spelled(usual.max(MINUTE))));
        let (shape, state) = if is_active { (Shape::Active, shown[0]) } else { (Shape::Resting, shown[1]) };
        let text = format!("{name} was {state} for {}{usual}", spelled(length.max(MINUTE)));
        (oddity >= 0.4 && !(is_active && is_mostly_on)).then_some(Episode { shape, start, overdue, end, oddity, text })
    };
    spells.iter().filter(|own| now - own.2 <= RECENT).filter_map(odd).collect()
}

/// An amount for each slot from `start`, held until the next report.
fn slots(readings: &[(i64, f64)], start: i64, now: i64) -> Vec<f64> {
    let at = |slot: i64| readings[readings.partition_point(|(at, _)| *at < start + (slot + 1) * SLOT).max(1) - 1].1;
    (0..=(now - start) / SLOT).map(at).collect()
}

fn smoothed(values: &[f64], slots: usize) -> Vec<f64> {
    let mean = |run: &[f64]| run.iter().sum::<f64>() / run.len() as f64;
    (0..values.len())
        .map(|at| mean(&values[at.saturating_sub(slots / 2)..values.len().min(at + slots / 2 + 1)]))
        .collect()
}

fn odd_amounts(entity: &Entity, readings: &[(i64, f64)], now: i64) -> Vec<Episode> {
    let start = readings[0].0;
    let rises = readings.windows(2).filter(|pair| pair[1].1 >= pair[0].1).count();
    let is_a_meter = unit(&entity.unit).is_some_and(|own| ["energy", "volume"].contains(&own.kind))
        && 10 * rises >= 9 * readings.len();
    let mut values = slots(readings, start, now);
    if is_a_meter {
        values = values.windows(2).map(|pair| (pair[1] - pair[0]).max(0.0) * (HOUR / SLOT) as f64).collect();
    }
    let is_a_flow = is_a_meter || is_a_rate_class(&entity.class);
    let (values, overall) = (smoothed(&values, if is_a_flow { 7 } else { 1 }), quantile(values, 0.5).unwrap_or(0.0));
    // What is usual at that time of day, where there are days to tell.
    let usual_at = |at: usize| {
        let days = (at % SLOTS_A_DAY..values.len()).step_by(SLOTS_A_DAY).filter(|other| *other != at);
        let near: Vec<f64> =
            days.flat_map(|other| &values[other.saturating_sub(2)..values.len().min(other + 3)]).copied().collect();
        quantile(near, 0.5).filter(|_| at >= SLOTS_A_DAY || values.len() > 2 * SLOTS_A_DAY).unwrap_or(overall)
    };
    let usual: Vec<f64> = (0..values.len()).map(usual_at).collect();
    let sizes = || Vec::from_iter(values.iter().zip(&usual).map(|(value, usual)| (value - usual).abs()));
    let least = if is_a_flow { 0.25 * values.iter().sum::<f64>() / values.len() as f64 } else { 0.01 * overall.abs() };
    let spread = quantile(sizes(), 0.6).map_or(0.0, |size| 1.2 * size).max(least).max(1e-9);
    let off = |at: usize| (values[at] - usual[at]) / spread;
    let sides = (0..values.len()).map(|at| (at as i64, (off(at) > OFF) as i8 - (off(at) < -OFF) as i8));
    let odd = |(side, from, to): (i8, i64, i64)| {
        let size = |at: usize| off(at) * f64::from(side);
        let peak = (from as usize..to as usize).max_by(|a, b| size(*a).total_cmp(&size(*b)))?;
        // It began where the climb to a quarter of its height did.
        let mut first = (from as usize..=peak).rev().find(|at| size(*at) < size(peak) / 4.0).unwrap_or(from as usize);
        while first > 0 && size(first - 1) < size(first) - 0.02 * size(peak).min(20.0) {
            first -= 1;
        }
        let (shape, moved) = if side > 0 { (Shape::High, "rose") } else { (Shape::Low, "fell") };
        let per = if is_a_meter { " an hour" } else { "" };
        let shown = |value: f64| {
            let scale = if value.abs() >= 100.0 {
                1.0
            } else if value.abs() >= 3.0 {
                10.0
            } else {
                100.0
            };
            entity.shown(&rounded(libm::round(value * scale) / scale).to_string()) + per
        };
        let text = format!("{} {moved} to {}, where {} is usual", entity.name, shown(values[peak]), shown(usual[peak]));
        // A kettle or a shower is far off, and soon over.
        let lasting = ((to - from) as f64 * SLOT as f64 / (2 * HOUR) as f64).min(1.0);
        let oddity = (libm::log2(size(peak) / OFF) / 2.5).min(1.0) * (0.3 + 0.7 * lasting);
        let lag = if is_a_flow { 3 } else { 0 };
        let (start, end) = (start + (first as i64 + lag).min(to - 1) * SLOT, now.min(start + to * SLOT));
        (side != 0 && size(peak) >= PEAK_MIN && now - end <= RECENT).then_some(Episode {
            shape,
            start,
            overdue: start,
            end,
            oddity,
            text,
        })
    };
    spells(sides, values.len() as i64).into_iter().filter_map(odd).collect()
}

/// An amount that always moves has stood still for much longer than ever before.
fn stuck(entity: &Entity, readings: &[(i64, f64)], now: i64) -> Option<Episode> {
    let mut held = spells(readings.iter().copied(), now);
    let (amount, start, end) = held.pop().filter(|_| held.len() >= CHANGES_MIN && !is_a_rate_class(&entity.class))?;
    let longest = quantile(held.iter().map(|own| (own.2 - own.1) as f64).collect(), 0.995)? as i64;
    let text =
        format!("{} was stuck at {} for {}", entity.name, entity.shown(&amount.to_string()), spelled(end - start));
    let episode = Episode { shape: Shape::Absent, start, overdue: start, end, oddity: 0.8, text };
    (end - start >= (3 * HOUR).max(3 * longest) && amount != 0.0).then_some(episode)
}

pub fn find(entity: &Entity, states: &States, now: i64) -> Vec<Episode> {
    let (name, mut found) = (&entity.name, Vec::new());
    let held = spells(states.iter().map(|(at, state)| (*at, state.as_str())), now);
    for &(state, start, end) in held.iter().filter(|own| now - own.2 <= RECENT) {
        let text = format!("{name} was {} for {}", entity.shown(state), spelled((end - start).max(MINUTE)));
        let shape = entity.is_an_alarm(state).then_some(Shape::Alarm);
        let shape = shape.or((is_no_state(state) && end - start >= HOUR).then_some(Shape::Absent));
        found.extend(shape.map(|shape| Episode { shape, start, overdue: start, end, oddity: 1.0, text }));
    }
    let present = || states.iter().filter(|(_, state)| !is_no_state(state));
    let readings: Vec<(i64, f64)> = present().filter_map(|(at, state)| Some((*at, amount(state)?))).collect();
    match readings.last() {
        Some((_, charge)) if entity.is_a_battery() => {
            let low = readings.iter().rev().take_while(|(_, charge)| *charge <= 15.0).last();
            let text = format!("{name} is down to {charge} %");
            found.extend(low.map(|(start, _)| Episode {
                shape: Shape::Low,
                start: *start,
                overdue: *start,
                end: now,
                oddity: 1.0,
                text,
            }));
        }
        Some(_) => {
            let stuck = stuck(entity, &readings, now).filter(|_| states.last().is_some_and(|own| !is_no_state(&own.1)));
            // What it has shown since is no reading.
            let is_read = |own: &Episode| stuck.as_ref().is_none_or(|stuck| own.end <= stuck.start);
            found.extend(odd_amounts(entity, &readings, now).into_iter().filter(is_read));
            found.extend(stuck);
            let high = readings.iter().map(|own| own.1).fold(0.0, f64::max);
            let is_running = |amount: f64| amount > 0.05 * high;
            // An appliance is also on or off.
            if is_a_rate_class(&entity.class) && readings.iter().any(|own| own.1 <= 0.01 * high) {
                let runs = spells(readings.iter().map(|(at, amount)| (*at, is_running(*amount))), now);
                found.extend(odd_spells(name, &runs, ["high", "at rest"], now));
            }
        }
        None => {
            let is_on = |state: &str| (state == "on" || entity.is_active(state)) && !entity.is_an_alarm(state);
            let runs = spells(present().map(|(at, state)| (*at, is_on(state))), now);
            let shown = [true, false].map(|is_active| {
                let state = present().rfind(|(_, state)| is_on(state) == is_active && !entity.is_an_alarm(state));
                state.map_or(String::new(), |(_, state)| entity.shown(state))
            });
            found.extend(odd_spells(name, &runs, [&shown[0], &shown[1]], now));
        }
    }
    found
}
