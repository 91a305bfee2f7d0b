//! The parts of a request that lie outside its context and its last message.

use super::{calendar, history};
use crate::conversation::{Conversation, Role, SPEAKER, Stamp, split_clock};
use crate::folds::hash;
use crate::home_assistant::{device_lines, identifies_a_device, mask_devices, room_lines};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::cmp::Ordering;

/// Further dates and times count as one part, and so do further fields.
const STAMPS_APART: usize = 8;
const FIELDS_APART: usize = 24;

/// These are stored as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// The earlier turns, unless the context holds them.
    History,
    /// Those of the user's that have a number, and so may set a price or a rate.
    EarlierNumbers,
    /// System messages among those turns.
    LaterInstructions,
    /// By its place among the dates and times of the instructions.
    Date(u8),
    Time(u8),
    /// Which of those dates come before which, so that the day on which a deadline passes is news.
    DateOrder,
    TimeOrder,
    /// The hours of those times, where the instructions speak of times of day.
    Hour,
    /// The listed devices' names, kinds and places.
    Devices,
    /// All else in that list, such as states.
    DeviceDetails,
    Room,
    Tools,
    Speaker,
    /// A field that is not known to be harmless, by a digest of its name.
    Field(u64),
}

impl Part {
    /// It can say anything, so it takes more checks to show that it does not matter.
    pub(super) fn is_free_text(self) -> bool {
        matches!(self, Self::History | Self::EarlierNumbers | Self::LaterInstructions)
    }

    /// It follows from the dates or the times, and each of its contents is a case of its own.
    pub(super) fn is_derived(self) -> bool {
        matches!(self, Self::DateOrder | Self::TimeOrder | Self::Hour)
    }

    pub(super) fn follows_from(self, other: Self) -> bool {
        matches!((self, other), (Self::DateOrder, Self::Date(_)) | (Self::TimeOrder | Self::Hour, Self::Time(_)))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::History => "the earlier turns",
            Self::EarlierNumbers => "the numbers in the earlier turns",
            Self::LaterInstructions => "the later instructions",
            Self::Date(_) => "the date in the instructions",
            Self::Time(_) | Self::Hour => "the time in the instructions",
            Self::DateOrder => "which date in the instructions comes first",
            Self::TimeOrder => "which time in the instructions comes first",
            Self::Devices => "the list of devices",
            Self::DeviceDetails => "the details in the list of devices",
            Self::Room => "the room",
            Self::Tools => "the tools on offer",
            Self::Speaker => "the speaker's name",
            Self::Field(_) => "a field of the request that habitus does not know",
        }
    }
}

/// What a request has in one part. It holds no text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Content {
    pub digest: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    /// The instructions say that this date is today's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_today: bool,
    /// The answer may hang on this very day or these very turns, so others say nothing of it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_singled_out: bool,
}

/// The content of each part that a request has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint(pub(super) Vec<(Part, Content)>);

impl Fingerprint {
    /// `knows_history` says that the request's context holds its earlier turns.
    pub fn of(request: &Conversation, knows_history: bool) -> Self {
        let mut all = Self::default();
        if !knows_history {
            all.add_history(request);
        }
        all.add_instructions(request);
        if request.offers_tools() {
            all.add(Part::Tools, [request.options()["tools"].to_string().as_str()]);
        }
        let extras = request.extras.as_deref().and_then(|extras| serde_json::from_str(extras).ok());
        all.add_extras(&extras.unwrap_or_default());
        all
    }

    pub(super) fn with_dates_singled_out(&self, is_so: impl Fn(Date) -> bool) -> Self {
        let mut marked = self.clone();
        marked.0.iter_mut().for_each(|(_, content)| content.is_singled_out |= content.date.is_some_and(&is_so));
        marked
    }

    pub fn has_only(&self, part: Part) -> bool {
        matches!(self.0[..], [(own, _)] if own == part)
    }

    pub(super) fn has_turns(&self) -> bool {
        self.0.iter().any(|(part, _)| part.is_free_text())
    }

    pub(super) fn single_out_turns(&mut self) {
        self.0.iter_mut().for_each(|(part, content)| content.is_singled_out |= part.is_free_text());
    }

    pub(super) fn get(&self, part: Part) -> Option<Content> {
        self.0.iter().find(|(own, _)| *own == part).map(|(_, content)| *content)
    }

