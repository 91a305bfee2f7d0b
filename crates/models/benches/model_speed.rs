//! Times `chat` against a bare candle loop on the same GGUF file, and then the embedder.
//!
//! `cargo test --release --workspace --bench model_speed -- [MODEL] [--rounds N] [--texts N]`
//!
//! MODEL is a hub model of the Llama family with a ChatML template, as SmolLM2 is.
//! With `--full-window` it measures one chat that fills the window instead.

use std::fs::{self, File};
use std::io::BufReader;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, ensure};
use candle_core::quantized::gguf_file::Content;
use candle_core::{Device, Tensor};
use candle_transformers::models::quantized_llama::ModelWeights;
use habitus_models::{DEFAULT_EMBEDDER, DEFAULT_MODEL, Embedder, Hub, LanguageModel, Turn};
use tokenizers::Tokenizer;

const REPLY_TOKENS: usize = 32;
const SYSTEM: &str = "You are a storyteller.";
const NOTES: &str = "The ferry left the harbour at dawn with twelve passengers and a crate of \
    lemons. Fog came in before the lighthouse, and the captain slowed the engine. ";

/// Tokens a second.
struct Speed {
    reading: f64,
    writing: f64,
}

impl Speed {
    /// Reading the prompt yields the first token of the reply.
    fn new(prompt_tokens: usize, reading: Duration, writing: Duration) -> Self {
        Self {
            reading: prompt_tokens as f64 / reading.as_secs_f64(),
            writing: (REPLY_TOKENS - 1) as f64 / writing.as_secs_f64(),
        }
    }
}

fn main() -> Result<()> {
    let (mut name, mut rounds, mut texts) = (DEFAULT_MODEL.to_owned(), 5, 15_000);
    let mut full_window = false;
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--bench" => {}
            "--full-window" => full_window = true,
            "--rounds" => rounds = arguments.next().context("--rounds needs a number")?.parse()?,
            "--texts" => texts = arguments.next().context("--texts needs a number")?.parse()?,
            _ => name = argument,
        }
    }
    if full_window {
        return fill_window(&name);
    }
    if rounds > 0 {
        time_chat(&name, rounds)?;
    }
    if texts > 0 {
        time_embedder(texts)?;
    }
    Ok(())
}

fn time_chat(name: &str, rounds: usize) -> Result<()> {
    let started = Instant::now();
    let mut model = LanguageModel::load(name)?;
    println!("{name}: loaded in {:.1?}, peak RSS {}", started.elapsed(), peak_rss());
    let request = format!("{}Write a long story from these notes.", NOTES.repeat(5));
    let turns = [Turn { role: "system", content: SYSTEM }, Turn { role: "user", content: &request }];
    let first = model.chat(&turns, REPLY_TOKENS, &mut |_| true)?;
    ensure!(first.completion_tokens == REPLY_TOKENS, "the reply is too short to time");
    println!("peak RSS after a chat, before the bare model is loaded: {}", peak_rss());

    let mut file = BufReader::new(File::open(Hub::from_env()?.cache.join(name).join("model.gguf"))?);
    let content = Content::read(&mut file)?;
    let tokenizer = Tokenizer::from_bytes(content.metadata["tokenizer.huggingface.json"].to_string()?)
        .map_err(Error::from_boxed)?;
    let text = format!(
        "<|im_start|>system\n{SYSTEM}<|im_end|>\n<|im_start|>user\n{request}<|im_end|>\n<|im_start|>assistant\n"
    );
    let prompt = tokenizer.encode(text, false).map_err(Error::from_boxed)?.get_ids().to_vec();
    ensure!(prompt.len() == first.prompt_tokens, "the two prompts differ");
    let mut bare = ModelWeights::from_gguf(content, &mut file, &Device::Cpu)?;
    let (tokens, _) = bare_loop(&mut bare, &prompt)?;
    println!("habitus says: {:?}", first.text);
    println!("candle says:  {:?}", tokenizer.decode(&tokens, true).map_err(Error::from_boxed)?);

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        model.clear_history();
        let reply = model.chat(&turns, REPLY_TOKENS, &mut |_| true)?;
        ours.push(Speed::new(reply.prompt_tokens, reply.reading, reply.writing));
        theirs.push(bare_loop(&mut bare, &prompt)?.1);
    }
    println!("tokens a second, {} in and {REPLY_TOKENS} out, median of {rounds}:", prompt.len());
    let report = |stage: &str, rate: fn(&Speed) -> f64| {
        let [ours, theirs] = [&ours, &theirs].map(|runs| median(runs.iter().map(rate).collect()));
        println!("  {stage}: habitus {ours:.1}, bare candle {theirs:.1}, ratio {:.2}", ours / theirs);
    };
    report("reading", |speed| speed.reading);
    report("writing", |speed| speed.writing);
    Ok(())
}

/// The most memory that habitus's models take: both loaded, and the longest history.
fn fill_window(name: &str) -> Result<()> {
    let embedder = Embedder::load(DEFAULT_EMBEDDER)?;
    embedder.embed(&[NOTES])?;
    let started = Instant::now();
    let mut model = LanguageModel::load(name)?;
    println!("{name}: loaded in {:.1?}", started.elapsed());
    let mut reply_to = |repeats: usize, max_tokens: usize| {
        let content = format!("The crate label is teal. {}What colour is the crate label?", NOTES.repeat(repeats));
        model.chat(&[Turn { role: "user", content: &content }], max_tokens, &mut |_| true)
    };
    // The most notes that are not refused as too long.
    let repeats = (1..).find(|&repeats| reply_to(repeats, 0).is_err()).unwrap_or(1) - 1;
    println!("{:?}\npeak RSS {}", reply_to(repeats, REPLY_TOKENS)?, peak_rss());
    Ok(())
}

fn bare_loop(model: &mut ModelWeights, prompt: &[u32]) -> Result<(Vec<u32>, Speed)> {
    let mut next = |tokens: &[u32], position: usize| -> Result<u32> {
        let logits = model.forward(&Tensor::new(tokens, &Device::Cpu)?.unsqueeze(0)?, position)?;
        Ok(logits.squeeze(0)?.argmax(0)?.to_scalar()?)
    };
    let started = Instant::now();
    let mut tokens = vec![next(prompt, 0)?];
    let reading = started.elapsed();
    for index in 0..REPLY_TOKENS - 1 {
        tokens.push(next(&tokens[index..], prompt.len() + index)?);
    }
    Ok((tokens, Speed::new(prompt.len(), reading, started.elapsed() - reading)))
}

fn time_embedder(count: usize) -> Result<()> {
    let started = Instant::now();
    let embedder = Embedder::load(DEFAULT_EMBEDDER)?;
    println!("{DEFAULT_EMBEDDER}: loaded in {:.0?}", started.elapsed());
    let texts: Vec<_> = (0..count).map(|n| format!("why has my order number {n} not arrived yet")).collect();
    let texts: Vec<_> = texts.iter().map(String::as_str).collect();
    let mut millis = Vec::new();
    for text in texts.iter().take(100) {
        let started = Instant::now();
        embedder.embed(&[text])?;
        millis.push(started.elapsed().as_secs_f64() * 1e3);
    }
    println!("  one short text: {:.1} ms, median of {}", median(millis.clone()), millis.len());
    let started = Instant::now();
    embedder.embed(&texts)?;
    println!("  {count} short texts: {:.1?}", started.elapsed());
    Ok(())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

fn peak_rss() -> String {
    let kibibytes = || -> Option<f64> {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()
    };
    kibibytes().map_or("unknown on this system".into(), |size| format!("{:.2} GB", size * 1024.0 / 1e9))
}
