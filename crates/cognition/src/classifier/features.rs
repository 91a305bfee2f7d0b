//! A text as the hashes of its words, its pairs of words, its opening and the pieces of its words. The build uses it too.

/// Weights are stored as whole multiples of one over this.
pub const WEIGHT_STEPS: f32 = 512.0;
/// A longer text is judged by its start.
const WORDS_MAX: usize = 120;

/// FNV-1a
fn hash(parts: &[&str]) -> u32 {
    let bytes = parts.iter().flat_map(|part| part.bytes().chain([0]));
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// Any number is `0`. Dictation has no commas or stops, so they are left out.
fn words(text: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for next in text.chars().filter(|c| !"'’".contains(*c)).flat_map(char::to_lowercase) {
        let stands_alone = |c: char| ('\u{3040}'..='\u{9fff}').contains(&c);
        match (next, words.last_mut()) {
            ('?' | '？' | '¿', _) => words.push("?".to_owned()),
            ('"' | '“' | '«' | '„', _) => words.push("\"".to_owned()),
            (':', _) if !last.is_numeric() => words.push(":".to_owned()),
            (_, Some(before)) if next.is_numeric() && before == "0" => {}
            _ if next.is_numeric() => words.push("0".to_owned()),
            _ if !next.is_alphabetic() => {}
            (_, Some(word)) if last.is_alphabetic() && !stands_alone(last) && !stands_alone(next) => word.push(next),
            _ => words.push(next.into()),
        }
        last = next;
    }
    words.truncate(WORDS_MAX);
    words
}

/// Each hash with its value, sorted. The first is the same for all texts, and holds the bias.
///
/// How a text opens and ends tells a question from a statement, so that counts as much as all its words.
pub fn features(text: &str) -> Vec<(u32, f32)> {
    let words = words(text);
    let framed: Vec<&str> = ["^"].into_iter().chain(words.iter().map(String::as_str)).chain(["$"; 2]).collect();
    let first: Vec<char> = framed[1].chars().collect();
    let [start, end, longer_end] =
        [0..2, first.len().saturating_sub(2)..usize::MAX, first.len().saturating_sub(3)..usize::MAX]
            .map(|letters| String::from_iter(first.iter().take(letters.end).skip(letters.start)));
    let (length, opening) = ((words.len() + 1).ilog2().to_string(), framed[1..3].join(" "));
    let form = [framed[1], framed[2], &opening, framed[framed.len() - 3], &start, &end, &longer_end, &length];
    let form = (b'a'..).zip(form).map(|(place, part)| hash(&[&char::from(place).to_string(), "", part]));
    let phrases = framed.windows(2).map(hash).chain(words.iter().map(|word| hash(&["word", "", word])));
    let mut pieces = Vec::new();
    for word in words.iter().map(|word| format!("<{word}>")) {
        let edges: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        let runs = [4, 5].into_iter().flat_map(|span| edges.windows(span));
        pieces.extend(runs.map(|run| hash(&[&word[run[0]..run[run.len() - 1]]])));
    }
    let mut found = vec![(0, 0.3)];
    for (weight, mut group) in [(0.9, form.collect()), (1.0, phrases.collect()), (0.8, pieces)] {
        group.sort_unstable();
        group.dedup();
        let value = weight / libm::sqrtf(group.len() as f32);
        found.extend(group.into_iter().map(|hash: u32| (hash, value)));
    }
    found.sort_by_key(|(hash, _)| *hash);
    found
}
