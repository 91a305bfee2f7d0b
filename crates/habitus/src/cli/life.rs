//! What the commands of the mind's life share: thinking before and after, lists, and notices.

use super::Session;
use super::mind_args::ListingArgs;
use crate::report::records::{self, View};
use crate::services::{Prompting, Services};
use anyhow::Result;
use habitus_cognition::records::{Notification, Record, RecordQuery};
use serde_json::Value;
use std::io::IsTerminal;

/// A field on one line, with nothing in it that a terminal would act on.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.replace(char::is_control, " "))
}

/// To the minute.
pub fn time(value: &Value) -> String {
    plain(value).chars().take(16).collect::<String>().replace('T', " ")
}

/// With no server running, the mind lives only while a command does.
pub fn catch_up_on_life(services: &Services) -> Result<()> {
    services.life().think(Prompting::Command)?;
    services.actor().send_notifications(crate::report::records::notification)?;
    services.actor().act()
}

pub fn listed<T: Record, V>(services: &Services, listing: &ListingArgs, view: View<T, V>) -> Result<Vec<V>> {
    let store = &services.store;
    store.records().latest::<T>(listing.latest.limit, !listing.all)?.iter().map(|record| view(store, record)).collect()
}

fn mark_seen(services: &Services, notifications: &[Notification]) -> Result<()> {
    let store = &services.store;
    notifications
        .iter()
        .filter(|own| !own.is_seen)
        .try_for_each(|own| store.records().file(&Notification { is_seen: true, ..own.clone() }).map(drop))
}

pub fn notifications(session: &Session, most: u32) -> Result<()> {
    catch_up_on_life(&session.services)?;
    let latest: Vec<Notification> = session.services.store.records().latest(most, false)?;
    let view = |own: &Notification| {
        let mut fields = records::notification(&session.services.store, own)?;
        fields["new"] = (!own.is_seen).into();
        Ok(fields)
    };
    let line = |own: &Value| {
        format!("{} {}  {}", if own["new"] == true { "*" } else { " " }, time(&own["at"]), plain(&own["text"]))
    };
    session.show_all(&latest.iter().map(view).collect::<Result<Vec<_>>>()?, "There are no notifications.", line)?;
    mark_seen(&session.services, &latest)
}

/// A person at a terminal gets all that is unseen. A script gets what it set off, which stays unseen.
pub fn tell_of_notifications(services: &Services, after: i64) -> Result<()> {
    let is_watched = std::io::stderr().is_terminal();
    let mut unseen: Vec<Notification> = services.store.records().find_all(RecordQuery::Open)?;
    unseen.retain(|own| is_watched || own.id > after);
    for notification in &unseen {
        eprintln!("notice: {}", plain(&services.store.records().spelled(&notification.line)?.into()));
    }
    if is_watched {
        mark_seen(services, &unseen)?;
    }
    if services.store.records().last_id::<Notification>()? > after {
        services.actor().send_notifications(crate::report::records::notification)
    } else {
        Ok(())
    }
}
