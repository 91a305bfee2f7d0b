//! Sums of products of the slots, and answers that are a root of such a sum.

use super::constants::Constant;
use super::features::Feature;
use super::goal::{Goal, Target};
use super::least_squares::{LinearFit, Regression, Term, sum};
use super::numbers::Hunt;
use super::shortlist::{Candidate, Match};
use crate::{Expr, Op};

/// How many subsets of terms one pass may look at.
const SUBSETS_MAX: f64 = 60_000.0;
/// Several long constants under a rounding are a series that approximates a rule, and not the rule.
const ROUNDED_SUM_BITS_MAX: f64 = 50.0;
/// About what one digit costs.
const PLAIN_CONSTANT_BITS: f64 = 6.0;
const ROOT_BITS: f64 = 6.0;
const ODD_FACTOR_BITS: f64 = 3.0;

fn exponent_lists(variables: usize, degree: i32) -> Vec<Vec<i32>> {
    (0..variables).fold(vec![Vec::new()], |lists, _| {
        let longer =
            |list: Vec<i32>| (0..=degree - list.iter().sum::<i32>()).map(move |power| [&list[..], &[power]].concat());
        lists.into_iter().flat_map(longer).collect()
    })
}

fn monomial(variables: &[&Feature], powers: &[i32], rows: usize) -> Term {
    let product = |sign: i32| {
        let factor = |(variable, power): (&&Feature, &i32)| match power * sign {
            ..=0 => None,
            1 => Some(variable.expr.clone()),
            power => Some(Op::Power.of([variable.expr.clone(), Expr::number(power)])),
        };
        variables.iter().zip(powers).filter_map(factor).reduce(|a, b| Op::Multiply.of([a, b]))
    };
    let expr = match (product(1), product(-1)) {
        (above, None) => above,
        (above, Some(below)) => Some(Op::Divide.of([above.unwrap_or(Expr::number(1)), below])),
    };
    let factor_bits = |(variable, power): (&&Feature, &i32)| match *power {
        0 => 0.0,
        power => f64::from(variable.bits) + 2.5 * f64::from(power.abs() - 1) + if power < 0 { 2.0 } else { 0.0 },
    };
    let value = |row: usize| {
        variables
            .iter()
            .zip(powers)
            .map(|(variable, power)| libm::pow(variable.values[row], f64::from(*power)))
            .product()
    };
    Term {
        expr,
        bits: 1.0 + variables.iter().zip(powers).map(factor_bits).sum::<f64>(),
        values: (0..rows).map(value).collect(),
    }
}

/// All products up to a degree. With `divided`, also those over one variable or its square.
pub fn monomials(features: &[Feature], rows: usize, degree: i32, divided: bool) -> Vec<Term> {
    let variables: Vec<&Feature> = features.iter().filter(|feature| feature.is_main).collect();
    let mut lists = exponent_lists(variables.len(), degree);
    for below in (0..variables.len()).filter(|_| divided) {
        for above in exponent_lists(variables.len(), degree - 1).into_iter().filter(|powers| powers[below] == 0) {
            let lowest = if above.iter().sum::<i32>() <= 1 { -2 } else { -1 };
            lists.extend((lowest..0).map(|power| [&above[..below], &[power], &above[below + 1..]].concat()));
        }
    }
    let terms = lists.iter().map(|powers| monomial(&variables, powers, rows));
    terms.filter(|term| term.values.iter().all(|value| value.is_finite())).collect()
}

fn affordable_size(terms: usize) -> usize {
    let subsets = (1..=terms).scan(1.0, |count, size| {
        *count *= (terms + 1 - size) as f64 / size as f64;
        Some(*count)
    });
    subsets.take_while(|count| *count <= SUBSETS_MAX).count().min(8)
}

