//! What people say around a command, and that is no part of it.

use habitus_text::sentence::phrase_of;

habitus_text::word_lists! {
    /// These count only before the first comma or after the last, since "the right lamp" is no aside.
    is_an_aside,
}

/// "Okay, lights off, thanks" is "lights off".
pub fn without_asides(text: &str) -> &str {
    let is_aside = |part: &str| phrase_of(part).split(' ').all(is_an_aside);
    let text = text.split_once(',').filter(|(first, _)| is_aside(first)).map_or(text, |(_, rest)| rest.trim_start());
    // A question mark would go with it.
    text.rsplit_once(',').filter(|(_, last)| is_aside(last) && !last.contains('?')).map_or(text, |(rest, _)| rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_clause_at_either_end_is_an_aside() {
        assert_eq!(without_asides("Okay, lights off, thank you."), "lights off");
        for text in ["No, lights off", "Right lamp, on", "Lights off, upstairs", "The lights are off, right?", "thanks"]
        {
            assert_eq!(without_asides(text), text);
        }
    }
}
