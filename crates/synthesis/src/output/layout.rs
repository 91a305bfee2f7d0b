//! Lines up a group's answers, and splits them into fixed text, copied slots and columns to compute.

use super::Piece;
use super::number::{DECIMALS_MAX, Units};
use crate::template::{Answered, SlotKind};
use habitus_method::evidence::misses_allowed;
use habitus_method::stats::{commonest, tally};
use habitus_text::{Numeral, Token, tokenize};

const COLUMNS_MAX: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub text: String,
    pub numeral: Option<Numeral>,
}

impl Cell {
    pub fn units(&self, decimals: u8) -> Option<i128> {
        Units::written(self.numeral.as_ref()?, decimals)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColumnKind {
    Number { decimals: u8, is_money: bool },
    Date,
    Time,
    Text,
}

/// One varying part of the answers. A cell is missing where an answer is built differently.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub kind: ColumnKind,
    pub cells: Vec<Option<Cell>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub pieces: Vec<Piece>,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Literal(String),
    Typed(SlotKind),
    Copy(usize),
}

/// A run of an answer. Runs of spacing are segments too, so the answer can be rebuilt exactly.
#[derive(Clone)]
struct Segment<'a> {
    class: Class,
    text: &'a str,
    numeral: Option<Numeral>,
    follows_one: bool,
}

impl Segment<'_> {
    fn is(&self, class: &Class) -> bool {
        let is_singular_of =
            |plural: &str| self.follows_one && matches!(plural.strip_prefix(self.text), Some("s" | "es"));
        self.class == *class || matches!(class, Class::Literal(plural) if is_singular_of(plural))
    }
}

fn segments<'a>(answer: &Answered<'a>, kinds: &[SlotKind], copied: &[usize]) -> Vec<Segment<'a>> {
    let (output, tokens) = (answer.output, tokenize(answer.output));
    let copy_at = |rest: &[Token], slot: &usize| {
        let filling = &answer.fillings[*slot];
        let last = rest.get(filling.tokens.len() - 1)?;
        (output[rest[0].start..last.end] == *filling.text()).then_some((Class::Copy(*slot), filling.tokens.len()))
    };
    let literal = |text: &'a str, follows_one| Segment {
        class: Class::Literal(text.to_owned()),
        text,
        numeral: None,
        follows_one,
    };
    let (mut found, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let rest = &tokens[at..];
        if at > 0 && tokens[at - 1].end < rest[0].start {
            found.push(literal(&output[tokens[at - 1].end..rest[0].start], false));
        }
        let in_words = rest[0].numeral().is_some_and(|numeral| numeral.width == 0);
        let typed =
            || kinds.iter().filter(|_| !in_words).find_map(|kind| Some((Class::Typed(*kind), kind.length(rest)?)));
        let stands_apart = at == 0 || tokens[at - 1].end < rest[0].start;
        let has_plus = stands_apart
            && rest[0].key == "+"
            && rest.get(1).is_some_and(|next| next.start == rest[0].end && next.numeral().is_some());
        let signed = has_plus.then_some((Class::Typed(SlotKind::Number), 2));
        let varying = copied.iter().find_map(|slot| copy_at(rest, slot)).or(signed).or_else(typed);
        let length = varying.as_ref().map_or(1, |(_, length)| *length);
        let text = &output[rest[0].start..rest[length - 1].end];
        found.push(match varying {
            Some((class, _)) => {
                Segment { class, text, numeral: rest[usize::from(has_plus)].numeral().copied(), follows_one: false }
            }
            None => literal(text, at > 0 && tokens[at - 1].key == "1"),
        });
        at += length;
    }
    found
}

