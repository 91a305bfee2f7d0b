//! Asks each backend for its list of models, which costs nothing.

use super::Finding;
use crate::backend::{Envelope, Models, RUNTIME, Remote, entries};
use crate::config::{Backend, Config, DEFAULT_NAME, EMBEDDINGS_NAME};
use futures_util::future::join_all;
use habitus_text::display::{counted, excerpt};

const CHECK: &str = "backend";
const MODELS_SHOWN: usize = 5;

fn refused_key(title: &str, settings: &Backend) -> Finding {
    let variable = settings.key_env.as_str();
    match std::env::var(variable).is_ok_and(|key| !key.trim().is_empty()) {
        true => Finding::failure(CHECK, format!("{title} refuses the key in {variable}"), "put a valid key there"),
        false if variable.is_empty() => {
            Finding::failure(CHECK, format!("{title} wants a key"), "name its variable in `key_env`")
        }
        false => Finding::failure(
            CHECK,
            format!("{title} wants a key, and {variable} is not set"),
            format!("set {variable}"),
        ),
    }
}

fn listed(title: &str, remote: &Remote, names: &[&str]) -> Finding {
    let is_listed =
        |wanted: &str| names.iter().any(|own| own.trim_end_matches(":latest") == wanted.trim_end_matches(":latest"));
    match remote.model.as_deref() {
        _ if names.is_empty() => Finding::warning(
            CHECK,
            format!("{title} answers, but lists no model"),
            "load or pull one there, or check the URL",
        ),
        // Some servers answer to any name.
        Some(wanted) if !is_listed(wanted) => {
            let some = excerpt(&names[..names.len().min(MODELS_SHOWN)].join(", "));
            Finding::warning(
                CHECK,
                format!("{title} does not list the model {wanted}"),
                format!("pull it, or name one that it has, such as {some}"),
            )
        }
        _ => Finding::ok(CHECK, format!("{title} answers, and lists {}", counted(names.len(), "model"))),
    }
}

async fn ask(remote: &Remote, settings: &Backend) -> Finding {
    let (address, nobodys) = (remote.endpoint.address(), Envelope::default());
    let is_hosted = address.starts_with("https:");
    let title = if remote.name == DEFAULT_NAME { address } else { format!("{} at {address}", remote.name) };
    match remote.listing.fresh(&remote.endpoint, &nobodys, false).await {
        // Some providers show their list to anyone.
        Ok(_) if is_hosted && remote.endpoint.is_anonymous() => Finding::warning(
            CHECK,
            format!("{title} answers, but gets no key"),
            format!("if it needs one, set {}", settings.key_env),
        ),
        Ok(list) => listed(
            &title,
            remote,
            &Vec::from_iter(entries(&list.json, remote.endpoint.is_ollama()).map(|(name, _)| name)),
        ),
        Err(failure) => match failure.status {
            401 | 403 if remote.endpoint.leaves_the_key_to(&nobodys) => {
                Finding::ok(CHECK, format!("{title} answers, and each client brings its own key"))
            }
            401 => refused_key(&title, settings),
            500.. => Finding::failure(CHECK, excerpt_of(&failure.message), "start it, or mend its URL"),
            _ => Finding::warning(
                CHECK,
                excerpt_of(&failure.message),
                "check its URL and its key, unless you know that it has no list of models",
            ),
        },
    }
}

/// A backend's error may be a whole page.
fn excerpt_of(message: &str) -> String {
    message.chars().take(300).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

pub fn check(config: &Config, models: &Models) -> Vec<Finding> {
    let settings = |name: &str| match name {
        EMBEDDINGS_NAME => &config.embeddings,
        _ => config.backends.iter().find(|own| own.name == name).unwrap_or(&config.backend),
    };
    RUNTIME.block_on(join_all(models.backends.all().map(|chain| ask(chain.first(), settings(&chain.first().name)))))
}
