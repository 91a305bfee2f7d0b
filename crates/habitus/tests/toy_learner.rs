//! A new learner is one file and one line of registration. This one shouts.
//!
//! Given arguments, this program is `habitus` with that learner. Without, it is a test that runs itself so.

use habitus_method::checks::{Check, outcomes, prove};
use habitus_method::gate::Outcome;
use habitus_method::{
    Description, ExampleId, Guess, Learner, Lesson, Matching, Method, Output, Prediction, Query, Runtime, Terms,
    TrainingSet, Workbench,
};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Command, ExitCode, Stdio};
use std::sync::Arc;

struct ShoutLearner;

/// It has nothing to fit, so each example is a held-out check.
struct Shout(Vec<Check>);

/// No other learner can find this: the words in capitals, the longest first.
fn shouted(text: &str) -> String {
    let mut words: Vec<String> = text.split_whitespace().map(str::to_uppercase).collect();
    words.sort_by_key(|word| std::cmp::Reverse(word.len()));
    words.join("! ")
}

impl Learner for ShoutLearner {
    fn name(&self) -> &'static str {
        "shout"
    }

    fn matching(&self) -> Matching {
        Matching::Wording
    }

    fn train(&self, set: &TrainingSet, _: &mut dyn Workbench) -> Lesson {
        let own = set.examples.iter().filter(|example| example.is_observed == set.imitates.is_some());
        let checks: Vec<Check> = own
            .map(|own| Check { example: own.id, doubt: 0.0, is_right: own.output == shouted(&own.text), answer: 0 })
            .collect();
        let fit =
            if checks.iter().any(|check| check.is_right) { serde_json::to_vec(&checks).unwrap() } else { Vec::new() };
        Lesson { fit, ..Lesson::default() }
    }

    fn load(&self, bytes: &[u8]) -> Option<Vec<Arc<dyn Method>>> {
        Some(vec![Arc::new(Shout(serde_json::from_slice(bytes).ok()?))])
    }
}

impl Method for Shout {
    fn key(&self) -> String {
        "shout".to_owned()
    }

    fn predict(&self, query: &Query, _: &mut dyn Runtime) -> Prediction {
        Prediction::Guess(Guess::sure(Output::written(&shouted(query.text()))))
    }

    fn describe(&self, terms: Terms) -> Description {
        Description { kind: "shout", name: "in capitals".to_owned(), ..prove(&self.0, 0.0, terms) }
    }

    fn checks(&self, terms: Terms) -> Vec<(ExampleId, Outcome)> {
        outcomes(&self.0, 0.0, terms)
    }
}

fn main() -> ExitCode {
    habitus::serve_sandbox_if_asked();
    if std::env::args().nth(1).as_deref() == Some("--no-model") {
        return habitus::command_line(&[habitus_learners::ALL, &[&ShoutLearner]].concat());
    }
    a_new_learner_is_trained_proven_listed_and_served();
    println!("test a_new_learner_is_trained_proven_listed_and_served ... ok");
    ExitCode::SUCCESS
}

fn a_new_learner_is_trained_proven_listed_and_served() {
    let (home, mut luck) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let habitus = |args: &[&str]| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--no-model", "--json"]).args(args).env("HABITUS_HOME", home.path()).current_dir(home.path());
        command
    };
    let run = |args: &[&str]| serde_json::from_slice::<Value>(&habitus(args).output().unwrap().stdout).unwrap();
    let mut teach = |rows: usize| {
        let mut word = || (0..luck.usize(2..9)).map(|_| luck.lowercase()).collect::<String>();
        let texts = (0..rows).map(|row| (0..3 + row % 4).map(|_| word()).collect::<Vec<_>>().join(" "));
        let lines: String =
            texts.map(|text| format!("{}\n", json!({"input": text, "output": shouted(&text)}))).collect();
        std::fs::write(home.path().join("rows.jsonl"), lines).unwrap();
        run(&["teach", "rows.jsonl"]);
        let methods = run(&["method", "list"]);
        methods.as_array().unwrap().iter().find(|method| method["kind"] == "shout").expect("it is listed").clone()
    };
    assert_eq!(teach(20)["stage"], "candidate");
    assert_eq!(run(&["ask", "go away now"])["path"], "declined");
    let proven = teach(40);
    assert_eq!((&proven["stage"], &proven["checks"]), (&json!("active"), &json!(60)));

    let (mut server, mut line) =
        (habitus(&["serve", "--port", "0"]).stdout(Stdio::piped()).spawn().unwrap(), String::new());
    BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let agent: ureq::Agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
    let post = |request: Value| {
        let url = format!("{}/v1/chat/completions", line.trim().trim_start_matches("Listening on "));
        agent.post(url).send(request.to_string()).ok()?.into_body().read_to_string().ok()
    };
    let served = post(json!({"messages": [{"role": "user", "content": "go away now"}]}));
    let gated = post(json!({"messages": [{"role": "user", "name": "Ann", "content": "go away now"}]}));
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(served.as_ref().is_some_and(|body| body.contains("AWAY! NOW! GO")), "{served:?}");
    assert!(gated.as_ref().is_some_and(|body| body.contains("takes no account of the speaker")), "{gated:?}");
}
