//! How a number is written in an answer, and how it is rounded.

use habitus_text::{EXACT_FLOAT_MAX, Number, Numeral};
use serde::{Deserialize, Serialize};

/// This many exact halves must all round one way before that way is trusted.
const TIES_SEEN_MIN: usize = 4;
pub const DECIMALS_MAX: u8 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NumberFormat {
    pub(super) decimals: u8,
    /// The fewest decimals to write: each count that the examples allow (`12.50`, `12.5`, `12`).
    pub(super) least_decimals: Vec<u8>,
    /// `None` until an example shows whether thousands are separated.
    pub(super) grouped: Option<bool>,
    pub(super) width: u8,
    pub(super) signed: bool,
    pub(super) rounds: bool,
    pub(super) ties: Option<Ties>,
    /// A positive number is written with its sign.
    pub(super) has_plus: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ties {
    AwayFromZero,
    ToEven,
    Up,
}

impl Ties {
    fn pick(self, below: i128) -> i128 {
        let goes_up = match self {
            Self::AwayFromZero => below >= 0,
            Self::ToEven => below % 2 != 0,
            Self::Up => true,
        };
        below + i128::from(goes_up)
    }
}

/// A number counted in units of the last decimal place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Units {
    Exact(i128),
    Nearest(i128),
    /// Half way between this and the next.
    Tie(i128),
}

impl Units {
    pub fn of(value: Number, decimals: u8) -> Option<Self> {
        let float = match value {
            Number::Int(whole) => return whole.checked_mul(10i128.checked_pow(decimals.into())?).map(Self::Exact),
            Number::Float(float) => float * scale(decimals),
        };
        if float.abs() >= EXACT_FLOAT_MAX / 1024.0 {
            return None;
        }
        let noise = 1e-7 + float.abs() * 1e-14;
        let below = libm::floor(float);
        let nearest = i128::from(libm::round(float) as i64);
        Some(match (float - below - 0.5).abs() {
            off if off <= noise => Self::Tie(i128::from(below as i64)),
            off if off >= 0.5 - noise => Self::Exact(nearest),
            _ => Self::Nearest(nearest),
        })
    }

    pub fn could_be(self, written: i128) -> bool {
        match self {
            Self::Exact(units) | Self::Nearest(units) => units == written,
            Self::Tie(below) => written == below || written == below + 1,
        }
    }

    pub fn written(numeral: &Numeral, decimals: u8) -> Option<i128> {
        match Self::of(numeral.value, decimals)? {
            Self::Exact(units) => Some(units),
            _ => None,
        }
    }
}

pub fn scale(decimals: u8) -> f64 {
    (0..decimals).fold(1.0, |scale, _| scale * 10.0)
}

impl NumberFormat {
    /// From examples where the computed value, rounded to `decimals`, could be the number written.
    pub fn covering(examples: &[(Numeral, Number)], decimals: u8, is_money: bool) -> Self {
        let written = || examples.iter().map(|(numeral, _)| numeral);
        let outcomes: Vec<(Units, i128)> = examples
            .iter()
            .filter_map(|(numeral, value)| Some((Units::of(*value, decimals)?, Units::written(numeral, decimals)?)))
            .collect();
        let ties: Vec<(i128, i128)> = outcomes
            .iter()
            .filter_map(|(units, written)| if let Units::Tie(below) = units { Some((*below, *written)) } else { None })
            .collect();
        let fits = |way: &Ties| {
            ties.len() >= TIES_SEEN_MIN && ties.iter().all(|(below, written)| way.pick(*below) == *written)
        };
        let mut ways: Vec<Ties> = [Ties::AwayFromZero, Ties::ToEven].into_iter().filter(fits).collect();
        // Until a negative half shows it, this way is only a rival.
        if ways.is_empty() && fits(&Ties::Up) {
            ways.push(Ties::Up);
        }
        let writes = |least: u8, numeral: &Numeral| {
            Units::written(numeral, decimals)
                .is_some_and(|units| fraction(units, decimals, least).len() == usize::from(numeral.decimals))
        };
        let rounds = outcomes.iter().any(|(units, _)| !matches!(units, Units::Exact(_)));
        let mut least_decimals = vec![decimals, 1.min(decimals), 0];
        least_decimals.dedup();
        least_decimals.retain(|least| written().all(|numeral| writes(*least, numeral)));
        if least_decimals.is_empty() {
            // As in `12` and `12.50`, or a mix: the examples do not care for one style.
            least_decimals.push(if is_money { decimals } else { 0 });
        } else if is_money || decimals == 1 && rounds {
            least_decimals.truncate(1);
        }
        let in_thousands = written().any(|numeral| numeral.value.float().abs() >= 1000.0);
        Self {
            decimals,
            least_decimals,
            has_plus: false,
            grouped: (in_thousands || !is_money).then(|| written().any(|numeral| numeral.grouped)),
            width: written().filter(|numeral| numeral.padded).map(|numeral| numeral.width).min().unwrap_or(1),
            signed: written().any(|numeral| numeral.value.float() < 0.0),
            rounds,
            ties: ways.first().copied().filter(|_| ways.len() == 1),
        }
    }

