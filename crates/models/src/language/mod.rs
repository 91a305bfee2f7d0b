//! Chats with a quantized language model.
//!
//! candle or [`avx2`] multiplies the quantized matrices; the layers around them are ours. candle's
//! models keep the weights twice, and the word table and attention history as `f32`, which
//! leaves the default model a few hundred tokens within 3 GB.

mod architecture;
mod attention;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod decoder;
mod gguf;
mod grammar;
mod layout;
mod linear;
mod mapped;
mod options;
mod reply;
mod sampling;
mod schema;
mod schema_size;
mod stops;
mod template;
mod tools;
mod vocabulary;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::convert;
use crate::hub::Hub;
use decoder::{Decoder, History};
use gguf::Gguf;
use grammar::{Allowed, Constraint, Grammars};
pub use options::{GenerationOptions, ToolChoice, Unsupported};
use reply::{Ending, ReplyParser};
use sampling::Sampler;
use template::{ChatTemplate, Message};
pub use tools::Call;
use tools::Tool;
use vocabulary::Vocabulary;

/// A prompt with more bytes than this for each token of the window is refused untokenized.
const TOKEN_BYTES_MAX: usize = 128;

#[derive(Debug, Clone, Copy)]
pub struct Turn<'a> {
    pub role: &'a str,
    pub content: &'a str,
}

