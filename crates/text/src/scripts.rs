//! What tokens need to know of scripts other than Latin.

use unicode_normalization::UnicodeNormalization;
pub use unicode_normalization::char::is_combining_mark;

/// The zero of each script's decimal digits: Arabic, Persian, the Indic scripts, Thai, Lao, Tibetan, Burmese,
/// Khmer and full width.
const ZEROS: [u32; 17] = [
    0x660, 0x6F0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66, 0xCE6, 0xD66, 0xE50, 0xED0, 0xF20, 0x1040, 0x17E0,
    0xFF10,
];

/// Whether its script puts no spaces between words, so that each character is a token.
pub fn is_unspaced(character: char) -> bool {
    matches!(u32::from(character), 0xE00..=0x109F | 0x1780..=0x17FF | 0x3005..=0x30FF | 0x3400..=0x9FFF | 0xF900..=0xFAFF | 0xFF66..=0xFF9F | 0x20000..=0x323AF)
}

/// The ASCII digit for a digit of another script.
pub fn foreign_digit(character: char) -> Option<char> {
    ZEROS.iter().find_map(|zero| char::from_digit(u32::from(character).checked_sub(*zero)?, 10))
}

/// One spelling for letters that may be typed with their accents apart.
pub fn composed(word: &str) -> String {
    if word.is_ascii() { word.to_owned() } else { word.nfc().collect() }
}

pub fn without_accents(text: &str) -> String {
    text.nfd().filter(|own| !is_combining_mark(*own)).collect()
}
