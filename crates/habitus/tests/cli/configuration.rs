//! The configuration file, and the environment over it.

use crate::harness::{Mind, Run};
use crate::model::Model;

#[test]
fn the_printed_default_is_a_valid_file_however_it_is_saved() {
    let mind = Mind::new();
    let default = mind.run(&["config"]).success();
    mind.write("config.toml", format!("\u{FEFF}{}", default.replace('\n', "\r\n")));
    assert_eq!(mind.status()["examples"], 0);
}

#[test]
fn an_unknown_key_or_a_bad_value_is_an_error_that_names_it() {
    let mind = Mind::new();
    let faults = [
        ("[server]\nprot = 1", "prot"),
        ("[sever]\nport = 1", "sever"),
        ("port = 1", "port"),
        ("[[keys]]\nkey = 'a'\nbrain = 'b'", "brain"),
        ("[prices]\nm = { input = 1, outptu = 2 }", "outptu"),
        ("[server]\nport = 'eighty'", "port"),
        ("[learning]\nmax_error = 2", "max_error"),
        ("[learning]\nmode = 'on'", "shadow"),
        ("[server\n", "line 1"),
    ];
    for (settings, named) in faults {
        mind.write("config.toml", settings);
        mind.run(&["status"]).fails_with(named);
    }
    mind.run(&["status", "--config", "missing.toml"]).fails_with("missing.toml");
    let (mind, variable) = (Mind::new(), "HABITUS_SERVER_PROT");
    Run::from(mind.command(&["status"]).env(variable, "1").output().unwrap()).fails_with(variable);
}

#[test]
fn a_flag_overrides_the_environment_which_overrides_the_file() {
    let (mind, model) = (Mind::new().with_model_flags(&[]), Model::saying("Hello."));
    mind.write("config.toml", format!("[backend]\nurl = '{}'\nmodel = 'filed'", model.url));
    mind.run(&["ask", "Hi"]).success();
    for args in [&["ask", "Hi"][..], &["ask", "Hi", "--model", "flagged"]] {
        Run::from(mind.command(args).env("HABITUS_BACKEND_MODEL", "exported").output().unwrap()).success();
    }
    let asked: Vec<_> = model.prompts().iter().map(|prompt| prompt.0["model"].clone()).collect();
    assert_eq!(asked, ["filed", "exported", "flagged"]);
}

#[test]
fn each_shell_gets_completions_for_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Mind::new().run(&["completions", shell]).success();
        assert!(["teach", "restore", "no-model"].iter().all(|word| script.contains(word)), "{shell}");
    }
}
