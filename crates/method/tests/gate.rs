//! The gate's rule, on seeded random requests.

use habitus_method::conversation::{Conversation, Role, SPEAKER};
use habitus_method::gate::{
    CHECKS_NEEDED, Claim, Coverage, Fingerprint, Gate, MethodStatus, Outcome, Part, Policy, Refusal, Schemas, Trained,
};
use habitus_method::{Output, Request, Stage};
use jiff::civil::{Date, date};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

const TODAY: Date = date(2026, 6, 1);
const PARTS: usize = 10;

/// The content of each part, as a number.
type Contents = [u16; PARTS];

fn request(contents: Contents) -> Conversation {
    let [history, later, days_ago, minute, device, state, room, tool, speaker, field] = contents;
    let day = TODAY - jiff::Span::new().days(days_ago);
    let system = format!(
        "It is {day} at {:02}:{:02}.\n- names: Lamp {device}\n  domain: light\nYou are in area Hall {room}.\n- names: Fan\n  state: {state}\nBe brief.",
        minute / 60 % 24,
        minute % 60
    );
    let turns = [
        (Role::System, system),
        (
            Role::User,
            format!("Chat {}", history.to_string().bytes().map(|digit| char::from(digit + 49)).collect::<String>()),
        ),
        (Role::System, format!("Rule {later}")),
        (Role::User, "Hi".to_owned()),
    ];
    Conversation {
        turns: turns.into(),
        tools: Some(json!({"tools": [{"name": tool.to_string()}]}).to_string()),
        extras: Some(json!({SPEAKER: speaker, "sources": field}).to_string()),
    }
}

fn part_at(place: usize, part: Part) -> bool {
    use Part::*;
    let known = [History, LaterInstructions, Date(0), Time(1), Devices, DeviceDetails, Room, Tools, Speaker];
    known.get(place).map_or(matches!(part, Field(_)), |own| *own == part)
}

fn changed(mut contents: Contents, place: usize, by: u16) -> Contents {
    contents[place] += by;
    contents
}

fn fingerprints(checks: &[(Contents, bool)]) -> Vec<(Fingerprint, Outcome)> {
    checks
        .iter()
        .map(|(contents, is_right)| (Fingerprint::of(&request(*contents), false), Outcome::of(*is_right)))
        .collect()
}

fn coverage(examples: &[(Contents, bool)], trials: &[(Contents, bool)]) -> Coverage {
    let (examples, trials) = (fingerprints(examples), fingerprints(trials));
    let trained = Trained::of(examples.iter().map(|(parts, outcome)| (parts, *outcome)));
    let stored = serde_json::from_str(&serde_json::to_string(&trained).unwrap()).unwrap();
    Coverage::new(stored, trials.iter().map(|(parts, outcome)| (parts, *outcome)))
}

struct AnySchema;

impl Schemas for AnySchema {
    fn fault(&self, _: &Value, _: &Value) -> Option<String> {
        None
    }
}

fn check(
    coverage: &Coverage,
    conversation: Conversation,
    reads: &dyn Fn(Part) -> bool,
    status: Option<&MethodStatus>,
) -> Result<(), Refusal> {
    check_answer(coverage, conversation, "Hello", reads, status)
}

fn check_answer(
    coverage: &Coverage,
    conversation: Conversation,
    answer: &str,
    reads: &dyn Fn(Part) -> bool,
    status: Option<&MethodStatus>,
) -> Result<(), Refusal> {
    let policy = Policy { max_error: 0.02, ..Policy::default() };
    let gate = Gate { policy, schemas: &AnySchema, mistakes: &[], is_approved: &|_| false, today: TODAY };
    let (parts, output) = (Fingerprint::of(&conversation, false), Output::written(answer));
    gate.check(
        &Request::from(conversation),
        &Claim { output: &output, status, is_repeat: false, reads, parts: &parts, coverage },
    )
}

fn verdict(coverage: &Coverage, contents: Contents) -> Result<(), Refusal> {
    check(coverage, request(contents), &|_| false, None)
}

