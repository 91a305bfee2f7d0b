//! Rules in several pieces: tiers of a number, and tables keyed by a word.

use super::constants::threshold;
use super::goal::{Goal, Target};
use super::least_squares::{Regression, Term};
use super::numbers::Hunt;
use super::polynomials::monomials;
use super::shortlist::{Candidate, Match, ranked};
use crate::{Expr, Op};
use habitus_method::Value;
use habitus_method::evidence::misses_allowed;
use std::collections::BTreeMap;

const TIERS_MAX: usize = 6;
const CUT_BITS: f64 = 4.5;
const TABLE_BITS: f64 = 5.0;
/// What each piece must prove by its own examples, beyond its length.
const PIECE_PROOF_BITS: f64 = 5.0;
const PIECE_BITS_MAX: f64 = 50.0;
/// Passing a row over is dearer than a constant piece, so that a small tier is not taken for noise.
const SKIP_BITS: f64 = 24.0;
const KEYS_MAX: usize = 8;
/// Runs of this many neighbouring rows suggest the pieces.
const SEED_LENGTHS: [usize; 5] = [2, 3, 4, 6, 9];

/// A possible piece: its length, and the rows that it gets right.
pub struct Seed {
    pub bits: f64,
    pub agrees: Vec<bool>,
    /// The fewest rows that a run of it needs.
    pub rows_min: usize,
}

/// Splits rows, in the order of `key`, into the cheapest runs that one seed each explains.
/// Returns each run's seed and the rows that it gets right.
pub fn split(key: &[f64], seeds: &[Seed]) -> Option<Vec<(usize, Vec<usize>)>> {
    let mut order: Vec<usize> = (0..key.len()).collect();
    order.sort_by(|a, b| key[*a].total_cmp(&key[*b]));
    // For each prefix of the order: its cost, where its last run starts, and that run's seed.
    let mut best = vec![(f64::INFINITY, 0, 0); order.len() + 1];
    best[0].0 = 0.0;
    for start in (0..order.len()).filter(|start| *start == 0 || key[order[start - 1]] < key[order[*start]]) {
        for (index, seed) in seeds.iter().enumerate() {
            let (mut cost, mut right) = (best[start].0 + seed.bits + CUT_BITS, 0);
            for end in start + 1..=order.len() {
                if seed.agrees[order[end - 1]] {
                    right += 1
                } else {
                    cost += SKIP_BITS
                }
                if right >= seed.rows_min && cost < best[end].0 {
                    best[end] = (cost, start, index);
                }
            }
        }
    }
    let (mut runs, mut end) = (Vec::new(), order.len());
    while end > 0 && best[end].0.is_finite() {
        let (_, start, seed) = best[end];
        runs.insert(
            0,
            (seed, order[start..end].iter().copied().filter(|row| seeds[seed].agrees[*row]).collect::<Vec<_>>()),
        );
        end = start;
    }
    let misses = key.len() - runs.iter().map(|(_, rows)| rows.len()).sum::<usize>();
    ((2..=TIERS_MAX).contains(&runs.len()) && misses <= misses_allowed(key.len())).then_some(runs)
}

/// Each choice of one piece's rival, with the best of every other piece.
fn with_rival_pieces(pieces: &[Vec<Candidate>], build: impl Fn(Vec<Expr>) -> Expr) -> Vec<Expr> {
    let swapped = |piece: usize, rival: &Candidate| {
        (0..pieces.len()).map(|at| if at == piece { rival } else { &pieces[at][0] }.expr.clone()).collect()
    };
    let all =
        pieces.iter().enumerate().flat_map(|(piece, found)| found[1..].iter().take(8).map(move |rival| (piece, rival)));
    all.map(|(piece, rival)| build(swapped(piece, rival))).collect()
}

/// One rule from its tiers. Its variants put every threshold at either end of its gap.
pub fn tiered(key: &Expr, values: &[f64], runs: &[Vec<usize>], pieces: &[Vec<Candidate>]) -> Candidate {
    let gaps: Vec<(f64, f64)> =
        runs.windows(2).map(|pair| (values[pair[0][pair[0].len() - 1]], values[pair[1][0]])).collect();
    let build = |mut exprs: Vec<Expr>, op: Op, cut: fn(f64, f64) -> f64| {
        let last = exprs.remove(exprs.len() - 1);
        let below = |(low, high): &(f64, f64)| op.of([key.clone(), Expr::number(cut(*low, *high))]);
        exprs.into_iter().zip(&gaps).rev().fold(last, |rest, (piece, gap)| Expr::choose(below(gap), piece, rest))
    };
    let best = || pieces.iter().map(|found| found[0].expr.clone()).collect::<Vec<_>>();
    let mut variants = vec![build(best(), Op::AtMost, |low, _| low), build(best(), Op::Less, |_, high| high)];
    variants.extend(with_rival_pieces(pieces, |exprs| build(exprs, Op::Less, threshold)));
    let bits = pieces.iter().map(|found| found[0].bits).sum();
    Candidate {
        variants,
        tiered_by: (runs.len() > 2).then(|| key.clone()),
        ..Candidate::new(build(best(), Op::Less, threshold), bits)
    }
}

