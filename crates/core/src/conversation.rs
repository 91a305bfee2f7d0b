//! A request is a whole list of messages. Its context is the part that stays fixed from call to call.

use crate::text::{calendar, tokenize};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    System,
    User,
    Assistant,
    Tool,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::System, Self::User, Self::Assistant, Self::Tool];

    pub fn name(self) -> &'static str {
        match self {
            Self::System => "system",
            Self::User => "user",
            Self::Assistant => "assistant",
            Self::Tool => "tool",
        }
    }
}

/// Holds text when it is in use, and text ids when it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conversation<T = String> {
    pub turns: Vec<(Role, T)>,
    /// The tools on offer and the response format, as JSON.
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    pub tools: Option<T>,
}

impl<T> Conversation<T> {
    pub fn try_map<U, E>(&self, mut change: impl FnMut(&T) -> Result<U, E>) -> Result<Conversation<U>, E> {
        let turns = self.turns.iter().map(|(role, text)| Ok((*role, change(text)?))).collect::<Result<_, E>>()?;
        Ok(Conversation { turns, tools: self.tools.as_ref().map(change).transpose()? })
    }

    /// How many turns the opening instructions take.
    pub fn instructions(&self) -> usize {
        self.turns.iter().take_while(|(role, _)| *role == Role::System).count()
    }

    pub fn has_history(&self) -> bool {
        self.turns.len() > self.instructions() + 1
    }
}

/// The text with its dates and times masked, and those dates and times.
fn split_clock(text: &str) -> (String, Vec<&str>) {
    let tokens = tokenize(text);
    let (mut masked, mut clock, mut copied, mut at) = (String::new(), Vec::new(), 0, 0);
    while at < tokens.len() {
        let rest = &tokens[at..];
        let length = calendar::read_date(rest)
            .map(|date| date.tokens)
            .or_else(|| calendar::read_time(rest).map(|time| time.tokens));
        if let Some(length) = length {
            masked += &text[copied..rest[0].start];
            masked += "{clock}";
            copied = rest[length - 1].end;
            clock.push(&text[rest[0].start..copied]);
        }
        at += length.unwrap_or(1);
    }
    (masked + &text[copied..], clock)
}

impl Conversation {
    pub fn single(system: Option<&str>, text: &str) -> Self {
        let system = system.map(|system| (Role::System, system.to_owned()));
        Self { turns: system.into_iter().chain([(Role::User, text.to_owned())]).collect(), tools: None }
    }

    /// The instructions with their clock masked, the tools, and if asked for, the earlier turns.
    pub fn context(&self, with_history: bool) -> Self {
        let kept = if with_history { self.turns.len().saturating_sub(1) } else { self.instructions() };
        let masked = |(role, text): &(Role, String)| {
            (*role, if *role == Role::System { split_clock(text).0 } else { text.clone() })
        };
        Self { turns: self.turns[..kept].iter().map(masked).collect(), tools: self.tools.clone() }
    }

    /// The dates and times in the instructions, as a line to put before the last message.
    pub fn clock_line(&self) -> String {
        let systems = self.turns.iter().filter(|(role, _)| *role == Role::System);
        systems.flat_map(|(_, text)| split_clock(text).1).map(|value| format!("[{value}] ")).collect()
    }

    /// What methods read: the last message, after the clock. A rule may then use the clock as a
    /// slot, and one that was taught at a single time of day is bound to that time.
    pub fn input(&self) -> String {
        self.clock_line() + self.turns.last().map_or("", |(_, text)| text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_is_data_and_no_part_of_the_context() {
        let at = |time: &str| Conversation::single(Some(&format!("It is {time} on 2026-03-05.")), "Minutes left?");
        assert_eq!(at("08:10").context(false), at("08:45").context(false));
        assert_eq!(at("08:10").input(), "[08:10] [2026-03-05] Minutes left?");
    }
}
