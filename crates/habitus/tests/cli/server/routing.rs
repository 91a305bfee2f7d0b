//! Several backends: which gets a request, with which key, and what happens when it fails.

use super::harness::{CHAT, Server, chat, eventually, with};
use crate::harness::{Mind, assert_has, assert_lacks, items, row};
use crate::model::{Model, Reply, say};
use crate::rules::tickets_of_any_number;
use serde_json::{Value, json};

fn asking(model: &str) -> Value {
    with(chat("Tell a story."), json!({"model": model}))
}

fn serve(settings: &str, variables: &[(&str, &str)]) -> (Mind, Server) {
    let mind = Mind::new().with_model_flags(&[]).configured(settings);
    let server = Server::start(&mind, mind.command(&["serve", "--port", "0"]).envs(variables.iter().copied()));
    (mind, server)
}

#[test]
fn a_models_name_chooses_the_backend_and_each_gets_only_its_own_key_and_headers() {
    let (usual, big) = (Model::saying("usual"), Model::saying("big"));
    let vectors = Model::new(|_| Reply::Exactly(200, r#"{"data":[{"embedding":[0.50]}]}"#.to_owned()));
    let settings = format!(
        "[backend]\nurl = '{}'\n[embeddings]\nurl = '{}'\nmodel = 'e5'\n[[backends]]\nname = 'big'\nmodels = ['big-*', 'large']\n\
        url = '{}'\nkey_env = 'BIG_KEY'\nheaders = {{ X-Title = 'shop' }}\nheader_envs = {{ X-Gate = 'GATE' }}",
        usual.url, vectors.url, big.url
    );
    let (_mind, server) =
        serve(&settings, &[("HABITUS_BACKEND_KEY", "usual-key"), ("BIG_KEY", "big-key"), ("GATE", "open")]);
    let answers = ["big-1", "small", "large:latest"].map(|model| server.post(CHAT, &asking(model)).content());
    assert_eq!(answers, ["big", "usual", "big"]);
    ["bearer big-key", "x-title: shop", "x-gate: open"].iter().for_each(|line| assert_has(&big.last_prompt().1, line));
    assert_has(&usual.last_prompt().1, "bearer usual-key");
    assert_lacks(&usual.last_prompt().1, "x-gate");

    assert_has(&server.post("/v1/embeddings", &json!({"model": "any", "input": "Hi"})).body, "[0.50]");
    assert_eq!(vectors.last_prompt().0["model"], "e5");
    assert_lacks(&vectors.last_prompt().1, "authorization");
    let listed = server.get("/v1/models").json();
    assert_eq!(Vec::from_iter(items(&listed["data"]).iter().map(|model| &model["id"])), ["scripted", "large"]);
}

#[test]
fn with_no_default_backend_an_unknown_name_is_not_found() {
    let only = Model::saying("Hi.");
    let (_mind, server) = serve(&format!("[[backends]]\nname = 'a'\nmodels = ['scripted']\nurl = '{}'", only.url), &[]);
    server.post(CHAT, &asking("misspelt")).fails_with(404, "no backend has the model \"misspelt\"");
    assert_eq!(server.post(CHAT, &with(chat("Hi"), json!({"model": null}))).content(), "Hi.");
}

#[test]
fn a_fallback_answers_an_outage_and_another_models_reply_is_not_learned() {
    let first = Model::new(|prompt| Reply::Error(if prompt.last() == "Bad." { 400 } else { 503 }));
    let spare = Model::saying("spare");
    let settings = format!(
        "[backend]\nurl = '{}'\nfallback = ['spare']\n[[backends]]\nname = 'spare'\nurl = '{}'\nmodel = 'tiny'",
        first.url, spare.url
    );
    let (mind, server) = serve(&settings, &[]);
    assert_eq!((server.ask("Bad.").status, spare.calls()), (400, 0));
    (0..8).for_each(|n| assert_eq!(server.ask(&format!("Story {n}?")).content(), "spare"));
    assert_eq!(spare.last_prompt().0["model"], "tiny");
    assert!((4..9).contains(&first.calls()), "it rests after three failures: {}", first.calls());
    eventually("all are recorded", || mind.status()["requests"]["guided"] == 8);
    let store = rusqlite::Connection::open(mind.store_path()).unwrap();
    let count = |sql: &str| store.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap();
    assert_eq!(
        [count("SELECT count(result) FROM requests"), count("SELECT count(*) FROM calls WHERE model = 'tiny'")],
        [0, 8]
    );
    assert_eq!(server.get("/ready").json()["backends"]["spare"], "ok");
}

#[test]
fn a_clients_key_is_passed_only_where_the_owner_wants_and_ours_never() {
    let (first, spare) = (
        Model::new(|prompt| if prompt.last() == "Fail." { Reply::Error(500) } else { say("Hi.") }),
        Model::saying("Hi."),
    );
    let settings = format!(
        "[backend]\nurl = '{}'\npasses_client_key = true\nfallback = ['spare']\n[[backends]]\nname = 'spare'\nurl = '{}'\npasses_client_key = true",
        first.url, spare.url
    );
    let (_mind, server) =
        serve(&settings, &[("HABITUS_API_KEY", "ours-123456789012345"), ("HABITUS_BACKEND_KEY", "backends")]);
    let send = |headers: &[(&str, &str)], text: &str| server.send("POST", CHAT, headers, &chat(text).to_string());
    let both = [("x-habitus-key", "ours-123456789012345"), ("authorization", "Bearer theirs")];
    assert_eq!(send(&both[1..], "Hi").status, 401);
    let id = send(&both, "Hi").header("x-habitus-id").to_owned();
    assert_has(&first.last_prompt().1, "authorization: bearer theirs");
    for ours in [
        ("authorization", "Bearer ours-123456789012345"),
        ("x-api-key", "ours-123456789012345"),
        ("api-key", "ours-123456789012345"),
    ] {
        send(&[ours], "Hi").json();
        assert_has(&first.last_prompt().1, "authorization: bearer backends");
    }
    send(&both, "Fail.").json();
    assert_lacks(&spare.last_prompt().1, "theirs");
    first.prompts().iter().for_each(|prompt| assert_lacks(&prompt.1, "ours-1"));

    let judge = |key| {
        server.send(
            "POST",
            "/v1/feedback",
            &[both[0], ("authorization", key)],
            &json!({"id": id, "right": true}).to_string(),
        )
    };
    assert_eq!([judge("Bearer another").status, judge("Bearer theirs").status], [403, 200]);
}

#[test]
fn a_refused_key_or_a_dead_backend_is_not_ready_and_still_alive() {
    let model = Model::saying("Hi.");
    let (_mind, server) = serve(&format!("[backend]\nurl = '{}'", model.url), &[("HABITUS_BACKEND_KEY", "revoked")]);
    let ready = server.get("/ready");
    assert_eq!((ready.status, server.get("/health").status), (503, 200));
    assert_has(&ready.body, "refuses_the_key");
    ["/v1/models", "/api/tags"].iter().for_each(|path| assert_eq!(server.get(path).status, 401));

    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let (_mind, server) = serve(&format!("[backend]\nurl = 'http://{closed}/v1'"), &[]);
    assert_has(&server.get("/ready").body, r#""default":"failing""#);
    assert_eq!(Mind::new().serve().get("/ready").json()["status"], "ready");
}

#[test]
fn a_mistake_in_the_backends_is_named_at_the_start() {
    let faults = [
        ("[backend]\nurl = 'http://127.0.0.1:1/v1'\nfallback = ['spar']", "\"spar\""),
        ("[backend]\nprotocol = 'claude'", "takes openai, chat, anthropic"),
        ("[[backends]]\nurl = 'http://127.0.0.1:1/v1'", "needs a `name`"),
        ("[[backends]]\nname = 'a'\nurl = 'http://127.0.0.1:1/v1'\nheader_envs = { a = 'UNSET_1' }", "UNSET_1"),
    ];
    for (settings, message) in faults {
        Mind::new().with_model_flags(&[]).configured(settings).run(&["serve", "--port", "0"]).fails_with(message);
    }
}

#[test]
fn a_translated_setting_that_the_backend_refuses_is_left_out_from_then_on() {
    let model = Model::new(|prompt| match prompt.0.get("reasoning_effort") {
        Some(_) => Reply::Exactly(
            400,
            json!({"error": {"message": "Unrecognized request argument supplied: reasoning_effort"}}).to_string(),
        ),
        None => say("Hi."),
    });
    let server = Mind::new().with(&model).serve();
    let request = with(chat("Hi"), json!({"think": false, "stream": false, "options": {"top_k": 5}}));
    (0..2).for_each(|_| assert_eq!(server.post("/api/chat", &request).json()["message"]["content"], "Hi."));
    assert_eq!((model.calls(), &model.last_prompt().0["top_k"]), (3, &json!(5)));
    assert_eq!(server.post(CHAT, &with(chat("Hi"), json!({"reasoning_effort": "low"}))).status, 400);
}

#[test]
fn own_calls_take_the_clients_model_and_what_it_accepts() {
    let refusal = |message: &str| Reply::Exactly(400, json!({"error": {"message": message}}).to_string());
    let model = Model::new(move |prompt| match (prompt.0.get("max_tokens"), prompt.0.get("temperature")) {
        (Some(_), _) => refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        (_, Some(_)) => refusal("Unsupported value: 'temperature' does not support 0."),
        _ => say("Hello."),
    });
    let mind = Mind::new().with(&model);
    assert_has(&mind.run(&["ask", "Tell a story."]).success(), "Hello.");
    assert!(model.last_prompt().0["max_completion_tokens"].is_u64());

    let server = mind.serve();
    server.post(CHAT, &asking("the-clients")).json();
    eventually("it is recorded", || mind.status()["requests"]["guided"] == 2);
    let rows: Vec<_> = (10..22).map(|n| row(format!("Code of {n}?"), n * n * n % 97 + n * 7 % 11)).collect();
    mind.teach(&rows);
    let own: Vec<_> = model.prompts().into_iter().filter(|prompt| prompt.asks_for_code()).collect();
    assert!(!own.is_empty() && own.iter().all(|prompt| prompt.0["model"] == "the-clients"), "{own:?}");
}

#[test]
fn an_unread_route_goes_where_a_chat_with_its_model_would() {
    let [local, hosted] = [(); 2].map(|()| Model::new(|_| Reply::Exactly(200, "{}".to_owned())));
    let settings = format!(
        "[backend]\nurl = '{}'\n[[backends]]\nname = 'hosted'\nmodels = ['gpt-*']\nurl = '{}'",
        local.as_ollama().url,
        hosted.url
    );
    let (_mind, server) = serve(&settings, &[]);
    let calls_after = |body: Value| {
        server.post("/v1/completions", &body).json();
        [local.calls(), hosted.calls()]
    };
    assert_eq!(calls_after(json!({"model": "llama3.2", "prompt": "Private."})), [1, 0]);
    assert_eq!(calls_after(json!({"model": "gpt-5"})), [1, 1]);
    assert_eq!(calls_after(json!({})), [1, 2]);
}

#[test]
fn a_backend_that_is_down_is_not_taken_to_lack_a_route() {
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let (_mind, server) = serve(&format!("[backend]\nurl = 'http://{closed}/v1'"), &[]);
    let searching = json!({"model": "m", "input": "News?", "tools": [{"type": "web_search"}]});
    server.post("/v1/responses", &searching).fails_with(502, "does not answer");
}

#[test]
fn a_model_that_is_called_default_and_embeddings_with_no_model_reach_the_backend() {
    let model = Model::new(|prompt| match prompt.0.get("input") {
        Some(_) => Reply::Exactly(200, r#"{"data":[{"embedding":[0.50]}]}"#.to_owned()),
        None => say("Hi."),
    });
    let server = Mind::new().with(&model).serve();
    ["another", "default"].into_iter().for_each(|name| drop(server.post(CHAT, &asking(name))));
    assert_eq!(model.last_prompt().0["model"], "default");
    assert_has(&server.post("/v1/embeddings", &json!({"input": "Hi"})).body, "[0.50]");
}

#[test]
fn own_calls_go_only_to_the_providers_that_the_client_allows() {
    let model = Model::new(|prompt| match prompt.0.get("top_k") {
        Some(_) => Reply::Exactly(400, json!({"error": {"message": "Unknown parameter: 'top_k'."}}).to_string()),
        None => say("$0"),
    });
    let mind = Mind::taught(&tickets_of_any_number()).with(&model);
    let server = mind.serve();
    let provider = json!({"zdr": true, "only": ["a-provider-with-a-long-name", "another-provider-with-a-long-name"]});
    let ask = |count| with(chat(&format!("What do {count} tickets cost?")), json!({"provider": provider, "top_k": 5}));
    (41..200).for_each(|count| drop(server.post(CHAT, &ask(count))));
    let checks = || Vec::from_iter(model.prompts().into_iter().filter(|prompt| prompt.1.contains("spot_check")));
    eventually("a spot check is taken", || checks().iter().any(|prompt| prompt.0.get("top_k").is_none()));
    assert!(checks().iter().all(|prompt| prompt.0["provider"] == provider));

    // A new process has only the store to go by.
    drop(server);
    let before = model.calls();
    mind.teach(&Vec::from_iter((10..22).map(|n| row(format!("Code of {n}?"), n * n * n % 97 + n * 7 % 11))));
    let own = &model.prompts()[before..];
    assert!(!own.is_empty() && own.iter().all(|prompt| prompt.0["provider"] == provider), "{own:?}");
}
