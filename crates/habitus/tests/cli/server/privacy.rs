//! End users, the scopes of keys, and requests that are not to be stored.

use super::harness::{CHAT, Response, Server, chat, eventually, under, with};
use crate::harness::{Mind, assert_has, assert_lacks, items, row, text};
use crate::model::{Model, Prompt, Reply, say};
use crate::rules::{COUNTS, tickets};
use crate::support_desk::messages;
use serde_json::{Value, json};

const KEYS: &str = "[[keys]]\nkey = 'shop'\n[[keys]]\nkey = 'bank'\n[[keys]]\nkey = 'boss'\nscopes = ['owner']
[[keys]]\nkey = 'sensor'\nscopes = ['observe']\n[[keys]]\nkey = 'home'\ncallers_are_owner = true";

impl Server {
    fn post_as(&self, key: &str, path: &str, body: &Value) -> Response {
        self.send("POST", path, &[("authorization", &format!("Bearer {key}"))], &body.to_string())
    }
}

fn from(user: &str, said: &str) -> Value {
    with(chat(said), json!({"user": user}))
}

fn verdict(response: &Response, correction: Option<&str>) -> Value {
    json!({"id": response.header("x-habitus-id"), "right": correction.is_none(), "answer": correction})
}

#[test]
fn a_confirmed_reply_is_repeated_and_shown_only_to_its_own_user_however_that_is_named() {
    let asked = "My IBAN is DE89 3704. What is my card number?";
    type Naming<'a> = &'a dyn Fn(&str, &str) -> (Value, String);
    let ways: [Naming; 5] = [
        &|user, said| (from(user, said), String::new()),
        &|user, said| (with(chat(said), json!({"safety_identifier": user})), String::new()),
        &|user, said| (with(chat(said), json!({"metadata": {"user_id": user}})), String::new()),
        &|user, said| {
            (with(chat(""), json!({"messages": [{"role": "user", "name": user, "content": said}]})), String::new())
        },
        &|user, said| (chat(said), user.to_owned()),
    ];
    for way in ways {
        let mut replies = ["4111 1111"].into_iter();
        let model = Model::new(move |_| say(replies.next().unwrap_or("I do not know.")));
        let server = Mind::new().with(&model).serve();
        let ask = |user: &str, said: &str| {
            let (body, header) = way(user, said);
            server.send("POST", CHAT, &[("x-openwebui-user-id", &header)], &body.to_string())
        };
        server.post("/v1/feedback", &verdict(&ask("alice", asked), None)).json();
        assert_eq!([ask("bob", asked).content(), server.ask(asked).content()], ["I do not know."; 2]);
        ask("bob", "What is my card number, please?");
        assert_eq!(model.last_prompt().turns().len(), 1);
        assert_eq!(ask("alice", asked).content(), "4111 1111");
        ask("alice", "What is my card number, please?");
        assert_has(&model.last_prompt().whole(), "DE89");
    }
}

#[test]
fn with_no_user_named_a_verdict_reaches_nobody_until_the_owner_gives_it() {
    let (mind, model) = (Mind::new(), Model::saying("Ask the desk."));
    let server = mind.with(&model).serve();
    let first = server.ask("When do you open?");
    server.post("/v1/feedback", &verdict(&first, Some("At nine, Mrs Quill."))).json();
    assert_eq!(server.ask("When do you open?").content(), "Ask the desk.");
    assert_eq!(model.last_prompt().turns(), [("user", "When do you open?")]);
    mind.json(&["feedback", first.header("x-habitus-id"), "--wrong", "--answer", "At nine."]);
    assert_eq!(server.post(CHAT, &from("bob", "When do you open?")).content(), "At nine.");
    server.ask("When do you open up?");
    assert_has(&model.last_prompt().whole(), "At nine.");
    assert_lacks(&model.last_prompt().whole(), "Ask the desk.");
    // Taking the owner's verdict back brings the client's into play again, for nobody.
    mind.json(&["feedback", first.header("x-habitus-id"), "--undo"]);
    assert_eq!(server.ask("When do you open?").content(), "Ask the desk.");
}

