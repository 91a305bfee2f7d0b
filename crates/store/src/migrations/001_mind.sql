-- Each text is stored once. Every other column that holds users' words is an id from here.
CREATE TABLE texts (
    id INTEGER PRIMARY KEY,
    hash BLOB UNIQUE,
    body TEXT -- NULL, like the hash, once erased
) STRICT;

-- The log ------------------------------------------------------------------

CREATE TABLE mind (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    rules INTEGER NOT NULL,
    state TEXT NOT NULL
) STRICT;

CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    request INTEGER,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_request ON events (request);

CREATE TABLE cycles (
    number INTEGER PRIMARY KEY,
    at INTEGER NOT NULL, -- milliseconds since 1970
    rules INTEGER NOT NULL,
    cursor INTEGER NOT NULL UNIQUE, -- the last event that it read
    inputs TEXT NOT NULL,
    steps TEXT NOT NULL,
    digest BLOB NOT NULL, -- of its time, events, inputs, outcome and resulting state
    micros INTEGER NOT NULL
) STRICT;

-- The state after a cycle. Replay starts from these.
CREATE TABLE snapshots (
    cycle INTEGER PRIMARY KEY,
    state TEXT NOT NULL
) STRICT;

-- Requests and examples ----------------------------------------------------

CREATE TABLE contexts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    definition INTEGER NOT NULL UNIQUE REFERENCES texts,
    revision INTEGER NOT NULL DEFAULT 0, -- raised by each change to its verified examples or methods
    is_frame INTEGER NOT NULL DEFAULT 0, -- its definition is a whole request, with U+FFFC in each hole
    mode TEXT -- NULL for the configured one
) STRICT;
CREATE INDEX frames ON contexts (id) WHERE is_frame;

CREATE TABLE requests (
    id INTEGER PRIMARY KEY REFERENCES events,
    conversation INTEGER NOT NULL REFERENCES texts,
    input INTEGER NOT NULL REFERENCES texts,
    context INTEGER NOT NULL REFERENCES contexts, -- its method's, or else its home
    path TEXT NOT NULL,
    text INTEGER NOT NULL REFERENCES texts, -- the answer, or why there is none
    result INTEGER REFERENCES texts,
    method INTEGER,
    model_calls INTEGER NOT NULL,
    home INTEGER NOT NULL REFERENCES contexts, -- the most specific context that it fits
    model TEXT, -- the one that it was meant for
    prompt_tokens INTEGER NOT NULL, -- these two are estimated from the texts' size
    completion_tokens INTEGER NOT NULL,
    shadow_agreed INTEGER -- in shadow mode, whether the answer held back was the model's
) STRICT;

-- Every call to a model that the mind knows of.
CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    purpose TEXT NOT NULL, -- any but 'answer' is a call that habitus made for itself
    request INTEGER REFERENCES events,
    context INTEGER NOT NULL REFERENCES contexts,
    model TEXT NOT NULL,
    prompt_tokens INTEGER NOT NULL,
    completion_tokens INTEGER NOT NULL,
    micros INTEGER NOT NULL
) STRICT;
CREATE INDEX calls_by_request ON calls (request);

-- How many requests went straight to the model, and why.
CREATE TABLE passes (
    reason TEXT PRIMARY KEY,
    requests INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE examples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    context INTEGER NOT NULL REFERENCES contexts,
    conversation INTEGER NOT NULL REFERENCES texts,
    input INTEGER NOT NULL REFERENCES texts,
    output INTEGER NOT NULL REFERENCES texts,
    -- In play: taught, confirmed, corrected. A known mistake: wrong.
    -- Kept, and out of play: replaced, disputed, outdated.
    -- A model's own reply, which nobody has verified: observed, or lapsed once it is of no more use.
    status TEXT NOT NULL,
    batch INTEGER NOT NULL, -- the event that brought it
    -- Its source: a request that got feedback, or a file and a line.
    request INTEGER REFERENCES requests,
    file INTEGER REFERENCES texts,
    line INTEGER,
    space INTEGER REFERENCES spaces,
    -- For a model's own reply: that model, and a digest that a repeat of the request and reply has too.
    model TEXT,
    fingerprint BLOB
) STRICT;
CREATE UNIQUE INDEX observed_once ON examples (context, model, fingerprint) WHERE status = 'observed';
CREATE INDEX examples_by_conversation ON examples (conversation);
CREATE INDEX examples_by_context ON examples (context, status);
CREATE INDEX examples_by_space ON examples (space, status);

