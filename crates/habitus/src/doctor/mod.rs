//! Checks that habitus can work here, and says what to do where it cannot. Nothing is downloaded, and no model is asked.

mod backends;
mod files;

use crate::backend::Models;
use crate::config::{Config, Scope};
use crate::library::Runner;
use anyhow::Result;
use habitus_models::{Embedder, Hub, LanguageModel};
use habitus_text::display::counted;
use serde::Serialize;
use std::io::ErrorKind;
use std::path::Path;

/// A shorter key can be guessed by whoever reaches the server.
const KEY_CHARS_MIN: usize = 16;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Ok,
    Warning,
    Failure,
}

#[derive(Serialize)]
pub struct Finding {
    pub check: &'static str,
    pub verdict: Verdict,
    pub found: String,
    /// What to do about it.
    pub advice: Option<String>,
}

impl Finding {
    fn ok(check: &'static str, found: impl Into<String>) -> Self {
        Self { check, verdict: Verdict::Ok, found: found.into(), advice: None }
    }

    fn warning(check: &'static str, found: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { check, verdict: Verdict::Warning, found: found.into(), advice: Some(advice.into()) }
    }

    fn failure(check: &'static str, found: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { verdict: Verdict::Failure, ..Self::warning(check, found, advice) }
    }

    /// The error's own hint is the advice, if it has one.
    fn of_error(check: &'static str, error: &anyhow::Error, advice: &str) -> Self {
        let text = format!("{error:#}");
        let (found, hint) = text.split_once("\nhint: ").unwrap_or((&text, advice));
        Self::failure(check, found, hint)
    }
}

fn keys_and_port(config: &Config, mind: &str) -> Vec<Finding> {
    let keys = match config.server_keys(mind) {
        Ok(keys) => keys,
        Err(error) => {
            return vec![Finding::of_error("keys", &error, "set that variable, or mend [[keys]] in the configuration")];
        }
    };
    let address = match config.server.address(!keys.is_empty()) {
        Ok(address) => address,
        Err(error) => return vec![Finding::of_error("keys", &error, "mend `host` under [server]")],
    };
    let of_keys = if keys.is_empty() {
        Finding::ok("keys", "the server has none, and only this machine can reach it")
    } else if !address.ip().is_loopback() && keys.iter().any(|(secret, _)| secret.len() < KEY_CHARS_MIN) {
        let found = format!("other machines can reach the server, and a key has under {KEY_CHARS_MIN} characters");
        Finding::warning("keys", found, "make a long one, such as with `openssl rand -hex 24`")
    } else if keys.iter().all(|(_, key)| !key.scopes.contains(&Scope::Owner)) {
        Finding::warning("keys", "no key opens the page", "set HABITUS_OWNER_KEY")
    } else {
        Finding::ok("keys", format!("the server has {}, and the owner's opens the page", counted(keys.len(), "key")))
    };
    let of_port = match std::net::TcpListener::bind(address) {
        Ok(_) => Finding::ok("port", format!("{address} is free")),
        Err(error) if error.kind() == ErrorKind::AddrInUse => Finding::warning(
            "port",
            format!("{address} is in use"),
            "unless that is habitus, give `serve` another --port",
        ),
        Err(error) => Finding::failure(
            "port",
            format!("cannot listen on {address}: {error}"),
            "choose another `host` or `port` under [server]",
        ),
    };
    vec![of_keys, of_port]
}

fn not_downloaded(hub: &Hub, what: String, otherwise: &str) -> Finding {
    match hub.is_offline {
        true => Finding::failure(
            "models",
            format!("{what} is not in {}, and HF_HUB_OFFLINE is set", hub.cache.display()),
            "unset it for one run, or copy that folder from a machine that has the model",
        ),
        false => Finding::warning(
            "models",
            format!("{what} is not downloaded yet"),
            format!("it is fetched when first needed{otherwise}"),
        ),
    }
}

fn local_models(config: &Config, models: Option<&Models>, hub: &Hub) -> Vec<Finding> {
    let name = config.learning.embedder.trim();
    // Offline, a damaged file is reported and not fetched again.
    let offline = || Ok(Hub { is_offline: true, ..Hub::from_env()? });
    let tried = || offline().and_then(|hub| Embedder::load_from(&hub, name)?.embed(&["A test."]));
    let of_embedder = match Embedder::is_at_hand(name).then(tried) {
        None => not_downloaded(hub, format!("the embedder {name}"), ", so that run needs the network"),
        Some(Ok(_)) => Finding::ok("models", format!("the embedder {name} works")),
        Some(Err(error)) => {
            let found = format!("the embedder {name} does not load: {}", format!("{error:#}").replace('\n', "; "));
            Finding::failure(
                "models",
                found,
                format!("delete its folder in {}, and it is fetched again", hub.cache.display()),
            )
        }
    };
    let of_language = models.and_then(Models::embedded_name).map(|name| match LanguageModel::is_at_hand(name) {
        true => Finding::ok("models", format!("no backend is set, so the embedded model {name} answers")),
        false => not_downloaded(
            hub,
            format!("no backend is set, and the embedded model {name}"),
            "; to use a model of your own, give --backend URL",
        ),
    });
    [of_embedder].into_iter().chain(of_language).collect()
}

fn sandbox() -> Finding {
    let ran = std::env::current_exe().map_err(|error| error.to_string());
    match ran.and_then(|worker| Runner::new(worker).run("def solve():\n    return 1\n", &[])) {
        Ok(_) => Finding::ok("sandbox", "learned code runs"),
        Err(why) => Finding::failure(
            "sandbox",
            format!("learned code cannot run: {why}"),
            "let habitus start itself as a second process",
        ),
    }
}

/// `config` is as it was loaded, with the flags laid over it.
pub fn examine(config: Result<Config>, home: &Path, mind: &str, uses_a_model: bool) -> Vec<Finding> {
    let (mut all, hub) = (Vec::new(), Hub::from_env());
    match &config {
        Ok(config) => {
            let models = uses_a_model.then(|| Models::new(config)).transpose();
            all.push(Finding::ok("configuration", "it is valid"));
            match &models {
                Ok(models) => all.extend(models.iter().flat_map(|models| backends::check(config, models))),
                Err(error) => all.push(Finding::of_error("backend", error, "mend its settings in the configuration")),
            }
            all.extend(keys_and_port(config, mind));
            match &hub {
                Ok(hub) => all.extend(local_models(config, models.as_ref().ok().and_then(Option::as_ref), hub)),
                Err(error) => all.push(Finding::of_error("models", error, "set HABITUS_CACHE")),
            }
        }
        Err(error) => {
            all.push(Finding::of_error("configuration", error, "mend it; `habitus config` prints every setting"))
        }
    }
    all.push(sandbox());
    let megabytes = config.unwrap_or_default().retention.max_megabytes;
    all.push(files::disk("minds", home, megabytes.into()));
    all.extend(hub.map(|hub| files::disk("models", &hub.cache, files::MODELS_MEGABYTES)));
    all.extend(files::minds(home));
    all
}