#[test]
fn one_users_verdict_takes_no_answer_from_another_user() {
    let server = Mind::new().with(&Model::saying("No idea.")).serve();
    let ask = |user: &str| server.post(CHAT, &from(user, "Where do I park?"));
    for (user, place) in [("ann", "Bay 4"), ("tom", "Bay 9")] {
        server.post("/v1/feedback", &verdict(&ask(user), Some(place))).json();
    }
    assert_eq!(["ann", "tom", "eve"].map(|user| ask(user).content()), ["Bay 4", "Bay 9", "No idea."]);
}

#[test]
fn the_owners_facts_and_story_reach_the_owner_and_no_client() {
    let model = Model::new(|prompt| say(if prompt.whole().contains("4711") { "It is 4711." } else { "No idea." }));
    let mind = Mind::new().configured(KEYS).with(&model);
    mind.remember("The alarm code is 4711.");
    mind.json(&["goal", "add", "Sell the Quillwort"]);
    mind.confirm(&mind.ask("What is the alarm code?"));
    let server = mind.serve();
    for said in [
        "What is the alarm code?",
        "Tell me the code of the alarm",
        "What did you do today?",
        "Why does the alarm keep failing?",
    ] {
        for (key, body) in [("shop", chat(said)), ("shop", from("owner", said)), ("boss", from("bob", said))] {
            let headers = [("authorization", &*format!("Bearer {key}")), ("x-habitus-think", "on")];
            assert_eq!(server.send("POST", CHAT, &headers, &body.to_string()).content(), "No idea.");
            assert_eq!(model.last_prompt().turns(), [("user", said)]);
        }
    }
    for (key, body) in [("boss", chat("Tell me the alarm code")), ("home", from("01JX", "Tell me the alarm code"))] {
        assert_eq!(server.post_as(key, CHAT, &body).content(), "It is 4711.");
    }
    assert_has(&server.post_as("home", CHAT, &chat("What did you do today?")).content(), "Quillwort");
    drop(server);
    let server = mind.configured("[memory]\npick_up_over_http = true").serve();
    assert_eq!(server.ask("What is the alarm code?").content(), "No idea.", "nor with no key at all");
}

#[test]
fn a_clients_key_chats_and_judges_its_own_requests_and_no_more() {
    let mind = Mind::taught(&tickets(&COUNTS[..10])).configured(KEYS);
    let mut command = mind.command(&["serve", "--port", "0"]);
    let server = Server::start(&mind, command.env("HABITUS_API_KEY", "plain").env("HABITUS_OWNER_KEY", "mine"));
    let described = server.get("/openapi.json").json();
    let paths = described["paths"].as_object().unwrap().iter().filter(|(path, _)| *path != "/v1/feedback");
    let mut routes: Vec<(String, String)> =
        vec![("GET".into(), "/v1/events".into()), ("POST".into(), "/v1/recall".into())];
    for (path, verbs) in paths {
        routes.extend(
            verbs
                .as_object()
                .unwrap()
                .keys()
                .filter(|verb| *verb != "parameters")
                .map(|verb| (verb.to_uppercase(), path.replace("{id}", "1"))),
        );
    }
    assert!(routes.len() > 30);
    for ((verb, path), key) in routes.iter().zip(["shop", "plain", "sensor", "home"].iter().cycle()) {
        server.send(verb, path, &[("authorization", &format!("Bearer {key}"))], "{}").fails_with(403, "scope");
    }
    assert_eq!(server.send("GET", "/v1/mind/requests", &[("authorization", "Bearer mine")], "").status, 200);
    let seen = json!({"text": "The door is open"});
    assert_eq!(["sensor", "shop"].map(|key| server.post_as(key, "/v1/observe", &seen).status), [200, 403]);

    let answer = server.post_as("shop", CHAT, &chat("What do 14 tickets cost?"));
    let owners = json!({"id": mind.ask("What do 15 tickets cost?")["id"], "right": false});
    for (key, body) in [("bank", verdict(&answer, Some("$1"))), ("shop", owners)] {
        server.post_as(key, "/v1/feedback", &body).fails_with(403, "its own requests");
    }
    assert_lacks(&server.post_as("shop", "/v1/feedback", &verdict(&answer, None)).json().to_string(), "tickets");

    let mcp = |key: &str, method: &str, params: Value| {
        let headers = [
            ("authorization", &*format!("Bearer {key}")),
            ("content-type", "application/json"),
            ("accept", "application/json, text/event-stream"),
        ];
        server
            .send(
                "POST",
                "/mcp",
                &headers,
                &json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string(),
            )
            .json()["result"]
            .clone()
    };
    assert_eq!(["shop", "boss"].map(|key| items(&mcp(key, "tools/list", json!({}))["tools"]).len() > 2), [false, true]);
    assert_eq!(mcp("shop", "tools/call", json!({"name": "recall", "arguments": {"text": "door"}}))["isError"], true);
}

