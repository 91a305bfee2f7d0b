//! What a backend gets, and what comes back from it.

use super::harness::{CHAT, Server, chat, under};
use crate::harness::{Mind, assert_has, assert_lacks, items, text};
use crate::model::{Model, Reply};
use crate::rules::{COUNTS, tickets};
use serde_json::json;

#[test]
fn unknown_fields_and_images_pass_unchanged_in_both_directions() {
    let body = r#"{"choices": [{"message": {"content": "A fern.", "mood": 1}, "finish_reason": "stop"}],  "timings": {"ms": 3}}"#;
    let model = Model::new(|_| Reply::Exactly(200, body.to_owned()));
    let server = Mind::taught(&tickets(&COUNTS[..10])).with(&model).serve();
    let image = json!({"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA", "detail": "low"}});
    let parts = json!([{"type": "text", "text": "What do 14 tickets cost?"}, image]);
    for content in [parts, "Name a plant.".into()] {
        let request =
            json!({"model": "m", "messages": [{"role": "user", "content": content, "name": "a"}], "top_k": 7});
        assert_eq!(server.post(CHAT, &request).body, body);
        assert_eq!(model.last_prompt().0, request);
    }
}

#[test]
fn images_options_and_formats_cross_between_the_dialects() {
    let (model, schema) = (Model::saying("{}"), json!({"type": "object"}));
    let message = json!({"role": "user", "content": "What is this?", "images": ["/9j/AAAA"]});
    let options = json!({"temperature": 0.5, "num_predict": 9});
    let request =
        json!({"model": "m:latest", "messages": [message], "stream": false, "options": options, "format": schema});
    assert_eq!(Mind::new().with(&model).serve().post("/api/chat", &request).json()["message"]["content"], "{}");
    let sent = model.last_prompt().0;
    assert_eq!(sent["messages"][0]["content"][1]["image_url"]["url"], "data:image/jpeg;base64,/9j/AAAA");
    assert_eq!([&sent["model"], &sent["max_tokens"]], [&json!("m"), &json!(9)]);

    assert_eq!(Mind::new().with(&model.as_ollama()).serve().post(CHAT, &sent).content(), "{}");
    let back = model.last_prompt().0;
    assert_eq!([&back["messages"][0], &back["format"]], [&message, &schema]);
    assert_eq!(back["options"], options);
}

#[test]
fn the_backend_gets_the_owners_key_and_never_the_clients() {
    let model = Model::saying("Hello.");
    let mind = Mind::new().with(&model);
    let server = Server::start(&mind, mind.command(&["serve", "--port", "0"]).env("HABITUS_BACKEND_KEY", "owners-key"));
    server.send("POST", CHAT, &[("authorization", "Bearer clients-key")], &chat("Hi").to_string()).json();
    assert_has(&model.last_prompt().1, "authorization: bearer owners-key");
    assert_lacks(&model.last_prompt().1, "clients-key");
}

#[test]
fn examples_go_after_the_clients_instructions() {
    let (system, model) = ("You sell tickets.", Model::saying("$130.50"));
    let mind = Mind::new().under(system);
    mind.teach(&tickets(&COUNTS[..10]));
    let response = mind.with(&model).serve().post(CHAT, &under(system, "What do 7.5 tickets cost?"));
    assert_eq!(response.header("x-habitus-path"), "guided");
    let prompt = model.last_prompt();
    let roles: Vec<&str> = prompt.turns().iter().map(|(role, _)| *role).collect();
    assert_eq!(roles, ["system", "user", "assistant", "user", "assistant", "user", "assistant", "user"]);
    assert_eq!(prompt.turns()[0].1, system);
}

#[test]
fn reasoning_reaches_the_client_and_is_never_the_answer() {
    let mind = Mind::new().for_its_owner();
    let server = mind.with(&Model::saying("<think>Latin, so -i.</think>\nCacti.")).serve();
    let response = server.ask("Plural of cactus?");
    assert_has(&response.content(), "Latin");
    server.post("/v1/feedback", &json!({"id": response.header("x-habitus-id"), "right": true})).json();
    mind.answers(&[("Plural of cactus?", "Cacti.")]);
}

#[test]
fn models_are_listed_in_both_dialects_whatever_the_backend() {
    let model = Model::saying("Hello.");
    for (backend, id, tag) in
        [(&model, "scripted", "scripted:latest"), (&model.as_ollama(), "scripted:1b", "scripted:1b")]
    {
        let server = Mind::new().with(backend).serve();
        let (models, tags) = (server.get("/v1/models").json(), server.get("/api/tags").json());
        assert_eq!(items(&models["data"]), [json!({"id": id, "object": "model", "created": 0, "owned_by": "habitus"})]);
        assert_eq!([text(&tags["models"][0]["name"]), text(&tags["models"][0]["model"])], [tag; 2]);
    }
}

#[test]
fn the_command_line_speaks_to_ollama() {
    let model = Model::saying("Cacti.");
    assert_eq!(Mind::new().with(&model.as_ollama()).ask("Plural of cactus?")["answer"], "Cacti.");
    assert_has(&model.last_prompt().1, "post /api/chat ");
    assert_eq!(model.last_prompt().0["model"], "scripted:1b");
}
