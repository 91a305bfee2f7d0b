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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::migrations::MIGRATIONS;
    use habitus_method::contexts::Mode;

    fn in_room(room: &str) -> Conversation {
        let turns = vec![(Role::System, format!("Be brief.\nYou are in area {room}."))];
        Conversation { tools: Some(r#"{"tools":true}"#.to_owned()), ..Conversation::of(turns) }
    }

    #[test]
    fn the_rooms_of_a_house_become_one_context_with_all_their_examples() -> Result<()> {
        let old = Store::configured(rusqlite::Connection::open_in_memory()?)?;
        MIGRATIONS[..5].iter().try_for_each(|migration| old.db.execute_batch(migration))?;
        old.db.execute_batch(&format!(
            "PRAGMA user_version = 5; PRAGMA application_id = {}",
            crate::migrations::APPLICATION_ID
        ))?;
        crate::migrations::index_texts(&old)?;
        let (contexts, text) = (old.contexts(), old.texts().keep("lights on")?);
        for (room, mode) in [("Hall", Mode::Approve), ("Study", Mode::Auto)] {
            let context = contexts.keep_context(&in_room(room))?;
            contexts.set_mode(context, Some(mode))?;
            old.db.execute_batch(&format!(
                "INSERT INTO examples (context, conversation, input, output, status, batch, model, fingerprint)
                    VALUES ({context}, {text}, {text}, {text}, 'taught', 1, NULL, NULL), ({context}, {text}, {text}, {text}, 'observed', 1, 'm', x'01');
                INSERT INTO imitations (context, model, observed) VALUES ({context}, 'm', 1);
                INSERT INTO parts VALUES ({context}, {context}, '', 'call On ', '{{\"disabled\":{}}}');",
                room == "Study"
            ))?;
        }
        crate::migrations::migrate(&old)?;
        let house = contexts.find_context(&in_room("Attic").masked())?.expect("rooms share a context");
        assert_eq!((contexts.taught_contexts()?, contexts.mode(house)?), (vec![house], Some(Mode::Approve)));
        assert_eq!((old.examples().cases(house, 0)?.len(), old.replies().imitations(house)?[0].observed), (2, 1));
        assert!(old.fits().part(house, "", "call On ")?.is_some_and(|(_, steering)| steering.disabled));
        Ok(())
    }
}
