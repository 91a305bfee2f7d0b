//! Groups of examples that share a pattern.

use super::Case;
use crate::output::{Layout, layouts};
use crate::template::{Answered, DateOrder, Filling, Item, Pattern, SlotKind, SlotParser, induce};
use habitus_method::evidence::{ACTIVE_CASES, CANDIDATE_CASES};
use habitus_method::stats::{commonest, tally};
use habitus_method::{ExampleId, Value};
use std::collections::{BTreeMap, BTreeSet};

const SLOTS_MAX: usize = 12;
const NAME_TOKENS_MAX: usize = 4;
/// An answer without digits that recurs this often is a label, and no function of free text.
const LABEL_REPEATS: usize = 20;

#[derive(Clone)]
pub struct GroupMember<'a> {
    pub case: &'a Case,
    pub fillings: Vec<Filling<'a>>,
    pub values: Vec<Value>,
}

/// Members are in the order that they were verified.
#[derive(Clone)]
pub struct Group<'a> {
    pub reading: SlotParser,
    pub members: Vec<GroupMember<'a>>,
}

impl<'a> Group<'a> {
    pub fn of(reading: SlotParser, cases: impl Iterator<Item = &'a Case>) -> Self {
        let member = |case: &'a Case| {
            let fillings = reading.fill(&case.input)?;
            Some(GroupMember { case, values: reading.values(&fillings)?, fillings })
        };
        Self { members: cases.filter_map(member).collect(), reading }
    }

    fn matching(pattern: Pattern, cases: impl Iterator<Item = &'a Case>) -> Self {
        let matched: Vec<(&Case, Vec<Filling>)> =
            cases.filter_map(|case| Some((case, case.input.fill(&pattern, false)?))).collect();
        let fillings = || matched.iter().flat_map(|(_, fillings)| fillings);
        let is_dotted = fillings().any(|filling| filling.kind == SlotKind::Date && filling.tokens[1].key == ".");
        let date_order =
            commonest(fillings().filter_map(Filling::date_order)).or(is_dotted.then_some(DateOrder::DayFirst));
        let stop_is_wording = |(case, _): &(&Case, _)| {
            case.input.tokens[case.input.body().len()..]
                .first()
                .is_some_and(|stop| !case.output.contains(&stop.key) || !case.output.ends_with(&stop.key))
        };
        let stops = matched.iter().filter(|(case, _)| case.input.body().len() < case.input.tokens.len()).count();
        let keeps_stop = pattern.0.last() == Some(&Item::Slot(SlotKind::Text))
            && (stops < matched.len() || !matched.iter().any(stop_is_wording));
        let keeps_stop =
            keeps_stop && (stops == 0 || matched.iter().filter(|matched| stop_is_wording(matched)).count() < stops);
        Self::of(SlotParser { pattern, keeps_stop, date_order, as_text: false }, matched.iter().map(|(case, _)| *case))
    }

    pub fn ids(&self) -> impl Iterator<Item = ExampleId> {
        self.members.iter().map(|member| member.case.id)
    }

    pub fn kinds(&self) -> Vec<SlotKind> {
        self.reading.pattern.kinds().map(|kind| if self.reading.as_text { SlotKind::Text } else { kind }).collect()
    }

    pub fn has_text(&self) -> bool {
        self.reading.pattern.kinds().any(|kind| kind == SlotKind::Text)
    }

    pub fn without(&self, taken: &BTreeSet<ExampleId>) -> Self {
        let members = self.members.iter().filter(|member| !taken.contains(&member.case.id));
        Self { reading: self.reading.clone(), members: members.cloned().collect() }
    }

    /// The same examples, with every slot taken as the characters typed.
    pub fn as_text(&self) -> Self {
        Self::of(SlotParser { as_text: true, ..self.reading.clone() }, self.members.iter().map(|member| member.case))
    }

    pub fn answered(&self) -> Vec<Answered<'_>> {
        self.members.iter().map(|member| Answered { output: &member.case.output, fillings: &member.fillings }).collect()
    }

    pub fn layouts(&self) -> Vec<Layout> {
        let answers = self.answered();
        if answers.is_empty() { Vec::new() } else { layouts(&answers) }
    }

    pub fn distinct(&self, slot: usize) -> usize {
        tally(self.members.iter().map(|member| member.fillings[slot].key())).len()
    }

    /// Whether free text beside numbers holds whole clauses, or numbers of its own. A rule that
    /// ignored such text could never be trusted, so only answers that are made of it are searched for.
    fn swallows_clauses(&self) -> bool {
        let is_clause = |filling: &Filling| {
            filling.kind == SlotKind::Text
                && (filling.tokens.len() > NAME_TOKENS_MAX
                    || filling.tokens.iter().any(|token| token.numeral().is_some()))
        };
        let is_quoted_back = |member: &GroupMember, filling: &Filling| {
            let output = member.case.output.to_lowercase();
            filling.tokens.iter().any(|token| token.key.len() > 2 && output.contains(&token.key))
        };
        let swallows = |member: &&GroupMember| {
            member.fillings.iter().any(is_clause)
                && !member.fillings.iter().any(|filling| is_quoted_back(member, filling))
        };
        self.kinds().len() > 1 && self.members.iter().filter(swallows).count() * 2 > self.members.len()
    }

    /// Whether a text slot holds what should be fixed: all its fillings open or close with one word.
    pub fn hides_wording(members: &[&GroupMember]) -> bool {
        let hides = |slot: usize| {
            let fillings = || members.iter().map(move |member| &member.fillings[slot]);
            let shares = |edge: fn(&[habitus_text::Token]) -> Option<&habitus_text::Token>| {
                tally(
                    fillings()
                        .map(|filling| edge(filling.tokens).filter(|token| token.is_word()).map(|token| &token.key)),
                )
                .into_keys()
                .eq([edge(members[0].fillings[slot].tokens).map(|token| &token.key)])
            };
            fillings().all(|filling| filling.kind == SlotKind::Text && filling.text().contains(' '))
                && (shares(<[_]>::first) || shares(<[_]>::last))
        };
        members.first().is_some_and(|first| (0..first.fillings.len()).any(hides))
    }
}

