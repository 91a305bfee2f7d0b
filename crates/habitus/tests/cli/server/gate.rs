//! A method answers only if it has accounted for the whole request.

use super::harness::{CHAT, Response, Server, chat, eventually, under, with};
use crate::harness::{Mind, Row, assert_has, items, row, text};
use crate::model::{Model, Prompt, say};
use crate::support_desk::{QUEUES, message};
use serde_json::{Value, json};

const OWN: &str = "The model's own answer.";

fn prints() -> Vec<Row> {
    [2, 15, 9, 31, 4, 22, 11, 40, 6, 27, 18, 35].map(|n| row(format!("Cost of {n} prints?"), 3 * n + 4)).into()
}

fn after(turns: &[(&str, &str)], request: &str) -> Value {
    let turns = turns.iter().copied().chain([("user", request)]);
    with(
        chat(""),
        json!({"messages": turns.map(|(role, content)| json!({"role": role, "content": content})).collect::<Value>()}),
    )
}

fn count_in(prompt: &Prompt) -> u32 {
    prompt.last().rsplit("Cost of ").next().unwrap().split(' ').next().unwrap().parse().unwrap()
}

fn queue_of(request: &str) -> &'static str {
    QUEUES.iter().find(|(_, complaints)| complaints.iter().any(|complaint| request.contains(complaint))).unwrap().0
}

#[track_caller]
fn goes_to_the_model(server: &Server, request: &Value) {
    let response = server.post(CHAT, request);
    assert_eq!((response.content().as_str(), response.header("x-habitus-path")), (OWN, "guided"), "{request}");
}

fn confirm(server: &Server, response: &Response) {
    server.post("/v1/mind/feedback", &json!({"id": response.header("x-habitus-id"), "right": true})).json();
}

#[test]
fn earlier_turns_and_later_instructions_send_a_request_to_the_model() {
    let mind = Mind::taught(&prints());
    let server = mind.with(&Model::saying(OWN)).serve();
    assert_eq!(server.ask("Cost of 7 prints?").content(), "25");
    let news = "Prints have gone up to 5 each.";
    goes_to_the_model(&server, &after(&[("user", news), ("assistant", "Understood.")], "Cost of 7 prints?"));
    goes_to_the_model(
        &server,
        &after(&[("user", "Hi"), ("assistant", "Hello."), ("system", news)], "Cost of 7 prints?"),
    );
    let id = server.post(CHAT, &after(&[("user", "Hi"), ("assistant", "Hello.")], "Cost of 7 prints?"));
    assert_has(&mind.run(&["trace", id.header("x-habitus-id")]).success(), "takes no account of the earlier turns");
    drop(server);
    mind.replays();
}

#[test]
fn history_stops_mattering_once_the_model_has_shown_that_and_not_if_it_differs() {
    for price_after_a_chat in [3, 5] {
        let model = Model::new(move |prompt| say(price_after_a_chat * count_in(prompt) + 4));
        let server = Mind::taught(&prints()).with(&model).serve();
        let chats = |n: u32| {
            after(
                &[("user", &format!("My name is guest {n}.")), ("assistant", "Hello.")],
                &format!("Cost of {} prints?", n + 2),
            )
        };
        assert!((0..20).all(|n| !server.post(CHAT, &chats(n)).needed_no_model()));
        for n in 20..30 {
            let response = server.post(CHAT, &chats(n));
            assert_eq!(response.content(), (price_after_a_chat * (n + 2) + 4).to_string());
            assert_eq!(response.needed_no_model(), price_after_a_chat == 3);
        }
        for news in
            ["Prints have gone up to 5 each.", "From now on every print is half price.", "All costs are in yen."]
        {
            let told = after(&[("user", news), ("assistant", "Understood.")], "Cost of 7 prints?");
            assert!(!server.post(CHAT, &told).needed_no_model(), "{news}");
        }
        let instructed = after(&[("user", "Hi"), ("assistant", "Hello."), ("system", "Add tax.")], "Cost of 7 prints?");
        assert!(!server.post(CHAT, &instructed).needed_no_model(), "nothing was shown of later instructions");
    }
}

#[test]
fn a_list_that_is_masked_as_devices_must_be_the_one_that_was_taught() {
    let list = |name: &str, price: u32| format!("Sell these:\n- names: {name}\n  price: {price}\nAdd 4 for postage.");
    let mind = Mind::new().under(&list("print", 3));
    mind.teach(&prints());
    mind.answers(&[("Cost of 7 prints?", "25")]);
    mind.under(&list("print", 9)).declines(&["Cost of 7 prints?"]);
    mind.under(&list("poster", 3)).declines(&["Cost of 7 prints?"]);
}

