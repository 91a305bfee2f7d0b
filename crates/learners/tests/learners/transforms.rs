use crate::harness::{Luck, answer, taught, terms, trained};
use habitus_method::conversation::Conversation;
use habitus_method::{Method, Weight};
use jiff::ToSpan;
use jiff::civil::{DateTime, date};
use proptest::prelude::*;
use std::sync::Arc;

type Methods = Vec<Arc<dyn Method>>;
type Row = (String, String);

fn rows(count: usize, luck: &mut Luck, one: impl Fn(&mut Luck) -> Row) -> Vec<(Conversation, String)> {
    (0..count).map(|_| one(luck)).map(|(input, output)| (Conversation::single(None, &input), output)).collect()
}

fn of(pairs: &[(&str, &str)]) -> Methods {
    trained(
        "transforms",
        &taught(pairs.iter().map(|(input, output)| (Conversation::single(None, input), (*output).to_owned()))),
    )
}

/// What the methods that are proven say.
fn asked(methods: &Methods, text: &str) -> Option<String> {
    let proven: Methods = methods.iter().filter(|own| own.describe(terms()).lack.is_none()).cloned().collect();
    answer(&proven, Conversation::single(None, text))
}

/// Teaches twelve, and checks that 15 of 20 others are answered, and none wrongly.
#[track_caller]
fn learns(one: impl Fn(&mut Luck) -> Row) -> Methods {
    let mut luck = Luck(1);
    let methods = trained("transforms", &taught(rows(12, &mut luck, &one)));
    let given: Vec<_> =
        (0..20).map(|_| one(&mut luck)).filter_map(|(input, own)| Some((asked(&methods, &input)?, own))).collect();
    let rule = || methods.first().map(|own| own.describe(terms()));
    assert!(given.len() >= 15 && given.iter().all(|(answer, own)| answer == own), "{given:?} by {:?}", rule());
    methods
}

fn moment(luck: &mut Luck) -> DateTime {
    date(1900, 1, 1).at(0, 0, 0, 0) + (luck.below(140_000) as i64).days() + (luck.below(1_440) as i64).minutes()
}

fn reformats(inputs: &[&str], output: impl Fn(DateTime) -> String) -> Methods {
    learns(|luck| {
        let own = moment(luck);
        (own.strftime(luck.pick(inputs)).to_string(), output(own))
    })
}

#[test]
fn places_are_found_in_texts_whose_shape_varies() {
    let methods = learns(|luck| {
        let domain = format!("{}.{}", luck.word(), luck.pick(&["example", "co.example"]));
        (format!("{}{}{}@{domain}", luck.word(), luck.pick(&[".", "_", "", "7"]), luck.word()), domain)
    });
    assert_eq!(asked(&methods, "What is the domain of ada@lovelace.example?"), None);
    learns(|luck| {
        let names: Vec<String> = (0..2 + luck.below(3)).map(|_| luck.name()).collect();
        (names.join(" "), format!("{}, {}.", names[names.len() - 1].to_uppercase(), &names[0][..1]))
    });
}

#[test]
fn dates_are_read_and_written_in_any_form() {
    let methods = reformats(&["%b %-d %Y"], |own| own.strftime("%-d/%-m/%Y").to_string());
    assert_eq!([asked(&methods, "Oct 2 2204"), asked(&methods, "Feb 30 2204")], [Some("2/10/2204".to_owned()), None]);
    let methods = reformats(&["%-d %B %Y", "%Y-%m-%d"], |own| own.strftime("%A, Q%q %Y").to_string());
    assert_eq!(asked(&methods, "Oct 2, 2026").as_deref(), Some("Friday, Q4 2026"));
    assert_eq!(asked(&methods, "03/05/2026"), None, "no example shows which is the day");
}

#[test]
fn a_moment_is_put_in_its_week_or_its_bin() {
    reformats(&["%Y-%m-%d"], |own| {
        let monday = own - i64::from(own.weekday().to_monday_zero_offset()).days();
        format!("{} - {}", monday.strftime("%d %b"), (monday + 6.days()).strftime("%d %b"))
    });
    reformats(&["%H:%M"], |own| {
        let start = own - i64::from(own.minute() % 30).minutes();
        format!("{}-{}", start.strftime("%-I:%M%p"), (start + 30.minutes()).strftime("%-I:%M%p"))
    });
}

#[test]
fn numbers_are_rounded_binned_and_grouped() {
    let methods = learns(|luck| {
        let own = 1_001 + luck.below(90_000);
        (own.to_string(), format!("{}-{}", own / 100 * 100, own / 100 * 100 + 99))
    });
    assert_eq!([asked(&methods, "-4250"), asked(&methods, "4250 kg")], [None, None]);
    learns(|luck| {
        let (thousands, rest, tenths) = (1 + luck.below(90), luck.below(999), luck.pick(&[1, 4, 6, 9]));
        (format!("{thousands}{rest:03}.{tenths}"), format!("${thousands},{:03}", rest + usize::from(tenths > 5)))
    });
}