#[derive(Debug, Clone, Default)]
pub struct Completion {
    pub text: String,
    /// Empty unless the reply is finished.
    pub calls: Vec<Call>,
    /// False if the reply was cut by the token limit or the window, or stopped by the caller.
    pub finished: bool,
    pub prompt_tokens: usize,
    /// Those of the prompt that the model had read for the reply before.
    pub reused_tokens: usize,
    pub completion_tokens: usize,
    /// The time until the model had read the prompt.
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
    /// Of the last prompt and its reply. The next is read from where it differs.
    history: History,
    vocabulary: Arc<Vocabulary>,
    template: ChatTemplate,
    /// Built when a schema or a tool first needs it.
    grammars: Option<Grammars>,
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
        let decoder = Decoder::read(&gguf, architecture)?;
        Ok(Self { history: decoder.history(), decoder, vocabulary: Arc::new(vocabulary), template, grammars: None })
    }

    /// The next prompt is then read whole.
    pub fn clear_history(&mut self) {
        self.history = self.decoder.history();
    }

    /// Replies greedily in free text, like [`Self::respond`], but never gives `on_text` an empty piece.
    pub fn chat(
        &mut self,
        turns: &[Turn],
        max_tokens: usize,
        on_text: &mut dyn FnMut(&str) -> bool,
    ) -> Result<Completion> {
        let options = GenerationOptions { max_tokens: Some(max_tokens), ..GenerationOptions::default() };
        self.respond(turns, &options, &mut |piece| piece.is_empty() || on_text(piece))
    }

    /// Replies as `options` ask. `on_text` gets whole UTF-8 pieces as they come, and returns false to stop.
    /// It gets an empty piece while a long prompt is read, and for each token that shows nothing.
    ///
    /// A last turn with the role `assistant` is the start of a reply in free text; the returned text
    /// holds only its continuation. An earlier one may be the JSON of a [`Call`] or of an array of
    /// them, and their results have the role `tool`.
    ///
    /// A prompt that fills the window fails with [`TooLong`], and a schema or tool that cannot be
    /// followed with [`Unsupported`].
    pub fn respond(
        &mut self,
        turns: &[Turn],
        options: &GenerationOptions,
        on_text: &mut dyn FnMut(&str) -> bool,
    ) -> Result<Completion> {
        let started = Instant::now();
        let tools = tools::offered(options)?;
        let (earlier, opening) = match turns {
            [earlier @ .., Turn { role: "assistant", content }] if !options.is_constrained() => (earlier, *content),
            _ => (turns, ""),
        };
        ensure!(!earlier.is_empty(), "there is no message to reply to");
        // The prompt comes first, since the window then bounds the schemas that get compiled.
        let prompt = self.prompt(&layout::messages(earlier, &tools, options)?, opening)?;
        let constraint = self.constraint(&tools, options)?;
        let vocabulary = self.vocabulary.clone();
        let reply = ReplyParser::new(vocabulary.pieces(!opening.is_empty()), constraint, &tools, options);
        let (mut completion, ending) = self.write(prompt, reply, options, started, on_text)?;
        completion.finished = !matches!(ending, Ending::Cut);
        if let Ending::Calls(calls) = ending {
            if calls.is_empty() && completion.text.trim().is_empty() {
                // The model found no use for the tools, and still owes an answer.
                let spent = started.elapsed();
                let answer = self.respond(
                    turns,
                    &GenerationOptions { tool_choice: ToolChoice::None, ..options.clone() },
                    on_text,
                )?;
                return Ok(Completion {
                    text: completion.text + &answer.text,
                    reading: spent + answer.reading,
                    ..answer
                });
            }
            completion.calls = calls;
        }
        Ok(completion)
    }

    fn constraint(&mut self, tools: &[Tool], options: &GenerationOptions) -> Result<Option<Constraint>> {
        if tools.is_empty() && options.schema.is_none() {
            return Ok(None);
        }
        let grammars = match &mut self.grammars {
            Some(grammars) => grammars,
            unbuilt => unbuilt.insert(Grammars::new(&self.vocabulary)?),
        };
        grammars.constraint(tools, options).map(Some)
    }

    fn write(
        &mut self,
        prompt: Vec<u32>,
        mut reply: ReplyParser,
        options: &GenerationOptions,
        started: Instant,
        on_text: &mut dyn FnMut(&str) -> bool,
    ) -> Result<(Completion, Ending)> {
        let limit = options.max_tokens.unwrap_or(usize::MAX).min(self.decoder.window() - prompt.len());
        // Kernels round differently for one row and for many, so what was read before would change the draws.
        if options.seed.is_some() && options.temperature > 0.0 {
            self.clear_history();
        }
        let reused_tokens = self.decoder.rewind(&mut self.history, &prompt, prompt.len() + limit);
        let mut sampler = Sampler::new(options);
        let mut completion = Completion { prompt_tokens: prompt.len(), reused_tokens, ..Completion::default() };
        let mut unread = prompt[reused_tokens..].to_vec();
        let mut reading = None;
        let mut ending = (limit == 0).then_some(Ending::Cut);
        while ending.is_none() {
            let allowed = reply.allowed()?;
            // Tokens that the grammar forces need no logits, and are later read in one run.
            let token = if let Some(forced) = allowed.as_ref().and_then(Allowed::only_one) {
                forced
            } else {
                let Some(mut logits) = self.decoder.logits(&unread, &mut self.history, &mut || on_text(""))? else {
                    break;
                };
                unread.clear();
                reading.get_or_insert_with(|| started.elapsed());
                if let Some(allowed) = allowed {
                    allowed.rule_out_others(&mut logits);
                }
                sampler.pick(&logits)?
            };
            unread.push(token);
            let mut piece;
            if self.vocabulary.ends_turn(token) {
                (piece, ending) = reply.end().map(|(piece, ending)| (piece, Some(ending)))?;
            } else {
                completion.completion_tokens += 1;
                (piece, ending) = reply.push(token)?;
            }
            if ending.is_none() && completion.completion_tokens == limit {
                piece += &reply.cut();
                ending = Some(Ending::Cut);
            }
            completion.text += &piece;
            if !on_text(&piece) {
                // A caller that has gone needs no calls, and no second attempt.
                ending = ending.filter(|ending| matches!(ending, Ending::Text));
                break;
            }
        }
        let elapsed = started.elapsed();
        completion.reading = reading.unwrap_or(elapsed);
        completion.writing = elapsed - completion.reading;
        Ok((completion, ending.unwrap_or(Ending::Cut)))
    }

    fn prompt(&self, messages: &[Message], opening: &str) -> Result<Vec<u32>> {
        let window = self.decoder.window();
        let bytes: usize = messages.iter().map(|message| message.role.len() + message.content.len()).sum();
        if bytes + opening.len() > window * TOKEN_BYTES_MAX {
            bail!(TooLong { prompt_tokens: None, window });
        }
        let quoted = messages.iter().map(|message| Message {
            role: self.vocabulary.quote(&message.role),
            content: self.vocabulary.quote(&message.content),
        });
        let text = self.template.render(quoted.collect())? + &self.vocabulary.quote(opening);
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
