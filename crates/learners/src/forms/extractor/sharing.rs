//! An extractor without the values that single people's texts have had.

use super::Extractor;
use super::conversion::Conversion;
use super::target::Shape;
use habitus_method::Commons;

impl Extractor {
    /// Says whether it can still be used.
    pub fn share(&mut self, commons: &dyn Commons) -> bool {
        let is_shared = |value: &Option<String>| value.as_ref().is_none_or(|value| commons.shares(value));
        for value in self.selector.iter_mut().flat_map(|(_, values)| values).filter(|value| !commons.shares(value)) {
            *value = char::REPLACEMENT_CHARACTER.into();
        }
        let (targets, classes) = (&mut self.scheme.targets, &mut self.scheme.classes);
        for source in targets.iter_mut().flat_map(|target| &mut target.sources).flatten() {
            source.default.take_if(|value| !commons.shares(value));
            for conversion in &mut source.conversions {
                if let Conversion::Lookup(table) = conversion {
                    table.retain(|word, value| commons.shares(word) && commons.shares(value));
                }
            }
        }
        let empties = classes.iter_mut().flat_map(|class| &mut class.empties);
        for empty in empties.chain(targets.iter_mut().map(|target| &mut target.empty)).filter(|own| !is_shared(own)) {
            *empty = None;
        }
        self.taggers.iter_mut().for_each(|tagger| tagger.drop_rare_phrases());
        self.judge.drop_rare_things();
        let keys = targets.iter().filter_map(|target| match &target.shape {
            Shape::Objects { keys, .. } => Some(keys),
            _ => None,
        });
        keys.chain(self.scheme.tags.iter().map(|tag| &tag.labels)).flatten().all(|text| commons.shares(text))
    }
}