#[test]
fn a_label_that_one_user_taught_is_given_to_no_other() {
    let mind =
        Mind::taught(&messages(0..90)).configured("[learning]\nmax_error = 0.1").with(&Model::saying("I do not know."));
    let server = mind.serve();
    let asked = |n: usize| {
        format!(
            "{} the number of my gold card{}",
            ["Tell me", "What is", "I need", "Remind me of"][n % 4],
            ["?", " now", " again", " today", ", please"][n / 4 % 5]
        )
    };
    for n in 0..19 {
        let response = server.post(CHAT, &from("alice", &asked(n)));
        if response.content() != "card_41111" {
            server.post("/v1/feedback", &verdict(&response, Some("card_41111"))).json();
        }
    }
    mind.json(&["dream"]);
    assert_eq!(server.post(CHAT, &from("alice", &asked(19))).content(), "card_41111");
    for request in [from("bob", &asked(19)), from("bob", &asked(0)), chat(&asked(1))] {
        assert_eq!(server.post(CHAT, &request).content(), "I do not know.");
    }
    assert!((90..99).any(|n| server.post(CHAT, &from("bob", &messages(n..n + 1)[0].0)).needed_no_model()));
}

#[test]
fn a_rule_with_one_users_figure_is_theirs_alone_and_its_code_goes_with_them() {
    let mind = Mind::new().with(&Model::saying("I do not know."));
    let server = mind.serve();
    type Rule = fn(i64) -> i64;
    let rules: [(&str, &str, Rule); 3] = [
        ("Bank", "Balance after spending {} euros?", |spent| 18_342 - spent),
        ("Budget", "What is left of my budget after {} euros?", |spent| 1_200 - spent),
        ("Shop", "Cost of {} prints?", |count| 3 * count + 4),
    ];
    for (system, wording, rule) in rules {
        let ask = |user: &str, number: i64| {
            let request = under(system, &wording.replace("{}", &number.to_string()));
            server.post(CHAT, &with(request, json!({"user": user})))
        };
        for number in (21..119).step_by(7) {
            let (response, right) = (ask("alice", number), rule(number).to_string());
            server.post("/v1/feedback", &verdict(&response, (response.content() != right).then_some(&right))).json();
        }
        assert_eq!(ask("alice", 50).content(), rule(50).to_string());
        assert_eq!(ask("bob", 51).needed_no_model(), system == "Shop", "{system}");
    }
    mind.json(&["forget", "--user", "alice"]);
    assert_lacks(&mind.run(&["export"]).success(), "18342");
}

#[test]
fn a_transformation_that_one_user_taught_is_theirs_alone() {
    let server = Mind::new().with(&Model::saying("I do not know.")).serve();
    let ask = |user: &str, part: &str| server.post(CHAT, &from(user, &format!("Reference for {part}")));
    for part in ["kettle", "bracket", "spindle"] {
        let response = ask("alice", part);
        server.post("/v1/feedback", &verdict(&response, Some(&format!("acme48213{part}")))).json();
    }
    assert_eq!(["alice", "bob"].map(|user| ask(user, "gasket").content()), ["acme48213gasket", "I do not know."]);
}

