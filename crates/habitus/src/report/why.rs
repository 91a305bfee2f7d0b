//! Says in a sentence why a request went the way that it did, from its trace.

use habitus_core::cycle::{Past, Path};
use serde_json::Value;

fn step<'a>(steps: &'a [Value], name: &str) -> Option<&'a Value> {
    steps.iter().find(|own| own["step"] == name)
}

/// Why no method answered. It reads on from “because”. Older logs have only the methods' own reasons.
fn cause(steps: &[Value]) -> Option<String> {
    let given = step(steps, "model_call").or(step(steps, "declined")).and_then(|own| own["why"].as_str());
    let is_its_reason = |own: &&Value| own["step"] == "method_declined" && given.is_none_or(|why| own["why"] == why);
    let of_a_method = steps.iter().find(is_its_reason).and_then(|own| own["method"].as_str().zip(own["why"].as_str()));
    let why = match of_a_method {
        Some((method, why)) if !why.starts_with("method ") => format!("method {method} declined: {why}"),
        _ => given.or(of_a_method.map(|(_, why)| why))?.to_owned(),
    };
    Some(why.trim_end_matches('.').to_owned())
}

fn of_the_model(steps: &[Value]) -> String {
    if let Some(audit) = step(steps, "audited") {
        let (method, found) =
            (audit["method"].as_str().unwrap_or_default(), if audit["agreed"] == true { "agreed" } else { "differed" });
        return format!("The model answered because this was an audit of method {method}, and the two {found}.");
    }
    match cause(steps) {
        Some(cause) => format!("The model answered because {cause}."),
        None => "The model answered because no method did.".to_owned(),
    }
}

/// `text` is the answer, or why there is none.
pub fn of_an_answer(past: &Past, text: &str, steps: &[Value]) -> String {
    match (past.path, past.method) {
        (Path::Declined, _) => {
            format!("It had no model to go to, and was declined because {}.", cause(steps).as_deref().unwrap_or(text))
        }
        (Path::Guided, None) => of_the_model(steps),
        (Path::Guided, Some(method)) => {
            format!("The model read it as a new wording of method {method}, which worked out the answer.")
        }
        (_, Some(method)) if step(steps, "model_failed").is_some() => {
            format!("It was to be an audit, but the model was out of reach, so method {method} answered.")
        }
        (_, Some(method)) => format!("Method {method} recognized it and was sure enough, so the model was not asked."),
        (_, None) if past.result.is_none() => {
            "The mind answered from its memory, so the model was not asked.".to_owned()
        }
        (_, None) => "This very request has a taught or confirmed answer, so the model was not asked.".to_owned(),
    }
}

pub fn of_a_failure(steps: &[Value]) -> String {
    match cause(steps) {
        Some(cause) => format!("It went to the model because {cause}, and that call failed."),
        None => "It went to the model, and that call failed.".to_owned(),
    }
}