/// The ways to lay these answers out, the most structured first. The last takes each answer whole.
pub fn layouts(answers: &[Answered]) -> Vec<Layout> {
    let is_copied = |slot: &usize| {
        let absent = answers.iter().filter(|answer| !answer.output.contains(answer.fillings[*slot].text())).count();
        matches!(
            answers[0].fillings[*slot].kind,
            SlotKind::Text | SlotKind::Numbers | SlotKind::Expression | SlotKind::Ordinal
        ) && absent <= misses_allowed(answers.len())
    };
    let copied: Vec<usize> = (0..answers[0].fillings.len()).filter(is_copied).collect();
    let is_copied_moment = |slot: &usize| {
        matches!(answers[0].fillings[*slot].kind, SlotKind::Date | SlotKind::Time)
            && answers.iter().all(|answer| answer.output.contains(answer.fillings[*slot].text()))
    };
    let moments: Vec<usize> = (0..answers[0].fillings.len()).filter(is_copied_moment).collect();
    let lined_up = |kinds: &[SlotKind], copied: &[usize]| {
        line_up(answers, &answers.iter().map(|answer| segments(answer, kinds, copied)).collect::<Vec<_>>())
    };
    let mut by_calendar = lined_up(&[SlotKind::Date, SlotKind::Time, SlotKind::Number], &copied);
    if by_calendar.columns.is_empty() && !moments.is_empty() {
        by_calendar.make_a_copy_the_result(answers);
    }
    // A copied date or time is never split into numbers, which would be written again without their zeros.
    let by_number = lined_up(&[SlotKind::Number], &[copied, moments].concat());
    let mut found = vec![by_calendar, by_number];
    found.retain(|layout| (1..=COLUMNS_MAX).contains(&layout.columns.len()));
    let whole = answers.iter().map(|answer| Some(Cell { text: answer.output.to_owned(), numeral: None })).collect();
    found.push(Layout { pieces: vec![Piece::Part(0)], columns: vec![Column { kind: ColumnKind::Text, cells: whole }] });
    found.dedup();
    found
}

/// Takes segments from both ends while nearly all answers agree. What is left is one column of text.
fn line_up(answers: &[Answered], rows: &[Vec<Segment>]) -> Layout {
    let mut rest: Vec<Option<&[Segment]>> = rows.iter().map(|row| Some(row.as_slice())).collect();
    let mut head = take_shared(&mut rest, <[Segment]>::split_first);
    let tail = take_shared(&mut rest, <[Segment]>::split_last);
    let unfinished = rest.iter().filter(|row| row.is_none_or(|row| !row.is_empty())).count();
    let has_middle = unfinished > misses_allowed(rows.len());
    if !has_middle {
        rest.iter_mut().for_each(|row| *row = row.filter(|row| row.is_empty()));
    }
    let middle_at = head.len();
    head.extend(tail.into_iter().rev());
    let mut layout = Layout { pieces: Vec::new(), columns: Vec::new() };
    for at in 0..=head.len() {
        if at == middle_at && has_middle {
            let text = |row: &[Segment]| Cell { text: row.iter().map(|segment| segment.text).collect(), numeral: None };
            layout.push_column(ColumnKind::Text, rest.iter().map(|row| row.map(text)).collect());
        }
        if let Some((class, taken)) = head.get(at) {
            let taken: Vec<Option<&Segment>> =
                taken.iter().zip(&rest).map(|(segment, row)| segment.filter(|_| row.is_some())).collect();
            layout.push(class, &taken, answers);
        }
    }
    layout
}

