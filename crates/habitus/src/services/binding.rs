//! Keeps the sensors' limits in step with the owner's facts and goals. It may need the embedder, so it is no part of a cycle.

use crate::backend::Models;
use crate::clock::Clock;
use crate::engine::Engine;
use anyhow::Result;
use habitus_cognition::classifier::LIMITS;
use habitus_cognition::sensors::bind;
use habitus_store::{Durability, Store};
use std::cell::RefCell;
use std::collections::HashMap;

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
        // Each limit is compared with the same names.
        let known = RefCell::new(HashMap::new());
        let vector = |text: &String| self.models.embed_statements(std::slice::from_ref(text)).ok()?.pop();
        let embed = |text: &str| known.borrow_mut().entry(text.to_owned()).or_insert_with_key(vector).clone();
        let limits = bind(&sensors.rules()?, &sensors.all()?, &embed, &|text| self.models.leaning(&LIMITS, text));
        self.engine
            .submit(Durability::Logged, |store| store.sensors().set_limits(&limits, &stamp).map(|()| None))
            .map(drop)
    }
}
