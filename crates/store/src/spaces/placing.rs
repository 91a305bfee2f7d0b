//! Puts requests and examples in spaces as they come.

use super::{Space, Store, space};
use anyhow::Result;
use habitus_cognition::spaces::{Plasticity, SpaceStanding};
use habitus_method::{ContextId, ExampleId, RequestId, SpaceId, TextId};

const PLACED_THROUGH: &str = "placed_through";

/// An example or a request that is in no space yet.
pub struct Unplaced {
    example: Option<ExampleId>,
    context: ContextId,
    pub input: TextId,
    is_a_success: bool,
    /// For a judged answer of the model's: whether it was right, and how much that surprised.
    outcome: Option<(bool, f64)>,
}

#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub(crate) store: &'a Store,
}

impl Placement<'_> {
    fn space_holding(&self, context: ContextId, input: TextId) -> Result<Option<Space>> {
        let sql = "SELECT spaces.* FROM space_sources JOIN spaces ON id = space WHERE input = ? AND +context = ? AND standing != 'archived'";
        Ok(self.store.rows(sql, [input.0, context.0], space)?.pop())
    }

    /// An input moves a centroid again only by what it has gained in weight.
    fn join(&self, space: &mut Space, input: TextId, (is_a_success, surprise): (bool, f64), now: i64) -> Result<()> {
        let sql = "SELECT count(*) FROM (SELECT 1 FROM space_sources WHERE space = ? LIMIT ?)";
        let members = self.store.count(sql, [space.id.0, Plasticity::SETTLED as i64])?;
        let weight = Plasticity::of(members).weight(is_a_success, surprise);
        let before: Option<f64> = self
            .store
            .value("SELECT weight FROM space_sources WHERE space = ? AND input = ?", [space.id.0, input.0])?;
        let sql = "INSERT INTO space_sources VALUES (?1, ?2, ?3, 0, ?4, NULL) ON CONFLICT DO UPDATE SET weight = max(weight, ?3), at = ?4";
        self.store.change(sql, (space.id.0, input.0, weight, now))?;
        space.centroid.absorb(&self.store.vectors().known_vector(input)?, (weight - before.unwrap_or(0.0)).max(0.0));
        space.has_news |= before.is_none();
        self.store.spaces().save_space(space)
    }

    pub fn place_request(&self, context: ContextId, input: TextId, id: Option<SpaceId>, now: i64) -> Result<()> {
        let recognized = id.map(|id| self.store.spaces().find_space(id)).transpose()?.flatten();
        let known =
            self.space_holding(context, input)?.or(recognized.filter(|own| own.standing != SpaceStanding::Archived));
        let mut space = known.map_or_else(|| self.store.spaces().new_space(context), Ok)?;
        space.region.note_use(now);
        self.join(&mut space, input, (false, 0.0), now)
    }

    /// Only those whose input has at most so many bytes.
    pub fn unplaced(&self, most: usize, bytes_max: u32) -> Result<Vec<Unplaced>> {
        let sql = "SELECT examples.id, examples.context, examples.input, status,
                iif(path = 'guided' AND method IS NULL AND status != 'corrected', confidence, NULL)
            FROM examples LEFT JOIN requests ON requests.id = request
            WHERE space IS NULL AND status IN ('taught', 'confirmed', 'corrected', 'wrong')
              AND (SELECT hash IS NOT NULL AND octet_length(body) <= ? FROM texts WHERE id = examples.input)
            ORDER BY examples.id LIMIT ?";
        self.store.rows(sql, [bytes_max.into(), most as i64], |row| {
            let (id, context, input, status, forecast): (_, _, _, String, Option<f64>) = row.try_into()?;
            let is_a_success = status != "wrong";
            Ok(Unplaced {
                example: Some(ExampleId(id)),
                context: ContextId(context),
                input: TextId(input),
                is_a_success,
                outcome: forecast.map(|forecast| (is_a_success, (f64::from(is_a_success) - forecast).abs())),
            })
        })
    }

    /// The latest requests that went to the model without being embedded, and the last request of all.
    /// Older ones are passed over, so that a busy server does not fall ever further behind. So are six in seven from a
    /// context whose last thousand replies have taught no code, and that has no verified example,
    /// since embedding them would be most of its cost.
    pub fn unplaced_requests(&self, most: usize) -> Result<(Vec<Unplaced>, RequestId)> {
        let through = self.store.count("SELECT max(id) FROM requests", [])? as i64;
        let after =
            self.store.count("SELECT cast(value AS INTEGER) FROM settings WHERE name = ?", [PLACED_THROUGH])? as i64;
        let sql = "SELECT * FROM (SELECT max(requests.id) AS latest, context, input FROM requests JOIN texts ON texts.id = conversation
            WHERE requests.id > ? AND requests.id <= ? AND path IN ('guided', 'declined') AND body ->> '$.turns[#-1][0]' = 'user'
              AND NOT EXISTS (SELECT 1 FROM space_sources WHERE input = requests.input)
              AND (input % 7 = 0 OR context NOT IN (SELECT context FROM imitations WHERE observed > fruitful + 1000
                AND NOT EXISTS (SELECT 1 FROM verified WHERE context = imitations.context)))
            GROUP BY context, input ORDER BY latest DESC LIMIT ?) ORDER BY latest";
        let requests = self.store.rows(sql, [after, through, most as i64], |row| {
            let (context, input) = (ContextId(row.get(1)?), TextId(row.get(2)?));
            Ok(Unplaced { example: None, context, input, is_a_success: false, outcome: None })
        })?;
        Ok((requests, RequestId(through)))
    }

    pub fn note_placed_through(&self, request: RequestId) -> Result<()> {
        self.store.settings().set(PLACED_THROUGH, &request.to_string())
    }

    /// Puts each in the nearest space that holds it, or in a new one. Warmth plays no part.
    pub fn place(&self, all: &[Unplaced], now: i64) -> Result<()> {
        for item in all {
            // It has been forgotten meanwhile.
            let Some(vector) = self.store.vectors().vector(item.input)? else { continue };
            let home = match self.space_holding(item.context, item.input)? {
                None => {
                    let near = self.store.space_index().nearest(item.context, &vector)?;
                    near.into_iter().find(|(space, distance)| space.region.holds(*distance)).map(|(space, _)| space)
                }
                holding => holding,
            };
            let space = &mut home.map_or_else(|| self.store.spaces().new_space(item.context), Ok)?;
            item.outcome.into_iter().for_each(|(was_right, _)| space.region.note_outcome(was_right));
            self.join(space, item.input, (item.is_a_success, item.outcome.map_or(0.0, |(_, surprise)| surprise)), now)?;
            self.store
                .change("UPDATE examples SET space = ? WHERE id = ?", (space.id.0, item.example.map(|id| id.0)))?;
        }
        Ok(())
    }
}