impl Hunt<'_> {
    pub fn fit(
        &self,
        terms: &[Term],
        goal: &Goal,
        terms_max: usize,
        extra_bits: f64,
        tolerant: bool,
    ) -> Vec<LinearFit> {
        let fitting =
            Regression { terms, goal, stated: &self.stated, terms_max, bits_max: self.list.bits_max() - extra_bits };
        if tolerant { fitting.tolerant(&self.answered) } else { fitting.exact(&self.answered) }
    }

    /// Offers sums of up to `terms_max` of these terms, rounded as the goal says.
    pub fn offer_sums(&mut self, terms: &[Term], goal: &Goal, terms_max: usize, tolerant: bool) {
        let mut offer = |fitted: &Goal, around: &dyn Fn(Expr) -> Vec<Expr>| {
            for fit in self.fit(terms, fitted, terms_max, goal.bits, tolerant) {
                let inner = fit.expr(terms).filter(|inner| self.needs_rounding(fitted, inner));
                let is_exact = |inner: &Expr| {
                    self.answered.iter().all(|row| matches!(self.list.agrees(*row, inner), None | Some(Match::Exact)))
                };
                let inner = inner.filter(|inner| {
                    fit.terms.len() < 3 || fit.bits <= ROUNDED_SUM_BITS_MAX || goal.is_as_shown() && is_exact(inner)
                });
                // Two free factors under a coarse rounding can pass through any rule that is nearly linear.
                let free_factors = fit
                    .terms
                    .iter()
                    .filter(|(term, constant)| terms[*term].expr.is_some() && constant.bits > PLAIN_CONSTANT_BITS);
                let inner = inner.filter(|_| {
                    goal.is_as_shown()
                        || free_factors.count() == 0
                        || fit.terms.iter().filter(|(term, _)| terms[*term].expr.is_some()).count() < 2
                });
                // Things are counted in boxes of 12, and not by a factor of 0.083.
                let is_odd = |(term, constant): &&(usize, Constant)| {
                    fitted.is_directed()
                        && fitted.step() == 1.0
                        && (terms[*term].expr.is_none()
                            || constant.times.fract() != 0.0
                            || constant.over.fract() != 0.0)
                };
                let bits = fit.bits + goal.bits + ODD_FACTOR_BITS * fit.terms.iter().filter(is_odd).count() as f64;
                inner.into_iter().flat_map(around).for_each(|expr| self.list.offer(Candidate::new(expr, bits)));
            }
        };
        offer(goal, &|inner| goal.around(inner));
        if goal.step() != 1.0 && goal.step() > 0.011 {
            offer(&goal.in_steps(), &|inner| goal.around_steps(inner));
        }
    }

    pub fn polynomials(&mut self, goals: &[Goal], tolerant: bool) {
        let rows = self.problem.rows.len();
        let top_degree = if self.features.iter().filter(|feature| feature.is_main).count() <= 2 { 4 } else { 3 };
        for (degree, divided) in [(1, false), (2, false), (3, false), (top_degree, true)] {
            let terms = monomials(self.features, rows, degree, divided);
            for goal in goals {
                let terms_max = affordable_size(terms.len()).min(if goal.is_as_shown() { usize::MAX } else { 2 });
                self.offer_sums(&terms, goal, if degree > 1 { terms_max.min(4) } else { terms_max }, tolerant);
            }
        }
    }

    /// Answers `y` for which `y² = p·y + q`, where `p` and `q` are short sums of products.
    pub fn roots(&mut self, target: &Target, shown: &Goal, tolerant: bool) {
        let (rows, answers) = (self.problem.rows.len(), &shown.middle);
        let mut terms = monomials(self.features, rows, 2, true);
        let plain = terms.len();
        let with_answer = |term: &Term| Term {
            values: term.values.iter().zip(answers).map(|(a, b)| a * b).collect(),
            ..term.clone()
        };
        terms.extend(terms.iter().map(with_answer).collect::<Vec<_>>());
        let half = (0..rows).map(|row| {
            let largest = self
                .features
                .iter()
                .filter(|feature| feature.is_main)
                .fold(0.0, |most: f64, feature| most.max(feature.values[row].abs()));
            if target.decimals == 0 { 1e-6 } else { shown.half[row] * (2.0 * answers[row].abs() + largest) }
        });
        let squared = Goal::exact(answers.iter().map(|answer| answer * answer).collect(), half.collect());
        for fit in self.fit(&terms, &squared, affordable_size(terms.len()).min(3), ROOT_BITS, tolerant) {
            let side = |of_answer: bool, factor: f64| {
                let chosen = fit.terms.iter().filter(move |(term, _)| (*term >= plain) == of_answer);
                chosen.map(|(term, constant)| (terms[*term].expr.clone(), *constant)).map(
                    move |(term, mut constant)| {
                        constant.times *= factor;
                        (term, constant)
                    },
                )
            };
            let roots = match sum(None, side(true, 1.0)) {
                None => sum(None, side(false, 1.0)).map(|square| Op::Sqrt.of([square])).into_iter().collect(),
                Some(_) if side(false, 1.0).next().is_none() => Vec::new(),
                Some(p) => {
                    let size = if let Expr::Apply(Op::Negate, inner) = &p { inner[0].clone() } else { p.clone() };
                    let spread = sum(Some(Op::Power.of([size, Expr::number(2)])), side(false, 4.0))
                        .map(|square| Op::Sqrt.of([square]));
                    let root = |op: Op| Some(Op::Divide.of([op.of([p.clone(), spread.clone()?]), Expr::number(2)]));
                    [Op::Add, Op::Subtract].into_iter().filter_map(root).collect()
                }
            };
            roots.into_iter().for_each(|root| self.list.offer(Candidate::new(root, fit.bits + ROOT_BITS)));
        }
    }
}
