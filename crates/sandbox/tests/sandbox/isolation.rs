//! Bad code ends as the right failure, and the next call works.

use std::env;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use habitus_sandbox::{Failure, Sandbox, Value};

crate::tests![
    values_cross_exactly,
    runaway_code_is_stopped,
    the_host_is_out_of_reach,
    bad_results_are_refused,
    errors_name_their_line,
    oversized_input_is_refused,
    calls_share_no_state,
    the_cache_survives_many_programs,
    a_wrong_program_is_no_worker,
    the_worker_ends_with_its_input,
];

const IDENTITY: &str = "def solve(x):\n    print('noise')\n    return x";

/// Runs the body of a `solve()` that must fail, and checks that the sandbox recovers.
fn failure_of(sandbox: &mut Sandbox, body: &str) -> Failure {
    let code = format!("def solve():\n    {}", body.replace('\n', "\n    "));
    let start = Instant::now();
    let failure = sandbox.call(&code, &[]).expect_err(body);
    assert!(start.elapsed() < Duration::from_secs(5), "{body}");
    assert_eq!(sandbox.call(IDENTITY, &[Value::Int(1)]), Ok(Value::Int(1)), "after {body}");
    failure
}

fn values_cross_exactly() {
    let ints = [0, -1, i128::from(i64::MAX) + 1, i128::MIN, i128::MAX].map(Value::Int);
    let floats = [-0.0, 0.1 + 0.2, 5e-324, f64::MAX, 2.225_073_858_507_201e-308].map(Value::Float);
    let value = Value::List(vec![
        Value::List(ints.to_vec()),
        Value::List(floats.to_vec()),
        Value::Bool(true),
        Value::Text("naïve \"🙂\"\n\0".into()),
        Value::Text("\u{1}".repeat(500_000)),
        Value::Date { year: 2024, month: 2, day: 29 },
    ]);
    let returned = crate::sandbox().call(IDENTITY, std::slice::from_ref(&value)).unwrap();
    assert!(crate::cpython::identical(Some(&returned), Some(&value)));
}

fn runaway_code_is_stopped() {
    let mut sandbox = crate::sandbox();
    let cases = [
        ("while True: pass", Failure::Timeout),
        ("while True:\n    try:\n        while True: pass\n    except BaseException: pass", Failure::Timeout),
        ("x = 3\nwhile True: x *= x", Failure::Timeout),
        ("return 'a' * 10 ** 10", Failure::Memory),
        ("return 9 ** 9 ** 9", Failure::Memory),
        ("return solve()", Failure::Recursion),
        ("return list(map(lambda x: solve(), [1]))", Failure::Recursion),
    ];
    for (body, expected) in cases {
        assert_eq!(failure_of(&mut sandbox, body), expected, "{body}");
    }
    // On a busy machine, the time can run out before the memory is filled.
    for body in [
        "return len(('ab ' * 10_000_000).split(' '))",
        "x = []\nwhile True: x.append('a' * 10_000_000)",
        "x = [1]\nfor i in range(30): x = [x, x]\nreturn x",
    ] {
        let failure = failure_of(&mut sandbox, body);
        assert!(matches!(failure, Failure::Memory | Failure::Timeout), "{body}: {failure}");
    }
}

fn the_host_is_out_of_reach() {
    let mut sandbox = crate::sandbox();
    for body in [
        "return open('notes.txt').read()",
        "try:\n    open('notes.txt', 'w')\nexcept Exception:\n    return 1",
        "import os",
        "from pathlib import Path",
        "import math, socket",
        "import random",
        "from datetime import datetime\nreturn datetime.now().year",
        "import datetime\nreturn datetime.date.today()",
    ] {
        let failure = failure_of(&mut sandbox, body);
        assert!(matches!(failure, Failure::Forbidden(_)), "{body}: {failure}");
    }
}

fn bad_results_are_refused() {
    let mut sandbox = crate::sandbox();
    for body in [
        "pass",
        "return [1, None]",
        "return float('nan')",
        "return 1e308 * 10",
        "return 2 ** 127",
        "return {'a': 1}",
        "return 'a' * 2_000_000",
        "x = []\nx.append(x)\nreturn x",
        "x = 1\nfor i in range(99): x = [x]\nreturn x",
    ] {
        let failure = failure_of(&mut sandbox, body);
        assert!(matches!(failure, Failure::BadResult(_)), "{body}: {failure}");
    }
}

fn errors_name_their_line() {
    let mut sandbox = crate::sandbox();
    let failure = failure_of(&mut sandbox, "x = (1 /\n    2)\nreturn round(x, 1) // 0");
    assert_eq!(failure.to_string(), "the code raised ZeroDivisionError: division by zero (line 4)");
    let failure = failure_of(&mut sandbox, "raise ValueError('a' * 100_000)");
    assert!(matches!(failure, Failure::Raised(message) if message.len() < 400));
    for body in ["x = 1\nreturn (1 +* 2)", "x = 1 / 2\nyield x"] {
        let failure = failure_of(&mut sandbox, body);
        assert!(matches!(&failure, Failure::Syntax(message) if message.ends_with("(line 3)")), "{failure}");
    }
    assert!(matches!(sandbox.call("x = 1", &[]), Err(Failure::Syntax(_))));
    assert!(matches!(sandbox.call(IDENTITY, &[]), Err(Failure::Raised(_))));
}

fn oversized_input_is_refused() {
    let mut sandbox = crate::sandbox();
    assert!(matches!(failure_of(&mut sandbox, &"pass\n".repeat(20_000)), Failure::Syntax(_)));
    let chain = failure_of(&mut sandbox, &format!("return 1{}", "+1".repeat(30_000)));
    assert!(matches!(chain, Failure::Syntax(_) | Failure::Recursion), "{chain}");
    assert_eq!(sandbox.call(IDENTITY, &[Value::Text("a".repeat(2 << 20))]), Err(Failure::Memory));
    for argument in [Value::Float(f64::NAN), Value::Date { year: 2023, month: 2, day: 29 }] {
        assert!(matches!(sandbox.call(IDENTITY, &[argument]), Err(Failure::Raised(_))));
    }
}

fn calls_share_no_state() {
    let code = "seen = []\ndef solve(own=[]):\n    seen.append(1)\n    own.append(1)\n    return len(seen + own)";
    let mut sandbox = crate::sandbox();
    for _ in 0..3 {
        assert_eq!(sandbox.call(code, &[]), Ok(Value::Int(2)));
    }
    assert!(matches!(failure_of(&mut sandbox, "return seen"), Failure::Raised(_)));
}

fn the_cache_survives_many_programs() {
    let mut sandbox = crate::sandbox();
    for n in (0..300).chain(0..300) {
        assert_eq!(sandbox.call(&format!("def solve(): return {n}"), &[]), Ok(Value::Int(n)));
    }
}

fn a_wrong_program_is_no_worker() {
    let this = env::current_exe().unwrap();
    for program in [this.with_file_name("no-such-program"), this] {
        let result = Sandbox::new(program, vec!["--list".into()]).call(IDENTITY, &[Value::Int(1)]);
        assert!(matches!(result, Err(Failure::NoWorker(_))), "{result:?}");
    }
}

fn the_worker_ends_with_its_input() {
    let mut worker = Command::new(env::current_exe().unwrap());
    assert!(worker.arg("--worker").stdin(Stdio::null()).output().unwrap().status.success());
}