impl Hunt<'_> {
    /// The rules that give exactly these rows, the best first. Empty unless the rows prove it.
    fn pieces(&self, terms: &[Term], target: &Target, shown: &Goal, rows: &[usize]) -> Vec<Candidate> {
        let evidence: f64 = rows.iter().map(|row| target.row_bits(*row)).sum();
        let first = rows.first().and_then(|row| target.units[*row]);
        if rows.len() > 1 && rows.iter().all(|row| target.units[*row] == first) {
            let value = first.unwrap_or(0) as f64 / crate::output::scale(target.decimals);
            return vec![Candidate::new(Expr::number(value), target.row_bits(rows[0]))];
        }
        let bits_max = (evidence - PIECE_PROOF_BITS).min(PIECE_BITS_MAX);
        let terms_max = if terms.len() > 12 { 2 } else { 3 };
        let fits =
            Regression { terms, goal: shown, stated: &self.stated, terms_max, bits_max: bits_max + 7.0 }.exact(rows);
        let checked = fits.iter().filter_map(|fit| {
            let expr = fit.expr(terms)?;
            let matches: Vec<Match> = rows.iter().map(|row| self.list.agrees(*row, &expr)).collect::<Option<_>>()?;
            Some(Candidate::new(expr, fit.bits + Match::bits(&matches)))
        });
        Some(ranked(checked.collect()))
            .filter(|found| found.first().is_some_and(|best| best.bits <= bits_max))
            .unwrap_or_default()
    }

    pub fn tiers(&mut self, target: &Target, shown: &Goal) {
        let count = self.problem.rows.len();
        let mut terms = monomials(self.features, count, 2, false);
        terms.retain(|term| !matches!(term.expr, Some(Expr::Apply(Op::Power, _))));
        terms.sort_by(|a, b| a.bits.total_cmp(&b.bits));
        for key in terms.iter().take(KEYS_MAX + 1).filter(|_| count >= 6) {
            let Some(key_expr) = key.expr.as_ref().filter(|_| key.bits + 2.0 * CUT_BITS < self.list.bits_max()) else {
                continue;
            };
            let mut order = self.answered.clone();
            order.sort_by(|a, b| key.values[*a].total_cmp(&key.values[*b]));
            let mut seeds: Vec<Seed> = Vec::new();
            for window in SEED_LENGTHS.iter().flat_map(|length| order.windows(*length)) {
                let is_explained =
                    window.len() > 4 && seeds.iter().any(|seed| window.iter().all(|row| seed.agrees[*row]));
                if let Some(best) = (!is_explained)
                    .then(|| self.pieces(&terms, target, shown, window))
                    .as_ref()
                    .and_then(|found| found.first())
                {
                    seeds.push(Seed {
                        bits: best.bits,
                        rows_min: 2,
                        agrees: (0..count).map(|row| self.list.agrees(row, &best.expr).is_some()).collect(),
                    });
                }
            }
            let Some(runs) = split(&key.values, &seeds) else { continue };
            let runs: Vec<Vec<usize>> = runs.into_iter().map(|(_, rows)| rows).collect();
            let pieces: Vec<Vec<Candidate>> =
                runs.iter().map(|rows| self.pieces(&terms, target, shown, rows)).collect();
            if pieces.iter().all(|found| !found.is_empty()) {
                let bits = key.bits + CUT_BITS * runs.len() as f64;
                self.list.offer(tiered(key_expr, &key.values, &runs, &pieces).wrap(bits, |expr| expr));
            }
        }
    }

    pub fn tables(&mut self, target: &Target, shown: &Goal) {
        let count = self.problem.rows.len();
        let terms = monomials(self.features, count, 2, false);
        for slot in (0..self.problem.kinds.len()).filter(|slot| (2..=count / 3).contains(&self.problem.distinct(*slot)))
        {
            let key =
                if self.problem.rows[0][slot].text().is_some() { Op::Lower } else { Op::Digits }.of([Expr::Arg(slot)]);
            let terms: Vec<Term> =
                terms.iter().filter(|term| term.expr.as_ref().is_none_or(|expr| !expr.uses(slot))).cloned().collect();
            let mut by_word: BTreeMap<String, Vec<usize>> = BTreeMap::new();
            for row in &self.answered {
                if let Some(Value::Text(word)) = key.eval(&self.problem.rows[*row]) {
                    by_word.entry(word).or_default().push(*row);
                }
            }
            let branch = |(word, rows): (String, Vec<usize>)| {
                let without = |skipped: usize| [&rows[..skipped], &rows[skipped + 1..]].concat();
                let tries = std::iter::once(rows.clone())
                    .chain((0..rows.len()).filter(|_| (5..=16).contains(&rows.len())).map(without));
                tries
                    .map(|rows| self.pieces(&terms, target, shown, &rows))
                    .find(|found| !found.is_empty())
                    .map(|found| (word, found))
            };
            let (words, pieces): (Vec<String>, Vec<Vec<Candidate>>) = by_word.into_iter().filter_map(branch).unzip();
            let build =
                |exprs: Vec<Expr>| Expr::Table(Box::new(key.clone()), words.iter().cloned().zip(exprs).collect());
            if words.len() > 1 {
                let bits = TABLE_BITS + pieces.iter().map(|found| found[0].bits).sum::<f64>();
                let best = build(pieces.iter().map(|found| found[0].expr.clone()).collect());
                self.list
                    .offer(Candidate { variants: with_rival_pieces(&pieces, build), ..Candidate::new(best, bits) });
            }
        }
    }
}
