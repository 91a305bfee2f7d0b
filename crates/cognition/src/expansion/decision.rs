//! Whether to think further: eight triggers, and seven skips that overrule them.

use super::{Aim, Cues, Depth, Settings};
use serde::{Deserialize, Serialize};

const SALIENCE_MIN: f64 = 0.8;
/// So many runs in a row that gave nothing stop the rest, until they are an hour old.
const BARREN_RUNS_MAX: usize = 3;
/// Asking twice is a retry. A third time on the same records is rumination.
const REPEATS_MAX: usize = 2;
/// Analogies would only blur a diagnosis.
const DIAGNOSIS_LEVEL: u8 = 7;

/// What the caller wants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Thinking {
    #[default]
    Off,
    Auto,
    Forced,
}

impl Thinking {
    pub fn is_off(&self) -> bool {
        *self == Self::Off
    }

    /// `choice` is the request's own, and overrides the configuration.
    pub fn of(choice: Option<bool>, is_configured: bool) -> Self {
        match choice {
            Some(true) => Self::Forced,
            None if is_configured => Self::Auto,
            _ => Self::Off,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    HighSalience,
    HardRequest,
    Ambiguity,
    Conflict,
    OpenQuestions,
    SelfModel,
    AgendaPick,
    Health,
    Forced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skip {
    LowSignal,
    SimpleRequest,
    DirectAnswerSuffices,
    BudgetSpent,
    NoModel,
    NothingMaterialLately,
    Rumination,
    /// These three are no skips of a trigger, but say why nothing ran.
    Disabled,
    ToolOrStructuredReply,
    NoTrigger,
}

#[derive(Clone, Debug, Default)]
pub struct Situation {
    pub thinking: Thinking,
    /// `None` for the mind's own reflection.
    pub cues: Option<Cues>,
    pub has_a_pick: bool,
    pub salience: f64,
    pub has_conflict: bool,
    pub has_open_questions: bool,
    /// A goal that it bears on has stalled, or a contradiction that it recalls is overdue.
    pub is_unwell: bool,
    pub has_model: bool,
    pub is_structured: bool,
    pub runs_this_hour: usize,
    /// Of those, the latest in a row that gave nothing.
    pub barren_runs: usize,
    /// The runs on the same matter since anything new was heard of it.
    pub repeats: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub should_run: bool,
    pub reasons: Vec<Trigger>,
    pub skipped_reason: Option<Skip>,
    pub max_strategy_level: u8,
}

impl Situation {
    fn triggers(&self) -> Vec<Trigger> {
        let cues = self.cues.unwrap_or_default();
        let triggers = [
            (Trigger::HighSalience, cues.is_urgent || self.salience >= SALIENCE_MIN),
            (Trigger::HardRequest, cues.aim.is_some()),
            (Trigger::Ambiguity, cues.is_ambiguous),
            (Trigger::Conflict, self.has_conflict),
            (Trigger::OpenQuestions, self.has_open_questions),
            (Trigger::SelfModel, cues.is_about_the_mind),
            (Trigger::AgendaPick, self.has_a_pick),
            (Trigger::Health, self.is_unwell),
            (Trigger::Forced, self.thinking == Thinking::Forced),
        ];
        triggers.into_iter().filter(|(_, holds)| *holds).map(|(trigger, _)| trigger).collect()
    }

    pub fn decide(&self, settings: &Settings) -> Decision {
        let (reasons, depth) = (self.triggers(), self.cues.map(|cues| cues.depth));
        let is_free = self.thinking != Thinking::Forced;
        // Nobody retries the mind's own agenda.
        let repeats_max = if self.cues.is_some() { REPEATS_MAX } else { 1 };
        let skips = [
            (Skip::Disabled, self.thinking == Thinking::Off),
            (Skip::ToolOrStructuredReply, self.is_structured),
            (Skip::LowSignal, is_free && self.cues.is_none() && !self.has_a_pick),
            (Skip::SimpleRequest, is_free && depth == Some(Depth::Simple)),
            (Skip::DirectAnswerSuffices, is_free && depth == Some(Depth::Direct)),
            (Skip::NoTrigger, reasons.is_empty()),
            (Skip::NoModel, !self.has_model),
            (Skip::BudgetSpent, is_free && self.runs_this_hour >= settings.runs_per_hour),
            (Skip::NothingMaterialLately, is_free && self.barren_runs >= BARREN_RUNS_MAX),
            (Skip::Rumination, is_free && self.repeats >= repeats_max),
        ];
        let skipped_reason = skips.into_iter().find(|(_, holds)| *holds).map(|(skip, _)| skip);
        let level = match self.cues.and_then(|cues| cues.aim) {
            _ if skipped_reason.is_some() => 0,
            Some(Aim::Diagnosis) => DIAGNOSIS_LEVEL,
            _ => settings.level,
        };
        Decision {
            should_run: skipped_reason.is_none(),
            reasons,
            skipped_reason,
            max_strategy_level: level.min(settings.level),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn asking(request: &str) -> Situation {
        let cues = Some(Cues::read(request, &Default::default(), false));
        Situation { thinking: Thinking::Auto, cues, has_model: true, ..Situation::default() }
    }

    fn decided(situation: Situation) -> Decision {
        situation.decide(&Settings { level: 9, runs_per_hour: 12, ..Settings::default() })
    }

    const OPEN: &str = "Tell me about the boiler.";
    const HARD: &str = "Why does the heating keep cutting out?";

    #[test]
    fn each_trigger_runs_it_alone_and_nothing_does_short_of_it() {
        let open = || asking(OPEN);
        assert_eq!(decided(Situation { salience: 0.79, ..open() }).skipped_reason, Some(Skip::NoTrigger));
        let cases = [
            (Trigger::HighSalience, Situation { salience: 0.8, ..open() }),
            (Trigger::HighSalience, Situation { cues: Some(Cues { is_urgent: true, ..Cues::default() }), ..open() }),
            (Trigger::HardRequest, asking(HARD)),
            (Trigger::Ambiguity, asking("Something seems off with the boiler.")),
            (Trigger::Conflict, Situation { has_conflict: true, ..open() }),
            (Trigger::OpenQuestions, Situation { has_open_questions: true, ..open() }),
            (Trigger::SelfModel, asking("Tell me about your mistakes.")),
            (Trigger::AgendaPick, Situation { cues: None, has_a_pick: true, ..open() }),
            (Trigger::Health, Situation { is_unwell: true, ..open() }),
        ];
        for (trigger, situation) in cases {
            let decision = decided(situation);
            assert_eq!((decision.should_run, decision.reasons), (true, vec![trigger]));
        }
    }

    #[test]
    fn each_skip_overrules_the_triggers_from_its_line_on() {
        let (hard, pick) = (|| asking(HARD), || Situation { cues: None, has_a_pick: true, ..asking(OPEN) });
        let conflicted = |request| Situation { has_conflict: true, ..asking(request) };
        let cases = [
            (Skip::LowSignal, pick(), Situation { has_a_pick: false, is_unwell: true, ..pick() }),
            (Skip::SimpleRequest, conflicted(OPEN), conflicted("Is the boiler on?")),
            (Skip::SimpleRequest, asking("Design a heating schedule."), conflicted("Turn the heating on.")),
            (Skip::DirectAnswerSuffices, conflicted(OPEN), conflicted("Thanks, the boiler is fine.")),
            (
                Skip::DirectAnswerSuffices,
                asking("Why does my camera keep going offline?"),
                conflicted("Why is the sky blue?"),
            ),
            (Skip::BudgetSpent, Situation { runs_this_hour: 11, ..hard() }, Situation { runs_this_hour: 12, ..hard() }),
            (Skip::NoModel, hard(), Situation { has_model: false, ..hard() }),
            (
                Skip::NothingMaterialLately,
                Situation { barren_runs: 2, ..hard() },
                Situation { barren_runs: 3, ..hard() },
            ),
            (Skip::Rumination, Situation { repeats: 1, ..hard() }, Situation { repeats: 2, ..hard() }),
            (Skip::Rumination, pick(), Situation { repeats: 1, ..pick() }),
        ];
        for (skip, short_of_it, at_it) in cases {
            assert_eq!((decided(short_of_it).skipped_reason, decided(at_it).skipped_reason), (None, Some(skip)));
        }
    }

    #[test]
    fn forcing_overrules_all_but_a_missing_model_and_a_structured_reply() {
        let spent = Situation { runs_this_hour: 99, barren_runs: 9, repeats: 9, ..asking("What is 2 + 2?") };
        let forced = Situation { thinking: Thinking::Forced, ..spent };
        assert!(decided(forced.clone()).should_run);
        assert!(!decided(Situation { has_model: false, ..forced.clone() }).should_run);
        assert!(!decided(Situation { is_structured: true, ..forced }).should_run);
        assert_eq!(decided(Situation { thinking: Thinking::Off, ..asking(HARD) }).skipped_reason, Some(Skip::Disabled));
    }

    #[test]
    fn each_kind_of_hard_request_is_read_and_sets_the_level() {
        let kinds = [
            (Aim::Diagnosis, HARD, 7),
            (Aim::Architecture, "Suggest an architecture for a ticket shop.", 9),
            (Aim::Design, "Design a rota for four nurses.", 9),
            (Aim::Strategy, "Should we raise prices or cut the menu?", 9),
            (Aim::Meaning, "What does the merger mean for our team?", 9),
            (Aim::Direction, "Where do we go from here?", 9),
            (Aim::Research, "Research heat pumps in old houses.", 9),
            (Aim::Creative, "Brainstorm uses for an empty barn.", 9),
        ];
        for (aim, request, level) in kinds {
            assert_eq!(
                (Cues::read(request, &Default::default(), false).aim, decided(asking(request)).max_strategy_level),
                (Some(aim), level)
            );
        }
    }
}