CREATE VIEW verified AS SELECT * FROM examples WHERE status IN ('taught', 'confirmed', 'corrected');

-- What is derived from them ------------------------------------------------

CREATE TABLE methods (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    context INTEGER NOT NULL REFERENCES contexts,
    stage TEXT NOT NULL,
    body INTEGER NOT NULL REFERENCES texts,
    standing TEXT NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    last_failure INTEGER REFERENCES texts,
    -- These two repeat what the standing says, for lookups.
    imitates TEXT,
    is_approved INTEGER NOT NULL
) STRICT;
CREATE INDEX methods_by_context ON methods (context);

-- How far the imitation of one model in one context has come.
CREATE TABLE imitations (
    context INTEGER NOT NULL REFERENCES contexts,
    model TEXT NOT NULL,
    observed INTEGER NOT NULL DEFAULT 0,
    checked INTEGER NOT NULL DEFAULT 0, -- `observed` when its methods were last checked
    fitted INTEGER NOT NULL DEFAULT 0, -- and when they were last fitted
    repeats INTEGER NOT NULL DEFAULT 0, -- requests that the model got again
    changes INTEGER NOT NULL DEFAULT 0, -- those that it then answered differently
    unlearned INTEGER REFERENCES texts, -- the recurring wordings that have no method, as JSON
    PRIMARY KEY (context, model)
) STRICT, WITHOUT ROWID;

CREATE TABLE method_sources (
    method INTEGER NOT NULL REFERENCES methods ON DELETE CASCADE,
    example INTEGER NOT NULL REFERENCES examples,
    is_suspect INTEGER NOT NULL,
    PRIMARY KEY (method, example)
) STRICT, WITHOUT ROWID;
CREATE INDEX method_sources_by_example ON method_sources (example);

-- One fixed word of each wording, so that a request meets only the methods that might match it.
CREATE TABLE anchors (
    context INTEGER NOT NULL,
    word TEXT NOT NULL,
    method INTEGER NOT NULL REFERENCES methods ON DELETE CASCADE,
    PRIMARY KEY (context, word, method)
) STRICT, WITHOUT ROWID;
CREATE INDEX anchors_by_method ON anchors (method);

CREATE TABLE spaces (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    context INTEGER NOT NULL REFERENCES contexts,
    centroid BLOB NOT NULL, -- the weighted sum of its members' vectors, as little-endian f32
    scope REAL NOT NULL,
    confidence REAL NOT NULL,
    used_at INTEGER
) STRICT;
CREATE INDEX spaces_by_context ON spaces (context);

CREATE TABLE space_sources (
    space INTEGER NOT NULL REFERENCES spaces,
    input INTEGER NOT NULL REFERENCES texts,
    PRIMARY KEY (space, input)
) STRICT, WITHOUT ROWID;

CREATE TABLE vectors (
    input INTEGER PRIMARY KEY REFERENCES texts,
    vector BLOB NOT NULL
) STRICT;

-- A model's steps for one example, kept because they ended in the verified answer.
CREATE TABLE advice (
    example INTEGER PRIMARY KEY REFERENCES examples,
    model TEXT NOT NULL,
    text INTEGER REFERENCES texts -- NULL where they did not
) STRICT;

-- Code that a model wrote for a wording, which is named by its first example.
CREATE TABLE proposals (
    id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    example INTEGER NOT NULL REFERENCES examples,
    code INTEGER NOT NULL REFERENCES texts,
    passed INTEGER NOT NULL,
    failure INTEGER REFERENCES texts
) STRICT;

CREATE TABLE spot_checks (
    request INTEGER PRIMARY KEY REFERENCES requests DEFERRABLE INITIALLY DEFERRED,
    method INTEGER NOT NULL,
    reply INTEGER REFERENCES texts, -- NULL until the model is asked
    agreed INTEGER
) STRICT;

-- Outcomes of searches. A cache: it can be emptied at any time.
CREATE TABLE searches (
    key BLOB NOT NULL,
    context INTEGER NOT NULL REFERENCES contexts,
    model TEXT, -- the one that is imitated, if any
    outcome TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX searches_by_context ON searches (context, key, coalesce(model, ''));

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
