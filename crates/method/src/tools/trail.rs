//! A conversation as a loop of tools: what the user said, and the calls and results that followed.

use super::Call;
use crate::conversation::Role;

/// A call with its result.
#[derive(Clone, Debug)]
pub struct Done<'a> {
    pub call: Call,
    pub result: &'a str,
}

/// A message of the user's, and all up to the next.
#[derive(Debug, Default)]
pub struct Errand<'a> {
    pub said: &'a str,
    /// The calls of each round were made together.
    pub rounds: Vec<Vec<Done<'a>>>,
    /// The assistant's last words.
    pub reply: Option<&'a str>,
}

#[derive(Debug)]
pub struct Trail<'a> {
    pub instructions: Vec<&'a str>,
    pub earlier: Vec<Errand<'a>>,
    pub current: Errand<'a>,
}

impl<'a> Errand<'a> {
    pub fn done(&self) -> impl DoubleEndedIterator<Item = &Done<'a>> {
        self.rounds.iter().flatten()
    }

    pub fn calls(&self) -> Vec<Call> {
        self.done().map(|done| done.call.clone()).collect()
    }
}

impl<'a> Trail<'a> {
    /// `None` unless the turns end with the user's words or with results, and each call has its result.
    pub fn of(turns: &'a [(Role, impl AsRef<str>)]) -> Option<Self> {
        let (mut instructions, mut errands) = (Vec::new(), Vec::<Errand>::new());
        for run in turns.chunk_by(|_, next| next.0 == Role::Tool) {
            let ((role, text), results) = run.split_first()?;
            let calls = if *role == Role::Assistant { Call::all_in(text.as_ref()) } else { Vec::new() };
            if calls.len() != results.len() {
                return None;
            }
            match (role, errands.last_mut()) {
                (Role::System, _) => instructions.push(text.as_ref()),
                (Role::User, _) => errands.push(Errand { said: text.as_ref(), ..Errand::default() }),
                (Role::Assistant, Some(errand)) if calls.is_empty() => errand.reply = Some(text.as_ref()),
                (Role::Assistant, Some(errand)) => {
                    let done =
                        calls.into_iter().zip(results).map(|(call, (_, own))| Done { call, result: own.as_ref() });
                    errand.rounds.push(done.collect());
                }
                // A greeting may come first.
                (Role::Assistant, None) if calls.is_empty() => {}
                (Role::Assistant | Role::Tool, _) => return None,
            }
        }
        let current = errands.pop().filter(|_| matches!(turns.last(), Some((Role::User | Role::Tool, _))))?;
        Some(Self { instructions, earlier: errands, current })
    }

    pub fn errands(&self) -> impl DoubleEndedIterator<Item = &Errand<'a>> {
        self.earlier.iter().chain([&self.current])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Role::{Assistant, System, Tool, User};

    const CALL: &str = r#"{"name":"find","arguments":{}}"#;

    #[test]
    fn results_are_paired_with_their_calls_and_a_gap_makes_no_trail() {
        let both = format!("[{CALL},{CALL}]");
        let turns = [
            (System, "Help."),
            (User, "Hi"),
            (Assistant, "Yes?"),
            (User, "Find"),
            (Assistant, &both),
            (Tool, "1"),
            (Tool, "2"),
        ];
        let trail = Trail::of(&turns).unwrap();
        assert_eq!((trail.earlier[0].reply, trail.current.said), (Some("Yes?"), "Find"));
        assert_eq!(Vec::from_iter(trail.current.done().map(|done| done.result)), ["1", "2"]);
        assert!([3, 5, 6].into_iter().all(|length| Trail::of(&turns[..length]).is_none()));
    }
}
