//! Converts between text and tokens, and keeps users' text from becoming control tokens.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Error, Result, ensure};
use candle_core::quantized::gguf_file::{Content, Value};
use candle_core::quantized::tokenizer::TokenizerFromGguf;
use tokenizers::pre_tokenizers::{byte_level::ByteLevel, digits::Digits, sequence::Sequence};
use tokenizers::{AddedToken, Model, OffsetType, PreTokenizer, Tokenizer};

use super::gguf::Gguf;
use crate::format::{EMBEDDED_TOKENIZER_KEY, STOP_TOKENS_KEY};

/// Files often name only one of the tokens with which their model ends a turn.
const TURN_ENDS: [&str; 5] = ["<|im_end|>", "<|endoftext|>", "<|eot_id|>", "<|eom_id|>", "<end_of_turn>"];

/// Breaks up a control token's spelling until control tokens have been picked out.
/// Unicode reserves this noncharacter for a program's internal use.
const BREAK: char = '\u{FDD0}';

pub struct Vocabulary {
    tokenizer: Tokenizer,
    controls: Vec<String>,
    stops: Vec<u32>,
    bos: Option<u32>,
    eos: Option<u32>,
    starts_with_bos: bool,
}

impl Vocabulary {
    pub fn read(gguf: &Gguf, path: &Path, template: &str) -> Result<Self> {
        let tokenizer = find_tokenizer(gguf, path)?;
        let added = tokenizer.get_added_tokens_decoder();
        let is_control = |token: &AddedToken| {
            token.special || (token.content.starts_with(['<', '[']) && template.contains(&token.content))
        };
        let id = |role: &str| gguf.count(&format!("tokenizer.ggml.{role}_token_id"));
        let mut stops = gguf.counts(STOP_TOKENS_KEY);
        stops.extend(["eos", "eot", "eom"].into_iter().filter_map(id));
        stops.extend(TURN_ENDS.iter().filter_map(|token| tokenizer.token_to_id(token)));
        Ok(Self {
            controls: added.into_values().filter(is_control).map(|token| token.content).collect(),
            stops,
            bos: id("bos"),
            eos: id("eos"),
            starts_with_bos: gguf.count("tokenizer.ggml.add_bos_token") == Some(1),
            tokenizer,
        })
    }

    pub fn bos_text(&self) -> String {
        self.bos.and_then(|id| self.tokenizer.id_to_token(id)).unwrap_or_default()
    }

    pub fn eos_text(&self) -> String {
        self.eos.and_then(|id| self.tokenizer.id_to_token(id)).unwrap_or_default()
    }

    pub fn ends_turn(&self, token: u32) -> bool {
        self.stops.contains(&token)
    }

    /// Marks `text` so that [`Self::encode`] spells out any control token in it.
    pub fn quote(&self, text: &str) -> String {
        let starts: BTreeSet<usize> =
            (self.controls.iter()).flat_map(|control| text.match_indices(control).map(|(start, _)| start)).collect();
        let mut quoted = String::with_capacity(text.len());
        for (offset, character) in text.char_indices() {
            quoted.push(character);
            if starts.contains(&offset) {
                quoted.push(BREAK);
            }
        }
        quoted
    }

    pub fn encode(&self, prompt: &str) -> Result<Vec<u32>> {
        let mut tokens = self.tokenize(prompt).map_err(Error::from_boxed)?;
        if let Some(bos) = self.bos
            && self.starts_with_bos
            && tokens.first() != Some(&bos)
        {
            tokens.insert(0, bos);
        }
        Ok(tokens)
    }

    /// The tokens of text from within a turn, with no control token among them.
    pub fn encode_plain(&self, text: &str) -> Result<Vec<u32>> {
        self.tokenize(&self.quote(text)).map_err(Error::from_boxed)
    }

    pub fn tokenizer_json(&self) -> Result<serde_json::Value> {
        Ok(serde_json::to_value(&self.tokenizer)?)
    }

    /// The tokenizer's usual steps, with one more that takes the breaks out again.
    fn tokenize(&self, text: &str) -> tokenizers::Result<Vec<u32>> {
        let tokenizer = &self.tokenizer;
        let mut parts = tokenizer.get_added_vocabulary().extract_and_normalize(tokenizer.get_normalizer(), text);
        parts.normalize(|part| part.replace(BREAK, ""))?;
        if let Some(splitter) = tokenizer.get_pre_tokenizer() {
            splitter.pre_tokenize(&mut parts)?;
        }
        parts.tokenize(|word| tokenizer.get_model().tokenize(word.get()))?;
        Ok(parts.into_encoding(None, 0, OffsetType::None)?.get_ids().to_vec())
    }

