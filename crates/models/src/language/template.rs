//! Lays out a chat the way the model saw chats in training.

use anyhow::{Context, Result};
use minijinja::{Environment, Error, ErrorKind, context};
use serde::Serialize;

const NAME: &str = "chat template";

#[derive(Serialize)]
pub struct Message {
    pub role: String,
    pub content: String,
}

pub struct ChatTemplate(Environment<'static>);

impl ChatTemplate {
    pub fn new(source: &str, bos_token: String, eos_token: String) -> Result<Self> {
        // Templates are written for Jinja as `transformers` sets it up.
        let mut jinja = Environment::new();
        jinja.set_trim_blocks(true);
        jinja.set_lstrip_blocks(true);
        jinja.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
        jinja.add_function("raise_exception", |message: String| -> Result<(), Error> {
            Err(Error::new(ErrorKind::InvalidOperation, message))
        });
        jinja.add_function("strftime_now", |format: String| {
            let written = jiff::fmt::strtime::format(&format, &jiff::Zoned::now());
            written.map_err(|error| Error::new(ErrorKind::InvalidOperation, error.to_string()))
        });
        jinja.add_global("bos_token", bos_token);
        jinja.add_global("eos_token", eos_token);
        jinja.add_template_owned(NAME, source.to_owned()).context("cannot read the chat template")?;
        Ok(Self(jinja))
    }

    /// The prompt, up to where the reply begins.
    pub fn render(&self, mut messages: Vec<Message>) -> Result<String> {
        let mut rendered = self.render_as_given(&messages);
        // Some models, such as Gemma 2, refuse the system role.
        if rendered.is_err()
            && let [system, user, ..] = &mut messages[..]
            && system.role == "system"
            && user.role == "user"
        {
            user.content = format!("{}\n\n{}", system.content, user.content);
            rendered = self.render_as_given(&messages[1..]);
        }
        rendered.context("the model's chat template does not accept these messages")
    }

    fn render_as_given(&self, messages: &[Message]) -> Result<String, Error> {
        let values = context! { messages, add_generation_prompt => true, enable_thinking => false };
        self.0.get_template(NAME)?.render(values)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_may_ask_for_the_date() {
        let render = |source| ChatTemplate::new(source, String::new(), String::new()).unwrap().render(Vec::new());
        let before = jiff::Zoned::now().date();
        let written = render("{{ strftime_now('%d %b %Y') }}").unwrap();
        let date = jiff::civil::Date::strptime("%d %b %Y", written).unwrap();
        assert!((before..=jiff::Zoned::now().date()).contains(&date));
        assert!(render("{{ strftime_now('%') }}").is_err());
    }
}
