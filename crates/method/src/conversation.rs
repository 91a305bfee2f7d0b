//! A request is a whole list of messages. Its context is the part that stays fixed from call to call.

use crate::home_assistant::{mask_devices, mask_room};
use habitus_text::{Token, calendar, tokenize};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Conversation<T = String> {
    pub turns: Vec<(Role, T)>,
    /// The fields that shape a reply, such as `tools` and `response_format`, as a JSON object.
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    pub tools: Option<T>,
    /// The speaker's name and all other fields that are not known to be harmless, as a JSON object.
    /// They belong to no context.
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    pub extras: Option<T>,
}

/// The most text in a request (all of its turns together), and in an answer.
pub const MAX_TEXT_BYTES: usize = 64 * 1024;
/// The entry of `extras` that holds the name of whoever sent the last user message.
pub const SPEAKER: &str = "messages.name";

/// What stands for a date or a time in a context.
pub(crate) const CLOCK: &str = "{clock}";

/// A date or a time in a request's instructions.
pub struct Stamp<'a> {
    pub text: &'a str,
    /// With any weekday before it.
    pub whole: &'a str,
    /// `None` for a time of day.
    pub date: Option<calendar::WrittenDate>,
    /// Since midnight. `None` for a date.
    pub minutes: Option<i128>,
    /// The words before it say that it is the present.
    pub is_now: bool,
}

impl<T> Conversation<T> {
    pub fn of(turns: Vec<(Role, T)>) -> Self {
        Self { turns, tools: None, extras: None }
    }

    /// Each text that it is made of.
    pub fn into_texts(self) -> impl Iterator<Item = T> {
        self.turns.into_iter().map(|(_, text)| text).chain(self.tools).chain(self.extras)
    }

    pub fn ends_with_user(&self) -> bool {
        self.turns.last().is_some_and(|(role, _)| *role == Role::User)
    }

    /// Whether this context's definition holds all the turns that come before a request's last.
    pub fn holds_history_of<U>(&self, request: &Conversation<U>) -> bool {
        !request.has_history() || self.turns.len() + 1 >= request.turns.len()
    }

    pub fn try_map<U, E>(&self, mut change: impl FnMut(&T) -> Result<U, E>) -> Result<Conversation<U>, E> {
        let turns = self.turns.iter().map(|(role, text)| Ok((*role, change(text)?))).collect::<Result<_, E>>()?;
        let tools = self.tools.as_ref().map(&mut change).transpose()?;
        Ok(Conversation { turns, tools, extras: self.extras.as_ref().map(change).transpose()? })
    }

    /// How many turns the opening instructions take.
    pub fn instructions(&self) -> usize {
        self.turns.iter().take_while(|(role, _)| *role == Role::System).count()
    }

    pub fn has_history(&self) -> bool {
        self.turns.len() > self.instructions() + 1
    }
}

/// How many tokens a leading time of day takes, with its seconds.
fn time_length(tokens: &[Token]) -> Option<usize> {
    let time = calendar::read_time(tokens)?;
    let key = |at: usize| tokens.get(time.tokens + at).map_or("", |token| &token.key);
    let has_seconds = !time.twelve_hour && key(0) == ":" && key(1).starts_with(|c: char| c.is_ascii_digit());
    Some(time.tokens + if has_seconds { 2 + usize::from(["am", "pm"].contains(&key(2))) } else { 0 })
}

/// How many tokens a leading weekday takes, if a date follows it.
fn weekday_length(tokens: &[Token]) -> Option<usize> {
    let is_named = |day: &&str| [day, &day[..3]].iter().any(|name| name.eq_ignore_ascii_case(&tokens[0].key));
    calendar::WEEKDAYS.into_iter().find(is_named)?;
    let length = 1 + usize::from(tokens.get(1)?.key == ",");
    calendar::read_date(&tokens[length..]).map(|_| length)
}

habitus_text::word_lists! {
    names_the_present,
    links_to_a_date,
}

/// Whether these tokens end as "Today's date is" and "Current date:" do.
fn introduces_the_present(before: &[Token]) -> bool {
    let is_a_link = |key: &str| links_to_a_date(key) || [":", ",", "'", "’", "="].contains(&key);
    before.iter().rev().find(|token| !is_a_link(&token.key)).is_some_and(|token| names_the_present(&token.key))
}

/// The text with its dates and times masked, and those dates and times.
pub(crate) fn split_clock(text: &str) -> (String, Vec<Stamp<'_>>) {
    let tokens = tokenize(text);
    let (mut masked, mut clock, mut copied, mut at) = (String::new(), Vec::new(), 0, 0);
    while at < tokens.len() {
        let weekday = weekday_length(&tokens[at..]).unwrap_or(0);
        let rest = &tokens[at + weekday..];
        let date = calendar::read_date(rest);
        let length = date.map(|date| date.tokens).or_else(|| time_length(rest));
        if let Some(length) = length {
            masked += &text[copied..tokens[at].start];
            masked += CLOCK;
            copied = rest[length - 1].end;
            clock.push(Stamp {
                text: &text[rest[0].start..copied],
                whole: &text[tokens[at].start..copied],
                date,
                minutes: calendar::read_time(rest).filter(|_| date.is_none()).map(|time| time.minutes),
                is_now: introduces_the_present(&tokens[..at]),
            });
        }
        at += weekday + length.unwrap_or(1);
    }
    (masked + &text[copied..], clock)
}

/// For where no model has counted them.
pub fn estimated_tokens(bytes: usize) -> usize {
    bytes.div_ceil(4)
}

