//! The step learner, on a shop's agent whose rules the tests know.

use crate::harness::{Luck, Turns, answer, called, followed, trained};
use habitus_method::Method;
use habitus_method::conversation::Role::{Assistant, System, Tool, User};
use habitus_method::tools::Call;
use serde_json::{Value, json};
use std::sync::{Arc, LazyLock};

const TOOLS: [&str; 6] = ["find_customer", "list_orders", "get_order", "track", "get_credit", "escalate"];
const LIMIT: usize = 500;

fn id(luck: &mut Luck, letter: &str) -> String {
    format!("{letter}-{}", 1000 + luck.below(9000))
}

fn order(luck: &mut Luck, id: &str) -> Value {
    let (status, total) = (luck.pick(&["shipped", "paid", "paid"]), 10 + 7 * luck.below(90));
    json!({"id": id, "status": status, "total": total, "parcel": self::id(luck, "P")})
}

/// Says the next reply, and `result` then says what a tool returns.
fn agent(turns: &Turns) -> String {
    let results = |tool: &str| -> Vec<Value> {
        let rounds = turns.chunk_by(|_, next| next.0 == Tool);
        let done = rounds.flat_map(|round| Call::all_in(&round[0].1).into_iter().zip(&round[1..]));
        done.filter(|(call, _)| call.tool == tool).map(|(_, (_, own))| serde_json::from_str(own).unwrap()).collect()
    };
    let email = turns[1].1.split(' ').find(|word| word.contains('@')).unwrap();
    let (found, orders) = (results("find_customer"), results("get_order"));
    let customer = match (found.last().map(|own| own["error"].as_str()), found.len()) {
        (None, _) | (Some(Some("timeout")), 1) => return called(&[("find_customer", json!({"email": email}))]),
        (Some(Some(_)), _) => return format!("I found no account for {email}."),
        _ => &found[found.len() - 1]["customer"],
    };
    let Some(listed) = results("list_orders").pop() else {
        let (shop, by_id) = (turns[0].1.rsplit(' ').next().unwrap(), json!({"customer": customer["id"]}));
        return called(&[("list_orders", json!({"customer": customer["id"], "shop": shop})), ("get_credit", by_id)]);
    };
    match (listed["orders"].get(orders.len()), orders.last().filter(|_| turns[turns.len() - 2].1.contains("get_order")))
    {
        (_, Some(last)) if last["total"].as_u64() > Some(LIMIT as u64) => {
            called(&[("escalate", json!({"order": last["id"]}))])
        }
        (_, Some(last)) if last["status"] == "shipped" => called(&[("track", json!({"parcel": last["parcel"]}))]),
        (Some(next), _) => called(&[("get_order", json!({"id": next}))]),
        (None, _) => format!("{}, your orders number {}.", customer["name"].as_str().unwrap(), orders.len()),
    }
}

fn result(luck: &mut Luck, call: &Call) -> Value {
    match &*call.tool {
        "find_customer" if luck.below(6) == 0 => json!({"error": luck.pick(&["timeout", "not found"])}),
        "find_customer" => json!({"customer": {"id": id(luck, "C"), "name": luck.name()}}),
        "list_orders" => json!({"orders": (0..luck.below(4)).map(|_| id(luck, "O")).collect::<Vec<_>>()}),
        "get_order" => order(luck, call.arguments["id"].as_str().unwrap()),
        _ => json!({"reference": id(luck, "R")}),
    }
}

/// Each request of so many conversations, with its reply.
fn conversations(seed: u64, count: usize) -> Vec<(Turns, String)> {
    let (mut luck, mut all) = (Luck(seed << 32), Vec::new());
    for _ in 0..count {
        let said = format!("{} {}@mail.example please", luck.pick(&["Orders of", "Look up", "I am"]), luck.word());
        let mut turns = vec![(System, format!("You help the customers of shop {}", id(&mut luck, "S"))), (User, said)];
        loop {
            let reply = agent(&turns);
            all.push((turns.clone(), reply.clone()));
            let results =
                Vec::from_iter(Call::all_in(&reply).iter().map(|call| (Tool, result(&mut luck, call).to_string())));
            if results.is_empty() {
                break;
            }
            turns.extend([(Assistant, reply)].into_iter().chain(results));
        }
    }
    all
}

fn options() -> Value {
    let tool = |name: &&str| json!({"function": {"name": name, "annotations": {"readOnlyHint": *name != "escalate"}}});
    json!({"tools": TOOLS.iter().map(tool).collect::<Vec<_>>()})
}

static METHODS: LazyLock<Vec<Arc<dyn Method>>> =
    LazyLock::new(|| trained("steps", &followed(&options(), conversations(1, 300))));

fn step(turns: &Turns) -> Option<String> {
    answer(&METHODS, crate::harness::offering(&options(), turns))
}

