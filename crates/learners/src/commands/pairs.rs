//! Reads "turn on the lamp and the fan", or two whole commands with "and" between, as those two commands.

use super::lexicon::device_spans;
use habitus_method::tools::Scene;
use habitus_text::sentence::Sentence;
use habitus_text::spoken::is_idle;

habitus_text::word_lists! {
    is_and,
    is_then,
}

/// Each names one listed device.
pub fn parted(text: &str, scene: &Scene) -> Option<[String; 2]> {
    let sentence = Sentence::new(text);
    let (words, mut devices) = (&sentence.words, device_spans(&sentence, scene));
    let all = devices.clone();
    devices.retain(|own| !all.iter().any(|other| other != own && other.start <= own.start && own.end <= other.end));
    let [first, second] = &devices[..] else { return None };
    let joint = (first.end..second.start).find(|at| is_and(&words[*at].key))?;
    let (from, to) = (|at: usize| &text[words[at].bytes.start..], |at: usize| &text[..words[at].bytes.start]);
    if joint == first.end && words[joint + 1..second.start].iter().all(|word| is_idle(&word.key)) {
        let rest = &text[words[second.end - 1].bytes.end..];
        return Some([format!("{}{rest}", to(joint).trim_end()), format!("{}{}", to(first.start), from(second.start))]);
    }
    Some([to(joint).to_owned(), from(joint + 1 + usize::from(is_then(&words[joint + 1].key))).to_owned()])
}