pub fn has_clock(text: &str) -> bool {
    !split_clock(text).1.is_empty()
}

/// Keeps that tools are on offer, and not which.
fn mask_tools(options: &str) -> String {
    let mut options: Value = serde_json::from_str(options).unwrap_or_default();
    if let Some(tools) = options.get_mut("tools") {
        *tools = true.into();
    }
    options.to_string()
}

/// An input without the clock that [`Conversation::input`] puts before it, which has at most so many stamps.
pub fn without_clock(mut input: &str, stamps_max: usize) -> &str {
    for _ in 0..stamps_max {
        match input.strip_prefix('[').and_then(|rest| rest.split_once("] ")) {
            Some((stamp, rest)) if stamp.len() < 50 && split_clock(stamp).0 == CLOCK => input = rest,
            _ => break,
        }
    }
    input
}

/// The calls in a reply that is the JSON of one `{"name", "arguments"}` or of several.
pub fn tool_calls(reply: &str) -> Option<Vec<(String, Value)>> {
    let calls = match reply.starts_with(['{', '[']).then(|| serde_json::from_str(reply).ok())?? {
        Value::Array(calls) if !calls.is_empty() => calls,
        call => vec![call],
    };
    calls.iter().map(|call| Some((call["name"].as_str()?.to_owned(), call.get("arguments")?.clone()))).collect()
}

impl Conversation {
    pub fn single(system: Option<&str>, text: &str) -> Self {
        let system = system.map(|system| (Role::System, system.to_owned()));
        Self::of(system.into_iter().chain([(Role::User, text.to_owned())]).collect())
    }

    pub fn bytes(&self) -> usize {
        self.turns.iter().map(|(_, text)| text).chain(&self.extras).map(String::len).sum()
    }

    pub fn options(&self) -> Value {
        self.tools.as_ref().and_then(|options| serde_json::from_str(options).ok()).unwrap_or_default()
    }

    pub fn wants_json(&self) -> bool {
        self.options()["response_format"]["type"].as_str().is_some_and(|kind| kind.starts_with("json"))
    }

    pub fn offers_tools(&self) -> bool {
        self.tools.as_ref().is_some_and(|options| options.contains("\"tools\""))
    }

    /// Without what is data and no instruction: the clock, the list of devices, the satellite's room, which tools
    /// are on offer, and the extras. The gate answers for those.
    pub fn masked(&self) -> Self {
        let masked = |(role, text): &(Role, String)| match role {
            Role::System => {
                let text = split_clock(&mask_devices(text)).0;
                (*role, if self.offers_tools() { mask_room(&text) } else { text })
            }
            _ => (*role, text.clone()),
        };
        Self { tools: self.tools.as_deref().map(mask_tools), ..Self::of(self.turns.iter().map(masked).collect()) }
    }

    /// The instructions, and if asked for, the earlier turns.
    pub fn context(&self, with_history: bool) -> Self {
        self.masked().opening(with_history)
    }

    pub fn opening(&self, with_history: bool) -> Self {
        let kept = if with_history { self.turns.len().saturating_sub(1) } else { self.instructions() };
        Self { tools: self.tools.clone(), ..Self::of(self.turns[..kept].to_vec()) }
    }

    /// Its instructions and tools with this one message.
    pub fn saying(&self, text: &str) -> Self {
        let mut alone = self.opening(false);
        alone.turns.push((Role::User, text.to_owned()));
        alone
    }

    /// The dates and times in the instructions, as a line to put before the last message.
    pub fn clock_line(&self) -> String {
        let values =
            |text: &str| split_clock(text).1.iter().map(|stamp| format!("[{}] ", stamp.text)).collect::<String>();
        let systems = self.turns.iter().filter(|(role, _)| *role == Role::System);
        systems.map(|(_, text)| values(&mask_devices(text))).collect()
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

    #[test]
    fn a_stamp_that_opens_the_message_is_no_clock() {
        assert_eq!(without_clock("[08:10] [14:21:09] disk full", 1), "[14:21:09] disk full");
        assert_eq!(without_clock("[Tue Mar 03 14:21:09 2026] disk full", 9), "[Tue Mar 03 14:21:09 2026] disk full");
    }

    #[test]
    fn seconds_and_weekdays_are_part_of_the_clock() {
        let context = |now: &str| Conversation::single(Some(&format!("It is {now}. Be brief.")), "Hi").context(false);
        let pairs = [
            ("08:10:05", "17:45:59"),
            ("8:10:05 AM", "5:45:59 PM"),
            ("2026-03-05T08:10:05.123456+01:00", "2026-11-21T17:45:59.5+01:00"),
            ("Thursday, March 5, 2026", "Sat 21 November 2026"),
        ];
        for (one, other) in pairs {
            assert_eq!(context(one), context(other));
        }
        assert_ne!(context("Thursday"), context("Friday"));
    }

    #[test]
    fn a_new_device_or_tool_leaves_the_context_as_it_was() {
        let home = |devices: &str, tools: &str| Conversation {
            tools: Some(format!(r#"{{"tools":[{tools}]}}"#)),
            ..Conversation::single(Some(&format!("Devices:\n- names: Lamp\n  domain: light\n{devices}Be brief.")), "Hi")
        };
        assert_eq!(home("", "1").context(false), home("- names: Fan\n  domain: fan\n", "1,2").context(false));
        assert_ne!(home("", "1").context(false), home("- Reply in French.\n", "1").context(false));
    }
}
