//! Compares membership thresholds: how many spaces form, and how often an unseen request
//! lands in a space whose majority is its own kind.
//!
//! `cargo bench --bench recognition -- TAUGHT.jsonl UNSEEN.jsonl`, with `input` and `kind` on each line.

use anyhow::{Context, Result};
use habitus_core::methods::output::commonest;
use habitus_core::spaces::{Centroid, Region, gist};
use habitus_models::{DEFAULT_EMBEDDER, Embedder};

#[derive(serde::Deserialize)]
struct Row {
    input: String,
    kind: String,
}

fn embedded(path: &str, embedder: &Embedder) -> Result<Vec<(String, Vec<f32>)>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
    let rows: Vec<Row> = text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let gists: Vec<String> = rows.iter().map(|row| gist(&row.input)).collect();
    let vectors = embedder.embed(&gists.iter().map(String::as_str).collect::<Vec<_>>())?;
    Ok(rows.into_iter().map(|row| row.kind).zip(vectors).collect())
}

fn home(spaces: &[(Centroid, Vec<&str>)], vector: &[f32], threshold: f64) -> Option<usize> {
    let memberships = spaces.iter().map(|(centroid, _)| Region::NEW.membership(centroid.distance(vector), 0));
    memberships
        .enumerate()
        .filter(|(_, membership)| *membership >= threshold)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(at, _)| at)
}

fn main() -> Result<()> {
    let paths: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let [taught, unseen] = &paths[..] else {
        println!("usage: cargo bench --bench recognition -- TAUGHT.jsonl UNSEEN.jsonl");
        return Ok(());
    };
    let embedder = Embedder::load(DEFAULT_EMBEDDER)?;
    let (taught, unseen) = (embedded(taught, &embedder)?, embedded(unseen, &embedder)?);
    println!("| Threshold | Spaces | In a space of its kind | In another | In none |\n|---|---|---|---|---|");
    for threshold in [0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95] {
        let mut spaces: Vec<(Centroid, Vec<&str>)> = Vec::new();
        for (kind, vector) in &taught {
            let at = home(&spaces, vector, threshold).unwrap_or_else(|| {
                spaces.push((Centroid { sum: Vec::new() }, Vec::new()));
                spaces.len() - 1
            });
            spaces[at].0.absorb(vector, true);
            spaces[at].1.push(kind);
        }
        let is_own = |(kind, vector): &(String, Vec<f32>)| {
            Some(commonest(&spaces[home(&spaces, vector, threshold)?].1)? == kind)
        };
        let share = |outcome: Option<bool>| {
            100.0 * unseen.iter().filter(|row| is_own(row) == outcome).count() as f64 / unseen.len() as f64
        };
        println!(
            "| {threshold} | {} | {:.1}% | {:.1}% | {:.1}% |",
            spaces.len(),
            share(Some(true)),
            share(Some(false)),
            share(None)
        );
    }
    Ok(())
}
