use super::*;
use crate::{StoredResponse, is_our_response, items};
use habitus_method::Output;

fn asking(said: &str, previous: Option<&StoredResponse>) -> Incoming {
    let previous = previous.map(|response| &response.id);
    incoming(
        Face::Responses,
        &json!({"instructions": format!("For {said}"), "input": said, "previous_response_id": previous}),
    )
}

/// As it comes back from the store. With an id, the backend answered.
fn answered(said: &str, previous: Option<&StoredResponse>, id: Option<&str>) -> StoredResponse {
    let request = asking(said, previous);
    let mut writer = Writer::new(&request);
    writer.stored(true);
    let mut object = writer.response_object(&Output::written(&said.to_uppercase()).into()).unwrap();
    assert!(is_our_response(writer.id()) && object["store"] == true);
    crate::carry(&mut object, "id", &id.into());
    serde_json::from_str(&serde_json::to_string(&StoredResponse::new(&request, object)).unwrap()).unwrap()
}

fn following(chain: &[StoredResponse]) -> Incoming {
    let mut request = asking("z", chain.last());
    request.follow(chain.to_vec());
    request
}

fn texts(list: &Value) -> String {
    let said = |item: &Value| item["content"].as_str().or(item["content"][0]["text"].as_str()).unwrap().to_owned();
    items(list).iter().map(said).collect::<Vec<_>>().join("|")
}

#[test]
fn a_chain_is_the_whole_history_and_a_backend_gets_what_it_lacks() {
    let a = answered("a", None, None);
    let b = answered("b", Some(&a), Some("resp_b"));
    let c = answered("c", Some(&b), None);
    let (chain, plain) = ([a, b, c], Guidance::default());
    let request = following(&chain);
    assert_eq!(request.conversation.as_ref().unwrap().turns.len(), 8);
    assert_eq!(texts(&guided(&request, Face::Chat, &plain)["messages"]), "For z|a|A|b|B|c|C|z");
    let native = guided(&request, Face::Responses, &plain);
    assert_eq!((texts(&native["input"]), &native["previous_response_id"]), ("c|C|z".to_owned(), &json!("resp_b")));
    assert_eq!(texts(&guided(&request, Face::Responses, &guidance(1))["input"]), "c|C|Q|A|Note. z");
    let native = guided(&following(&chain[..1]), Face::Responses, &guidance(1));
    assert_eq!((texts(&native["input"]), native.get("previous_response_id")), ("Q|A|a|A|Note. z".to_owned(), None));
    let request = following(&chain[..2]);
    assert_eq!(guided(&request, Face::Responses, &plain), *request.body);

    let cut = following(&chain[2..]);
    assert!(cut.conversation.is_err());
    assert_eq!(guided(&cut, Face::Responses, &plain)["previous_response_id"], "resp_b");
    for (request, to) in [(cut, Face::Chat), (asking("z", chain.last()), Face::Responses)] {
        assert_eq!(
            request.outgoing(to, &plain, &Changes::default()).unwrap_err().code,
            Some("previous_response_not_found")
        );
    }
    assert!(following(&[chain[0].clone(), chain[2].clone()]).conversation.is_err());
}

#[test]
fn a_reference_to_our_item_is_resolved() {
    let first = answered("a", None, None);
    let reference = json!({"type": "item_reference", "id": first.object()["output"][0]["id"]});
    let mut request = incoming(Face::Responses, &json!({"input": [user("a"), reference, user("b")]}));
    assert_eq!(request.referenced_responses(), std::slice::from_ref(&first.id));
    assert!(
        request.conversation.is_err()
            && request.outgoing(Face::Responses, &Guidance::default(), &Changes::default()).is_err()
    );
    request.resolve(&[first]);
    assert!(request.conversation.is_ok());
    assert_eq!(texts(&guided(&request, Face::Responses, &Guidance::default())["input"]), "a|A|b");

    let stored = StoredResponse::new(&request, json!({"id": "resp_b"}));
    assert_eq!(texts(&stored.input_page(false, None, 20)["data"]), "b|A|a");
    let page = stored.input_page(true, None, 2);
    assert_eq!((texts(&page["data"]), &page["has_more"]), ("a|A".to_owned(), &json!(true)));
    assert_eq!(texts(&stored.input_page(true, page["last_id"].as_str(), 2)["data"]), "b");
}

#[test]
fn examples_follow_instructions_in_any_place_and_precede_reasoning() {
    let (rule, thought) =
        (json!({"role": "developer", "content": "D"}), json!({"type": "reasoning", "id": "rs_1", "summary": []}));
    let asked = |parts: Value| json!({"instructions": "S", "input": [rule, thought, assistant("Hello"), user(parts)]});
    let part = |text: &str| json!({"type": "input_text", "text": text});
    let input =
        guided(&incoming(Face::Responses, &asked(json!([part("Hi")]))), Face::Responses, &guidance(1))["input"].take();
    assert_eq!(
        input,
        json!([
            rule,
            user("Q"),
            assistant("A"),
            thought,
            assistant("Hello"),
            user(json!([part("Note. "), part("Hi")]))
        ])
    );
}

#[test]
fn a_live_stream_is_read_as_it_comes_and_may_fail() {
    let opening = [
        json!({"type": "response.created", "response": {"id": "resp_1", "status": "in_progress", "error": null}}),
        json!({"type": "response.output_text.delta", "delta": "Hel"}),
    ];
    let reply = gathered(Face::Responses, &opening);
    assert_eq!((reply.id.as_str(), reply.text.as_str(), reply.finish), ("resp_1", "Hel", None));
    for end in [
        json!({"type": "error", "message": "Gone"}),
        json!({"type": "response.failed", "response": {"status": "failed", "output": [], "error": {"message": "Gone"}}}),
    ] {
        assert!(Face::Responses.error_in(&end));
        let reply = gathered(Face::Responses, &[&opening[..], &[end]].concat());
        assert_eq!((reply.error.as_str(), reply.finish_reason()), ("Gone", "error"));
    }
}