/// Has the model answer under these instructions until a method takes over.
fn taken_over(model: &Model, system: &str) -> (Mind, Server) {
    let mind = Mind::new().configured("[learning]\nmax_error = 0.05");
    let server = mind.with(model).serve();
    (0..130).for_each(|number| drop(server.post(CHAT, &under(system, &message(number).0))));
    mind.json(&["dream"]);
    assert!(
        (130..150).filter(|number| server.post(CHAT, &under(system, &message(*number).0)).needed_no_model()).count()
            >= 15
    );
    (mind, server)
}

#[test]
fn a_label_learned_under_one_date_is_not_given_under_another() {
    let ending =
        |date: &str| format!("The subscription ends on {date}. If it has ended, reply Expired, else name the queue.");
    let model = Model::new(|prompt| {
        say(if prompt.turns()[0].1.contains("2025") { "Expired" } else { queue_of(prompt.last()) })
    });
    let (_mind, server) = taken_over(&model, &ending("2027-08-01"));
    for number in 150..210 {
        assert_eq!(server.post(CHAT, &under(&ending("2025-02-14"), &message(number).0)).content(), "Expired");
    }
}

#[test]
fn a_record_never_carries_yesterdays_date() {
    let model =
        Model::new(|prompt| say(json!({"queue": queue_of(prompt.last()), "received": &prompt.turns()[0].1[9..19]})));
    let today = jiff::Zoned::now().date();
    let (mind, server) = taken_over(&model, &format!("Today is {today}. Route the message."));
    let next = today.tomorrow().unwrap();
    for number in 150..230 {
        let reply =
            server.post(CHAT, &under(&format!("Today is {next}. Route the message."), &message(number).0)).content();
        assert_has(&reply, &next.to_string());
        if [152, 170, 200].contains(&number) {
            mind.json(&["dream"]);
        }
    }
}

#[test]
fn a_label_outlives_the_day_once_the_date_is_shown_not_to_matter() {
    let on =
        |days: i32| format!("Today is {}. Name the queue.", jiff::Zoned::now().date() + jiff::Span::new().days(days));
    let (_mind, server) = taken_over(&Model::new(|prompt| say(queue_of(prompt.last()))), &on(-1));
    let is_local =
        |days: i32, number: usize| server.post(CHAT, &under(&on(days), &message(number).0)).needed_no_model();
    assert!((150..170).all(|number| !is_local(0, number)));
    (170..180).for_each(|number| _ = is_local(0, number));
    assert!((180..200).filter(|number| is_local(1, *number)).count() >= 15);
    assert!((200..205).all(|number| !is_local(-400, number)), "only a date near today is the clock");
}

#[test]
fn a_confirmed_answer_is_repeated_only_for_the_same_fields_and_speaker() {
    let server = Mind::new().with(&Model::saying(OWN)).serve();
    let spoken = |name: &str| json!({"model": "scripted", "messages": [{"role": "user", "name": name, "content": "What is my balance?"}]});
    let sourced = |source: &str| with(chat("What is the refund policy?"), json!({"data_sources": [{"index": source}]}));
    for (first, second) in [(spoken("Ann"), spoken("Bob")), (sourced("shoes"), sourced("flights"))] {
        confirm(&server, &server.post(CHAT, &first));
        assert!(server.post(CHAT, &with(first, json!({"temperature": 0.3, "user": "u7"}))).needed_no_model());
        goes_to_the_model(&server, &second);
    }
    let stored = |city: &str| json!({"model": "scripted", "input": "Weather?", "prompt": {"id": "p1", "variables": {"city": city}}});
    confirm(&server, &server.post("/v1/responses", &stored("Oslo")));
    assert!(server.post("/v1/responses", &stored("Oslo")).needed_no_model());
    assert!(!server.post("/v1/responses", &stored("Lima")).needed_no_model());
    let by =
        |name: &str| json!({"model": "scripted", "input": [{"role": "user", "name": name, "content": "My plan?"}]});
    confirm(&server, &server.post("/v1/responses", &by("Ann")));
    assert_eq!(["Ann", "Bob"].map(|name| server.post("/v1/responses", &by(name)).needed_no_model()), [true, false]);
}

