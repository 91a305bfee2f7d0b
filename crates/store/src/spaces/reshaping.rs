//! Gathers the spaces that a deep dream should look at, and stores how it has regrouped them.

use super::finding::Chart;
use super::{Space, Store};
use crate::vectors::vector_in;
use anyhow::Result;
use habitus_cognition::spaces::{Gathered, SpaceStanding};
use habitus_method::stats::commonest;
use habitus_method::{ContextId, SpaceId, TextId};
use std::collections::{BTreeMap, BTreeSet};

const RESHAPINGS: &str = "reshapings";
/// A space is judged by its latest members. The others stay with it.
const SAMPLE: i64 = 500;
/// One round takes on spaces with news until it has this many members.
const ROUND_MEMBERS: usize = 20_000;
const NEIGHBOURS: usize = 4;
const SUGGESTED_MEMBERS: i64 = 10;
const SUGGESTIONS_MAX: i64 = 5;

/// The spaces with news in one context, and their neighbours.
#[derive(Default)]
pub struct ReshapingRound {
    pub gathered: Vec<Gathered>,
    spaces: Vec<(Space, Vec<TextId>)>,
    reshapings: Option<String>,
}

#[derive(Default)]
pub struct Reshaped {
    pub split_off: usize,
    pub merged: usize,
    pub moved: usize,
    pub edges: usize,
}

#[derive(Clone, Copy)]
pub struct Reshaping<'a> {
    pub(crate) store: &'a Store,
}

