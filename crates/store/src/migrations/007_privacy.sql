-- Whose a request is, with its reply and the examples that feedback made of it.
ALTER TABLE requests ADD COLUMN caller INTEGER REFERENCES texts; -- a client's key and end user, or NULL for the owner
ALTER TABLE requests ADD COLUMN reader INTEGER NOT NULL DEFAULT -1; -- who may be shown it; -1 is the owner
ALTER TABLE requests ADD COLUMN is_shared INTEGER NOT NULL DEFAULT 0; -- the owner confirmed or corrected it, for all
-- Earlier formats name no caller. Only the owner's own talk was listened to, so all else may be an end user's.
UPDATE requests SET is_shared = 1 WHERE id IN (SELECT request FROM verified)
    AND id NOT IN (SELECT request FROM belief_uses)
    AND (SELECT body ->> 'hears' FROM events WHERE events.id = requests.id) IS NOT NULL;

-- A model's reply after a tool may outlast its request, so it names the caller too.
ALTER TABLE rounds ADD COLUMN caller INTEGER REFERENCES texts;
ALTER TABLE rounds ADD COLUMN reader INTEGER; -- a named end user

ALTER TABLE contexts ADD COLUMN unstored INTEGER NOT NULL DEFAULT 0; -- requests that asked not to be stored

-- The counts by which an imitation's requests become audits. `crates/core/src/audit.rs` describes them.
CREATE TABLE strata (
    method INTEGER NOT NULL, -- from `methods` or `parts`
    stratum INTEGER NOT NULL, -- the bucket of an answer, -1 for all of them, or -2 for the unusual ones
    since INTEGER NOT NULL,
    owed INTEGER NOT NULL,
    PRIMARY KEY (method, stratum)
) STRICT, WITHOUT ROWID;

ALTER TABLE spot_checks ADD COLUMN answer INTEGER REFERENCES texts; -- for an audit, what the method would have said
ALTER TABLE spot_checks ADD COLUMN is_reviewed INTEGER NOT NULL DEFAULT 0; -- a dissent that was told or paid off
UPDATE spot_checks SET is_reviewed = 1 WHERE NOT agreed;
CREATE INDEX spot_checks_by_method ON spot_checks (method, request);
CREATE INDEX open_dissents ON spot_checks (method) WHERE NOT agreed AND NOT is_reviewed;

-- The verdicts on a request that the owner gave, by their events. A client cannot take those back.
CREATE TABLE owners_verdicts (
    request INTEGER NOT NULL REFERENCES requests ON DELETE CASCADE,
    batch INTEGER NOT NULL,
    PRIMARY KEY (request, batch)
) STRICT, WITHOUT ROWID;
