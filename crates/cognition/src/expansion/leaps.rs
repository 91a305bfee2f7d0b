//! Analogies and bisociations. The model scores its own, and code takes the worse of that and its own measure.

use super::Cite;
use super::ladder::Ladder;
use super::note::terms;
use super::prompts::{quoted, score, sentence, tidied};
use super::result::IdeaScores;
use crate::memory::belief::Kind;
use crate::memory::words::words;
use habitus_method::stats::rounded;
use serde::Deserialize;
use serde_json::json;

const CLEAR_WORDS: std::ops::RangeInclusive<usize> = 6..=40;

#[derive(Deserialize)]
struct Idea {
    idea: String,
    clarity: f64,
    usefulness: f64,
    risk: f64,
}

impl Ladder<'_> {
    /// `far` is the other frame, where code has chosen one.
    fn leap(&mut self, task: &str, far: Option<&str>) -> Result<Option<(String, IdeaScores)>, String> {
        let task = format!(
            "{task} Reply as {{\"idea\": \"one short sentence\", \"clarity\": 0 to 10, \"usefulness\": 0 to 10, \"risk\": 0 to 10}}."
        );
        let fields = json!({"idea": sentence(), "clarity": score(), "usefulness": score(), "risk": score()});
        let Some(Idea { idea, clarity, usefulness, risk }) = self.ask(&task, fields)? else { return Ok(None) };
        let (text, known) = (tidied(&idea), format!("{} {}", self.case.request, self.notes));
        let (own, asked, all_words) = (terms(&text), terms(&self.case.request), words(&text));
        let is_clear = CLEAR_WORDS.contains(&all_words.len()) && 3 * own.len() >= all_words.len();
        // It must touch the request, and bring something from elsewhere.
        let brings =
            far.map_or(own.difference(&terms(&known)).count() >= 2, |far| !(&terms(far) - &asked).is_disjoint(&own));
        let is_useful = brings && !own.is_disjoint(&asked);
        let invents = all_words
            .iter()
            .any(|word| word.key.contains(|c: char| c.is_ascii_digit()) && !known.contains(&word.typed));
        let share = |score: f64| (score / 10.0).clamp(0.0, 1.0);
        let scores = IdeaScores {
            clarity: rounded(share(clarity).min(if is_clear { 0.9 } else { 0.5 })),
            usefulness: rounded(share(usefulness).min(if is_useful { 0.8 } else { 0.3 })),
            risk: rounded(share(risk).max(if invents { 0.8 } else { 0.2 })),
            durable: self
                .clues
                .iter()
                .any(|clue| clue.note.kind == Kind::Fact && self.drawn_on(&text).contains(&clue.cite())),
        };
        Ok(Some((text, scores)))
    }

    pub(super) fn liken(&mut self) -> Result<(), String> {
        if let Some((text, scores)) =
            self.leap("What in another field works the same way, and what does it teach?", None)?
        {
            let analogy = self.grounded(text.clone(), self.drawn_on(&text), scores);
            self.found.analogies.extend(analogy);
        }
        Ok(())
    }

    pub(super) fn bisociate(&mut self) -> Result<(), String> {
        let Some((id, far)) = &self.case.distant else { return Ok(()) };
        let task = format!("An unrelated matter: {}\nWhat idea from it could help with the request?", quoted(far));
        if let Some((text, scores)) = self.leap(&task, Some(far))? {
            let bisociation = self.grounded(text, vec![Cite::Request, Cite::Example(*id)], scores);
            self.found.bisociations.extend(bisociation);
        }
        Ok(())
    }
}
