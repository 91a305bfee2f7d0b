//! Whether Ollama may have cut a prompt. It drops what does not fit its window, and its reply does not say so.

use crate::{items, text};
use habitus_method::conversation::estimated_tokens;
use serde_json::Value;

/// Ollama's own choice on most machines.
const DEFAULT_WINDOW: usize = 4_096;
const SMALLEST_WINDOW: usize = 512;
/// What a template adds to a message.
const TOKENS_PER_MESSAGE: usize = 16;

/// The size of a request's prompt in tokens, as far as that can be known without the tokenizer.
pub struct PromptSize {
    likely: usize,
    most: usize,
    /// The most in one of the messages that Ollama may drop.
    droppable: usize,
    /// The window that the request names.
    pub window: Option<usize>,
    may_truncate: bool,
    may_shift: bool,
}

/// Most tokenizers give each digit a token.
fn most_tokens(text: &str) -> usize {
    (text.len() + text.bytes().filter(u8::is_ascii_digit).count()) / 2 + TOKENS_PER_MESSAGE
}

fn written(value: &Value) -> String {
    if value.is_array() { value.to_string() } else { text(value).to_owned() }
}

impl PromptSize {
    /// `request` is Ollama's, or a chat request.
    pub fn of(request: &Value) -> Self {
        let messages = items(&request["messages"]);
        let texts: Vec<String> =
            messages.iter().map(|message| written(&message["content"]) + &written(&message["tool_calls"])).collect();
        let fixed = ["system", "prompt", "tools"].map(|name| written(&request[name]));
        let earlier = messages.iter().zip(&texts).rev().skip(1).filter(|(message, _)| message["role"] != "system");
        Self {
            likely: estimated_tokens(texts.iter().chain(&fixed).map(String::len).sum()),
            most: texts.iter().chain(&fixed).map(|text| most_tokens(text)).sum(),
            droppable: earlier.map(|(_, text)| most_tokens(text)).max().unwrap_or(0),
            window: request["options"]["num_ctx"].as_u64().filter(|size| *size > 0).map(|size| size as usize),
            may_truncate: request["truncate"] != false,
            may_shift: request["shift"] != false,
        }
    }

    /// Whether it is worth asking the backend for its window.
    pub fn depends_on_window(&self, usage: Option<(usize, usize)>) -> bool {
        self.window.is_none() && self.most.saturating_add(usage.map_or(0, |(_, written)| written)) > SMALLEST_WINDOW
    }

    /// `window` is the backend's, if that is known. `usage` is the tokens that it read and wrote.
    pub fn may_be_cut(&self, window: Option<usize>, usage: Option<(usize, usize)>) -> bool {
        let (read, written) = usage.unwrap_or_default();
        let assumed = read.max(DEFAULT_WINDOW).checked_next_power_of_two().unwrap_or(read);
        let window = self.window.or(window).unwrap_or(assumed);
        // A reply that fills the window pushes the prompt's start out of it.
        if self.may_shift && read.saturating_add(written) > window {
            return true;
        }
        if !self.may_truncate || self.most <= window {
            return false;
        }
        // A message is dropped only if it would not have fitted beside what was read.
        let may_lack_a_message = read.saturating_add(self.droppable + 1) >= window;
        // A prompt that is still too long is cut to the window, or by newer versions to just over half of it.
        let is_halved = (window / 2..=window / 2 + TOKENS_PER_MESSAGE).contains(&read);
        may_lack_a_message || is_halved || self.likely > window && read < self.likely * 3 / 4
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    /// Drops the oldest messages and then tokens, as Ollama does. Returns what it read, and whether that is all.
    fn read_by_ollama(tokens: &[usize], window: usize, halves: bool) -> (usize, bool) {
        let from = (0..tokens.len()).find(|at| tokens[*at..].iter().sum::<usize>() <= window);
        match from {
            Some(from) => (tokens[from..].iter().sum(), from == 0),
            None => (if halves { window / 2 + 2 } else { window }, false),
        }
    }

    #[test]
    fn every_cut_is_seen_and_few_whole_prompts_are_doubted() {
        let (mut random, mut whole, mut doubted) = (fastrand::Rng::with_seed(3), 0, 0);
        for _ in 0..2_000 {
            let (window, bytes_per_token) = ([2_048, 4_096, 8_192][random.usize(..3)], 2.2 + random.f64() * 3.0);
            let longest = [200, 2_000, 20_000][random.usize(..3)];
            let sizes: Vec<usize> = (0..random.usize(1..20)).map(|_| random.usize(1..longest)).collect();
            let messages: Value =
                sizes.iter().map(|size| json!({"role": "user", "content": "a".repeat(*size)})).collect();
            let tokens: Vec<usize> = sizes.iter().map(|size| (*size as f64 / bytes_per_token) as usize + 5).collect();
            let (read, is_whole) = read_by_ollama(&tokens, window, random.bool());
            let is_doubted = PromptSize::of(&json!({"messages": messages})).may_be_cut(Some(window), Some((read, 5)));
            assert!(is_whole || is_doubted, "{sizes:?} in {window}");
            whole += usize::from(is_whole);
            doubted += usize::from(is_whole && is_doubted);
        }
        assert!(doubted * 5 < whole, "{doubted} of {whole}");
    }

    #[test]
    fn the_clients_settings_decide_what_can_happen() {
        let long = json!({"prompt": "word ".repeat(8_000)});
        assert!(PromptSize::of(&long).may_be_cut(None, None));
        assert!(!PromptSize::of(&long).may_be_cut(Some(32_768), Some((8_000, 5))));
        assert!(!PromptSize::of(&long).may_be_cut(None, Some((8_000, 5))));
        let refusing = json!({"prompt": long["prompt"], "truncate": false, "shift": false});
        assert!(!PromptSize::of(&refusing).may_be_cut(None, None));
        let short = PromptSize::of(&json!({"prompt": "Write a saga", "options": {"num_ctx": 256}}));
        assert!(short.may_be_cut(None, Some((20, 300))) && !short.may_be_cut(None, Some((20, 100))));
    }
}
