//! Operations on lists, and those that text shares with them, with Python's results.

use super::Op;
use super::arithmetic::compare;
use habitus_method::Value;
use habitus_text::Number;

pub fn apply(op: Op, operands: &[Value]) -> Option<Value> {
    match operands.split_first()? {
        (Value::Text(text), rest) => on_text(op, text, rest),
        (Value::List(items), rest) => on_list(op, items, rest),
        _ => None,
    }
}

/// The part of a sequence that an index or a slice picks. Negative positions count from the end.
fn span(op: Op, length: usize, rest: &[Value]) -> Option<std::ops::Range<usize>> {
    let position = rest.first()?.int()?;
    let position = if position < 0 { position + length as i128 } else { position };
    let clamped = position.clamp(0, length as i128) as usize;
    match op {
        Op::Item => (0..length as i128).contains(&position).then_some(clamped..clamped + 1),
        Op::Take => Some(0..clamped),
        Op::Drop => Some(clamped..length),
        _ => None,
    }
}

fn on_text(op: Op, text: &str, rest: &[Value]) -> Option<Value> {
    let length = text.chars().count();
    Some(match op {
        Op::Length => Value::whole(length as i64),
        Op::Reverse => Value::Text(text.chars().rev().collect()),
        _ => {
            let span = span(op, length, rest)?;
            Value::Text(text.chars().skip(span.start).take(span.len()).collect())
        }
    })
}

/// A number, or the number that a piece of text spells in plain digits.
fn amount(item: &Value) -> Option<f64> {
    let plain = |text: &&str| text.chars().all(|c| c.is_ascii_digit() || c == '.' || c == '-');
    item.float().or_else(|| item.text().filter(plain)?.parse().ok())
}

fn sorted_by<K: PartialOrd>(items: &[Value], key: impl Fn(&Value) -> Option<K>) -> Option<Vec<Value>> {
    let mut keyed: Vec<(K, &Value)> = items.iter().map(|item| Some((key(item)?, item))).collect::<Option<_>>()?;
    keyed.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
    Some(keyed.into_iter().map(|(_, item)| item.clone()).collect())
}

fn kept(items: &[Value], keep: impl Fn(f64) -> Option<bool>) -> Option<Vec<Value>> {
    let mut result = Vec::new();
    for item in items {
        if keep(amount(item)?)? {
            result.push(item.clone());
        }
    }
    Some(result)
}

fn on_list(op: Op, items: &[Value], rest: &[Value]) -> Option<Value> {
    let bound = |at: usize| rest.get(at)?.float();
    let fold =
        |op: Op, start: i64| items.iter().try_fold(Value::whole(start), |sum, item| op.apply(&[sum, item.clone()]));
    let ranked = || {
        let mut numbers: Vec<Number> = items.iter().map(Value::number).collect::<Option<_>>()?;
        numbers.sort_by(|a, b| compare(*a, *b));
        Some(numbers.into_iter().map(Value::Number).collect::<Vec<_>>())
    };
    let list = match op {
        Op::Length => return Some(Value::whole(items.len() as i64)),
        Op::Item => return Some(items[span(op, items.len(), rest)?.start].clone()),
        Op::Sum => return fold(Op::Add, 0),
        Op::Product => return fold(Op::Multiply, 1),
        Op::Smallest => return ranked()?.first().cloned(),
        Op::Largest => return ranked()?.pop(),
        Op::Median => {
            let ranked = ranked()?;
            let middle = [ranked.get(ranked.len() / 2)?.clone(), ranked[(ranked.len() - 1) / 2].clone()];
            return Op::Divide.apply(&[Op::Add.apply(&middle)?, Value::whole(2)]);
        }
        Op::Take | Op::Drop => items[span(op, items.len(), rest)?].to_vec(),
        Op::Reverse => items.iter().rev().cloned().collect(),
        Op::Sort => ranked().or_else(|| sorted_by(items, |item| item.text().map(str::to_owned)))?,
        Op::SortIgnoringCase => sorted_by(items, |item| item.text().map(str::to_lowercase))?,
        Op::SortByLength => sorted_by(items, |item| Some(item.text()?.chars().count()))?,
        Op::SortByValue => sorted_by(items, amount)?,
        Op::Unique => {
            let is_first = |at: &usize| !items[..*at].contains(&items[*at]);
            (0..items.len()).filter(is_first).map(|at| items[at].clone()).collect()
        }
        Op::KeepRemainder => {
            let is_whole =
                |item: &Value| item.int().is_some() || item.text().is_some_and(|text| text.parse::<i32>().is_ok());
            let divisor = bound(0).filter(|divisor| *divisor > 0.0 && items.iter().all(is_whole))?;
            kept(items, |x| Some(x.rem_euclid(divisor) == bound(1)?))?
        }
        Op::KeepAbove => kept(items, |x| Some(x > bound(0)?))?,
        Op::KeepAtLeast => kept(items, |x| Some(x >= bound(0)?))?,
        Op::KeepBelow => kept(items, |x| Some(x < bound(0)?))?,
        Op::KeepAtMost => kept(items, |x| Some(x <= bound(0)?))?,
        _ => return None,
    };
    Some(Value::List(list))
}
