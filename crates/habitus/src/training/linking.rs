//! Links facts that have just been embedded to the earlier ones that they may correct.

use crate::backend::Models;
use anyhow::Result;
use habitus_cognition::classifier::{Leaning, MESSAGES};
use habitus_cognition::memory::belief::{Belief, Kind};
use habitus_cognition::memory::links::{CHANGE_MIN, IN_A_LIST_MIN, IN_MIND_MILLIS, SURE_CHANGE, corrected};
use habitus_cognition::memory::message::{chance_of_a_change, is_a_follow_up};
use habitus_core::cycle::Link;
use habitus_method::stats::rounded;
use habitus_store::{Store, Unembedded};

pub fn links(store: &Store, models: &Models, facts: &[&Unembedded]) -> Result<Vec<Link>> {
    if !facts.is_empty() {
        models.load_head(&MESSAGES)?;
    }
    let leanings = models.readers.leanings(&MESSAGES, &Vec::from_iter(facts.iter().map(|own| own.text.as_str())));
    let all = facts.iter().zip(&leanings).map(|(fact, leaning)| links_of(store, fact, leaning));
    Ok(all.collect::<Result<Vec<_>>>()?.concat())
}

fn links_of(store: &Store, fact: &Unembedded, leaning: &Leaning) -> Result<Vec<Link>> {
    let (text, later) = (&fact.text, &fact.belief);
    let change = rounded(chance_of_a_change(text, leaning));
    if change < CHANGE_MIN {
        return Ok(Vec::new());
    }
    let link = |(earlier, likeness), is_a_reply| Link { earlier, later: later.id, likeness, change, is_a_reply };
    let mut links = Vec::new();
    for likely in corrected(change, &store.search().likest_before(later, text)?) {
        let is_of_one_list = store.records().get::<Belief>(likely.0.0)?.is_some_and(|own| own.when.at == later.when.at);
        links.extend((!is_of_one_list || change >= IN_A_LIST_MIN).then(|| link(likely, false)));
    }
    // In a file or an imported chat, "He cancelled" is about the line before it.
    if change >= SURE_CHANGE && (is_a_follow_up(text) || links.is_empty()) {
        let is_just_before = |own: &Belief| {
            own.kind == Kind::Fact
                && own.source == later.source
                && (0..=IN_MIND_MILLIS).contains(&(later.when.at - own.when.at))
        };
        links.extend(
            store.records().get::<Belief>(later.id.0 - 1)?.filter(is_just_before).map(|own| link((own.id, 0.0), true)),
        );
    }
    Ok(links)
}
