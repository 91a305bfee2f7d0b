-- The verdicts on each request that have not been taken back. The latest holds.
CREATE TABLE verdicts (
    request INTEGER NOT NULL REFERENCES requests ON DELETE CASCADE,
    batch INTEGER NOT NULL, -- its event
    is_right INTEGER NOT NULL,
    correction INTEGER REFERENCES texts,
    PRIMARY KEY (request, batch)
) STRICT, WITHOUT ROWID;
CREATE INDEX verdicts_in_order ON verdicts (batch);
-- An example has two new statuses, both out of play. It is undone once the verdict that made it no longer holds,
-- and a model's reply is withdrawn while a verdict calls it wrong.

-- The verdicts so far are read from the examples that they made: each correction, and each request's latest.
INSERT INTO verdicts SELECT request, batch, correction IS NULL AND is_confirmed, correction FROM (
    SELECT request, batch, max(nullif(output, coalesce(result, 0))) AS correction,
        max(coalesce(is_right, status = 'confirmed')) AS is_confirmed,
        batch = max(batch) OVER (PARTITION BY request) AS is_latest
    FROM examples JOIN requests ON requests.id = request WHERE examples.model IS NULL GROUP BY request, batch
) WHERE is_latest OR correction IS NOT NULL;
-- Some made none.
INSERT INTO verdicts SELECT id, coalesce((SELECT max(batch) + 1 FROM verdicts WHERE request = id), id), is_right, NULL
    FROM requests WHERE is_right IS NOT NULL
        AND is_right IS NOT (SELECT own.is_right FROM verdicts own WHERE request = id ORDER BY batch DESC LIMIT 1);

-- What a method was before each edit, import, restore or change of a field.
CREATE TABLE method_versions (
    id INTEGER PRIMARY KEY,
    method INTEGER REFERENCES methods ON DELETE CASCADE, -- one of these two
    part INTEGER REFERENCES parts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    stage TEXT NOT NULL,
    body INTEGER NOT NULL REFERENCES texts, -- the code with its guards, or a part's steering
    standing TEXT, -- with the ids of its examples
    trained TEXT, -- these two are its coverage
    trials TEXT,
    replaced_by TEXT NOT NULL,
    replaced_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX versions_of_methods ON method_versions (method, number);
CREATE UNIQUE INDEX versions_of_parts ON method_versions (part, number);

-- What a code method was before verdicts made learning change its rule.
CREATE TABLE relearnings (
    id INTEGER PRIMARY KEY,
    method INTEGER NOT NULL REFERENCES methods ON DELETE CASCADE,
    since INTEGER NOT NULL, -- the verdicts from this event
    until INTEGER NOT NULL, -- to the one before this had a part in it
    body INTEGER NOT NULL REFERENCES texts,
    standing TEXT NOT NULL, -- with the ids of its examples
    outdated TEXT NOT NULL -- the ids of those that went out of play
) STRICT;
CREATE INDEX relearnings_by_method ON relearnings (method);

-- What a fit's method had before verdicts against its answers suspended it.
CREATE TABLE suspensions (
    id INTEGER PRIMARY KEY,
    part INTEGER NOT NULL REFERENCES parts ON DELETE CASCADE,
    approved INTEGER NOT NULL,
    drifted_at INTEGER,
    watched_from INTEGER NOT NULL
) STRICT;
CREATE INDEX suspensions_by_part ON suspensions (part);
