//! What the owner does to spaces.

use super::memory::checked;
use super::upgrade::Upgrade;
use crate::backend::Models;
use crate::clock::Clock;
use crate::engine::Engine;
use crate::filing::ContextFinder;
use crate::training::{Embeddings, check_embedder};
use anyhow::{Result, bail, ensure};
use habitus_cognition::spaces::SpaceStanding;
use habitus_cognition::spaces::graph::{Edge, EdgeAuthor, EdgeKind};
use habitus_core::cycle::{Event, recognize};
use habitus_method::conversation::Conversation;
use habitus_method::{ContextId, Error, SpaceId};
use habitus_store::Store;
use std::sync::Arc;

const NAME_CHARS_MAX: usize = 80;

pub enum SpaceChange {
    /// With no name, it keeps the one that it has.
    Promote(Option<String>),
    Dismiss,
    Archive,
    Restore,
    MergeInto(SpaceId),
    /// Undoes the last merge into it.
    Unmerge,
    Link(EdgeKind, SpaceId, f64),
    Unlink(Option<EdgeKind>, SpaceId),
}

pub struct NewSpace<'a> {
    pub name: &'a str,
    /// More words to seed its centroid with.
    pub about: Option<&'a str>,
    pub parent: Option<SpaceId>,
    /// By default its parent's, or else the one with no instructions.
    pub context: Option<ContextId>,
}

pub fn checked_name(name: &str) -> Result<&str> {
    let name = checked(name, "a name")?;
    let is_fit = name.chars().count() <= NAME_CHARS_MAX && !name.contains(char::is_control);
    ensure!(is_fit, Error::refused(format!("a name must be one line of at most {NAME_CHARS_MAX} characters")));
    ensure!(name.parse::<i64>().is_err(), Error::refused("a name cannot be a number, which would be read as an id"));
    Ok(name)
}

fn link(store: &Store, from: SpaceId, kind: EdgeKind, to: SpaceId, weight: f64) -> Result<()> {
    ensure!(weight > 0.0 && weight <= 1.0, Error::refused("a weight must be above 0, and at most 1"));
    store.owned_spaces().check_pair(from, to)?;
    let mut ancestors = if kind == EdgeKind::ContainedBy { vec![to] } else { Vec::new() };
    while let Some(ancestor) = ancestors.pop() {
        ensure!(ancestor != from, Error::refused(format!("space {to} is inside space {from} already")));
        let is_a_parent = |edge: &Edge| (edge.from, edge.kind, edge.by) == (ancestor, kind, EdgeAuthor::Owner);
        ancestors.extend(store.edges().edges_of(ancestor)?.into_iter().filter(is_a_parent).map(|edge| edge.to));
        ensure!(ancestors.len() < 1_000, Error::refused(format!("the spaces above space {to} form a circle")));
    }
    match kind {
        EdgeKind::Feeds => store.edges().unlink(from, to, Some(EdgeKind::Inhibits))?,
        EdgeKind::Inhibits => store.edges().unlink(from, to, Some(EdgeKind::Feeds))?,
        EdgeKind::ContainedBy | EdgeKind::Overlaps => 0,
    };
    store.edges().link(Edge { from, to, kind, weight, by: EdgeAuthor::Owner }).map(drop)
}

#[derive(Clone, Copy)]
pub struct SpaceEditor<'a> {
    pub store: &'a Store,
    pub models: &'a Arc<Models>,
    pub clock: Clock,
    pub embeddings: Embeddings<'a>,
    pub engine: Engine<'a>,
    pub upgrade: Upgrade<'a>,
}

