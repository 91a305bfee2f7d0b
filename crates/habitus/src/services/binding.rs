//! Keeps the sensors' limits in step with the owner's facts and goals. It may need the embedder, so it is no part of a cycle.

use crate::backend::Models;
use crate::clock::Clock;
use crate::engine::Engine;
use anyhow::Result;
use habitus_cognition::classifier::LIMITS;
use habitus_cognition::sensors::bind;
use habitus_store::{Durability, Store};

#[derive(Clone, Copy)]
pub struct Binder<'a> {
    pub store: &'a Store,
    pub models: &'a Models,
    pub clock: Clock,
    pub engine: Engine<'a>,
}

impl Binder<'_> {
    pub fn catch_up(&self) -> Result<()> {
        let sensors = self.store.sensors();
        let Some(stamp) = sensors.new_stamp(self.clock.now())? else { return Ok(()) };
        let embed = |text: &str| self.models.embed_statements(&[text.to_owned()]).ok()?.pop();
        let limits = bind(&sensors.rules()?, &sensors.all()?, &embed, &|text| self.models.leaning(&LIMITS, text));
        self.engine
            .submit(Durability::Logged, |store| store.sensors().set_limits(&limits, &stamp).map(|()| None))
            .map(drop)
    }
}
