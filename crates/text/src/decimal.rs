//! Exact decimal numbers, read and written in any local form.

use crate::pieces::{Kind, Piece};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

/// With more, a product could overflow.
const DIGITS_MAX: usize = 20;
pub const CURRENCIES: [&str; 5] = ["$", "€", "£", "¥", "₹"];

/// `units` times ten to the power of minus `scale`, with no zero at the end of its fraction. Its `Ord` is
/// only for sets; [`Self::compare`] goes by size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Decimal {
    units: i128,
    scale: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rounding {
    /// A half goes away from zero.
    Nearest,
    /// A half goes to the even step.
    NearestEven,
    /// A half goes up, also below zero.
    NearestUp,
    Down,
    Up,
    TowardsZero,
    AwayFromZero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NumberFormat {
    /// The whole part is padded with zeros to this length.
    pub digits: u8,
    /// The fraction is padded with zeros to this length.
    pub decimals: u8,
    pub point: char,
    pub thousands: Option<char>,
}

impl NumberFormat {
    pub const PLAIN: Self = Self { digits: 1, decimals: 0, point: '.', thousands: None };
}

impl Decimal {
    pub fn new(mut units: i128, mut scale: u32) -> Self {
        while scale > 0 && units % 10 == 0 {
            (units, scale) = (units / 10, scale - 1);
        }
        Self { units, scale }
    }

    pub fn whole(self) -> Option<i128> {
        (self.scale == 0).then_some(self.units)
    }

    pub fn is_negative(self) -> bool {
        self.units < 0
    }

    pub fn abs(self) -> Self {
        Self { units: self.units.abs(), ..self }
    }

    pub fn negated(self) -> Self {
        Self { units: -self.units, ..self }
    }

    pub fn times_ten_to(self, power: i32) -> Option<Self> {
        let up = power.max(0).unsigned_abs();
        Some(Self::new(self.units.checked_mul(10i128.checked_pow(up)?)?, self.scale + power.min(0).unsigned_abs()))
    }

    fn aligned(self, other: Self) -> Option<(i128, i128, u32)> {
        let scale = self.scale.max(other.scale);
        let units = |own: Self| own.units.checked_mul(10i128.checked_pow(scale - own.scale)?);
        Some((units(self)?, units(other)?, scale))
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        let (a, b, scale) = self.aligned(other)?;
        Some(Self::new(a.checked_add(b)?, scale))
    }

    pub fn compare(self, other: Self) -> Option<Ordering> {
        self.aligned(other).map(|(a, b, _)| a.cmp(&b))
    }

    /// To a multiple of `step`, which is above zero.
    pub fn rounded(self, step: Self, rounding: Rounding) -> Option<Self> {
        let (units, step, scale) = self.aligned(step)?;
        let (below, rest) = (units.div_euclid(step), units.rem_euclid(step));
        let past_half = rest.cmp(&(step - rest));
        let goes_up = match rounding {
            Rounding::Down => false,
            Rounding::Up => true,
            Rounding::TowardsZero => units < 0,
            Rounding::AwayFromZero => units > 0,
            _ if past_half.is_ne() => past_half.is_gt(),
            Rounding::Nearest => units > 0,
            Rounding::NearestEven => below % 2 != 0,
            Rounding::NearestUp => true,
        };
        Some(Self::new((below + i128::from(goes_up && rest > 0)).checked_mul(step)?, scale))
    }

    pub fn write(self, format: NumberFormat) -> String {
        let (scale, digits) = (self.scale as usize, self.units.unsigned_abs());
        let digits = format!("{digits:0>width$}", width = scale + usize::from(format.digits));
        let (whole, fraction) = digits.split_at(digits.len() - scale);
        let mut text = String::from(if self.units < 0 { "-" } else { "" });
        for (at, digit) in whole.chars().enumerate() {
            text.extend(format.thousands.filter(|_| at > 0 && (whole.len() - at).is_multiple_of(3)));
            text.push(digit);
        }
        if scale > 0 || format.decimals > 0 {
            text += &format!("{}{fraction:0<width$}", format.point, width = usize::from(format.decimals));
        }
        text
    }
}

/// Whether a point or a comma at this piece has digits on both sides.
pub fn joins_digits(pieces: &[Piece], at: usize) -> bool {
    let around = at.checked_sub(1).and_then(|before| pieces.get(before..at + 2));
    matches!(around, Some([before, mark, after]) if mark.is_any(&[".", ",", "'", "’"])
        && before.kind == Kind::Digits && after.kind == Kind::Digits && mark.is_glued() && after.is_glued())
}

/// Where the digits begin, and whether a minus sign stands before them. A hyphen after a word or a digit is none.
fn past_sign(pieces: &[Piece], at: usize) -> (usize, bool) {
    let follows_text = pieces[at].is_glued() && (pieces[at - 1].kind != Kind::Mark || pieces[at - 1].text == "%");
    let glued = |at: usize| pieces.get(at).filter(|piece| piece.is_glued());
    if !pieces[at].is_any(&["-", "−"]) || follows_text || glued(at + 1).is_none() {
        return (at, false);
    }
    (at + 1 + usize::from(pieces[at + 1].is_any(&CURRENCIES)), true)
}

/// The longest number that starts at a piece, and the piece after it. `point` is its decimal mark. The other of `.`
/// and `,` or an apostrophe may group its thousands, and a space too if `is_spaced`.
pub fn read_number(pieces: &[Piece], at: usize, point: char, is_spaced: bool) -> Option<(Decimal, usize)> {
    let (first, is_negative) = past_sign(pieces, at);
    let digits = |at: usize| pieces.get(at).filter(|piece| piece.kind == Kind::Digits).map(|piece| piece.text);
    let is_point = |at: usize| pieces[at].text.chars().eq([point]);
    let is_bare_point = point == '.'
        && first < pieces.len()
        && is_point(first)
        && (!pieces[first].is_glued() || pieces[first - 1].is_any(&["-", "(", "$", "="]))
        && digits(first + 1).is_some_and(|_| pieces[first + 1].is_glued());
    let (mut whole, mut end) = if is_bare_point { (String::new(), first) } else { (digits(first)?.into(), first + 1) };
    let (mut grouped, mut next, mut separator) = (whole.clone(), end, None);
    let may_group = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    while may_group && next < pieces.len() {
        let (own, group) = match pieces[next] {
            _ if joins_digits(pieces, next) && !is_point(next) => (pieces[next].text, next + 1),
            Piece { gap: gap @ (" " | "\u{a0}" | "\u{202f}"), kind: Kind::Digits, .. } if is_spaced => (gap, next),
            _ => break,
        };
        // India groups by twos before the last three.
        let length = pieces[group].text.len();
        if *separator.get_or_insert(own) != own || length != 3 && (length != 2 || own != ",") {
            break;
        }
        grouped += pieces[group].text;
        next = group + 1;
        if length == 3 {
            (whole, end) = (grouped.clone(), next);
        }
    }
    let has_fraction = is_bare_point || joins_digits(pieces, end) && is_point(end);
    let fraction = if has_fraction { pieces[end + 1].text } else { "" };
    let units: i128 = Some(whole + fraction).filter(|all| all.len() <= DIGITS_MAX)?.parse().ok()?;
    let number = Decimal::new(if is_negative { -units } else { units }, fraction.len() as u32);
    Some((number, end + 2 * usize::from(has_fraction)))
}

/// All the numbers of a text, each with its pieces.
pub fn numbers(pieces: &[Piece], point: char, is_spaced: bool) -> Vec<(Decimal, std::ops::Range<usize>)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < pieces.len() {
        let read = read_number(pieces, at, point, is_spaced);
        found.extend(read.map(|(number, end)| (number, at..end)));
        at = read.map_or(at + 1, |(_, end)| end);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pieces::pieces;

    fn read(text: &str, point: char) -> String {
        let all = numbers(&pieces(text), point, true);
        all.iter().map(|(number, _)| number.write(NumberFormat::PLAIN)).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn amounts_are_read_in_local_forms() {
        assert_eq!(read("1,234.50 or 1'200, 12,34,567.8 and .5", '.'), "1234.5|1200|1234567.8|0.5");
        assert_eq!(read("4.779,65; 4 336,45; 0,500", ','), "4779.65|4336.45|0.5");
        assert_eq!(read("A-32 5-3 -7 -$4.10 1,2,30", '.'), "32|5|3|-7|-4.1|1|2|30");
    }

    #[test]
    fn halves_and_negative_numbers_tell_the_roundings_apart() {
        use Rounding::*;
        let rounded = |units: i128| {
            let round = |way| Decimal::new(units, 1).rounded(Decimal::new(1, 0), way).unwrap().whole().unwrap();
            [Nearest, NearestEven, NearestUp, Down, Up, TowardsZero, AwayFromZero].map(round)
        };
        assert_eq!(rounded(25), [3, 2, 3, 2, 3, 2, 3]);
        assert_eq!(rounded(-25), [-3, -2, -2, -3, -2, -2, -3]);
        assert_eq!(rounded(40), [4; 7]);
    }

    #[test]
    fn a_format_pads_and_groups() {
        let format = NumberFormat { digits: 1, decimals: 2, point: ',', thousands: Some('.') };
        assert_eq!(Decimal::new(-12_345_675, 1).write(format), "-1.234.567,50");
        assert_eq!(Decimal::new(7, 3).write(NumberFormat { digits: 2, ..NumberFormat::PLAIN }), "00.007");
    }
}