fn is_unproven(verdict: Result<(), Refusal>, place: usize) -> bool {
    matches!(verdict, Err(Refusal::Unproven(part)) if part_at(place, part))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(13), cases: 96, failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_change_to_an_unread_part_is_declined(usual in prop::array::uniform10(0..200u16), place in 0..PARTS, by in 1..300u16, examples in 1..60usize) {
        let (coverage, other) = (coverage(&vec![(usual, true); examples], &[]), changed(usual, place, by));
        prop_assert_eq!(verdict(&coverage, usual), Ok(()));
        prop_assert!(is_unproven(verdict(&coverage, other), place));
        prop_assert_eq!(check(&coverage, request(other), &|part| part_at(place, part), None), Ok(()));
    }

    #[test]
    fn only_the_part_that_has_varied_with_no_loss_is_free(usual in prop::array::uniform10(0..200u16), place in 0..PARTS, next in 1..PARTS, in_trials: bool) {
        let varied = |count: u16, wrong: u16| (1..=count).map(|at| (changed(usual, place, 2 * at), at > wrong)).collect::<Vec<_>>();
        let after = |checks: Vec<(Contents, bool)>| match in_trials {
            true => coverage(&vec![(usual, true); 100], &checks),
            false => coverage(&[vec![(usual, true); 100], checks].concat(), &[]),
        };
        let (enough, unseen, other) = (CHECKS_NEEDED as u16, changed(usual, place, 1), (place + next) % PARTS);
        let proven = after(varied(enough, 0));
        prop_assert_eq!(verdict(&proven, unseen), Ok(()));
        prop_assert!(is_unproven(verdict(&proven, changed(unseen, other, 1)), other));
        prop_assert!(is_unproven(verdict(&after(varied(enough - 1, 0)), unseen), place));
        prop_assert!(is_unproven(verdict(&after(varied(enough + 10, 10)), unseen), place));
    }

    #[test]
    fn content_on_which_the_method_was_wrong_stays_declined(usual in prop::array::uniform10(0..200u16), place in 0..PARTS, wrong in 3..40usize) {
        let other = changed(usual, place, 1);
        let coverage = coverage(&[vec![(usual, true); 260], vec![(other, true); 25], vec![(other, false); wrong]].concat(), &[]);
        prop_assert_eq!(verdict(&coverage, usual), Ok(()));
        prop_assert!(is_unproven(verdict(&coverage, other), place));
    }

    #[test]
    fn a_later_check_refutes_content_that_the_examples_let_pass(usual in prop::array::uniform10(0..200u16), place in 0..PARTS) {
        let varied = (1..=40).map(|at| (changed(usual, place, 2 * at), true));
        let (examples, odd): (Vec<_>, _) = (varied.chain([(usual, true); 100]).collect(), changed(usual, place, 1));
        prop_assert_eq!(verdict(&coverage(&examples, &[]), odd), Ok(()));
        let refuted = coverage(&examples, &[(odd, false)]);
        prop_assert!(is_unproven(verdict(&refuted, odd), place));
        prop_assert_eq!(verdict(&refuted, changed(usual, place, 3)), Ok(()));
    }
}

#[test]
fn a_new_date_must_be_the_clock_or_lie_among_those_seen() {
    let on = |days_ahead: i32| {
        Conversation::single(Some(&format!("It ends on {}.", TODAY + jiff::Span::new().days(days_ahead))), "Hi")
    };
    let passes = |seen: std::ops::Range<i32>, trial: i32, asked: [i32; 4]| {
        let parts: Vec<Fingerprint> = seen.step_by(2).map(|day| Fingerprint::of(&on(day), false)).collect();
        let trained = Trained::of(parts.iter().map(|parts| (parts, Outcome::Agreed)));
        let coverage = Coverage::new(trained, [(&Fingerprint::of(&on(trial), false), Outcome::Agreed)]);
        asked.map(|day| check(&coverage, on(day), &|_| false, None).is_ok())
    };
    // One reply that agrees by chance opens no new range.
    assert_eq!(passes(-160..-100, -400, [0, -51, -400, 30]), [true, true, false, false]);
    assert_eq!(passes(100..160, -1, [131, -1, 50, 400]), [true, false, false, false]);
}

/// Whether a method that agreed under each of these instructions may answer under the last.
fn holds(seen: impl Iterator<Item = String>, asked: &str, reads: &dyn Fn(Part) -> bool) -> bool {
    let under = |system: &str| Conversation::single(Some(system), "Hi");
    let parts: Vec<Fingerprint> = seen.map(|system| Fingerprint::of(&under(&system), false)).collect();
    let coverage = Coverage::new(Trained::of(parts.iter().map(|parts| (parts, Outcome::Agreed))), []);
    check(&coverage, under(asked), reads, None).is_ok()
}

