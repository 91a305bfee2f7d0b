//! What compiles, what is refused, and when compiled code declines.

use habitus_sandbox::NumberKind::{Float, Int};
use habitus_sandbox::{Compiled, Value, compile};

crate::tests![
    procedures_run,
    kinds_are_kept,
    errors_decline,
    other_arguments_decline,
    the_rest_is_refused_with_a_reason,
    foreign_modules_are_refused,
    both_engines_can_move_between_threads,
];

fn load(code: &str) -> Compiled {
    let loaded = compile(code, &[Int]).and_then(|wasm| Compiled::load(&wasm));
    loaded.unwrap_or_else(|reason| panic!("{reason}\n{code}"))
}

fn solve(body: &str) -> String {
    format!("import math\ndef solve(n):\n    {}", body.replace('\n', "\n    "))
}

fn run(code: &str, n: i128) -> Option<Value> {
    load(code).call(&[Value::Int(n)])
}

fn procedures_run() {
    let code = r#"
"""Primes, and the Fibonacci numbers."""
from math import isqrt as root
START = 2

def is_prime(n: int) -> bool:
    for d in range(START, root(n) + 1):
        if n % d == 0:
            return False
    return n >= START

def fibonacci(n):
    if n > 0:
        a, b = fibonacci(n - 1)
        return b, a + b
    return 0, 1

def solve(n):
    import math
    count: int = 0
    for k in range(n):
        count += is_prime(k)
    f, _ = fibonacci(n)
    return [count, f, is_prime(n), math.sqrt(n - 1)]
"#;
    let expected = [Value::Int(15), Value::Int(12_586_269_025), Value::Bool(false), Value::Float(7.0)];
    assert_eq!(run(code, 50), Some(Value::List(expected.to_vec())));
    assert_eq!(run(&solve("return (n,)"), 1), Some(Value::List(vec![Value::Int(1)])));
    assert_eq!(run("def abs(n): return 7\ndef solve(n): return abs(n)", 1), Some(Value::Int(7)));
}

fn kinds_are_kept() {
    let code = solve("total = 0\nfor i in range(n):\n    total += 0.5\nreturn total if n >= 0 else False");
    assert_eq!(run(&code, 0), Some(Value::Int(0)));
    assert_eq!(run(&code, 2), Some(Value::Float(1.0)));
    assert_eq!(run(&code, -1), Some(Value::Bool(false)));
}

/// Each of these fails for 1 and works for 0, so the module must also survive its trap.
fn errors_decline() {
    for body in [
        "return 9223372036854775807 + n",
        "return math.factorial(21 * n)",
        "return 1 // (1 - n)",
        "return 1e308 * (1 + n)",
        "assert n == 0\nreturn n",
        "if n:\n    raise ValueError('no')\nreturn n",
        "if n == 0:\n    return n",
        "if n == 0:\n    x = 1\nreturn x",
        "for i in range(1 - n):\n    pass\nreturn i",
        "for i in range(0, 1, 1 - n):\n    pass\nreturn n",
        "return math.isqrt(0.5 if n else 4)",
        "while n:\n    pass\nreturn n",
        "return solve(n) if n else 0",
        "return solve(n + 1) if 0 < n < 2000 else 0",
    ] {
        let mut compiled = load(&solve(body));
        assert_eq!(compiled.call(&[Value::Int(1)]), None, "{body}");
        assert!(compiled.call(&[Value::Int(0)]).is_some(), "{body}");
    }
}

fn other_arguments_decline() {
    let mut compiled = load(&solve("return n"));
    for argument in [Value::Float(1.0), Value::Bool(true), Value::Text("1".into()), Value::Int(1 << 63)] {
        assert_eq!(compiled.call(&[argument]), None);
    }
    assert_eq!(compiled.call(&[]), None);
    assert_eq!(compiled.call(&[Value::Int(1), Value::Int(1)]), None);
}

fn the_rest_is_refused_with_a_reason() {
    let chain = format!("return n{}", "+1".repeat(30_000));
    for (body, reason) in [
        ("return str(n)", "`str(n)` is outside the numeric subset (line 3)"),
        ("return math.sin(n)", "`math.sin(n)`"),
        ("return n ** (1 / 3)", "fractional power"),
        ("return math.gcd(n, 2)", "integer is required"),
        ("pair = n, n\nreturn pair", "tuple or list"),
        ("if n:\n    return 1, 2\nreturn 3", "tuple or list"),
        ("abs = 1\nreturn abs(n)", "`abs(n)`"),
        ("return 99999999999999999999", "outside the numeric subset"),
        ("return solve(n, n)", "takes 1 arguments, not 2"),
        ("break", "`break`"),
        ("return (", "line"),
        (&chain, "nested too deeply"),
    ] {
        let refusal = compile(&solve(body), &[Float]).expect_err(body).to_string();
        assert!(refusal.contains(reason), "{body}: {refusal}");
    }
    assert!(compile("import os\ndef solve(): return 1", &[]).is_err());
    assert!(compile("def other(): return 1", &[]).is_err());
}

fn foreign_modules_are_refused() {
    let wasm = compile(&solve("return n"), &[Int]).unwrap();
    for bytes in [&b"not a module"[..], b"\0asm\x01\0\0\0", &wasm[..wasm.len() - 1]] {
        assert!(Compiled::load(bytes).is_err());
    }
}

fn both_engines_can_move_between_threads() {
    let code = solve("return n + 1");
    let (mut sandbox, mut compiled) = (crate::sandbox(), load(&code));
    for _ in 0..2 {
        let answers = || (sandbox.call(&code, &[Value::Int(1)]).ok(), compiled.call(&[Value::Int(1)]));
        let answers = std::thread::scope(|scope| scope.spawn(answers).join().unwrap());
        assert_eq!(answers, (Some(Value::Int(2)), Some(Value::Int(2))));
    }
}
