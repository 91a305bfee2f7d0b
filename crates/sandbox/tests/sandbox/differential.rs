//! Holds the sandbox, compiled code and CPython to the same results.

use habitus_sandbox::NumberKind::{Float, Int};
use habitus_sandbox::{Compiled, NumberKind, Value, compile};

use crate::cpython::{self, Program, identical};
use crate::generate::Generator;

crate::tests![operators_agree, integer_functions_agree, sandbox_only_functions_agree, generated_programs_agree];

const ALL_KINDS: [[NumberKind; 2]; 4] = [[Int, Int], [Int, Float], [Float, Int], [Float, Float]];

fn operators_agree() {
    let expressions = [
        "a + b",
        "a - b",
        "a * b",
        "a / b",
        "a // b",
        "a % b",
        "divmod(a, b)",
        "-a, +b, abs(a)",
        "a < b, a <= b, a == b, a != b, a > b, a >= b",
        "a and b, a or b, not a, bool(b)",
        "min(a, b), max(a, b, 1)",
        "int(a), float(b)",
        "round(a)",
        "round(a, 2), round(b, 0)",
        "round(a, int(b) % 12)",
        "a ** 2",
        "a ** -3",
        "a ** 0.5",
        "a ** (b % 40 // 1)",
        "pow(1 + a / 100, int(b) % 40)",
        "math.floor(a), math.ceil(b), math.trunc(a)",
        "math.sqrt(a), math.fabs(b)",
        "a + (a < b) - (not b)",
    ];
    let tally = compare(&from_expressions(&expressions, &ALL_KINDS, 150), true);
    tally.require(0.99, 0.85);
}

fn integer_functions_agree() {
    let expressions = [
        "math.gcd(a, b)",
        "math.lcm(a, b)",
        "math.gcd(a, b, 12), math.lcm(a), math.gcd()",
        "math.isqrt(a)",
        "math.factorial(a % 36 - 1)",
        "math.comb(a % 130, b % 70 - 1)",
        "math.comb(a, b % 4)",
        "math.perm(a, b % 9 - 1)",
        "pow(a, abs(b), 1000003)",
        "pow(3, abs(a), b)",
        "a ** (b % 66)",
    ];
    let tally = compare(&from_expressions(&expressions, &[[Int, Int]], 400), true);
    tally.require(0.99, 0.7);
}

fn sandbox_only_functions_agree() {
    let expressions = [
        "round(a, -1), round(b, -3)",
        "round(a * 10 ** 19, -20)",
        "a ** (b % 7 / 3)",
        "(int(a) * 10 ** 25 + 1) / (int(b) * 7 + 3)",
        "(int(a) * 3 ** 40 + int(b)) * 1.0",
        "math.isqrt(abs(int(a)) * 10 ** 18)",
        "math.gcd(int(a) * 6 ** 30, int(b) * 10 ** 20)",
        "math.log(abs(a) + 1), math.log10(abs(b) + 1), math.log2(abs(b) + 1), math.exp(a % 9)",
        "math.sin(a), math.cos(a), math.tan(a), math.atan2(a, b), math.tanh(a)",
        "math.radians(a), math.degrees(b), math.prod([a, b, 2])",
        "f'{a:.2f} {b:,.1f} {a:e} {b:g} {a} {b:10.3} {a:.0%}', str(b)",
    ];
    let tally = compare(&from_expressions(&expressions, &ALL_KINDS, 100), false);
    tally.require(0.95, 0.0);
}

fn generated_programs_agree() {
    let mut generator = Generator::new();
    let program = |_| {
        let (code, kinds) = (generator.program(), generator.pick(&ALL_KINDS));
        with_calls(&mut generator, code, kinds, 20)
    };
    let programs: Vec<Program> = (0..250).map(program).collect();
    compare(&programs, true).require(0.97, 0.8);
}

fn from_expressions(expressions: &[&str], kinds: &[[NumberKind; 2]], calls: usize) -> Vec<Program> {
    let mut generator = Generator::new();
    let mut programs = Vec::new();
    for expression in expressions {
        let code = format!("import math\ndef solve(a, b):\n    return {expression}\n");
        programs.extend(kinds.iter().map(|&kinds| with_calls(&mut generator, code.clone(), kinds, calls)));
    }
    programs
}

fn with_calls(generator: &mut Generator, code: String, kinds: [NumberKind; 2], calls: usize) -> Program {
    let calls = (0..calls).map(|_| kinds.map(|kind| generator.number(kind)).to_vec()).collect();
    Program { code, calls }
}

/// Of the calls that CPython answers, how many the others answer.
#[derive(Debug, Default)]
struct Tally {
    cpython: u32,
    sandbox: u32,
    compiled: u32,
}

impl Tally {
    /// Failing is always allowed, so without this a sandbox that always failed would pass.
    fn require(&self, sandbox_share: f64, compiled_share: f64) {
        println!("answered: {self:?}");
        assert!(f64::from(self.sandbox) >= sandbox_share * f64::from(self.cpython));
        assert!(f64::from(self.compiled) >= compiled_share * f64::from(self.cpython));
    }
}

fn compare(programs: &[Program], compiles: bool) -> Tally {
    let mut sandbox = crate::sandbox();
    let mut tally = Tally::default();
    let mut differences = Vec::new();
    for (Program { code, calls }, answers) in programs.iter().zip(cpython::answers(programs)) {
        let kind_of = |value: &Value| {
            if matches!(value, Value::Int(_)) { Int } else { Float }
        };
        let kinds: Vec<NumberKind> = calls[0].iter().map(kind_of).collect();
        let mut compiled = compiles.then(|| {
            let loaded = compile(code, &kinds).and_then(|wasm| Compiled::load(&wasm));
            loaded.unwrap_or_else(|reason| panic!("{reason}\n{code}"))
        });
        for (args, expected) in calls.iter().zip(answers) {
            let interpreted = sandbox.call(code, args).ok();
            let native = compiled.as_mut().and_then(|compiled| compiled.call(args));
            tally.cpython += u32::from(expected.is_some());
            tally.sandbox += u32::from(interpreted.is_some());
            tally.compiled += u32::from(native.is_some());
            for (engine, got) in [("the sandbox", interpreted), ("compiled code", native)] {
                if got.is_some() && !identical(got.as_ref(), expected.as_ref()) {
                    differences.push(format!("{code}{args:?}: {engine} gives {got:?}, not {expected:?}"));
                }
            }
        }
    }
    let shown = &differences[..differences.len().min(8)];
    assert!(differences.is_empty(), "{} differences:\n{}", differences.len(), shown.join("\n\n"));
    tally
}
