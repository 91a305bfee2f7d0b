//! The extractor, on words and shapes alone.

use crate::harness::{Luck, answer, taught, terms, trained};
use habitus_method::Method;
use habitus_method::conversation::Conversation;
use habitus_method::json::is_same;
use serde_json::{Value, json};
use std::sync::Arc;

type Methods = Vec<Arc<dyn Method>>;

fn asked(methods: &Methods, text: &str) -> Option<String> {
    answer(methods, Conversation::single(None, text))
}

/// Teaches so many, and checks that three quarters of 40 others are answered, and none wrongly.
#[track_caller]
fn learns(count: usize, one: impl Fn(&mut Luck) -> (String, Value)) -> Methods {
    let mut luck = Luck(1);
    let row = |(text, record): (String, Value)| (Conversation::single(None, &text), record.to_string());
    let methods = trained("forms", &taught((0..count).map(|_| row(one(&mut luck)))));
    let given: Vec<_> =
        (0..40).map(|_| one(&mut luck)).filter_map(|(text, own)| Some((asked(&methods, &text)?, own))).collect();
    given.iter().for_each(|(answer, record)| assert!(is_same(answer, &record.to_string()), "{answer} is not {record}"));
    assert!(given.len() >= 30, "{} answered: {:#?}", given.len(), methods.first().map(|own| own.describe(terms())));
    methods
}

#[test]
fn a_log_line_ends_in_a_message_that_may_say_anything() {
    let line = |luck: &mut Luck| {
        let (day, hour, level) = (1 + luck.below(28), luck.below(24), luck.pick(&["warn", "error", "notice"]));
        let (pid, words) = ((luck.below(3) > 0).then(|| luck.below(40_000)), 2 + luck.below(9));
        let message = (0..words).map(|_| luck.word()).collect::<Vec<_>>().join(luck.pick(&[" ", ": ", " 7 "]));
        let shown = pid.map_or(String::new(), |pid| format!(" [pid {pid}]"));
        let time = format!("2026-03-{day:02}T{hour:02}:07:09");
        (
            format!("[Mar {day:02} {hour:02}:07:09 2026] [{level}]{shown} {message}"),
            json!({"time": time, "level": level, "pid": pid, "message": message}),
        )
    };
    let methods = learns(100, line);
    let given = asked(&methods, "[Mar 03 04:07:09 2026] [warn] could not open it unless asked").unwrap();
    assert!(given.contains("T04:07:09") && given.contains("\"could not open it unless asked\""), "{given}");
    for unlike in
        ["[Feb 30 04:07:09 2026] [warn] disk full", "127.0.0.1 - - \"GET / HTTP/1.1\" 200 12", "What is a log?"]
    {
        assert_eq!(asked(&methods, unlike), None);
    }
}

fn invoice(luck: &mut Luck) -> (String, Value) {
    let (vendor, id) = (format!("{} Ltd", luck.name()), format!("A-{}", 10_000 + luck.below(80_000)));
    let (day, days, thousands, cents) =
        (1 + luck.below(9), 10 + luck.below(10), 1 + luck.below(9), 10 + luck.below(90));
    let (currency, total) =
        luck.pick(&[("EUR", "#.250,¤ €"), ("USD", "$#,250.¤"), ("CHF", "CHF #'250.¤"), ("EUR", "# 250,¤ EUR")]);
    let total = total.replace('#', &thousands.to_string()).replace('¤', &cents.to_string());
    let date = luck.pick(&["0#.03.2026", "# March 2026", "#. März 2026", "2026-03-0#"]).replace('#', &day.to_string());
    let (terms, due) = match luck.below(3) {
        0 => (format!("Terms: net {days}"), Some(day + days)),
        1 => (format!("Due: {} March 2026", day + days), Some(day + days)),
        _ => ("Thank you".to_owned(), None),
    };
    let text = format!(
        "{vendor}\nInvoice {id}\nDate: {date}\n{terms}\nDeposit: {}.00\nTotal: {total}\nPlease quote {id}",
        luck.below(900)
    );
    let total: f64 = format!("{thousands}250.{cents}").parse().unwrap();
    let (date, due) = (format!("2026-03-0{day}"), due.map(|due| format!("2026-03-{due}")));
    (text, json!({"vendor": vendor, "id": id, "date": date, "due": due, "currency": currency, "total": total}))
}

#[test]
fn values_are_converted_and_looked_up_and_a_new_layout_declines() {
    let methods = learns(120, invoice);
    let known = "Acme Ltd\nInvoice A-32984\nDate: 5 March 2026\nThank you\nDeposit: 10.00\nTotal: $1,250.50\nPlease quote A-32984";
    assert!(asked(&methods, known).is_some());
    let changes =
        [("Thank you", "Payable by 20 March 2026"), ("Total:", "Balance:"), ("5 March 2026", "03/05/2026"), ("$", "¥")];
    for (old, new) in changes {
        assert_eq!(asked(&methods, &known.replace(old, new)), None, "{new}");
    }
}

#[test]
fn a_note_in_the_text_says_whether_the_day_comes_first() {
    let methods = learns(100, |luck| {
        let (day, month, is_day_first) = (1 + luck.below(12), 1 + luck.below(12), luck.below(2) == 0);
        let date = if is_day_first {
            format!("(DD/MM/YYYY) on {day}/{month}")
        } else {
            format!("(MM/DD/YYYY) on {month}/{day}")
        };
        (format!("Sent by {} {date}/2026", luck.name()), json!({"date": format!("2026-{month:02}-{day:02}")}))
    });
    assert_eq!(asked(&methods, "Sent by Ada on 3/5/2026"), None);
}

