//! Lets another wording join a method, if the method agrees with its verified answers.

use super::check::Checked;
use super::draft::{Draft, FEW, Joined, is_yes_or_no, over_slots, rivals_in};
use super::group::Group;
use super::solve::Solution;
use crate::method::content_words;
use crate::{Expr, Op, Rival};
use habitus_method::evidence::{ACTIVE_CASES, MISS_BITS, RIVAL_BITS};
use habitus_method::stats::tally;
use habitus_method::{Author, Value, Workbench};
use std::mem::discriminant;

/// What a wording's own examples must prove before it answers. The program is already proven.
const JOIN_BITS: f64 = 8.0;
/// A lone example must prove this much more, since many wordings have just one.
const LONE_BITS: f64 = 1.5;
/// Sharing a telling word with a wording of the method counts for this much.
const SHARED_WORD_BITS: f64 = 4.0;
/// Below this, even counting a wording's examples for the method would be rash.
const TRIAL_BITS: f64 = 2.5;
/// Programs up to this length, such as `a * b`, serve many unrelated jobs.
const GENERIC_BITS: f64 = 8.0;
/// A program this short stays a rival in a wording, however well known the method is.
const SHORT_RIVAL_BITS: f64 = 13.0;
const ORDERS_MAX: usize = 120;

/// Every way to give each parameter a slot of its type, the plainest order first.
fn orders(samples: &[Value], slots: &[Value]) -> Vec<Vec<usize>> {
    samples.iter().fold(vec![Vec::new()], |orders, sample| {
        let longer = |order: Vec<usize>| {
            let free = (0..slots.len())
                .filter(|slot| !order.contains(slot) && discriminant(&slots[*slot]) == discriminant(sample));
            free.map(|slot| [&order[..], &[slot]].concat()).collect::<Vec<_>>()
        };
        orders.into_iter().flat_map(longer).take(ORDERS_MAX).collect()
    })
}

/// Whether two wordings have a telling word in common, or one has the initials of the other's words.
pub fn share_a_word(a: &Group, b: &Group) -> bool {
    let words = |group: &Group| content_words(&group.reading.pattern).map(str::to_owned).collect::<Vec<_>>();
    let has = |words: &[String], word: &String| {
        let initials: String = words.iter().filter_map(|word| word.chars().next()).collect();
        word.chars().count() > 2 && (words.contains(word) || initials.contains(word.as_str()))
    };
    let (a, b) = (words(a), words(b));
    a.iter().any(|word| has(&b, word)) || b.iter().any(|word| has(&a, word))
}

/// Whether two wordings differ only in filler and order, or in that one abbreviates the other's telling words.
pub fn say_the_same(a: &Group, b: &Group) -> bool {
    let words = |group: &Group| content_words(&group.reading.pattern).map(str::to_owned).collect::<Vec<_>>();
    let abbreviates = |short: &[String], long: &[String]| {
        let initials: String = long.iter().filter_map(|word| word.chars().next()).collect();
        long.len() > 2 && short == [initials]
    };
    let (a, b) = (words(a), words(b));
    !a.is_empty() && tally(&a) == tally(&b) || abbreviates(&a, &b) || abbreviates(&b, &a)
}

/// The one-step programs that also give the answers of a wording too small to search: 63 is
/// the LCM of 7 and 9, and also their product.
fn plain_rivals(group: &Group, checked: &Checked) -> Vec<Rival> {
    const STEPS: [Op; 13] = [
        Op::Add,
        Op::Subtract,
        Op::Multiply,
        Op::Divide,
        Op::Quotient,
        Op::Remainder,
        Op::Power,
        Op::Min,
        Op::Max,
        Op::Gcd,
        Op::Lcm,
        Op::Combinations,
        Op::Permutations,
    ];
    let slots = || (0..group.kinds().len()).map(Expr::Arg);
    let pairs = slots().flat_map(|a| slots().flat_map(move |b| STEPS.map(|op| op.of([a.clone(), b.clone()]))));
    let nudged = slots().flat_map(|a| [Op::Add, Op::Subtract].map(|op| op.of([a.clone(), Expr::number(1)])));
    let rows: Vec<Vec<Value>> = group.members.iter().map(|member| member.values.clone()).collect();
    let is_exact = |expr: &Expr| {
        rows.iter().all(|row| {
            expr.eval(row).and_then(|value| value.float()).is_some_and(|value| (value * 100.0).fract() == 0.0)
        })
    };
    let fits = |expr: &Expr| is_exact(expr) && !checked.layout.columns[0].misses(&rows, expr).contains(&true);
    slots().chain(nudged).chain(pairs).filter(fits).map(|expr| Rival::Result(0, expr)).collect()
}

