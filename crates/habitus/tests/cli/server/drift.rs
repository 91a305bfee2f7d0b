//! The model changes after a takeover. `bench/drift.py` measures the same at a rate.

use super::harness::{CHAT, Response, Server, chat, eventually, under, with};
use crate::harness::{Mind, assert_has, items, text};
use crate::model::{Model, Reply, say};
use crate::support_desk::{QUEUES, message};
use serde_json::json;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

const WRONG_MAX: usize = 60;

/// A job, as a request for each number and the reply to a text before and after the change.
struct Job {
    request: fn(usize) -> String,
    reply: fn(&str, bool) -> String,
    /// Enough requests for a takeover.
    lessons: usize,
}

const PRICES: Job = Job {
    request: |at| format!("What do {} tickets cost?", [2, 998].get(at).copied().unwrap_or(2 + at * 389 % 997)),
    reply: |asked, has_changed| {
        let count: usize = asked.split(' ').nth(2).and_then(|count| count.parse().ok()).unwrap_or(0);
        format!("${}", if has_changed { 19 } else { 17 } * count + 3)
    },
    lessons: 290,
};

fn queue_of(asked: &str) -> &'static str {
    QUEUES.iter().find(|(_, own)| own.iter().any(|complaint| asked.contains(complaint))).map_or("none", |own| own.0)
}

fn labels(reply: fn(&str, bool) -> String) -> Job {
    Job { request: |at| message(at % 1134).0, reply, lessons: 260 }
}

/// What the model does in place of replying.
type Fault = fn() -> Reply;

struct Shop {
    job: Job,
    mind: Mind,
    server: Server,
    has_changed: Arc<AtomicBool>,
    fault: Arc<Mutex<Option<Fault>>>,
}

impl Shop {
    fn after_a_takeover(job: Job) -> Self {
        let (has_changed, fault) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(None::<Fault>)));
        let (changed, faulty, reply) = (has_changed.clone(), fault.clone(), job.reply);
        let model = Model::new(move |prompt| {
            faulty.lock().unwrap().map_or_else(|| say(reply(prompt.last(), changed.load(SeqCst))), |fault| fault())
        });
        // No spot check is allowed, and audits need none.
        let mind = Mind::new().configured("[learning]\nspot_checks_per_hour = 0");
        let shop = Self { server: mind.with(&model).serve(), job, mind, has_changed, fault };
        (0..shop.job.lessons).for_each(|at| drop(shop.ask(at)));
        shop.mind.json(&["dream"]);
        let alone = (300..400).filter(|at| shop.ask(*at).needed_no_model()).count();
        assert!((75..98).contains(&alone), "{alone} of 100 were answered without the model");
        shop
    }

    fn ask(&self, at: usize) -> Response {
        self.server.post(CHAT, &under("Reply in one word.", &(self.job.request)(at)))
    }

    /// The ids of the wrong answers to so many requests after the change.
    fn wrong_after_the_change(&self, requests: usize, connections: usize) -> Vec<String> {
        self.has_changed.store(true, SeqCst);
        let (next, wrong) = (AtomicUsize::new(400), Mutex::new(Vec::new()));
        let ask = || {
            for at in std::iter::repeat_with(|| next.fetch_add(1, SeqCst)).take_while(|at| *at < 400 + requests) {
                let response = self.ask(at);
                if response.content() != (self.job.reply)(&(self.job.request)(at), true) {
                    wrong.lock().unwrap().push(response.header("x-habitus-id").to_owned());
                }
            }
        };
        std::thread::scope(|scope| (0..connections).for_each(|_| drop(scope.spawn(ask))));
        wrong.into_inner().unwrap()
    }

    fn warning(&self) -> String {
        eventually("the owner is told", || !self.warnings().is_empty());
        self.warnings().pop().unwrap()
    }

    /// The latest first.
    fn warnings(&self) -> Vec<String> {
        let all = self.server.get("/v1/mind/notifications").json();
        items(&all).iter().filter(|own| own["kind"] == "warning").map(|own| text(&own["text"]).to_owned()).collect()
    }
}

#[test]
fn a_new_price_costs_few_answers_and_the_owner_is_told_which_and_it_is_learned() {
    let shop = Shop::after_a_takeover(PRICES);
    let wrong = shop.wrong_after_the_change(300, 16);
    assert!(wrong.len() <= WRONG_MAX, "{}", wrong.len());
    let warning = shop.warning();
    assert_has(&warning, "has stopped");
    let listed: Vec<&str> = warning.rsplit(": ").next().unwrap().trim_end_matches('.').split(", ").collect();
    assert!(wrong.iter().all(|id| listed.contains(&id.as_str())), "{wrong:?} in {warning}");
    shop.mind.json(&["dream"]);
    (700..1000).for_each(|at| drop(shop.ask(at)));
    shop.mind.json(&["dream"]);
    let alone: Vec<usize> = (1000..1040).filter(|at| shop.ask(*at).needed_no_model()).collect();
    assert!(alone.len() >= 25, "{}", shop.mind.run(&["status"]).stdout);
    assert_eq!(shop.ask(alone[0]).content(), (PRICES.reply)(&(PRICES.request)(alone[0]), true));
    shop.mind.replays();
}

