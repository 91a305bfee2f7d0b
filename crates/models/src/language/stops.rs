//! Watches a stream of text for given sequences, however they are split into pieces.

pub struct Stops {
    sequences: Vec<String>,
    /// The end of the text so far, if it may be the start of a sequence.
    held: String,
}

#[derive(Debug, PartialEq)]
pub struct StopMatch {
    pub sequence: String,
    /// What followed the sequence in its last piece.
    pub after: String,
}

impl Stops {
    pub fn new(sequences: impl IntoIterator<Item = String>) -> Self {
        Self { sequences: sequences.into_iter().filter(|sequence| !sequence.is_empty()).collect(), held: String::new() }
    }

    /// The text that is now known to lie before any sequence, and the sequence if one is complete.
    pub fn push(&mut self, piece: &str) -> (String, Option<StopMatch>) {
        let mut text = self.release() + piece;
        let found = self.sequences.iter().filter_map(|sequence| Some((text.find(sequence)?, sequence))).min();
        if let Some((start, sequence)) = found {
            let after = text.split_off(start + sequence.len());
            text.truncate(start);
            return (text, Some(StopMatch { sequence: sequence.clone(), after }));
        }
        let may_start = |&start: &usize| self.sequences.iter().any(|sequence| sequence.starts_with(&text[start..]));
        if let Some(start) = text.char_indices().map(|(start, _)| start).find(may_start) {
            self.held = text.split_off(start);
        }
        (text, None)
    }

    /// Gives up what was held back, for when no more text will come.
    pub fn release(&mut self) -> String {
        std::mem::take(&mut self.held)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn watch(sequences: &[&str]) -> Stops {
        Stops::new(sequences.iter().map(|&sequence| sequence.to_owned()))
    }

    fn found(sequence: &str, after: &str) -> Option<StopMatch> {
        Some(StopMatch { sequence: sequence.into(), after: after.into() })
    }

    #[test]
    fn a_sequence_is_found_wherever_the_text_is_split() {
        let text = "é aaab🦀 end";
        for (split, _) in text.char_indices() {
            let mut stops = watch(&["aab🦀"]);
            let (mut before, mut stop) = stops.push(&text[..split]);
            if stop.is_none() {
                let (more, later) = stops.push(&text[split..]);
                (before, stop) = (before + &more, later);
            }
            assert_eq!((before.as_str(), stop.unwrap().sequence.as_str()), ("é a", "aab🦀"));
        }
    }

    #[test]
    fn a_false_start_is_held_only_while_in_doubt() {
        let mut stops = watch(&["END"]);
        assert_eq!(stops.push("an E"), ("an ".into(), None));
        assert_eq!(stops.push("N"), (String::new(), None));
        assert_eq!(stops.push("TRY E"), ("ENTRY ".into(), None));
        assert_eq!(stops.release(), "E");
    }

    #[test]
    fn the_earliest_sequence_wins() {
        assert_eq!(watch(&["c", "b"]).push("abcd"), ("a".into(), found("b", "cd")));
    }

    #[test]
    fn an_empty_sequence_stops_nothing() {
        assert_eq!(watch(&[""]).push("text"), ("text".into(), None));
    }
}