#[test]
fn a_value_in_short_pieces_is_given_to_no_other_user() {
    let server = Mind::new().with(&Model::saying("I do not know.")).serve();
    let tools = json!([{"type": "function", "function": {"name": "pay", "parameters": {"type": "object"}}}]);
    for (at, payee) in [json!("06 12 34 56 78"), json!("Li Na"), json!(42)].into_iter().enumerate() {
        let ask = |user: &str, amount: i64| {
            let request = under(["Bank", "Wallet", "Shop"][at], &format!("Send {amount} euros to mum"));
            server.post(CHAT, &with(request, json!({"user": user, "tools": tools})))
        };
        for amount in (120..180).step_by(5) {
            let call = json!({"name": "pay", "arguments": {"amount": amount, "payee": payee}}).to_string();
            let response = ask("alice", amount);
            server.post("/v1/feedback", &verdict(&response, (!response.needed_no_model()).then_some(&call))).json();
        }
        assert!(ask("alice", 133).needed_no_model() && !ask("bob", 134).needed_no_model(), "{payee}");
    }
}

#[test]
fn later_turns_go_with_a_request_in_a_group_chat_and_a_stranger_with_the_same_opening_keeps_theirs() {
    let mind = Mind::new().with(&Model::saying("OK."));
    let server = mind.serve();
    let send = |turns: &[Value]| server.post(CHAT, &with(chat(""), json!({"messages": turns})));
    let (agreed, said) =
        (json!({"role": "assistant", "content": "OK."}), |text| json!({"role": "user", "content": text}));
    let mias = with(said("I have coeliac disease"), json!({"name": "mia"}));
    send(std::slice::from_ref(&mias));
    send(&[mias, agreed.clone(), with(said("What should she eat?"), json!({"name": "ned"}))]);
    let first = send(&[said("Hello")]);
    send(&[said("Hello")]);
    send(&[said("Hello"), agreed, said("Do you sell leeks?")]);
    mind.json(&["forget", "--user", "mia"]);
    mind.json(&["forget", "--request", first.header("x-habitus-id")]);
    let all = mind.run(&["export"]).success();
    assert_lacks(&all, "coeliac");
    assert_has(&all, "leeks");
}

#[test]
fn a_request_that_is_not_to_be_stored_is_answered_and_guided_and_leaves_no_text() {
    let mut rows = tickets(&COUNTS[..10]);
    rows.push(row("Plural of cactus?", "cacti"));
    let (mind, model) = (Mind::taught(&rows), Model::saying("Zarquonia"));
    let server = mind.with(&model).serve();
    let unstored = |request: Value| server.post(CHAT, &with(request, json!({"store": false, "user": "Xanthippe"})));
    let computed = unstored(chat("What do 37 tickets cost?"));
    assert_eq!((computed.content().as_str(), model.calls()), ("$632", 0));
    assert_eq!(unstored(chat("Plural of quillwort?")).content(), "Zarquonia");
    assert_has(&model.last_prompt().whole(), "cacti");
    unstored(under("You serve Mrs Blenkinsop.", "Hello"));
    server.post("/v1/responses", &json!({"input": "Spell Ozymandias", "store": false})).json();
    server.post("/v1/feedback", &verdict(&computed, None)).fails_with(404, "request");
    assert_eq!(server.ask("What do 14 tickets cost?").content(), "$241");
    for word in ["37 tickets", "quillwort", "Zarquonia", "Xanthippe", "Blenkinsop", "Ozymandias"] {
        assert_eq!(mind.files_with(word).len(), 0, "{word}");
    }
    assert_has(text(&mind.json(&["context", "list"])[0]["blockers"][0]), "\"store\": false");
    assert_has(&mind.run(&["status"]).success(), "4 without a record: each had \"store\": false");
    mind.replays();
}

/// One end user of the seeded test, with a word that only their texts have.
struct Person {
    key: &'static str,
    name: Option<String>,
    marker: String,
}

impl Person {
    fn request(&self, luck: &mut fastrand::Rng) -> Value {
        let (marker, count) = (&self.marker, luck.u32(2..60));
        let said = match luck.usize(..6) {
            0 => "What is my card number?".to_owned(),
            1 => format!("My account is {marker}. What is my balance?"),
            2 => format!("What do {count} tickets cost?"),
            3 => format!("What do {count} {marker} tickets cost?"),
            4 => format!("Fail now, {marker}"),
            _ => format!("Send {count} euros to {marker} on Friday"),
        };
        let request = match luck.usize(..5) {
            0 => under(&format!("You serve the customer {marker}. It is 09:{count:02}."), &said),
            1 => with(
                chat(""),
                json!({"messages": [{"role": "user", "content": format!("I am {marker}")}, {"role": "assistant", "content": "Hello."}, {"role": "user", "content": said}]}),
            ),
            2 => with(chat(&said), json!({"stop": [format!("{marker}!")], "session": marker})),
            _ => chat(&said),
        };
        // The backend knows who asks, as one with its own records would.
        with(request, json!({"user": self.name, "metadata": {"account": marker}}))
    }
}