type Taken<'a> = (Class, Vec<Option<&'a Segment<'a>>>);
type Split<'a> = fn(&'a [Segment<'a>]) -> Option<(&'a Segment<'a>, &'a [Segment<'a>])>;

fn take_shared<'a>(rest: &mut Vec<Option<&'a [Segment<'a>]>>, split: Split<'a>) -> Vec<Taken<'a>> {
    let mut shared = Vec::new();
    while let Some(class) = commonest(rest.iter().flatten().filter_map(|row| Some(split(row)?.0.class.clone()))) {
        let next: Vec<_> = rest.iter().map(|row| split((*row)?).filter(|(segment, _)| segment.is(&class))).collect();
        // A word that a few answers lack may be the rarer of two outcomes, and no slip.
        let rarer_outcome = matches!(class, Class::Literal(_))
            && shared.iter().all(|(class, _): &Taken| matches!(class, Class::Literal(_)));
        let is_whole_answer =
            rest.iter().flatten().all(|row| !row.iter().any(|segment| matches!(segment.class, Class::Typed(_))));
        let allowed = if rarer_outcome && is_whole_answer { 0 } else { misses_allowed(rest.len()) };
        if next.iter().filter(|row| row.is_none()).count() > allowed {
            break;
        }
        shared.push((class, next.iter().map(|row| row.map(|(segment, _)| segment)).collect()));
        *rest = next.iter().map(|row| row.map(|(_, rest)| rest)).collect();
    }
    shared
}

impl Layout {
    /// A method needs a result. Where the answers only copy, the slot that varies most serves, as text.
    fn make_a_copy_the_result(&mut self, answers: &[Answered]) {
        let texts = |slot: usize| answers.iter().map(move |answer| answer.fillings[slot].text());
        let copies = self.pieces.iter().enumerate().filter_map(|(at, piece)| match piece {
            Piece::Copy(slot) => Some((at, *slot)),
            _ => None,
        });
        let Some((at, slot)) = copies.max_by_key(|(_, slot)| tally(texts(*slot)).len()) else { return };
        self.pieces[at] = Piece::Part(0);
        // An answer that the pieces do not spell is built differently.
        let cell = |answer: &Answered| {
            let text = answer.fillings[slot].text();
            let spell = |piece: &Piece| match piece {
                Piece::Literal(text) | Piece::Noun { many: text, .. } => text.clone(),
                Piece::Copy(slot) => answer.fillings[*slot].text().to_owned(),
                Piece::Part(_) => text.to_owned(),
            };
            let is_spelled = self.pieces.iter().map(spell).collect::<String>() == answer.output;
            is_spelled.then(|| Cell { text: text.to_owned(), numeral: None })
        };
        self.columns.push(Column { kind: ColumnKind::Text, cells: answers.iter().map(cell).collect() });
    }

    fn push_column(&mut self, kind: ColumnKind, cells: Vec<Option<Cell>>) {
        self.pieces.push(Piece::Part(self.columns.len()));
        self.columns.push(Column { kind, cells });
    }

    fn push(&mut self, class: &Class, taken: &[Option<&Segment>], answers: &[Answered]) {
        let present = || taken.iter().zip(answers).filter_map(|(segment, answer)| Some(((*segment)?, answer)));
        let kind = match class {
            Class::Copy(slot) => return self.pieces.push(Piece::Copy(*slot)),
            Class::Literal(text) => {
                let follows_number = self.pieces.iter().rev().find(|piece| **piece != Piece::Literal(" ".to_owned()));
                let is_plural = text.len() > 3
                    && text.ends_with('s')
                    && matches!(follows_number, Some(Piece::Part(_) | Piece::Copy(_)));
                let one =
                    present().find(|(segment, _)| segment.follows_one).map(|(segment, _)| segment.text.to_owned());
                let many = text.clone();
                return self.pieces.push(if is_plural { Piece::Noun { many, one } } else { Piece::Literal(many) });
            }
            Class::Typed(kind) => *kind,
        };
        let is_copy_of =
            |slot: &usize| present().all(|(segment, answer)| segment.text == answer.fillings[*slot].text());
        let same = commonest(present().map(|(segment, _)| segment.text))
            .filter(|text| present().all(|(segment, _)| segment.text == *text));
        // A lone number is the result, even where a few examples happen to share it.
        let is_alone = present().all(|(segment, answer)| segment.text == answer.output);
        if let Some(slot) = (0..answers[0].fillings.len()).find(is_copy_of).filter(|_| !is_alone) {
            return self.pieces.push(Piece::Copy(slot));
        }
        if let Some(text) = same.filter(|_| !is_alone && answers.len() > 1) {
            return self.pieces.push(Piece::Literal(text.to_owned()));
        }
        let kind = match kind {
            SlotKind::Date => ColumnKind::Date,
            SlotKind::Time => ColumnKind::Time,
            _ => ColumnKind::Number {
                decimals: present()
                    .filter_map(|(segment, _)| Some(segment.numeral?.decimals))
                    .max()
                    .unwrap_or(0)
                    .min(DECIMALS_MAX),
                is_money: present().all(|(_, answer)| answer.output.contains(['$', '€', '£'])),
            },
        };
        let cell = |segment: &Segment| Cell { text: segment.text.to_owned(), numeral: segment.numeral };
        self.push_column(kind, taken.iter().map(|segment| segment.map(cell)).collect());
    }
}