    fn add<'a>(&mut self, part: Part, texts: impl IntoIterator<Item = &'a str>) {
        let texts: Vec<&str> = texts.into_iter().collect();
        if !texts.is_empty() {
            self.0.push((part, Content { digest: hash(&texts), ..Content::default() }));
        }
    }

    fn add_history(&mut self, request: &Conversation) {
        let earlier = request.turns.get(request.instructions()..request.turns.len().saturating_sub(1));
        let (instructions, said): (Vec<_>, Vec<_>) =
            earlier.unwrap_or_default().iter().partition(|(role, _)| *role == Role::System);
        self.add(Part::History, said.iter().flat_map(|(role, text)| [role.name(), text]));
        let with_numbers = said.iter().filter(|(role, text)| *role == Role::User && history::has_a_number(text));
        self.add(Part::EarlierNumbers, with_numbers.map(|(_, text)| text.as_str()));
        // Their dates and devices are parts of their own.
        let masked: Vec<String> = instructions.iter().map(|(_, text)| split_clock(&mask_devices(text)).0).collect();
        self.add(Part::LaterInstructions, masked.iter().map(String::as_str));
    }

    fn add_instructions(&mut self, request: &Conversation) {
        let texts = || request.turns.iter().filter(|(role, _)| *role == Role::System).map(|(_, text)| text.as_str());
        let (mut names, mut details, mut device) = (Vec::new(), Vec::new(), "");
        for line in texts().flat_map(device_lines) {
            if line.starts_with('-') {
                device = line;
            }
            if identifies_a_device(line) { names.push(line) } else { details.extend([device, line]) }
        }
        self.add(Part::Devices, names);
        self.add(Part::DeviceDetails, details);
        if request.offers_tools() {
            self.add(Part::Room, texts().flat_map(room_lines));
        }
        let without_devices: Vec<String> = texts().map(mask_devices).collect();
        let (masked, stamps): (Vec<_>, Vec<_>) = without_devices.iter().map(|text| split_clock(text)).unzip();
        let stamps: Vec<Stamp> = stamps.into_iter().flatten().collect();
        if !stamps.is_empty() {
            self.add_stamps(&stamps, &masked.join("\n"));
        }
    }

    fn add_stamps(&mut self, stamps: &[Stamp], masked: &str) {
        let (is_about_days, is_about_hours) = calendar::topics(masked);
        let (apart, rest) = stamps.split_at(stamps.len().min(STAMPS_APART));
        let day = |stamp: &Stamp| stamp.date.and_then(|date| date.month_first.or(date.day_first));
        for (at, stamp) in (0..).zip(apart) {
            let part = if stamp.date.is_some() { Part::Date(at) } else { Part::Time(at) };
            let (digest, date, is_today) = (hash(&[stamp.whole]), day(stamp), stamp.is_now);
            self.0.push((part, Content { digest, date, is_today, is_singled_out: is_about_days && date.is_some() }));
        }
        self.add(Part::Time(STAMPS_APART as u8), rest.iter().map(|stamp| stamp.whole));
        self.add(Part::DateOrder, comparisons(apart.iter().filter_map(day).collect()));
        self.add(Part::TimeOrder, comparisons(apart.iter().filter_map(|stamp| stamp.minutes).collect()));
        if is_about_hours {
            let hours: Vec<String> = apart.iter().filter_map(|stamp| Some((stamp.minutes? / 60).to_string())).collect();
            self.add(Part::Hour, hours.iter().map(String::as_str));
        }
    }

    fn add_extras(&mut self, extras: &Map<String, Value>) {
        let fields: Vec<(&str, String)> = extras.iter().map(|(name, value)| (&**name, value.to_string())).collect();
        for (name, value) in fields.iter().take(FIELDS_APART) {
            self.add(if *name == SPEAKER { Part::Speaker } else { Part::Field(hash(&[name])) }, [&**value]);
        }
        self.add(Part::Field(0), fields.iter().skip(FIELDS_APART).flat_map(|(name, value)| [*name, value]));
    }
}

/// How each value compares with each later one.
fn comparisons<T: Ord>(values: Vec<T>) -> Vec<&'static str> {
    let sign = |one: &T, other: &T| match one.cmp(other) {
        Ordering::Less => "<",
        Ordering::Equal => "=",
        Ordering::Greater => ">",
    };
    let pairs = values.iter().enumerate().flat_map(|(at, one)| values[at + 1..].iter().map(move |other| (one, other)));
    pairs.map(|(one, other)| sign(one, other)).collect()
}
