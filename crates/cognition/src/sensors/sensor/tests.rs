use super::*;
use crate::sensors::Origin;
use habitus_method::BeliefId;
use proptest::prelude::*;

/// The troubles that are told, each with its minute, of states that each come at a minute.
fn told(class: &str, bounds: &[(Bound, i64)], states: &[(i64, String)], until: i64) -> Vec<(i64, Trouble)> {
    told_of("sensor.own", class, bounds, states, until)
}

fn told_of(
    id: &str,
    class: &str,
    bounds: &[(Bound, i64)],
    states: &[(i64, String)],
    until: i64,
) -> Vec<(i64, Trouble)> {
    let entity = Entity { id: id.into(), class: class.into(), ..Entity::default() };
    let limit = |&(bound, grace): &(Bound, i64)| Limit {
        id: 0,
        topic: TextId(1),
        origin: Origin::Fact(BeliefId(1)),
        bound,
        grace,
    };
    let (limits, mut sensor, mut told) = (Vec::from_iter(bounds.iter().map(limit)), Sensor::default(), Vec::new());
    for minute in 0..=until {
        let (at, reports) = (minute * MINUTE, Vec::from_iter(states.iter().filter(|(own, _)| *own == minute)));
        for (_, state) in &reports {
            let text = TextId(states.iter().position(|own| own.1 == *state).unwrap() as i64 + 1);
            if sensor.absorb(
                &EntityState::new(entity.clone(), state),
                text,
                Moment { at, offset: 0 },
                entity.is_an_alarm(state),
            ) {
                told.push((minute, Trouble::Alarm));
            }
        }
        if !reports.is_empty() || sensor.due.is_some_and(|due| due <= at) {
            told.extend(sensor.review(&entity, &limits, at).into_iter().map(|(trouble, _)| (minute, trouble)));
        }
    }
    told
}

fn states(typed: &str) -> Vec<(i64, String)> {
    typed
        .split(' ')
        .map(|own| own.split_once(':').unwrap())
        .map(|(at, state)| (at.parse().unwrap(), state.into()))
        .collect()
}

#[test]
fn a_limit_is_told_once_however_the_amount_wavers_and_again_for_a_new_fault() {
    let readings = states("0:-18 10:-14.9 20:-15.1 30:-14 300:-15.2 500:-14.8 600:-19 900:-10");
    assert_eq!(
        told("temperature", &[(Bound::AtMost(-15.0), 0)], &readings, 950),
        [(10, Trouble::TooHigh), (900, Trouble::TooHigh)]
    );
}

#[test]
fn an_amount_may_be_beyond_a_limit_for_the_time_that_was_granted() {
    let readings = states("0:50 10:90 60:50 400:90");
    assert_eq!(told("humidity", &[(Bound::AtMost(75.0), 2 * HOUR)], &readings, 600), [(520, Trouble::TooHigh)]);
}

#[test]
fn a_meter_is_held_to_what_it_rose_by_that_day() {
    let readings = states("0:9000 700:9011 1500:9014 2000:9022 2100:9025");
    assert_eq!(told("energy", &[(Bound::Uses(12.0, Period::Day), 0)], &readings, 2_200), [(2_100, Trouble::TooHigh)]);
}

#[test]
fn a_blip_is_no_silence_and_ends_neither_a_state_nor_an_alarm() {
    let blip = states("0:on 50:unavailable 52:on 300:off 400:unavailable");
    assert_eq!(told("door", &[], &blip, 600), [(120, Trouble::Lasting), (460, Trouble::Absent)]);
    assert_eq!(told("smoke", &[], &blip, 390), [(0, Trouble::Alarm)]);
}

#[test]
fn what_stands_open_every_day_becomes_a_habit() {
    let days = (0..7).flat_map(|day| [(day * 1_440, "on".to_owned()), (day * 1_440 + 600, "off".to_owned())]);
    assert_eq!(told("window", &[], &Vec::from_iter(days), 7 * 1_440).len(), 2);
}

#[test]
fn a_battery_is_low_once_and_one_that_is_charged_daily_only_when_flat() {
    assert_eq!(told("battery", &[], &states("0:40 10:15 20:17 30:3"), 100), [(10, Trouble::LowBattery)]);
    let phone = states("0:20 1:40 2:60 3:80 4:90 5:100 600:12 700:3");
    assert_eq!(told("battery", &[], &phone, 800), [(700, Trouble::LowBattery)]);
}

#[test]
fn a_sensor_that_stops_or_sticks_is_silent_and_an_idle_plug_is_not() {
    let moving = || (0..400).map(|step| (step * 10, (20 + step % 3).to_string()));
    assert_eq!(told("temperature", &[], &Vec::from_iter(moving()), 5_000), [(4_170, Trouble::Silent)]);
    let stuck = moving().chain((400..500).map(|step| (step * 10, "20".to_owned())));
    assert_eq!(told("temperature", &[], &Vec::from_iter(stuck), 4_990), [(4_350, Trouble::Silent)]);
    assert_eq!(told("power", &[], &Vec::from_iter(moving().chain([(4_000, "0".to_owned())])), 4_230), []);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
    #[test]
    fn a_limit_is_told_if_and_only_if_it_is_broken_and_never_twice_in_two_hours(amounts in prop::collection::vec(0..22i64, 1..19)) {
        let readings = Vec::from_iter((0..).step_by(25).zip(amounts.iter().map(i64::to_string)));
        let told = told("", &[(Bound::AtMost(20.0), 0)], &readings, 500);
        prop_assert_eq!(told.is_empty(), amounts.iter().all(|amount| *amount <= 20));
        prop_assert!(told.windows(2).all(|pair| pair[1].0 - pair[0].0 >= 120));
    }
}

#[test]
fn a_device_that_nearly_always_runs_is_missed_the_first_time_that_it_stops() {
    assert_eq!(told("outlet", &[], &states("0:on 4000:off"), 4_400), [(4_240, Trouble::Resting)]);
    assert_eq!(told("outlet", &[], &states("0:off 3900:on 4000:off"), 4_400), []);
}

#[test]
fn a_pump_that_stops_is_missed_though_it_is_a_binary_sensor_and_a_door_is_not() {
    let stops = states("0:on 4000:off");
    assert_eq!(told_of("binary_sensor.own", "running", &[], &stops, 4_400), [(4_240, Trouble::Resting)]);
    assert!(told_of("binary_sensor.own", "door", &[], &stops, 4_400).iter().all(|own| own.1 != Trouble::Resting));
}

#[test]
fn a_connection_is_held_to_how_long_it_may_be_down() {
    let outages = states("0:on 100:off 110:on 500:off");
    assert_eq!(told("connectivity", &[(Bound::Lasts(30 * MINUTE), 0)], &outages, 600), [(530, Trouble::Lasting)]);
}
