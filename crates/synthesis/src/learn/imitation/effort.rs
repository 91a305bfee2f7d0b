//! Spaces out the searches of replies that stay unexplained. A search that fails is the slowest kind.

use habitus_method::ExampleId;
use std::collections::BTreeSet;

/// This many new replies are always worth another search.
const NEWS_MAX: usize = 256;

/// The replies that a search has been spent on.
pub struct Effort<'a> {
    before: &'a BTreeSet<ExampleId>,
    now: BTreeSet<ExampleId>,
}

impl<'a> Effort<'a> {
    pub fn after(before: &'a BTreeSet<ExampleId>) -> Self {
        Self { before, now: BTreeSet::new() }
    }

    /// How many of these have had a search.
    pub fn spent_on(&self, replies: impl Iterator<Item = ExampleId>) -> usize {
        replies.filter(|id| self.before.contains(id)).count()
    }

    /// Whether these replies get a search now, which they do each time that their number has doubled.
    pub fn spend_on(&mut self, replies: impl Iterator<Item = ExampleId>) -> bool {
        let (old, new): (Vec<_>, Vec<_>) = replies.partition(|id| self.before.contains(id));
        let is_due = new.len() >= old.len().clamp(1, NEWS_MAX);
        self.now.extend(old.into_iter().chain(new.into_iter().filter(|_| is_due)));
        is_due
    }

    pub fn searched(self) -> BTreeSet<ExampleId> {
        self.now
    }
}