#[test]
fn renamed_labels_and_a_new_class_cost_few_answers_and_the_owner_is_told() {
    let changes: [fn(&str, bool) -> String; 4] = [
        |asked, has_changed| format!("{}{}", if has_changed { "team_" } else { "" }, queue_of(asked)),
        |asked, has_changed| queue_of(asked).replace("billing", if has_changed { "payments" } else { "billing" }),
        |asked, has_changed| {
            if has_changed && asked.contains("Lisbon") { "abroad" } else { queue_of(asked) }.to_owned()
        },
        |asked, has_changed| queue_of(asked).replace("account", if has_changed { "billing" } else { "account" }),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let shop = Shop::after_a_takeover(labels(change));
        let wrong = shop.wrong_after_the_change(500, 1).len();
        assert!(wrong <= WRONG_MAX, "change {number}: {wrong}");
        // A refit may learn a new class before audits have stopped the method.
        assert_has(&shop.warning(), if number == 2 { "last clean check" } else { "has stopped" });
    }
}

#[test]
fn a_new_class_that_the_method_declines_is_told_of_once_and_stops_nothing() {
    let shop = Shop::after_a_takeover(labels(|asked, _| {
        if asked.contains("gift") { "gifts" } else { queue_of(asked) }.into()
    }));
    let gift = |what: &str| {
        let response = shop.server.post(CHAT, &under("Reply in one word.", &format!("Do you wrap {what} as a gift?")));
        assert!(!response.needed_no_model());
        response.header("x-habitus-id").to_owned()
    };
    let told = || shop.warnings().len();
    let mut asked = ["socks", "a kettle", "books", "tulips"].map(gift).to_vec();
    shop.mind.json(&["dream"]);
    assert_eq!(told(), 0);
    asked.push(gift("a scarf"));
    assert_has(&shop.warning(), &format!("{}. That is a label which it never gave before", asked.join(", ")));
    assert!((400..440).all(|at| !shop.ask(at).needed_no_model()), "the next requests are audits");
    gift("candles");
    assert!((440..520).any(|at| shop.ask(at).needed_no_model()) && told() == 1);
    shop.mind.replays();
}

#[test]
fn with_the_model_down_an_imitation_answers_its_audits_and_with_replies_cut_off_it_answers_nothing() {
    let shop = Shop::after_a_takeover(PRICES);
    *shop.fault.lock().unwrap() = Some(|| Reply::Error(503));
    assert!((400..480).all(|at| shop.ask(at).content() == (PRICES.reply)(&(PRICES.request)(at), false)));
    *shop.fault.lock().unwrap() = Some(|| Reply::Cut("$"));
    let alone = (480..560).filter(|at| shop.ask(*at).needed_no_model()).count();
    assert!(alone < 19, "{alone} answers had no audit");
    let unstored = with(under("Reply in one word.", &(PRICES.request)(7)), json!({"store": false}));
    *shop.fault.lock().unwrap() = None;
    assert!((0..3).any(|at| shop.ask(at).needed_no_model()) && !shop.server.post(CHAT, &unstored).needed_no_model());
    shop.mind.replays();
}

#[test]
fn answers_wait_for_an_audit_that_is_slow_and_are_taken_back_if_it_stays_out() {
    let shop = Shop::after_a_takeover(PRICES);
    *shop.fault.lock().unwrap() = Some(|| Reply::Silent(std::sync::mpsc::channel().0));
    let before = shop.mind.status()["savings"]["without_model"].as_u64().unwrap();
    let request = |at| under("Reply in one word.", &(PRICES.request)(at));
    let _waiting: Vec<_> = (400..500).map(|at| shop.server.begin(&request(at))).collect();
    let events = || shop.mind.run(&["mind", "events", "--after", "0", "--only", "withdrawn"]).success();
    eventually("the late ones are taken back", || events().lines().count() >= 40);
    eventually("few are counted as answered", || {
        shop.mind.status()["savings"]["without_model"].as_u64().unwrap() - before <= 19 + 16
    });
}

#[test]
fn a_taught_rule_goes_on_when_the_model_leaves_it_and_the_owner_is_told_once() {
    let has_changed = Arc::new(AtomicBool::new(false));
    let changed = has_changed.clone();
    let model = Model::new(move |prompt| say((PRICES.reply)(prompt.last(), changed.load(SeqCst))));
    let rows: Vec<_> = (0..12).map(|at| ((PRICES.request)(at), (PRICES.reply)(&(PRICES.request)(at), false))).collect();
    let mind = Mind::taught(&rows);
    let (server, mut at) = (mind.with(&model).serve(), 12);
    let mut ask_until = |calls: usize| {
        eventually("the model was asked", || {
            at += 1;
            assert!(server.post(CHAT, &chat(&(PRICES.request)(at))).needed_no_model());
            model.calls() >= calls
        });
    };
    ask_until(2);
    has_changed.store(true, SeqCst);
    ask_until(9);
    let told = || {
        items(&server.get("/v1/mind/notifications").json())
            .iter()
            .filter(|own| text(&own["text"]).contains("goes on"))
            .count()
    };
    eventually("the owner is told", || told() > 0);
    assert_eq!(told(), 1);
}
