//! Slots are held to the shapes that their examples had. `habitus-synthesis` tests more of each kind.

use crate::harness::{Mind, Row, row};

fn generated(count: usize, mut make: impl FnMut(&mut fastrand::Rng) -> Row) -> Mind {
    let mut luck = fastrand::Rng::with_seed(5);
    Mind::taught(&(0..count).map(|_| make(&mut luck)).collect::<Vec<_>>())
}

#[test]
fn a_phone_number_keeps_its_digit_counts() {
    let mind = generated(16, |luck| {
        let (area, office, line) = (luck.u32(200..999), luck.u32(200..999), luck.u32(1000..9999));
        row(format!("{area}-{office}-{line}"), format!("+1{area}{office}{line}"))
    });
    mind.answers(&[("404-261-3662", "+14042613662")]);
    mind.declines(&["404-261-36621", "404-261-366"]);
}

#[test]
fn a_date_must_exist() {
    let mind = generated(20, |luck| {
        let (month, day, year) = (luck.u32(1..=12), luck.u32(1..=28), luck.u32(10..30));
        row(format!("{month}/{day}/{year}"), format!("20{year}-{month:02}-{day:02}"))
    });
    mind.answers(&[("2/27/21", "2021-02-27")]);
    mind.declines(&["2/30/21"]);
}

#[test]
fn a_logged_time_is_copied_as_it_stands() {
    let line = |time: &str, child: u32| {
        let json =
            format!(r#"{{"time": "Tue Mar 03 {time} 2026", "level": "warn", "message": "child {child} exited"}}"#);
        row(format!("[Tue Mar 03 {time} 2026] [warn] child {child} exited"), json)
    };
    let mind = generated(100, |luck| {
        line(&format!("{}:{:02}:{:02}", luck.u32(10..24), luck.u32(..60), luck.u32(..60)), luck.u32(100..9000))
    });
    mind.answers(&[line("04:07:09", 4321)]);
}

#[test]
fn a_rounding_that_the_examples_leave_open_is_declined_until_they_settle_it() {
    let rounded = |units: i32| {
        let cents = units.signum() * ((units.abs() + 99) / 100);
        row(format!("Round {:.4} to cents", f64::from(units) / 1e4), format!("{:.2}", f64::from(cents) / 1e2))
    };
    let mut luck = fastrand::Rng::with_seed(5);
    let positives = std::iter::repeat_with(|| luck.i32(10_000..900_000)).take(12);
    let mind = Mind::taught(&positives.chain([-34_567, -281_289, -90_176, -555_592]).map(rounded).collect::<Vec<_>>());
    mind.answers(&[rounded(-123_481)]);
    mind.declines(&[&rounded(-123_412).0]);
    mind.teach(&[rounded(-71_512)]);
    mind.answers(&[rounded(-123_412)]);
}

#[test]
fn the_and_inside_a_number_does_not_split_it() {
    let mind = generated(20, |luck| {
        let numbers: Vec<u32> = (0..luck.usize(3..6)).map(|_| luck.u32(2..400)).collect();
        let listed: Vec<String> = numbers[1..].iter().map(u32::to_string).collect();
        row(format!("What is the largest of {} and {}?", listed.join(", "), numbers[0]), numbers.iter().max().unwrap())
    });
    mind.answers(&[("What is the largest of 230, 12 and two hundred and fifty?", "250")]);
}
