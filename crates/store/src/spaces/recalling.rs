//! What the spaces hold for a request: examples, mistakes, advice and methods.

use super::finding::NEARBY_MAX;
use super::{Store, space};
use crate::methods::listed;
use crate::readers::is_shown_to;
use crate::vectors::{short, vector_in};
use anyhow::Result;
use habitus_core::cycle::{Listed, Reader, Recalled, Standpoint};
use habitus_method::evidence::ACTIVE_CASES;
use habitus_method::stats::dot;
use habitus_method::{ContextId, ExampleId, SpaceId, TextId};
use std::collections::BTreeSet;

/// Recall reads a space's latest examples, and offers the likest few of each kind.
const READ_MAX: i64 = 1_000;
const OFFERED_MAX: usize = 3;

#[derive(Clone, Copy)]
pub struct SpaceContents<'a> {
    pub(crate) store: &'a Store,
}

impl SpaceContents<'_> {
    /// The first verified example of the space that is furthest from a vector.
    pub fn distant_example(&self, vector: &[f32]) -> Result<Option<(ExampleId, String)>> {
        let spaces = self.store.rows(
            "SELECT * FROM spaces WHERE standing != 'archived' AND id IN (SELECT space FROM verified)",
            [],
            space,
        )?;
        let distances = spaces.iter().map(|space| (space.id, space.centroid.distance(vector)));
        let Some((furthest, _)) = distances.max_by(|a, b| a.1.total_cmp(&b.1)) else { return Ok(None) };
        let shown = is_shown_to("?2");
        let sql = format!("SELECT id, input FROM verified examples WHERE space = ?1 AND {shown} ORDER BY id LIMIT 1");
        Ok(self
            .store
            .rows(&sql, [furthest.0, Reader::OWNER.0], |row| {
                Ok((ExampleId(row.get(0)?), self.store.texts().text(TextId(row.get(1)?))?))
            })?
            .pop())
    }

    /// A suspect example is in quarantine: it is never shown to the model.
    pub fn recall(&self, space: SpaceId, input: TextId, reader: Reader) -> Result<Vec<Standpoint>> {
        let vector = self.store.vectors().known_vector(input)?;
        let shown = is_shown_to("?3");
        let sql = format!("SELECT examples.id, input, output, status = 'wrong', vector FROM examples JOIN vectors USING (input)
            WHERE space = ?1 AND {shown} AND (status IN ('taught', 'confirmed', 'corrected') OR status = 'wrong' AND request IS NOT NULL)
              AND NOT EXISTS (SELECT 1 FROM method_sources WHERE example = examples.id AND is_suspect)
              AND NOT (is_archived AND EXISTS (SELECT 1 FROM covered WHERE example = examples.id))
            ORDER BY examples.id DESC LIMIT ?2");
        let mut held = self.store.rows(&sql, [space.0, READ_MAX, reader.0], |row| {
            Ok((
                short(dot(&vector_in(row, "vector")?, &vector)),
                ExampleId(row.get(0)?),
                TextId(row.get(1)?),
                TextId(row.get(2)?),
                row.get::<_, bool>(3)?,
            ))
        })?;
        // The request's own mistakes come before those of requests that only differ in their numbers.
        held.sort_by(|a, b| b.0.total_cmp(&a.0).then((b.2 == input).cmp(&(a.2 == input))));
        let (mistakes, examples): (Vec<_>, Vec<_>) = held.into_iter().partition(|(.., is_wrong)| *is_wrong);
        let mut found = Vec::new();
        let mut offer = |similarity: f64, recalled: Recalled| found.push(Standpoint { recalled, similarity });
        examples
            .iter()
            .take(OFFERED_MAX)
            .for_each(|&(similarity, id, input, output, _)| offer(similarity, Recalled::Example { id, input, output }));
        mistakes
            .iter()
            .take(OFFERED_MAX)
            .for_each(|&(similarity, id, input, output, _)| offer(similarity, Recalled::Mistake { id, input, output }));
        if let Some(&(similarity, id, example, ..)) = examples.first() {
            let sql = "SELECT methods.* FROM methods JOIN method_sources ON method = id WHERE example = ? AND stage IN ('active', 'compiled')";
            let advice = format!(
                "SELECT advice.text FROM advice JOIN verified examples ON id = example
                WHERE space = ?1 AND advice.text IS NOT NULL AND {shown} ORDER BY abs(id - ?2) LIMIT 1"
            );
            if let Some(method) = self.store.rows(sql, [id.0], listed)?.pop()
                && self.store.readers().may_see(method.id, reader)?
            {
                offer(similarity, Recalled::Method { method, example });
            } else if let Some(text) = self.store.value(&advice, [space.0, id.0, reader.0])? {
                offer(similarity, Recalled::Advice { text: TextId(text) });
            }
        }
        Ok(found)
    }

    /// A candidate with ten cases may be called too: the answer counts as guided, and says what was computed.
    pub fn callable(&self, context: ContextId, input: TextId, reader: Reader) -> Result<Vec<(Listed, TextId, f64)>> {
        let vector = self.store.vectors().known_vector(input)?;
        let shown = is_shown_to("?4");
        let sql = format!("SELECT methods.id AS id, methods.context AS context, stage, body, imitates, is_approved, input, vector FROM examples JOIN vectors USING (input)
            JOIN method_sources ON example = examples.id AND NOT is_suspect JOIN methods ON methods.id = method
            WHERE space = ?1 AND {shown} AND (stage IN ('active', 'compiled') OR stage = 'candidate'
                AND (SELECT count(*) FROM method_sources own WHERE own.method = methods.id AND NOT own.is_suspect) >= ?2)
            ORDER BY examples.id DESC LIMIT ?3");
        let mut found = Vec::new();
        for near in self.store.space_index().nearby(context, input)? {
            found.extend(self.store.rows(&sql, [near.space.0, ACTIVE_CASES as i64, READ_MAX, reader.0], |row| {
                Ok((listed(row)?, TextId(row.get("input")?), short(dot(&vector_in(row, "vector")?, &vector))))
            })?);
        }
        found.sort_by(|a, b| b.2.total_cmp(&a.2));
        let mut seen = BTreeSet::new();
        let may_see = |(method, ..): &(Listed, _, _)| self.store.readers().may_see(method.id, reader).unwrap_or(false);
        Ok(found.into_iter().filter(|(method, ..)| seen.insert(method.id)).filter(may_see).take(NEARBY_MAX).collect())
    }
}