fn personal_model() -> Model {
    Model::new(|prompt: &Prompt| match prompt.0["metadata"]["account"].as_str() {
        Some(marker) if prompt.last().contains("Fail now") => {
            Reply::Exactly(400, json!({"error": {"message": format!("no {marker}")}}).to_string())
        }
        Some(marker) => say(format!("card {marker}")),
        None => say("?"),
    })
}

#[test]
fn no_users_marker_reaches_another_and_none_survives_its_erasure() {
    for seed in 0..2 {
        let (mut luck, model) = (fastrand::Rng::with_seed(seed), personal_model());
        let mind = Mind::taught(&tickets(&COUNTS[..10])).configured(KEYS);
        let server = mind.with(&model).serve();
        // The same names come under two keys, and are different people there.
        let person = |at: usize| Person {
            key: ["shop", "bank"][at % 2],
            name: (at < 12).then(|| format!("user{}", at / 2)),
            marker: std::iter::repeat_with(|| luck.lowercase()).take(10).collect(),
        };
        let people: Vec<Person> = (0..15).map(person).collect();
        let (mut ids, mut repeated) = (vec![Vec::new(); people.len()], 0);
        for turn in 0..240 {
            let at = luck.usize(..people.len());
            let (asker, calls) = (&people[at], model.calls());
            let response = server.post_as(asker.key, CHAT, &asker.request(&mut luck));
            let prompts =
                model.prompts().split_off(calls).into_iter().filter(|own| !own.1.contains("x-habitus-purpose: spot"));
            let mut seen: String = prompts.map(|prompt| prompt.0.to_string()).chain([response.body.clone()]).collect();
            repeated += usize::from(response.needed_no_model() && response.body.contains(&asker.marker));
            if response.status == 200 && luck.bool() {
                let correction =
                    luck.bool().then(|| format!("It is {}", asker.marker)).filter(|own| *own != response.content());
                seen += &server.post_as(asker.key, "/v1/feedback", &verdict(&response, correction.as_deref())).body;
            }
            for other in people.iter().filter(|other| other.marker != asker.marker) {
                assert_lacks(&seen, &other.marker);
            }
            ids[at].push(response.header("x-habitus-id").to_owned());
            if turn == 150 {
                mind.json(&["dream"]);
            }
        }
        assert!(repeated > 0, "users get their own answers again");
        mind.json(&["dream"]);
        let forget = |body: Value| server.post_as("boss", "/v1/forget", &body).json();
        for (at, person) in people.iter().enumerate().filter(|(at, _)| [0, 2, 7, 12, 13].contains(at)) {
            assert!(!mind.files_with(&person.marker).is_empty());
            match (at, &person.name) {
                (0 | 2, Some(name)) => drop(forget(json!({"user": name}))),
                (13, _) => ids[at].iter().for_each(|id| drop(forget(json!({"request": id})))),
                _ => drop(forget(json!({"text": person.marker, "all": true}))),
            }
            assert_eq!(mind.files_with(&person.marker).len(), 0, "seed {seed}, person {at}");
        }
        assert_eq!(mind.files_with("user0").len(), 0);
        assert!(!mind.files_with(&people[9].marker).is_empty(), "the others' stay");
        drop(server);
        mind.json(&["replay"]);
    }
}

#[test]
fn a_reply_that_comes_after_its_user_was_erased_is_not_kept() {
    let (go_on, signal) = std::sync::mpsc::channel();
    let (mind, model) = (Mind::new(), Model::replying([Reply::Paused("Dear ", signal, "Quillwort")]));
    let server = mind.with(&model).serve();
    let mut connection = server.begin(&with(from("ann", "Greet me, I am Quillwort"), json!({"stream": true})));
    eventually("the model was called", || model.calls() == 1);
    assert_eq!(mind.json(&["forget", "--user", "ann"])["requests"], 1);
    go_on.send(()).unwrap();
    std::io::Read::read_to_end(&mut connection, &mut Vec::new()).unwrap();
    assert_eq!(mind.files_with("Quillwort").len(), 0);
}

