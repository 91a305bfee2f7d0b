//! The sensors, the limits that they are held to, and the history of their states.

use crate::Store;
use anyhow::Result;
use habitus_cognition::memory::belief::Belief;
use habitus_cognition::records::{Goal, RecordQuery, Reported};
use habitus_cognition::sensors::coincidence::{self, Timeline};
use habitus_cognition::sensors::episodes::{HISTORY, SLOT};
use habitus_cognition::sensors::{EntityState, Limit, Origin, READINGS_MIN, Rule, Sensor, Watched, may_be_a_limit};
use habitus_method::{BeliefId, GoalId, TextId};

/// Further entities are believed, and not watched.
const SENSORS_MAX: usize = 2_000;
const STAMP: &str = "limits_made_for";
const DAY_MILLIS: i64 = 86_400_000;
/// Of the latest.
const HAPPENINGS_MAX: i64 = 1_000;
const STATES_MAX: i64 = 5_000;

#[derive(Clone, Copy)]
pub struct Sensors<'a> {
    pub(crate) store: &'a Store,
}

impl Sensors<'_> {
    /// Keeps a report's texts, and makes a sensor of an entity that is new.
    pub fn keep(&self, EntityState { entity, state }: &EntityState) -> Result<Reported> {
        let (texts, records) = (self.store.texts(), self.store.records());
        let (id, about) = (texts.keep(&entity.id)?, texts.keep(&serde_json::to_string(entity)?)?);
        if self.store.count("SELECT 1 FROM sensors WHERE topic = ?", [id.0])? == 0
            && records.open_count::<Sensor>()? < SENSORS_MAX
        {
            records.file(&Sensor::new(id, texts.keep(&entity.name)?, about))?;
        }
        Ok(Reported { entity: id, about, state: texts.keep(state)? })
    }

    pub fn all(&self) -> Result<Vec<Watched>> {
        let watched = |sensor: Sensor| {
            Ok(Watched { entity: serde_json::from_str(&self.store.texts().text(sensor.about)?)?, sensor })
        };
        self.store.records().all_where("true", -1, [])?.into_iter().map(watched).collect()
    }

    pub fn has_due(&self, at: i64) -> Result<bool> {
        Ok(self.store.count("SELECT 1 FROM sensors WHERE due <= ? LIMIT 1", [at])? > 0)
    }

    /// What the limits depend on, if that has changed since they were made. Usual amounts are read again each day.
    pub fn new_stamp(&self, now: i64) -> Result<Option<String>> {
        if self.store.count("SELECT 1 FROM sensors LIMIT 1", [])? == 0 {
            return Ok(None);
        }
        let sql = "SELECT format('%s %s %s', (SELECT count(*) || ':' || total(belief) FROM recallable WHERE is_fact),
            (SELECT count(*) || ':' || total(id) FROM goals WHERE is_open), (SELECT count(*) || ':' || max(id) || ':' || total(body ->> 'reports' >= ?) FROM sensors))";
        let counts: String = self.store.value(sql, [READINGS_MIN])?.unwrap_or_default();
        let stamp = format!("{counts} {} {}", now / DAY_MILLIS, self.store.erasure().forgettings()?);
        Ok((self.store.settings().setting(STAMP)?.as_ref() != Some(&stamp)).then_some(stamp))
    }

    /// The facts and goals that may set a limit, in the order in which they were said.
    pub fn rules(&self) -> Result<Vec<Rule>> {
        let sql = "SELECT belief, texts.body FROM recallable JOIN beliefs ON beliefs.id = belief JOIN texts ON texts.id = text
            WHERE is_fact AND beliefs.body ->> 'followed_by' IS NULL ORDER BY said_at, belief";
        let mut rules = self
            .store
            .rows(sql, [], |row| Ok(Rule { origin: Origin::Fact(BeliefId(row.get(0)?)), text: row.get(1)? }))?;
        for goal in self.store.records().find_all::<Goal>(RecordQuery::Open)? {
            rules.push(Rule { origin: Origin::Goal(goal.id), text: self.store.texts().text(goal.text)? });
        }
        rules.retain(|rule| may_be_a_limit(&rule.text));
        Ok(rules)
    }

    pub fn limits(&self) -> Result<Vec<Limit>> {
        self.store.records().all_where("true", -1, [])
    }

    /// A sensor whose limits change is looked at in the next cycle.
    pub fn set_limits(&self, limits: &[Limit], stamp: &str) -> Result<()> {
        let old = Vec::from_iter(self.limits()?.into_iter().map(|own| Limit { id: 0, ..own }));
        self.store.change("DELETE FROM limits", [])?;
        for limit in limits {
            self.store.records().file(limit)?;
            if !old.contains(limit) {
                self.store
                    .change("UPDATE sensors SET body = json_set(body, '$.due', 0) WHERE topic = ?", [limit.topic.0])?;
            }
        }
        self.store.settings().set(STAMP, stamp)
    }

    pub fn measured_goals(&self) -> Result<Vec<GoalId>> {
        let sql = "SELECT DISTINCT body ->> '$.origin.goal' AS goal FROM limits WHERE goal IS NOT NULL ORDER BY goal";
        Ok(self.store.ids(sql, [])?.into_iter().map(GoalId).collect())
    }

    /// In order. Of amounts that come faster than the slots in which they are compared, each slot's last.
    pub fn states(&self, sensor: &Sensor, now: i64) -> Result<Vec<(i64, String)>> {
        let sql = "SELECT at, body FROM (SELECT max(at) AS at, state FROM observations WHERE entity = ? AND at BETWEEN ? AND ?
            GROUP BY at / ? ORDER BY at DESC LIMIT ?) JOIN texts ON id = state WHERE body IS NOT NULL ORDER BY at";
        let step = if sensor.amount.is_some() { SLOT / 2 } else { 1 };
        self.store.rows(sql, [sensor.topic.0, now - HISTORY, now, step, STATES_MAX], |row| Ok(row.try_into()?))
    }

    /// What was believed of an entity at a time, or else first.
    pub fn belief_at(&self, sensor: &Sensor, at: i64) -> Result<Option<Belief>> {
        let then = "id = (SELECT id FROM beliefs WHERE topic = (SELECT topic FROM beliefs WHERE text = ?1 ORDER BY said_at DESC LIMIT 1)
            ORDER BY said_at > ?2, abs(said_at - ?2) LIMIT 1)";
        Ok(self.store.records().all_where(then, 1, [sensor.text.0, at])?.pop())
    }

    /// The latest facts, and reports of no entity, since a time.
    pub fn remarks_since(&self, at: i64, most: u32) -> Result<Vec<Belief>> {
        let said = "id IN (SELECT belief FROM recallable) AND said_at >= ? AND body ->> 'kind' != 'hypothesis'
            AND (body ->> 'kind' = 'fact' OR body ->> 'source' NOT IN (SELECT topic FROM sensors))";
        self.store.records().all_where(said, most.into(), [at])
    }

    pub fn timeline(&self, cause: TextId, effect: TextId, now: i64) -> Result<Timeline> {
        let times = |sign: TextId| {
            let sql = "SELECT at FROM observations WHERE sign = ? AND at BETWEEN ? AND ? ORDER BY at DESC LIMIT ?";
            self.store
                .ids(sql, [sign.0, now - coincidence::HISTORY, now, HAPPENINGS_MAX])
                .map(|times| Vec::from_iter(times.into_iter().rev()))
        };
        let (causes, effects) = (times(cause)?, times(effect)?);
        // Most pairs have met too seldom, and need no more.
        if causes.len().min(effects.len()) < coincidence::FOLLOWED_MIN {
            return Ok(Timeline::default());
        }
        let sql = "SELECT min(at), count(DISTINCT sign) FROM observations INDEXED BY signs_by_time WHERE sign IS NOT NULL AND at >= ?";
        let all = self.store.rows(sql, [now - coincidence::HISTORY], |row| Ok(<(i64, i64)>::try_from(row)?))?;
        Ok(Timeline { causes, effects, start: all[0].0, kinds: all[0].1 as usize })
    }
}
