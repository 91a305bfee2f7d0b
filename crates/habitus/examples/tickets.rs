//! Teaches a rule, asks it, and corrects it: `cargo run --release --example tickets`

use habitus::{Mind, Options};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    habitus::serve_sandbox_if_asked();
    let home = tempfile::tempdir()?;
    let mut options = Options::default();
    options.home = Some(home.path().to_owned());
    let mut mind = Mind::open(&options)?;

    let counts = [2, 3, 5, 8, 9, 12, 17, 20, 26, 40];
    mind.teach(counts.map(|count| (format!("Price of {count} tickets?"), format!("${}", 12 * count + 2))))?;
    println!("14 tickets: {}", mind.ask("Price of 14 tickets?")?.text.ok_or("it declined")?);

    // With no `options.model`, what no method answers is declined.
    let declined = mind.ask("Price of a season pass?")?;
    println!("a season pass: {}", declined.reason.ok_or("it answered")?);
    mind.correct(declined.id.ok_or("it was not recorded")?, Some("$300"))?;
    println!("once told: {}", mind.ask("Price of a season pass?")?.text.ok_or("it declined")?);
    Ok(())
}