#[test]
fn a_reply_may_be_a_list_of_spans() {
    learns(100, |luck| {
        let names: Vec<String> = (0..luck.below(4)).map(|_| luck.name()).collect();
        (
            format!(
                "In room {} we met {} today",
                luck.below(900),
                if names.is_empty() { "guests".into() } else { names.join(" and ") }
            ),
            json!(names),
        )
    });
}

#[test]
fn the_objects_of_a_list_have_spans_labels_and_defaults() {
    learns(150, |luck| {
        let count = 1 + luck.below(3);
        let item = |_| {
            let (name, count, (word, unit)) =
                (luck.name(), 1 + luck.below(4), luck.pick(&[("boxed", "B"), ("loose", "L")]));
            let shown = if count == 1 { String::new() } else { format!("{count} x ") };
            (format!("{shown}{name} ({word})"), json!({"name": name, "count": count, "unit": unit}))
        };
        let (texts, items): (Vec<String>, Vec<Value>) = (0..count).map(item).unzip();
        (format!("Please send {}", texts.join(", ")), json!({"items": items}))
    });
}

#[test]
fn an_object_may_be_null_and_two_fields_may_share_a_span() {
    learns(120, |luck| {
        let (name, domain, phone) = (
            luck.name(),
            format!("{}.example", luck.word()),
            (luck.below(2) == 0).then(|| 5_550_100 + luck.below(900)),
        );
        let (email, shown) =
            (format!("{}@{domain}", luck.word()), phone.map_or(String::new(), |own| format!(" or call {own}")));
        let contact = json!({"email": email, "domain": domain, "phone": phone.map(|own| own.to_string())});
        match luck.below(3) {
            0 => (format!("This is {name}"), json!({"name": name, "contact": null})),
            _ => (format!("This is {name}, write to {email}{shown}"), json!({"name": name, "contact": contact})),
        }
    });
}

#[test]
fn a_text_whose_value_cannot_be_found_declines_and_spoils_no_other() {
    let methods = learns(200, |luck| {
        let (name, day) = (luck.name(), 10 + luck.below(18));
        let (when, due) = match luck.below(10) {
            0 => ("tomorrow".to_owned(), json!(format!("2026-04-{day}"))),
            1..5 => ("please".to_owned(), Value::Null),
            _ => (format!("on {day} March 2026"), json!(format!("2026-03-{day}"))),
        };
        (format!("Call {name} {when}"), json!({"name": name, "due": due}))
    });
    assert_eq!(asked(&methods, "Call Bolade tomorrow"), None);
}

#[test]
fn a_list_of_labels_comes_in_its_usual_order() {
    let topics = [
        ("card", "my visa"),
        ("fees", "the charges"),
        ("fraud", "a thief"),
        ("loan", "borrowing"),
        ("app", "your website"),
        ("limit", "the cap"),
    ];
    let methods = learns(240, |luck| {
        let (labels, mut phrases): (Vec<_>, Vec<_>) = topics.into_iter().filter(|_| luck.below(3) == 0).unzip();
        phrases.reverse();
        (format!("Hello, {} here, it is about {}", luck.name(), phrases.join(", ")), json!({"tags": labels}))
    });
    assert!(methods[0].describe(terms()).details[0].starts_with("tags: any of"));
}

#[test]
fn a_field_that_no_example_had_makes_another_reply() {
    let methods = learns(80, |luck| {
        let name = luck.name();
        (format!("This is {name}"), json!({"name": name}))
    });
    let agrees = |reply: &str| methods[0].agrees(reply, r#"{"name": "Ada"}"#, &Default::default());
    assert!(agrees(r#"{"name":"Ada","title":null}"#) && !agrees(r#"{"name":"Ada","title":"Dr"}"#));
}

#[test]
fn tools_that_their_arguments_tell_apart_are_filled_and_opposites_are_not() {
    let call = |tools: [(&'static str, &'static str); 2]| {
        move |luck: &mut Luck| {
            let ((tool, argument), value) = (luck.pick(&tools), luck.name());
            let text = format!(
                "{} {tool} {value} {}",
                luck.pick(&["Please", "Now", "Could you"]),
                luck.pick(&["for me", "today", "soon"])
            );
            (text, json!({"name": tool, "arguments": {argument: value}}))
        }
    };
    learns(150, call([("play", "artist"), ("visit", "city")]));
    let (opposites, mut luck) = (call([("start", "job"), ("stop", "job")]), Luck(1));
    let rows =
        (0..150).map(|_| opposites(&mut luck)).map(|(text, own)| (Conversation::single(None, &text), own.to_string()));
    assert!(trained("forms", &taught(rows)).is_empty());
}

#[test]
fn a_value_is_not_read_in_a_way_that_the_examples_rule_out() {
    let methods = learns(120, |luck| {
        let (name, day, total, id) = (luck.name(), 13 + luck.below(15), 1 + luck.below(9), luck.below(1 << 40));
        let (reference, after) = (luck.pick(&["A7", "3,4", "x 12"]), luck.name());
        let text = format!("{name}, ref {reference} dated {day}/03/26 14:30 {after} total ${total},200 id {id}");
        (text, json!({"time": format!("2026-03-{day}T14:30:00Z"), "total": total * 1000 + 200, "id": id}))
    });
    let known = "Ada, ref 3,4 dated 15/03/26 14:30 Bolade total $1,200 id 987654321098";
    assert!(asked(&methods, known).unwrap().contains("1200"));
    for (old, new) in [("15/03", "31/04"), ("Bolade", "PST"), ("3,4", "3,40"), ("987654321098", "98765432109876543211")]
    {
        assert_eq!(asked(&methods, &known.replace(old, new)), None, "{new}");
    }
}
