-- Each of these tables holds one kind of record as JSON, with text ids and no text. `crates/core/src/records` and
-- `memory/belief.rs` describe the fields. The columns after `body` repeat some of them, for lookups.

CREATE TABLE beliefs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_open INTEGER NOT NULL, -- neither superseded nor rejected
    body TEXT NOT NULL,
    text INTEGER AS (body ->> 'text'),
    topic INTEGER AS (body ->> 'topic'),
    effect INTEGER AS (body ->> 'effect'),
    is_doubted INTEGER NOT NULL DEFAULT 0 -- the owner should be asked about it
) STRICT;
CREATE INDEX beliefs_by_text ON beliefs (text);
CREATE INDEX beliefs_by_topic ON beliefs (topic, is_open);
CREATE INDEX beliefs_by_effect ON beliefs (effect) WHERE effect IS NOT NULL;
CREATE INDEX doubted_beliefs ON beliefs (id) WHERE is_doubted;

CREATE TABLE observations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_open INTEGER NOT NULL, -- it may be a cause or an effect
    body TEXT NOT NULL,
    at INTEGER AS (body ->> '$.when.at')
) STRICT;
CREATE INDEX happenings ON observations (at) WHERE is_open;

CREATE TABLE series (
    id INTEGER PRIMARY KEY,
    is_open INTEGER NOT NULL,
    body TEXT NOT NULL,
    topic INTEGER AS (body ->> 'topic')
) STRICT;
CREATE INDEX series_by_topic ON series (topic);

CREATE TABLE predictions (id INTEGER PRIMARY KEY AUTOINCREMENT, is_open INTEGER NOT NULL, body TEXT NOT NULL) STRICT;
CREATE INDEX open_predictions ON predictions (id) WHERE is_open;

CREATE TABLE goals (id INTEGER PRIMARY KEY AUTOINCREMENT, is_open INTEGER NOT NULL, body TEXT NOT NULL) STRICT;
CREATE INDEX open_goals ON goals (id) WHERE is_open;

CREATE TABLE questions (id INTEGER PRIMARY KEY AUTOINCREMENT, is_open INTEGER NOT NULL, body TEXT NOT NULL) STRICT;
CREATE INDEX open_questions ON questions (id) WHERE is_open;

CREATE TABLE actions (id INTEGER PRIMARY KEY AUTOINCREMENT, is_open INTEGER NOT NULL, body TEXT NOT NULL) STRICT;
CREATE INDEX open_actions ON actions (id) WHERE is_open;

CREATE TABLE notifications (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_open INTEGER NOT NULL, -- not yet seen on the command line
    body TEXT NOT NULL,
    at INTEGER AS (body ->> 'at'),
    tries INTEGER NOT NULL DEFAULT 0, -- at the webhook
    next_try INTEGER DEFAULT 0 -- NULL once it is sent or given up
) STRICT;
CREATE INDEX unseen_notifications ON notifications (id) WHERE is_open;
CREATE INDEX unsent_notifications ON notifications (at) WHERE next_try IS NOT NULL;

CREATE TABLE episodes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_open INTEGER NOT NULL,
    body TEXT NOT NULL,
    at INTEGER AS (body ->> 'at')
) STRICT;
CREATE INDEX episodes_by_time ON episodes (at);

CREATE TABLE expansions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_open INTEGER NOT NULL,
    body TEXT NOT NULL,
    at INTEGER AS (body ->> 'at'),
    topic INTEGER AS (body ->> 'topic')
) STRICT;
CREATE INDEX expansions_by_time ON expansions (at);
CREATE INDEX expansions_by_topic ON expansions (topic);

-- The requests that a belief was picked up from, or was recalled for.
CREATE TABLE belief_uses (
    request INTEGER NOT NULL,
    belief INTEGER NOT NULL REFERENCES beliefs ON DELETE CASCADE,
    is_origin INTEGER NOT NULL,
    PRIMARY KEY (request, belief)
) STRICT, WITHOUT ROWID;
CREATE INDEX uses_by_belief ON belief_uses (belief);
CREATE INDEX examples_by_request ON examples (request) WHERE request IS NOT NULL;

-- The verified answers that may rest on a belief. They are reused while it holds, and no method learns from them.
CREATE TABLE reliances (
    example INTEGER NOT NULL REFERENCES examples ON DELETE CASCADE,
    belief INTEGER NOT NULL REFERENCES beliefs ON DELETE CASCADE,
    PRIMARY KEY (example, belief)
) STRICT, WITHOUT ROWID;
CREATE INDEX reliances_by_belief ON reliances (belief);

-- The index of the beliefs that recall may offer: their stemmed words, and their vectors.
CREATE TABLE recallable (
    belief INTEGER PRIMARY KEY REFERENCES beliefs ON DELETE CASCADE,
    is_fact INTEGER NOT NULL,
    is_embedded INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX unembedded ON recallable (belief) WHERE NOT is_embedded;

CREATE VIRTUAL TABLE belief_words USING fts5 (terms, content = '', contentless_delete = 1, tokenize = 'ascii');

CREATE TABLE belief_vectors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    belief INTEGER NOT NULL UNIQUE REFERENCES recallable ON DELETE CASCADE,
    vector BLOB NOT NULL
) STRICT;