#[test]
fn an_answer_that_was_marked_wrong_stays_so_under_a_field_that_does_not_matter() {
    let mind = Mind::new().configured("[learning]\nmax_error = 0.05");
    let server = mind.with(&Model::new(|prompt| say(queue_of(prompt.last())))).serve();
    let request =
        |number: usize, session: usize| with(under("Name the queue.", &message(number).0), json!({"session": session}));
    let ask = |number: usize| server.post(CHAT, &request(number, number));
    (0..130).for_each(|number| drop(ask(number)));
    mind.json(&["dream"]);
    let mut answers = (130..150).map(|number| (number, ask(number)));
    let (number, local) = answers.find(|(_, response)| response.needed_no_model()).unwrap();
    assert!(server.past_an_audit(&request(number, 1_000)).needed_no_model());
    server.post("/v1/feedback", &json!({"id": local.header("x-habitus-id"), "right": false})).json();
    assert!(!server.past_an_audit(&request(number, 1_001)).needed_no_model());
    assert!(answers.any(|(_, response)| response.needed_no_model()), "the method still answers others");
}

#[test]
fn an_imitation_does_not_answer_a_speaker_on_whom_its_trial_differed() {
    let is_staff = |prompt: &Prompt| prompt.0.to_string().contains("staff");
    let model = Model::new(move |prompt| say(if is_staff(prompt) { 0 } else { 3 * count_in(prompt) + 4 }));
    let mind = Mind::new().configured("[learning]\nmax_error = 0.1");
    let server = mind.with(&model).serve();
    let ask = |name: &str, at: usize| {
        let said = format!("Cost of {} prints?", 2 + at * 389 % 997);
        server.post(CHAT, &with(chat(""), json!({"messages": [{"role": "user", "name": name, "content": said}]})))
    };
    let guest = |at: usize| ["Ann", "Bob", "Cy"][at % 3];
    for at in 0..160 {
        ask(if [26, 31].contains(&at) { "staff" } else { guest(at) }, at);
        if at == 24 {
            mind.json(&["dream"]);
        }
    }
    mind.json(&["dream"]);
    assert!((160..170).any(|at| ask(guest(at), at).needed_no_model()));
    assert_eq!(ask("staff", 170).content(), "0");
}

#[test]
fn a_method_that_is_called_as_a_tool_has_no_other_part_to_account_for() {
    let mind = Mind::new().under("Today is 2026-03-05.\n- names: print\n  price: 3\nAdd 4 for postage.");
    mind.teach(&prints());
    let server = mind.serve();
    let call = |method: &str, params: Value| {
        let headers = [("accept", "application/json, text/event-stream"), ("content-type", "application/json")];
        let body = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        server.send("POST", "/mcp", &headers, &body.to_string()).json()["result"].clone()
    };
    let listed = call("tools/list", json!({}));
    let tool = items(&listed["tools"]).iter().find(|tool| text(&tool["description"]).contains("prints")).unwrap();
    let arguments = json!({text(&tool["inputSchema"]["required"][0]): 7});
    let result = call("tools/call", json!({"name": tool["name"], "arguments": arguments}));
    assert_eq!(result["structuredContent"]["answer"], "25", "{result}");
}

#[test]
fn unknown_fields_are_bounded_and_forgotten_and_their_credentials_never_stored() {
    let mind = Mind::new().with(&Model::saying(OWN));
    let (server, fact) = (mind.serve(), mind.remember("The boat is called Quillwort")["id"].clone());
    let fields = json!({"documents": ["The boat is called Quillwort"], "api_key": "sk-marigold"});
    goes_to_the_model(&server, &with(chat("Name a colour."), fields));
    let long = with(chat("Name a colour."), json!({"documents": ["larkspur ".repeat(10_000)]}));
    assert_eq!(server.post(CHAT, &long).content(), OWN);
    assert!(mind.files_with("marigold").is_empty() && mind.files_with("larkspur").is_empty());
    mind.json(&["forget", text(&fact)]);
    assert!(mind.files_with("quillwort").is_empty());
}

#[test]
fn a_reworded_request_gets_the_bare_result_within_the_clients_limits() {
    let model = Model::new(|prompt| match prompt.offered_function() {
        Some(name) => say(format!("{name}(14)")),
        None => say(prompt.shown_result().unwrap_or(OWN)),
    });
    let mind = Mind::taught(&prints());
    let server = mind.with(&model).serve();
    let reworded = |limits: Value| with(chat("How much do 14 prints cost?"), limits);
    let response = server.post(CHAT, &reworded(json!({"max_tokens": 3, "stop": ["("]})));
    assert_eq!(response.content(), "46");
    assert_has(&mind.run(&["trace", response.header("x-habitus-id")]).success(), "(14) = 46");
    goes_to_the_model(&server, &reworded(json!({"stop": ["6"]})));
    goes_to_the_model(&server, &reworded(json!({"documents": ["Prints are free."]})));
}