impl<'a> Draft<'a> {
    pub fn shares_a_word(&self, group: &Group) -> bool {
        self.joined.iter().any(|joined| joined.answers && share_a_word(&joined.group, group))
    }

    /// The wording names the method's job as another does, so a rule that only its own examples allow is no rival.
    fn restates(&self, group: &Group) -> bool {
        self.joined
            .iter()
            .any(|joined| joined.answers && joined.checked.cases.len() > FEW && say_the_same(&joined.group, group))
    }

    /// Runs the method in shadow on another wording's examples.
    pub fn try_on(&self, group: &Group<'a>, workbench: &mut dyn Workbench) -> Option<Joined<'a>> {
        let retyped = self.as_text.then(|| group.as_text());
        let group = retyped.as_ref().unwrap_or(group);
        let orders = orders(&self.samples, &group.members.first()?.values);
        let mut fitting: Vec<(&Vec<usize>, Checked)> =
            orders.iter().filter_map(|order| Some((order, self.check(group, order, workbench)?))).collect();
        fitting.sort_by_key(|(_, checked)| std::cmp::Reverse(checked.cases.len()));
        let (arguments, checked) = fitting.first().cloned()?;

        let (count, is_kin) = (checked.cases.len(), self.shares_a_word(group));
        let is_vouched_for = group
            .members
            .iter()
            .any(|member| member.case.author == Author::Call && checked.cases.contains(&member.case.id));
        let is_own_job = self.bits <= GENERIC_BITS
            && !is_kin
            && !is_vouched_for
            && (count == 1 || self.cases().min(count) >= ACTIVE_CASES);
        let surplus_bits = checked.bits
            - libm::log2(orders.len() as f64 / fitting.len() as f64)
            - checked.suspects.len() as f64 * MISS_BITS / 2.0;
        let credited =
            surplus_bits + if is_vouched_for { JOIN_BITS } else { f64::from(u8::from(is_kin)) * SHARED_WORD_BITS };
        let needed = JOIN_BITS + if count == 1 { LONE_BITS } else { 0.0 };
        let answers = credited >= needed && !(count == 1 && is_own_job) && !(count <= FEW && self.as_text && !is_kin);
        let is_of_use = answers || credited >= TRIAL_BITS && (is_kin || self.cases() < ACTIVE_CASES);
        if !is_of_use || is_own_job && count > 1 {
            return None;
        }

        let program = self.program().unwrap_or_default();
        let reordered = |(order, _): &(&Vec<usize>, Checked)| {
            program
                .iter()
                .enumerate()
                .map(|(part, expr)| Rival::Result(part, over_slots(expr, order)))
                .collect::<Vec<_>>()
        };
        let mut rivals: Vec<Rival> = fitting[1..].iter().take(5).flat_map(reordered).collect();
        rivals.extend(
            (answers && count <= FEW && !self.restates(group))
                .then(|| plain_rivals(group, &checked))
                .into_iter()
                .flatten(),
        );
        let fitted_through = checked.cases[(count - 1) / 2];
        Some(Joined {
            group: group.clone(),
            rivals,
            checked,
            arguments: arguments.clone(),
            answers,
            surplus_bits,
            fitted_through,
        })
    }

    /// Adds to a joining wording the short programs that search found in its examples alone.
    pub fn add_own_rivals(&self, joined: &mut Joined, own: &Solution) {
        let kinship = if self.shares_a_word(&joined.group) { SHARED_WORD_BITS } else { 0.0 };
        let bar = (SHORT_RIVAL_BITS - kinship).max(self.bits - RIVAL_BITS);
        if own.as_text == self.as_text
            && own.results.len() == joined.checked.output.formats.len()
            && !is_yes_or_no(joined)
            && !self.restates(&joined.group)
        {
            joined.rivals.extend(rivals_in(&own.results, |candidate| candidate.cost() <= bar));
        }
    }
}
