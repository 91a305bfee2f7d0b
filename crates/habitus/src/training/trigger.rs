//! When a fit is made again.

use anyhow::Result;
use habitus_store::Progress;

/// A fit of at most this many examples takes a few seconds at worst.
const QUICK_MAX: i64 = 2_000;
const INSTANT_MAX: i64 = 200;
const BARREN_NEW_MAX: i64 = 5_000;

/// How much has to be new for a fit to be made again. The cost of fitting then follows what is new.
#[derive(Clone, Copy, PartialEq)]
pub enum RetrainTrigger {
    Now,
    /// Anything new will do.
    Asked,
    /// As when idle, and also if the fit is stale.
    Routine,
    /// A correction has come, and a wording may have to stop at once.
    Corrected,
    Confirmed,
    Idle,
    Busy,
}

impl RetrainTrigger {
    /// A household or an agent says few things a day, and should not wait for a share of all that it ever said.
    /// `is_quick` says whether the present fit learns from rounds, and trains no classifier.
    pub(super) fn is_due_for_rounds(
        self,
        progress: &Progress,
        is_quick: impl FnOnce() -> Result<bool>,
    ) -> Result<bool> {
        let enough = match self {
            Self::Busy => (progress.all / 25).max(30),
            Self::Idle | Self::Routine => (progress.all / 200).max(10),
            _ => return Ok(false),
        };
        Ok(progress.all - progress.seen >= enough && is_quick()?)
    }

    /// `goes_by_wording` says whether a method of the present fit knows requests by their words.
    pub(super) fn is_due(self, progress: &Progress, goes_by_wording: impl FnOnce() -> Result<bool>) -> Result<bool> {
        let (all, new) = (progress.all, progress.all - progress.seen);
        Ok(match self {
            Self::Now => true,
            Self::Asked => new > 0 || progress.is_stale,
            Self::Routine if progress.is_stale => true,
            _ if new <= 0 => false,
            Self::Corrected | Self::Confirmed => {
                progress.model.is_empty() && (all <= INSTANT_MAX || 20 * new >= all)
                    || self == Self::Corrected && goes_by_wording()?
            }
            // What has taught nothing so far is tried ever more seldom.
            _ if progress.is_barren && !progress.model.is_empty() && all > INSTANT_MAX => {
                new >= (all / 3).min(BARREN_NEW_MAX)
            }
            Self::Idle | Self::Routine if !progress.model.is_empty() => all <= INSTANT_MAX || 12 * new >= all,
            Self::Idle | Self::Routine => all <= QUICK_MAX || 50 * new >= all,
            Self::Busy => new >= (all / 5).max(10),
        })
    }
}