impl SpaceEditor<'_> {
    /// By its id, its name, or the keywords that it is listed by.
    pub fn space_named(&self, name: &str) -> Result<SpaceId> {
        if let Ok(id) = name.trim().parse() {
            return Ok(self.store.spaces().space(SpaceId(id))?.id);
        }
        if let Some(space) = self.store.owned_spaces().spaces_named(name)?.first() {
            return Ok(space.id);
        }
        let mut listed = Vec::new();
        for standing in [None, Some(SpaceStanding::Archived)] {
            for space in self.store.spaces().spaces(standing, u32::MAX)? {
                if self.store.spaces().label(&space)? == name.trim().to_lowercase() {
                    listed.push(space.id);
                }
            }
        }
        match (&listed[..], habitus_text::display::excerpt(name)) {
            ([only], _) => Ok(*only),
            ([], name) => {
                bail!(Error::not_found(format!("space named {name}")).hint("`habitus space list` shows them"))
            }
            ([one, other, ..], name) => {
                bail!(Error::refused(format!("spaces {one} and {other} are both listed as {name}")).hint("give an id"))
            }
        }
    }

    /// Says whether an archived space of that name has returned in its place.
    pub fn create_space(&self, new: &NewSpace) -> Result<(SpaceId, bool)> {
        let (name, now) = (checked_name(new.name)?, self.clock.now());
        let about = new.about.filter(|about| !about.trim().is_empty()).map(|about| checked(about, "a description"));
        let seed = about.transpose()?.map_or(name.to_owned(), |about| format!("{name}: {about}"));
        self.upgrade.catch_up()?;
        self.embeddings.vectors(&[&seed])?;
        let mut made = (SpaceId(0), false);
        self.engine.command(|store| {
            let parent = new.parent.map(|id| store.spaces().space(id)).transpose()?;
            let context = match new.context.or(parent.as_ref().map(|parent| parent.context)) {
                Some(id) if store.contexts().context(id).is_err() => bail!(Error::not_found(format!("context {id}"))),
                Some(id) => id,
                None => store.contexts().keep_context(&Conversation::single(None, "").context(false))?,
            };
            made = store.owned_spaces().create_space(context, name, store.texts().keep(&seed)?, now)?;
            parent.map(|parent| link(store, made.0, EdgeKind::ContainedBy, parent.id, 1.0)).transpose()?;
            Ok(Event::SpaceSteered { space: made.0, action: if made.1 { "restore" } else { "create" }.to_owned() })
        })?;
        Ok(made)
    }

    /// Returns the space that is left, or that has come back.
    pub fn change_space(&self, id: SpaceId, change: &SpaceChange) -> Result<SpaceId> {
        self.upgrade.catch_up()?;
        let (mut kept, now) = (if let SpaceChange::MergeInto(heir) = change { *heir } else { id }, self.clock.now());
        let space = self.store.spaces().space(kept)?;
        // A space must be the owner's, or the next dream might undo the change.
        let name = match change {
            SpaceChange::Promote(Some(name)) => Some(checked_name(name)?.to_owned()),
            SpaceChange::Promote(None) | SpaceChange::Restore | SpaceChange::MergeInto(_) => {
                let own = self.store.spaces().label(&space)?;
                let is_taken = self.store.owned_spaces().namesake(kept, &own)?.is_some();
                Some(if is_taken { format!("{own} ({kept})") } else { own })
            }
            _ => None,
        };
        name.as_ref().map(|name| self.embeddings.vectors(&[name])).transpose()?;
        self.engine.command(|store| {
            let standing = store.spaces().space(id)?.standing;
            let (action, done) = match *change {
                SpaceChange::Restore if standing != SpaceStanding::Archived => {
                    bail!(Error::refused(format!("space {id} is not archived")))
                }
                SpaceChange::Promote(_) | SpaceChange::Archive if standing == SpaceStanding::Archived => {
                    bail!(
                        Error::refused(format!("space {id} is archived")).hint(format!("`habitus space restore {id}`"))
                    )
                }
                SpaceChange::Dismiss if standing.is_owners() => {
                    bail!(Error::refused(format!("space {id} is yours, and no suggestion")))
                }
                SpaceChange::Promote(_) => (if standing.is_owners() { "rename" } else { "promote" }, Ok(())),
                SpaceChange::Restore => ("restore", Ok(())),
                SpaceChange::Dismiss => ("dismiss", store.owned_spaces().set_standing(id, SpaceStanding::Dismissed)),
                SpaceChange::Archive => ("archive", store.owned_spaces().set_standing(id, SpaceStanding::Archived)),
                SpaceChange::MergeInto(heir) => ("merge", store.owned_spaces().merges().merge(id, heir)),
                SpaceChange::Unmerge => ("unmerge", store.owned_spaces().merges().undo(id).map(|back| kept = back)),
                SpaceChange::Link(kind, to, weight) => ("link", link(store, id, kind, to, weight)),
                SpaceChange::Unlink(kind, to) if store.edges().unlink(id, to, kind)? > 0 => ("unlink", Ok(())),
                SpaceChange::Unlink(_, to) => {
                    bail!(Error::not_found(format!("such edge from space {id} to space {to}")))
                }
            };
            done?;
            name.as_ref().map(|name| store.owned_spaces().name_space(kept, name, now)).transpose()?;
            let action = match change {
                SpaceChange::MergeInto(to) => format!("{action} into space {to}"),
                SpaceChange::Link(_, to, _) | SpaceChange::Unlink(_, to) => format!("{action} with space {to}"),
                _ => action.to_owned(),
            };
            Ok(Event::SpaceSteered { space: id, action })
        })?;
        Ok(kept)
    }

    /// The spaces that a request would be recognized in, with its memberships. Nothing is stored.
    pub fn find_spaces(&self, request: &Conversation) -> Result<Vec<(SpaceId, f64)>> {
        self.upgrade.catch_up()?;
        check_embedder(self.store, self.models)?;
        let Some((context, input)) = ContextFinder(self.store).known_reading(request)? else { return Ok(Vec::new()) };
        let nearby = self.store.space_index().near_vector(context, &self.models.embed(&[input])?.concat())?;
        Ok(recognize(&nearby, self.clock.now())
            .into_iter()
            .map(|(near, membership)| (near.space, membership))
            .collect())
    }
}
