ALTER TABLE spaces ADD COLUMN standing TEXT NOT NULL DEFAULT 'emergent'; -- or suggested, dismissed, explicit, archived
ALTER TABLE spaces ADD COLUMN name INTEGER REFERENCES texts; -- the owner's, or for a suggested space the model's
ALTER TABLE spaces ADD COLUMN outcomes REAL NOT NULL DEFAULT 0; -- how many its confidence rests on
ALTER TABLE spaces ADD COLUMN has_news INTEGER NOT NULL DEFAULT 1; -- no deep dream has seen its latest members
-- Taught examples used to count as outcomes.
UPDATE spaces SET confidence = 0;

ALTER TABLE space_sources ADD COLUMN weight REAL NOT NULL DEFAULT 1; -- in the centroid
ALTER TABLE space_sources ADD COLUMN is_seed INTEGER NOT NULL DEFAULT 0; -- the space's name, and no request
ALTER TABLE space_sources ADD COLUMN at INTEGER NOT NULL DEFAULT 0; -- when it last came
UPDATE space_sources SET at = coalesce((SELECT at FROM cycles ORDER BY number DESC LIMIT 1), 0);
CREATE INDEX members_by_input ON space_sources (input);
CREATE INDEX examples_by_input ON examples (input);

CREATE TABLE edges (
    source INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    target INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    kind TEXT NOT NULL, -- contained_by, overlaps, feeds or inhibits
    weight REAL NOT NULL,
    author TEXT NOT NULL, -- owner, dream or feedback
    PRIMARY KEY (source, target, kind)
) STRICT, WITHOUT ROWID;
CREATE INDEX edges_by_target ON edges (target);

-- Each step of each path by which a request got an example from another space.
CREATE TABLE draws (
    request INTEGER NOT NULL,
    source INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    target INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    hops_back INTEGER NOT NULL, -- 0 for the step that reached the example
    PRIMARY KEY (request, source, target)
) STRICT, WITHOUT ROWID;
CREATE INDEX draws_by_source ON draws (source);
CREATE INDEX draws_by_target ON draws (target);

ALTER TABLE requests ADD COLUMN confidence REAL; -- the chance of being right that was forecast
ALTER TABLE requests ADD COLUMN is_right INTEGER; -- the latest verdict
CREATE INDEX judged_requests ON requests (id) WHERE is_right IS NOT NULL;

ALTER TABLE examples ADD COLUMN is_archived INTEGER NOT NULL DEFAULT 0;
-- These are shown to no model while their method stands. They stay its evidence, and answer their own requests.
CREATE VIEW covered AS SELECT example, method FROM method_sources
    JOIN examples ON examples.id = example JOIN methods ON methods.id = method
    WHERE is_archived AND NOT is_suspect AND stage IN ('candidate', 'active', 'compiled');

CREATE TABLE dreams (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    is_finished INTEGER NOT NULL,
    phases TEXT NOT NULL -- JSON: what each changed, as counts
) STRICT;
