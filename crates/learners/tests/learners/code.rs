use crate::harness::{Bare, MAX_ERROR, answer_to, taught, trained};
use habitus_method::conversation::Conversation;
use habitus_method::gate::Part;
use habitus_method::{Query, Request, Value};

const COUNTS: [i32; 12] = [2, 15, 9, 31, 4, 22, 11, 40, 6, 27, 18, 35];

fn at(minute: i32, text: &str) -> Conversation {
    Conversation::single(Some(&format!("It is 2026-03-05 at 08:{minute:02}.")), text)
}

#[test]
fn an_answer_needs_the_sandbox_to_agree_with_the_search() {
    let asking = |n: i32| Conversation::single(None, &format!("Cost of {n} prints?"));
    let methods = trained("code", &taught(COUNTS.map(|n| (asking(n), (3 * n + 4).to_string()))));
    let request = Request::from(asking(7));
    let given = |result: i32| {
        answer_to(
            &methods,
            &Query::new(&request, "Cost of 7 prints?", MAX_ERROR),
            &mut Bare(Some(Value::whole(result))),
        )
    };
    assert_eq!((given(25).as_deref(), given(26)), (Some("25"), None));
}

#[test]
fn code_reads_the_clock_only_if_it_computes_with_it() {
    let left = trained("code", &taught(COUNTS.map(|n| (at(n, "Minutes until nine?"), (60 - n).to_string()))));
    assert!(left[0].reads(Part::Time(1)) && !left[0].reads(Part::Date(0)) && !left[0].reads(Part::History));
    let prices = trained(
        "code",
        &taught(COUNTS.map(|n| (at(n * 7 % 60, &format!("Cost of {n} prints?")), (3 * n + 4).to_string()))),
    );
    assert!(!prices[0].reads(Part::Time(1)));
}

#[test]
fn code_never_learns_a_call() {
    let call = |n: i32| format!(r#"{{"name":"timer","arguments":{{"seconds":{}}}}}"#, 60 * n);
    assert!(
        trained("code", &taught(COUNTS.map(|n| (Conversation::single(None, &format!("Wait {n} minutes")), call(n)))))
            .is_empty()
    );
}
