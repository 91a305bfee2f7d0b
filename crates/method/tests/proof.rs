//! The proof on simulated streams: a method that is just over the ceiling takes over in at most one of twenty.
//!
//! `cargo test --release -p habitus-method --test proof -- --nocapture` prints the counts.

use fastrand::Rng;
use habitus_method::proof::{Band, Check, Label, Ledger, Prover, Stratum, settled};

const CEILING: f64 = 0.02;
const JUST_OVER: f64 = 0.021;
const STREAMS: u64 = 1_000;
const REQUESTS: usize = 3_000;
const AUDITED: f64 = 0.09;

type Stream<'a> = &'a dyn Fn(&mut Rng) -> Check;

fn check(doubt: f64, errors: f64) -> Check {
    let band = Band::of(doubt as f32);
    Check { band, drawn: band, errors, said: Vec::new(), predicted: Vec::new() }
}

/// From 0.001 to 0.1.
fn doubt_at(rank: f64) -> f64 {
    0.001 * 100f64.powf(rank.clamp(0.0, 1.0))
}

/// What a check counts as, where the model gives its usual answer `0` but for a share of slips to one of `others`.
fn asked_again(answer: u8, slips: f64, others: u8, luck: &mut Rng) -> f64 {
    let mut reply = || if luck.f64() < slips { luck.u8(1..=others) } else { 0 };
    let mut replies = vec![reply()];
    while replies[0] != answer {
        if let Some(errors) = settled(&answer, &replies) {
            return errors;
        }
        replies.push(reply());
    }
    0.0
}

fn takes_over(seed: u64, next: Stream) -> bool {
    let (mut luck, mut stratum) = (Rng::with_seed(seed), Stratum::default());
    (1..=REQUESTS).any(|at| {
        stratum.count(&next(&mut luck), 1.0);
        at % 10 == 0 && stratum.proven(None, CEILING).is_some()
    })
}

#[track_caller]
fn assert_seldom(kind: &str, streams: u64, happens: impl Fn(u64) -> bool) {
    let count = (0..streams).filter(|seed| happens(*seed)).count();
    println!("{kind}: {count} of {streams}");
    assert!(20 * count as u64 <= streams, "{kind}: {count} of {streams}");
}

#[test]
fn a_method_that_is_just_over_the_ceiling_seldom_takes_over() {
    let wrong = |luck: &mut Rng| luck.f64() < JUST_OVER;
    let kinds: [(&str, Stream); 5] = [
        ("a steady model", &|luck| check(0.0, f64::from(wrong(luck)))),
        ("doubts that say nothing", &|luck| check(doubt_at(luck.f64()), f64::from(wrong(luck)))),
        ("slips on 6% of calls", &|luck| check(0.0, asked_again(wrong(luck).into(), 0.06, 6, luck))),
        // The majority of three differs from the method on 78% of these.
        ("a model that is torn where the method errs", &|luck| {
            check(0.0, if luck.f64() < JUST_OVER / 0.784 { asked_again(1, 0.3, 1, luck) } else { 0.0 })
        }),
        ("noise on some requests, and the method's errors on the clear ones", &|luck| match luck.f64() < 0.2 {
            true => check(0.0, asked_again(0, 0.1, 50, luck)),
            false => check(0.0, f64::from(luck.f64() < JUST_OVER / 0.8)),
        }),
    ];
    for (kind, next) in kinds {
        // The torn model comes within chance of 5%, so a thousand streams cannot tell.
        assert_seldom(kind, if kind.contains("torn") { 10 * STREAMS } else { STREAMS }, |seed| takes_over(seed, next));
    }
}

/// Each refit ranks the examples anew, by their hardness and by luck. Gives the answers and the wrong ones.
fn refitted(seed: u64, requests: usize, error_at: fn(f64) -> f64) -> (usize, usize) {
    let (mut luck, mut stratum, mut proven) = (Rng::with_seed(seed), Stratum::default(), None);
    let (mut examples, mut fitted, mut answers, mut wrong) = (Vec::new(), 0, 0, 0);
    let ranked =
        |(hardness, errors): (f64, f64), luck: &mut Rng| check(doubt_at(hardness + 0.4 * (luck.f64() - 0.5)), errors);
    for at in 1..=requests {
        let hardness = luck.f64();
        let example = (hardness, f64::from(luck.f64() < error_at(hardness)));
        let check = ranked(example, &mut luck);
        if Some(check.band) <= proven && luck.f64() > AUDITED {
            stratum.count_unchecked(check.band);
            (answers, wrong) = (answers + 1, wrong + check.errors as usize);
        } else {
            stratum.count(&check, 1.0);
            examples.push((example, check.band));
        }
        if examples.len() - fitted >= (examples.len() / 6).max(10) {
            fitted = examples.len();
            stratum.recheck(
                &examples
                    .iter()
                    .map(|(example, drawn)| Check { drawn: *drawn, ..ranked(*example, &mut luck) })
                    .collect::<Vec<_>>(),
            );
        }
        if at % 20 == 0 {
            proven = stratum.proven(proven, CEILING);
        }
    }
    (answers, wrong)
}

