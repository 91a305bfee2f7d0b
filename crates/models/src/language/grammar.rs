//! Holds a reply to a schema or to well-formed calls, by ruling out tokens with llguidance.

use std::sync::Arc;

use anyhow::{Context, Error, Result, bail};
use llguidance::api::{GrammarWithLexer, TopLevelGrammar};
use llguidance::toktrie::{SimpleVob, TokEnv, TokRxInfo, TokTrie, TokenizerEnv};
use llguidance::{Matcher, ParserFactory};
use serde_json::{Value, json};

use super::tools::{CALLS_CLOSE, CALLS_OPEN, Tool};
use super::vocabulary::Vocabulary;
use super::{GenerationOptions, ToolChoice, Unsupported, schema, schema_size};

/// Keeps a small model from repeating calls until the window is full.
const CALLS_MAX: usize = 8;

/// Compiles constraints for one model's vocabulary.
pub struct Grammars(ParserFactory);

impl Grammars {
    pub fn new(vocabulary: &Arc<Vocabulary>) -> Result<Self> {
        let tokens: TokEnv =
            Arc::new(Tokens::new(vocabulary).map_err(|error| {
                Unsupported(format!("this model's tokenizer allows no schemas or tools: {error:#}"))
            })?);
        let mut factory = ParserFactory::new_simple(&tokens)?;
        factory.quiet().limits_mut().verbose_errors = false;
        Ok(Self(factory))
    }

