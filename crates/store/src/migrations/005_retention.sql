-- The thousand of cycles in which a text last came.
ALTER TABLE texts ADD COLUMN era INTEGER NOT NULL DEFAULT 0;
-- An estimate, as though texts had come at an even pace.
UPDATE texts SET era = coalesce((SELECT max(number) FROM cycles), 0) * id / (SELECT max(id) FROM texts) / 1000;

ALTER TABLE requests ADD COLUMN came_at INTEGER; -- set when its cycles expire
CREATE INDEX queued_spot_checks ON spot_checks (request) WHERE reply IS NULL;

-- The totals of the requests and calls that have expired. Context 0 stands for those that have expired too.
CREATE TABLE past_traffic (
    context INTEGER NOT NULL,
    path TEXT NOT NULL,
    requests INTEGER NOT NULL,
    model_calls INTEGER NOT NULL,
    held_back INTEGER NOT NULL, -- in shadow mode
    agreed INTEGER NOT NULL,
    cut INTEGER NOT NULL
) STRICT;

CREATE TABLE past_spending (
    is_own INTEGER NOT NULL, -- calls that habitus made for itself, or else calls that it spared
    context INTEGER NOT NULL,
    model TEXT NOT NULL,
    calls INTEGER NOT NULL,
    prompt_tokens REAL NOT NULL,
    completion_tokens REAL NOT NULL,
    micros REAL NOT NULL
) STRICT;

-- The latest changes to spaces, from which each process brings its index of them up to date.
CREATE TABLE space_changes (id INTEGER PRIMARY KEY, space INTEGER NOT NULL) STRICT;
CREATE TRIGGER space_changed AFTER UPDATE OF centroid, standing ON spaces
    WHEN new.centroid != old.centroid OR new.standing != old.standing
    BEGIN INSERT INTO space_changes (space) VALUES (new.id); END;
CREATE TRIGGER space_made AFTER INSERT ON spaces BEGIN INSERT INTO space_changes (space) VALUES (new.id); END;
CREATE TRIGGER space_gone AFTER DELETE ON spaces BEGIN INSERT INTO space_changes (space) VALUES (old.id); END;
CREATE TRIGGER old_space_changes AFTER INSERT ON space_changes
    BEGIN DELETE FROM space_changes WHERE id <= new.id - 4096; END;

-- What learning last made of each context. A cache, with words of its examples: it can be emptied at any time.
CREATE TABLE lessons (
    context INTEGER PRIMARY KEY REFERENCES contexts,
    through INTEGER NOT NULL, -- the last example that it read
    basis BLOB, -- a digest of all that it rests on, or NULL if it has to be done again
    unlearned TEXT NOT NULL
) STRICT;
