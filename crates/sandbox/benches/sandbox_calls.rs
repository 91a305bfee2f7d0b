//! Times the sandbox and compiled code: `cargo test --release --workspace --bench sandbox_calls`.

use std::env;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use habitus_sandbox::{Compiled, NumberKind, Sandbox, Value, compile, run_worker};

const PROCEDURES: [(&str, &str); 4] = [
    ("product", "def solve(a, b):\n    return a * b + 1"),
    ("euclid", "def solve(a, b):\n    while b:\n        a, b = b, a % b\n    return a"),
    ("interest", "def solve(a, b):\n    return round(a * 1.05 ** (b % 20), 2)"),
    (
        "divisors",
        "def solve(a, b):\n    n = 0\n    for i in range(1, 200):\n        if a % i == 0:\n            n += 1\n    return n",
    ),
];

fn main() -> ExitCode {
    if env::args().any(|argument| argument == "--worker") {
        return run_worker();
    }
    let program = env::current_exe().unwrap();
    let new_sandbox = || Sandbox::new(program.clone(), vec!["--worker".into()]);
    let args = [Value::Int(832_040), Value::Int(514_229)];
    let start = median(21, || new_sandbox().call(PROCEDURES[0].1, &args).unwrap());
    println!("a new worker, its first call and its end: {start:.1?}");

    let mut sandbox = new_sandbox();
    for (name, code) in PROCEDURES {
        let interpreted = median(2001, || sandbox.call(code, &args).unwrap());
        let kinds = [NumberKind::Int; 2];
        let compiling = median(21, || compile(code, &kinds).unwrap());
        let wasm = compile(code, &kinds).unwrap();
        let first_load = median(1, || Compiled::load(&wasm).unwrap());
        let load = median(21, || Compiled::load(&wasm).unwrap());
        let mut compiled = Compiled::load(&wasm).unwrap();
        let call = median(20_001, || compiled.call(&args).unwrap());
        println!(
            "{name}: sandbox {interpreted:.1?}, compiled {call:.1?}; compile {compiling:.1?}, \
             load {load:.1?} (first {first_load:.1?}), {} bytes",
            wasm.len()
        );
    }
    ExitCode::SUCCESS
}

fn median<T>(runs: usize, mut work: impl FnMut() -> T) -> Duration {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..runs).map(time).collect();
    times.sort();
    times[runs / 2]
}