/// Every group worth a search. Large groups without free text come first, then the rest by size.
pub fn groups<'a>(cases: &[&'a Case]) -> Vec<Group<'a>> {
    let mut holding: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, case) in cases.iter().enumerate() {
        let keys: BTreeSet<&str> = case.input.tokens.iter().map(|token| token.key.as_str()).collect();
        keys.into_iter().for_each(|key| holding.entry(key).or_default().push(index));
    }
    let everyone: Vec<usize> = (0..cases.len()).collect();
    let repeats = tally(cases.iter().map(|case| case.output.as_str()));
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let is_label = |case: &Case| {
        repeats[case.output.as_str()] >= LABEL_REPEATS && !has_digit(&case.output) && !has_digit(&case.input.text)
    };

    let typed = induce::typed_patterns(cases.iter().map(|case| &case.input));
    let with_text = induce::text_patterns(cases.iter().filter(|case| !is_label(case)).map(|case| &case.input));
    let matching = |pattern: Pattern| {
        let rarest = pattern
            .anchors()
            .filter_map(|key| holding.get(key))
            .min_by_key(|holders| holders.len())
            .unwrap_or(&everyone);
        Group::matching(pattern, rarest.iter().map(|index| cases[*index]))
    };
    let is_worthwhile = |group: &Group| match group.has_text() {
        true => {
            group.members.len() >= CANDIDATE_CASES
                && !group.swallows_clauses()
                && !Group::hides_wording(&group.members.iter().collect::<Vec<_>>())
        }
        false => !group.members.is_empty(),
    };
    let patterns = typed.into_iter().chain(with_text).filter(|pattern| pattern.kinds().count() <= SLOTS_MAX);
    let mut groups: Vec<Group> = patterns.map(matching).filter(is_worthwhile).collect();
    groups.sort_by_cached_key(|group| {
        let kinds = group.kinds();
        let is_first = !group.has_text() && group.members.len() >= ACTIVE_CASES;
        // Among readings of the same examples: dates before their digits, and plain numbers before lists.
        let breadth = |kind: &SlotKind| match kind {
            SlotKind::Date | SlotKind::Time => -1,
            SlotKind::Number | SlotKind::Ordinal => 0,
            SlotKind::Term | SlotKind::Numbers | SlotKind::Text => 1,
            // It would read the `2 + 12` of `x^2 + 12x`.
            SlotKind::Expression => 3,
        };
        let fixed = group.reading.pattern.fixed().count();
        (
            !is_first,
            std::cmp::Reverse(group.members.len()),
            group.has_text(),
            std::cmp::Reverse(if group.has_text() { fixed } else { 0 }),
            kinds.iter().map(breadth).sum::<i32>(),
        )
    });
    groups
}
