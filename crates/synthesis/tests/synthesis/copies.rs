//! What the examples copy is copied as it stands.

use crate::harness::{active_methods, answer, expect, pick};

fn log_line(time: &str, child: u64) -> (String, String) {
    (
        format!("[Tue Mar 03 {time} 2026] [warn] child {child} exited"),
        format!(r#"{{"time": "Tue Mar 03 {time} 2026", "level": "warn", "message": "child {child} exited"}}"#),
    )
}

fn time(row: u64, least: [u64; 2]) -> String {
    format!("{:02}:{:02}:{:02}", pick(row, 0, least[0]..24), pick(row, 1, least[1]..60), pick(row, 2, 0..60))
}

#[test]
fn a_logged_time_keeps_its_zeros() {
    for (rows, least) in [(100, [10, 0]), (20, [0, 10])] {
        let methods = active_methods((0..rows).map(|row| log_line(&time(row, least), pick(row, 3, 100..9000))));
        for row in 200..300 {
            let (line, json) = log_line(&time(row, [0, 0]), 4321);
            expect(&methods, &[(&line, Some(&json))]);
        }
        expect(&methods, &[(&log_line("04:07:69", 4321).0, None)]);
    }
}

#[test]
fn a_log_of_many_days_and_messages_is_copied_or_declined() {
    let line = |row: u64, least: [u64; 2]| {
        let day = ["Sun Mar 01", "Tue Mar 03", "Fri Apr 10", "Mon Apr 27"][pick(row, 4, 0..4) as usize];
        let level = ["warn", "error", "notice"][pick(row, 5, 0..3) as usize];
        let child = format!("child {} exited", pick(row, 3, 100..9000));
        let message = [&child, "cache is full", "worker pool started"][pick(row, 6, 0..3) as usize];
        let stamp = format!("{day} {} 2026", time(row, least));
        (
            format!("[{stamp}] [{level}] {message}"),
            format!(r#"{{"time": "{stamp}", "level": "{level}", "message": "{message}"}}"#),
        )
    };
    let methods = active_methods((0..100).map(|row| line(row, [10, 0])));
    let unseen = (200..300).map(|row| line(row, [0, 0]));
    let answers: Vec<_> = unseen.filter_map(|(line, json)| Some((answer(&methods, &line)?, json))).collect();
    assert!(answers.len() >= 80, "{}", answers.len());
    answers.iter().for_each(|(answer, json)| assert_eq!(answer, json));
}

#[test]
fn a_copied_date_keeps_its_zeros() {
    let methods = active_methods((0..14).map(|row| {
        let date = format!("{}-{}-{}", pick(row, 0, 2001..2030), pick(row, 1, 10..13), pick(row, 2, 10..29));
        (format!("Paid on {date}"), format!("paid={date}"))
    }));
    expect(&methods, &[("Paid on 2026-03-05", Some("paid=2026-03-05")), ("Paid on 2026-02-30", None)]);
}

#[test]
fn a_piece_of_a_time_is_not_written_without_its_zero() {
    let methods = active_methods((0..14).map(|row| {
        let (hour, minute) = (pick(row, 0, 10..24), pick(row, 1, 10..60));
        (format!("Stamp {hour}:{minute}"), format!("{hour}h{minute}"))
    }));
    expect(&methods, &[("Stamp 14:21", Some("14h21"))]);
    for (request, right) in [("Stamp 04:17", "04h17"), ("Stamp 14:07", "14h07")] {
        assert!(answer(&methods, request).is_none_or(|answer| answer == right), "{request}");
    }
}
