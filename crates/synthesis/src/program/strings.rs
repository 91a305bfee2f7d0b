//! Operations on text, with Python's results.

use super::Op;
use habitus_method::Value;

const GROWN_MAX: i128 = 200;
const TEXT_BYTES_MAX: usize = 16 * 1024;

pub fn apply(op: Op, operands: &[Value]) -> Option<Value> {
    let text = |at: usize| operands.get(at)?.text();
    let size = |at: usize| operands.get(at)?.int().filter(|n| (0..=GROWN_MAX).contains(n)).map(|n| n as usize);
    let list = |items: &mut dyn Iterator<Item = &str>| Some(Value::List(items.map(Value::from).collect()));
    let each = |change: fn(&Value) -> Option<String>| {
        let items = operands.first()?.list()?.iter().map(|item| change(item).map(Value::Text));
        items.collect::<Option<_>>().map(Value::List)
    };
    let part = || text(1).filter(|part| !part.is_empty());
    let result = match op {
        Op::Count => return Some(Value::whole(text(0)?.matches(part()?).count() as i64)),
        Op::CountAny => {
            let wanted = text(1)?;
            return Some(Value::whole(text(0)?.chars().filter(|c| wanted.contains(*c)).count() as i64));
        }
        Op::Split => return list(&mut text(0)?.split(part()?)),
        Op::Words => return list(&mut text(0)?.split_whitespace()),
        Op::Characters => return list(&mut text(0)?.split_inclusive(|_| true)),
        Op::EachDigits => return each(|item| Some(item.int()?.to_string())),
        Op::EachInitial => return each(|item| item.text()?.chars().next().map(String::from)),
        Op::EachCapitalized => return each(|item| item.text().map(capitalize)),
        Op::Concatenate => [text(0)?, text(1)?].concat(),
        Op::Lower => text(0)?.to_lowercase(),
        Op::Upper => text(0)?.to_uppercase(),
        Op::Title => {
            text(0)?.split_inclusive(|c: char| !c.is_lowercase() && !c.is_uppercase()).map(capitalize).collect()
        }
        Op::Capitalize => capitalize(text(0)?),
        Op::Strip => text(0)?.trim().to_owned(),
        Op::StripLeft => {
            let unwanted = text(1)?;
            text(0)?.trim_start_matches(|c| unwanted.contains(c)).to_owned()
        }
        Op::PadZeros => format!("{:0>1$}", text(0).filter(|text| !text.starts_with(['-', '+']))?, size(1)?),
        Op::Replace => text(0)?.replace(part()?, text(2)?),
        Op::KeepDigits => text(0)?.chars().filter(char::is_ascii_digit).collect(),
        Op::KeepWords => text(0)?.chars().filter(|c| c.is_alphanumeric() || *c == ' ').collect(),
        Op::Join => {
            let items: Option<Vec<&str>> = operands.first()?.list()?.iter().map(Value::text).collect();
            items?.join(text(1)?)
        }
        Op::Repeat => text(0)?.repeat(size(1)?),
        Op::Digits => operands.first()?.int()?.to_string(),
        _ => return None,
    };
    (result.len() <= TEXT_BYTES_MAX).then_some(Value::Text(result))
}

fn capitalize(text: &str) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    first.to_uppercase() + &rest.to_lowercase()
}
