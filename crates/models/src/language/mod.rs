//! Chats with a quantized language model.
//!
//! candle multiplies the quantized matrices; the layers around them are ours. Its ready-made
//! models keep the weights twice, and the word table and attention history as `f32`, which
//! leaves the default model a few hundred tokens within 3 GB.

mod architecture;
mod attention;
mod decoder;
mod gguf;
mod mapped;
mod template;
mod vocabulary;

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::convert;
use crate::hub::Hub;
pub(crate) use architecture::Family;
use decoder::Decoder;
use gguf::Gguf;
use template::ChatTemplate;
use vocabulary::Vocabulary;
pub(crate) use vocabulary::{EMBEDDED_TOKENIZER_KEY, STOP_TOKENS_KEY};

/// A prompt with more bytes than this for each token of the window is refused untokenized.
const TOKEN_BYTES_MAX: usize = 128;

#[derive(Debug, Clone, Copy)]
pub struct Turn<'a> {
    pub role: &'a str,
    pub content: &'a str,
}

#[derive(Debug, Clone)]
pub struct Completion {
    pub text: String,
    /// False if the reply was cut by the token limit or the window, or stopped by the caller.
    pub finished: bool,
    pub prompt_tokens: usize,
    pub completion_tokens: usize,
    /// The time until the first token was chosen.
    pub reading: Duration,
    pub writing: Duration,
}

/// The error for a prompt that leaves no room for a reply.
#[derive(Debug, Clone, Copy)]
pub struct TooLong {
    /// `None` if the prompt was too far over to be worth counting.
    pub prompt_tokens: Option<usize>,
    pub window: usize,
}

impl fmt::Display for TooLong {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the prompt is too long")?;
        if let Some(tokens) = self.prompt_tokens {
            write!(f, " at {tokens} tokens")?;
        }
        write!(
            f,
            ": the model's window holds {} tokens, reply included; \
             shorten it, or use --backend with a larger model",
            self.window
        )
    }
}

impl std::error::Error for TooLong {}

pub struct LanguageModel {
    decoder: Decoder,
    vocabulary: Vocabulary,
    template: ChatTemplate,
}

impl LanguageModel {
    /// Loads a GGUF file, or a hub model, which is downloaded and quantized on first use.
    pub fn load(name_or_path: &str) -> Result<Self> {
        match local_file(name_or_path)? {
            Some(path) => Self::read(&path).with_context(|| format!("cannot load {name_or_path}")),
            None => Self::load_from(&Hub::from_env()?, name_or_path),
        }
    }

    /// Whether loading it needs no download.
    pub fn is_at_hand(name_or_path: &str) -> bool {
        let cached = Hub::from_env().and_then(|hub| hub.folder(name_or_path));
        Path::new(name_or_path).is_file() || cached.is_ok_and(|folder| folder.join(convert::GGUF_NAME).exists())
    }

    /// Loads a model of the given hub by name.
    pub fn load_from(hub: &Hub, name: &str) -> Result<Self> {
        let path = convert::cached_gguf(hub, name)?;
        Self::read(&path).with_context(|| format!("cannot load {name}; delete {} to download it again", path.display()))
    }

    fn read(path: &Path) -> Result<Self> {
        let gguf = Gguf::open(path)?;
        let architecture = architecture::Architecture::read(&gguf)?;
        let source = gguf
            .text("tokenizer.chat_template")
            .context("the file has no chat template; choose an instruction-tuned version of the model")?;
        let vocabulary = Vocabulary::read(&gguf, path, source)?;
        let template = ChatTemplate::new(source, vocabulary.bos_text(), vocabulary.eos_text())?;
        Ok(Self { decoder: Decoder::read(&gguf, architecture)?, vocabulary, template })
    }

    /// Replies greedily. `on_text` gets whole UTF-8 pieces as they come, and returns false to stop.
    ///
    /// A last turn with the role `assistant` is the start of the reply; the returned text holds
    /// only its continuation. A prompt that fills the window fails with [`TooLong`].
    pub fn chat(
        &mut self,
        turns: &[Turn],
        max_tokens: usize,
        on_text: &mut dyn FnMut(&str) -> bool,
    ) -> Result<Completion> {
        let started = Instant::now();
        let (turns, opening) = match turns {
            [earlier @ .., Turn { role: "assistant", content }] => (earlier, *content),
            _ => (turns, ""),
        };
        let prompt = self.prompt(turns, opening)?;
        let limit = max_tokens.min(self.decoder.window() - prompt.len());
        let mut history = self.decoder.history(prompt.len() + limit);
        let mut pieces = self.vocabulary.pieces(!opening.is_empty());
        let mut reply = Completion {
            text: String::new(),
            finished: false,
            prompt_tokens: prompt.len(),
            completion_tokens: 0,
            reading: Duration::ZERO,
            writing: Duration::ZERO,
        };
        let mut unread = prompt;
        let mut wanted = true;
        while wanted && !reply.finished && reply.completion_tokens < limit {
            let token = self.decoder.next_token(&unread, &mut history)?;
            if reply.completion_tokens == 0 {
                reply.reading = started.elapsed();
            }
            reply.finished = self.vocabulary.ends_turn(token);
            let piece = if reply.finished {
                pieces.rest()?
            } else {
                reply.completion_tokens += 1;
                pieces.push(token)?
            };
            reply.text.push_str(&piece);
            wanted = piece.is_empty() || on_text(&piece);
            unread = vec![token];
        }
        reply.writing = started.elapsed() - reply.reading;
        Ok(reply)
    }

    fn prompt(&self, turns: &[Turn], opening: &str) -> Result<Vec<u32>> {
        ensure!(!turns.is_empty(), "there is no message to reply to");
        let window = self.decoder.window();
        let bytes: usize = turns.iter().map(|turn| turn.role.len() + turn.content.len()).sum();
        if bytes + opening.len() > window * TOKEN_BYTES_MAX {
            bail!(TooLong { prompt_tokens: None, window });
        }
        let messages = turns.iter().map(|turn| template::Message {
            role: self.vocabulary.quote(turn.role),
            content: self.vocabulary.quote(turn.content),
        });
        let text = self.template.render(messages.collect())? + &self.vocabulary.quote(opening);
        let tokens = self.vocabulary.encode(&text)?;
        if tokens.len() >= window {
            bail!(TooLong { prompt_tokens: Some(tokens.len()), window });
        }
        Ok(tokens)
    }
}

/// `None` if the argument is to be taken for a hub name.
fn local_file(name_or_path: &str) -> Result<Option<PathBuf>> {
    let path = Path::new(name_or_path);
    if path.is_file() {
        return Ok(Some(path.to_owned()));
    }
    let is_gguf = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gguf"));
    ensure!(
        !is_gguf && !path.is_absolute() && !name_or_path.starts_with(['.', '~']),
        "there is no file {name_or_path}; give a GGUF file, or a hub name such as {}",
        crate::DEFAULT_MODEL
    );
    Ok(None)
}
