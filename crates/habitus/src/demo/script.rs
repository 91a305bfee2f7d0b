//! The demo's made-up shop: what its customers ask, and what its scripted model replies.

use fastrand::Rng;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub const MODEL: &str = "scripted-model";
/// Of a million tokens, in and out.
pub const PRICES: (f64, f64) = (2.5, 10.0);
const ROUTING: &str = "Route each support ticket to a queue. The queues are billing, delivery, returns, repairs and account. Reply with the queue's name alone, or with other if none fits.";
const QUOTING: &str =
    "Quote the delivery charge for a parcel. It is $3.50, and $1.20 for each kilogram. Reply with the amount alone.";
const TICKET_SHARE: f64 = 0.7;
/// The tickets that have two complaints. The later one decides their queue.
const MIXED_SHARE: f64 = 0.006;
/// They are there to fill the queue of disagreements. Among the first checks, they would put the proof off.
const REQUESTS_BEFORE_MIXED: usize = 1200;
/// The calls on which the model picks a queue at random.
const SLIP_SHARE: f64 = 0.02;
const POUNDS_IN_A_KILOGRAM: f64 = 2.20462;

#[derive(Clone)]
pub struct Question {
    pub instructions: &'static str,
    pub text: String,
}

impl Question {
    pub fn body(&self, user: &str) -> Value {
        let messages =
            json!([{"role": "system", "content": self.instructions}, {"role": "user", "content": self.text}]);
        json!({"model": MODEL, "user": user, "messages": messages})
    }
}

#[derive(Deserialize)]
pub struct Script {
    things: Vec<String>,
    openings: Vec<String>,
    closings: Vec<String>,
    queues: BTreeMap<String, Vec<String>>,
}

fn quote(weight: &str) -> Question {
    Question { instructions: QUOTING, text: format!("How much is delivery for a parcel of {weight}?") }
}

fn ticket(text: &str) -> Question {
    Question { instructions: ROUTING, text: text.to_owned() }
}

/// For each job: a request that is in no traffic, and one that only looks like it.
pub fn finale() -> [[Question; 2]; 2] {
    [
        [
            ticket("Good evening. I was charged twice for the toaster."),
            ticket("Good evening. I was asked twice for an interview. Are you hiring?"),
        ],
        [quote("17.25 kg"), quote("17.25 lb")],
    ]
}

fn charge(text: &str) -> Option<String> {
    let (amount, unit) = text.strip_suffix('?')?.rsplit_once(" of ")?.1.split_once(' ')?;
    let kilograms = amount.parse::<f64>().ok()? / if unit == "lb" { POUNDS_IN_A_KILOGRAM } else { 1.0 };
    Some(format!("${:.2}", 3.5 + 1.2 * kilograms))
}

impl Script {
    pub fn new() -> Self {
        toml::from_str(include_str!("tickets.toml")).expect("the demo's tickets are valid")
    }

    fn complaint(&self, random: &mut Rng) -> String {
        let complaints = random.choice(self.queues.values()).into_iter().flatten();
        let complaint = random.choice(Vec::from_iter(complaints)).cloned().unwrap_or_default();
        complaint.replace("{}", &self.things[random.usize(..self.things.len())])
    }

    /// The one after so many `earlier` ones.
    pub fn question(&self, earlier: usize, random: &mut Rng) -> Question {
        if random.f64() >= TICKET_SHARE {
            return quote(&format!("{} kg", f64::from(random.u32(1..=400)) / 10.0));
        }
        let is_mixed = earlier >= REQUESTS_BEFORE_MIXED && random.f64() < MIXED_SHARE;
        let complaints = Vec::from_iter((0..1 + usize::from(is_mixed)).map(|_| self.complaint(random)));
        let [opening, closing] = [&self.openings, &self.closings].map(|all| &all[random.usize(..all.len())]);
        ticket(&format!("{opening}{}{closing}", complaints.join(" Also: ")))
    }

    /// What the model says when it does not slip.
    pub fn usual_reply(&self, text: &str) -> String {
        let last = text.rsplit(" Also: ").next().unwrap_or(text);
        let is_in_it = |complaint: &String| complaint.split("{}").all(|part| last.contains(part));
        let queue =
            || self.queues.iter().find(|(_, complaints)| complaints.iter().any(is_in_it)).map(|(name, _)| name.clone());
        charge(text).or_else(queue).unwrap_or_else(|| "other".to_owned())
    }

    /// A chat completion. As real models do, it sometimes slips, and varies the spelling of a label.
    pub fn response(&self, request: &Value, random: &mut Rng) -> Value {
        let messages = habitus_protocol::items(&request["messages"]);
        let mut reply = self.usual_reply(messages.last().and_then(|last| last["content"].as_str()).unwrap_or_default());
        let is_of_the_shop = messages
            .first()
            .and_then(|own| own["content"].as_str())
            .is_some_and(|own| own.starts_with(ROUTING) || own.starts_with(QUOTING));
        if !is_of_the_shop {
            reply =
                "I am only a script, and know nothing but this shop's tickets and its charges for parcels.".to_owned();
        } else if self.queues.contains_key(&reply) {
            reply = random.choice(self.queues.keys()).filter(|_| random.f64() < SLIP_SHARE).cloned().unwrap_or(reply);
            reply += if random.f64() < 0.1 { "." } else { "" };
        }
        let tokens = habitus_method::conversation::estimated_tokens;
        let read = tokens(messages.iter().filter_map(|own| own["content"].as_str()).map(str::len).sum());
        json!({
            "object": "chat.completion",
            "model": MODEL,
            "choices": [{"index": 0, "message": {"role": "assistant", "content": reply}, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": read, "completion_tokens": tokens(reply.len())},
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_model_knows_each_complaint_and_no_request_of_the_finale_is_in_the_traffic() {
        let (script, mut random) = (Script::new(), Rng::with_seed(1));
        for (queue, complaints) in &script.queues {
            assert!(complaints.iter().all(|own| script.usual_reply(&own.replace("{}", "tent")) == *queue), "{queue}");
        }
        let asked = Vec::from_iter((0..20_000).map(|at| script.question(at, &mut random).text));
        assert!(finale().iter().flatten().all(|own| !asked.contains(&own.text)));
        assert_eq!([quote("10 kg"), quote("10 lb")].map(|own| script.usual_reply(&own.text)), ["$15.50", "$8.94"]);
    }
}
