//! `demo`: sends made-up traffic through a real server, and tells what came of it.

use super::args::DemoArgs;
use super::life::plain;
use crate::backend::{Models, RUNTIME};
use crate::demo::{Question, Script, Stage, finale};
use anyhow::{Context, Result};
use fastrand::Rng;
use habitus_protocol::items;
use habitus_text::display::percent;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

const ROUND: usize = 400;
const ROUNDS_MIN: usize = 6;
/// A slow machine, or an early run of disagreements, needs more rounds.
const ROUNDS_MAX: usize = 40;
const ROUND_PAUSE: Duration = Duration::from_millis(500);
const CUSTOMERS: usize = 200;

/// Each request, with its body.
fn traffic(script: &Script) -> impl Iterator<Item = (Question, Value)> {
    let mut random = Rng::with_seed(7);
    (0..).map(move |at| {
        let question = script.question(at, &mut random);
        let body = question.body(&format!("customer-{}", random.usize(1..=CUSTOMERS)));
        (question, body)
    })
}

fn write_log(file: &Path) -> Result<()> {
    let (script, mut random) = (Script::new(), Rng::with_seed(1));
    let created = std::fs::File::create_new(file).with_context(|| format!("cannot write {}", file.display()))?;
    let mut log = std::io::BufWriter::new(created);
    for (_, request) in traffic(&script).take(ROUND * ROUNDS_MIN) {
        writeln!(log, "{}", json!({"request": request, "response": script.response(&request, &mut random)}))?;
    }
    log.flush()?;
    say!("Wrote {} made-up calls of a scripted model to {}.", ROUND * ROUNDS_MIN, file.display());
    Ok(())
}

/// What the client saw of one job.
#[derive(Default)]
struct Seen {
    requests: usize,
    answered: usize,
    first_answer: Option<usize>,
    /// Answers without the model that are not its usual reply.
    wrong: usize,
}

/// By each job's instructions.
async fn send_traffic(stage: &Stage) -> Result<HashMap<&'static str, Seen>> {
    let (mut jobs, mut requests) = (HashMap::<_, Seen>::new(), traffic(stage.script()));
    say!("  Requests   Calls to the model   Answered without it");
    for round in 1..=ROUNDS_MAX {
        let (calls, mut answered) = (stage.model_calls(), 0);
        for (question, body) in requests.by_ref().take(ROUND) {
            let (served, seen) = (stage.ask(&body).await?, jobs.entry(question.instructions).or_default());
            seen.requests += 1;
            if !served.needed_the_model {
                (answered, seen.answered) = (answered + 1, seen.answered + 1);
                seen.first_answer.get_or_insert(seen.requests);
                seen.wrong +=
                    usize::from(served.answer.trim_end_matches('.') != stage.script().usual_reply(&question.text));
            }
        }
        tokio::time::sleep(ROUND_PAUSE).await;
        let line = format!(
            "{:>10}   {:>18}   {:>3}% {}",
            round * ROUND,
            stage.model_calls() - calls,
            100 * answered / ROUND,
            "█".repeat(20 * answered / ROUND)
        );
        say!("{}", line.trim_end());
        if round >= ROUNDS_MIN && jobs.values().all(|seen| seen.answered >= ROUND / 2) {
            break;
        }
    }
    Ok(jobs)
}

/// Any one request may be an audit, and the next like it is not. Returns it as the owner's API has it.
async fn past_an_audit(stage: &Stage, question: &Question) -> Result<Value> {
    let mut request = Value::Null;
    for _ in 0..5 {
        request = stage.read(&format!("requests/{}", stage.ask(&question.body("you")).await?.id)).await?;
        if !items(&request["steps"]).iter().any(|own| own["step"] == "audited") {
            break;
        }
    }
    Ok(request)
}

async fn show_job(stage: &Stage, [new, look_alike]: &[Question; 2], seen: &Seen) -> Result<()> {
    let (new, look_alike) = (past_an_audit(stage, new).await?, past_an_audit(stage, look_alike).await?);
    let job = stage.read(&format!("jobs?context={}", plain(&new["context"]))).await?["jobs"][0].take();
    let (savings, error) = (&job["savings"], &job["error"]);
    say!("\n{}", plain(&job["name"]));
    let Some(first) = seen.first_answer else {
        say!("  It was not taken over: {}.", plain(&job["cause"]));
        return Ok(());
    };
    say!(
        "  Saved:  {} of {} calls, net of {} that habitus made itself.",
        savings["calls_saved"],
        savings["requests"],
        savings["own_calls"]
    );
    let ceiling = percent(job["max_error"].as_f64().unwrap_or_default());
    say!(
        "  Proof:  It took over at its request {first}, once it had shown that under {ceiling} of its answers differ."
    );
    let methods = stage.read("methods").await?;
    for method in items(&methods).iter().filter(|own| own["context"] == job["id"] && own["needs"].is_null()) {
        say!("          Method {} ({}): {}.", plain(&method["id"]), plain(&method["kind"]), plain(&method["evidence"]));
    }
    say!(
        "  Audits: {} requests went to the model all the same, and it differed on {}.",
        error["checked"],
        error["wrong"]
    );
    say!("  Wrong:  {} of its {} answers, by the script, which habitus cannot see.", seen.wrong, seen.answered);
    for (kind, request) in [("A new request", new), ("A look-alike", look_alike)] {
        say!("\n  {kind}: {}\n    → {}", plain(&request["input"]), plain(&request["answer"]));
        say!("    {}", plain(&request["why"]));
    }
    Ok(())
}

async fn play(keeps_serving: bool) -> Result<()> {
    let stage = Stage::set().await?;
    say!("A made-up shop has a model route its support tickets and quote its delivery charges.");
    say!("The model is scripted: it runs here, costs nothing, and slips now and then.");
    say!("The server in front of it is the real one, with its default settings. Nobody teaches it.\n");
    let seen = send_traffic(&stage).await?;
    for pair in finale() {
        show_job(&stage, &pair, seen.get(pair[0].instructions).unwrap_or(&Seen::default())).await?;
    }
    let savings = stage.read("jobs?limit=1").await?["savings"].take();
    let [saved, requests] = ["calls_saved", "requests"].map(|name| savings[name].as_f64().unwrap_or_default());
    say!(
        "\nIn all it saved {saved} of {requests} calls ({}). Made-up traffic is easier than yours will be.",
        percent(saved / requests)
    );
    if keeps_serving {
        say!("\nOpen {} to see the page. Ctrl-C ends the demo, and its mind is deleted.", stage.url);
        return std::future::pending().await;
    }
    say!("\n  habitus demo --serve            keeps this server up, so that you can see its page");
    say!("  habitus assess LOG              says what it would save on a log of your own calls");
    say!("  habitus serve --backend URL     puts it in front of your model");
    Ok(())
}

pub fn run(args: &DemoArgs) -> Result<()> {
    if let Some(file) = &args.write_log {
        return write_log(file);
    }
    // Here, and not in the server, its download has a progress bar.
    if let Err(error) = Models::none().embedder() {
        eprintln!("warning: tickets are read by their words alone: {error:#}");
    }
    RUNTIME.block_on(async {
        let stop = crate::server::stop_signal()?;
        tokio::select! {
            biased;
            () = stop => Ok(()),
            played = play(args.serve) => played,
        }
    })
}