#[test]
fn refits_give_it_no_better_chance() {
    assert_seldom("refits that rank the examples anew", STREAMS, |seed| refitted(seed, REQUESTS, |_| JUST_OVER).0 > 0);
}

#[test]
fn a_threshold_that_widens_on_thin_audits_keeps_the_answers_within_the_ceiling() {
    let runs = Vec::from_iter(
        (0..200).map(|seed| refitted(seed, 8_000, |hardness| if hardness < 0.4 { 0.003 } else { 0.06 })),
    );
    let is_over = |(answers, wrong): (usize, usize)| wrong as f64 > CEILING * answers as f64;
    assert_seldom("answers over the ceiling, where errors jump with doubt", 200, |seed| is_over(runs[seed as usize]));
    assert!(runs.iter().map(|(answers, _)| answers).sum::<usize>() > 200 * 8_000 / 8);
}

#[test]
fn a_right_method_takes_over_from_a_model_that_slips() {
    for others in [1, 6] {
        let next = |luck: &mut Rng| check(0.0, asked_again(0, 0.06, others, luck));
        assert!((0..50).all(|seed| takes_over(seed, &next)), "{others} other labels");
    }
}

/// One request in 80 has the rare label, and the method misses this share of those.
fn with_a_rare_label(seed: u64, missed: f64) -> bool {
    let [common, rare] = [0, 1].map(|value| vec![Label { field: 0, value }]);
    let (mut luck, mut stratum) = (Rng::with_seed(seed), Stratum::default());
    stratum.know(&[common[0], rare[0]]);
    (1..=6_000).any(|at| {
        let (is_rare, is_missed) = (luck.u8(..80) == 0, luck.f64() < missed);
        let labels = |is_rare| if is_rare { rare.clone() } else { common.clone() };
        let own = check(0.0, f64::from(is_rare && is_missed));
        stratum.count(&Check { said: labels(is_rare), predicted: labels(is_rare && !is_missed), ..own }, 1.0);
        at % 100 == 0 && stratum.proven(None, CEILING).is_some()
    })
}

#[test]
fn a_method_that_loses_a_rare_label_is_not_proven_however_seldom_it_errs() {
    assert_seldom("a rare label of which 10.5% are lost", STREAMS, |seed| with_a_rare_label(seed, 0.105));
    assert!((0..20).all(|seed| with_a_rare_label(seed, 0.0)));
}

fn prover(key: &str) -> Prover<'_> {
    Prover { learner: "commands", pool: "commands", key, since: None }
}

#[test]
fn methods_pool_their_checks_and_repeats_prove_nothing_about_new_requests() {
    let mut ledger = Ledger::default();
    for (key, is_seen, checks) in [("on", true, 200), ("off", true, 3), ("dim", true, 2), ("on", false, 20)] {
        ledger.stratum(prover(key), is_seen).count(&check(0.0, 0.0), f64::from(checks));
    }
    let proven = |prover: Prover| ledger.verdict(prover, false, CEILING).proven.map(|band| band.is_some());
    assert_eq!(["on", "off", "dim"].map(prover).map(proven), [[false, true], [false, true], [false, false]]);
    assert_eq!(proven(Prover { since: Some(Default::default()), ..prover("on") }), [false, false], "it was stopped");
}

#[test]
fn a_method_with_enough_checks_of_its_own_does_not_lose_its_share_of_a_proof_by_answering() {
    let mut ledger = Ledger::default();
    ledger.stratum(prover("on"), false).count(&check(0.0, 0.0), 400.0);
    // A refit is sure of what came as doubtful, and one audit stands for many answers.
    let own = ledger.stratum(prover("off"), false);
    own.count(&Check { drawn: Band::of(0.02), ..check(0.0, 0.0) }, 26.0);
    own.count(&check(0.0, 0.0), 1.0);
    (0..40).for_each(|_| own.count_unchecked(Band::of(0.0)));
    assert!(own.tally(Band::of(0.0)).checks < 10.0);
    assert!(ledger.verdict(prover("off"), false, CEILING).proven[0].is_some());
}

#[test]
fn a_proof_outlasts_a_refit_and_falls_only_to_dissents_or_a_lower_ceiling() {
    let (mut ledger, only) = (Ledger::default(), prover("form"));
    ledger.stratum(only, false).count(&check(0.0, 0.0), 200.0);
    ledger.earn(CEILING);
    let answers = |ledger: &Ledger, ceiling| ledger.verdict(only, true, ceiling).proven[0].is_some();
    ledger.recheck(only, &vec![check(0.0, 0.0); 50], &[]);
    ledger.stratum(only, false).count(&check(0.0, 1.0), 1.0);
    assert!(answers(&ledger, CEILING) && answers(&ledger, 0.05) && !answers(&ledger, 0.01));
    ledger.stratum(only, false).count(&check(0.0, 1.0), 3.0);
    assert!(!answers(&ledger, CEILING));
}
