//! A stretch of the input, perhaps cleaned first, and perhaps in another letter case.

use super::positions::Position;
use super::program::{Atom, Step};
use super::tokens::{Class, Tokenized};
use super::ways::{Shares, Ways, grouped};
use habitus_method::stats::tally;
use habitus_text::scripts::without_accents;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::collections::BTreeMap;

const BASE_BITS: f32 = 2.0;
/// A copy that is empty for some examples explains less.
const EMPTY_BITS: f32 = 3.0;
const CLEANING_BITS_MIN: f32 = 3.0;
const REPLACED_MAX: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cleaning {
    None,
    Digits,
    Letters,
    LettersAndDigits,
    SingleSpaces,
    NoAccents,
    /// Each word's first letter, and then this.
    Initials(String),
    Capitals,
    /// The words, with this between them.
    Joined(String),
    Replaced(char, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Case {
    AsTyped,
    Upper,
    Lower,
    /// A capital after all that is no letter.
    Title,
    /// A capital only after a space.
    TitleBySpaces,
    Sentence,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stretch {
    pub cleaning: Cleaning,
    from: Ways<Position>,
    to: Ways<Position>,
    case: Ways<Case>,
    may_be_empty: bool,
}

/// The examples after one cleaning, and the positions that differ on them.
struct Version {
    cleaning: Cleaning,
    texts: Vec<Tokenized>,
    positions: Vec<(Vec<Option<usize>>, Ways<Position>)>,
}

pub struct Bank(Vec<Version>);

/// The bank for some of the examples.
pub struct View<'a> {
    rows: &'a [usize],
    versions: Vec<(&'a Version, Vec<Place<'a>>)>,
}

/// A place in each of a view's examples, with the positions that give it.
struct Place<'a> {
    places: Vec<usize>,
    positions: Vec<&'a Ways<Position>>,
    merged: OnceCell<Ways<Position>>,
}

impl Cleaning {
    pub fn of(&self, text: &str) -> String {
        let only = |is_kept: fn(char) -> bool| text.chars().filter(|own| is_kept(*own)).collect();
        let words = || text.split(|own: char| !own.is_alphanumeric()).filter(|word| !word.is_empty());
        match self {
            Self::None => text.to_owned(),
            Self::Digits => only(|own| own.is_ascii_digit()),
            Self::Letters => only(char::is_alphabetic),
            Self::LettersAndDigits => only(char::is_alphanumeric),
            Self::Capitals => only(char::is_uppercase),
            Self::SingleSpaces => text.split_whitespace().collect::<Vec<_>>().join(" "),
            Self::NoAccents => without_accents(text),
            Self::Initials(after) => {
                let each = text.split_whitespace().filter_map(|word| word.chars().find(|own| own.is_alphanumeric()));
                each.map(|initial| format!("{initial}{after}")).collect::<String>().trim_end().to_owned()
            }
            Self::Joined(joiner) => words().collect::<Vec<_>>().join(joiner),
            Self::Replaced(old, new) => text.replace(*old, new),
        }
    }

    fn bits(&self) -> f32 {
        match self {
            Self::None => 0.0,
            Self::Digits | Self::SingleSpaces => 4.0,
            Self::Replaced(..) | Self::Joined(_) => 8.0,
            _ => 6.0,
        }
    }

    fn all(inputs: &[&str], outputs: &[&str]) -> Vec<Self> {
        let marks = |texts: &[&str]| {
            let mut counted =
                Vec::from_iter(tally(texts.iter().flat_map(|text| text.chars()).filter(|own| !own.is_alphanumeric())));
            counted.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
            counted.into_iter().take(REPLACED_MAX).map(|(mark, _)| mark).collect::<Vec<char>>()
        };
        let joiners: Vec<String> = marks(outputs).into_iter().map(String::from).collect();
        let mut all = vec![Self::None, Self::Digits, Self::SingleSpaces, Self::Letters, Self::LettersAndDigits];
        all.extend([Self::NoAccents, Self::Capitals]);
        all.extend(["", ".", ". ", " "].map(|after| Self::Initials(after.to_owned())));
        all.extend(joiners.iter().cloned().map(Self::Joined));
        for old in marks(inputs) {
            all.extend(joiners.iter().cloned().chain([String::new()]).map(|new| Self::Replaced(old, new)));
        }
        // One that changes nothing would only lend its weight to the plain copy.
        let changes = |own: &Self| inputs.iter().any(|input| own.of(input) != *input);
        all.retain(|own| *own == Self::None || changes(own) && inputs.iter().any(|input| !own.of(input).is_empty()));
        all
    }

    fn describe(&self) -> String {
        match self {
            Self::None => "the text".to_owned(),
            Self::Digits => "its digits".to_owned(),
            Self::Letters => "its letters".to_owned(),
            Self::LettersAndDigits => "its letters and digits".to_owned(),
            Self::SingleSpaces => "the text with single spaces".to_owned(),
            Self::NoAccents => "the text without accents".to_owned(),
            Self::Initials(after) => format!("its initials, each with {after:?},"),
            Self::Capitals => "its capitals".to_owned(),
            Self::Joined(joiner) => format!("its words joined by {joiner:?}"),
            Self::Replaced(old, new) => format!("the text with {new:?} for {:?}", old.to_string()),
        }
    }
}

impl Case {
    const ALL: [(Self, f32); 6] = [
        (Self::AsTyped, 0.0),
        (Self::Upper, 3.0),
        (Self::Lower, 3.0),
        (Self::Title, 3.5),
        (Self::TitleBySpaces, 4.5),
        (Self::Sentence, 4.5),
    ];

    /// Whether the character at this place becomes a capital. `None` if it stays as it is.
    fn is_capital(self, chars: &[char], at: usize) -> Option<bool> {
        match self {
            Self::AsTyped => None,
            Self::Upper | Self::Lower => Some(self == Self::Upper),
            Self::Title => Some(at == 0 || !chars[at - 1].is_alphabetic()),
            Self::TitleBySpaces => Some(at == 0 || chars[at - 1].is_whitespace()),
            Self::Sentence => Some(at == 0),
        }
    }

    pub fn of(self, chars: &[char]) -> String {
        let mut text = String::new();
        for (at, own) in chars.iter().enumerate() {
            match self.is_capital(chars, at) {
                None => text.push(*own),
                Some(true) => text.extend(own.to_uppercase()),
                Some(false) => text.extend(own.to_lowercase()),
            }
        }
        text
    }

    /// How many characters of the input give the start of the output.
    fn shared(self, input: &[char], output: &[char]) -> usize {
        let gives = |(at, (own, wanted)): &(usize, (&char, &char))| match self.is_capital(input, *at) {
            None => own == wanted,
            Some(true) if own.is_ascii() => own.to_ascii_uppercase() == **wanted,
            Some(false) if own.is_ascii() => own.to_ascii_lowercase() == **wanted,
            Some(true) => own.to_uppercase().eq([**wanted]),
            Some(false) => own.to_lowercase().eq([**wanted]),
        };
        input.iter().zip(output).enumerate().take_while(gives).count()
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::AsTyped => "",
            Self::Upper => " in upper case",
            Self::Lower => " in lower case",
            Self::Title | Self::TitleBySpaces => " in title case",
            Self::Sentence => " with one capital",
        }
    }
}

