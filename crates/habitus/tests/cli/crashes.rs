//! Processes that are killed at any moment, and disks that fail. Nothing that was acknowledged is lost.
//!
//! `KILLS` sets how many processes the first test kills.
#![cfg(unix)]

use crate::harness::{Mind, Row, Run, items, json_lines, row, text};
use crate::rules::{COUNTS, tickets, tickets_of_any_number};
use crate::server::harness::{CHAT, chat};
use fastrand::Rng;
use serde_json::{Value, json};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};

/// Kills the command at a random moment of its usual time. Returns its output if it ended before that.
fn interrupt(mind: &Mind, args: &[&str], usual: &mut Duration, random: &mut Rng) -> Option<String> {
    let (mut child, started) = (mind.command(args).spawn().unwrap(), Instant::now());
    let wait = usual.mul_f64(1.2 * random.f64());
    while started.elapsed() < wait && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_micros(200));
    }
    child.kill().unwrap();
    let (took, run) = (started.elapsed(), Run::from(child.wait_with_output().unwrap()));
    *usual = if run.code.is_some() { took } else { usual.mul_f64(1.3) };
    run.code.is_some().then(|| run.success())
}

fn word(random: &mut Rng) -> String {
    (0..9).map(|_| random.lowercase()).collect()
}

/// Teaches and corrects over HTTP until the server dies. Returns what it acknowledged.
fn interrupt_a_server(mind: &Mind, random: &mut Rng) -> Vec<Row> {
    let (server, wait) = (mind.serve(), Duration::from_millis(random.u64(..400)));
    let (address, agent) =
        (server.address.clone(), ureq::Agent::from(ureq::Agent::config_builder().proxy(None).build()));
    let post = |path: &str, body: Value| agent.post(format!("http://{address}{path}")).send(body.to_string()).ok();
    let mut exchange = || {
        let (name, count) = (word(random), random.i64(100..40_000));
        let answer = post(CHAT, chat(&tickets(&[count])[0].0))?;
        post("/v1/feedback", json!({"id": answer.headers()["x-habitus-id"].to_str().ok()?, "right": true}))?;
        let taught = row(format!("Who is {name}?"), word(random));
        post("/v1/teach", json!({"examples": [{"input": taught.0, "output": taught.1}]})).map(|_| taught)
    };
    std::thread::scope(|threads| {
        threads.spawn(move || (std::thread::sleep(wait), drop(server)));
        std::iter::from_fn(&mut exchange).collect()
    })
}

#[test]
fn kills_during_teaching_feedback_dreams_and_serving_lose_nothing_acknowledged() {
    let kills = std::env::var("KILLS").map_or(16, |kills| kills.parse().unwrap());
    let (mind, mut random) = (Mind::taught(&tickets_of_any_number()), Rng::with_seed(9));
    let (mut acknowledged, mut usual) = (tickets(&COUNTS), [Duration::from_millis(100); 3]);
    let mut killed = 0;
    while killed < kills {
        let rows: Vec<Row> =
            (0..5).map(|_| row(format!("Where is {}?", word(&mut random)), word(&mut random))).collect();
        let (phase, before) = (killed % 4, mind.status()["examples"].as_u64().unwrap());
        let ended = match phase {
            0 => interrupt(&mind, &["teach", mind.write("rows.jsonl", json_lines(&rows))], &mut usual[0], &mut random),
            1 => {
                let asked = mind.ask(&rows[0].0);
                let args = ["feedback", text(&asked["id"]), "--wrong", "--answer", &rows[0].1];
                interrupt(&mind, &args, &mut usual[1], &mut random)
            }
            2 => interrupt(&mind, &["dream"], &mut usual[2], &mut random),
            _ => {
                acknowledged.extend(interrupt_a_server(&mind, &mut random));
                None
            }
        };
        let added = mind.status()["examples"].as_u64().unwrap() - before;
        assert!(phase > 0 || [0, 5].contains(&added), "a file was taken in part: {added} rows");
        match ended {
            Some(_) => acknowledged.extend(rows.into_iter().take([5, 1, 0][phase])),
            None => killed += 1,
        }
        mind.answers(&acknowledged);
        mind.replays();
    }
    mind.json(&["backup", "checked.db"]);
}