/// A request that ends with an order under the limit that has been paid, and that order changed.
fn after_an_order(change: impl Fn(&mut Value)) -> Turns {
    let is_plain =
        |(turns, reply): &(Turns, String)| reply.contains("get_order") && turns[turns.len() - 1].1.contains("paid");
    let mut turns = conversations(2, 50).into_iter().find(is_plain).unwrap().0;
    let mut order = serde_json::from_str(&turns.pop().unwrap().1).unwrap();
    change(&mut order);
    [turns, vec![(Tool, order.to_string())]].concat()
}

#[test]
fn loops_branches_errors_and_reports_are_answered_for_new_customers_and_never_wrongly() {
    for seed in 10..13 {
        let all = conversations(seed, 60);
        let answered: Vec<_> = all.iter().filter_map(|(turns, reply)| Some((step(turns)?, reply))).collect();
        assert!(
            answered.iter().all(|(own, reply)| METHODS[0].agrees(reply, own, &Default::default())),
            "{answered:#?}"
        );
        assert!(answered.len() * 100 >= all.len() * 90, "{} of {}", answered.len(), all.len());
        for kind in ["get_credit", "get_order", "track", "escalate", "no account", "your orders"] {
            assert!(answered.iter().any(|(own, _)| own.contains(kind)), "{kind}");
        }
    }
}

#[test]
fn a_result_unlike_any_before_is_declined() {
    assert!(step(&after_an_order(|_| {})).is_some());
    let changes: [fn(&mut Value); 5] = [
        |order| order["status"] = "lost".into(),
        |order| order["fraud"] = true.into(),
        |order| order["total"] = (-5).into(),
        |order| drop(order.as_object_mut().unwrap().remove("status")),
        |order| *order = json!({"error": "forbidden"}),
    ];
    assert_eq!(changes.map(|change| step(&after_an_order(change))), [const { None }; 5]);
}

#[test]
fn a_number_between_two_branches_is_declined() {
    let at = |total: usize| step(&after_an_order(|order| order["total"] = total.into()));
    assert!(at(LIMIT - 30).unwrap().contains("get_order") && at(LIMIT + 42).unwrap().contains("escalate"));
    assert_eq!(at(LIMIT + 3), None);
}

#[test]
fn two_conditions_that_always_held_together_decline_where_they_part() {
    let asked = |at: usize, is_late: bool, is_heavy: bool| {
        let (said, order) = (format!("Where is A-{at}?"), json!({"id": format!("A-{at}")}));
        let result = json!({"parcel": format!("P-{at}"), "is_late": is_late, "is_heavy": is_heavy});
        vec![(User, said), (Assistant, called(&[("get_order", order)])), (Tool, result.to_string())]
    };
    let row = |at: usize| {
        let (is_late, parcel) = (at.is_multiple_of(2), json!({"parcel": format!("P-{at}")}));
        (asked(at, is_late, is_late), called(&[(if is_late { "get_credit" } else { "track" }, parcel)]))
    };
    let methods = trained("steps", &followed(&options(), (1000..1080).map(row).collect()));
    let is_answered = |(is_late, is_heavy)| {
        answer(&methods, crate::harness::offering(&options(), &asked(2000, is_late, is_heavy))).is_some()
    };
    assert_eq!(
        [(true, true), (false, false), (true, false), (false, true)].map(is_answered),
        [true, true, false, false]
    );
}

#[test]
fn two_addresses_in_one_message_are_declined() {
    let mut turns = conversations(3, 1).remove(0).0;
    assert!(step(&turns).is_some());
    turns[1].1 = turns[1].1.replace("please", "other@mail.example please");
    assert_eq!(step(&turns), None);
}

#[test]
fn a_message_far_from_all_the_others_is_declined_though_it_has_what_the_step_needs() {
    let mut turns = conversations(3, 1).remove(0).0;
    turns[1].1 += ", but look nothing up and only tell me when you open";
    assert_eq!(step(&turns), None);
}

#[test]
fn one_new_word_declines_a_first_step() {
    for verb in ["Forget", "Never look up", "Delete orders of"] {
        let mut turns = conversations(3, 1).remove(0).0;
        turns[1].1 = format!("{verb} bakezo@mail.example please");
        assert_eq!(step(&turns), None, "{verb}");
    }
}

#[test]
fn only_a_tool_without_the_annotation_may_change_something() {
    let all = METHODS.iter().flat_map(|method| method.describe(crate::harness::terms()).may_change);
    assert_eq!(Vec::from_iter(all), ["escalate"]);
}

#[test]
fn a_step_that_the_model_takes_at_random_is_not_answered() {
    let (mut all, mut luck) = (conversations(1, 200), Luck(7));
    for (_, reply) in all.iter_mut().filter(|(_, reply)| reply.contains("get_credit") && luck.below(4) == 0) {
        *reply =
            format!("Shall I look at {}?", (0..3).map(|at| Luck(at + reply.len() as u64).word()).collect::<String>());
    }
    let methods = trained("steps", &followed(&options(), all));
    let answers = conversations(4, 40)
        .into_iter()
        .filter_map(|(turns, _)| answer(&methods, crate::harness::offering(&options(), &turns)));
    let answers: Vec<String> = answers.collect();
    assert!(answers.len() > 40 && answers.iter().all(|own| !own.contains("get_credit")), "{answers:#?}");
}
