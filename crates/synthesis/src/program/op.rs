//! The primitives, each with the Python that it stands for.

use super::{arithmetic, dates, number_theory, sequences, strings};
use habitus_method::Value;
use serde::{Deserialize, Serialize};

/// How an operation is written. In a form, `$0` is an operand and `#0` is one that may need brackets.
#[derive(Clone, Copy)]
pub enum Syntax {
    /// The symbol, and how tightly it binds.
    Infix(&'static str, u8),
    Form(&'static str),
}

macro_rules! primitives {
    ($($family:ident { $($name:ident => $syntax:expr,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Op { $($($name,)*)* }

        impl Op {
            pub const ALL: &[Op] = &[$($(Op::$name,)*)*];

            /// `None` where Python would raise, or where the result is too large to hold.
            pub fn apply(self, operands: &[Value]) -> Option<Value> {
                match self { $($(Op::$name)|* => $family::apply(self, operands),)* }
            }

            pub fn syntax(self) -> Syntax {
                use Syntax::{Form, Infix};
                match self { $($(Op::$name => $syntax,)*)* }
            }
        }
    };
}

impl Op {
    pub fn arity(self) -> usize {
        match self.syntax() {
            Syntax::Infix(..) => 2,
            Syntax::Form(form) => {
                (0..3).filter(|at| form.contains(&format!("${at}")) || form.contains(&format!("#{at}"))).count()
            }
        }
    }
}

primitives! {
    arithmetic {
        Or => Infix("or", 1),
        And => Infix("and", 2),
        Not => Form("(not #0)"),
        Less => Infix("<", 4),
        AtMost => Infix("<=", 4),
        Equal => Infix("==", 4),
        Add => Infix("+", 5),
        Subtract => Infix("-", 5),
        Multiply => Infix("*", 6),
        Divide => Infix("/", 6),
        Quotient => Infix("//", 6),
        Remainder => Infix("%", 6),
        Power => Infix("**", 8),
        Negate => Form("(-#0)"),
        Abs => Form("abs($0)"),
        Min => Form("min($0, $1)"),
        Max => Form("max($0, $1)"),
        Sqrt => Form("math.sqrt($0)"),
        RoundUp => Form("round_up($0)"),
        RoundDown => Form("round_down($0)"),
        RoundHalfUp => Form("round_half_up($0)"),
        RoundHalfEven => Form("round($0)"),
    }
    number_theory {
        Gcd => Form("math.gcd($0, $1)"),
        Lcm => Form("math.lcm($0, $1)"),
        Combinations => Form("combinations($0, $1)"),
        Permutations => Form("permutations($0, $1)"),
        Factorial => Form("permutations($0, $0)"),
        ModularPower => Form("pow($0, $1, $2)"),
        IsPrime => Form("is_prime($0)"),
        Totient => Form("totient($0)"),
        DivisorCount => Form("divisor_count($0)"),
        DivisorSum => Form("divisor_sum($0)"),
        PrimeFactors => Form("prime_factors($0)"),
        Divisors => Form("divisors($0)"),
        NextPrime => Form("next_prime($0)"),
        Fibonacci => Form("fibonacci($0)"),
        DigitSum => Form("digit_sum($0)"),
        InBase => Form("in_base($0, $1)"),
        FromBase => Form("int($0, $1)"),
        Roman => Form("roman($0)"),
    }
    strings {
        Concatenate => Infix("+", 5),
        Lower => Form("#0.lower()"),
        Upper => Form("#0.upper()"),
        Title => Form("#0.title()"),
        Capitalize => Form("#0.capitalize()"),
        Strip => Form("#0.strip()"),
        StripLeft => Form("#0.lstrip($1)"),
        PadZeros => Form("#0.zfill($1)"),
        Replace => Form("#0.replace($1, $2)"),
        Count => Form("#0.count($1)"),
        CountAny => Form("len([c for c in #0 if c in $1])"),
        KeepDigits => Form("\"\".join([c for c in #0 if c.isdigit()])"),
        KeepWords => Form("\"\".join([c for c in #0 if c.isalnum() or c == \" \"])"),
        Split => Form("#0.split($1)"),
        Words => Form("#0.split()"),
        Characters => Form("list($0)"),
        Join => Form("#1.join($0)"),
        Repeat => Infix("*", 6),
        Digits => Form("str($0)"),
        EachDigits => Form("[str(x) for x in #0]"),
        EachInitial => Form("[x[0] for x in #0]"),
        EachCapitalized => Form("[x.capitalize() for x in #0]"),
    }
    sequences {
        Length => Form("len($0)"),
        Item => Form("#0[$1]"),
        Take => Form("#0[:$1]"),
        Drop => Form("#0[$1:]"),
        Reverse => Form("#0[::-1]"),
        Sort => Form("sorted($0)"),
        SortIgnoringCase => Form("sorted($0, key=lambda x: x.lower())"),
        SortByLength => Form("sorted($0, key=lambda x: len(x))"),
        SortByValue => Form("sorted($0, key=lambda x: float(x))"),
        Unique => Form("unique($0)"),
        KeepRemainder => Form("[x for x in #0 if int(x) % #1 == #2]"),
        KeepAbove => Form("[x for x in #0 if float(x) > #1]"),
        KeepAtLeast => Form("[x for x in #0 if float(x) >= #1]"),
        KeepBelow => Form("[x for x in #0 if float(x) < #1]"),
        KeepAtMost => Form("[x for x in #0 if float(x) <= #1]"),
        Sum => Form("sum($0)"),
        Product => Form("product($0)"),
        Smallest => Form("min($0)"),
        Largest => Form("max($0)"),
        Median => Form("median($0)"),
    }
    dates {
        Year => Form("#0.year"),
        Month => Form("#0.month"),
        Day => Form("#0.day"),
        Weekday => Form("#0.weekday()"),
        WeekdayName => Form("weekday_name($0)"),
        MonthName => Form("month_name($0)"),
        DayOfYear => Form("day_of_year($0)"),
        IsoWeek => Form("iso_week($0)"),
        IsLeapYear => Form("is_leap_year($0)"),
        AddDays => Form("add_days($0, $1)"),
        AddMonths => Form("add_months($0, $1)"),
        AddWorkdays => Form("add_workdays($0, $1)"),
        StartOfMonth => Form("add_days($0, 1 - #0.day)"),
        EndOfMonth => Form("end_of_month($0)"),
        DaysBetween => Form("(#1 - #0).days"),
        MonthsBetween => Form("months_between($0, $1)"),
        WorkdaysBetween => Form("workdays_between($0, $1)"),
    }
}
