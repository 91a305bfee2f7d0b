//! A form without the labels, constants and fixed words that are single people's.

use super::features::{Reading, TermWeights};
use super::fields::{ABSENT, Filler};
use super::form::Form;
use habitus_method::Commons;

impl Filler {
    /// Says whether it can still be used.
    fn share(&mut self, commons: &dyn Commons) -> bool {
        match self {
            Self::Constant(value) | Self::Given(value) => !commons.is_private(value),
            Self::Label(label) => label.share(commons),
            Self::Labels(labels) => labels.values.iter().all(|value| commons.shares(value)),
            Self::Extracted { .. } => true,
            Self::Prose { stand_in, .. } => {
                if commons.is_private(stand_in) {
                    ABSENT.clone_into(stand_in);
                }
                true
            }
        }
    }
}

impl Form {
    pub fn has_a_shared_wrapper(&self, commons: &dyn Commons) -> bool {
        commons.shares_part(&self.wrapper.before) && commons.shares_part(&self.wrapper.after)
    }

    /// Says whether it can still be used. If not, it may hold anything.
    pub fn share(&mut self, commons: &dyn Commons) -> bool {
        // A digest of a record could be tried against guesses.
        self.checks.iter_mut().for_each(|check| check.answer = 0);
        self.has_a_shared_wrapper(commons)
            && !matches!(&self.reading, Reading::Pair(marker) if !commons.shares(marker))
            && self.fields.iter_mut().all(|field| !commons.is_private(&field.name()) && field.filler.share(commons))
            && self.extractor.as_mut().is_none_or(|extractor| extractor.share(commons))
    }

    /// Only its wrapper stays, so that its requests do not fall to a form with a shorter one.
    pub fn hollow_out(&mut self) {
        (self.fields, self.hollows, self.checks) = Default::default();
        (self.style, self.joint, self.extractor, self.manner.twists) = (None, None, None, None);
        (self.vocabulary, self.reading, self.needs_vector) = (TermWeights::default(), Reading::Short, false);
    }
}
