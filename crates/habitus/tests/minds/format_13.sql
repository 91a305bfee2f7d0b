PRAGMA application_id = 1751212660;
PRAGMA user_version = 13;
PRAGMA journal_mode = WAL; PRAGMA foreign_keys = OFF; BEGIN;
CREATE TABLE texts (
    id INTEGER PRIMARY KEY,
    hash BLOB,
    body TEXT -- NULL, like the hash, once erased
, era INTEGER NOT NULL DEFAULT 0) STRICT;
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
CREATE TABLE snapshots (
    cycle INTEGER PRIMARY KEY,
    state TEXT NOT NULL
, era INTEGER NOT NULL DEFAULT 0) STRICT;
CREATE TABLE contexts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    definition INTEGER NOT NULL UNIQUE REFERENCES texts,
    revision INTEGER NOT NULL DEFAULT 0, -- raised by each change to its verified examples or methods
    is_frame INTEGER NOT NULL DEFAULT 0, -- its definition is a whole request, with U+FFFC in each hole
    mode TEXT -- NULL for the configured one
, unstored INTEGER NOT NULL DEFAULT 0, max_error REAL, parent INTEGER REFERENCES contexts, has_inherited INTEGER NOT NULL DEFAULT 0, name INTEGER REFERENCES texts) STRICT;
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
, confidence REAL, is_right INTEGER, came_at INTEGER, caller INTEGER REFERENCES texts, reader INTEGER NOT NULL DEFAULT -1, is_shared INTEGER NOT NULL DEFAULT 0, sampling TEXT) STRICT;
CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    purpose TEXT NOT NULL, -- any but 'answer' is a call that habitus made for itself
    request INTEGER REFERENCES events,
    context INTEGER NOT NULL REFERENCES contexts,
    model TEXT NOT NULL,
    prompt_tokens INTEGER NOT NULL,
    completion_tokens INTEGER NOT NULL,
    micros INTEGER NOT NULL
, probability REAL) STRICT;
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
, is_archived INTEGER NOT NULL DEFAULT 0, band INTEGER) STRICT;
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
CREATE TABLE imitations (
    context INTEGER NOT NULL REFERENCES contexts,
    model TEXT NOT NULL,
    observed INTEGER NOT NULL DEFAULT 0,
    checked INTEGER NOT NULL DEFAULT 0, -- `observed` when its methods were last checked
    fitted INTEGER NOT NULL DEFAULT 0, -- and when they were last fitted
    repeats INTEGER NOT NULL DEFAULT 0, -- requests that the model got again
    changes INTEGER NOT NULL DEFAULT 0, -- those that it then answered differently
    unlearned INTEGER REFERENCES texts, fruitful INTEGER NOT NULL DEFAULT 0, -- the recurring wordings that have no method, as JSON
    PRIMARY KEY (context, model)
) STRICT, WITHOUT ROWID;
CREATE TABLE method_sources (
    method INTEGER NOT NULL REFERENCES methods ON DELETE CASCADE,
    example INTEGER NOT NULL REFERENCES examples,
    is_suspect INTEGER NOT NULL,
    PRIMARY KEY (method, example)
) STRICT, WITHOUT ROWID;
CREATE TABLE anchors (
    context INTEGER NOT NULL,
    word TEXT NOT NULL,
    method INTEGER NOT NULL REFERENCES methods ON DELETE CASCADE,
    PRIMARY KEY (context, word, method)
) STRICT, WITHOUT ROWID;
CREATE TABLE spaces (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    context INTEGER NOT NULL REFERENCES contexts,
    centroid BLOB NOT NULL, -- the weighted sum of its members' vectors, as little-endian f32
    scope REAL NOT NULL,
    confidence REAL NOT NULL,
    used_at INTEGER
, standing TEXT NOT NULL DEFAULT 'emergent', name INTEGER REFERENCES texts, outcomes REAL NOT NULL DEFAULT 0, has_news INTEGER NOT NULL DEFAULT 1) STRICT;
CREATE TABLE space_sources (
    space INTEGER NOT NULL REFERENCES spaces,
    input INTEGER NOT NULL REFERENCES texts, weight REAL NOT NULL DEFAULT 1, is_seed INTEGER NOT NULL DEFAULT 0, at INTEGER NOT NULL DEFAULT 0, merged_from INTEGER,
    PRIMARY KEY (space, input)
) STRICT, WITHOUT ROWID;
CREATE TABLE vectors (
    input INTEGER PRIMARY KEY REFERENCES texts,
    vector BLOB NOT NULL
) STRICT;
CREATE TABLE advice (
    example INTEGER PRIMARY KEY REFERENCES examples,
    model TEXT NOT NULL,
    text INTEGER REFERENCES texts -- NULL where they did not
) STRICT;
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
, answer INTEGER REFERENCES texts, is_reviewed INTEGER NOT NULL DEFAULT 0, owed INTEGER NOT NULL DEFAULT 0, answer_owed INTEGER NOT NULL DEFAULT 0) STRICT;
CREATE TABLE searches (
    key BLOB NOT NULL,
    context INTEGER NOT NULL REFERENCES contexts,
    model TEXT, -- the one that is imitated, if any
    outcome TEXT NOT NULL
) STRICT;
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE text_index (
    hash BLOB PRIMARY KEY,
    text INTEGER NOT NULL -- no reference, which would keep the text from expiring
) STRICT, WITHOUT ROWID;
CREATE TABLE text_index_lag (after INTEGER NOT NULL) STRICT;
CREATE TABLE fits (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- another at each refit
    context INTEGER NOT NULL REFERENCES contexts,
    model TEXT NOT NULL, -- the one that is imitated, or ''
    format INTEGER NOT NULL,
    embedder TEXT NOT NULL, -- '' if one was wanted and could not be loaded
    seen INTEGER NOT NULL, -- how many examples and rounds there were
    body BLOB NOT NULL, learners TEXT NOT NULL DEFAULT '',
    UNIQUE (context, model)
) STRICT;
CREATE TABLE parts (
    method INTEGER PRIMARY KEY,
    context INTEGER NOT NULL REFERENCES contexts,
    model TEXT NOT NULL,
    key TEXT NOT NULL,
    steering TEXT NOT NULL,
    UNIQUE (context, model, key)
) STRICT;
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    context INTEGER NOT NULL REFERENCES contexts, -- the command's
    model TEXT NOT NULL, -- the one that replied, or '' for a verified reply
    conversation INTEGER NOT NULL REFERENCES texts,
    said INTEGER NOT NULL REFERENCES texts,
    call INTEGER NOT NULL REFERENCES texts,
    result TEXT NOT NULL, -- 'bare' for a success with no data, 'data' or 'failed'
    reply INTEGER NOT NULL REFERENCES texts,
    is_wrong INTEGER NOT NULL
, caller INTEGER REFERENCES texts, reader INTEGER, request INTEGER, band INTEGER) STRICT;
CREATE TABLE beliefs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_open INTEGER NOT NULL, -- neither superseded nor rejected
    body TEXT NOT NULL,
    text INTEGER AS (body ->> 'text'),
    topic INTEGER AS (body ->> 'topic'),
    effect INTEGER AS (body ->> 'effect'),
    is_doubted INTEGER NOT NULL DEFAULT 0 -- the owner should be asked about it
, said_at INTEGER AS (body ->> '$.when.at')) STRICT;
CREATE TABLE observations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_open INTEGER NOT NULL, -- it may be a cause or an effect
    body TEXT NOT NULL,
    at INTEGER AS (body ->> '$.when.at')