impl Reshaping<'_> {
    /// Makes any round that is under way stale.
    pub(crate) fn note_reshaping(&self) -> Result<()> {
        self.store
            .change("INSERT INTO settings VALUES (?, '1') ON CONFLICT DO UPDATE SET value = value + 1", [RESHAPINGS])
            .map(drop)
    }

    pub fn contexts_with_news(&self) -> Result<Vec<ContextId>> {
        let sql = "SELECT DISTINCT context FROM spaces WHERE has_news AND standing != 'archived'";
        self.store.rows(sql, [], |row| Ok(ContextId(row.get(0)?)))
    }

    fn gather_into(&self, round: &mut ReshapingRound, space: &Space, has_news: bool) -> Result<usize> {
        let sql = "SELECT input, vector FROM (SELECT * FROM space_sources WHERE space = ? ORDER BY input DESC LIMIT ?)
            JOIN vectors USING (input) ORDER BY input";
        let rows =
            self.store.rows(sql, [space.id.0, SAMPLE], |row| Ok((TextId(row.get(0)?), vector_in(row, "vector")?)))?;
        let (count, (inputs, members)) = (rows.len(), rows.into_iter().unzip());
        round.gathered.push(Gathered { is_fixed: space.standing.is_owners(), has_news, members });
        round.spaces.push((space.clone(), inputs));
        Ok(count)
    }

    pub fn gather_round(&self, context: ContextId) -> Result<ReshapingRound> {
        let mut round =
            ReshapingRound { reshapings: self.store.settings().setting(RESHAPINGS)?, ..ReshapingRound::default() };
        let (with_news, settled): (Vec<_>, Vec<_>) =
            self.store.spaces().live_spaces(context)?.into_iter().partition(|own| own.has_news);
        let (settled, mut members, mut neighbours) = (Chart::new(settled), 0, BTreeMap::new());
        for space in &with_news {
            if members < ROUND_MEMBERS {
                members += self.gather_into(&mut round, space, true)?;
                let near = settled.nearest(&space.centroid.direction(), NEIGHBOURS);
                neighbours.extend(near.into_iter().map(|(other, _)| (other.id, other)));
            }
        }
        for space in neighbours.values() {
            self.gather_into(&mut round, space, false)?;
        }
        Ok(round)
    }

    /// One member, or all. A member that had no weight gets some, since its new space may be young.
    fn move_members(&self, from: SpaceId, to: SpaceId, input: Option<TextId>) -> Result<()> {
        let which = if input.is_some() { "+space = ?2 AND input = ?3" } else { "space = ?2 AND ?3 IS NULL" };
        let row = (to.0, from.0, input.map(|input| input.0));
        self.store.change(
            &format!("UPDATE OR REPLACE space_sources SET space = ?1, weight = max(weight, 1) WHERE {which}"),
            row,
        )?;
        self.store.change(&format!("UPDATE examples SET space = ?1 WHERE {which}"), row).map(drop)
    }

    /// The heir gets its members, its record and its edges. It still has to be refitted.
    pub(super) fn merge_space(&self, gone: SpaceId, heir: SpaceId) -> Result<()> {
        let (old, mut space) = (self.store.spaces().space(gone)?, self.store.spaces().space(heir)?);
        space.region.absorb(old.region);
        if old.standing == SpaceStanding::Dismissed && space.standing == SpaceStanding::Emergent {
            space.standing = SpaceStanding::Dismissed;
        }
        self.store.spaces().save_space(&space)?;
        self.move_members(gone, heir, None)?;
        for (own, other) in [("source", "target"), ("target", "source")] {
            let sql = format!(
                "UPDATE OR IGNORE edges SET {own} = ?1 WHERE {own} = ?2 AND {other} != ?1 AND author != 'dream'"
            );
            self.store.change(&sql, [heir.0, gone.0])?;
        }
        self.store.change("DELETE FROM spaces WHERE id = ?", [gone.0]).map(drop)
    }

    /// `homes` is what `regroup` made of the round. Nothing is done if the spaces were reshaped meanwhile.
    /// Returns the spaces that have changed.
    pub fn reshape(
        &self,
        round: &ReshapingRound,
        homes: &[Vec<usize>],
        counts: &mut Reshaped,
    ) -> Result<BTreeSet<SpaceId>> {
        if self.store.settings().setting(RESHAPINGS)? != round.reshapings {
            return Ok(BTreeSet::new());
        }
        self.note_reshaping()?;
        let mut ids: BTreeMap<usize, SpaceId> = round.spaces.iter().map(|(space, _)| space.id).enumerate().collect();
        let inhabited: BTreeSet<usize> = homes.iter().flatten().copied().collect();
        for number in inhabited.range(round.spaces.len()..) {
            ids.insert(*number, self.store.spaces().new_space(round.spaces[0].0.context)?.id);
            counts.split_off += 1;
        }
        let mut touched = BTreeSet::new();
        for (at, ((space, inputs), homes)) in round.spaces.iter().zip(homes).enumerate() {
            let heir = commonest(homes).copied().filter(|_| !inhabited.contains(&at)).unwrap_or(at);
            for (input, home) in inputs.iter().zip(homes).filter(|(_, home)| **home != heir) {
                self.move_members(space.id, ids[home], Some(*input))?;
                touched.extend([ids[&heir], ids[home]]);
                counts.moved += 1;
            }
            if heir != at {
                self.merge_space(space.id, ids[&heir])?;
                counts.merged += 1;
            }
            if heir != at || space.has_news {
                touched.insert(ids[&heir]);
            }
        }
        for id in &touched {
            self.store.change("UPDATE spaces SET has_news = 0 WHERE id = ?", [id.0])?;
            self.store.spaces().refit_space(*id)?;
        }
        Ok(touched)
    }

    /// Offers the largest emergent spaces to the owner, a few at a time. Returns how many are new.
    pub fn suggest_spaces(&self) -> Result<usize> {
        let sql = "UPDATE spaces SET standing = 'suggested' WHERE id IN (
            SELECT id FROM spaces JOIN space_sources ON space = id WHERE standing = 'emergent' GROUP BY id HAVING count(*) >= ?
            ORDER BY count(*) DESC, id LIMIT max(0, ? - (SELECT count(*) FROM spaces WHERE standing = 'suggested')))";
        self.store.change(sql, [SUGGESTED_MEMBERS, SUGGESTIONS_MAX])
    }

    /// For a space that is still only suggested.
    pub fn propose_name(&self, id: SpaceId, name: &str) -> Result<()> {
        self.store
            .change(
                "UPDATE spaces SET name = ? WHERE id = ? AND standing = 'suggested'",
                [self.store.texts().keep(name)?.0, id.0],
            )
            .map(drop)
    }
}
