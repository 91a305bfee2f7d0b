-- The requests that wait for a job. Earlier formats had them in the state, where none outlives its process.
CREATE TABLE waiting (
    request INTEGER PRIMARY KEY,
    since INTEGER NOT NULL,
    body TEXT NOT NULL
) STRICT;

-- What a request to the Responses API added to its chain, with the response.
CREATE TABLE responses (
    request INTEGER PRIMARY KEY REFERENCES requests ON DELETE CASCADE,
    id TEXT NOT NULL UNIQUE,
    holder TEXT NOT NULL, -- the key that may read it; none once it is deleted
    body INTEGER NOT NULL REFERENCES texts
) STRICT;

-- The era of the texts that came after it. Long texts end an era before its 1,000 cycles are up.
ALTER TABLE snapshots ADD COLUMN era INTEGER NOT NULL DEFAULT 0;
UPDATE snapshots SET era = cycle / 1000;

-- A long request is now embedded by its ends, so the vectors that were made of all of it no longer compare.
UPDATE examples SET space = NULL WHERE input IN (SELECT id FROM texts WHERE octet_length(body) > 1024);
INSERT OR REPLACE INTO settings SELECT 'must_relearn', 'yes' WHERE EXISTS (SELECT 1 FROM fits)
    AND EXISTS (SELECT 1 FROM vectors JOIN texts ON texts.id = input WHERE octet_length(body) > 1024);
DELETE FROM vectors WHERE input IN (SELECT id FROM texts WHERE octet_length(body) > 1024);
