//! Rivals that round in another way. Search drops them as too long, though no example may rule them out.

use super::super::draft::over_slots;
use crate::output::{Format, scale};
use crate::template::Answered;
use crate::{CodeMethod, Expr, Op, Rival, Wording};
use habitus_method::Value;

const WAYS: [Op; 3] = [Op::RoundUp, Op::RoundDown, Op::RoundHalfUp];

/// In the place of rounding to the nearest: up, down, and with negative numbers away from zero and towards it.
fn directed(expr: &Expr, decimals: u8, is_signed: bool) -> Vec<Expr> {
    let by_scale = |op: Op, expr: Expr| op.of([expr, Expr::number(scale(decimals))]);
    let units = by_scale(Op::Multiply, expr.clone());
    let mut rounded = vec![Op::RoundUp.of([units.clone()]), Op::RoundDown.of([units.clone()])];
    if is_signed {
        rounded.push(Expr::rounded_by_sign(units.clone(), Op::RoundDown, Op::RoundUp));
        rounded.push(Expr::rounded_by_sign(units, Op::RoundUp, Op::RoundDown));
    }
    rounded.into_iter().map(|units| by_scale(Op::Divide, units)).collect()
}

/// The program with one of its ways of rounding changed on one side of zero.
fn changed_on_one_side(expr: &Expr) -> Vec<Expr> {
    let changed = |own: Op, below: Op, above: Op| {
        expr.rewrite(&|part| match part {
            Expr::Apply(op, mut operands) if op == own => Expr::rounded_by_sign(operands.remove(0), below, above),
            Expr::Apply(Op::Quotient, operands) if own == Op::RoundDown => {
                Expr::rounded_by_sign(Expr::Apply(Op::Divide, operands), below, above)
            }
            other => other,
        })
    };
    let pairs = WAYS.into_iter().flat_map(|own| WAYS.map(|other| (own, other))).filter(|(own, other)| own != other);
    let all = pairs.flat_map(|(own, other)| [changed(own, other, own), changed(own, own, other)]);
    all.filter(|rival| rival != expr).collect()
}

fn by_sign(value: &Expr, below: Expr, above: Expr) -> Expr {
    Expr::choose(Op::Less.of([value.clone(), Expr::number(0)]), below, above)
}

fn half_down(value: Expr) -> Expr {
    Op::Negate.of([Op::RoundHalfUp.of([Op::Negate.of([value])])])
}

/// Halves on one side of zero do not show how those on the other side round: these go towards zero.
fn halves_inwards(expr: &Expr, decimals: u8) -> [Expr; 2] {
    let by_scale = |op: Op, expr: Expr| op.of([expr, Expr::number(scale(decimals))]);
    let units = by_scale(Op::Multiply, expr.clone());
    let [up, down] = [Op::RoundHalfUp.of([units.clone()]), half_down(units)].map(|units| by_scale(Op::Divide, units));
    [by_sign(expr, up, expr.clone()), by_sign(expr, expr.clone(), down)]
}

/// The program with other conventions below zero: a remainder with the dividend's sign, and halves away from zero.
fn mirrored(expr: &Expr) -> Option<Expr> {
    let rival = expr.rewrite(&|part| match &part {
        Expr::Apply(Op::Remainder, operands) => {
            let size = Op::Remainder.of([0, 1].map(|at| Op::Abs.of([operands[at].clone()])));
            by_sign(&operands[0], Op::Negate.of([size.clone()]), size)
        }
        Expr::Apply(Op::RoundHalfUp, operands) => by_sign(&operands[0], half_down(operands[0].clone()), part.clone()),
        _ => part,
    });
    (rival != *expr).then_some(rival)
}

fn fits(program: &[Expr], rival: &[Expr], wording: &Wording, example: &Answered) -> Option<bool> {
    let slots = wording.template.reading.values(example.fillings)?;
    let args: Vec<Value> = wording.arguments.iter().map(|slot| slots[*slot].clone()).collect();
    let results = |program: &[Expr]| program.iter().map(|result| result.eval(&args)).collect::<Option<Vec<_>>>();
    let (ours, theirs) = (results(program)?, results(rival)?);
    let gives_the_answer = wording.output.write(&theirs, example.fillings).is_ok_and(|answer| answer == example.output);
    Some(gives_the_answer || wording.output.shows_alike(&ours, &theirs))
}

fn has_a_negative(example: &Answered) -> bool {
    let answer = habitus_text::tokenize(example.output);
    let tokens = example.fillings.iter().flat_map(|filling| filling.tokens).chain(&answer);
    tokens.filter_map(|token| token.numeral()).any(|numeral| numeral.value.float() < 0.0)
}

/// `examples` has those of each wording. All wordings share the program, so any may rule a rival out.
pub fn add_rivals(method: &mut CodeMethod, examples: &[Vec<Answered>]) {
    let Some(program) = &method.program else { return };
    let is_signed = examples.iter().flatten().any(has_a_negative);
    for at in (0..method.wordings.len()).filter(|at| !examples[*at].is_empty()) {
        for (part, expr) in program.iter().enumerate() {
            let Some(Format::Number(format)) = method.wordings[at].output.formats.get(part) else { continue };
            let mut rivals = format.rounds_to().map_or_else(Vec::new, |decimals| directed(expr, decimals, is_signed));
            if is_signed {
                rivals.extend(changed_on_one_side(expr));
                rivals.extend(mirrored(expr));
                let decimals = format.rounds_to().filter(|_| format.rounds_halves());
                rivals.extend(decimals.into_iter().flat_map(|decimals| halves_inwards(expr, decimals)));
            }
            rivals.retain(|rival| {
                let mut theirs = program.clone();
                theirs[part] = rival.clone();
                method.wordings.iter().zip(examples).all(|(wording, examples)| {
                    examples.iter().all(|example| fits(program, &theirs, wording, example) == Some(true))
                })
            });
            let wording = &mut method.wordings[at];
            for rival in rivals.iter().map(|rival| Rival::Result(part, over_slots(rival, &wording.arguments))) {
                if !wording.rivals.contains(&rival) {
                    wording.rivals.push(rival);
                }
            }
        }
    }
}
