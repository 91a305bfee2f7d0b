//! Holds search's own evaluator, the sandbox, WebAssembly and CPython to the same results,
//! on random programs made of every primitive.

use habitus_method::Value;
use habitus_sandbox::{Compiled, NumberKind, Sandbox, Value as Python, compile};
use habitus_synthesis::program::python::{literal, module};
use habitus_synthesis::{Expr, Op};
use habitus_text::Number;
use std::io::Write;
use std::process::{Command, Stdio};

const CASES_EACH: usize = 25;
const SAME: &str = "
def same(a, b):
    if isinstance(b, float):
        return abs(a - b) <= 1e-12 * abs(b)
    return a == b and isinstance(a, float) == isinstance(b, float)
";

struct Case {
    expr: Expr,
    args: Vec<Value>,
    expected: Value,
}

fn any_value(random: &mut fastrand::Rng) -> Value {
    let texts = [
        "ada lovelace",
        " O'Neil-smith jr. ",
        "a,b,,c",
        "007",
        "ff",
        ",",
        " ",
        "",
        "Émile ZOLA",
        "say \"hi\"\\",
        "101",
        "aeiou",
    ];
    let numerals = ["12", "-3", "7", "0", "100", "8"];
    match random.u8(..12) {
        0..=2 => Value::whole(random.i64(-4..=12)),
        3 => Value::whole(random.i64(-1000..=5000)),
        4 => Value::whole(random.i64(..) >> random.u8(..50)),
        5 => Value::Number(Number::Float(f64::from(random.i32(-2000..=2000)) / [2.0, 10.0, 100.0][random.usize(..3)])),
        6 | 7 => texts[random.usize(..texts.len())].into(),
        8 => Value::Bool(random.bool()),
        9 => Value::calendar_day(random.i16(1995..=2032), random.i8(1..=12), random.i8(1..=31))
            .unwrap_or(Value::whole(2024)),
        10 => Value::List((0..random.usize(..6)).map(|_| Value::whole(random.i64(-9..=20))).collect()),
        _ => {
            let pool = if random.bool() { &numerals[..] } else { &["pear", "Fig", "apple", "fig", "pear", "kiwi"] };
            Value::List((0..random.usize(..6)).map(|_| pool[random.usize(..pool.len())].into()).collect())
        }
    }
}

/// Tries operands until the primitive takes them. Some are results of earlier cases, so programs nest.
fn cases() -> Vec<Case> {
    let (mut random, mut cases) = (fastrand::Rng::with_seed(20), Vec::<Case>::new());
    for op in Op::ALL {
        let mut found = 0;
        for _ in 0..400_000 {
            let (mut args, mut operands) = (Vec::new(), Vec::new());
            for _ in 0..op.arity() {
                let inner = cases.get(random.usize(..cases.len() * 4 + 1)).filter(|inner| inner.args.len() <= 3);
                operands.push(
                    inner.map_or(Expr::Arg(args.len()), |inner| inner.expr.fill(|arg| Expr::Arg(args.len() + arg))),
                );
                args.extend(inner.map_or_else(|| vec![any_value(&mut random)], |inner| inner.args.clone()));
            }
            let expr = Expr::Apply(*op, operands);
            if let Some(expected) = expr.eval(&args) {
                cases.push(Case { expr, args, expected });
                found += 1;
            }
            if found == CASES_EACH {
                break;
            }
        }
        assert_eq!(found, CASES_EACH, "too few cases for {op:?}");
    }
    cases
}

impl Case {
    fn code(&self) -> String {
        module(&(0..self.args.len()).map(|at| format!("p{at}")).collect::<Vec<_>>(), std::slice::from_ref(&self.expr))
    }

    /// Code whose `solve` says whether the program gives what search's evaluator gave.
    fn checking_code(&self) -> String {
        let args: Vec<String> = self.args.iter().map(literal).collect();
        let check =
            format!("def solve():\n    return same(tested({}), {})\n", args.join(", "), literal(&self.expected));
        format!("import datetime\n{}{SAME}{check}", self.code().replace("def solve(", "def tested("))
    }
}

#[test]
fn the_sandbox_agrees_with_search() {
    let mut sandbox = Sandbox::new(env!("CARGO_BIN_EXE_habitus").into(), vec!["--habitus-sandbox-worker".into()]);
    let differing: Vec<String> = cases()
        .iter()
        .map(|case| (sandbox.call(&case.checking_code(), &[]), case))
        .filter(|(result, _)| *result != Ok(Python::Bool(true)))
        .map(|(result, case)| format!("{result:?} for {:?} on {:?}", case.expr, case.args))
        .collect();
    assert!(differing.is_empty(), "{}", differing.join("\n"));
}

#[test]
fn cpython_agrees_with_search() {
    let judge = "import json, sys\nfor code in json.load(sys.stdin):\n    scope = {}\n    exec(code, scope)\n    if not scope['solve']():\n        print(code)";
    let mut python = Command::new("python3")
        .args(["-I", "-X", "utf8", "-c", judge])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("this test needs python3");
    let programs: Vec<String> = cases().iter().map(Case::checking_code).collect();
    python.stdin.take().unwrap().write_all(&serde_json::to_vec(&programs).unwrap()).unwrap();
    let output = python.wait_with_output().unwrap();
    assert!(output.status.success() && output.stdout.is_empty(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn webassembly_agrees_with_search_or_steps_aside() {
    let as_python = |value: &Value| match value {
        Value::Number(Number::Int(whole)) => Some(Python::Int(*whole)),
        Value::Number(Number::Float(float)) => Some(Python::Float(*float)),
        Value::Bool(truth) => Some(Python::Bool(*truth)),
        _ => None,
    };
    let mut compared = 0;
    for case in cases().iter().step_by(2) {
        let Some(args) = case.args.iter().map(as_python).collect::<Option<Vec<_>>>() else { continue };
        let kinds: Vec<NumberKind> = args
            .iter()
            .map(|arg| if matches!(arg, Python::Float(_)) { NumberKind::Float } else { NumberKind::Int })
            .collect();
        let Ok(wasm) = compile(&case.code(), &kinds) else { continue };
        match (Compiled::load(&wasm).unwrap().call(&args), as_python(&case.expected)) {
            (None, _) => continue,
            (Some(Python::Float(got)), Some(Python::Float(expected))) => {
                assert!((got - expected).abs() <= 1e-12 * expected.abs(), "{:?} on {args:?}", case.expr)
            }
            (got, expected) => assert_eq!(got, expected, "{:?} on {args:?}", case.expr),
        }
        compared += 1;
    }
    assert!(compared > 200, "only {compared} programs ran compiled");
}