    pub fn write(&self, value: Number) -> Result<String, &'static str> {
        let units = match Units::of(value, self.decimals).ok_or("the result is too large to be exact")? {
            Units::Exact(units) => units,
            _ if !self.rounds => return Err("the result needs rounding, and no example did"),
            Units::Nearest(units) => units,
            Units::Tie(below) => self
                .ties
                .ok_or("the result is exactly half way, and the examples do not show which way that rounds")?
                .pick(below),
        };
        if units < 0 && !self.signed || units == 0 && self.has_plus {
            return Err("the result has a sign that no example's had");
        }
        let digits = fraction(units, self.decimals, self.least_decimals[0]);
        if self.least_decimals.iter().any(|least| fraction(units, self.decimals, *least) != digits) {
            return Err("no example shows whether a final zero is written");
        }
        let mut whole =
            format!("{:01$}", units.unsigned_abs() / 10u128.pow(self.decimals.into()), usize::from(self.width));
        if whole.len() > 3 && self.grouped.ok_or("no example shows how thousands are written")? {
            (1..whole.len()).rev().skip(2).step_by(3).for_each(|at| whole.insert(at, ','));
        }
        Ok(format!(
            "{}{whole}{}{digits}",
            if units < 0 {
                "-"
            } else if self.has_plus {
                "+"
            } else {
                ""
            },
            if digits.is_empty() { "" } else { "." }
        ))
    }

    /// A rival may need rounding to the cent where the method does not. A half against a whole is another answer.
    pub fn shows_alike(&self, ours: Number, theirs: Number) -> bool {
        self.write(ours) == Self { rounds: self.rounds || self.decimals > 0, ..self.clone() }.write(theirs)
    }

    /// Takes over what another format allows, unless this one's own examples were rounded.
    pub fn widen(&mut self, other: &Self) {
        if !self.rounds && other.decimals >= self.decimals {
            *self = Self { signed: self.signed || other.signed, ..other.clone() };
        }
    }

    /// Drops final zeros as another format does, if this one's own examples leave that open.
    pub fn trim_like(&mut self, other: &Self) {
        if !self.rounds && !other.rounds && other.least_decimals == [0] && self.least_decimals.contains(&0) {
            self.least_decimals = vec![0];
        }
    }

    /// The decimals that it rounds to, if any example was rounded.
    pub fn rounds_to(&self) -> Option<u8> {
        self.rounds.then_some(self.decimals)
    }

    pub fn rounds_halves(&self) -> bool {
        self.ties.is_some()
    }

    pub fn is_well_formed(&self) -> bool {
        self.decimals <= DECIMALS_MAX && !self.least_decimals.is_empty()
    }

    pub fn describe(&self) -> String {
        let up_to = if self.least_decimals[0] < self.decimals { "up to " } else { "" };
        match (self.decimals, self.rounds) {
            (0, false) => String::new(),
            (0, true) => "rounded".to_owned(),
            (1, _) => format!("{up_to}1 decimal"),
            (decimals, _) => format!("{up_to}{decimals} decimals"),
        }
    }
}

fn fraction(units: i128, decimals: u8, least: u8) -> String {
    let mut digits = format!("{:01$}", units.unsigned_abs() % 10u128.pow(decimals.into()), usize::from(decimals));
    while digits.len() > usize::from(least) && digits.ends_with('0') {
        digits.pop();
    }
    digits
}
