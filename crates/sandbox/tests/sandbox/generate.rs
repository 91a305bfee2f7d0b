//! Makes programs and arguments from a seed.

use habitus_sandbox::{NumberKind, Value};

const VARIABLES: [&str; 4] = ["a", "b", "x", "y"];
const OPERATORS: [&str; 6] = ["+", "-", "*", "/", "//", "%"];
const COMPARISONS: [&str; 6] = ["<", "<=", "==", "!=", ">", ">="];

pub struct Generator(u64);

impl Generator {
    /// Set `HABITUS_TEST_SEED` to try other cases.
    pub fn new() -> Self {
        Self(std::env::var("HABITUS_TEST_SEED").map_or(1, |seed| seed.parse().unwrap()))
    }

    /// SplitMix64.
    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    fn below(&mut self, bound: u64) -> u64 {
        self.bits() % bound
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    /// Mostly everyday numbers, and otherwise those at which arithmetic breaks.
    pub fn number(&mut self, kind: NumberKind) -> Value {
        let sign = self.pick(&[1, 1, -1]);
        match kind {
            NumberKind::Int => {
                let size = match self.below(8) {
                    0..=3 => self.below(13),
                    4 | 5 => self.below(100_000),
                    6 => self.bits() >> (1 + self.below(63)),
                    _ => self.pick(&[1 << 31, 3_037_000_500, 1 << 53, 1 << 62, 1 << 63]) + self.below(3) - 1,
                };
                Value::Int(i128::from(sign) * i128::from(size))
            }
            NumberKind::Float => {
                let size = match self.below(8) {
                    0 | 1 => self.below(20) as f64 / 2.0,
                    2 => self.below(30) as f64 / 10.0,
                    3 | 4 => (self.below(20_000) * 5) as f64 / 1000.0,
                    5 | 6 => self.bits() as f64 / 2f64.powi(self.below(90) as i32),
                    _ => {
                        self.pick(&[0.0, 5e-324, 1e-300, 0.499_999_999_999_999_94, 2f64.powi(53), 2f64.powi(63), 1e300])
                    }
                };
                Value::Float(f64::from(sign) * size)
            }
        }
    }

    /// A `solve(a, b)` with branches, loops and a helper, in the compiled subset.
    pub fn program(&mut self) -> String {
        let helper = self.expression(2, false);
        let mut code = format!("import math\ndef helper(a, b):\n    x, y = b, a\n    return {helper}\n");
        code += "def solve(a, b):\n    x, y = 0, a\n";
        for _ in 0..=self.below(3) {
            code += &self.statement();
        }
        let result = self.expression(2, true);
        code + &format!("    return {result}{}\n", self.pick(&["", ", x, y"]))
    }

    fn statement(&mut self) -> String {
        let (first, second, test) = (self.assignment(), self.assignment(), self.condition());
        let leave = self.pick(&["break", "continue"]);
        match self.below(6) {
            0 => format!(
                "    if {test}:\n        {first}\n    elif {}:\n        {second}\n    else:\n        x = 1\n",
                self.condition()
            ),
            1 => {
                let range = self.pick(&["3", "1, 4", "5, -2, -3", "2, 2"]);
                format!(
                    "    for y in range({range}):\n        {first}\n        if {test}:\n            {leave}\n        x += y\n"
                )
            }
            2 => {
                format!("    n = 0\n    while n < 3 and {test}:\n        n += 1\n        {first}\n")
            }
            _ => format!("    {first}\n"),
        }
    }

    fn assignment(&mut self) -> String {
        let (target, value) = (self.pick(&VARIABLES), self.expression(2, true));
        match self.below(4) {
            0 => format!("{target} {}= {value}", self.pick(&OPERATORS)),
            1 => format!("{target}, {} = {value}, {target}", self.pick(&VARIABLES)),
            _ => format!("{target} = {value}"),
        }
    }

    fn condition(&mut self) -> String {
        let [p, q, r] = [1, 0, 0].map(|depth| self.expression(depth, false));
        let (first, second) = (self.pick(&COMPARISONS), self.pick(&COMPARISONS));
        match self.below(5) {
            0 => format!("{p} {first} {q} {second} {r}"),
            1 => format!("(not {p} or {q} {first} {r})"),
            2 => p,
            _ => format!("{p} {first} {q}"),
        }
    }

    fn expression(&mut self, depth: u32, with_helper: bool) -> String {
        if depth == 0 || self.below(6) == 0 {
            let constant = self.pick(&["1", "2", "3", "(-7)", "100", "0.1", "2.5", "math.pi"]);
            let variable = self.pick(&VARIABLES);
            return self.pick(&[variable, variable, constant]).into();
        }
        let [p, q] = [(); 2].map(|()| self.expression(depth - 1, with_helper));
        match self.below(14) {
            0 => format!("(-{p})"),
            1 => format!("({p} ** {})", self.pick(&["2", "2", "3", "-1"])),
            2 => format!("({p} if {} else {q})", self.condition()),
            3 => format!("({p} {} {q})", self.pick(&["and", "or"])),
            4 => format!("{}({p}, {q})", self.pick(&["min", "max"])),
            5 => format!("{}({p})", self.pick(&["abs", "int", "float", "round", "math.floor", "math.ceil"])),
            6 => format!("round({p}, {})", self.below(4)),
            7 if with_helper => format!("helper({p}, {q})"),
            8 => format!("math.{}(int({p}), int({q}))", self.pick(&["gcd", "lcm"])),
            _ => format!("({p} {} {q})", self.pick(&OPERATORS)),
        }
    }
}