#[test]
fn the_minds_own_replies_pass_the_gate_too() {
    let server = Mind::new().for_its_owner().with(&Model::saying(OWN)).serve();
    assert!(server.ask("What was changed today?").needed_no_model());
    goes_to_the_model(&server, &with(chat("What was changed today?"), json!({"max_tokens": 4})));
    goes_to_the_model(&server, &with(chat("What was changed today?"), json!({"documents": ["A diary."]})));
}

#[test]
fn text_that_looks_like_a_call_stays_text() {
    const WRITTEN: &str = r#"{"name":"refund","arguments":{"order":7}}"#;
    let server = Mind::new().with(&Model::saying(WRITTEN)).serve();
    let tools =
        json!({"tools": [{"type": "function", "function": {"name": "refund", "parameters": {"type": "object"}}}]});
    let request = with(chat("Show me what a refund of order 7 would look like"), tools);
    confirm(&server, &server.post(CHAT, &request));
    let again = server.post(CHAT, &request);
    assert!(again.needed_no_model() && again.json()["choices"][0]["message"]["tool_calls"].is_null());
    assert_eq!(again.content(), WRITTEN);
}

#[test]
fn text_that_looks_like_a_call_does_not_become_one_once_its_tool_is_offered() {
    const WRITTEN: &str = r#"{"name": "set_volume", "arguments": {"to": 10}}"#;
    let server = Mind::new().with(&Model::saying(WRITTEN)).serve();
    confirm(&server, &server.ask("Set the volume to 10"));
    let tools = json!({"tools": [{"type": "function", "function": {"name": "set_volume"}}]});
    let response = server.post(CHAT, &with(chat("Set the volume to 10"), tools));
    assert!(response.json()["choices"][0]["message"]["tool_calls"].is_null(), "{}", response.body);
}

#[test]
fn any_change_to_a_part_that_a_method_does_not_read_makes_it_decline() {
    let mut luck = fastrand::Rng::with_seed(13);
    let request = |[day, hour, device, state, room, tool, name, source]: [u32; 8], earlier: &[Value], said: &str| {
        let system = format!(
            "It is 2026-03-{:02} at {:02}:15.\n- names: Printer {device}\n  state: {state}\nYou are in area Shop {room}.\nBe brief.",
            day + 1,
            hour + 1
        );
        let last = json!({"role": "user", "name": format!("guest{name}"), "content": said});
        let messages = [&[json!({"role": "system", "content": system})], earlier, &[last]].concat();
        let tools = json!([{"type": "function", "function": {"name": format!("tool{tool}")}}]);
        json!({"model": "scripted", "messages": messages, "tools": tools, "source": source})
    };
    let mind = Mind::new();
    let rows = prints()
        .into_iter()
        .map(|(input, output)| json!({"request": request([0; 8], &[], &input), "response": output}));
    mind.json(&["teach", mind.write("rows.jsonl", rows.map(|row| format!("{row}\n")).collect::<String>())]);
    let server = mind.serve();
    for _ in 0..150 {
        let (count, mut parts, mut earlier) = (luck.u32(2..40), [0; 8], Vec::new());
        let said = format!("Cost of {count} prints?");
        assert_eq!(server.post(CHAT, &request(parts, &earlier, &said)).content(), (3 * count + 4).to_string());
        match luck.usize(..10) {
            8 => earlier
                .extend(["user", "assistant"].map(|role| json!({"role": role, "content": luck.u32(..).to_string()}))),
            9 => earlier
                .extend(["user", "system"].map(|role| json!({"role": role, "content": luck.u32(..).to_string()}))),
            part => parts[part] = luck.u32(1..20),
        }
        server.post(CHAT, &request(parts, &earlier, &said)).fails_with(422, "declined");
    }
}

#[test]
fn a_seed_makes_the_same_answers_be_spot_checked() {
    let checked = || {
        let (model, mind) = (Model::new(|prompt| say(3 * count_in(prompt) + 4)), Mind::taught(&prints()));
        let server = mind.with(&model).serve();
        let is_queued = |count: &u32| {
            let id = server.ask(&format!("Cost of {count} prints?")).header("x-habitus-id").to_owned();
            server.get(&format!("/v1/mind/requests/{id}")).body.contains("spot_check_queued")
        };
        let queued: Vec<u32> = (41..140).filter(is_queued).collect();
        eventually("each is put to the model", || model.calls() == queued.len());
        assert_eq!(text(&mind.method()["stage"]), "active");
        queued
    };
    let first = checked();
    assert!(!first.is_empty() && first == checked(), "{first:?}");
}
