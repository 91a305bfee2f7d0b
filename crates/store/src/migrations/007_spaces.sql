-- What the owner's merges took apart, so that they can be undone. A space keeps its id here.
CREATE TABLE merged_spaces (
    number INTEGER PRIMARY KEY, -- in the order of the merges
    space INTEGER NOT NULL UNIQUE,
    heir INTEGER NOT NULL, -- a space, or one that has been merged since
    standing TEXT NOT NULL,
    name INTEGER REFERENCES texts, -- only the owner's
    confidence REAL NOT NULL,
    outcomes REAL NOT NULL,
    used_at INTEGER,
    heir_confidence REAL NOT NULL, -- what the merge added to the heir's record
    heir_outcomes REAL NOT NULL
) STRICT;

CREATE TABLE merged_edges (
    merge INTEGER NOT NULL REFERENCES merged_spaces ON DELETE CASCADE,
    source INTEGER NOT NULL,
    target INTEGER NOT NULL,
    kind TEXT NOT NULL,
    weight REAL NOT NULL,
    author TEXT NOT NULL,
    is_inherited INTEGER NOT NULL -- the heir had none like it
) STRICT;

ALTER TABLE space_sources ADD COLUMN merged_from INTEGER; -- the first space that it was merged out of
