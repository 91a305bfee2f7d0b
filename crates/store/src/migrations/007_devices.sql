
-- The wordings whose call failed after an answer without the model. It holds digests, and no text.
CREATE TABLE stops (
    wording INTEGER PRIMARY KEY, -- a digest of the words and the call
    is_lifted INTEGER NOT NULL,
    examples_through INTEGER NOT NULL, -- a verified example after this one is new evidence
    told_at INTEGER NOT NULL
) STRICT;

-- The devices and areas whose loss the owner has been told of, by a digest of the name.
CREATE TABLE missing_devices (name INTEGER PRIMARY KEY) STRICT;

-- Commands now keep their rooms and devices.
INSERT OR REPLACE INTO settings SELECT 'must_relearn', 'yes' WHERE EXISTS (SELECT 1 FROM fits);