    pub fn pieces(&self, continues_text: bool) -> Pieces<'_> {
        Pieces {
            tokenizer: &self.tokenizer,
            anchor: self.tokenizer.token_to_id("0"),
            pending: Vec::new(),
            continues_text,
        }
    }
}

/// Turns a reply's tokens into text as they come, holding back part of a character.
pub struct Pieces<'a> {
    tokenizer: &'a Tokenizer,
    /// Decoded ahead of a piece and then cut off, since some decoders drop a leading space.
    anchor: Option<u32>,
    pending: Vec<u32>,
    continues_text: bool,
}

impl Pieces<'_> {
    pub fn push(&mut self, token: u32) -> Result<String> {
        self.pending.push(token);
        let text = self.rest()?;
        if text.ends_with(char::REPLACEMENT_CHARACTER) {
            return Ok(String::new());
        }
        self.pending.clear();
        self.continues_text = true;
        Ok(text)
    }

    /// What is being held back.
    pub fn rest(&self) -> Result<String> {
        let anchor = self.anchor.filter(|_| self.continues_text);
        let tokens = [anchor.as_slice(), &self.pending].concat();
        let text = self.tokenizer.decode(&tokens, true).map_err(Error::from_boxed)?;
        Ok(anchor.and(text.strip_prefix('0')).unwrap_or(&text).to_owned())
    }
}

fn find_tokenizer(gguf: &Gguf, path: &Path) -> Result<Tokenizer> {
    if let Some(json) = gguf.text(EMBEDDED_TOKENIZER_KEY) {
        return Tokenizer::from_bytes(json).map_err(Error::from_boxed);
    }
    if let Some(tokenizer) = tokenizer_from_metadata(gguf)? {
        return Ok(tokenizer);
    }
    let beside = path.with_file_name("tokenizer.json");
    ensure!(
        beside.is_file(),
        "the file's own tokenizer is of a kind that habitus cannot read; \
         save the model's tokenizer.json as {}",
        beside.display()
    );
    Tokenizer::from_file(&beside)
        .map_err(|error| Error::from_boxed(error).context(format!("cannot read {}", beside.display())))
}

/// `None` where candle would have to guess how the model splits words.
fn tokenizer_from_metadata(gguf: &Gguf) -> Result<Option<Tokenizer>> {
    const TYPES: &str = "tokenizer.ggml.token_type";
    const NORMAL: u32 = 1;
    const USER_DEFINED: u32 = 4;
    let splitting = match (gguf.text("tokenizer.ggml.model"), gguf.text("tokenizer.ggml.pre")) {
        (Some("gpt2"), Some("llama3" | "llama-v3" | "llama-bpe")) => "llama3",
        (Some("gpt2"), Some("qwen2" | "deepseek-r1-qwen")) => "qwen2",
        (Some("gpt2"), Some("smollm")) => "smollm",
        _ => return Ok(None),
    };
    let mut metadata = gguf.content.metadata.clone();
    metadata.insert("tokenizer.ggml.pre".into(), Value::String(splitting.into()));
    metadata.insert("tokenizer.ggml.ignore_merges".into(), Value::Bool(splitting == "llama3"));
    // candle would count tokens such as `<tool_call>` as special, and so drop them from replies.
    let types = gguf.counts(TYPES);
    let demoted = types.iter().map(|&kind| Value::U32(if kind == USER_DEFINED { NORMAL } else { kind }));
    metadata.insert(TYPES.into(), Value::Array(demoted.collect()));
    let content = Content { metadata, tensor_infos: HashMap::new(), ..gguf.content };
    let mut tokenizer = Tokenizer::from_gguf(&content)?;
    let user_defined: Vec<_> = (0..)
        .zip(types)
        .filter(|&(_, kind)| kind == USER_DEFINED)
        .filter_map(|(id, _)| Some(AddedToken::from(tokenizer.id_to_token(id)?, false)))
        .collect();
    tokenizer.add_tokens(user_defined).map_err(Error::from_boxed)?;
    if splitting == "smollm" {
        let steps = vec![Digits::new(true).into(), ByteLevel::new(false, true, true).into()];
        tokenizer.with_pre_tokenizer(Some(Sequence::new(steps)));
    }
    Ok(Some(tokenizer))
}
