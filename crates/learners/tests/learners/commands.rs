use crate::harness::{Bare, MAX_ERROR, answer, answer_to, taught, terms, trained};
use habitus_method::conversation::{Conversation, Role};
use habitus_method::gate::{Outcome, Part};
use habitus_method::tools::{Call, Round};
use habitus_method::{Query, Request, TrainingSet};
use serde_json::json;

const LAMPS: [&str; 7] =
    ["Desk Lamp", "Porch Light", "Night Light", "Floor Lamp", "Wall Light", "Oven Light", "Reading Lamp"];

fn saying(text: &str) -> Conversation {
    let devices: String = LAMPS.iter().map(|name| format!("- names: {name}\n  domain: light\n")).collect();
    Conversation { tools: Some(r#"{"tools":[]}"#.to_owned()), ..Conversation::single(Some(&devices), text) }
}

fn call(tool: &str, name: &str) -> String {
    json!({"name": tool, "arguments": {"name": name}}).to_string()
}

fn lessons() -> TrainingSet {
    let both = |name: &&str| {
        [("on", "TurnOn"), ("off", "TurnOff")]
            .map(|(word, tool)| (saying(&format!("turn {word} the {}", name.to_lowercase())), call(tool, name)))
    };
    taught(LAMPS[..6].iter().flat_map(both))
}

#[test]
fn a_wording_serves_a_device_that_was_never_named_and_no_look_alike() {
    let methods = trained("commands", &lessons());
    assert_eq!(answer(&methods, saying("turn off the reading lamp")), Some(call("TurnOff", "Reading Lamp")));
    for unknown in ["turn off the garden lamp", "don't turn off the desk lamp", "turn off the desk lamp at noon"] {
        assert_eq!(answer(&methods, saying(unknown)), None, "{unknown}");
    }
}

#[test]
fn a_reply_to_a_question_is_no_command() {
    let mut request = saying("turn off the desk lamp");
    request.turns.insert(1, (Role::Assistant, "What shall I write on the note?".to_owned()));
    assert_eq!(answer(&trained("commands", &lessons()), request), None);
}

#[test]
fn each_tool_is_a_method_and_all_share_their_checks() {
    let methods = trained("commands", &lessons());
    assert_eq!(methods.iter().map(|method| method.describe(terms()).name).collect::<Vec<_>>(), ["TurnOff", "TurnOn"]);
    assert_eq!(methods[0].checks(terms()).iter().filter(|(_, outcome)| *outcome == Outcome::Agreed).count(), 12);
    assert!(
        methods[0].reads(Part::Devices) && !methods[0].reads(Part::DeviceDetails) && !methods[0].reads(Part::Tools)
    );
}

#[test]
fn a_confirmation_quotes_its_call_and_follows_only_a_round() {
    let (request, made) = (Request::from(saying("Hi")), |name| Call::only_in(&call("TurnOn", name)).unwrap());
    let row = |name: &&str| {
        let turns = [(Role::User, "Hi"), (Role::Assistant, &call("TurnOn", name)), (Role::Tool, "ok")];
        (turns.map(|(role, text)| (role, text.to_owned())).into(), format!("{name} is on."))
    };
    let mut set = crate::harness::followed(&request.options, LAMPS[..4].iter().map(row).collect());
    set.rounds.iter_mut().for_each(|round| round.scene = request.scene.clone());
    let methods = trained("confirmations", &TrainingSet { imitates: None, ..set });
    let round = Round { said: "turn on the oven light".to_owned(), call: made("Oven Light"), result: "ok".to_owned() };
    let mut query = Query::new(&request, &round.said, MAX_ERROR);
    assert_eq!(answer_to(&methods, &query, &mut Bare(None)), None);
    query.follows = Some(&round);
    assert_eq!(answer_to(&methods, &query, &mut Bare(None)).as_deref(), Some("Oven Light is on."));
}
