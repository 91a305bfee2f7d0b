//! Format 1 had a context for each room of a house. This moves all that they hold into the one that rooms share.

use crate::Store;
use anyhow::Result;
use habitus_method::ContextId;
use habitus_method::conversation::{Conversation, Role};
use habitus_method::home_assistant::mask_room;

/// The tables of format 6 that have one row for something of a context. The shared context's own row wins.
const KEYED: [&str; 3] = ["anchors", "imitations", "parts"];
const OTHERS: [&str; 8] =
    ["calls", "examples", "methods", "past_spending", "past_traffic", "requests", "rounds", "spaces"];

fn shared_by_rooms(definition: &Conversation) -> Conversation {
    let masked =
        |(role, text): &(Role, String)| (*role, if *role == Role::System { mask_room(text) } else { text.clone() });
    Conversation { turns: definition.turns.iter().map(masked).collect(), ..definition.clone() }
}

pub fn merge(store: &Store) -> Result<()> {
    for room in store.ids("SELECT id FROM contexts", [])? {
        // A definition that was erased names no room.
        let Ok(definition) = store.contexts().context(ContextId(room)) else { continue };
        let shared = shared_by_rooms(&definition);
        if definition.offers_tools() && shared != definition {
            move_all(store, room, store.contexts().keep_context(&shared)?.0)?;
        }
    }
    Ok(())
}

fn move_all(store: &Store, room: i64, house: i64) -> Result<()> {
    let keyed = KEYED.map(|table| format!("UPDATE OR IGNORE {table} SET context = {house} WHERE context = {room}; DELETE FROM {table} WHERE context = {room};"));
    let others = OTHERS.map(|table| format!("UPDATE {table} SET context = {house} WHERE context = {room};"));
    let (keyed, others) = (keyed.concat(), others.concat());
    // Where a room and the house differ, the more careful setting holds.
    Ok(store.db.execute_batch(&format!(
        "UPDATE contexts SET revision = revision + 1, is_frame = (SELECT is_frame FROM contexts WHERE id = {room}),
            mode = coalesce((SELECT mode FROM contexts WHERE id IN ({room}, {house}) AND mode != 'auto'
                ORDER BY instr('off shadow approve', mode)), mode) WHERE id = {house};
        UPDATE contexts SET is_frame = 0, mode = NULL WHERE id = {room};
        UPDATE parts SET steering = json_set(steering, '$.disabled', json('true')) WHERE context = {house}
            AND (model, key) IN (SELECT model, key FROM parts WHERE context = {room} AND steering ->> 'disabled');
        UPDATE examples SET status = 'lapsed' WHERE context = {room} AND status = 'observed'
            AND (model, fingerprint) IN (SELECT model, fingerprint FROM examples WHERE context = {house} AND status = 'observed');
        UPDATE requests SET home = {house} WHERE home = {room};
        {keyed} {others}
        UPDATE imitations SET observed = max(observed, (SELECT count(*) FROM examples
            WHERE context = {house} AND status = 'observed' AND model = imitations.model)) WHERE context = {house};"
    ))?)
}