impl Stretch {
    /// `text` has had its cleaning.
    pub fn results(&self, text: &Tokenized) -> Shares<String> {
        let ([starts, ends], mut all) =
            ([&self.from, &self.to].map(|own| own.results(|way| way.place(text))), Shares::new());
        for ((start, one), (end, other)) in starts.iter().flat_map(|start| ends.iter().map(move |end| (start, end))) {
            if start < end || start == end && self.may_be_empty {
                for (copied, share) in self.case.results(|case| Some(case.of(&text.chars[*start..*end]))) {
                    *all.entry(copied).or_default() += one * other * share;
                }
            }
        }
        all
    }

    pub fn describe(&self, classes: &[Class]) -> String {
        let (what, case) = (self.cleaning.describe(), self.case.best().describe());
        match (self.from.best(), self.to.best()) {
            (Position::FromStart(0), Position::FromEnd(0)) => format!("{}{case}", what.trim_end_matches(',')),
            (from, to) => format!("{what} from {} to {}{case}", from.describe(classes), to.describe(classes)),
        }
    }
}

impl Bank {
    pub fn new(inputs: &[&str], outputs: &[&str], classes: &[Class]) -> Self {
        let version = |cleaning: Cleaning| {
            let texts: Vec<Tokenized> =
                inputs.iter().map(|input| Tokenized::new(&cleaning.of(input), classes)).collect();
            let all = Position::all(&texts, classes, cleaning == Cleaning::None).into_iter();
            let placed = all.map(|way| (texts.iter().map(|text| way.0.place(text)).collect::<Vec<_>>(), way));
            let groups = grouped(placed.filter(|(places, _)| places.iter().flatten().nth(1).is_some()));
            let positions = groups.into_iter().filter_map(|(places, ways)| Some((places, Ways::new(ways)?))).collect();
            Version { cleaning, texts, positions }
        };
        Self(Cleaning::all(inputs, outputs).into_iter().map(version).collect())
    }

