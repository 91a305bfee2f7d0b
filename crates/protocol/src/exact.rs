//! JSON that keeps its long integers, which a `Value` would round to floats.
//!
//! Between [`parse`] and [`text`], such an integer is a string with a mark that no client can know.

use crate::Failure;
use memchr::memmem::Finder;
use serde_json::Value;
use std::borrow::Cow;
use std::sync::LazyLock;

static MARK: LazyLock<String> = LazyLock::new(|| format!("integer-{:032x}:", fastrand::u128(..)));

static MARKS: LazyLock<Finder> = LazyLock::new(|| Finder::new(MARK.as_str()));

fn is_marked(text: &str) -> bool {
    text.len() > MARK.len() && MARKS.find(text.as_bytes()).is_some()
}

fn any_leaf(value: &Value, is_so: fn(&Value) -> bool) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| any_leaf(item, is_so)),
        Value::Object(fields) => fields.values().any(|field| any_leaf(field, is_so)),
        leaf => is_so(leaf),
    }
}

fn is_too_long(number: &[u8]) -> bool {
    let written = std::str::from_utf8(number).unwrap_or_default();
    let digits = written.strip_prefix('-').unwrap_or(written);
    digits.len() > 18
        && !digits.starts_with('0')
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && written.parse::<i64>().is_err()
        && written.parse::<u64>().is_err()
}

/// The UTF-16 unit of a leading `\u` escape.
fn escaped_unit(json: &[u8]) -> Option<u16> {
    u16::from_str_radix(std::str::from_utf8(json.strip_prefix(b"\\u")?.get(..4)?).ok()?, 16).ok()
}

/// Copies the string that starts `json`, and returns its length. Half a surrogate pair becomes U+FFFD.
fn copy_string(json: &[u8], copy: &mut Vec<u8>) -> usize {
    let (mut at, mut copied) = (1, 0);
    while let Some(offset) = json.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        at += offset;
        if json[at] == b'"' {
            copy.extend_from_slice(&json[copied..=at]);
            return at + 1;
        }
        at += match escaped_unit(&json[at..]) {
            Some(0xd800..0xdc00) if matches!(escaped_unit(&json[at + 6..]), Some(0xdc00..0xe000)) => 12,
            Some(0xd800..0xe000) => {
                copy.extend_from_slice(&json[copied..at]);
                copy.extend_from_slice(b"\\ufffd");
                copied = at + 6;
                6
            }
            _ => 2,
        };
    }
    copy.extend_from_slice(&json[copied..]);
    json.len()
}

pub fn parse(json: &[u8]) -> serde_json::Result<Value> {
    // serde refuses half a surrogate pair, and reads a long integer as a huge float.
    let may_be_rounded = |leaf: &Value| leaf.is_f64() && leaf.as_f64().is_some_and(|number| number.abs() > 9e18);
    match serde_json::from_slice(json) {
        Ok(value) if !any_leaf(&value, may_be_rounded) => Ok(value),
        _ => parse_marked(json),
    }
}

fn parse_marked(mut json: &[u8]) -> serde_json::Result<Value> {
    let mut marked = Vec::with_capacity(json.len());
    while let Some(&first) = json.first() {
        let number = json.iter().take_while(|byte| byte.is_ascii_digit() || b"+-.eE".contains(byte)).count();
        let length = if first == b'"' {
            copy_string(json, &mut marked)
        } else if is_too_long(&json[..number]) {
            marked.extend([b"\"", MARK.as_bytes(), &json[..number], b"\""].concat());
            number
        } else {
            marked.extend_from_slice(&json[..number.max(1)]);
            number.max(1)
        };
        json = &json[length..];
    }
    serde_json::from_slice(&marked)
}

/// The body of a request for a model.
pub fn request(body: &[u8]) -> Result<Value, Failure> {
    parse(body).map_err(|error| Failure::invalid(format!("the request is not valid JSON: {error}")))
}

/// Compact JSON, with each long integer as it was written.
pub fn text(value: &Value) -> String {
    let json = serde_json::to_string(value).unwrap_or_default();
    if !is_marked(&json) {
        return json;
    }
    let mut pieces = json.split(MARK.as_str());
    let mut written = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (number, rest) = piece.split_at(piece.find(|c: char| c != '-' && !c.is_ascii_digit()).unwrap_or(0));
        // One that was taken for text and joined to more stays text.
        let after = rest.strip_prefix('"').filter(|_| written.ends_with('"') && !written.ends_with("\\\""));
        if after.is_some() {
            written.pop();
        }
        written.extend([number, after.unwrap_or(rest)]);
    }
    written
}

pub fn has_long_integer(value: &Value) -> bool {
    any_leaf(value, |leaf| leaf.as_str().is_some_and(is_marked))
}

/// The text of a value that [`text`] would write as a string.
pub(crate) fn string(value: &Value) -> Option<Cow<'_, str>> {
    match value.as_str()? {
        plain if !is_marked(plain) => Some(plain.into()),
        _ => serde_json::from_str::<String>(&text(value)).ok().map(Cow::Owned),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_of_any_length_come_back_as_they_were_written() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let digits: String = (0..random.usize(..60)).map(|_| random.digit(10)).collect();
            let number = format!("{}{}{digits}", if random.bool() { "-" } else { "" }, random.u8(1..10));
            let json = format!(r#"{{"a":[{number},true,1.5],"b\"":"{number} \\","c":{number}}}"#);
            assert_eq!(text(&parse(json.as_bytes()).unwrap()), json);
        }
        assert_eq!(parse(b"18446744073709551615").unwrap(), u64::MAX);
    }

    #[test]
    fn the_quick_way_reads_what_the_careful_way_does() {
        let leaves =
            ["9223372036854775808", "-9223372036854775809", "18446744073709551616", "1e19", "-0", "0.1", r#""\udc00""#];
        for json in leaves.iter().flat_map(|one| leaves.map(|other| format!(r#"[{one},{{"a":{other}}}]"#))) {
            assert_eq!(parse(json.as_bytes()).unwrap(), parse_marked(json.as_bytes()).unwrap());
        }
    }

    #[test]
    fn half_a_surrogate_pair_is_replaced_and_broken_json_is_still_refused() {
        assert_eq!(parse(br#""\ud83d\ude00 \ud83d \\ud83d""#).unwrap(), "😀 \u{fffd} \\ud83d");
        for broken in [r#""a\"#, r#""\ud83d"#, "{\"a\": 12345678901234567890123", "0123456789012345678901234"] {
            assert!(parse(broken.as_bytes()).is_err(), "{broken}");
        }
    }
}