#[test]
fn case_22_each_acknowledged_fact_keeps_its_own_weight_and_a_cut_store_is_left_alone() {
    let (mind, mut random, mut usual) = (Mind::new(), Rng::with_seed(22), Duration::from_millis(100));
    let fact = |number: usize| format!("Box {number} weighs {number} kg");
    let mut stored: Vec<usize> = (1..25)
        .filter(|number| interrupt(&mind, &["remember", &fact(*number)], &mut usual, &mut random).is_some())
        .collect();
    mind.remember(&fact(25));
    stored.push(25);
    for number in &stored {
        let found = mind.json(&["recall", &format!("How much does box {number} weigh?")]);
        assert_eq!(items(&found)[0]["text"], fact(*number), "{found}");
    }
    mind.replays();

    let whole = std::fs::read(mind.store_path()).unwrap();
    let cut = &whole[..whole.len() * 2 / 3];
    std::fs::write(mind.store_path(), cut).unwrap();
    mind.run(&["remember", &fact(26)]).fails_with("damaged");
    mind.run(&["recall", "How much does box 25 weigh?"]).fails_with("damaged");
    assert!(std::fs::read(mind.store_path()).unwrap() == cut);
}

#[test]
fn a_disk_with_no_room_is_named_and_harms_nothing() {
    let mind = Mind::taught(&tickets_of_any_number());
    let rows: Vec<Row> =
        (0..300).map(|number| row(format!("Recite verse {number}"), "la ".repeat(2_000 + number))).collect();
    let file = mind.write("long.jsonl", json_lines(&rows));
    for args in [&["teach", file][..], &["backup", "copy.db"]] {
        let (habitus, mut limited) = (mind.command(args), Command::new("sh"));
        limited.args(["-c", "trap '' XFSZ; ulimit -f 128; exec \"$@\"", "sh"]).arg(habitus.get_program());
        limited.args(habitus.get_args()).current_dir(mind.path("")).env("HABITUS_HOME", mind.path(""));
        Run::from(limited.output().unwrap()).fails_with("the disk is full");
    }
    assert!(mind.status()["examples"] == 10 && !mind.path("copy.db").exists());
    mind.answers(&[("What do 14 tickets cost?", "$241")]);
    mind.replays();
}

#[test]
fn a_read_only_home_is_named_and_left_alone() {
    const NOBODY: u32 = 65_534;
    let mind = Mind::taught(&tickets_of_any_number());
    let (before, program) = (std::fs::read(mind.store_path()).unwrap(), mind.path("habitus"));
    // Root can write anywhere, so it runs the program as another user, who must be able to reach it.
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_habitus")).arg(&program).status().unwrap().success());
    let is_root = std::os::unix::fs::MetadataExt::uid(&program.metadata().unwrap()) == 0;
    let set_modes = |folders: u32, file: u32| {
        for (path, mode) in [(mind.path(""), folders), (mind.path("minds"), folders), (mind.store_path(), file)] {
            std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
        }
    };
    set_modes(0o555, 0o444);
    for name in ["default", "new"] {
        let mut command = Command::new(&program);
        command.args(["--no-model", "--mind", name, "remember", "The hose is long.", "--home"]).arg(mind.path(""));
        if is_root {
            command.uid(NOBODY);
        }
        Run::from(command.output().unwrap()).fails_with("read-only");
    }
    set_modes(0o755, 0o644);
    assert!(std::fs::read(mind.store_path()).unwrap() == before);
    mind.answers(&[("What do 14 tickets cost?", "$241")]);
}