, entity INTEGER AS (body ->> '$.reported.entity'), state INTEGER AS (body ->> '$.reported.state'), sign INTEGER AS (body ->> 'sign')) STRICT;
CREATE TABLE series (
    id INTEGER PRIMARY KEY,
    is_open INTEGER NOT NULL,
    body TEXT NOT NULL,
    topic INTEGER AS (body ->> 'topic')
) STRICT;
CREATE TABLE predictions (id INTEGER PRIMARY KEY AUTOINCREMENT, is_open INTEGER NOT NULL, body TEXT NOT NULL) STRICT;
CREATE TABLE goals (id INTEGER PRIMARY KEY AUTOINCREMENT, is_open INTEGER NOT NULL, body TEXT NOT NULL) STRICT;
CREATE TABLE questions (id INTEGER PRIMARY KEY AUTOINCREMENT, is_open INTEGER NOT NULL, body TEXT NOT NULL) STRICT;
CREATE TABLE actions (id INTEGER PRIMARY KEY AUTOINCREMENT, is_open INTEGER NOT NULL, body TEXT NOT NULL) STRICT;
CREATE TABLE notifications (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_open INTEGER NOT NULL, -- not yet seen on the command line
    body TEXT NOT NULL,
    at INTEGER AS (body ->> 'at'),
    tries INTEGER NOT NULL DEFAULT 0, -- at the webhook
    next_try INTEGER DEFAULT 0 -- NULL once it is sent or given up
) STRICT;
CREATE TABLE episodes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_open INTEGER NOT NULL,
    body TEXT NOT NULL,
    at INTEGER AS (body ->> 'at')
) STRICT;
CREATE TABLE expansions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_open INTEGER NOT NULL,
    body TEXT NOT NULL,
    at INTEGER AS (body ->> 'at'),
    topic INTEGER AS (body ->> 'topic')
) STRICT;
CREATE TABLE belief_uses (
    request INTEGER NOT NULL,
    belief INTEGER NOT NULL REFERENCES beliefs ON DELETE CASCADE,
    is_origin INTEGER NOT NULL,
    PRIMARY KEY (request, belief)
) STRICT, WITHOUT ROWID;
CREATE TABLE reliances (
    example INTEGER NOT NULL REFERENCES examples ON DELETE CASCADE,
    belief INTEGER NOT NULL REFERENCES beliefs ON DELETE CASCADE,
    PRIMARY KEY (example, belief)
) STRICT, WITHOUT ROWID;
CREATE TABLE recallable (
    belief INTEGER PRIMARY KEY REFERENCES beliefs ON DELETE CASCADE,
    is_fact INTEGER NOT NULL,
    is_embedded INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE VIRTUAL TABLE belief_words USING fts5 (terms, content = '', contentless_delete = 1, tokenize = 'ascii');
CREATE TABLE belief_vectors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    belief INTEGER NOT NULL UNIQUE REFERENCES recallable ON DELETE CASCADE,
    vector BLOB NOT NULL
, turn TEXT NOT NULL DEFAULT '{}') STRICT;
CREATE TABLE edges (
    source INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    target INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    kind TEXT NOT NULL, -- contained_by, overlaps, feeds or inhibits
    weight REAL NOT NULL,
    author TEXT NOT NULL, -- owner, dream or feedback
    PRIMARY KEY (source, target, kind)
) STRICT, WITHOUT ROWID;
CREATE TABLE draws (
    request INTEGER NOT NULL,
    source INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    target INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    hops_back INTEGER NOT NULL, -- 0 for the step that reached the example
    PRIMARY KEY (request, source, target)
) STRICT, WITHOUT ROWID;
CREATE TABLE dreams (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    is_finished INTEGER NOT NULL,
    phases TEXT NOT NULL -- JSON: what each changed, as counts
) STRICT;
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
CREATE TABLE space_changes (id INTEGER PRIMARY KEY, space INTEGER NOT NULL) STRICT;
CREATE TABLE lessons (
    context INTEGER PRIMARY KEY REFERENCES contexts,
    through INTEGER NOT NULL, -- the last example that it read
    basis BLOB, -- a digest of all that it rests on, or NULL if it has to be done again
    unlearned TEXT NOT NULL
) STRICT;
CREATE TABLE coverage (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- another at each change
    method INTEGER NOT NULL UNIQUE, -- from `methods` or `parts`
    context INTEGER NOT NULL REFERENCES contexts,
    trained TEXT NOT NULL, -- from its examples
    trials TEXT NOT NULL -- from answers that the gate held back
) STRICT;
CREATE TABLE strata (
    method INTEGER NOT NULL, -- from `methods` or `parts`
    stratum INTEGER NOT NULL, -- the bucket of an answer, -1 for all of them, or -2 for the unusual ones
    since INTEGER NOT NULL,
    owed INTEGER NOT NULL,
    PRIMARY KEY (method, stratum)
) STRICT, WITHOUT ROWID;
CREATE TABLE owners_verdicts (
    request INTEGER NOT NULL REFERENCES requests ON DELETE CASCADE,
    batch INTEGER NOT NULL,
    PRIMARY KEY (request, batch)
) STRICT, WITHOUT ROWID;
CREATE TABLE verdicts (
    request INTEGER NOT NULL REFERENCES requests ON DELETE CASCADE,
    batch INTEGER NOT NULL, -- its event
    is_right INTEGER NOT NULL,
    correction INTEGER REFERENCES texts,
    PRIMARY KEY (request, batch)
) STRICT, WITHOUT ROWID;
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
CREATE TABLE relearnings (
    id INTEGER PRIMARY KEY,
    method INTEGER NOT NULL REFERENCES methods ON DELETE CASCADE,
    since INTEGER NOT NULL, -- the verdicts from this event
    until INTEGER NOT NULL, -- to the one before this had a part in it
    body INTEGER NOT NULL REFERENCES texts,
    standing TEXT NOT NULL, -- with the ids of its examples
    outdated TEXT NOT NULL -- the ids of those that went out of play
) STRICT;
CREATE TABLE suspensions (
    id INTEGER PRIMARY KEY,
    part INTEGER NOT NULL REFERENCES parts ON DELETE CASCADE,
    approved INTEGER NOT NULL,
    drifted_at INTEGER,
    watched_from INTEGER NOT NULL
) STRICT;
CREATE TABLE stops (
    wording INTEGER PRIMARY KEY, -- a digest of the words and the call
    is_lifted INTEGER NOT NULL,
    examples_through INTEGER NOT NULL, -- a verified example after this one is new evidence
    told_at INTEGER NOT NULL
) STRICT;
CREATE TABLE missing_devices (name INTEGER PRIMARY KEY) STRICT;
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
CREATE TABLE ledgers (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- another at each change
    context INTEGER NOT NULL REFERENCES contexts,
    model TEXT NOT NULL,
    through_call INTEGER NOT NULL,
    through_request INTEGER NOT NULL, -- for the requests that methods answered
    through_example INTEGER NOT NULL, -- a fit may read the replies up to this one
    requests INTEGER NOT NULL,
    body BLOB NOT NULL,
    UNIQUE (context, model)
) STRICT;
CREATE TABLE disputes (
    request INTEGER PRIMARY KEY REFERENCES requests ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    context INTEGER NOT NULL,
    method INTEGER NOT NULL,
    answer INTEGER NOT NULL, -- a digest of the meaning of the method's answer
    calls INTEGER NOT NULL DEFAULT 0,
    errors REAL -- what the check counts as, or NULL while it is open
, text INTEGER REFERENCES texts) STRICT;
CREATE TABLE announcements (
    method INTEGER PRIMARY KEY, -- from `methods` or `parts`
    state TEXT NOT NULL
) STRICT;
CREATE TABLE waiting (
    request INTEGER PRIMARY KEY,
    since INTEGER NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE TABLE responses (
    request INTEGER PRIMARY KEY REFERENCES requests ON DELETE CASCADE,
    id TEXT NOT NULL UNIQUE,
    holder TEXT NOT NULL, -- the key that may read it; none once it is deleted
    body INTEGER NOT NULL REFERENCES texts
) STRICT;
CREATE TABLE imports (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    context  INTEGER NOT NULL REFERENCES contexts,
    shelf    TEXT NOT NULL,  -- stands for a model in `parts` and `ledgers`. It is a digest, so no client's model has it
    model    TEXT,           -- the one that they are tried on. NULL until one has replied, for taught methods
    embedder TEXT NOT NULL,
    body     BLOB NOT NULL,  -- empty once other methods have taken over from all of these
    UNIQUE (context, shelf)
) STRICT;
CREATE TABLE sensors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_open INTEGER NOT NULL,
    body TEXT NOT NULL,
    topic INTEGER AS (body ->> 'topic'),
    due INTEGER AS (body ->> 'due')
) STRICT;
CREATE TABLE limits (
    id INTEGER PRIMARY KEY,
    is_open INTEGER NOT NULL,
    body TEXT NOT NULL,
    topic INTEGER AS (body ->> 'topic')
) STRICT;
CREATE TABLE links (
    earlier INTEGER NOT NULL REFERENCES beliefs ON DELETE CASCADE,
    later INTEGER NOT NULL REFERENCES beliefs ON DELETE CASCADE,
    likeness REAL NOT NULL,
    change REAL NOT NULL, -- the chance that the later is a change
    is_a_reply INTEGER NOT NULL, -- it was said right after the earlier was stated or recalled
    PRIMARY KEY (earlier, later)
) STRICT, WITHOUT ROWID;
DELETE FROM texts;
INSERT INTO texts VALUES (1, X'B7473C9B638BD5EE265BA306ACC5F055', 'What do 12 tickets cost?', 0);
INSERT INTO texts VALUES (2, X'B3A3EB49434773E3983077E21560E180', '{"turns":[["user",1]]}', 0);
INSERT INTO texts VALUES (3, X'204313FE90AFFCDDC49FD42E4C9CAEA4', '$207', 0);
INSERT INTO texts VALUES (4, X'B4621E95273F3AA651C3E459E0D04B33', 'What do 6 tickets cost?', 0);
INSERT INTO texts VALUES (5, X'3925D470A134B1B695464D28B772CF93', '{"turns":[["user",4]]}', 0);
INSERT INTO texts VALUES (6, X'DAE349C7F3777A4818D1FCB61EE76B8B', '$105', 0);
INSERT INTO texts VALUES (7, X'87381D71739F9CD98CC3E6BF07CE4E88', 'What do 15 tickets cost?', 0);
INSERT INTO texts VALUES (8, X'079D7AD2604D6CC41B78D1103A98E38E', '{"turns":[["user",7]]}', 0);
INSERT INTO texts VALUES (9, X'CA4438730492443D32C1780C39931DC8', '$258', 0);
INSERT INTO texts VALUES (10, X'6C60F4DE7E9CDBBA83025C83C6549D55', 'What do 23 tickets cost?', 0);
INSERT INTO texts VALUES (11, X'0051CA0E281893EF0F3090AC15EADEDE', '{"turns":[["user",10]]}', 0);
INSERT INTO texts VALUES (12, X'843B80A8261FF546B8249D0C58D8279C', '$394', 0);
INSERT INTO texts VALUES (13, X'4D01E05AD235F95424CC53B9CC1F849C', 'What do 3 tickets cost?', 0);
INSERT INTO texts VALUES (14, X'6F3164FFF51FC7F398B8362A93913B07', '{"turns":[["user",13]]}', 0);
INSERT INTO texts VALUES (15, X'71E89F5AA8D94794728E9077CF5D8EB0', '$54', 0);
INSERT INTO texts VALUES (16, X'056077BBAF37C1E3B443A8AB96FE56EE', 'What do 40 tickets cost?', 0);
INSERT INTO texts VALUES (17, X'48322F218B6EC7083165DCC6AAF5D36C', '{"turns":[["user",16]]}', 0);
INSERT INTO texts VALUES (18, X'CB4BD5E4970616B044632BCCDF7BD739', '$683', 0);
INSERT INTO texts VALUES (19, X'A4EEF3BE525678FFB0276FE60A423AC7', 'What do 9 tickets cost?', 0);
INSERT INTO texts VALUES (20, X'048AA21FFDE5EA5E7AEA1004AA06F982', '{"turns":[["user",19]]}', 0);
INSERT INTO texts VALUES (21, X'80DE2C828D62F724FCA76A7180D43CC0', '$156', 0);
INSERT INTO texts VALUES (22, X'89EEDB0B4BBDB4AA466378AF052A2FF8', 'What do 31 tickets cost?', 0);
INSERT INTO texts VALUES (23, X'5831B6006422BA528BA986CF42BF739F', '{"turns":[["user",22]]}', 0);
INSERT INTO texts VALUES (24, X'E865C53DDCBE00FDB502A7A002FA68B3', '$530', 0);
INSERT INTO texts VALUES (25, X'BB2A28B0B5668C73049235EFA4131461', 'What do 18 tickets cost?', 0);
INSERT INTO texts VALUES (26, X'6A0F1C7E4DF59310776B0E37749325F3', '{"turns":[["user",25]]}', 0);
INSERT INTO texts VALUES (27, X'79815FD38D7A00E314DA0D5D0FDD9DFD', '$309', 0);
INSERT INTO texts VALUES (28, X'A209D92D828759972938DD15E665344F', 'What do 27 tickets cost?', 0);
INSERT INTO texts VALUES (29, X'B25488CE374387DA4C0745C30AAB92E2', '{"turns":[["user",28]]}', 0);
INSERT INTO texts VALUES (30, X'C3CE2C1C1144DC1566997B23A8CD6F50', '$462', 0);
INSERT INTO texts VALUES (31, X'D5FB095584E9F878EDA4919412601F83', '{"turns":[]}', 0);
INSERT INTO texts VALUES (32, X'97FF875AA94FC498A30149A9B46000B4', 'tickets.csv', 0);
INSERT INTO texts VALUES (33, X'C5C906A9C80AA8F507E15B8E9CAB8E82', '{"name":"tickets_cost","origin":"search","parameters":["tickets"],"code":"def solve(tickets):\n    return tickets * 17 + 3\n","program":[{"apply":["add",[{"apply":["multiply",[{"arg":0},{"const":{"number":{"int":17}}}]]},{"const":{"number":{"int":3}}}]]}],"wordings":[{"template":{"reading":{"pattern":[{"fixed":"what"},{"fixed":"do"},{"slot":"number"},{"fixed":"tickets"},{"fixed":"cost"}],"keeps_stop":false,"date_order":null,"as_text":false},"slots":[{"number":{"decimals":0,"signed":false,"padded":false}}],"between":["What do "," tickets cost?"],"links":[]},"arguments":[0],"output":{"pieces":[{"literal":"$"},{"part":0}],"formats":[{"number":{"decimals":0,"least_decimals":[0],"grouped":null,"width":1,"signed":false,"rounds":false,"ties":null,"has_plus":false}}]},"rivals":[],"limits":[{"of":{"arg":0},"low":-400.0,"high":400.0}],"usual":[{"of":{"arg":0},"low":3.0,"high":40.0}]}]}', 0);
INSERT INTO texts VALUES (34, X'83EFEBA56DB92226760CC9A9B142905A', 'What do 50 tickets cost?', 0);
INSERT INTO texts VALUES (35, X'8B34DBC2C05EB4D7E25D48EFEACE8245', 'conversation', 0);
INSERT INTO texts VALUES (36, X'FCCD29347C960F6873E602594A937373', '{"turns":[["user",34]]}', 0);
INSERT INTO texts VALUES (37, X'FBA0E0E4E7EFFEF66CFA9ADA071C85F4', '$853', 0);
INSERT INTO texts VALUES (38, X'14CCDCCB48A976B9BA26392965F0EBCD', 'Colour of coal?', 0);
INSERT INTO texts VALUES (39, X'3F2BC702A6307B73327144072A8130B0', '{"turns":[["user",38]]}', 0);
INSERT INTO texts VALUES (40, X'43B55550913A3BC39960552626D8A381', 'no taught answer or learned wording matches it', 0);
INSERT INTO texts VALUES (41, X'65214B74C70A70B7D9C598A5E1A8EAF9', '{"policy":[],"reactions":[],"has_webhook":false,"stall_hours":72,"expansion":{"in_ask":true,"over_http":false,"while_reflecting":true,"level":7,"max_calls":6,"max_tokens":600,"max_seconds":50,"runs_per_hour":20,"draft_notes":false,"contradiction_min":0.55,"hypothesis_min":0.35,"analogy_clarity_min":0.7,"analogy_usefulness_min":0.6,"analogy_risk_max":0.5,"bisociation_clarity_min":0.75,"bisociation_usefulness_min":0.7,"bisociation_risk_max":0.45},"help":{"examples":true,"mistakes":false,"advice":false,"graph":false},"motives":{"drives":false,"affect":false}}', 0);
INSERT INTO texts VALUES (42, X'C006C7E3AB14D686F63524136F1EC7C5', 'black', 0);
INSERT INTO texts VALUES (43, X'BC5A0BEC35E0B15874F7143C67ECF766', 'The ladder is in the shed.', 0);
INSERT INTO texts VALUES (44, X'4C1029697EE358715D3A14A2ADD817C4', 'owner', 0);
INSERT INTO texts VALUES (45, X'5A868B46A33780858C96E110F08C937E', 'ladder | place | ', 0);
INSERT INTO texts VALUES (46, X'060E10B80A582BA1B29E8936B0C475B6', 'I moved the ladder to the attic.', 0);
INSERT INTO texts VALUES (47, X'EA49C221812FFEC64766164AC83E4E6D', 'The back door is open', 0);
INSERT INTO texts VALUES (48, X'3CBAEB57C64020EE4DF47E9274D1D0D9', 'hall', 0);
INSERT INTO texts VALUES (49, X'50EB31688BC80982DC9CE7C643244703', 'back door | state closed | ', 0);
INSERT INTO texts VALUES (50, X'517543A4E5202B3E998AC5C41399E3D0', 'back door: open', 0);
INSERT INTO texts VALUES (51, X'665F619A57FE86B4245991C2FD981B0F', 'Hall is 19.5 °C', 0);
INSERT INTO texts VALUES (52, X'D696FF8C4B1D398EA0F3A735F14F945A', 'sensor.hall', 0);
INSERT INTO texts VALUES (53, X'F1BC7D395AE8D1254470051F5C0F4481', '{"id":"sensor.hall","name":"Hall","class":"temperature","unit":"°C","area":""}', 0);
INSERT INTO texts VALUES (54, X'25C7E17D3E9906A3EBE30C1B91B8A3FC', 'Hall', 0);
INSERT INTO texts VALUES (55, X'553BEED538E6504062D16E13F2A3CD44', '19.5', 0);
INSERT INTO texts VALUES (56, X'2FBAE89760513AFC0E1D3EE8BE5E9F56', 'entity
sensor.hall', 0);
INSERT INTO texts VALUES (57, X'5FD769C3C9C0C9A49FF02B49F7A62561', 'Paint the fence', 0);
INSERT INTO texts VALUES (58, X'66731577EE0C2135987ADC14E51B9F56', 'Ticket prices', 0);
DELETE FROM mind;
INSERT INTO mind VALUES (1, 11, '{"cycle":22,"cursor":22,"observed_through":2,"attention":{"workspace":[[{"event":22},0.4787],[{"event":19},0.122],[{"event":15},0.103],[{"event":13},0.075],[{"event":10},0.046]],"working_memory":[]},"wakefulness":{"mode":"awake","active_at":1772442000000},"motivation":{"drives":{"social_coherence":1.0},"affect":{"engagement":0.2},"at":1772442000000},"self_model":{"failed_calls":0,"predictions":0,"came_true":0,"squared_error":0.0,"stock":{"methods":1,"facts":2,"requests":2,"without_the_model":1},"verdicts":[{"right":0.0,"all":0.0},{"right":0.0,"all":0.0}]},"talk":{"at":1772442000000,"subject":[],"has_stated":false,"to_forget":[]},"feed":{"at":1772442000000,"received":1772442000000,"is_missed":false}}');
DELETE FROM events;
INSERT INTO events VALUES (1, NULL, '{"event":"taught","contexts":[1],"examples":10}');
INSERT INTO events VALUES (2, NULL, '{"event":"learned","context":1,"changed":[1]}');
INSERT INTO events VALUES (3, NULL, '{"event":"placed","examples":10}');
INSERT INTO events VALUES (4, 4, '{"event":"asked","conversation":36,"readings":[{"context":1,"input":34}],"guided_by":{"context":1,"input":34},"model":null,"mode":"auto","permits":{"model":false,"methods":true},"may_forget":true,"hears":35,"thinking":"auto"}');
INSERT INTO events VALUES (5, 5, '{"event":"asked","conversation":39,"readings":[{"context":1,"input":38}],"guided_by":{"context":1,"input":38},"model":null,"mode":"auto","permits":{"model":false,"methods":true},"may_forget":true,"hears":35,"thinking":"auto"}');
INSERT INTO events VALUES (6, 5, '{"event":"embedded","request":5,"has_vector":true}');
INSERT INTO events VALUES (7, 5, '{"event":"judged","request":5,"verdict":{"wrong":42}}');
INSERT INTO events VALUES (8, NULL, '{"event":"placed","examples":1}');
INSERT INTO events VALUES (9, NULL, '{"event":"told","statements":[{"text":43,"source":44,"is_owners":true,"is_from_a_file":false,"when":{"at":1772442000000,"offset":0}}]}');
INSERT INTO events VALUES (10, NULL, '{"event":"told","statements":[{"text":46,"source":44,"is_owners":true,"is_from_a_file":false,"when":{"at":1772442000000,"offset":0}}]}');
INSERT INTO events VALUES (11, NULL, '{"event":"tick","through":1,"backlog":0}');
INSERT INTO events VALUES (12, NULL, '{"event":"tick","through":2,"backlog":0}');
INSERT INTO events VALUES (13, NULL, '{"event":"goal_set","text":57,"priority":0.6,"deadline":null}');
INSERT INTO events VALUES (14, NULL, '{"event":"tick","through":2,"backlog":0}');
INSERT INTO events VALUES (15, NULL, '{"event":"space_steered","space":1,"action":"promote"}');
INSERT INTO events VALUES (16, NULL, '{"event":"job","mode":"dreaming","has_ended":false}');
INSERT INTO events VALUES (17, NULL, '{"event":"job","mode":"dreaming","has_ended":true}');
INSERT INTO events VALUES (18, NULL, '{"event":"job","mode":"reflecting","has_ended":false}');
INSERT INTO events VALUES (19, NULL, '{"event":"reflected","methods":1,"facts":2,"requests":2,"without_the_model":1}');
INSERT INTO events VALUES (20, NULL, '{"event":"mused","pick":null,"has_model":false}');
INSERT INTO events VALUES (21, NULL, '{"event":"job","mode":"reflecting","has_ended":true}');
INSERT INTO events VALUES (22, NULL, '{"event":"operated","control":"dream"}');
DELETE FROM cycles;
INSERT INTO cycles VALUES (1, 1772442000000, 11, 1, '[1]', '[{"step":"thought_candidate","subject":{"event":1},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3191},{"step":"thought_selected","subject":{"event":1}},{"step":"workspace_broadcast","size":1,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'7E0870A45B304A7B8E96A7361DF047C9', 3327);
INSERT INTO cycles VALUES (2, 1772442000000, 11, 2, '[2]', '[{"step":"thought_candidate","subject":{"event":2},"features":{"salience":0.4,"novelty":1.0,"consequence":0.3,"confidence":1.0},"score":0.1989},{"step":"thought_selected","subject":{"event":2}},{"step":"workspace_broadcast","size":2,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'A120ABE325D2A28A1D7499F603D4FED0', 269);
INSERT INTO cycles VALUES (3, 1772442000000, 11, 3, '[]', '[{"step":"thought_candidate","subject":{"event":3},"features":{"salience":0.4,"novelty":1.0,"consequence":0.3,"confidence":1.0},"score":0.1989},{"step":"thought_selected","subject":{"event":3}},{"step":"workspace_broadcast","size":3,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'9E7E8E3403EFAF7910986BF05338158B', 226);
INSERT INTO cycles VALUES (4, 1772442000000, 11, 4, '[{"answer":null,"mistakes":[]},{"tier":0,"by_wording":true,"votes":[{"by":{"method":1,"context":1},"opinion":{"answer":{"text":37,"is_repeat":false,"is_unusual":true,"is_compiled":false}}}]},null,0.5939,null]', '[{"step":"thought_candidate","subject":{"event":4},"features":{"salience":1.0,"novelty":1.0,"consequence":0.9,"confidence":1.0},"score":0.3202},{"step":"thought_selected","subject":{"event":4}},{"step":"workspace_broadcast","size":4,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"method_answered","method":1},{"step":"answered","path":"procedure","text":37,"confidence":0.98},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'00948EB98431C4ADFB1387A868F66070', 8686);
INSERT INTO cycles VALUES (5, 1772442000000, 11, 5, '[{"answer":null,"mistakes":[]},null,38,40]', '[{"step":"thought_candidate","subject":{"event":5},"features":{"salience":1.0,"novelty":1.0,"consequence":0.9,"confidence":1.0},"score":0.3202},{"step":"thought_selected","subject":{"event":5}},{"step":"workspace_broadcast","size":5,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'5C57E82BDB7B385CB68AE7DEFF467C50', 1782);
INSERT INTO cycles VALUES (6, 1772442000000, 11, 6, '[{"request":{"conversation":39,"readings":[{"context":1,"input":38}],"guided_by":{"context":1,"input":38},"model":null,"mode":"auto","permits":{"model":false,"methods":true},"may_forget":true,"hears":35,"thinking":"auto"},"model_calls":0,"why":40,"said":38},[{"space":1,"distance":0.9069,"region":{"scope":0.5,"confidence":0.0,"outcomes":0.0,"used_at":null}}],[0.373,1.254,9.768,1.913,0.896,-0.475,-2.394,-3.397,-3.949,-3.826],[],[-0.448,-4.779,-4.405,-6.822,-2.282,-1.131,-2.279,-0.515,0.687,-0.608,3.86,-2.908,8.645,12.791],41]', '[{"step":"recognition","result":"novel","spaces":[]},{"step":"thought_candidate","subject":{"event":6},"features":{"salience":1.0,"novelty":1.0,"consequence":0.9,"confidence":1.0},"score":0.3202},{"step":"thought_selected","subject":{"event":6}},{"step":"workspace_broadcast","size":6,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"perceived","intent":"question","claims":0},{"step":"cognitive_expansion","enabled":true,"should_run":false,"trigger_reasons":[],"skipped_reason":"direct_answer_suffices","max_strategy_level":0,"persisted":{"contradictions":0,"hypotheses":0,"agenda_items":0,"questions":0,"mind_cells":0},"report":null},{"step":"declined","why":40},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'2678A3B89701B3272614AA193FD13B2B', 4525);
INSERT INTO cycles VALUES (7, 1772442000000, 11, 7, '[null,{"conversation":39,"context":1,"path":"declined","text":40,"result":null,"method":null},null,3]', '[{"step":"thought_candidate","subject":{"event":7},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3191},{"step":"thought_selected","subject":{"event":7}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"corrected","text":42},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'CA56E11F9AC1A83C130DC1F1E3F8D6CC', 1768);
INSERT INTO cycles VALUES (8, 1772442000000, 11, 8, '[]', '[{"step":"thought_candidate","subject":{"event":8},"features":{"salience":0.4,"novelty":1.0,"consequence":0.3,"confidence":1.0},"score":0.1989},{"step":"thought_selected","subject":{"event":8}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'D00B15A67E8497CC0A3310AADF45CC51', 231);
INSERT INTO cycles VALUES (9, 1772442000000, 11, 9, '[43,45,[],1,[{"kind":"fact","text":43,"topic":45,"source":44,"is_owners":true,"when":{"at":1772442000000,"offset":0},"status":"accepted","evidence":[{"source":44,"weight":2.5,"times":1,"at":1772442000000,"said":43}],"id":1}],4]', '[{"step":"thought_candidate","subject":{"event":9},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3191},{"step":"thought_selected","subject":{"event":9}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"belief_formed","belief":1,"kind":"fact","text":43,"source":44,"confidence":0.924},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'867CCF887D6592D680745656CDA7285C', 1736);
INSERT INTO cycles VALUES (10, 1772442000000, 11, 10, '[46,45,[{"kind":"fact","text":43,"topic":45,"source":44,"is_owners":true,"when":{"at":1772442000000,"offset":0},"status":"accepted","evidence":[{"source":44,"weight":2.5,"times":1,"at":1772442000000,"said":43}],"id":1}],2,1,[{"kind":"fact","text":46,"topic":45,"source":44,"is_owners":true,"when":{"at":1772442000000,"offset":0},"status":"accepted","evidence":[{"source":44,"weight":2.5,"times":1,"at":1772442000000,"said":46}],"id":2}],5]', '[{"step":"thought_candidate","subject":{"event":10},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3191},{"step":"thought_selected","subject":{"event":10}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"belief_formed","belief":2,"kind":"fact","text":46,"source":44,"confidence":0.924},{"step":"belief_updated","belief":1,"status":"accepted","confidence":0.924},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'C87C035C685454AB457C66507E5243FC', 1440);
INSERT INTO cycles VALUES (11, 1772442000000, 11, 11, '[[{"text":47,"source":48,"when":{"at":1772442000000,"offset":0},"received":1772442000000,"trust":0.7,"id":1}],[],0,49,[],50,1,1,47,49,[],3,[{"text":47,"source":48,"when":{"at":1772442000000,"offset":0},"received":1772442000000,"trust":0.7,"sign":50,"id":1}],[],[],[],[],41,[],[],[],[]]', '[{"step":"observed","observation":1,"text":47,"source":48,"is_notable":true},{"step":"belief_formed","belief":3,"kind":"observation","text":47,"source":48,"confidence":0.802},{"step":"thought_candidate","subject":{"observation":1},"features":{"salience":0.51,"novelty":0.7,"consequence":0.4,"confidence":0.7},"score":0.1819,"summary":{"pattern":"{}","texts":[47]}},{"step":"thought_selected","subject":{"observation":1}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'6D40381013B41CC73867433499CECA76', 2682);
INSERT INTO cycles VALUES (12, 1772442000000, 11, 12, '[[{"text":51,"source":52,"when":{"at":1772442000000,"offset":0},"received":1772442000000,"trust":0.7,"reported":{"entity":52,"about":53,"state":55},"id":2}],[],0,56,[],2,[{"topic":52,"name":54,"about":53,"text":0,"due":null,"first_at":0,"last":{"at":0,"offset":0},"reports":0,"amount":null,"mean":0.0,"range":null,"changed_at":0,"excused_until":0,"active_since":null,"resting_since":null,"absent_since":null,"beyond_since":[null,null],"active_for":0,"is_low":false,"chargings":0,"marks":[0.0,0.0],"gaps":{"count":0,"longest":0,"mean":0},"changes":{"count":0,"longest":0,"mean":0},"spells":{"count":0,"longest":0,"mean":0},"rests":{"count":0,"longest":0,"mean":0},"outages":{"count":0,"longest":0,"mean":0},"told":[],"id":1}],[],1,51,56,[],[],4,[],[],[],41,[],[],[],[]]', '[{"step":"observed","observation":2,"text":51,"source":52,"is_notable":false},{"step":"belief_formed","belief":4,"kind":"observation","text":51,"source":52,"confidence":0.802},{"step":"thought_candidate","subject":{"observation":2},"features":{"salience":0.085,"consequence":0.1,"confidence":0.7},"score":0.0484,"summary":{"pattern":"{}","texts":[51]}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":0}]', X'1350177CA40265CEA52E375083CA1413', 2949);
INSERT INTO cycles VALUES (13, 1772442000000, 11, 13, '[[],1,6]', '[{"step":"thought_candidate","subject":{"event":13},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3191},{"step":"thought_selected","subject":{"event":13}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"goal_changed","goal":1,"summary":{"pattern":"Set the goal “{}”.","texts":[57]}},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'5018C1945081DB99E94E49893DF8A547', 749);
INSERT INTO cycles VALUES (14, 1772442000000, 11, 14, '[[],[],[{"text":57,"priority":0.6,"deadline":null,"percent":0,"blocker":null,"status":"open","progressed_at":1772442000000,"told":[],"id":1}],[],41,[],[],[],[]]', '[{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'8420D63B106DFB2218943AF080986B73', 1477);
INSERT INTO cycles VALUES (15, 1772442000000, 11, 15, '[7]', '[{"step":"thought_candidate","subject":{"event":15},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3191},{"step":"thought_selected","subject":{"event":15}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"operator_action","summary":{"pattern":"Ran “promote” on space 1.","texts":[]}},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'40AB4AFE273E8AF8D9B4500D7AEC756F', 741);
INSERT INTO cycles VALUES (16, 1772442000000, 11, 16, '[]', '[{"step":"mode_changed","from":"awake","to":"dreaming","reason":"its job has begun"},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'5CA075F5A9E7484EFC5B7C1AD043B0D2', 566);
INSERT INTO cycles VALUES (17, 1772442000000, 11, 17, '[]', '[{"step":"mode_changed","from":"dreaming","to":"awake","reason":"its job has ended"},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'A161E170F8E941BD132C26CFA5270ECB', 224);
INSERT INTO cycles VALUES (18, 1772442000000, 11, 18, '[]', '[{"step":"mode_changed","from":"awake","to":"reflecting","reason":"its job has begun"},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'DA08CDB8F7333649C995A153BF5C896A', 21);
INSERT INTO cycles VALUES (19, 1772442000000, 11, 19, '[8,[],[{"text":57,"priority":0.6,"deadline":null,"percent":0,"blocker":null,"status":"open","progressed_at":1772442000000,"told":[],"id":1}],[],41,[],[],[],[]]', '[{"step":"thought_candidate","subject":{"event":19},"features":{"salience":0.4,"novelty":1.0,"consequence":0.3,"confidence":1.0},"score":0.1989},{"step":"thought_selected","subject":{"event":19}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'989902B75785392FCFA93E19D2C66D63', 1118);
INSERT INTO cycles VALUES (20, 1772442000000, 11, 20, '[41]', '[{"step":"cognitive_expansion","enabled":true,"should_run":false,"trigger_reasons":[],"skipped_reason":"low_signal","max_strategy_level":0,"persisted":{"contradictions":0,"hypotheses":0,"agenda_items":0,"questions":0,"mind_cells":0},"report":null},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'388DB1A31A6916FD061306F0E5E82E6D', 90);
INSERT INTO cycles VALUES (21, 1772442000000, 11, 21, '[]', '[{"step":"mode_changed","from":"reflecting","to":"awake","reason":"its job has ended"},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'6469A55DBC9A888F5942DA562DDB4F85', 16);
INSERT INTO cycles VALUES (22, 1772442000000, 11, 22, '[9]', '[{"step":"thought_candidate","subject":{"event":22},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0,"operator_priority":1.0},"score":0.4787},{"step":"thought_selected","subject":{"event":22}},{"step":"workspace_broadcast","size":5,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"operator_action","summary":{"pattern":"Ran a dream.","texts":[]}},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'BB6B68538A4BB85057963FF38556FA64', 53);
DELETE FROM snapshots;
INSERT INTO snapshots VALUES (0, '{"cycle":0,"cursor":0,"observed_through":0,"attention":{"workspace":[],"working_memory":[]},"wakefulness":{"mode":"awake","active_at":0},"motivation":{"drives":{},"affect":{},"at":0},"self_model":{"failed_calls":0,"predictions":0,"came_true":0,"squared_error":0.0,"verdicts":[{"right":0.0,"all":0.0},{"right":0.0,"all":0.0}]}}', 0);
DELETE FROM contexts;
INSERT INTO contexts VALUES (1, 31, 13, 0, NULL, 0, NULL, NULL, 0, NULL);
DELETE FROM requests;
INSERT INTO requests VALUES (4, 36, 34, 1, 'procedure', 37, 37, 1, 0, 1, NULL, 6, 1, NULL, 0.98, NULL, NULL, NULL, -1, 0, NULL);
INSERT INTO requests VALUES (5, 39, 38, 1, 'declined', 40, NULL, NULL, 0, 1, NULL, 4, 12, NULL, NULL, NULL, NULL, NULL, -1, 1, NULL);
DELETE FROM calls;
DELETE FROM passes;
DELETE FROM examples;
INSERT INTO examples VALUES (1, 1, 2, 1, 3, 'taught', 1, NULL, 32, 2, 1, NULL, NULL, 1, NULL);
INSERT INTO examples VALUES (2, 1, 5, 4, 6, 'taught', 1, NULL, 32, 3, 1, NULL, NULL, 1, NULL);
INSERT INTO examples VALUES (3, 1, 8, 7, 9, 'taught', 1, NULL, 32, 4, 1, NULL, NULL, 1, NULL);
INSERT INTO examples VALUES (4, 1, 11, 10, 12, 'taught', 1, NULL, 32, 5, 1, NULL, NULL, 1, NULL);
INSERT INTO examples VALUES (5, 1, 14, 13, 15, 'taught', 1, NULL, 32, 6, 1, NULL, NULL, 1, NULL);
INSERT INTO examples VALUES (6, 1, 17, 16, 18, 'taught', 1, NULL, 32, 7, 1, NULL, NULL, 1, NULL);
INSERT INTO examples VALUES (7, 1, 20, 19, 21, 'taught', 1, NULL, 32, 8, 1, NULL, NULL, 1, NULL);
INSERT INTO examples VALUES (8, 1, 23, 22, 24, 'taught', 1, NULL, 32, 9, 1, NULL, NULL, 0, NULL);
INSERT INTO examples VALUES (9, 1, 26, 25, 27, 'taught', 1, NULL, 32, 10, 1, NULL, NULL, 0, NULL);
INSERT INTO examples VALUES (10, 1, 29, 28, 30, 'taught', 1, NULL, 32, 11, 1, NULL, NULL, 0, NULL);
INSERT INTO examples VALUES (11, 1, 39, 38, 42, 'corrected', 7, 5, NULL, NULL, 2, NULL, NULL, 0, NULL);
DELETE FROM methods;
INSERT INTO methods VALUES (1, 1, 'active', 33, '{"cases":[],"suspects":[],"surplus_bits":87.77617333378632,"fitted_through":5,"seen_through":11,"approved":false,"disabled":false,"suspended":false}', 0, NULL, NULL, 0);
DELETE FROM imitations;
DELETE FROM method_sources;
INSERT INTO method_sources VALUES (1, 1, 0);
INSERT INTO method_sources VALUES (1, 2, 0);
INSERT INTO method_sources VALUES (1, 3, 0);
INSERT INTO method_sources VALUES (1, 4, 0);
INSERT INTO method_sources VALUES (1, 5, 0);
INSERT INTO method_sources VALUES (1, 6, 0);
INSERT INTO method_sources VALUES (1, 7, 0);
INSERT INTO method_sources VALUES (1, 8, 0);
INSERT INTO method_sources VALUES (1, 9, 0);
INSERT INTO method_sources VALUES (1, 10, 0);
DELETE FROM anchors;
INSERT INTO anchors VALUES (1, 'cost', 1);
DELETE FROM spaces;
INSERT INTO spaces VALUES (1, 1, X'5AB6983E38549F3E6EF8BABEBB57BE3DBB7CA1BFB0AA6B3FD1CF9E3FAF55033EDC80A73F5B469A3F8716CCBFC147B3BF7B63FDBD8627F0BE7A7EBFBFB234CDBF48ECB73FBBC2DBBFAC5220BF71D77FBF68943FBFE67679BEB38D92BFE94A043F1B00F2BEFCB595BF9DCE503EEB14C8BDEA02B53F4C4F743D2B7D8DBC4C5AF33E11A4D1BD9CD4273F6902C43E6812B8BF12BD2A3F5C588DBF60B4CEBF490E973F594A893E0EB4813E71288DBFF9625E3F7BE9E63F6ADE183F2A5D6ABFF077BD3F40024B3FCC57BD3F7015D03F5ED41B3F125C9B3E6A140EBFD5FEA63E5A03D33D8486E3BF8C237EBE2C502C3F7A86DF3FD2A957BF0D45C4BF4EBB15BF6644E4BE4CCB3FBFB4233CBFFBFCAEBE3C53063FDAF9A53F574737BF4CC700BE627EED3F53353E3F8B8AC3BFF3F8923E969D173F87EE843FC05158BF419073BFD945263E3A2174BF9E7C6BBFA44139BF199A45BFB7641440B1FD393D48E3933ED1D2F23F3F966BBE8C6501BE04EB90BE178A59BF3A4F4E3E7D72573F886004C0E20A0C403016FEBE49FCC13F4CD17D3F82DCBA3FE1B7953E75AE643FE4E5CC3F1826853F4ABEE4BE07BDEC3E247B983F2C9B023F7D1D8D3FC69A083F67C1E3BFCA8808BF960E073FBFAF8BBE6A3FECBFAB9BEF3EC82767BF298A1E3F98C3873FC65DBBBFC0CB54BF98B158BF70CE163F2B2E3C3F139619C043CEA4BF5CFB09BF83DEFA8B2BA0AC3E9BADAABF6C32A5BF75D9ACBF72DED13EE720CC3E1186B7BE52A60ABF8B25E13E84505E3EFE6525BE1AEDB4BEFF43AB3E382F7FBF72BDFA3F3AA1A2BE2BC249BF8EE2083F776C0BBF3E1E5DBFE887DDBFB136863EBEE11C3CBEACCB3E79C680BF872B963FF36411BF8209AFBF7F644C4046A4B3BED96992BF3B90CC3E8B1D103F6A9BA83E13098D3FAB072F3F8A393A3FF73951BEA3D8D73E7C8096BF1F30DFBFEF4A1C3FA2C505C01B14013F900D96BF3F62453F1DA272BECFBF0CBF7966903F411A31BF2B6C88BF0A0E323E6655D1BF4B0C91BF1C97ACBE79507CBF6AA16A3F0110203E704A443FFF299E3D21792DBF8E7203BFEAE8373F19B5853E2541A8BF306114BE85E9C6BEF49757BFBBD3643FBF528DBFD3CE853F19B96B3F284BBE3F0FD125BF708B4A3F1BA367BC5F9E313FF97E93BE2A20AB3FC6E70A40709A4ABFD27F673F656166BE5559E9BEACDBD13FD1EC623F446B16BFA46C583F20FCFDBEDAEDBDBF4C75C23EBCCB0FBF2BE54BBF23CF89BFDC9F123F42E4A40B18E1F43E104D743F8353D3BE154E853F5A8AC7BD8B025F3E7AF25CBFDD4CEB3F0F54FE3F6D8FC43CBE811BC088E0793FF445D63FFD8C113FAA664A3F57C4ECBFBD4BAD3F8B820840D2FFBC3F8E524DBF1BC69EBF43F3283FC54891BF16ECA93E99B486BF4254933FCCF45C3F77BB8B3F56EF07C026B7A43ECEB209BC09829ABFFBAE04C0ABB2E73E5D16BABEBECDC53E259B214046B4E33FC9C00FBF7AAEB5BEA44B1ABDE62DFABE15DA07408775F93F335B863E662D643D08F2A3BF5EB033BF5EED6E3FBC6FA7BE613769BF2D401F3E310989BFB935533FA65ABCBF4D44EA3D2AB112BF6C4C963FF8981C3F223B40BF5828A43FE6F1583F47F0C9BFDBFB1B4007EA93BF41F0803F397C2ABFA1303ABFA90797BF6CBE8F3F067BDCBFD7D6213F63B4883FC4B88FBE765D65BF098F13BF73841A3F135F0E40CE7BD73F8E366BBE51738ABF2607353E84AEF7BEF61030BF0FA812BFD1F839BFAAF11B40FD1A87BD45CA8BBF6C86253FD20B233F7197DCBE1A1D893F8FE7A9BF408F61BFF94795B4C34F8A3E05E2843F5E06F0BE52A7B4BEACC0673F550407BFDC9CD1BEE02E8D3FB7035FBFF982B13F5DE9AA3FCD4469BF818BBCBFD66B9FBEB5F1DABFF11FAE3EB2444F3EB4AC973EB2A008BF563DCBBE10A709BE12E3BB3F440391BDF526323FDDB0CA3D6EC3B03FA10A8F3F51EFA03F1DD75E3E4EB4B0BFC243CDBE397C1C3FB9FA853F25D588BFE00BF43E0E4F26BF8092A9BF855026BF824F953ED528473EA6C2E2BEEB088FBFB16C0F3FE21EBEBEEE488C3F7323AD3DD47AFABF1B532CBEDC660FBFCAE0ABBF2E62D43E5DE2EE3E0E9097BF3723E5BE868BEE3E885149BF2D36E23F84D48B3E7175DF3E17F8BB3FCE7892BE39B8DBBF624684BFED651A3F', 0.5, 0.0, NULL, 'explicit', 58, 0.0, 0);
INSERT INTO spaces VALUES (2, 1, X'D3AA82BC5CF9DD3D58D984BD13C9B33D6518263DD2B3133D5F3F803EED498A3CF35D0BBE0F9C963D32BAB1BCAACAE9BD32752CBD9D4EEDBB3785C1BD49D5573E544B363DED9E32BD51190ABE586206BE4E2540BDD91F68BDAC572B3D3A99B53B56C05BBD67C0823D69B7ACBDF4E3983D31B49F3DFF161ABEF518C2BD5686123E240F7DBD5FFBF9BCDD1C343D291CA8BDE5B6B13BD634643DB1F3B73CEE975C3DB9FE02BE5B5F80BD8502B43D1C44F0BB2C8BE8BDDAD4003E05C11A3EFACFA73B28A4BABD1F42EBBDCDAE1C3E712DF43C9E911EBE94DBC53DD3135A3C793F50BDC52071BD16AA59BC631ADE3D9CB62E3DE4B24DBE062AFF3CFC1401BE1B88E43D0F66443EAC12E43C5E3045BD37F60FBE5CFB99BCD5FD29BEC4E5053E9493F23C25EE9C3C6600CDBCEEFF94BD9554B93D37CC6A3E6677583D389736BEB7F49BBD354560BEF403DC3D72B8F63B442B3B3D56FB933C7E4D403E320F65BD55DDB93D7C1A14BEFD63F83B16A3FFBDF8420B3E98959CBD9636A03D68FEFFBC4B8A333DFF7B623E7701B23DDA82813D75C4263DBED30F3E25A6403BF4FB11BEE6151BBED9203EBEE0A003BE6828C83BD07D2E3EDB329A3D936C14BDC7DF033C598A6DBD714BCB3B1D32D6BDD087C6BB83180F3D6B62E73D482DCBBD35E928BE358BC63D2BF7D63D0078BBBCA15C22BDE66D9D3D4B61CDBDF64CDABD61F4903DF5647C8A0A548ABC92E604BDF457A83D2EF1343D29D9C13D6B0CA53DDE2D61BEA562AEBD055E61BD38D60F3E2E0052B9992B113EABFD03BE79DC2CBD4E7B53BD243B593B78EC4BBD2F7CEFBDF35AC1BDC03A21BE715434BE04AD5E3E81F60F3D587C903D60311B3C1041BBBC4C13393E22B78D3CA192603C22CC48BDE961783EE4FD403D6539C1BCB15A023D9A7880BD39278F3D90D157BD795BC63D53125DBDA623F83D423066BDFB5ED03C693EF13CEDC5023D88009A3D4B47FBBD8A46483D76E7FFBDD1C73EBD5590F0BA617906BDC50C193D29EECD3DCA81A83D2FC3AB3DF8C1D83DF67C443E76C287BD289D693D2FC4123DE2BD6DBDC159383EBF8A3CBD36401F3DE89E45BDBCEB723CE06212BDA0B0903C2304CC3D665B1CBE254FCDBC625E98BCE4530B3D501E77BD04F602BE9CF7A1BC9010ECBC7CF634BDBE8E003C3642B73D1541EFBD9CFC19BED6BCF2BDAD5EC2BD57C9A0BEC05DF73C2097013D4570D73CE5D15B3DDE3497BDA78AF2BDA9681CBDF5D1963DA0822DBEBB4907BC0109310AF9F118BD4AF0A7BD0D161BBD8AD4DB3D5BA8383E42871FBE3D4E6E3E0B97003D00F781BD91C6EE3DF3B8403E74D14E3CE4BB963CAF1F253E40062B3D96E8EA3DDF7CF23B136B893E015D993DE0CBA53DD5A7AABE01B03E3E574B73BEC32610BDF1AB23BE2E8A413E081FDDBC6A4D06BE628C18BD19330CBEF89501BDC5BA263D89B704BDED032CBD3F54E1BC6CBB49BD9768323EE0792DBD47AFC3BD9C5EAA3BBBCB6E3D8086CFBD8A25183E0CFAD43DC4CC59BD1B91963DB7D6DCBA0A5B9EBD22C8A6BD73D9EC3D300F233EBF12913D09E787BD5900D8BC6429213EA458CEBDBDA811BE49B73C3EB7FE0BBE995C0E3EB339F33D0F5E073E108AF0BA76A8C9BBE885413DEEB0413D0A50F8BD623F3FBD6B403C3EB48095BDC3D3063E2302F7BC2A70D53B8FD5B4BD21673B3D353247BE546C9F3D9FC5F13DF5D539BDD8E11BB90B0171BE02CDC2BC5CA8953DE8D9443DAE45153E6D11C23C5DB5823C14AC3EBB3CB78A3D626137BE115A23BDF1AFB13CC0552C3B56BB8DBD39ADB1BD6A28E0B2F6EF7CBC1B030A3D3FB9013E8F9BA43D6F5F78BD9905ACBD1F36833E4EE6843D57590ABE849B0D3EE5EA7CBDDAD3A33D480FE03D84CA153D93C4F23B87F306BDDE9A20BE3E368CBD79E4AB3DE672AA3DE555643B5FB9983DEDB2B4BB088CB03DCC40BCBD0110CBBC85684D3C9F8A31BD18269D3DFA6F223EA8D8B43CC698083E0D0BC33C865F58BEB8A8233C95A96FBD290BA0BDF1BAAE3D626280BD4B0738BE0E2207BEC271D03D4FD4893DE42BBFBC22457F3D4C65F8BD8E6831BE5CC23F3DC366C23BFAD3CBBDBD469F3DC15AAE3C48E28B3DEB4082BD2821DC3DC68A37BD3254C83DE3DACC3DF1CBFEBD616583BDE5180D3EE10322BE66F904BD9E8DE4BD', 0.5, 0.0, 1772442000000, 'emergent', NULL, 0.0, 0);
DELETE FROM space_sources;
INSERT INTO space_sources VALUES (1, 1, 2.0, 0, 1772442000000, NULL);
INSERT INTO space_sources VALUES (1, 4, 2.0, 0, 1772442000000, NULL);
INSERT INTO space_sources VALUES (1, 7, 2.0, 0, 1772442000000, NULL);
INSERT INTO space_sources VALUES (1, 10, 2.0, 0, 1772442000000, NULL);
INSERT INTO space_sources VALUES (1, 13, 2.0, 0, 1772442000000, NULL);
INSERT INTO space_sources VALUES (1, 16, 2.0, 0, 1772442000000, NULL);
INSERT INTO space_sources VALUES (1, 19, 2.0, 0, 1772442000000, NULL);
INSERT INTO space_sources VALUES (1, 22, 2.0, 0, 1772442000000, NULL);
INSERT INTO space_sources VALUES (1, 25, 2.0, 0, 1772442000000, NULL);
INSERT INTO space_sources VALUES (1, 28, 2.0, 0, 1772442000000, NULL);
INSERT INTO space_sources VALUES (1, 58, 0.01, 1, 1772442000000, NULL);
INSERT INTO space_sources VALUES (2, 38, 2.0, 0, 1772442000000, NULL);
DELETE FROM vectors;
INSERT INTO vectors VALUES (1, X'8FE6733CB8E17E3CA26995BCDE0E983BCB2E81BDE46F3C3D26FA7D3D8B60D13BEAF6853DF1A6763DA332A3BDFF648FBD00C5CABB824DC0BCD52E99BD9420A4BD311C933D47BCAFBD2D2600BD5B9D4CBD1F1A19BD755E47BCB9506ABD3C6ED33CEA7CC1BCEB7F6FBDD512273CF4D19FBB64CA903D4FA6433B8E325BBA8DADC23C1B76A7BB702E063D18BE9C3C1D2F93BD7895083D280D62BDBB50A5BDE598713D32915B3CD0724F3C2DB561BD90DF313DA4AEB83DB68CF43C75763BBDFF83973DA043223D4670973DB66AA63D3112F93C4A77783CE2F4E2BCCAA7853CD30DA83BFAFAB5BD71924BBCC7C1093D9FC9B23DF25C2CBDD7F19CBD6273EFBC2BA1B6BCC83619BDFD6916BDA1F08BBCE9E1D63C04B8843D92A212BD9425CEBB21E4BD3DFDFD173DC75F9CBD45E06A3C417CF23CD294543D29E62CBDE8C842BD6BF5043CA93C43BD70173CBDDB2514BDAC0D1EBD8957ED3D8568143BA0266C3CB029C23D50493CBCFDF0CEBBE80B68BCD6FE2DBD61C6243C624D2C3D4DB6D3BD1BF2DF3DB63ACBBCBC2C9B3D39EF4A3DE562953DB5466F3C4FD2363D3FE1A33D2AE7543DF816B7BC2768BD3C22DC733D16C0D03CE0B1613D5FA0DA3C2C29B6BDD15EDABCC800D83C24705FBC76DFBCBDA9A3BF3C5CF238BD79C2FD3C1230593D7DD095BDA53A2ABD7E442DBD9B00F13CE860163DF59CF5BD99BD83BD83B4DCBC429DC889ED2C8A3CCF7488BDE51B84BD3E238ABDCDD6A73C9232A33C217192BC65A2DDBCDF23B43CC78E313CF7E803BCDEAC90BC38EB883CC7114CBD8481C83D17E381BCCC6221BD8AFDDA3C12FEDEBC8CBC30BDF720B1BDFAC1563C8E58F739F4F1A23C19054EBDF425703D14B5E8BC36FE8BBDFA72233E87A48FBC17256ABD4E7FA33C80AAE63C1DA9863C9BA1613DA2E90B3D1FFB143D525827BC529EAC3C8FB170BD3F7CB2BD5F09FA3CBDE8D5BD6C67CE3CE5FB6FBD8FBD1D3D15F941BCF508E1BCD004673D569A0DBDD91D5ABD7E040E3C6A6BA7BD10F967BD9ED189BC99C549BDE3A43B3D2C21003CF6FA1C3D729E7D3B2EA80ABD175CD2BC900C133DC2A5553C5C8B86BD72A9EDBB5EF19EBC5C572CBDDF08373D1A1362BDCCE6553DA3723C3D3225983DFE9504BD28F9213DAFA13ABA45FC0D3D05106CBC29D3883D5D2FDE3D520F22BDA319393D488E38BCE1BFBABC28CBA73DF46D353DDD76F0BC34182D3D1939CBBCF1E497BD9B889B3C8813E6BCA81323BD157A5CBD2077EA3CB6D9830989C6C33C0140433DD30CA9BCEA4C553D032B9FBB1F2C323CACBA30BDFF27BC3D625DCB3DE02B9B3AF6BBF8BD02B5473D0A60AB3DD8DBE83C80F6213D9F4FBDBD9C938A3DFA5CDA3D6A1F973D003124BDB8DD7DBD071D073D364468BD8C02883C299257BD66A86B3D109F303DD37F5F3D395ED9BDADD0833CAAFCE1B94A1977BD9D4ED4BDCA5BB93C2EC994BC7E239E3C7B3D013EFB14B63DB9DAE5BC3A6891BCAA2EF3BAAB14C8BCA538D93DCB95C73D8430563C97C5363B571E83BDBCC50FBDF90D3F3DFAC385BC7A793ABD9ABFFE3B92355BBDE6E8283D9F9D96BDD5E8BA3B548FEABCEA5C703DFA7DFA3CB3AE19BD414C833DCE6A2D3D517FA1BDA974F93DBEA36CBD2E384E3D5C5F08BD17C414BD789A71BD07F1653D9C51B0BDEE8B013DDDA15A3D2E6366BC508037BD54DFEBBC783FF73C04A9E33DBF4AAC3DC45A3CBC3A9E5DBDC495103CA326C6BCB2CE0CBDEF73EABCE7AD14BDE283F93D87A558BBCA835FBD5B61043D2E6D023D878BB0BCE84B5B3DE3E087BD055F34BDD1C16EB211415D3C118A543DF3E4BFBC51C090BC945B393DA0CBD7BC5C91A7BC3DB9613DFD5432BD2CF88D3D1BB5883DDC873ABD71C396BDA01F7FBCEA11AFBDDF398B3CB80F263C31A2723C47AEDABCBD86A2BC05DEDCBB8139963DC6B468BB336F0E3D2F0AA23B0F528D3D72DB643DA9AB803D562A323C41558DBD2013A4BC5943FA3CC341563D8AE15ABDA3E3C23C99E004BDE49087BD670605BDB7D36E3C6C521F3C4C6DB5BCD3C464BDC67AE53C89FD97BC1544603D792D8A3B8758C8BD18400ABC726DE5BCE96389BD64F1A93C44DBBE3C235872BD2E4BB7BC50ECBE3C69EC20BD91F2B43D19675F3C4CE0B23C2755963D79526ABC45ADAFBDE38453BDD9F4F63C');
INSERT INTO vectors VALUES (4, X'8FE6733CB8E17E3CA26995BCDE0E983BCB2E81BDE46F3C3D26FA7D3D8B60D13BEAF6853DF1A6763DA332A3BDFF648FBD00C5CABB824DC0BCD52E99BD9420A4BD311C933D47BCAFBD2D2600BD5B9D4CBD1F1A19BD755E47BCB9506ABD3C6ED33CEA7CC1BCEB7F6FBDD512273CF4D19FBB64CA903D4FA6433B8E325BBA8DADC23C1B76A7BB702E063D18BE9C3C1D2F93BD7895083D280D62BDBB50A5BDE598713D32915B3CD0724F3C2DB561BD90DF313DA4AEB83DB68CF43C75763BBDFF83973DA043223D4670973DB66AA63D3112F93C4A77783CE2F4E2BCCAA7853CD30DA83BFAFAB5BD71924BBCC7C1093D9FC9B23DF25C2CBDD7F19CBD6273EFBC2BA1B6BCC83619BDFD6916BDA1F08BBCE9E1D63C04B8843D92A212BD9425CEBB21E4BD3DFDFD173DC75F9CBD45E06A3C417CF23CD294543D29E62CBDE8C842BD6BF5043CA93C43BD70173CBDDB2514BDAC0D1EBD8957ED3D8568143BA0266C3CB029C23D50493CBCFDF0CEBBE80B68BCD6FE2DBD61C6243C624D2C3D4DB6D3BD1BF2DF3DB63ACBBCBC2C9B3D39EF4A3DE562953DB5466F3C4FD2363D3FE1A33D2AE7543DF816B7BC2768BD3C22DC733D16C0D03CE0B1613D5FA0DA3C2C29B6BDD15EDABCC800D83C24705FBC76DFBCBDA9A3BF3C5CF238BD79C2FD3C1230593D7DD095BDA53A2ABD7E442DBD9B00F13CE860163DF59CF5BD99BD83BD83B4DCBC429DC889ED2C8A3CCF7488BDE51B84BD3E238ABDCDD6A73C9232A33C217192BC65A2DDBCDF23B43CC78E313CF7E803BCDEAC90BC38EB883CC7114CBD8481C83D17E381BCCC6221BD8AFDDA3C12FEDEBC8CBC30BDF720B1BDFAC1563C8E58F739F4F1A23C19054EBDF425703D14B5E8BC36FE8BBDFA72233E87A48FBC17256ABD4E7FA33C80AAE63C1DA9863C9BA1613DA2E90B3D1FFB143D525827BC529EAC3C8FB170BD3F7CB2BD5F09FA3CBDE8D5BD6C67CE3CE5FB6FBD8FBD1D3D15F941BCF508E1BCD004673D569A0DBDD91D5ABD7E040E3C6A6BA7BD10F967BD9ED189BC99C549BDE3A43B3D2C21003CF6FA1C3D729E7D3B2EA80ABD175CD2BC900C133DC2A5553C5C8B86BD72A9EDBB5EF19EBC5C572CBDDF08373D1A1362BDCCE6553DA3723C3D3225983DFE9504BD28F9213DAFA13ABA45FC0D3D05106CBC29D3883D5D2FDE3D520F22BDA319393D488E38BCE1BFBABC28CBA73DF46D353DDD76F0BC34182D3D1939CBBCF1E497BD9B889B3C8813E6BCA81323BD157A5CBD2077EA3CB6D9830989C6C33C0140433DD30CA9BCEA4C553D032B9FBB1F2C323CACBA30BDFF27BC3D625DCB3DE02B9B3AF6BBF8BD02B5473D0A60AB3DD8DBE83C80F6213D9F4FBDBD9C938A3DFA5CDA3D6A1F973D003124BDB8DD7DBD071D073D364468BD8C02883C299257BD66A86B3D109F303DD37F5F3D395ED9BDADD0833CAAFCE1B94A1977BD9D4ED4BDCA5BB93C2EC994BC7E239E3C7B3D013EFB14B63DB9DAE5BC3A6891BCAA2EF3BAAB14C8BCA538D93DCB95C73D8430563C97C5363B571E83BDBCC50FBDF90D3F3DFAC385BC7A793ABD9ABFFE3B92355BBDE6E8283D9F9D96BDD5E8BA3B548FEABCEA5C703DFA7DFA3CB3AE19BD414C833DCE6A2D3D517FA1BDA974F93DBEA36CBD2E384E3D5C5F08BD17C414BD789A71BD07F1653D9C51B0BDEE8B013DDDA15A3D2E6366BC508037BD54DFEBBC783FF73C04A9E33DBF4AAC3DC45A3CBC3A9E5DBDC495103CA326C6BCB2CE0CBDEF73EABCE7AD14BDE283F93D87A558BBCA835FBD5B61043D2E6D023D878BB0BCE84B5B3DE3E087BD055F34BDD1C16EB211415D3C118A543DF3E4BFBC51C090BC945B393DA0CBD7BC5C91A7BC3DB9613DFD5432BD2CF88D3D1BB5883DDC873ABD71C396BDA01F7FBCEA11AFBDDF398B3CB80F263C31A2723C47AEDABCBD86A2BC05DEDCBB8139963DC6B468BB336F0E3D2F0AA23B0F528D3D72DB643DA9AB803D562A323C41558DBD2013A4BC5943FA3CC341563D8AE15ABDA3E3C23C99E004BDE49087BD670605BDB7D36E3C6C521F3C4C6DB5BCD3C464BDC67AE53C89FD97BC1544603D792D8A3B8758C8BD18400ABC726DE5BCE96389BD64F1A93C44DBBE3C235872BD2E4BB7BC50ECBE3C69EC20BD91F2B43D19675F3C4CE0B23C2755963D79526ABC45ADAFBDE38453BDD9F4F63C');
INSERT INTO vectors VALUES (7, X'8FE6733CB8E17E3CA26995BCDE0E983BCB2E81BDE46F3C3D26FA7D3D8B60D13BEAF6853DF1A6763DA332A3BDFF648FBD00C5CABB824DC0BCD52E99BD9420A4BD311C933D47BCAFBD2D2600BD5B9D4CBD1F1A19BD755E47BCB9506ABD3C6ED33CEA7CC1BCEB7F6FBDD512273CF4D19FBB64CA903D4FA6433B8E325BBA8DADC23C1B76A7BB702E063D18BE9C3C1D2F93BD7895083D280D62BDBB50A5BDE598713D32915B3CD0724F3C2DB561BD90DF313DA4AEB83DB68CF43C75763BBDFF83973DA043223D4670973DB66AA63D3112F93C4A77783CE2F4E2BCCAA7853CD30DA83BFAFAB5BD71924BBCC7C1093D9FC9B23DF25C2CBDD7F19CBD6273EFBC2BA1B6BCC83619BDFD6916BDA1F08BBCE9E1D63C04B8843D92A212BD9425CEBB21E4BD3DFDFD173DC75F9CBD45E06A3C417CF23CD294543D29E62CBDE8C842BD6BF5043CA93C43BD70173CBDDB2514BDAC0D1EBD8957ED3D8568143BA0266C3CB029C23D50493CBCFDF0CEBBE80B68BCD6FE2DBD61C6243C624D2C3D4DB6D3BD1BF2DF3DB63ACBBCBC2C9B3D39EF4A3DE562953DB5466F3C4FD2363D3FE1A33D2AE7543DF816B7BC2768BD3C22DC733D16C0D03CE0B1613D5FA0DA3C2C29B6BDD15EDABCC800D83C24705FBC76DFBCBDA9A3BF3C5CF238BD79C2FD3C1230593D7DD095BDA53A2ABD7E442DBD9B00F13CE860163DF59CF5BD99BD83BD83B4DCBC429DC889ED2C8A3CCF7488BDE51B84BD3E238ABDCDD6A73C9232A33C217192BC65A2DDBCDF23B43CC78E313CF7E803BCDEAC90BC38EB883CC7114CBD8481C83D17E381BCCC6221BD8AFDDA3C12FEDEBC8CBC30BDF720B1BDFAC1563C8E58F739F4F1A23C19054EBDF425703D14B5E8BC36FE8BBDFA72233E87A48FBC17256ABD4E7FA33C80AAE63C1DA9863C9BA1613DA2E90B3D1FFB143D525827BC529EAC3C8FB170BD3F7CB2BD5F09FA3CBDE8D5BD6C67CE3CE5FB6FBD8FBD1D3D15F941BCF508E1BCD004673D569A0DBDD91D5ABD7E040E3C6A6BA7BD10F967BD9ED189BC99C549BDE3A43B3D2C21003CF6FA1C3D729E7D3B2EA80ABD175CD2BC900C133DC2A5553C5C8B86BD72A9EDBB5EF19EBC5C572CBDDF08373D1A1362BDCCE6553DA3723C3D3225983DFE9504BD28F9213DAFA13ABA45FC0D3D05106CBC29D3883D5D2FDE3D520F22BDA319393D488E38BCE1BFBABC28CBA73DF46D353DDD76F0BC34182D3D1939CBBCF1E497BD9B889B3C8813E6BCA81323BD157A5CBD2077EA3CB6D9830989C6C33C0140433DD30CA9BCEA4C553D032B9FBB1F2C323CACBA30BDFF27BC3D625DCB3DE02B9B3AF6BBF8BD02B5473D0A60AB3DD8DBE83C80F6213D9F4FBDBD9C938A3DFA5CDA3D6A1F973D003124BDB8DD7DBD071D073D364468BD8C02883C299257BD66A86B3D109F303DD37F5F3D395ED9BDADD0833CAAFCE1B94A1977BD9D4ED4BDCA5BB93C2EC994BC7E239E3C7B3D013EFB14B63DB9DAE5BC3A6891BCAA2EF3BAAB14C8BCA538D93DCB95C73D8430563C97C5363B571E83BDBCC50FBDF90D3F3DFAC385BC7A793ABD9ABFFE3B92355BBDE6E8283D9F9D96BDD5E8BA3B548FEABCEA5C703DFA7DFA3CB3AE19BD414C833DCE6A2D3D517FA1BDA974F93DBEA36CBD2E384E3D5C5F08BD17C414BD789A71BD07F1653D9C51B0BDEE8B013DDDA15A3D2E6366BC508037BD54DFEBBC783FF73C04A9E33DBF4AAC3DC45A3CBC3A9E5DBDC495103CA326C6BCB2CE0CBDEF73EABCE7AD14BDE283F93D87A558BBCA835FBD5B61043D2E6D023D878BB0BCE84B5B3DE3E087BD055F34BDD1C16EB211415D3C118A543DF3E4BFBC51C090BC945B393DA0CBD7BC5C91A7BC3DB9613DFD5432BD2CF88D3D1BB5883DDC873ABD71C396BDA01F7FBCEA11AFBDDF398B3CB80F263C31A2723C47AEDABCBD86A2BC05DEDCBB8139963DC6B468BB336F0E3D2F0AA23B0F528D3D72DB643DA9AB803D562A323C41558DBD2013A4BC5943FA3CC341563D8AE15ABDA3E3C23C99E004BDE49087BD670605BDB7D36E3C6C521F3C4C6DB5BCD3C464BDC67AE53C89FD97BC1544603D792D8A3B8758C8BD18400ABC726DE5BCE96389BD64F1A93C44DBBE3C235872BD2E4BB7BC50ECBE3C69EC20BD91F2B43D19675F3C4CE0B23C2755963D79526ABC45ADAFBDE38453BDD9F4F63C');
INSERT INTO vectors VALUES (10, X'8FE6733CB8E17E3CA26995BCDE0E983BCB2E81BDE46F3C3D26FA7D3D8B60D13BEAF6853DF1A6763DA332A3BDFF648FBD00C5CABB824DC0BCD52E99BD9420A4BD311C933D47BCAFBD2D2600BD5B9D4CBD1F1A19BD755E47BCB9506ABD3C6ED33CEA7CC1BCEB7F6FBDD512273CF4D19FBB64CA903D4FA6433B8E325BBA8DADC23C1B76A7BB702E063D18BE9C3C1D2F93BD7895083D280D62BDBB50A5BDE598713D32915B3CD0724F3C2DB561BD90DF313DA4AEB83DB68CF43C75763BBDFF83973DA043223D4670973DB66AA63D3112F93C4A77783CE2F4E2BCCAA7853CD30DA83BFAFAB5BD71924BBCC7C1093D9FC9B23DF25C2CBDD7F19CBD6273EFBC2BA1B6BCC83619BDFD6916BDA1F08BBCE9E1D63C04B8843D92A212BD9425CEBB21E4BD3DFDFD173DC75F9CBD45E06A3C417CF23CD294543D29E62CBDE8C842BD6BF5043CA93C43BD70173CBDDB2514BDAC0D1EBD8957ED3D8568143BA0266C3CB029C23D50493CBCFDF0CEBBE80B68BCD6FE2DBD61C6243C624D2C3D4DB6D3BD1BF2DF3DB63ACBBCBC2C9B3D39EF4A3DE562953DB5466F3C4FD2363D3FE1A33D2AE7543DF816B7BC2768BD3C22DC733D16C0D03CE0B1613D5FA0DA3C2C29B6BDD15EDABCC800D83C24705FBC76DFBCBDA9A3BF3C5CF238BD79C2FD3C1230593D7DD095BDA53A2ABD7E442DBD9B00F13CE860163DF59CF5BD99BD83BD83B4DCBC429DC889ED2C8A3CCF7488BDE51B84BD3E238ABDCDD6A73C9232A33C217192BC65A2DDBCDF23B43CC78E313CF7E803BCDEAC90BC38EB883CC7114CBD8481C83D17E381BCCC6221BD8AFDDA3C12FEDEBC8CBC30BDF720B1BDFAC1563C8E58F739F4F1A23C19054EBDF425703D14B5E8BC36FE8BBDFA72233E87A48FBC17256ABD4E7FA33C80AAE63C1DA9863C9BA1613DA2E90B3D1FFB143D525827BC529EAC3C8FB170BD3F7CB2BD5F09FA3CBDE8D5BD6C67CE3CE5FB6FBD8FBD1D3D15F941BCF508E1BCD004673D569A0DBDD91D5ABD7E040E3C6A6BA7BD10F967BD9ED189BC99C549BDE3A43B3D2C21003CF6FA1C3D729E7D3B2EA80ABD175CD2BC900C133DC2A5553C5C8B86BD72A9EDBB5EF19EBC5C572CBDDF08373D1A1362BDCCE6553DA3723C3D3225983DFE9504BD28F9213DAFA13ABA45FC0D3D05106CBC29D3883D5D2FDE3D520F22BDA319393D488E38BCE1BFBABC28CBA73DF46D353DDD76F0BC34182D3D1939CBBCF1E497BD9B889B3C8813E6BCA81323BD157A5CBD2077EA3CB6D9830989C6C33C0140433DD30CA9BCEA4C553D032B9FBB1F2C323CACBA30BDFF27BC3D625DCB3DE02B9B3AF6BBF8BD02B5473D0A60AB3DD8DBE83C80F6213D9F4FBDBD9C938A3DFA5CDA3D6A1F973D003124BDB8DD7DBD071D073D364468BD8C02883C299257BD66A86B3D109F303DD37F5F3D395ED9BDADD0833CAAFCE1B94A1977BD9D4ED4BDCA5BB93C2EC994BC7E239E3C7B3D013EFB14B63DB9DAE5BC3A6891BCAA2EF3BAAB14C8BCA538D93DCB95C73D8430563C97C5363B571E83BDBCC50FBDF90D3F3DFAC385BC7A793ABD9ABFFE3B92355BBDE6E8283D9F9D96BDD5E8BA3B548FEABCEA5C703DFA7DFA3CB3AE19BD414C833DCE6A2D3D517FA1BDA974F93DBEA36CBD2E384E3D5C5F08BD17C414BD789A71BD07F1653D9C51B0BDEE8B013DDDA15A3D2E6366BC508037BD54DFEBBC783FF73C04A9E33DBF4AAC3DC45A3CBC3A9E5DBDC495103CA326C6BCB2CE0CBDEF73EABCE7AD14BDE283F93D87A558BBCA835FBD5B61043D2E6D023D878BB0BCE84B5B3DE3E087BD055F34BDD1C16EB211415D3C118A543DF3E4BFBC51C090BC945B393DA0CBD7BC5C91A7BC3DB9613DFD5432BD2CF88D3D1BB5883DDC873ABD71C396BDA01F7FBCEA11AFBDDF398B3CB80F263C31A2723C47AEDABCBD86A2BC05DEDCBB8139963DC6B468BB336F0E3D2F0AA23B0F528D3D72DB643DA9AB803D562A323C41558DBD2013A4BC5943FA3CC341563D8AE15ABDA3E3C23C99E004BDE49087BD670605BDB7D36E3C6C521F3C4C6DB5BCD3C464BDC67AE53C89FD97BC1544603D792D8A3B8758C8BD18400ABC726DE5BCE96389BD64F1A93C44DBBE3C235872BD2E4BB7BC50ECBE3C69EC20BD91F2B43D19675F3C4CE0B23C2755963D79526ABC45ADAFBDE38453BDD9F4F63C');
INSERT INTO vectors VALUES (13, X'8FE6733CB8E17E3CA26995BCDE0E983BCB2E81BDE46F3C3D26FA7D3D8B60D13BEAF6853DF1A6763DA332A3BDFF648FBD00C5CABB824DC0BCD52E99BD9420A4BD311C933D47BCAFBD2D2600BD5B9D4CBD1F1A19BD755E47BCB9506ABD3C6ED33CEA7CC1BCEB7F6FBDD512273CF4D19FBB64CA903D4FA6433B8E325BBA8DADC23C1B76A7BB702E063D18BE9C3C1D2F93BD7895083D280D62BDBB50A5BDE598713D32915B3CD0724F3C2DB561BD90DF313DA4AEB83DB68CF43C75763BBDFF83973DA043223D4670973DB66AA63D3112F93C4A77783CE2F4E2BCCAA7853CD30DA83BFAFAB5BD71924BBCC7C1093D9FC9B23DF25C2CBDD7F19CBD6273EFBC2BA1B6BCC83619BDFD6916BDA1F08BBCE9E1D63C04B8843D92A212BD9425CEBB21E4BD3DFDFD173DC75F9CBD45E06A3C417CF23CD294543D29E62CBDE8C842BD6BF5043CA93C43BD70173CBDDB2514BDAC0D1EBD8957ED3D8568143BA0266C3CB029C23D50493CBCFDF0CEBBE80B68BCD6FE2DBD61C6243C624D2C3D4DB6D3BD1BF2DF3DB63ACBBCBC2C9B3D39EF4A3DE562953DB5466F3C4FD2363D3FE1A33D2AE7543DF816B7BC2768BD3C22DC733D16C0D03CE0B1613D5FA0DA3C2C29B6BDD15EDABCC800D83C24705FBC76DFBCBDA9A3BF3C5CF238BD79C2FD3C1230593D7DD095BDA53A2ABD7E442DBD9B00F13CE860163DF59CF5BD99BD83BD83B4DCBC429DC889ED2C8A3CCF7488BDE51B84BD3E238ABDCDD6A73C9232A33C217192BC65A2DDBCDF23B43CC78E313CF7E803BCDEAC90BC38EB883CC7114CBD8481C83D17E381BCCC6221BD8AFDDA3C12FEDEBC8CBC30BDF720B1BDFAC1563C8E58F739F4F1A23C19054EBDF425703D14B5E8BC36FE8BBDFA72233E87A48FBC17256ABD4E7FA33C80AAE63C1DA9863C9BA1613DA2E90B3D1FFB143D525827BC529EAC3C8FB170BD3F7CB2BD5F09FA3CBDE8D5BD6C67CE3CE5FB6FBD8FBD1D3D15F941BCF508E1BCD004673D569A0DBDD91D5ABD7E040E3C6A6BA7BD10F967BD9ED189BC99C549BDE3A43B3D2C21003CF6FA1C3D729E7D3B2EA80ABD175CD2BC900C133DC2A5553C5C8B86BD72A9EDBB5EF19EBC5C572CBDDF08373D1A1362BDCCE6553DA3723C3D3225983DFE9504BD28F9213DAFA13ABA45FC0D3D05106CBC29D3883D5D2FDE3D520F22BDA319393D488E38BCE1BFBABC28CBA73DF46D353DDD76F0BC34182D3D1939CBBCF1E497BD9B889B3C8813E6BCA81323BD157A5CBD2077EA3CB6D9830989C6C33C0140433DD30CA9BCEA4C553D032B9FBB1F2C323CACBA30BDFF27BC3D625DCB3DE02B9B3AF6BBF8BD02B5473D0A60AB3DD8DBE83C80F6213D9F4FBDBD9C938A3DFA5CDA3D6A1F973D003124BDB8DD7DBD071D073D364468BD8C02883C299257BD66A86B3D109F303DD37F5F3D395ED9BDADD0833CAAFCE1B94A1977BD9D4ED4BDCA5BB93C2EC994BC7E239E3C7B3D013EFB14B63DB9DAE5BC3A6891BCAA2EF3BAAB14C8BCA538D93DCB95C73D8430563C97C5363B571E83BDBCC50FBDF90D3F3DFAC385BC7A793ABD9ABFFE3B92355BBDE6E8283D9F9D96BDD5E8BA3B548FEABCEA5C703DFA7DFA3CB3AE19BD414C833DCE6A2D3D517FA1BDA974F93DBEA36CBD2E384E3D5C5F08BD17C414BD789A71BD07F1653D9C51B0BDEE8B013DDDA15A3D2E6366BC508037BD54DFEBBC783FF73C04A9E33DBF4AAC3DC45A3CBC3A9E5DBDC495103CA326C6BCB2CE0CBDEF73EABCE7AD14BDE283F93D87A558BBCA835FBD5B61043D2E6D023D878BB0BCE84B5B3DE3E087BD055F34BDD1C16EB211415D3C118A543DF3E4BFBC51C090BC945B393DA0CBD7BC5C91A7BC3DB9613DFD5432BD2CF88D3D1BB5883DDC873ABD71C396BDA01F7FBCEA11AFBDDF398B3CB80F263C31A2723C47AEDABCBD86A2BC05DEDCBB8139963DC6B468BB336F0E3D2F0AA23B0F528D3D72DB643DA9AB803D562A323C41558DBD2013A4BC5943FA3CC341563D8AE15ABDA3E3C23C99E004BDE49087BD670605BDB7D36E3C6C521F3C4C6DB5BCD3C464BDC67AE53C89FD97BC1544603D792D8A3B8758C8BD18400ABC726DE5BCE96389BD64F1A93C44DBBE3C235872BD2E4BB7BC50ECBE3C69EC20BD91F2B43D19675F3C4CE0B23C2755963D79526ABC45ADAFBDE38453BDD9F4F63C');
INSERT INTO vectors VALUES (16, X'8FE6733CB8E17E3CA26995BCDE0E983BCB2E81BDE46F3C3D26FA7D3D8B60D13BEAF6853DF1A6763DA332A3BDFF648FBD00C5CABB824DC0BCD52E99BD9420A4BD311C933D47BCAFBD2D2600BD5B9D4CBD1F1A19BD755E47BCB9506ABD3C6ED33CEA7CC1BCEB7F6FBDD512273CF4D19FBB64CA903D4FA6433B8E325BBA8DADC23C1B76A7BB702E063D18BE9C3C1D2F93BD7895083D280D62BDBB50A5BDE598713D32915B3CD0724F3C2DB561BD90DF313DA4AEB83DB68CF43C75763BBDFF83973DA043223D4670973DB66AA63D3112F93C4A77783CE2F4E2BCCAA7853CD30DA83BFAFAB5BD71924BBCC7C1093D9FC9B23DF25C2CBDD7F19CBD6273EFBC2BA1B6BCC83619BDFD6916BDA1F08BBCE9E1D63C04B8843D92A212BD9425CEBB21E4BD3DFDFD173DC75F9CBD45E06A3C417CF23CD294543D29E62CBDE8C842BD6BF5043CA93C43BD70173CBDDB2514BDAC0D1EBD8957ED3D8568143BA0266C3CB029C23D50493CBCFDF0CEBBE80B68BCD6FE2DBD61C6243C624D2C3D4DB6D3BD1BF2DF3DB63ACBBCBC2C9B3D39EF4A3DE562953DB5466F3C4FD2363D3FE1A33D2AE7543DF816B7BC2768BD3C22DC733D16C0D03CE0B1613D5FA0DA3C2C29B6BDD15EDABCC800D83C24705FBC76DFBCBDA9A3BF3C5CF238BD79C2FD3C1230593D7DD095BDA53A2ABD7E442DBD9B00F13CE860163DF59CF5BD99BD83BD83B4DCBC429DC889ED2C8A3CCF7488BDE51B84BD3E238ABDCDD6A73C9232A33C217192BC65A2DDBCDF23B43CC78E313CF7E803BCDEAC90BC38EB883CC7114CBD8481C83D17E381BCCC6221BD8AFDDA3C12FEDEBC8CBC30BDF720B1BDFAC1563C8E58F739F4F1A23C19054EBDF425703D14B5E8BC36FE8BBDFA72233E87A48FBC17256ABD4E7FA33C80AAE63C1DA9863C9BA1613DA2E90B3D1FFB143D525827BC529EAC3C8FB170BD3F7CB2BD5F09FA3CBDE8D5BD6C67CE3CE5FB6FBD8FBD1D3D15F941BCF508E1BCD004673D569A0DBDD91D5ABD7E040E3C6A6BA7BD10F967BD9ED189BC99C549BDE3A43B3D2C21003CF6FA1C3D729E7D3B2EA80ABD175CD2BC900C133DC2A5553C5C8B86BD72A9EDBB5EF19EBC5C572CBDDF08373D1A1362BDCCE6553DA3723C3D3225983DFE9504BD28F9213DAFA13ABA45FC0D3D05106CBC29D3883D5D2FDE3D520F22BDA319393D488E38BCE1BFBABC28CBA73DF46D353DDD76F0BC34182D3D1939CBBCF1E497BD9B889B3C8813E6BCA81323BD157A5CBD2077EA3CB6D9830989C6C33C0140433DD30CA9BCEA4C553D032B9FBB1F2C323CACBA30BDFF27BC3D625DCB3DE02B9B3AF6BBF8BD02B5473D0A60AB3DD8DBE83C80F6213D9F4FBDBD9C938A3DFA5CDA3D6A1F973D003124BDB8DD7DBD071D073D364468BD8C02883C299257BD66A86B3D109F303DD37F5F3D395ED9BDADD0833CAAFCE1B94A1977BD9D4ED4BDCA5BB93C2EC994BC7E239E3C7B3D013EFB14B63DB9DAE5BC3A6891BCAA2EF3BAAB14C8BCA538D93DCB95C73D8430563C97C5363B571E83BDBCC50FBDF90D3F3DFAC385BC7A793ABD9ABFFE3B92355BBDE6E8283D9F9D96BDD5E8BA3B548FEABCEA5C703DFA7DFA3CB3AE19BD414C833DCE6A2D3D517FA1BDA974F93DBEA36CBD2E384E3D5C5F08BD17C414BD789A71BD07F1653D9C51B0BDEE8B013DDDA15A3D2E6366BC508037BD54DFEBBC783FF73C04A9E33DBF4AAC3DC45A3CBC3A9E5DBDC495103CA326C6BCB2CE0CBDEF73EABCE7AD14BDE283F93D87A558BBCA835FBD5B61043D2E6D023D878BB0BCE84B5B3DE3E087BD055F34BDD1C16EB211415D3C118A543DF3E4BFBC51C090BC945B393DA0CBD7BC5C91A7BC3DB9613DFD5432BD2CF88D3D1BB5883DDC873ABD71C396BDA01F7FBCEA11AFBDDF398B3CB80F263C31A2723C47AEDABCBD86A2BC05DEDCBB8139963DC6B468BB336F0E3D2F0AA23B0F528D3D72DB643DA9AB803D562A323C41558DBD2013A4BC5943FA3CC341563D8AE15ABDA3E3C23C99E004BDE49087BD670605BDB7D36E3C6C521F3C4C6DB5BCD3C464BDC67AE53C89FD97BC1544603D792D8A3B8758C8BD18400ABC726DE5BCE96389BD64F1A93C44DBBE3C235872BD2E4BB7BC50ECBE3C69EC20BD91F2B43D19675F3C4CE0B23C2755963D79526ABC45ADAFBDE38453BDD9F4F63C');
INSERT INTO vectors VALUES (19, X'8FE6733CB8E17E3CA26995BCDE0E983BCB2E81BDE46F3C3D26FA7D3D8B60D13BEAF6853DF1A6763DA332A3BDFF648FBD00C5CABB824DC0BCD52E99BD9420A4BD311C933D47BCAFBD2D2600BD5B9D4CBD1F1A19BD755E47BCB9506ABD3C6ED33CEA7CC1BCEB7F6FBDD512273CF4D19FBB64CA903D4FA6433B8E325BBA8DADC23C1B76A7BB702E063D18BE9C3C1D2F93BD7895083D280D62BDBB50A5BDE598713D32915B3CD0724F3C2DB561BD90DF313DA4AEB83DB68CF43C75763BBDFF83973DA043223D4670973DB66AA63D3112F93C4A77783CE2F4E2BCCAA7853CD30DA83BFAFAB5BD71924BBCC7C1093D9FC9B23DF25C2CBDD7F19CBD6273EFBC2BA1B6BCC83619BDFD6916BDA1F08BBCE9E1D63C04B8843D92A212BD9425CEBB21E4BD3DFDFD173DC75F9CBD45E06A3C417CF23CD294543D29E62CBDE8C842BD6BF5043CA93C43BD70173CBDDB2514BDAC0D1EBD8957ED3D8568143BA0266C3CB029C23D50493CBCFDF0CEBBE80B68BCD6FE2DBD61C6243C624D2C3D4DB6D3BD1BF2DF3DB63ACBBCBC2C9B3D39EF4A3DE562953DB5466F3C4FD2363D3FE1A33D2AE7543DF816B7BC2768BD3C22DC733D16C0D03CE0B1613D5FA0DA3C2C29B6BDD15EDABCC800D83C24705FBC76DFBCBDA9A3BF3C5CF238BD79C2FD3C1230593D7DD095BDA53A2ABD7E442DBD9B00F13CE860163DF59CF5BD99BD83BD83B4DCBC429DC889ED2C8A3CCF7488BDE51B84BD3E238ABDCDD6A73C9232A33C217192BC65A2DDBCDF23B43CC78E313CF7E803BCDEAC90BC38EB883CC7114CBD8481C83D17E381BCCC6221BD8AFDDA3C12FEDEBC8CBC30BDF720B1BDFAC1563C8E58F739F4F1A23C19054EBDF425703D14B5E8BC36FE8BBDFA72233E87A48FBC17256ABD4E7FA33C80AAE63C1DA9863C9BA1613DA2E90B3D1FFB143D525827BC529EAC3C8FB170BD3F7CB2BD5F09FA3CBDE8D5BD6C67CE3CE5FB6FBD8FBD1D3D15F941BCF508E1BCD004673D569A0DBDD91D5ABD7E040E3C6A6BA7BD10F967BD9ED189BC99C549BDE3A43B3D2C21003CF6FA1C3D729E7D3B2EA80ABD175CD2BC900C133DC2A5553C5C8B86BD72A9EDBB5EF19EBC5C572CBDDF08373D1A1362BDCCE6553DA3723C3D3225983DFE9504BD28F9213DAFA13ABA45FC0D3D05106CBC29D3883D5D2FDE3D520F22BDA319393D488E38BCE1BFBABC28CBA73DF46D353DDD76F0BC34182D3D1939CBBCF1E497BD9B889B3C8813E6BCA81323BD157A5CBD2077EA3CB6D9830989C6C33C0140433DD30CA9BCEA4C553D032B9FBB1F2C323CACBA30BDFF27BC3D625DCB3DE02B9B3AF6BBF8BD02B5473D0A60AB3DD8DBE83C80F6213D9F4FBDBD9C938A3DFA5CDA3D6A1F973D003124BDB8DD7DBD071D073D364468BD8C02883C299257BD66A86B3D109F303DD37F5F3D395ED9BDADD0833CAAFCE1B94A1977BD9D4ED4BDCA5BB93C2EC994BC7E239E3C7B3D013EFB14B63DB9DAE5BC3A6891BCAA2EF3BAAB14C8BCA538D93DCB95C73D8430563C97C5363B571E83BDBCC50FBDF90D3F3DFAC385BC7A793ABD9ABFFE3B92355BBDE6E8283D9F9D96BDD5E8BA3B548FEABCEA5C703DFA7DFA3CB3AE19BD414C833DCE6A2D3D517FA1BDA974F93DBEA36CBD2E384E3D5C5F08BD17C414BD789A71BD07F1653D9C51B0BDEE8B013DDDA15A3D2E6366BC508037BD54DFEBBC783FF73C04A9E33DBF4AAC3DC45A3CBC3A9E5DBDC495103CA326C6BCB2CE0CBDEF73EABCE7AD14BDE283F93D87A558BBCA835FBD5B61043D2E6D023D878BB0BCE84B5B3DE3E087BD055F34BDD1C16EB211415D3C118A543DF3E4BFBC51C090BC945B393DA0CBD7BC5C91A7BC3DB9613DFD5432BD2CF88D3D1BB5883DDC873ABD71C396BDA01F7FBCEA11AFBDDF398B3CB80F263C31A2723C47AEDABCBD86A2BC05DEDCBB8139963DC6B468BB336F0E3D2F0AA23B0F528D3D72DB643DA9AB803D562A323C41558DBD2013A4BC5943FA3CC341563D8AE15ABDA3E3C23C99E004BDE49087BD670605BDB7D36E3C6C521F3C4C6DB5BCD3C464BDC67AE53C89FD97BC1544603D792D8A3B8758C8BD18400ABC726DE5BCE96389BD64F1A93C44DBBE3C235872BD2E4BB7BC50ECBE3C69EC20BD91F2B43D19675F3C4CE0B23C2755963D79526ABC45ADAFBDE38453BDD9F4F63C');
INSERT INTO vectors VALUES (22, X'8FE6733CB8E17E3CA26995BCDE0E983BCB2E81BDE46F3C3D26FA7D3D8B60D13BEAF6853DF1A6763DA332A3BDFF648FBD00C5CABB824DC0BCD52E99BD9420A4BD311C933D47BCAFBD2D2600BD5B9D4CBD1F1A19BD755E47BCB9506ABD3C6ED33CEA7CC1BCEB7F6FBDD512273CF4D19FBB64CA903D4FA6433B8E325BBA8DADC23C1B76A7BB702E063D18BE9C3C1D2F93BD7895083D280D62BDBB50A5BDE598713D32915B3CD0724F3C2DB561BD90DF313DA4AEB83DB68CF43C75763BBDFF83973DA043223D4670973DB66AA63D3112F93C4A77783CE2F4E2BCCAA7853CD30DA83BFAFAB5BD71924BBCC7C1093D9FC9B23DF25C2CBDD7F19CBD6273EFBC2BA1B6BCC83619BDFD6916BDA1F08BBCE9E1D63C04B8843D92A212BD9425CEBB21E4BD3DFDFD173DC75F9CBD45E06A3C417CF23CD294543D29E62CBDE8C842BD6BF5043CA93C43BD70173CBDDB2514BDAC0D1EBD8957ED3D8568143BA0266C3CB029C23D50493CBCFDF0CEBBE80B68BCD6FE2DBD61C6243C624D2C3D4DB6D3BD1BF2DF3DB63ACBBCBC2C9B3D39EF4A3DE562953DB5466F3C4FD2363D3FE1A33D2AE7543DF816B7BC2768BD3C22DC733D16C0D03CE0B1613D5FA0DA3C2C29B6BDD15EDABCC800D83C24705FBC76DFBCBDA9A3BF3C5CF238BD79C2FD3C1230593D7DD095BDA53A2ABD7E442DBD9B00F13CE860163DF59CF5BD99BD83BD83B4DCBC429DC889ED2C8A3CCF7488BDE51B84BD3E238ABDCDD6A73C9232A33C217192BC65A2DDBCDF23B43CC78E313CF7E803BCDEAC90BC38EB883CC7114CBD8481C83D17E381BCCC6221BD8AFDDA3C12FEDEBC8CBC30BDF720B1BDFAC1563C8E58F739F4F1A23C19054EBDF425703D14B5E8BC36FE8BBDFA72233E87A48FBC17256ABD4E7FA33C80AAE63C1DA9863C9BA1613DA2E90B3D1FFB143D525827BC529EAC3C8FB170BD3F7CB2BD5F09FA3CBDE8D5BD6C67CE3CE5FB6FBD8FBD1D3D15F941BCF508E1BCD004673D569A0DBDD91D5ABD7E040E3C6A6BA7BD10F967BD9ED189BC99C549BDE3A43B3D2C21003CF6FA1C3D729E7D3B2EA80ABD175CD2BC900C133DC2A5553C5C8B86BD72A9EDBB5EF19EBC5C572CBDDF08373D1A1362BDCCE6553DA3723C3D3225983DFE9504BD28F9213DAFA13ABA45FC0D3D05106CBC29D3883D5D2FDE3D520F22BDA319393D488E38BCE1BFBABC28CBA73DF46D353DDD76F0BC34182D3D1939CBBCF1E497BD9B889B3C8813E6BCA81323BD157A5CBD2077EA3CB6D9830989C6C33C0140433DD30CA9BCEA4C553D032B9FBB1F2C323CACBA30BDFF27BC3D625DCB3DE02B9B3AF6BBF8BD02B5473D0A60AB3DD8DBE83C80F6213D9F4FBDBD9C938A3DFA5CDA3D6A1F973D003124BDB8DD7DBD071D073D364468BD8C02883C299257BD66A86B3D109F303DD37F5F3D395ED9BDADD0833CAAFCE1B94A1977BD9D4ED4BDCA5BB93C2EC994BC7E239E3C7B3D013EFB14B63DB9DAE5BC3A6891BCAA2EF3BAAB14C8BCA538D93DCB95C73D8430563C97C5363B571E83BDBCC50FBDF90D3F3DFAC385BC7A793ABD9ABFFE3B92355BBDE6E8283D9F9D96BDD5E8BA3B548FEABCEA5C703DFA7DFA3CB3AE19BD414C833DCE6A2D3D517FA1BDA974F93DBEA36CBD2E384E3D5C5F08BD17C414BD789A71BD07F1653D9C51B0BDEE8B013DDDA15A3D2E6366BC508037BD54DFEBBC783FF73C04A9E33DBF4AAC3DC45A3CBC3A9E5DBDC495103CA326C6BCB2CE0CBDEF73EABCE7AD14BDE283F93D87A558BBCA835FBD5B61043D2E6D023D878BB0BCE84B5B3DE3E087BD055F34BDD1C16EB211415D3C118A543DF3E4BFBC51C090BC945B393DA0CBD7BC5C91A7BC3DB9613DFD5432BD2CF88D3D1BB5883DDC873ABD71C396BDA01F7FBCEA11AFBDDF398B3CB80F263C31A2723C47AEDABCBD86A2BC05DEDCBB8139963DC6B468BB336F0E3D2F0AA23B0F528D3D72DB643DA9AB803D562A323C41558DBD2013A4BC5943FA3CC341563D8AE15ABDA3E3C23C99E004BDE49087BD670605BDB7D36E3C6C521F3C4C6DB5BCD3C464BDC67AE53C89FD97BC1544603D792D8A3B8758C8BD18400ABC726DE5BCE96389BD64F1A93C44DBBE3C235872BD2E4BB7BC50ECBE3C69EC20BD91F2B43D19675F3C4CE0B23C2755963D79526ABC45ADAFBDE38453BDD9F4F63C');
INSERT INTO vectors VALUES (25, X'8FE6733CB8E17E3CA26995BCDE0E983BCB2E81BDE46F3C3D26FA7D3D8B60D13BEAF6853DF1A6763DA332A3BDFF648FBD00C5CABB824DC0BCD52E99BD9420A4BD311C933D47BCAFBD2D2600BD5B9D4CBD1F1A19BD755E47BCB9506ABD3C6ED33CEA7CC1BCEB7F6FBDD512273CF4D19FBB64CA903D4FA6433B8E325BBA8DADC23C1B76A7BB702E063D18BE9C3C1D2F93BD7895083D280D62BDBB50A5BDE598713D32915B3CD0724F3C2DB561BD90DF313DA4AEB83DB68CF43C75763BBDFF83973DA043223D4670973DB66AA63D3112F93C4A77783CE2F4E2BCCAA7853CD30DA83BFAFAB5BD71924BBCC7C1093D9FC9B23DF25C2CBDD7F19CBD6273EFBC2BA1B6BCC83619BDFD6916BDA1F08BBCE9E1D63C04B8843D92A212BD9425CEBB21E4BD3DFDFD173DC75F9CBD45E06A3C417CF23CD294543D29E62CBDE8C842BD6BF5043CA93C43BD70173CBDDB2514BDAC0D1EBD8957ED3D8568143BA0266C3CB029C23D50493CBCFDF0CEBBE80B68BCD6FE2DBD61C6243C624D2C3D4DB6D3BD1BF2DF3DB63ACBBCBC2C9B3D39EF4A3DE562953DB5466F3C4FD2363D3FE1A33D2AE7543DF816B7BC2768BD3C22DC733D16C0D03CE0B1613D5FA0DA3C2C29B6BDD15EDABCC800D83C24705FBC76DFBCBDA9A3BF3C5CF238BD79C2FD3C1230593D7DD095BDA53A2ABD7E442DBD9B00F13CE860163DF59CF5BD99BD83BD83B4DCBC429DC889ED2C8A3CCF7488BDE51B84BD3E238ABDCDD6A73C9232A33C217192BC65A2DDBCDF23B43CC78E313CF7E803BCDEAC90BC38EB883CC7114CBD8481C83D17E381BCCC6221BD8AFDDA3C12FEDEBC8CBC30BDF720B1BDFAC1563C8E58F739F4F1A23C19054EBDF425703D14B5E8BC36FE8BBDFA72233E87A48FBC17256ABD4E7FA33C80AAE63C1DA9863C9BA1613DA2E90B3D1FFB143D525827BC529EAC3C8FB170BD3F7CB2BD5F09FA3CBDE8D5BD6C67CE3CE5FB6FBD8FBD1D3D15F941BCF508E1BCD004673D569A0DBDD91D5ABD7E040E3C6A6BA7BD10F967BD9ED189BC99C549BDE3A43B3D2C21003CF6FA1C3D729E7D3B2EA80ABD175CD2BC900C133DC2A5553C5C8B86BD72A9EDBB5EF19EBC5C572CBDDF08373D1A1362BDCCE6553DA3723C3D3225983DFE9504BD28F9213DAFA13ABA45FC0D3D05106CBC29D3883D5D2FDE3D520F22BDA319393D488E38BCE1BFBABC28CBA73DF46D353DDD76F0BC34182D3D1939CBBCF1E497BD9B889B3C8813E6BCA81323BD157A5CBD2077EA3CB6D9830989C6C33C0140433DD30CA9BCEA4C553D032B9FBB1F2C323CACBA30BDFF27BC3D625DCB3DE02B9B3AF6BBF8BD02B5473D0A60AB3DD8DBE83C80F6213D9F4FBDBD9C938A3DFA5CDA3D6A1F973D003124BDB8DD7DBD071D073D364468BD8C02883C299257BD66A86B3D109F303DD37F5F3D395ED9BDADD0833CAAFCE1B94A1977BD9D4ED4BDCA5BB93C2EC994BC7E239E3C7B3D013EFB14B63DB9DAE5BC3A6891BCAA2EF3BAAB14C8BCA538D93DCB95C73D8430563C97C5363B571E83BDBCC50FBDF90D3F3DFAC385BC7A793ABD9ABFFE3B92355BBDE6E8283D9F9D96BDD5E8BA3B548FEABCEA5C703DFA7DFA3CB3AE19BD414C833DCE6A2D3D517FA1BDA974F93DBEA36CBD2E384E3D5C5F08BD17C414BD789A71BD07F1653D9C51B0BDEE8B013DDDA15A3D2E6366BC508037BD54DFEBBC783FF73C04A9E33DBF4AAC3DC45A3CBC3A9E5DBDC495103CA326C6BCB2CE0CBDEF73EABCE7AD14BDE283F93D87A558BBCA835FBD5B61043D2E6D023D878BB0BCE84B5B3DE3E087BD055F34BDD1C16EB211415D3C118A543DF3E4BFBC51C090BC945B393DA0CBD7BC5C91A7BC3DB9613DFD5432BD2CF88D3D1BB5883DDC873ABD71C396BDA01F7FBCEA11AFBDDF398B3CB80F263C31A2723C47AEDABCBD86A2BC05DEDCBB8139963DC6B468BB336F0E3D2F0AA23B0F528D3D72DB643DA9AB803D562A323C41558DBD2013A4BC5943FA3CC341563D8AE15ABDA3E3C23C99E004BDE49087BD670605BDB7D36E3C6C521F3C4C6DB5BCD3C464BDC67AE53C89FD97BC1544603D792D8A3B8758C8BD18400ABC726DE5BCE96389BD64F1A93C44DBBE3C235872BD2E4BB7BC50ECBE3C69EC20BD91F2B43D19675F3C4CE0B23C2755963D79526ABC45ADAFBDE38453BDD9F4F63C');
INSERT INTO vectors VALUES (28, X'8FE6733CB8E17E3CA26995BCDE0E983BCB2E81BDE46F3C3D26FA7D3D8B60D13BEAF6853DF1A6763DA332A3BDFF648FBD00C5CABB824DC0BCD52E99BD9420A4BD311C933D47BCAFBD2D2600BD5B9D4CBD1F1A19BD755E47BCB9506ABD3C6ED33CEA7CC1BCEB7F6FBDD512273CF4D19FBB64CA903D4FA6433B8E325BBA8DADC23C1B76A7BB702E063D18BE9C3C1D2F93BD7895083D280D62BDBB50A5BDE598713D32915B3CD0724F3C2DB561BD90DF313DA4AEB83DB68CF43C75763BBDFF83973DA043223D4670973DB66AA63D3112F93C4A77783CE2F4E2BCCAA7853CD30DA83BFAFAB5BD71924BBCC7C1093D9FC9B23DF25C2CBDD7F19CBD6273EFBC2BA1B6BCC83619BDFD6916BDA1F08BBCE9E1D63C04B8843D92A212BD9425CEBB21E4BD3DFDFD173DC75F9CBD45E06A3C417CF23CD294543D29E62CBDE8C842BD6BF5043CA93C43BD70173CBDDB2514BDAC0D1EBD8957ED3D8568143BA0266C3CB029C23D50493CBCFDF0CEBBE80B68BCD6FE2DBD61C6243C624D2C3D4DB6D3BD1BF2DF3DB63ACBBCBC2C9B3D39EF4A3DE562953DB5466F3C4FD2363D3FE1A33D2AE7543DF816B7BC2768BD3C22DC733D16C0D03CE0B1613D5FA0DA3C2C29B6BDD15EDABCC800D83C24705FBC76DFBCBDA9A3BF3C5CF238BD79C2FD3C1230593D7DD095BDA53A2ABD7E442DBD9B00F13CE860163DF59CF5BD99BD83BD83B4DCBC429DC889ED2C8A3CCF7488BDE51B84BD3E238ABDCDD6A73C9232A33C217192BC65A2DDBCDF23B43CC78E313CF7E803BCDEAC90BC38EB883CC7114CBD8481C83D17E381BCCC6221BD8AFDDA3C12FEDEBC8CBC30BDF720B1BDFAC1563C8E58F739F4F1A23C19054EBDF425703D14B5E8BC36FE8BBDFA72233E87A48FBC17256ABD4E7FA33C80AAE63C1DA9863C9BA1613DA2E90B3D1FFB143D525827BC529EAC3C8FB170BD3F7CB2BD5F09FA3CBDE8D5BD6C67CE3CE5FB6FBD8FBD1D3D15F941BCF508E1BCD004673D569A0DBDD91D5ABD7E040E3C6A6BA7BD10F967BD9ED189BC99C549BDE3A43B3D2C21003CF6FA1C3D729E7D3B2EA80ABD175CD2BC900C133DC2A5553C5C8B86BD72A9EDBB5EF19EBC5C572CBDDF08373D1A1362BDCCE6553DA3723C3D3225983DFE9504BD28F9213DAFA13ABA45FC0D3D05106CBC29D3883D5D2FDE3D520F22BDA319393D488E38BCE1BFBABC28CBA73DF46D353DDD76F0BC34182D3D1939CBBCF1E497BD9B889B3C8813E6BCA81323BD157A5CBD2077EA3CB6D9830989C6C33C0140433DD30CA9BCEA4C553D032B9FBB1F2C323CACBA30BDFF27BC3D625DCB3DE02B9B3AF6BBF8BD02B5473D0A60AB3DD8DBE83C80F6213D9F4FBDBD9C938A3DFA5CDA3D6A1F973D003124BDB8DD7DBD071D073D364468BD8C02883C299257BD66A86B3D109F303DD37F5F3D395ED9BDADD0833CAAFCE1B94A1977BD9D4ED4BDCA5BB93C2EC994BC7E239E3C7B3D013EFB14B63DB9DAE5BC3A6891BCAA2EF3BAAB14C8BCA538D93DCB95C73D8430563C97C5363B571E83BDBCC50FBDF90D3F3DFAC385BC7A793ABD9ABFFE3B92355BBDE6E8283D9F9D96BDD5E8BA3B548FEABCEA5C703DFA7DFA3CB3AE19BD414C833DCE6A2D3D517FA1BDA974F93DBEA36CBD2E384E3D5C5F08BD17C414BD789A71BD07F1653D9C51B0BDEE8B013DDDA15A3D2E6366BC508037BD54DFEBBC783FF73C04A9E33DBF4AAC3DC45A3CBC3A9E5DBDC495103CA326C6BCB2CE0CBDEF73EABCE7AD14BDE283F93D87A558BBCA835FBD5B61043D2E6D023D878BB0BCE84B5B3DE3E087BD055F34BDD1C16EB211415D3C118A543DF3E4BFBC51C090BC945B393DA0CBD7BC5C91A7BC3DB9613DFD5432BD2CF88D3D1BB5883DDC873ABD71C396BDA01F7FBCEA11AFBDDF398B3CB80F263C31A2723C47AEDABCBD86A2BC05DEDCBB8139963DC6B468BB336F0E3D2F0AA23B0F528D3D72DB643DA9AB803D562A323C41558DBD2013A4BC5943FA3CC341563D8AE15ABDA3E3C23C99E004BDE49087BD670605BDB7D36E3C6C521F3C4C6DB5BCD3C464BDC67AE53C89FD97BC1544603D792D8A3B8758C8BD18400ABC726DE5BCE96389BD64F1A93C44DBBE3C235872BD2E4BB7BC50ECBE3C69EC20BD91F2B43D19675F3C4CE0B23C2755963D79526ABC45ADAFBDE38453BDD9F4F63C');
INSERT INTO vectors VALUES (38, X'D3AA02BC5CF95D3D58D904BD13C9333D6518A63CD2B3933C5F3F003EED490A3CF35D8BBD0F9C163D32BA31BCAACA69BD3275ACBC9D4E6DBB378541BD49D5D73D544BB63CED9EB2BC51198ABD586286BD4E25C0BCD91FE8BCAC57AB3C3A99353B56C0DBBC67C0023D69B72CBDF4E3183D31B41F3DFF169ABDF51842BD5686923D240FFDBC5FFB79BCDD1CB43C291C28BDE5B6313BD634E43CB1F3373CEE97DC3CB9FE82BD5B5F00BD8502343D1C4470BB2C8B68BDDAD4803D05C19A3DFACF273B28A43ABD1F426BBDCDAE9C3D712D743C9E919EBD94DB453DD313DA3B793FD0BCC520F1BC16AAD9BB631A5E3D9CB6AE3CE4B2CDBD062A7F3CFC1481BD1B88643D0F66C43DAC12643C5E30C5BC37F68FBD5CFB19BCD5FDA9BDC4E5853D9493723C25EE1C3C66004DBCEEFF14BD9554393D37CCEA3D6677D83C3897B6BDB7F41BBD3545E0BDF4035C3D72B8763B442BBB3C56FB133C7E4DC03D320FE5BC55DD393D7C1A94BDFD63783B16A37FBDF8428B3D98951CBD9636203D68FE7FBC4B8AB33CFF7BE23D7701323DDA82013D75C4A63CBED38F3D25A6C03AF4FB91BDE6159BBDD920BEBDE0A083BD6828483BD07DAE3DDB321A3D936C94BCC7DF833B598AEDBC714B4B3B1D3256BDD08746BB83188F3C6B62673D482D4BBD35E9A8BD358B463D2BF7563D00783BBCA15CA2BCE66D1D3D4B614DBDF64C5ABD61F4103DF564FC890A540ABC92E684BCF457283D2EF1B43C29D9413D6B0C253DDE2DE1BDA5622EBD055EE1BC38D68F3D2E00D2B8992B913DABFD83BD79DCACBC4E7BD3BC243BD93A78ECCBBC2F7C6FBDF35A41BDC03AA1BD7154B4BD04ADDE3D81F68F3C587C103D60319B3B10413BBC4C13B93D22B70D3CA192E03B22CCC8BCE961F83DE4FDC03C653941BCB15A823C9A7800BD39270F3D90D1D7BC795B463D5312DDBCA623783D4230E6BCFB5E503C693E713CEDC5823C88001A3D4B477BBD8A46C83C76E77FBDD1C7BEBC559070BA617986BCC50C993C29EE4D3DCA81283D2FC32B3DF8C1583DF67CC43D76C207BD289DE93C2FC4923CE2BDEDBCC159B83DBF8ABCBC36409F3CE89EC5BCBCEBF23BE06292BCA0B0103C23044C3D665B9CBD254F4DBC625E18BCE4538B3C501EF7BC04F682BD9CF721BC90106CBC7CF6B4BCBE8E803B3642373D15416FBD9CFC99BDD6BC72BDAD5E42BD57C920BEC05D773C2097813C4570573CE5D1DB3CDE3417BDA78A72BDA9689CBCF5D1163DA082ADBDBB4987BB0109B109F9F198BC4AF027BD0D169BBC8AD45B3D5BA8B83D42879FBD3D4EEE3D0B97803C00F701BD91C66E3DF3B8C03D74D1CE3BE4BB163CAF1FA53D4006AB3C96E86A3DDF7C723B136B093E015D193DE0CB253DD5A72ABE01B0BE3D574BF3BDC32690BCF1ABA3BD2E8AC13D081F5DBC6A4D86BD628C98BC19338CBDF89581BCC5BAA63C89B784BCED03ACBC3F5461BC6CBBC9BC9768B23DE079ADBC47AF43BD9C5E2A3BBBCBEE3C80864FBD8A25983D0CFA543DC4CCD9BC1B91163DB7D65CBA0A5B1EBD22C826BD73D96C3D300FA33DBF12113D09E707BD590058BC6429A13DA4584EBDBDA891BD49B7BC3DB7FE8BBD995C8E3DB339733D0F5E873D108A70BA76A849BBE885C13CEEB0C13C0A5078BD623FBFBC6B40BC3DB48015BDC3D3863D230277BC2A70553B8FD534BD2167BB3C3532C7BD546C1F3D9FC5713DF5D5B9BCD8E19BB80B01F1BD02CD42BC5CA8153DE8D9C43CAE45953D6D11423C5DB5023C14ACBEBA3CB70A3D6261B7BD115AA3BCF1AF313CC055AC3A56BB0DBD39AD31BD6A2860B2F6EFFCBB1B038A3C3FB9813D8F9B243D6F5FF8BC99052CBD1F36033E4EE6043D57598ABD849B8D3DE5EAFCBCDAD3233D480F603D84CA953C93C4723B87F386BCDE9AA0BD3E360CBD79E42B3DE6722A3DE555E43A5FB9183DEDB234BB088C303DCC403CBD01104BBC8568CD3B9F8AB1BC18261D3DFA6FA23DA8D8343CC698883D0D0B433C865FD8BDB8A8A33B95A9EFBC290B20BDF1BA2E3D626200BD4B07B8BD0E2287BDC271503D4FD4093DE42B3FBC2245FF3C4C6578BD8E68B1BD5CC2BF3CC366423BFAD34BBDBD461F3DC15A2E3C48E20B3DEB4002BD28215C3DC68AB7BC3254483DE3DA4C3DF1CB7EBD616503BDE5188D3DE103A2BD66F984BC9E8D64BD');
INSERT INTO vectors VALUES (58, X'9D8B5B3D767FB23B5BBB23BD9510583C0232E0BB1EAE403D2369733D8A9B3D3D47C3183D7598BB3D543491BD0FACEDBCFEA26A3BB83B333DD1BA44BCF9B915BD1B1DE23CF32392BD636E5ABDF168EABC91BAA1BDD58FCABC9E4AAABDD38E6D3D81CEE0BC12D996BC4F3A5FBB4B4075BC7E3D943C0CD8C9BB8A8660BDAB4D873A825F7BBC2903263D7FF2813C93F192BDE0A15F3B33B149BDD15441BD5F13383DB508433C80B0193C5B0591BD50FA8F3CD8C73D3D34BE213C4C2F63BC15C76C3D1BDF8E3D491C0F3DC08D483D171D803D21ED5A3CF282B9BD00366CBC081F3D3DDB0520BDC479023DA12C3B3DABA1023D75A4A7BDF32F8EBDADE1EFBC64D17C3B0E51DDBD021743BD1A6B4ABC4CF0163C2DED773D624AC13B0E4FCA3B36A1CF3D3E7BAE3D47416BBDC8F10B3DF215C73C6DEE5A3DF1679CBD2E0104BD197EEE3BFDC305BDF1EF14BE2611E5BCB31361BCBA0AAF3D2140403CB0D06A3D9AECBF3DB125B7BC3791BABB71A5B13CA43B90BC4055083D2215DE3CBC64B6BDA2A5F43DA5E91FBC831A5A3C312C6F3DB88ACD3D8384083DC64F773D65281A3D361C873D7920BE3C400E81BB50805B3D6A7A5B3DFAF8323D79686CBCF32F2EBD4311A9BC0239B03C7A98F1BB6882FABD4BAB3C3CCF53333CC751C0BC87C58A3C2F409DBDDD4174BBC4D12EBD6EEE8F3DFCBCA53D76B5F9BDF8E9CFBDF1CE83BC802BA289B1F395BC8278ACBD466242BD24E00DBE1D43603C7E9BD23C6486BCBD231E4DBDAE73B6BBEFF1123D5A5A4CBDE74F83BC4E52BB3C893A1CBDA03AAC3D11C358BDB2AA26BCAA97CC3BB4E7AABCF1FB9DBD57E0BFBDA84FFEBA900F653CC36AA9BA1A4E24BCEDA3773DBFBF983C76BD12BDE6E0013EE7578DBC3F5969BD3D6A193DADC4A2BCB80E613D7FAF4B3C1BB65E3D898811BACA9D90BB1D4A6A3C21E45ABD381182BDCCE1FD3B711CFCBD2049F33C9D9949BD048FA63D0E9C85BC4ECD23BDCF522D3C6A4F1EBDF4729FBD8F27553DBC353DBD43DE4FBD20617DBD783D1FBD3566F13CED241FBC591FD13C1A1D8BBCAA1E73BD81FB2E3C14911D3D4C300E3DD1C06CBD96787E3C5EE33ABD849985BD0907583C4C43AABCB30DBF3DFBA6823DCB2AB33DB0C606BDBAE8F93CDC3B253CE8F45A3D8AF9093C215A973D7B347E3D8E4F36BCC6A2463D6E6DFB3C8EB98C3C95C9B93D7A1E5D3DE5124EBD86DCB33C5B930C3C41ED43BD10C4033C95963B3A057E9DBC31A30DBCFAC8053D46677B093CCAFF3C76CEBE3DD12D2EBB74DFC6BB2D2CE8BCF499EB3C4A4764BC64EDA73D0EDBC33D10CD013D6F4D99BD2D9EC23D72E32D3D9C0FB33BEE3EA8BCF511CDBDBF45703DABD6523DBB7B993D592705BDDE0CACBD4F31BB3C2C5BBCBDF66090BC66E1A83CFD9E093D71A78F3D8CBD103D2692FFBDD03D2BBC732BB13C2DDF63BDBDBF573C0F4E45B8A806A8BCC08FD03CB8B2B23DE6D6A23DE68216BD7A7C773CA9A766BD72E07ABCB1BB0D3E18B98EBC2C21C33DCDF8E5BB095417BD6C1D2A3C99652E3D20A937BDD62045BDF0A8523B56BAC0BC776DE83C7F2387BD05F5FB3C2F6F13BD3364653D9BE57F3CBFC04CBDDFAAE13CC5B68A3D082C56BD5EC1EC3DF34E38BCE33E243D02E5FABB45FDB9BD3CD1B1BC1D89C23CE94C83BD3C7A16BD533B3E3D9451583D487B923B3FA25DBD2224A1BB9A0B063E26D4BD3D650EB83C1EB0423DF953ED3CA056B13AFF7DB6BCA38245BD3B7D44BDED8998BB75F46E3CED6095BDC7239F3C86E7A63B9B8E8F3C55BD2A3D3CA534BD3FEC18BD756E39B2CD4DB13B1790123DC22EFBBCB45C643D9085B13CB6AC67BDE8BCF4BCEC59A93D9F361FBD4D6D1F3D58A5AE3CF49228BD330291BD9F38C63B4FC1AABD0383933CE4BAF6BCAD4AB73B3BDB983CC4AE82BCD1C81B3D94EFA93D5E6FAB3CE1C22E3DDED1E13BC355B43D57D2933B73A19A3D88AA553C806DF3BC2F0809BDC499E23CD54A5C3DCF96CCBCDAF5AD3D0BB7A9BD73AEB7BDBED854BCDED60B3C7C02343A7365953B42D52DBDB34F8FB87549D4BC6DD6BD3DCB93A63CB21F18BD2D55433D59C575BB2965E0BD0B6F10BC1DE57A3D41129CBDC9E182BBA128AEBC574F83BDD232AE3C82BE223DD058DABC45952A3DAC6783BBD2AEC5BD9FAB71BDEF29A13C');
DELETE FROM advice;
DELETE FROM proposals;
DELETE FROM spot_checks;
DELETE FROM searches;
DELETE FROM settings;
INSERT INTO settings VALUES ('embedder_fingerprint', '870f48962778bbca');
INSERT INTO settings VALUES ('last_chat', '5');
INSERT INTO settings VALUES ('limits_made_for', '2:3.0 1:1.0 1:1:0.0 20514 0');
INSERT INTO settings VALUES ('placed_through', '5');
INSERT INTO settings VALUES ('reshapings', '2');
DELETE FROM text_index;
INSERT INTO text_index VALUES (X'0051CA0E281893EF0F3090AC15EADEDE', 11);
INSERT INTO text_index VALUES (X'048AA21FFDE5EA5E7AEA1004AA06F982', 20);
INSERT INTO text_index VALUES (X'056077BBAF37C1E3B443A8AB96FE56EE', 16);
INSERT INTO text_index VALUES (X'060E10B80A582BA1B29E8936B0C475B6', 46);
INSERT INTO text_index VALUES (X'079D7AD2604D6CC41B78D1103A98E38E', 8);
INSERT INTO text_index VALUES (X'14CCDCCB48A976B9BA26392965F0EBCD', 38);
INSERT INTO text_index VALUES (X'204313FE90AFFCDDC49FD42E4C9CAEA4', 3);
INSERT INTO text_index VALUES (X'25C7E17D3E9906A3EBE30C1B91B8A3FC', 54);
INSERT INTO text_index VALUES (X'2FBAE89760513AFC0E1D3EE8BE5E9F56', 56);
INSERT INTO text_index VALUES (X'3925D470A134B1B695464D28B772CF93', 5);
INSERT INTO text_index VALUES (X'3CBAEB57C64020EE4DF47E9274D1D0D9', 48);
INSERT INTO text_index VALUES (X'3F2BC702A6307B73327144072A8130B0', 39);
INSERT INTO text_index VALUES (X'43B55550913A3BC39960552626D8A381', 40);
INSERT INTO text_index VALUES (X'48322F218B6EC7083165DCC6AAF5D36C', 17);
INSERT INTO text_index VALUES (X'4C1029697EE358715D3A14A2ADD817C4', 44);
INSERT INTO text_index VALUES (X'4D01E05AD235F95424CC53B9CC1F849C', 13);
INSERT INTO text_index VALUES (X'50EB31688BC80982DC9CE7C643244703', 49);
INSERT INTO text_index VALUES (X'517543A4E5202B3E998AC5C41399E3D0', 50);
INSERT INTO text_index VALUES (X'553BEED538E6504062D16E13F2A3CD44', 55);
INSERT INTO text_index VALUES (X'5831B6006422BA528BA986CF42BF739F', 23);
INSERT INTO text_index VALUES (X'5A868B46A33780858C96E110F08C937E', 45);
INSERT INTO text_index VALUES (X'5FD769C3C9C0C9A49FF02B49F7A62561', 57);
INSERT INTO text_index VALUES (X'65214B74C70A70B7D9C598A5E1A8EAF9', 41);
INSERT INTO text_index VALUES (X'665F619A57FE86B4245991C2FD981B0F', 51);
INSERT INTO text_index VALUES (X'66731577EE0C2135987ADC14E51B9F56', 58);
INSERT INTO text_index VALUES (X'6A0F1C7E4DF59310776B0E37749325F3', 26);
INSERT INTO text_index VALUES (X'6C60F4DE7E9CDBBA83025C83C6549D55', 10);
INSERT INTO text_index VALUES (X'6F3164FFF51FC7F398B8362A93913B07', 14);
INSERT INTO text_index VALUES (X'71E89F5AA8D94794728E9077CF5D8EB0', 15);
INSERT INTO text_index VALUES (X'79815FD38D7A00E314DA0D5D0FDD9DFD', 27);
INSERT INTO text_index VALUES (X'80DE2C828D62F724FCA76A7180D43CC0', 21);
INSERT INTO text_index VALUES (X'83EFEBA56DB92226760CC9A9B142905A', 34);
INSERT INTO text_index VALUES (X'843B80A8261FF546B8249D0C58D8279C', 12);
INSERT INTO text_index VALUES (X'87381D71739F9CD98CC3E6BF07CE4E88', 7);
INSERT INTO text_index VALUES (X'89EEDB0B4BBDB4AA466378AF052A2FF8', 22);
INSERT INTO text_index VALUES (X'8B34DBC2C05EB4D7E25D48EFEACE8245', 35);
INSERT INTO text_index VALUES (X'97FF875AA94FC498A30149A9B46000B4', 32);
INSERT INTO text_index VALUES (X'A209D92D828759972938DD15E665344F', 28);
INSERT INTO text_index VALUES (X'A4EEF3BE525678FFB0276FE60A423AC7', 19);
INSERT INTO text_index VALUES (X'B25488CE374387DA4C0745C30AAB92E2', 29);
INSERT INTO text_index VALUES (X'B3A3EB49434773E3983077E21560E180', 2);
INSERT INTO text_index VALUES (X'B4621E95273F3AA651C3E459E0D04B33', 4);
INSERT INTO text_index VALUES (X'B7473C9B638BD5EE265BA306ACC5F055', 1);
INSERT INTO text_index VALUES (X'BB2A28B0B5668C73049235EFA4131461', 25);
INSERT INTO text_index VALUES (X'BC5A0BEC35E0B15874F7143C67ECF766', 43);
INSERT INTO text_index VALUES (X'C006C7E3AB14D686F63524136F1EC7C5', 42);
INSERT INTO text_index VALUES (X'C3CE2C1C1144DC1566997B23A8CD6F50', 30);
INSERT INTO text_index VALUES (X'C5C906A9C80AA8F507E15B8E9CAB8E82', 33);
INSERT INTO text_index VALUES (X'CA4438730492443D32C1780C39931DC8', 9);
INSERT INTO text_index VALUES (X'CB4BD5E4970616B044632BCCDF7BD739', 18);
INSERT INTO text_index VALUES (X'D5FB095584E9F878EDA4919412601F83', 31);
INSERT INTO text_index VALUES (X'D696FF8C4B1D398EA0F3A735F14F945A', 52);
INSERT INTO text_index VALUES (X'DAE349C7F3777A4818D1FCB61EE76B8B', 6);
INSERT INTO text_index VALUES (X'E865C53DDCBE00FDB502A7A002FA68B3', 24);
INSERT INTO text_index VALUES (X'EA49C221812FFEC64766164AC83E4E6D', 47);
INSERT INTO text_index VALUES (X'F1BC7D395AE8D1254470051F5C0F4481', 53);
INSERT INTO text_index VALUES (X'FBA0E0E4E7EFFEF66CFA9ADA071C85F4', 37);
INSERT INTO text_index VALUES (X'FCCD29347C960F6873E602594A937373', 36);
DELETE FROM text_index_lag;
DELETE FROM fits;
INSERT INTO fits VALUES (2, 1, '', 3, 'sentence-transformers/all-MiniLM-L6-v2', 11, X'', 'commands:3 confirmations:2 rewordings:1 forms:4 steps:1 transforms:1 repeats:1');
DELETE FROM parts;
DELETE FROM rounds;
DELETE FROM beliefs;
INSERT INTO beliefs VALUES (1, 1, '{"kind":"fact","text":43,"topic":45,"source":44,"is_owners":true,"when":{"at":1772442000000,"offset":0},"status":"accepted","followed_by":2,"evidence":[{"source":44,"weight":2.5,"times":1,"at":1772442000000,"said":43}]}', 0);
INSERT INTO beliefs VALUES (2, 1, '{"kind":"fact","text":46,"topic":45,"source":44,"is_owners":true,"when":{"at":1772442000000,"offset":0},"status":"accepted","evidence":[{"source":44,"weight":2.5,"times":1,"at":1772442000000,"said":46}]}', 0);
INSERT INTO beliefs VALUES (3, 1, '{"kind":"observation","text":47,"topic":49,"source":48,"is_owners":false,"when":{"at":1772442000000,"offset":0},"status":"likely","evidence":[{"source":48,"weight":1.4,"times":1,"at":1772442000000,"said":47}]}', 0);
INSERT INTO beliefs VALUES (4, 1, '{"kind":"observation","text":51,"topic":56,"source":52,"is_owners":false,"when":{"at":1772442000000,"offset":0},"status":"likely","evidence":[{"source":52,"weight":1.4,"times":1,"at":1772442000000,"said":51}],"is_questioned":true}', 0);
DELETE FROM observations;
INSERT INTO observations VALUES (1, 1, '{"text":47,"source":48,"when":{"at":1772442000000,"offset":0},"received":1772442000000,"trust":0.7,"sign":50}');
INSERT INTO observations VALUES (2, 0, '{"text":51,"source":52,"when":{"at":1772442000000,"offset":0},"received":1772442000000,"trust":0.7,"reported":{"entity":52,"about":53,"state":55}}');
DELETE FROM series;
INSERT INTO series VALUES (1, 1, '{"topic":49,"count":0,"mean":0.0,"variance":0.0,"last":[50,1772442000000],"words":[47,1772442000000]}');
INSERT INTO series VALUES (2, 1, '{"topic":56,"count":1,"mean":19.5,"variance":0.0,"last":null,"words":[51,1772442000000]}');
DELETE FROM predictions;
DELETE FROM goals;
INSERT INTO goals VALUES (1, 1, '{"text":57,"priority":0.6,"deadline":null,"percent":0,"blocker":null,"status":"open","progressed_at":1772442000000,"told":[]}');
DELETE FROM questions;
DELETE FROM actions;
DELETE FROM notifications;
DELETE FROM episodes;
INSERT INTO episodes VALUES (1, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Taught 10 new examples.","texts":[]}}');
INSERT INTO episodes VALUES (2, 1, '{"at":1772442000000,"actor":null,"line":{"pattern":"Learned or revised method 1.","texts":[]}}');
INSERT INTO episodes VALUES (3, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Marked the answer to request 5 wrong, and gave the right one.","texts":[]}}');
INSERT INTO episodes VALUES (4, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Remembered “{}”","texts":[43]}}');
INSERT INTO episodes VALUES (5, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Remembered “{}”","texts":[46]}}');
INSERT INTO episodes VALUES (6, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Set the goal “{}”.","texts":[57]}}');
INSERT INTO episodes VALUES (7, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Ran “promote” on space 1.","texts":[]}}');
INSERT INTO episodes VALUES (8, 1, '{"at":1772442000000,"actor":null,"line":{"pattern":"Took stock: methods that answer went from 0 to 1, and facts from 0 to 2. Meanwhile 1 of 2 requests needed no model.","texts":[]}}');
INSERT INTO episodes VALUES (9, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Ran a dream.","texts":[]}}');
DELETE FROM expansions;
DELETE FROM belief_uses;
DELETE FROM reliances;
DELETE FROM recallable;
INSERT INTO recallable VALUES (1, 1, 1);
INSERT INTO recallable VALUES (2, 1, 1);
INSERT INTO recallable VALUES (3, 0, 1);
INSERT INTO recallable VALUES (4, 0, 1);
DELETE FROM belief_words_data;
INSERT INTO belief_words_data VALUES (1, X'040B');
INSERT INTO belief_words_data VALUES (10, X'00000001FF00000101040400040101010101000001020101020200000103010103030000010401010404000001');
INSERT INTO belief_words_data VALUES (137438953473, X'0000001807306C6164646572010202010473686564010203040B');
INSERT INTO belief_words_data VALUES (274877906945, X'000000220630617474696302020201066C616464657202020301046D6F7665020204040A0B');
INSERT INTO belief_words_data VALUES (412316860417, X'0000001F05306261636B0302020104646F6F7203020301046F70656E030204040909');
INSERT INTO belief_words_data VALUES (549755813889, X'0000001C053031397035040202010163040203010468616C6C040204040906');
DELETE FROM belief_words_idx;
INSERT INTO belief_words_idx VALUES (1, X'', 2);
INSERT INTO belief_words_idx VALUES (2, X'', 2);
INSERT INTO belief_words_idx VALUES (3, X'', 2);
INSERT INTO belief_words_idx VALUES (4, X'', 2);
DELETE FROM belief_words_docsize;
INSERT INTO belief_words_docsize VALUES (1, X'02', 1);
INSERT INTO belief_words_docsize VALUES (2, X'03', 2);
INSERT INTO belief_words_docsize VALUES (3, X'03', 3);
INSERT INTO belief_words_docsize VALUES (4, X'03', 4);
DELETE FROM belief_words_config;
INSERT INTO belief_words_config VALUES ('version', 4);
DELETE FROM belief_vectors;
INSERT INTO belief_vectors VALUES (1, 1, X'41A48DBD5285963C07CCD3BA211938BCDEE6AF3CD6508F3D2F48D0BC1638C43D862B0EBD1C08CD3D4055723D5377683B7AFDB13BFCA49BBCEAFB14BD3C0F023E80F708BEAC1BA73DA86561BD111C5EBDAAD10C3D1E3A53BDA2820E3CD28F41BCBA202D3C593CE7BCF1A87EBD8AA4773D567B4C3D8B52B1BCC83F223C532ABBBBE8906FBD63FAD33B200B063D2535913DCB0FEB3C62078BBDB8AB303AEABBEF3BB198BA3B4E8F533DFE5A94BD4F60A3BC39F16FBDEFC34C3C44C8CE3C0D9F65BD203F44BB38703EBDC65BAFBC29FCC43D7CA4A43D40A5583CA57C0DBC23AEB23D5549CF3D6D01B3BD27A5923DF19C5B3D61F08C3D9F02963B821F5ABDBA89C0BC786C3F3DA7B804BD7D379CBC5CC2593D5D3F063DA18985BDC471273DF63146BD2E72473DEFCB9F3B255B99BC8918C0BB1F8C933CE5E1EDBC8A67F7BB530BB13D3477CBBA0F807D3C341C10BCE20752BD1DE841BCA215823DEACA7FBB0E69563D48FDE6BCE3EDB53C362D58BDAD2243BDECD6C7BC7AD7163DFC20083D3F9B153D4AEA7A3CEF45633DFA3BA53CD2871A3D213AF5BC24FFB7BB229994B9071A8CBCD38C6CBD056279BDDB3FCD3BD427BD3D4532E63C997806BD304112BC2A4B5ABD8506613D7E17C13D06E7CA3C5C069DBD3367F73C1761C7BD3DCA3DBDF68EA03DA4F9013ED420A93D6735A03D73A1983CA76E8EBDA3F1123D4A8DA93C7A8F5D8AF437D43D3B47903D3C59A53BFD479FBD20F9013EC168D13B60946CBDF0F4B83C7F56FBBB0C7DF03DDF5EC3BD27A512BD588D1BBD8D07EEBC99C97DBD6E0998BD82D57B3D9CC0723C80DA5ABBFC650DBC866641BCEB9781BC3175A8BCE0BAE1BC78978BBA0FB812BD4CCA023C0D4EDABCF2F9A7BCDFE09E3C71D92C3B17A0173C97A0F7BC60E9FCBC7285863D64868EBDFF412F3D070B913CBE195DBD925F23BDFF04CCBCFC55EBBCB5E3A83B083B4F3C071F8A3B1B1074BD3F854BBC9B63813DA24EF3BDD5F74B3D561B423D1CDBEE3CADD81E3C0660DE3C19EE3B3DDA57703DD245393CFC18ACBD4CD9733D19FA883DD6CE953C6D538C3CD13785BDCFA436BDEB1C6F3C292FDABD1EB48E3C3335273CF05B0BBC60E0B83BA8D113BD6C6F373D95481D3D8EA4683D547682BC1C2D213D1F2787BD80E0023C0DFF32BCF69CAABDF974843D350F763D4B4403BD57A92FBCA419303D14F239BD362563BD1E1E84BDF175B6BD271EAB3DB3820CBD2D2B60BDF3AABCBC7F3C70BD7F88863D34B2180A6022F13C9475BB3CDA32A4BDA890F4BD3E7A873C2AC963BCE55D793DD818E2BCC3C575BDD7BE07BDC135D4BC47AB0B3D3F2D003CD3259E3DDDABD13D14AB5C3D0B2190BCCD2E2DBDCD053E3DC02A393CCE7DC83D5F3A81BD22A0C0BD4F6A5F3D8EDC4F3D5313BCBC4ECABEBC49A1883D76AB0D3D1F2D9EBC25A579BB250EDBBC6FDD813C44BA423C156CAEBCE1A118BD4F6EC13C4105D6BDA21E0C3DC4FF54BDEB54543D27A53B3D906EE73CD7988D3B007B5B3DB8D2703C02B106BD950CA4BCC8BA80BC0BEE8ABD695A0F3C65CFE23B0E59313B1FEA32BD6003033D09292ABD84F481BD3AA428BCBFCAB3BDF8D9C43C507C1B3D0B4B03BD67703CBC990F013EC7DD6C3C353AB5BDDE0F40BDF65391BD1FD113BE7B2F53BD427F34BC56FA35BD44AE4A3DC753B7BD482F52BDD436DCBC82561ABD69DE943D283AA73D1455DD3BB632293C371A13BD29E13B3ACC1C8CBD35EEFFBBD77733BD4A417B3D6CEAA03D2CB2D13C99E8CCBD32DA89BD23282DBC2C9A9CBDC7A7D7BCF121A33C2AB094B22520193DC721A73D00371CBD983904BD0ECB2B3D9BD8123D32BEFD3CF7D7203D9244CCBC0ACFEBBCCD18BBBA8B611B3D062977BDDE82F33D9A3528BDB43F1FBDA3DD17BD849E65BBFB47D73C3899E1BB4D4D57BBA6545E3DBD2CF9BBB14EF13D2A8F9ABDB7A784BD7E75BD3C6A9426BDD18D7D3D6335023EDDDA1D3DC513583D4F63A4BB2BD3233B0186A7BDC76FA03D2FD31FBC6C16653DDADD2EBC7D693FBD18A6643CDC6A413B24D5D3BCDD57E8BC58DF983D30788E3D6F15883D33CFEE3CAFA30CBD969715BDAAD3BF3C3BC507BD23453C3BF039AD3D3783BD3C93E5B33BC29AFE3CDE01EFBCBB0414BB06F79BBC046DB6BC4DA3B3BB6882DEBCDA307F3D', '{"is_a_fact":true,"speaker":null,"when":{"at":1772442000000,"offset":0},"bytes":26,"asks":false}');
INSERT INTO belief_vectors VALUES (2, 2, X'E858E33BD6C8893DAFE88CBCF2BF1BBD2AB7063D3E9255BDAE70F3BC3B8E143D7DDB9CBC9647333D1FAB0A3D5D07033DC62B6D3DE38C84BCFBC05ABCF752343DB96EAEBD9B96BC3B0C196CBC64FE613B4947D6BCD559D3BA69D75C3C8CBFC73C2333303D0316B33DB4F10CBD9404863DBDC766BDD70AC7BD998EC9BC888F9ABCC4F198BD124A09BD1013283DA688483DD53BCEBAECB86EBDB865CA3C0F894FBDE80A8A3D74AAA33D3453E43B08AC37BCAEEE53BDECC6803C9E5B133D14D571BDCE45B03DC22F063D247836BDFA376B3D4EE026BC09ECD63C7F384C3BE541EF3D17C0C53D2726DCBC428C3D3D444404BC855B733C62D4473C05074BBD5495493DB76B983C0EF530BD91B9CDBC4458CBBBC50C873D1B216F3BDCDDD63BE60B083C094BB73CB370943CEC85A13C43263FBD1669BF3D9A8F2DBD713AEC3D9340543D1F7400BEF7BCF7BC6041F5BC95A6F83C61777C3CF60C0F3D60CFA03D0D23C03D4D3435BCAC61FABCF093953D6FEEDEBDEB63DBBC721E363D4A81F23CB216A1BD8C54C2BDA76424BB87B96ABC6F0CC03D459EDB3CFE654C3CAB2AC03C2A7220BD42F22CBDF5FF00BD4F38753DC359D53DEF2D0ABC53F081BCB09315BD88C17CBD26799F3D7E41B63DA718CEBC334E303BA2125C3D412BD9BC4E31173C8FE9403D1BEE9C3D7CC8933D22B5013D789AA23DA34013BE82A9333D3C1735BD39E2088AD9DC9F3C6F38EC3C5389233DBA5195BC1B1B1D3E5190B63C39C5B1BDADF4E73C6298593DD8EE2A3D6AED903C66B70F3DD15336BD3D126BBD46617FBC658F8EBC9511C3BC7C099A3B01B68CBDD156C0BCEC7F1EBC59BCEFBCA0534DBCFDC83B3D93A4643B504A773D98DD74BCE14AC5BC883B10BD72CEB03CDF01713D4D0990BBB9B79E3CEC9215BD52B8DA3CBC4A2C3D0485153D346255BDB6CFCABD29C43DBC29FAEFBB968C9CBD0088503D33AE003DB90C973D52748FBB2B44113D1F395E3D71B5ACBD65332E3C5B4286BC10189A3C7D3B263D743D54BDDE1CED3BF5D7703CFD1F643C2F1C01BDCB77483DB7790E3D4AE89CBD29254ABB97ED823CE800343D4C85433CAAB2A8BDF244853C4FA51ABD99F0BD3A279274BD2A1EF7BCB4F95CBD6E2C0E3DCC206D3DA1C44ABDBC179D3C1153EBBDE2387CBD43AC81BD99F61BBEED83AC3D3989343CD53F4FBDBCB8163DACCD1D3EBF986BBD6D805CBC5B65C1BD51C53DBD67C9593D4036183D4F4D29BBFF1E6A3B6F83A3BD5089E8BB433FA5092C31433B866B39BD4A9CF53AC724AABD6B95113D23C159BDE9A4EA3BDCDBC6BC5F4FA4BB450F153D947ACBBCCA6CA63CAAC8A63C4B2DC3BBF403D33DA62D463CC6DB433D62145F3CB6FF293DAD30453B4F12B83CB995493DBF7C0EBD47F3DC3D00E8743C20E2EABA8C4C063EAFDDFC3CD272FB3BFE84A6BDD650F2BCCFF375BDA2DDDCBC661216BD0263DA3CCC6AD53CCEDD133C5F9320BD923FA9BB373C92BDFA250BBBDC8D953CDF858D3D2B8AE53CA999CD3CC50517BDB29DD4BB3114ABBD51268CBDE18B3BBC0BCEB4BD5DB01EBD7D19563D0D7387BD08B426BCCD654ABCF576A93CEA68613B1D1A0F3D299C26BCD206A3BD74BBCF3C6DD249BDFF96A83D8F7EEF3C31912DBD142276BD2877ABBD49DDF7BDE2FDB4BCBA401C3C8F29E33C5B5BA6BCDC9C7FBA35A3383BB2BF8EBD11B0ECBC4675943DA74388BC82C8AEBDDC9A92BA7D6687BC251C403C71DD83BDA8844E3C679339BD9C06C23D040F963CA2A8BC3A0B4CBCBDF8CE9E3B7C18A03CF39691BCE32E7BBDB3807E3C766F89B210A3D13C8E4FE83DA74DE63C9F22C93B13615D3DB749713D4B1C503DBC49D63D02C3C2BC2C63A4BC12F468BD81A1843D4F0EAE3D55E67F3D7A8F163D5A94D4BC1F4DC8BCB435C6BC67B307BCBFE27A3D885A56BD2D90853D1F6870BBDE3A8F3D6A7732BD91B7A8BCBB07DF3B5ED899BC60D9793DBEECA93CA3FCCB3C658F523D2F2D2EBD5E48803CA3002CBE120E3B3CAA4B8D3DF4C5BCBCB494573C99D4F6BC1D5EA7BC8D7457BA452CC3BBAC12FABC80D702BD3281143DF6B4013CCFBEE9BBE2F568BCA3EE45BC2DF01F3DC947583D3C3337BC111C133D2EB2353BF13AA0BD595A7EBBB63D89BDA1CFA0BD3C9A363CF20BBE3DE7241E3CF07911BEE9D887BC', '{"is_a_fact":true,"speaker":null,"when":{"at":1772442000000,"offset":0},"bytes":32,"asks":false}');
INSERT INTO belief_vectors VALUES (3, 3, X'AB13003DA9C435BB23AE93BD0EFB153DAB25E03C3B087C3DB42D7E3B0B3850BD6DF82C3DDD51393DEC1D553C5E08F83CD30D4B3CDE37B9BD34228BBA1D1D4CBC0357E63A7711A3BC129CC5BC120FE93BBD0485BCF58BAD3C815FD53B5C32F0BCCB04BBBD29DD133C0DCA2B3DE6A582BCF90406BDC2EC21BD7B343EBD254011BDD18E293CF67564BDC3BA123D5AFADC3DAEC6043C1A80203CBACE873C09338CBD7B65B2BB057B94BC54B5A03A5ECE713D23A9C13BD286F63CC9B2623DDE3D2EBD2C5D973DAC44CDBCF2C918BCFBF97B3D216797BDE5E285BB3C6D54BCE674363D005F8A3D87B443BD424687BDEA63B6BC261B783DE2CBB5BCEB9988BD1CBE8BBC09F6CA3C5106AABDBC9D7DBDA0D381BD91742E3B2E69E1BD42EB163EAED6EF3B27B3F63C7226B4BCDB13933BB96768BDB79060BD70C6B93C575F5D3DE54E533C0E7EE73DAFB2B5BDE94854BD6A5D003D67AF0ABC3AD3B73C228BCE3B5B55083D62441EBC0FBC833D4E742CBBEEE6AFBC66280EBDB6EC733CF334A1BD9BCED5BCE6CD33BC21087A3D9223953D48E4CA3DA588B2BCED2C89BB8448E93DBACE8F3D2A68713D7897013D79339D3D8296D73CC323E1BC272C98BD98A126BDC698433ADD64423DFFEBBF3D84B7173D2A4C1FBDC079BDBAD4DAEBBC9008893DEFD0C3BCCD82573A84C0513DC697883C567F64BDE117F43B0FC315BE8C7A5C3C0867E1896F14BABCCAFD6D3D21E58ABCE889DBBC19CF543DB35FA23DD5598CBC4918153CACE5D3BC2DA9A03DD21EC3BCF95612BDE7A57CBCFF8941BD3065CA3CAFDEEABC38CBBF3BB386953D4AE94FBD8836D9BC8B685C3D93244A3C094267BC2E01053DB1C328BD0C6B6B3BEB5B2F3D429A4ABD810200BC765404BCDEE73F3D1027763D4191973D8352353C919EABBD878EA5BB2AC00DBDDDD304BAD534EABCD8E1E4BD545DBABDC3A18ABCE80F71BD9ECBB43D004255BC1A247CBD108ADD3CEA0352BC939F62BD44C16B3D987B4CBD8D3DC2BC53EFB4BB923A95BBF7A918BEB80380BDCF04193D0F08C03DFA8422BD34EA173DC7A8683DD1E0713DCD9D0F3DCEEFADBC6E2AE2BBCA779DBD5EC8ABBC16BCC9BCE8DE6E3D5CF651BC7756ABBDEE2D23BDDACCBCBC3EC796BC37FEB7BCEC227B3D1225FA3BD8BF10BD878D053DA9C38ABD1DB0053C1ECD903CEEE5363D4FA09A3D3A5D673DAED6533D6D899ABDB3F44FBDEF22F83C1082D73DDAE6A8BDE82F14BDEA2A563DEB1F803D057E7FBC64D47C0932EA0B3C1474F33B8B35BD3CFE128FBD3022493D20230B3CFF69E1BC2636163DB7E3093DECBE913D2DC7C43DA3898E3CEE920D3E13B3713D4C34D63C38A0D03B0B559B3D1A9C843D77D498BD921EE53DEC6C39BD655F78BC75FA14BD5B83723C87C410BD70B0AFBC38338E3D7904393D886851BDEE7CB4BC096352BDB10805BED3CE363DAFE8FB3DA52F18BD8ED951BDD6AD90BCD5AF55BD9580AEBDAFA3553B7E74963DC21B3C3D79D19B3C0966F23C157DEBBCA43E313D994C2BBD1AF9D5BCA3C8B13C677C4ABDD5BE653D4BE772BC70D2883D86EC8CBD08E5993C30794F3DED89B23CD0CE36BAE431933D306FB93C07B5C7BB5F84723DAFC3EA3CD73AD93BCCBDA93A4D8D82BD1556DBBCD2614B37DA3D1BBDE0729DBD8E4A603D913742BC294A65BC7CBC1B3D45B1AE3C96699A3D039EECBBBEDB28BE064D09BC05C8E1BBD15140BC711F8DBD1F292ABDFAE501BDB91078BC811DC8BDE87D853D6F6B0B3DBE87A1BC2BAD5A3D51EF2CBD7E86D83D5A37793DA3273FBD67E2BA3CC81799B29226A2BAEE7F17BD7436193D7F4635BD93FB2F3DFB7A073C38D6CF3C2920C1BC28765BBC91E9BEBDF34EE9BB5F392A3D44A5B8BCC2E7143D69D415BDA0EE8B3D7A115EBD399D60BD37B5E63C73B8DDBCE00F4CBCB64D83BBF91EA73DCA6B983DA097CDBA732E5D3C6FE9B5BD45AE37BC726600BDE9748C3DFC89A73DAB7AC33C8CFA183D16EB893DDDE091BD50DF3A3D9F5FDC3C4EE7593DC0529ABB32B327BB0EF72D3DEC669ABDE17927BD765537BC637DCDBD1619383D1667443DD723CF3C961A7DBDB3B379BC7E5707BD95A7AEBD3E5AE53B128A1FBE5B6D773C69F7153D9F869CBB2B455BBD784442BCF067323DC0ADB6BC51E78E3DA39BD1BBB2A19E3A', '{"is_a_fact":false,"speaker":null,"when":{"at":1772442000000,"offset":0},"bytes":21,"asks":false}');
INSERT INTO belief_vectors VALUES (4, 4, X'D6D645393F97923B59AD24BD730F043D7535D3BB1849B9BC776C2ABD942723BC7E0816BD51BDB6BC387161BDD346B9BD73C6613DABBF813C73C3823D5C297BBD735C5B3D0C40B9BC955DACBC36EA69BC29E640BB24AF863D2A71B0BD9853673BF0F38D3DC3F3A2B9261E953C1296173D010F0ABC90202A3D4285D93CC738823D5D803E3C4B5982BC7E9C7F3B754CA9BCC52BD7BC5DB470BD7EBB91BB8D8D8C3C2DC31DBDB4DF7A3DB7F10B3E1ADA6FBD5EB38BBB7AE8243D4F818BBDA7011C3CB9F7083CAABB8C3A2BEE1F3DF6668C3DD4648B3CACF581BB393DD7BC08CEBA3C2EDE513D256085BCD17005BD30C7193CBE21D63C42DF823D310ED3BD26B677BD7E1DC93CE92EC5BC22E275BDD2668CBC38528E3CD13234BD0C15623D68BD173D7CDF063D94A7B7BD42092ABB12AFA5BD74ACFCBC081AF6BD49DB9E3C425B673BD9F925BDFCC22BBDF8DC2B3B164F023DE42A19BD4E8EB43A4FDBAD3D7D66323D75679FBDA876993D0924DCBB242194BCB662B2BDEE7E8A3CB212773CEBF3C03DDF7C2CBBBDA6B33D58401DBDFCC5C7BC5FE0063C03D3853BD4A0D6BDC9BE953BCD39823C9654073D0AA4D13D7002893D0DB4363D72FD273D5E7E62BD96F3B03CC3D437BD02BEA7BDF177403C958C3F3C8A4953BD0C26D8BCE67C4FBC0F288B3D6A6EDB3CB626CC3C693F26BCB6E89C3D47994CBD017160BD79DA633D3F5A76895E87A93B346981BCE7456B3D7E08D9BC6197203DDF25333CEC2E8BBDF6C997BCF05F1C3D8DA492BCC867CA3BCADD6ABC1B9AFCBD1E17BEBD7F2A39BCB03FFEBC33A7C0BB891EB13CD688CEBDE113453D59F01EBCFAE6793D0D40B0BC71C9233E59AACFBC7DC599BBB286833BD3ADB13C820628BDE17A233CC7075E3B245BE2BB9714A2BDB1886A3D4C9EA4BC8F307E3D9BC494BDA4BF0B3D15AC0E3DBA42A5BBAA87903D037BD43C88A0C43D983F3FBAEE5A053D866F5D3DCB6984BDE118CDBBF4BB53BCEEDBCD3BF71D563A26799D3DEE50F4BB715FA13D4517C63CE08C2CBD9A15A13DDBDCBC3CD1256C3DAA3C433C092BB0BC7D2A703D58EAA03B022088BC5FF957BDAEC8353D5272733C9AF07EBC7D4C51BDDC94BDBDCA4B2CBD025BABBA1351923B2F1E8F3AA0FB71BD27E98D3C040D7F3D9A6146BC7D4CE3BB1E8406BD70ACD2BD706F993DF335D0BB713CE9BD94333CBD7F0FA2BD2AE685BD05438A3DE2985CBD5BEAB63DE186AC3B415BC5BDDFFC9C3BE7619C3DA084E5BDB8BF9008DFAE91398ABB42BD09B78E3DAE2D8E3CA7F14DBC5FA8493D396D803D0CCD113D1C7D793D73270C3D51AF3E3D9519813B3027FE3CE71437BD2BC20C3D989E1E3D50FD723D3298A93D2D3BD33CF3E4873D81A0C4BD0CBF9A3D5169A9BD3A3686BC34D97ABD8A86873CE9A794BC8E4C22BDC12B783C221D0CBC88FCB73C73C7583AFD6476BD615E6B3DB4CD55BCF1B9E1BCAF2C943CC61AA1BD93F8BFBDBF7166BDC686883C8951073DB04C233D3412073E8B2DC43CAB42023C0EF714BD779CECBDCFF0933C10FC933D283E9A3D00CDBDBDF12DC7BBDD078CBC854B5CBDFCDF38BD704BCBBDA5DDC83DEA52ADBBEB5C59BD71ABAE3DB9D4D63CCCBDEBBC8EE2FF3CAAB55ABDF60A3B3DEE1415BDB121CD3C1F44893D772F6E3D4D5F523D720F303DAFBFABB90D777EBCF0E6C23C9615B9BD79F3B13D71380F3DF0DAD93CE0CAE9BCF51B29BD9ADE6C3D8947A3BD62EB8B3C0DB2F43D0804EEBDE706BB3CF757713DC274C83C7DAD293D057D0DBDF55E7CBCD5FAFF3940A49CBDF06DBDBCA3947CB2F0341ABD7C9E1ABDFF9ACF3CE5DF273D73F04ABDD26EB6BD052C893D0489BE3C249AE1BC1983A03DAD72973DCC18323DEB97D33BD20161BD92C0F3BCBA009FBD8C185EBD233A9D3C085BC93CB2BD03BD70A47C3D5E0343BCF484313C02EB033D362B163DFDFD473DBEAEDD3C4F80A9BC7A2AAC3CFA7D2D3AD7F734BD685F63BDAE1DB93C5B1507BCC1C7D33C23D5BCBBF2ADEF3CD3B2B83D3392103DABCA31BDE038B2BC38B80FBE922F62BDDF9030BD4CED1ABD544596BDF2FE0BBDDF2FD13D35248CBC0144AE3C06B7D13B28A2AF3D8D3A943C448F453AA9EC42BDCF5F2F3C3F706F3B12EDED3C65FF403B1EE882BD4D95433D31449CBC4A4CD9BD3128593D', '{"is_a_fact":false,"speaker":null,"when":{"at":1772442000000,"offset":0},"bytes":16,"asks":false}');
DELETE FROM edges;
DELETE FROM draws;
DELETE FROM dreams;
INSERT INTO dreams VALUES (1, 'whole', 1772442000000, 1, '[{"phase":0,"name":"place","changes":{"examples_placed":0,"requests_placed":0},"millis":22},{"phase":1,"name":"organize","changes":{"spaces_split_off":0,"spaces_merged":0,"members_moved":0,"edges_drawn":0,"spaces_suggested":0,"spaces_named":0},"millis":0},{"phase":2,"name":"learn","changes":{"methods_born":0,"methods_revised":0,"proposals":0,"advice":0,"spot_checks":0,"dissents":0},"millis":0},{"phase":3,"name":"prune","changes":{"examples_archived":7,"methods_demoted":0,"requests_dropped":0,"cycles_expired":0},"millis":0},{"phase":4,"name":"recheck","changes":{"methods_passed":1,"methods_retired":0},"millis":6},{"phase":5,"name":"compile","changes":{"methods_compiled":0},"millis":0},{"phase":6,"name":"transfer","changes":{"jobs_tried":0,"methods_transferred":0,"adaptations_asked":0},"millis":0}]');
DELETE FROM past_traffic;
DELETE FROM past_spending;
DELETE FROM space_changes;
INSERT INTO space_changes VALUES (1, 1);
INSERT INTO space_changes VALUES (2, 1);
INSERT INTO space_changes VALUES (3, 1);
INSERT INTO space_changes VALUES (4, 1);
INSERT INTO space_changes VALUES (5, 1);
INSERT INTO space_changes VALUES (6, 1);
INSERT INTO space_changes VALUES (7, 1);
INSERT INTO space_changes VALUES (8, 1);
INSERT INTO space_changes VALUES (9, 1);
INSERT INTO space_changes VALUES (10, 1);
INSERT INTO space_changes VALUES (11, 1);
INSERT INTO space_changes VALUES (12, 2);
INSERT INTO space_changes VALUES (13, 2);
INSERT INTO space_changes VALUES (14, 2);
INSERT INTO space_changes VALUES (15, 1);
INSERT INTO space_changes VALUES (16, 1);
DELETE FROM lessons;
INSERT INTO lessons VALUES (1, 11, X'DBB82789CDD3C7D682E9392D12703683', '[]');
DELETE FROM coverage;
INSERT INTO coverage VALUES (2, 1, 1, '{"all":{"agreed":10,"differed":0,"unchecked":0},"parts":[]}', '[]');
DELETE FROM strata;
DELETE FROM owners_verdicts;
INSERT INTO owners_verdicts VALUES (5, 7);
DELETE FROM verdicts;
INSERT INTO verdicts VALUES (5, 7, 0, 42);
DELETE FROM method_versions;
DELETE FROM relearnings;
DELETE FROM suspensions;
DELETE FROM stops;
DELETE FROM missing_devices;
DELETE FROM merged_spaces;
DELETE FROM merged_edges;
DELETE FROM ledgers;
DELETE FROM disputes;
DELETE FROM announcements;
DELETE FROM waiting;
DELETE FROM responses;
DELETE FROM imports;
DELETE FROM sensors;
INSERT INTO sensors VALUES (1, 1, '{"topic":52,"name":54,"about":53,"text":51,"due":null,"first_at":1772442000000,"last":{"at":1772442000000,"offset":0},"reports":1,"amount":19.5,"mean":19.5,"range":[19.5,19.5],"changed_at":1772442000000,"excused_until":0,"active_since":null,"resting_since":null,"absent_since":null,"beyond_since":[null,null],"active_for":0,"is_low":false,"chargings":0,"marks":[19.5,19.5],"gaps":{"count":1,"longest":0,"mean":0},"changes":{"count":1,"longest":0,"mean":0},"spells":{"count":0,"longest":0,"mean":0},"rests":{"count":0,"longest":0,"mean":0},"outages":{"count":0,"longest":0,"mean":0},"told":[]}');
DELETE FROM limits;
DELETE FROM links;
INSERT INTO links VALUES (1, 2, 0.4359, 0.98, 0);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('contexts', 1);
INSERT INTO sqlite_sequence VALUES ('examples', 11);
INSERT INTO sqlite_sequence VALUES ('events', 22);
INSERT INTO sqlite_sequence VALUES ('episodes', 9);
INSERT INTO sqlite_sequence VALUES ('methods', 1);
INSERT INTO sqlite_sequence VALUES ('coverage', 2);
INSERT INTO sqlite_sequence VALUES ('fits', 2);
INSERT INTO sqlite_sequence VALUES ('spaces', 2);
INSERT INTO sqlite_sequence VALUES ('beliefs', 4);
INSERT INTO sqlite_sequence VALUES ('belief_vectors', 4);
INSERT INTO sqlite_sequence VALUES ('observations', 2);
INSERT INTO sqlite_sequence VALUES ('sensors', 1);
INSERT INTO sqlite_sequence VALUES ('goals', 1);
INSERT INTO sqlite_sequence VALUES ('dreams', 1);
CREATE INDEX events_by_request ON events (request);
CREATE INDEX frames ON contexts (id) WHERE is_frame;
CREATE INDEX calls_by_request ON calls (request);
CREATE UNIQUE INDEX observed_once ON examples (context, model, fingerprint) WHERE status = 'observed';
CREATE INDEX examples_by_conversation ON examples (conversation);
CREATE INDEX examples_by_context ON examples (context, status);
CREATE INDEX examples_by_space ON examples (space, status);
CREATE VIEW verified AS SELECT * FROM examples WHERE status IN ('taught', 'confirmed', 'corrected');
CREATE INDEX methods_by_context ON methods (context);
CREATE INDEX method_sources_by_example ON method_sources (example);
CREATE INDEX anchors_by_method ON anchors (method);
CREATE INDEX spaces_by_context ON spaces (context);
CREATE UNIQUE INDEX searches_by_context ON searches (context, key, coalesce(model, ''));
CREATE TRIGGER text_deleted AFTER DELETE ON texts BEGIN DELETE FROM text_index WHERE hash = old.hash; END;
CREATE TRIGGER text_rehashed AFTER UPDATE OF hash ON texts BEGIN
    DELETE FROM text_index WHERE hash = old.hash;
    INSERT INTO text_index SELECT new.hash, new.id WHERE new.hash NOT NULL;
END;
CREATE INDEX rounds_by_context ON rounds (context, model);
CREATE INDEX rounds_by_conversation ON rounds (conversation);
CREATE INDEX requests_by_method ON requests (method) WHERE method IS NOT NULL;
CREATE INDEX beliefs_by_topic ON beliefs (topic, is_open);
CREATE INDEX beliefs_by_effect ON beliefs (effect) WHERE effect IS NOT NULL;
CREATE INDEX doubted_beliefs ON beliefs (id) WHERE is_doubted;
CREATE INDEX happenings ON observations (at) WHERE is_open;
CREATE INDEX series_by_topic ON series (topic);
CREATE INDEX open_predictions ON predictions (id) WHERE is_open;
CREATE INDEX open_goals ON goals (id) WHERE is_open;
CREATE INDEX open_questions ON questions (id) WHERE is_open;
CREATE INDEX open_actions ON actions (id) WHERE is_open;
CREATE INDEX unseen_notifications ON notifications (id) WHERE is_open;
CREATE INDEX unsent_notifications ON notifications (at) WHERE next_try IS NOT NULL;
CREATE INDEX episodes_by_time ON episodes (at);
CREATE INDEX expansions_by_time ON expansions (at);
CREATE INDEX expansions_by_topic ON expansions (topic);
CREATE INDEX uses_by_belief ON belief_uses (belief);
CREATE INDEX examples_by_request ON examples (request) WHERE request IS NOT NULL;
CREATE INDEX reliances_by_belief ON reliances (belief);
CREATE INDEX unembedded ON recallable (belief) WHERE NOT is_embedded;
CREATE INDEX members_by_input ON space_sources (input);
CREATE INDEX examples_by_input ON examples (input);
CREATE INDEX edges_by_target ON edges (target);
CREATE INDEX draws_by_source ON draws (source);
CREATE INDEX draws_by_target ON draws (target);
CREATE INDEX judged_requests ON requests (id) WHERE is_right IS NOT NULL;
CREATE VIEW covered AS SELECT example, method FROM method_sources
    JOIN examples ON examples.id = example JOIN methods ON methods.id = method
    WHERE is_archived AND NOT is_suspect AND stage IN ('candidate', 'active', 'compiled');
CREATE INDEX queued_spot_checks ON spot_checks (request) WHERE reply IS NULL;
CREATE TRIGGER space_changed AFTER UPDATE OF centroid, standing ON spaces
    WHEN new.centroid != old.centroid OR new.standing != old.standing
    BEGIN INSERT INTO space_changes (space) VALUES (new.id); END;
CREATE TRIGGER space_made AFTER INSERT ON spaces BEGIN INSERT INTO space_changes (space) VALUES (new.id); END;
CREATE TRIGGER space_gone AFTER DELETE ON spaces BEGIN INSERT INTO space_changes (space) VALUES (old.id); END;
CREATE TRIGGER old_space_changes AFTER INSERT ON space_changes
    BEGIN DELETE FROM space_changes WHERE id <= new.id - 4096; END;
CREATE INDEX spot_checks_by_method ON spot_checks (method, request);
CREATE INDEX open_dissents ON spot_checks (method) WHERE NOT agreed AND NOT is_reviewed;
CREATE INDEX verdicts_in_order ON verdicts (batch);
CREATE UNIQUE INDEX versions_of_methods ON method_versions (method, number);
CREATE UNIQUE INDEX versions_of_parts ON method_versions (part, number);
CREATE INDEX relearnings_by_method ON relearnings (method);
CREATE INDEX suspensions_by_part ON suspensions (part);
CREATE INDEX linked_beliefs ON beliefs (topic, said_at) WHERE is_open;
CREATE INDEX beliefs_by_text ON beliefs (text, said_at);
CREATE INDEX replies_by_conversation ON requests (conversation) WHERE path = 'guided';
CREATE INDEX calls_by_context ON calls (context) WHERE purpose = 'answer';
CREATE INDEX open_disputes ON disputes (request) WHERE errors IS NULL;
CREATE INDEX disputes_by_context ON disputes (context);
CREATE INDEX rounds_by_request ON rounds (request) WHERE request NOT NULL;
CREATE UNIQUE INDEX sensors_by_entity ON sensors (topic);
CREATE INDEX due_sensors ON sensors (due) WHERE due IS NOT NULL;
CREATE INDEX limits_by_entity ON limits (topic);
CREATE INDEX states_by_time ON observations (entity, at, state) WHERE entity IS NOT NULL;
CREATE INDEX signs_by_time ON observations (sign, at) WHERE sign IS NOT NULL;
CREATE INDEX links_by_later ON links (later);
CREATE INDEX worded_disputes ON disputes (request) WHERE text NOT NULL;
CREATE INDEX shadow_checks ON requests (id, shadow_agreed) WHERE shadow_agreed NOT NULL;
CREATE INDEX failed_calls ON events (request) WHERE instr(body, '"reply":{"failed"') + instr(body, '"reply":{"unavailable"') > 0;
COMMIT;
