//! The tests of this crate. With `--worker`, this binary is the sandbox's worker instead.

mod compiled;
mod cpython;
mod differential;
mod generate;
mod isolation;
mod language;

use std::process::ExitCode;
use std::{env, panic};

use habitus_sandbox::{Sandbox, run_worker};

type Test = (&'static str, fn());

/// Lists the tests of a module under their names.
macro_rules! tests {
    ($($test:ident),* $(,)?) => {
        pub const TESTS: &[crate::Test] = &[$((concat!(module_path!(), "::", stringify!($test)), $test)),*];
    };
}
use tests;

fn sandbox() -> Sandbox {
    Sandbox::new(env::current_exe().unwrap(), vec!["--worker".into()])
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let has_flag = |flag: &str| arguments.iter().any(|argument| argument == flag);
    if has_flag("--worker") {
        return run_worker();
    }
    if has_flag("--ignored") {
        return ExitCode::SUCCESS;
    }
    let filter = arguments.first().filter(|argument| !argument.starts_with('-'));
    let mut tests = [isolation::TESTS, language::TESTS, compiled::TESTS, differential::TESTS].concat();
    tests.retain(|(name, _)| filter.is_none_or(|filter| name.contains(filter)));
    if has_flag("--list") {
        tests.iter().for_each(|(name, _)| println!("{name}: test"));
        return ExitCode::SUCCESS;
    }

    let mut failed = 0;
    for (name, test) in &tests {
        let passed = panic::catch_unwind(test).is_ok();
        println!("test {name} ... {}", if passed { "ok" } else { "FAILED" });
        failed += usize::from(!passed);
    }
    let verdict = if failed == 0 { "ok" } else { "FAILED" };
    println!("\ntest result: {verdict}. {} passed; {failed} failed\n", tests.len() - failed);
    ExitCode::from(u8::from(failed > 0))
}
