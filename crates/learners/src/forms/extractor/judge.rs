//! Says how far a tagger's reading can be trusted, from how the examples were read while they were held out.

use super::Reading;
use super::decoding::Decoded;
use super::novelty::Familiar;
use crate::forms::calibration::{Calibration, Evidence};
use crate::forms::form::FieldPrediction;
use serde::{Deserialize, Serialize};

/// The examples show only texts like themselves, so they may take no more than the rest off a doubt: with many
/// mistakes to learn from, and with few.
const DOUBT_KEPT: f32 = 0.1;
const ODDS_KEPT: f32 = 0.25;
/// So many mistakes are taken to have come just as the tagger expected.
const PRIOR_MISTAKES: f32 = 2.0;

#[derive(Serialize, Deserialize)]
pub struct Judge {
    familiar: Familiar,
    calibration: Calibration,
    /// A tagger that is trained without some of its features doubts too much. This scales its odds where the
    /// mistakes are too few for calibration.
    odds_scale: f32,
}

/// An example as it was read.
pub struct HeldOut<'a> {
    pub reading: &'a Reading,
    pub fold: usize,
    pub is_right: bool,
}

/// `is_own` says that the text is among the familiar ones.
fn evidence(reading: &Reading, familiar: &Familiar, is_own: bool) -> Evidence {
    let Decoded { doubt, weakest, rival, ref mentions, .. } = reading.decoded;
    let longest = mentions.iter().map(|mention| mention.spans[0].pieces().len()).max().unwrap_or(0);
    let mut signs = familiar.signs(&reading.traits, is_own);
    signs.extend([weakest, rival].map(|own| libm::logf(own.max(1e-4))));
    signs.extend([mentions.len().min(8) as f32, libm::log1pf(longest as f32)]);
    Evidence { doubt, signs }
}

impl Judge {
    /// With its findings for each example.
    pub fn new(examples: &[HeldOut]) -> (Self, Vec<Vec<FieldPrediction>>) {
        // A misread text must not make its misreading familiar.
        let right = examples.iter().filter(|own| own.is_right);
        let familiar = Familiar::new(&right.map(|own| &own.reading.traits).collect::<Vec<_>>());
        let all: Vec<Evidence> = examples.iter().map(|own| evidence(own.reading, &familiar, own.is_right)).collect();
        let judged = examples.iter().zip(&all).map(|(own, evidence)| (own.fold, evidence, !own.is_right));
        let (of_folds, calibration) = Calibration::for_each_fold(&judged.collect::<Vec<_>>());
        let mistakes = examples.iter().filter(|own| !own.is_right).count() as f32;
        let expected: f32 = all.iter().map(|own| own.doubt).sum();
        let odds_scale = ((mistakes + PRIOR_MISTAKES) / (expected + PRIOR_MISTAKES)).clamp(ODDS_KEPT, 1.0);
        let judge = Self { familiar, calibration, odds_scale };
        let findings =
            examples.iter().map(|own| judge.findings_by(&of_folds[own.fold], own.reading, own.is_right)).collect();
        (judge, findings)
    }

    pub fn drop_rare_things(&mut self) {
        self.familiar.drop_rare_things();
    }

    /// One for each target. The first carries the doubt in all of them.
    pub fn findings(&self, reading: &Reading) -> Vec<FieldPrediction> {
        self.findings_by(&self.calibration, reading, false)
    }

    fn findings_by(&self, calibration: &Calibration, reading: &Reading, is_own: bool) -> Vec<FieldPrediction> {
        let finding = |value: &Option<String>| FieldPrediction {
            value: value.clone(),
            doubt: 0.0,
            objection: value.is_none().then_some("its value cannot be told from the text"),
            is_about_the_text: false,
        };
        let (mut all, doubt): (Vec<FieldPrediction>, _) =
            (reading.decoded.values.iter().map(finding).collect(), reading.decoded.doubt);
        all[0].doubt = match calibration.is_fitted() {
            true => calibration.doubt(&evidence(reading, &self.familiar, is_own)).max(DOUBT_KEPT * doubt),
            false => self.odds_scale * doubt / (self.odds_scale * doubt + 1.0 - doubt),
        };
        if let Some((target, why)) = self.familiar.objection(&reading.traits, is_own) {
            let own = &mut all[target.unwrap_or(0)];
            (own.objection, own.is_about_the_text) = (Some(why), target.is_none());
        }
        all
    }
}