#[test]
fn a_date_that_is_called_today_may_run_ahead_of_this_machines() {
    let runs_ahead = |opening: &str| {
        let seen = (1..=28).map(|day| format!("{opening} 2026-02-{day:02}."));
        holds(seen, &format!("{opening} 2031-07-09."), &|_| false)
    };
    assert!(["Today is", "Today's date is", "Current date:", "Heute ist der"].into_iter().all(runs_ahead));
    assert!(!["It starts on", "Valid from today until", "Act now. Date:"].into_iter().any(runs_ahead));
}

#[test]
fn the_clock_may_not_pass_a_deadline_unnoticed() {
    let on = |day: u32| format!("Today is 2026-02-{day:02}. The offer ends on 2026-02-25.");
    assert_eq!([24, 25, 26].map(|day| holds((1..=20).map(on), &on(day), &|_| false)), [true, false, false]);
    assert!(!holds((1..=20).map(on), &on(26), &|part| part == Part::Date(0)));
    assert!(holds((1..=20).map(on), &on(26), &|part| matches!(part, Part::Date(_))));
    let at = |hour: u32| format!("It is {hour:02}:10, and we close at 17:00.");
    assert_eq!([16, 18].map(|hour| holds((1..=15).map(at), &at(hour), &|_| false)), [true, false]);
    assert!(holds((1..=22).map(at), &at(23), &|_| false));
}

#[test]
fn instructions_that_speak_of_days_or_hours_make_each_a_case_of_its_own() {
    let moves_on = |rule: &str| {
        let on = |day: u32, hour: u32| format!("Today is 2026-03-{day:02} and it is {hour:02}:{day:02}. {rule}");
        let seen = || (0..100).map(|at| on(2 + at % 5, 9 + at % 4));
        assert!(holds(seen(), &on(4, 11), &|_| false), "{rule}");
        [on(7, 11), on(4, 22)].map(|asked| holds(seen(), &asked, &|_| false))
    };
    assert_eq!(moves_on("You may name the queue."), [true, true]);
    for rule in ["On Saturdays reply Closed.", "Double at weekends.", "It ends on Dec 30th.", "Open until 5 May."] {
        assert_eq!(moves_on(rule), [false, true], "{rule}");
    }
    for rule in ["After 6 in the evening reply Closed.", "Outside office hours reply Closed."] {
        assert_eq!(moves_on(rule), [true, false], "{rule}");
    }
}

#[test]
fn an_answer_that_may_come_from_the_date_is_not_carried_to_another_day() {
    let on = |day: &str, said: &str| Conversation::single(Some(&format!("Today is 2026-{day}. File it.")), said);
    let seen: Vec<_> = (1..=28).map(|day| Fingerprint::of(&on(&format!("02-{day:02}"), "Hi"), false)).collect();
    let coverage = Coverage::new(Trained::of(seen.iter().map(|parts| (parts, Outcome::Agreed))), []);
    let passes =
        |said: &str, answer: &str| check_answer(&coverage, on("03-01", said), answer, &|_| false, None).is_ok();
    assert!(passes("A late parcel", r#"{"queue": "post"}"#) && passes("Paid on 3 February 2026", "2026-02-03"));
    assert!(!["{\"period\": \"2026-02\"}", "February", "Q1 2026"].iter().any(|answer| passes("A late parcel", answer)));
}

#[test]
fn a_weekday_is_part_of_its_date() {
    let seen = std::iter::repeat_n("It is Monday, 2026-03-02.".to_owned(), 12);
    assert!(!holds(seen, "It is Sunday, 2026-03-02.", &|_| false));
}

#[test]
fn a_part_that_the_examples_had_may_not_be_missing() {
    let coverage = coverage(&[([0; PARTS], true); 12], &[]);
    let without = Conversation { extras: None, ..request([0; PARTS]) };
    assert!(matches!(check(&coverage, without, &|_| false, None), Err(Refusal::Unproven(_))));
}

#[test]
fn a_method_needs_its_stage_and_any_approval_that_is_asked_for() {
    let passes = |stage, needs_approval, is_approved| {
        let status = MethodStatus { stage, needs_approval, is_approved, imitates: None };
        check(&Coverage::default(), Conversation::single(None, "Hi"), &|_| false, Some(&status)).is_ok()
    };
    assert!(passes(Stage::Active, false, false) && passes(Stage::Active, true, true));
    assert!(
        !passes(Stage::Active, true, false)
            && !passes(Stage::Candidate, false, false)
            && !passes(Stage::Disabled, false, true)
    );
}