    pub fn view<'a>(&'a self, rows: &'a [usize]) -> View<'a> {
        let of_version = |version: &'a Version| {
            let placed = |(places, ways): &'a (Vec<Option<usize>>, _)| {
                Some((rows.iter().map(|row| places[*row]).collect::<Option<_>>()?, ways))
            };
            let groups = grouped(version.positions.iter().filter_map(placed)).into_iter();
            (version, groups.map(|(places, positions)| Place { places, positions, merged: OnceCell::new() }).collect())
        };
        let differs =
            |version: &&Version| rows.iter().any(|row| version.texts[*row].chars != self.0[0].texts[*row].chars);
        View { rows, versions: self.0.iter().take(1).chain(self.0.iter().filter(differs)).map(of_version).collect() }
    }
}

impl Place<'_> {
    fn ways(&self) -> &Ways<Position> {
        let all = || self.positions.iter().flat_map(|ways| ways.all()).copied();
        self.merged.get_or_init(|| Ways::new(all()).expect("each has a way"))
    }
}

impl View<'_> {
    /// For each case in which a copy may start here: how far it can go in each example. Half of them may be empty.
    fn reaches(&self, version: &Version, starts: &[usize], rests: &[&[char]]) -> Vec<((Case, f32), Vec<usize>)> {
        let from = |at: usize| &version.texts[self.rows[at]].chars[starts[at]..];
        let is_alike = |(own, wanted): (&char, &char)| own.eq_ignore_ascii_case(wanted) || !own.is_ascii();
        let mut unlike =
            (0..starts.len()).filter(|at| !from(*at).first().zip(rests[*at].first()).is_some_and(is_alike));
        let cases = Case::ALL.into_iter().take(if unlike.nth(starts.len() / 2).is_none() { usize::MAX } else { 0 });
        cases.map(|way| (way, (0..starts.len()).map(|at| way.0.shared(from(at), rests[at])).collect())).collect()
    }

    /// Adds the copies that go on with each of the outputs, of which `rests` is what is left. Returns its work.
    pub fn steps(&self, rests: &[&[char]], steps: &mut Vec<Step>) -> usize {
        let (mut plain, mut work) = (BTreeMap::<Vec<usize>, f32>::new(), 0);
        for (version, places) in &self.versions {
            for from in places {
                let (starts, reaches) = (&from.places, self.reaches(version, &from.places, rests));
                work += 2 + if reaches.is_empty() { 0 } else { places.len() };
                for to in places.iter().take(if reaches.is_empty() { 0 } else { usize::MAX }) {
                    let lengths = || to.places.iter().zip(starts).map(|(end, start)| end.wrapping_sub(*start));
                    let mut cases = reaches
                        .iter()
                        .filter(|(_, reach)| lengths().zip(reach).all(|(own, most)| own <= *most))
                        .peekable();
                    let empty = cases.peek().map_or(usize::MAX, |_| lengths().filter(|length| *length == 0).count());
                    let Some(case) =
                        (empty <= starts.len() / 2).then(|| Ways::new(cases.map(|(way, _)| *way))).flatten()
                    else {
                        continue;
                    };
                    let place_bits = from.ways().bits() + to.ways().bits() + EMPTY_BITS * f32::from(empty > 0);
                    let (bits, lengths) =
                        (BASE_BITS + version.cleaning.bits() + place_bits + case.bits(), Vec::from_iter(lengths()));
                    work += 40;
                    // A cleaning that does nothing to this stretch is no other rule.
                    if version.cleaning == Cleaning::None {
                        plain.entry(lengths.clone()).and_modify(|least| *least = least.min(bits)).or_insert(bits);
                    } else if plain.get(&lengths).is_some_and(|least| least + CLEANING_BITS_MIN <= bits) {
                        continue;
                    }
                    let (cleaning, from, to) = (version.cleaning.clone(), from.ways().clone(), to.ways().clone());
                    let atom = Atom::Copy(Stretch { cleaning, from, to, case, may_be_empty: empty > 0 });
                    steps.push(Step { atom, bits, lengths });
                }
            }
        }
        work
    }
}

impl Stretch {
    /// The fixed text that it puts into what it copies.
    pub fn constant(&self) -> Option<String> {
        match &self.cleaning {
            Cleaning::Initials(text) | Cleaning::Joined(text) | Cleaning::Replaced(_, text) => Some(text.clone()),
            _ => None,
        }
    }
}
