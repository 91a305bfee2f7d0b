//! The ids that habitus makes up. It must know them again, since no backend does.

use std::hash::{BuildHasher, RandomState};

const ALPHABET: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// Mistral takes no other length. The last three characters check the others.
const CALL_LENGTH: usize = 9;
const CALL_STEM: usize = 6;
/// In the id of a response and of its items, before 32 hex digits.
const TAG: &str = "habitus";
const TAGGED_LENGTH: usize = TAG.len() + 32;

/// Ids outlive a release in clients' histories, so this must never change.
fn digest(bytes: &[u8]) -> u64 {
    let folded = bytes
        .iter()
        .fold(0x6861_6269_7475_7321, |sum: u64, byte| (sum ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3));
    let mixed = (folded ^ folded >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ mixed >> 29
}

fn characters(number: u64) -> impl Iterator<Item = u8> {
    std::iter::successors(Some(number), |rest| Some(rest / 62)).map(|rest| ALPHABET[(rest % 62) as usize])
}

fn checked(number: u64) -> String {
    let mut id: Vec<u8> = characters(number).take(CALL_STEM).collect();
    id.extend(characters(digest(&id)).take(CALL_LENGTH - CALL_STEM));
    id.into_iter().map(char::from).collect()
}

pub(crate) fn call() -> String {
    checked(fastrand::u64(..))
}

/// The same id for the same seed.
pub(crate) fn call_from(seed: &str) -> String {
    checked(digest(seed.as_bytes()))
}

pub(crate) fn is_nine_characters(id: &str) -> bool {
    id.len() == CALL_LENGTH && id.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// One in 238,328 other ids of nine letters and digits passes.
pub fn is_our_call(id: &str) -> bool {
    is_nine_characters(id) && {
        let (stem, check) = id.as_bytes().split_at(CALL_STEM);
        characters(digest(stem)).zip(check).all(|(expected, found)| expected == *found)
    }
}

pub(crate) fn fresh(prefix: &str) -> String {
    format!("{prefix}{:024x}", fastrand::u128(..1 << 96))
}

/// Its id fetches a stored response, so it comes from a keyed hash: fastrand's next number can be worked out.
pub(crate) fn response() -> String {
    let keys = RandomState::new();
    format!("resp_{TAG}{:016x}{:016x}", keys.hash_one(0), keys.hash_one(1))
}

fn is_tagged(stem: &str) -> bool {
    stem.len() == TAGGED_LENGTH
        && stem.strip_prefix(TAG).is_some_and(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

pub fn is_our_response(id: &str) -> bool {
    id.strip_prefix("resp_").is_some_and(is_tagged)
}

/// An id for an item of this response. It holds the response's id, if that is ours.
pub(crate) fn item(kind: &str, response: &str, place: impl std::fmt::Display) -> String {
    match response.strip_prefix("resp_").filter(|stem| is_tagged(stem)) {
        Some(stem) => format!("{kind}_{stem}_{place}"),
        None => format!("{kind}_{TAG}{:032x}_{place}", digest(response.as_bytes())),
    }
}

/// `None` for an item that is not ours.
pub(crate) fn response_of_item(id: &str) -> Option<String> {
    id.split('_').nth(1).filter(|stem| is_tagged(stem)).map(|stem| format!("resp_{stem}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_ids_are_told_from_others() {
        let mut random = fastrand::Rng::with_seed(2);
        assert!((0..1_000).all(|_| is_our_call(&call())));
        let passed = (0..50_000).filter(|_| is_our_call(&(0..9).map(|_| random.alphanumeric()).collect::<String>()));
        assert!(passed.count() <= 2);
        assert!(!is_our_call("call_1") && !is_our_call("ééééa"));
        let id = response();
        assert!(is_our_response(&id) && id != response() && !is_our_response("resp_68af4030592c81938ec0a5fbab4a3e9f"));
        assert_eq!(response_of_item(&item("msg", &id, 1)), Some(id));
        assert_eq!(response_of_item("msg_68af4030592c81938ec0a5fbab4a3e9f"), None);
    }
}