#[test]
fn an_answer_takes_the_form_of_its_branch_and_each_item_of_a_list_is_changed() {
    learns(|luck| {
        let (phone, extension) = (format!("555-{:04}", luck.below(10_000)), 10 + luck.below(900));
        if luck.below(2) == 0 {
            (format!("{phone} x{extension}"), format!("ext. {extension}"))
        } else {
            (phone, "none".to_owned())
        }
    });
    learns(|luck| {
        let numbers: Vec<usize> = (0..2 + luck.below(3)).map(|_| luck.below(200)).collect();
        let all = |write: fn(&usize) -> String| numbers.iter().map(write).collect::<Vec<_>>();
        (all(usize::to_string).join(";"), all(|own| format!("#{own:03}")).join(", "))
    });
}

#[test]
fn a_copied_piece_keeps_its_zeros_and_a_code_its_length() {
    let methods = learns(|luck| {
        let time = format!("{}:{}:{}", 10 + luck.below(14), 10 + luck.below(50), 10 + luck.below(50));
        (format!("[{time}] {}", luck.word()), format!("at {time}"))
    });
    assert_eq!(asked(&methods, "[04:07:09] start").as_deref(), Some("at 04:07:09"));
    let methods = learns(|luck| {
        let [a, b, c] = [(200, 700), (200, 700), (1_000, 9_000)].map(|(least, more)| least + luck.below(more));
        (format!("{a}-{b}-{c}"), format!("+1{a}{b}{c}"))
    });
    assert_eq!([asked(&methods, "404-261-36621"), asked(&methods, "404-261-366")], [None, None]);
}

#[test]
fn three_examples_do_where_luck_cannot_explain_them() {
    let names = [("Ada Lovelace", "Lovelace, Ada"), ("Alan Turing", "Turing, Alan"), ("Grace Hopper", "Hopper, Grace")];
    assert_eq!(asked(&of(&names), "Emmy Noether").as_deref(), Some("Noether, Emmy"));
    assert_eq!([asked(&of(&names), "John von Neumann"), asked(&of(&names[..2]), "Emmy Noether")], [None, None]);
    assert_eq!(asked(&of(&[("a 17", "1"), ("b 42", "4"), ("c 95", "9")]), "d 63"), None);
}

#[test]
fn the_inputs_that_it_names_settle_its_doubts() {
    let mut pairs =
        vec![("2026-03-15", "Mar 15"), ("2025-11-23", "Nov 23"), ("2024-07-28", "Jul 28"), ("2027-01-19", "Jan 19")];
    let (methods, open) = (of(&pairs), "2026-09-04");
    let settling = methods[0].describe(terms()).settling;
    assert!(asked(&methods, open).is_none() && settling.iter().all(|input| asked(&methods, input).is_none()));
    let named =
        settling.iter().find(|input| input[8..].starts_with('0') || input.len() < 10).expect("one has a small day");
    let given = named
        .parse()
        .or_else(|_| jiff::civil::Date::strptime("%Y-%m-%d", named))
        .unwrap()
        .strftime("%b %-d")
        .to_string();
    pairs.push((named, &given));
    assert_eq!(asked(&of(&pairs), open).as_deref(), Some("Sep 4"));
}

fn swapped(luck: &mut Luck) -> Row {
    let [first, last] = [luck.name(), luck.name()];
    (format!("{first} {last}"), format!("{last}, {first}"))
}

#[test]
fn slips_do_not_bend_the_rule_and_count_against_it_and_a_correction_stops_it() {
    let with_slips = |every: usize| {
        let mut set = taught(rows(100, &mut Luck(1), swapped));
        set.examples.iter_mut().step_by(every).for_each(|own| own.output.replace_range(2..3, "#"));
        set
    };
    let ask = |set: &habitus_method::TrainingSet| asked(&trained("transforms", set), "Emmy Noether");
    assert_eq!([ask(&with_slips(30)), ask(&with_slips(8))], [Some("Noether, Emmy".to_owned()), None]);
    let mut corrected = with_slips(100);
    corrected.examples[0].weight = Weight::Binding;
    assert_eq!(ask(&corrected), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(9), cases: 12, ..Default::default() })]
    #[test]
    fn any_text_is_learned_or_left_and_no_example_is_contradicted(
        inputs in prop::collection::btree_set("[0-9]{0,25}[ ./:,'-]{0,2}[a-céßİ東0-9]{1,5}[ .:;-]?[0-9]{0,4}", 4..7), cut in 0..3usize,
    ) {
        let outputs: Vec<String> = inputs.iter().map(|own| format!("<{}>", own.trim().chars().skip(cut).collect::<String>().to_uppercase())).collect();
        let pairs: Vec<(&str, &str)> = inputs.iter().map(|own| own.trim()).zip(outputs.iter().map(String::as_str)).collect();
        let methods = of(&pairs);
        for (input, output) in pairs {
            prop_assert!(asked(&methods, input).is_none_or(|answer| answer == output));
        }
    }
}