    /// Allows calls of `tools` if there are any, and JSON that fits the requested schema if there is one.
    pub fn constraint(&self, tools: &[Tool], options: &GenerationOptions) -> Result<Constraint> {
        let mut parts = Vec::new();
        let (mut starts, mut calls) = (Vec::new(), Vec::new());
        if let Some(schema) = options.text_schema() {
            parts.push(self.json("reply".into(), schema, schema::closed, "the reply's schema")?);
            starts.push("@reply".to_owned());
        }
        for (index, tool) in tools.iter().enumerate() {
            let owner = format!("the parameters of the tool {}", tool.name);
            parts.push(self.json(format!("tool{index}"), &tool.parameters, schema::closed_parameters, &owner)?);
            calls.push(format!(r#"{} @tool{index} "}}""#, json!(tool.call_start() + r#", "arguments": "#)));
        }
        let mut rules = String::new();
        if !calls.is_empty() {
            let several = format!(r#"call (", " call){{0,{}}}"#, CALLS_MAX - 1);
            let list = match options.tool_choice {
                ToolChoice::Named(_) => "call".to_owned(),
                ToolChoice::Required => several,
                // An empty list lets the model back out, where a forced call would act on a guess.
                ToolChoice::Auto | ToolChoice::None => format!("({several})?"),
            };
            // Without the closing tag, the token `]<` would be ruled out, and the list could hardly end.
            starts.push(format!(r#""{CALLS_OPEN}" /[ \n]/? ("[" {list} "]" | call) /[ \n]/? "{CALLS_CLOSE}""#));
            rules = format!("call: {}\n", calls.join(" | "));
        }
        parts.insert(0, GrammarWithLexer::from_lark(format!("start: {}\n{rules}", starts.join(" | "))));
        let matcher = self.matcher(parts).map_err(too_complex)?;
        Ok(Constraint { matcher, tokens: self.0.tok_env().clone(), written: Vec::new() })
    }

    /// Each schema is tried alone, so that an error can name its owner.
    fn json(&self, name: String, given: &Value, close: fn(&Value) -> Value, owner: &str) -> Result<GrammarWithLexer> {
        let open = match given {
            Value::Bool(true) => json!({}),
            Value::Object(_) => schema::without_idle_keywords(given),
            _ => bail!(Unsupported(format!("cannot use {owner}: a schema must be an object"))),
        };
        let tried = |mut schema: Value| -> Result<GrammarWithLexer> {
            schema_size::check(&schema)?;
            // With no choice of whitespace, a model cannot loop on it, and more tokens are forced.
            schema["x-guidance"] = json!({
                "whitespace_flexible": false, "item_separator": ", ", "key_separator": ": ", "coerce_one_of": true,
            });
            let grammar = GrammarWithLexer { name: Some(name.clone()), json_schema: Some(schema), lark_grammar: None };
            self.matcher(vec![grammar.clone()])?.compute_mask()?;
            Ok(grammar)
        };
        let grammar = tried(close(&open)).or_else(|_| tried(open));
        Ok(grammar.map_err(|error| Unsupported(format!("cannot use {owner}: {}", first_line(&error))))?)
    }

    fn matcher(&self, grammars: Vec<GrammarWithLexer>) -> Result<Matcher> {
        Ok(Matcher::new(Ok(self.0.create_parser(TopLevelGrammar { grammars, max_tokens: None })?)))
    }
}

/// How far one reply has come in its grammar.
pub struct Constraint {
    matcher: Matcher,
    tokens: TokEnv,
    written: Vec<u32>,
}

impl Constraint {
    pub fn allowed(&mut self) -> Result<Allowed> {
        self.matcher.compute_mask_or_eos().map(Allowed).map_err(too_complex)
    }

    pub fn advance(&mut self, token: u32) -> Result<()> {
        self.written.push(token);
        self.matcher.consume_token(token).map_err(too_complex)
    }

    /// Takes in as much as fits of text that was written freely.
    pub fn catch_up(&mut self, text: &str) -> Result<()> {
        let tokens = self.tokens.tok_trie().greedy_tokenize(text.as_bytes());
        let taken = self.matcher.try_consume_tokens(&tokens).map_err(too_complex)?;
        self.written.extend(&tokens[..taken]);
        Ok(())
    }

    /// Whether nothing may follow.
    pub fn is_complete(&self) -> bool {
        self.matcher.is_stopped()
    }

    pub fn text(&self) -> String {
        self.tokens.tok_trie().decode_str(&self.written)
    }
}

/// The tokens that may come next.
pub struct Allowed(SimpleVob);

impl Allowed {
    pub fn only_one(&self) -> Option<u32> {
        self.0.first_bit_set().filter(|_| self.0.num_set() == 1).map(|token| token as u32)
    }

    pub fn rule_out_others(&self, logits: &mut [f32]) {
        // A model may have more logits than its tokenizer has tokens.
        for (token, logit) in logits.iter_mut().enumerate() {
            if token >= self.0.len() || !self.0.get(token) {
                *logit = f32::NEG_INFINITY;
            }
        }
    }
}

fn too_complex(error: Error) -> Error {
    Unsupported(format!("cannot follow the schema or the tools: {}", first_line(&error))).into()
}

/// llguidance goes on with its own state, which tells a client nothing.
fn first_line(error: &Error) -> String {
    format!("{error:#}").lines().next().unwrap_or_default().to_owned()
}

/// The vocabulary as llguidance sees it.
struct Tokens {
    trie: TokTrie,
    vocabulary: Arc<Vocabulary>,
}

impl Tokens {
    fn new(vocabulary: &Arc<Vocabulary>) -> Result<Self> {
        let mut spellings = llguidance::token_bytes_from_tokenizer_json(&vocabulary.tokenizer_json()?)?;
        let ends: Vec<u32> = (0..spellings.len() as u32).filter(|&token| vocabulary.ends_turn(token)).collect();
        // Unmarked, the end of a turn could pass for text inside a string.
        for &end in &ends {
            let spelling = &mut spellings[end as usize];
            if spelling.first() != Some(&TokTrie::SPECIAL_TOKEN_MARKER) {
                spelling.insert(0, TokTrie::SPECIAL_TOKEN_MARKER);
            }
        }
        let info = TokRxInfo::new(spellings.len() as u32, *ends.first().context("no token ends a turn")?);
        Ok(Self { trie: TokTrie::from(&info, &spellings).with_eos_tokens(&ends), vocabulary: vocabulary.clone() })
    }
}

impl TokenizerEnv for Tokens {
    fn tok_trie(&self) -> &TokTrie {
        &self.trie
    }

    /// Forced text is split as the model would split it, unless the tokenizer alters the text.
    fn tokenize_bytes(&self, bytes: &[u8]) -> Vec<u32> {
        let usual = str::from_utf8(bytes).ok().and_then(|text| self.vocabulary.encode_plain(text).ok());
        usual.filter(|tokens| self.trie.decode_raw(tokens) == bytes).unwrap_or_else(|| self.trie.greedy_tokenize(bytes))
    }
}
