//! Everyday Python, and the corners of the rewriting, give what CPython gives.

use habitus_sandbox::Failure;

use crate::cpython::{self, Program, identical};

crate::tests![snippets_agree_with_cpython, what_would_differ_is_refused];

fn snippets_agree_with_cpython() {
    let snippets = include_str!("snippets.py").split("\n\n\n").skip(1);
    let programs: Vec<Program> = snippets.map(|code| Program { code: code.into(), calls: vec![vec![]] }).collect();
    let mut sandbox = crate::sandbox();
    let mut differences = String::new();
    for (Program { code, .. }, answers) in programs.iter().zip(cpython::answers(&programs)) {
        let (got, expected) = (sandbox.call(code, &[]), answers[0].as_ref());
        if expected.is_none() || !identical(got.as_ref().ok(), expected) {
            differences += &format!("\n{code}\ngives {got:?}\nnot {expected:?}\n");
        }
    }
    assert!(differences.is_empty(), "{differences}");
}

fn what_would_differ_is_refused() {
    let mut sandbox = crate::sandbox();
    for expression in ["math.gamma(0.3)", "f'{1 / 3=}'"] {
        let result = sandbox.call(&format!("import math\ndef solve(): return {expression}"), &[]);
        assert!(matches!(result, Err(Failure::Forbidden(_))), "{expression}: {result:?}");
    }
}
