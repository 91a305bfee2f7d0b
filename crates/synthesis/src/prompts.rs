//! What a model is asked where search found no rule, and how its reply is read.

use crate::learn::Unlearned;
use crate::program::python::literal;
use habitus_method::contexts::Frame;
use habitus_method::conversation::{Conversation, Role};

fn under(context: &Conversation, request: String) -> Conversation {
    let instructions =
        context.turns[..context.instructions()].iter().map(|(_, text)| format!("The task: {}\n", Frame::shown(text)));
    Conversation::of(vec![(Role::User, instructions.collect::<String>() + &request)])
}

/// A model answers the same prompt the same way, so each round has its own.
pub fn for_code(left: &Unlearned, context: &Conversation, round: usize) -> Conversation {
    let signature = format!("solve({})", left.parameters.join(", "));
    let example = |(args, output): &(Vec<_>, String)| {
        format!("solve({}) gives {output}\n", args.iter().map(literal).collect::<Vec<_>>().join(", "))
    };
    let (wording, examples) = (&left.wording, left.shown.iter().map(example).collect::<String>());
    under(
        context,
        match round {
            0 => format!(
                "Write a Python function `{signature}` that answers: {wording}\n{examples}Reply with only the code. Return the result, and do not print it."
            ),
            _ => format!(
                "Complete this Python function. Use no imports but math.\n```python\ndef {signature}:\n    \"\"\"{wording}\n{examples}\"\"\"\n```"
            ),
        },
    )
}

/// Asks for a change to code that does a like job.
pub fn for_adapting(left: &Unlearned, context: &Conversation, job: &str, code: &str) -> Conversation {
    let mut prompt = for_code(left, context, 0);
    let known = format!("This code answers: {job}\n```python\n{code}```\nAdapt it. ");
    prompt.turns.iter_mut().for_each(|(_, request)| request.insert_str(0, &known));
    prompt
}

/// Asks what to call a space.
pub fn for_a_name(requests: &[String]) -> Conversation {
    let asking = |requests: &[&str]| {
        let lines: String = requests.iter().map(|own| format!("- {}\n", serde_json::Value::from(*own))).collect();
        (Role::User, format!("{lines}Name the topic of these requests in one to three words."))
    };
    let turns = vec![
        asking(&["Book a table for two", "Is there a free table tonight?", "Cancel my dinner reservation"]),
        (Role::Assistant, "Restaurant bookings".to_owned()),
        asking(&requests.iter().map(String::as_str).collect::<Vec<_>>()),
    ];
    Conversation::of(turns)
}

/// The imports and functions in a reply, without the prose around them and the calls that show them off.
pub fn code_in(reply: &str) -> String {
    let mut is_kept = false;
    let keep = |line: &&str| {
        if line.starts_with(|first: char| !first.is_whitespace()) {
            let is_constant = line
                .split_once(" = ")
                .is_some_and(|(name, _)| name.chars().all(|c| c.is_ascii_uppercase() || c == '_'));
            is_kept = is_constant
                || ["def ", "import ", "from "].iter().any(|opening| line.starts_with(opening))
                || is_kept && line.starts_with([')', ']', '}']);
        }
        is_kept
    };
    let block = reply.split("```").skip(1).step_by(2).find(|block| block.contains("def ")).unwrap_or(reply);
    block.lines().filter(keep).collect::<Vec<_>>().join("\n").trim_end().to_owned() + "\n"
}

pub fn for_steps(request: &str, context: &Conversation) -> Conversation {
    under(
        context,
        format!(
            "{request}\nName the method that you use, give its steps in a few short sentences, and end with the answer."
        ),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_definitions_are_taken_from_a_reply() {
        let reply =
            "Sure:\n```python\nimport math\n\ndef solve(n):\n    return n\n\nprint(solve(3))\n```\nThat is all.";
        assert_eq!(code_in(reply), "import math\n\ndef solve(n):\n    return n\n");
    }
}
