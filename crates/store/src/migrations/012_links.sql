-- A later fact that may correct an earlier one. They are recalled together.
CREATE TABLE links (
    earlier INTEGER NOT NULL REFERENCES beliefs ON DELETE CASCADE,
    later INTEGER NOT NULL REFERENCES beliefs ON DELETE CASCADE,
    likeness REAL NOT NULL,
    change REAL NOT NULL, -- the chance that the later is a change
    is_a_reply INTEGER NOT NULL, -- it was said right after the earlier was stated or recalled
    PRIMARY KEY (earlier, later)
) STRICT, WITHOUT ROWID;
CREATE INDEX links_by_later ON links (later);

-- A turn of a chat is embedded without its speaker, so all beliefs are embedded again, and linked on the way.
DELETE FROM belief_vectors;
UPDATE recallable SET is_embedded = 0;
ALTER TABLE belief_vectors ADD COLUMN turn TEXT NOT NULL DEFAULT '{}'; -- `memory/turns.rs` has the fields