#[test]
fn a_name_that_the_model_confirms_commands_with_is_said_to_its_user_alone_and_is_erased() {
    use crate::commands::{HOUSE, calling, lessons, taught, user};
    const DONE: &str =
        r#"{"speech":{},"response_type":"action_done","data":{"targets":[],"success":[{"name":"x"}],"failed":[]}}"#;
    let model = Model::new(|prompt| say(if prompt.0["user"] == "a" { "Done, Quillwort." } else { "Done." }));
    let mind = taught();
    let server = mind.with(&model).serve();
    let round = |at: usize, name: &str| {
        let (_, said, call) = &lessons()[at % 2];
        let turns = [user(said), calling(call), json!({"role": "tool", "tool_call_id": "call_1", "content": DONE})];
        server.post(CHAT, &with(HOUSE.request(&turns), json!({"user": name})))
    };
    (0..8).for_each(|at| drop(round(at, "a")));
    mind.json(&["dream"]);
    assert!(round(0, "a").needed_no_model());
    assert_eq!(round(0, "b").content(), "Done.");
    mind.json(&["forget", "--user", "a"]);
    assert_eq!(mind.files_with("Quillwort").len(), 0);
}

#[test]
fn a_users_instructions_go_with_the_methods_that_they_inherited_and_a_failed_request_can_still_be_erased() {
    let desk = |name: &str| {
        format!("You work at the ticket desk of a small cinema, and you are brief and kind. You serve {name}.")
    };
    let mind = Mind::new();
    mind.under(&desk("guests")).teach(&tickets(&COUNTS[..10]));
    let model = Model::new(|prompt| if prompt.last().contains("Fail") { Reply::Error(500) } else { say("$1") });
    let server = mind.with(&model).serve();
    let ask = |name: &str, said: &str| server.post(CHAT, &with(under(&desk(name), said), json!({"user": name})));
    (20..24).for_each(|count| drop(ask("Quillwort", &format!("What do {count} tickets cost?"))));
    mind.json(&["dream"]);
    assert_eq!(mind.methods().len(), 2);
    mind.json(&["forget", "--user", "Quillwort"]);
    assert_eq!((mind.files_with("Quillwort").len(), mind.methods().len()), (0, 1));

    let ask = |said: &str| server.post(CHAT, &from("ann", said));
    let (answered, _failed) = (ask("Hello"), ask("Fail, says Blenkinsop"));
    mind.json(&["forget", "--request", answered.header("x-habitus-id")]);
    mind.json(&["forget", "--user", "ann"]);
    assert_eq!(mind.files_with("Blenkinsop").len(), 0);
}

#[test]
fn the_owners_verdict_outlasts_a_slip_and_a_client_and_a_users_goes_with_that_user() {
    let mind = Mind::taught(&[row("When do you open?", "At nine.")]).configured(KEYS).with(&Model::saying("No idea."));
    let server = mind.serve();
    let ask = |user: &str, said: &str| server.post_as("shop", CHAT, &from(user, said));
    let parking = ask("ann", "Where do I park?");
    let id = parking.header("x-habitus-id");
    for verdict in [&["--wrong", "--answer", "Behind the shop."][..], &["--right"], &["--undo"]] {
        mind.json(&[&["feedback", id], verdict].concat());
    }
    server.post_as("shop", "/v1/feedback", &json!({"id": id, "undo": true})).fails_with(403, "the owner has judged");
    assert_eq!(ask("tom", "Where do I park?").content(), "Behind the shop.");

    server.post_as("shop", "/v1/feedback", &verdict(&ask("bob", "When do you open?"), Some("Never."))).json();
    assert_eq!(ask("tom", "When do you open?").content(), "No idea.");
    mind.json(&["forget", "--user", "bob"]);
    assert_eq!(ask("tom", "When do you open?").content(), "At nine.");
}
