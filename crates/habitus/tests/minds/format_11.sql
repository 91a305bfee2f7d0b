PRAGMA application_id = 1751212660;
PRAGMA user_version = 10;
PRAGMA journal_mode = WAL; PRAGMA foreign_keys = OFF; BEGIN;
CREATE TABLE texts (
    id INTEGER PRIMARY KEY,
    hash BLOB UNIQUE,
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
) STRICT;
CREATE TABLE contexts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    definition INTEGER NOT NULL UNIQUE REFERENCES texts,
    revision INTEGER NOT NULL DEFAULT 0, -- raised by each change to its verified examples or methods
    is_frame INTEGER NOT NULL DEFAULT 0, -- its definition is a whole request, with U+FFFC in each hole
    mode TEXT -- NULL for the configured one
, unstored INTEGER NOT NULL DEFAULT 0, max_error REAL, parent INTEGER REFERENCES contexts, has_inherited INTEGER NOT NULL DEFAULT 0) STRICT;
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
) STRICT;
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
) STRICT;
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
) STRICT;
CREATE TABLE announcements (
    method INTEGER PRIMARY KEY, -- from `methods` or `parts`
    state TEXT NOT NULL
) STRICT;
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
INSERT INTO texts VALUES (41, X'779BFAE34705E9CF8A41691C270FE5D7', '{"policy":[],"reactions":[],"has_webhook":false,"stall_hours":72,"expansion":{"in_ask":true,"over_http":false,"while_reflecting":true,"level":7,"max_calls":6,"max_tokens":600,"max_seconds":50,"runs_per_hour":20,"draft_notes":false,"contradiction_min":0.55,"hypothesis_min":0.35,"analogy_clarity_min":0.7,"analogy_usefulness_min":0.6,"analogy_risk_max":0.5,"bisociation_clarity_min":0.75,"bisociation_usefulness_min":0.7,"bisociation_risk_max":0.45},"help":{"examples":true,"mistakes":true,"advice":true,"graph":true}}', 0);
INSERT INTO texts VALUES (42, X'C006C7E3AB14D686F63524136F1EC7C5', 'black', 0);
INSERT INTO texts VALUES (43, X'BC5A0BEC35E0B15874F7143C67ECF766', 'The ladder is in the shed.', 0);
INSERT INTO texts VALUES (44, X'4C1029697EE358715D3A14A2ADD817C4', 'owner', 0);
INSERT INTO texts VALUES (45, X'5A868B46A33780858C96E110F08C937E', 'ladder | place | ', 0);
INSERT INTO texts VALUES (46, X'060E10B80A582BA1B29E8936B0C475B6', 'I moved the ladder to the attic.', 0);
INSERT INTO texts VALUES (47, X'EA49C221812FFEC64766164AC83E4E6D', 'The back door is open', 0);
INSERT INTO texts VALUES (48, X'3CBAEB57C64020EE4DF47E9274D1D0D9', 'hall', 0);
INSERT INTO texts VALUES (49, X'50EB31688BC80982DC9CE7C643244703', 'back door | state closed | ', 0);
INSERT INTO texts VALUES (50, X'517543A4E5202B3E998AC5C41399E3D0', 'back door: open', 0);
INSERT INTO texts VALUES (51, X'5FD769C3C9C0C9A49FF02B49F7A62561', 'Paint the fence', 0);
INSERT INTO texts VALUES (52, X'66731577EE0C2135987ADC14E51B9F56', 'Ticket prices', 0);
DELETE FROM mind;
INSERT INTO mind VALUES (1, 8, '{"cycle":20,"cursor":20,"observed_through":1,"attention":{"workspace":[[{"event":18},0.139],[{"event":14},0.117],[{"event":12},0.084],[{"event":10},0.06],[{"event":9},0.052],[{"observation":1},0.047]],"working_memory":[],"recent":[[50,1772442000000]]},"wakefulness":{"mode":"awake","active_at":1772442000000},"motivation":{"drives":{"social_coherence":1.0},"affect":{"engagement":0.2},"at":1772442000000},"self_model":{"failed_calls":0,"predictions":0,"came_true":0,"squared_error":0.0,"stock":{"methods":1,"facts":2,"requests":2,"without_the_model":1},"verdicts":[{"right":0.0,"all":0.0},{"right":0.0,"all":0.0}]},"pending":{}}');
DELETE FROM events;
INSERT INTO events VALUES (1, NULL, '{"event":"taught","contexts":[1],"examples":10}');
INSERT INTO events VALUES (2, NULL, '{"event":"learned","context":1,"changed":[1]}');
INSERT INTO events VALUES (3, NULL, '{"event":"placed","examples":10}');
INSERT INTO events VALUES (4, 4, '{"event":"asked","conversation":36,"readings":[{"context":1,"input":34}],"guided_by":{"context":1,"input":34},"model":null,"mode":"auto","permits":{"model":false,"methods":true},"hears":35,"thinking":"auto"}');
INSERT INTO events VALUES (5, 5, '{"event":"asked","conversation":39,"readings":[{"context":1,"input":38}],"guided_by":{"context":1,"input":38},"model":null,"mode":"auto","permits":{"model":false,"methods":true},"hears":35,"thinking":"auto"}');
INSERT INTO events VALUES (6, 5, '{"event":"embedded","request":5,"has_vector":true}');
INSERT INTO events VALUES (7, 5, '{"event":"judged","request":5,"verdict":{"wrong":42}}');
INSERT INTO events VALUES (8, NULL, '{"event":"placed","examples":1}');
INSERT INTO events VALUES (9, NULL, '{"event":"told","statements":[{"text":43,"source":44,"is_owners":true,"is_from_a_file":false,"when":{"at":1772442000000,"offset":0}}]}');
INSERT INTO events VALUES (10, NULL, '{"event":"told","statements":[{"text":46,"source":44,"is_owners":true,"is_from_a_file":false,"when":{"at":1772442000000,"offset":0}}]}');
INSERT INTO events VALUES (11, NULL, '{"event":"tick","through":1,"backlog":0}');
INSERT INTO events VALUES (12, NULL, '{"event":"goal_set","text":51,"priority":0.6,"deadline":null}');
INSERT INTO events VALUES (13, NULL, '{"event":"tick","through":1,"backlog":0}');
INSERT INTO events VALUES (14, NULL, '{"event":"space_steered","space":1,"action":"promote"}');
INSERT INTO events VALUES (15, NULL, '{"event":"job","mode":"dreaming","has_ended":false}');
INSERT INTO events VALUES (16, NULL, '{"event":"job","mode":"dreaming","has_ended":true}');
INSERT INTO events VALUES (17, NULL, '{"event":"job","mode":"reflecting","has_ended":false}');
INSERT INTO events VALUES (18, NULL, '{"event":"reflected","methods":1,"facts":2,"requests":2,"without_the_model":1}');
INSERT INTO events VALUES (19, NULL, '{"event":"mused","pick":null,"has_model":false}');
INSERT INTO events VALUES (20, NULL, '{"event":"job","mode":"reflecting","has_ended":true}');
DELETE FROM cycles;
INSERT INTO cycles VALUES (1, 1772442000000, 8, 1, '[1]', '[{"step":"thought_candidate","subject":{"event":1},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3191},{"step":"thought_selected","subject":{"event":1}},{"step":"workspace_broadcast","size":1,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'0EF494D83A8219B7EC09D2A82258EA10', 299);
INSERT INTO cycles VALUES (2, 1772442000000, 8, 2, '[2]', '[{"step":"thought_candidate","subject":{"event":2},"features":{"salience":0.4,"novelty":1.0,"consequence":0.3,"confidence":1.0},"score":0.1977},{"step":"thought_selected","subject":{"event":2}},{"step":"workspace_broadcast","size":2,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.56,0.9]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'EE8A581D32DEFC73DA0EDDA267B7468F', 128);
INSERT INTO cycles VALUES (3, 1772442000000, 8, 3, '[]', '[{"step":"thought_candidate","subject":{"event":3},"features":{"salience":0.4,"novelty":1.0,"consequence":0.3,"confidence":1.0},"score":0.1977},{"step":"thought_selected","subject":{"event":3}},{"step":"workspace_broadcast","size":3,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.56,0.9]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'D9555F37BD5F9C7B624D9B94E0AF734F', 88);
INSERT INTO cycles VALUES (4, 1772442000000, 8, 4, '[{"answer":null,"mistakes":[]},{"tier":0,"by_wording":true,"votes":[{"by":{"method":1,"context":1},"opinion":{"answer":{"text":37,"is_repeat":false,"is_unusual":true,"is_compiled":false}}}]},null,0.5491,null]', '[{"step":"thought_candidate","subject":{"event":4},"features":{"salience":1.0,"novelty":1.0,"consequence":0.9,"confidence":1.0},"score":0.3182},{"step":"thought_selected","subject":{"event":4}},{"step":"workspace_broadcast","size":4,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.56,0.9]},{"step":"method_answered","method":1},{"step":"answered","path":"procedure","text":37,"confidence":0.98},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'6DF870218A2ECAE132A6B12AB591DA76', 5831);
INSERT INTO cycles VALUES (5, 1772442000000, 8, 5, '[{"answer":null,"mistakes":[]},null,[],40]', '[{"step":"thought_candidate","subject":{"event":5},"features":{"salience":1.0,"novelty":1.0,"consequence":0.9,"confidence":1.0},"score":0.3182},{"step":"thought_selected","subject":{"event":5}},{"step":"workspace_broadcast","size":5,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.56,0.9]},{"step":"perceived","intent":"question","claims":0},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'F80725219BC12360B3480A79B7056183', 916);
INSERT INTO cycles VALUES (6, 1772442000000, 8, 6, '[[{"space":1,"distance":0.9108,"region":{"scope":0.5,"confidence":0.0,"outcomes":0.0,"used_at":null}}],41]', '[{"step":"recognition","result":"novel","spaces":[]},{"step":"thought_candidate","subject":{"event":6},"features":{"salience":1.0,"novelty":1.0,"consequence":0.9,"confidence":1.0},"score":0.3168},{"step":"thought_selected","subject":{"event":6}},{"step":"workspace_broadcast","size":6,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.56,0.94]},{"step":"cognitive_expansion","enabled":true,"should_run":false,"trigger_reasons":[],"skipped_reason":"direct_answer_suffices","max_strategy_level":0,"persisted":{"contradictions":0,"hypotheses":0,"agenda_items":0,"questions":0,"mind_cells":0},"report":null},{"step":"declined","why":40},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'67E412D0D0318D4870386AD6402DC710', 753);
INSERT INTO cycles VALUES (7, 1772442000000, 8, 7, '[null,{"conversation":39,"context":1,"path":"declined","text":40,"result":null,"method":null},null,3]', '[{"step":"thought_candidate","subject":{"event":7},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3158},{"step":"thought_selected","subject":{"event":7}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.56,0.94]},{"step":"corrected","text":42},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'2C50B366A3642BFCDB422C590C050DB2', 726);
INSERT INTO cycles VALUES (8, 1772442000000, 8, 8, '[]', '[{"step":"thought_candidate","subject":{"event":8},"features":{"salience":0.4,"novelty":1.0,"consequence":0.3,"confidence":1.0},"score":0.1956},{"step":"thought_selected","subject":{"event":8}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.62,0.94]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'2F98C1DD6977F498FACAC850B745D928', 101);
INSERT INTO cycles VALUES (9, 1772442000000, 8, 9, '[43,45,[],1,[{"kind":"fact","text":43,"topic":45,"source":44,"is_owners":true,"when":{"at":1772442000000,"offset":0},"status":"accepted","evidence":[{"source":44,"weight":2.5,"times":1,"at":1772442000000,"said":43}],"id":1}],4]', '[{"step":"thought_candidate","subject":{"event":9},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3138},{"step":"thought_selected","subject":{"event":9}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.62,0.94]},{"step":"belief_formed","belief":1,"kind":"fact","text":43,"source":44,"confidence":0.924},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'E28345778CFA5F89B7E8672A2D64EAA0', 731);
INSERT INTO cycles VALUES (10, 1772442000000, 8, 10, '[46,45,[{"kind":"fact","text":43,"topic":45,"source":44,"is_owners":true,"when":{"at":1772442000000,"offset":0},"status":"accepted","evidence":[{"source":44,"weight":2.5,"times":1,"at":1772442000000,"said":43}],"id":1}],2,1,[{"kind":"fact","text":46,"topic":45,"source":44,"is_owners":true,"when":{"at":1772442000000,"offset":0},"status":"accepted","evidence":[{"source":44,"weight":2.5,"times":1,"at":1772442000000,"said":46}],"id":2}],5]', '[{"step":"thought_candidate","subject":{"event":10},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3119},{"step":"thought_selected","subject":{"event":10}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.68,0.94]},{"step":"belief_formed","belief":2,"kind":"fact","text":46,"source":44,"confidence":0.924},{"step":"belief_updated","belief":1,"status":"accepted","confidence":0.924},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'B1C003902CC95881C40606CF9756C0F7', 1042);
INSERT INTO cycles VALUES (11, 1772442000000, 8, 11, '[[{"text":47,"source":48,"when":{"at":1772442000000,"offset":0},"received":1772442000000,"trust":0.7,"id":1}],[],0,49,[],50,1,1,47,49,[],3,[{"text":47,"source":48,"when":{"at":1772442000000,"offset":0},"received":1772442000000,"trust":0.7,"sign":50,"id":1}],[],[],[],[],41,[],[],[],[]]', '[{"step":"observed","observation":1,"text":47,"source":48,"is_notable":true},{"step":"belief_formed","belief":3,"kind":"observation","text":47,"source":48,"confidence":0.802},{"step":"thought_candidate","subject":{"observation":1},"features":{"salience":0.51,"novelty":1.0,"consequence":0.4,"confidence":0.7},"score":0.2014,"summary":{"pattern":"{}","texts":[47]}},{"step":"thought_selected","subject":{"observation":1}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.74,0.94]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'6E7EC49238A4ADA3DBED2D22DC158075', 1471);
INSERT INTO cycles VALUES (12, 1772442000000, 8, 12, '[[],1,6]', '[{"step":"thought_candidate","subject":{"event":12},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3099},{"step":"thought_selected","subject":{"event":12}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.74,0.94]},{"step":"goal_changed","goal":1,"summary":{"pattern":"Set the goal “{}”.","texts":[51]}},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'F6BAFA6F1AE04E149445EFC6C3FB3178', 308);
INSERT INTO cycles VALUES (13, 1772442000000, 8, 13, '[[],[{"text":51,"priority":0.6,"deadline":null,"percent":0,"blocker":null,"status":"open","progressed_at":1772442000000,"told":[],"id":1}],41,[],[],[],[]]', '[{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'55B66A5B724047700E12E3ECC68090C3', 843);
INSERT INTO cycles VALUES (14, 1772442000000, 8, 14, '[7]', '[{"step":"thought_candidate","subject":{"event":14},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.308},{"step":"thought_selected","subject":{"event":14}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.8,0.94]},{"step":"operator_action","summary":{"pattern":"Ran “promote” on space 1.","texts":[]}},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'0D48A2FFAC03C77F20005941F85CE58B', 268);
INSERT INTO cycles VALUES (15, 1772442000000, 8, 15, '[]', '[{"step":"mode_changed","from":"awake","to":"dreaming","reason":"its job has begun"},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'A3FE2E6622B799E0CA2E0C8C844D4B6A', 208);
INSERT INTO cycles VALUES (16, 1772442000000, 8, 16, '[]', '[{"step":"mode_changed","from":"dreaming","to":"awake","reason":"its job has ended"},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'A315482392C65CBA8A292B0CB5918F72', 84);
INSERT INTO cycles VALUES (17, 1772442000000, 8, 17, '[]', '[{"step":"mode_changed","from":"awake","to":"reflecting","reason":"its job has begun"},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'C8C261B2F4C7D094981D245B84BF748C', 24);
INSERT INTO cycles VALUES (18, 1772442000000, 8, 18, '[8,[],[{"text":51,"priority":0.6,"deadline":null,"percent":0,"blocker":null,"status":"open","progressed_at":1772442000000,"told":[],"id":1}],41,[],[],[],[]]', '[{"step":"thought_candidate","subject":{"event":18},"features":{"salience":0.4,"novelty":1.0,"consequence":0.3,"confidence":1.0},"score":0.192},{"step":"thought_selected","subject":{"event":18}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.8,0.94]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'4A4FACECCE243C7C054FD58EB3295FB6', 981);
INSERT INTO cycles VALUES (19, 1772442000000, 8, 19, '[41]', '[{"step":"cognitive_expansion","enabled":true,"should_run":false,"trigger_reasons":[],"skipped_reason":"low_signal","max_strategy_level":0,"persisted":{"contradictions":0,"hypotheses":0,"agenda_items":0,"questions":0,"mind_cells":0},"report":null},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'1AB8AAEE1B550169AC8548D00A29671D', 55);
INSERT INTO cycles VALUES (20, 1772442000000, 8, 20, '[]', '[{"step":"mode_changed","from":"reflecting","to":"awake","reason":"its job has ended"},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'1C74968743FC4DBBBCEB1A1D212B9EEA', 16);
DELETE FROM snapshots;
INSERT INTO snapshots VALUES (0, '{"cycle":0,"cursor":0,"observed_through":0,"attention":{"workspace":[],"working_memory":[]},"wakefulness":{"mode":"awake","active_at":0},"motivation":{"drives":{},"affect":{},"at":0},"self_model":{"failed_calls":0,"predictions":0,"came_true":0,"squared_error":0.0,"verdicts":[{"right":0.0,"all":0.0},{"right":0.0,"all":0.0}]},"pending":{}}');
DELETE FROM contexts;
INSERT INTO contexts VALUES (1, 31, 13, 0, NULL, 0, NULL, NULL, 0);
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
INSERT INTO spaces VALUES (1, 1, X'A56C7E3EBCB9A33E8C1EDABE9C7B8E3D84779BBF738F6B3F31CD9F3FDB00E83D4FF9A83F5F43993F98C8CBBFD229ADBF575DEEBD3119F9BEB127C1BF3A10C9BF12B3B23F7D6FDEBFEB6820BFB2207CBF013849BF52F451BE32C791BF6AEB083FAC2CC9BE5DB294BF0A357B3E69E9E2BD44C0B93F67068E3DA79B82BD32F6D83ECEEF8EBDD8622B3F0E05C73EA396B8BFDBD2213FB1088ABFA139D4BF7166933FF73E753E86DE8E3E2AAF8FBF9171643FA942E03F366D1A3F07A560BFF173BA3FD6BD583FD246BB3FD202C93FD7FF103FC57A9B3EB9D810BF6F9DB93E369E063E33B0E8BF46E18ABECA1F253F88F0E13F61C359BFD4BBCBBFB78416BF5DEDE2BE896939BFC29534BF20B4C3BEA350F13E5AD49D3F283C2EBF672CF4BDE825EC3F4A79433F74B2C3BFB001B33E3B842D3F5287843FEA875CBF0DFF76BF36920B3E649369BF4EA364BFF81939BF3A1141BFEB6A1440E06B043DBFE38D3E6D2EEE3FDF8823BEB86344BE9EFF79BE729A66BFB265803E2F35593F193B05C05F420B401E13F8BE3D93BC3FECA97C3FCAECBC3FACB0833E9F45613FB375CF3FE2E9833FDB07DEBEF8E3FE3E993A953FBD710E3FB2098B3FC72E093F6A63E1BF1E0518BFE6E0043FA6E682BE873DEDBFF5E5F73EB5D273BF73BD283F3D238C3FE8E1B7BF8F1D53BF06885CBF064F113FEB903D3FAFC91FC0E0ABA4BFC79018BF0558FD8BF0BB9D3E9701A1BFBAD1A5BF7D16A9BF7686CE3E38F6CD3E7520A3BE1A7202BF66EEE63EF6173C3E319748BE8BF4BABEE1D9B03EB14074BFD33FF93F9010A5BEF4FD45BFF7ED0F3FEB11F5BE544561BF0FDADDBF8AFA8A3EE818673C9CF9D03E21C47BBFCCBC963F65E012BFA5BCADBFFA2F4C409AD0B7BEA6E08BBFF2C6DC3E17401C3FFCB9A43E449F943F06DE393FD2014A3F450C38BEB7E7DE3E4ACA91BF5955DDBF4B07253F9AEF03C008BDE63E555C9DBFA862363F58FE42BE0E5205BFA2758D3FF59625BF14B484BF4662483E728FD1BF305B8CBF1D68A8BE06AE83BF9B0A6A3FE2FE613E2A43483F825D2C3DE67822BFA2DB14BFD1D1413FE136933E3A56AABF547CD9BD45EDC0BEFED54FBF02806B3F4B678CBF2755883FB9176B3F8D97B93FC6F329BF441B423F22BEACBC7A77323F0AC599BEFC58AF3F97BC0A402F0047BFABBC633F07F489BE7992FABE0546D13FAB7F623FA97408BF8319583F565B00BF4D12BCBFDA3EC33E628E08BF615E56BFA1B887BF9ACB163FCAAFA80B8913D43E35256D3F7746E1BE329C833F4870D9BDF4B2393E5D796CBFC975E63FDEB3FF3F90E4253DE46918C04A147A3F0000D33F37AB1B3F57C04A3F5BC0EFBFE58AAB3F0B5A0640BDCFBE3FB70849BF6AE09CBF10892B3FD3658FBFABA3983E17B489BFA58C943FF18A5D3FDFBB893FCD4D08C0A32ABF3EF9DC223C6FC79ABF582807C08F04D73EBF35CEBEF88FCB3E7F2520403A46E73F874015BFCA8BD2BE7A98EEBC9A35F3BE900D08407E77F53FD3D6603E2A98B93B1D0EA3BF185042BF8190643F21409FBE19356DBFD371C23DC56584BFDA024A3F1CA7BEBF72992A3E2AEE05BFCE0A973F5FCC383F6BD044BF70D0A03F5A51573F234ECCBFE6381C40CEFD92BF7866843F804E25BF4BAB38BF622492BF30978C3F4DA2DFBFBC3C283F845E873F34AF9BBE9BBD7CBF7D0806BF5B72143F6C690D403DFAD53F0D9E7CBEE40991BFF52CC63D2A14EFBE5F5533BF0A8B12BF644646BFD28E1D40907F93BDA63389BF25B82E3F56D0273F6E7ED6BEF5C68D3FAF85A8BF6F3868BFBD3796B43E50803E7BB97D3F1EACFCBE58DBBCBE7706663FAA1E07BFF2A5D0BE895D8E3FB67D67BF4938B13FCA99A83FA6B069BFFA13B8BFC26297BE3308DCBF13D0B13E4AFB913EDFA5873E3B1E0FBF4BD4CFBE48F22ABE49E1BE3FD5D8483DD099333F3F0AD43D74B2B53F6B5B8F3F3CDB9F3F88C17E3EB00DB7BF0E1EC6BE93471E3F606B8D3F5B7485BF5578003F321524BF89B6ABBFF21B18BFB051853EACDD473E70F3F3BE659B8DBF355D083FB656B2BE4F588D3F4B62883D300900C0FACD1DBE6C7B0BBF9088AABFDCAEE33EB4DC023F922B98BFA1A3E7BEAB25EC3E4F924BBF59ADE33F69949C3E7A3BBF3EED5FBD3F8449AFBE9A42DEBFD06384BF21E6123F', 0.5, 0.0, NULL, 'explicit', 52, 0.0, 0);
INSERT INTO spaces VALUES (2, 1, X'345157BCAE90E03D62DF81BD77D1B53D05A6143D7778043D33B97D3EC7F7503C3F610DBE2FA4953D4BBED3BCDE26E9BDF0DA27BD6CBFCEBA629FC3BD2F055B3E0D161D3D86CD30BD99AE03BEB90608BE45153FBDCC9E70BDF3FA193DE9A9703BC19B65BD7B80683DCF3AA3BD12A29D3DFF39A03DCD6415BE266AC9BDBCA1113EA9A56BBDB9B0F9BC08893D3DB26EA5BD8E94943B8E89583DF3BEB03CABDB5D3D3E7706BE523C84BDD2FFAA3D6A5310BCD209ECBD9C7D003EB44C1D3E72311D3B6A2CB7BDF226F0BD4F601D3E3391F93C37DF1BBE014EC33D46C1683C9C6D42BDC55E76BDEAD77DBC0169D73DE1D43F3D3B9C4EBE1EE50F3D296C00BE0CEEE03D630F463E2066ED3CF12C34BDA5E611BE1374ADBCE37F2ABE75E2073E8A22F93C949B9A3C8B93CEBC74DF8BBDCECDC13D2D02683EB54E6D3D383038BE3EC99EBD767A62BE6516E13D141DF03B8FEB313DFCAE8F3CB983423EAE915BBD6A56BA3DCD280FBE5444393C089DF8BD5927103E4824A3BD0DEA9B3D8D9DEABC6D40293DBCD6643E89C6B33D1ACA823DB1251F3DD3E2103E79C2A3B9E13A0DBE71DC1CBEDBB13DBEED5FF4BD6F3C0A3C68D1333EB447993D7CBA16BDEAEC233CA73D54BD70AFFC3BC4A9D7BDD166D8BB54DA1B3D04B6E23D1989D6BD95412ABE038ACA3D8892D23D7C14EEBC0BD72BBDCEBCA13D6EE5D9BD1073DABD37D8903D40427E8A76B496BC245CEEBC9181A23DF088323DD77ABD3DD95BAB3D043D5CBE243BB8BD3AE768BDD424133E0CFD8B3BF50A103EFC4F02BEA2F51DBDCFA558BD6E10C53B799948BDF833ECBD33FCC5BD6A6C1FBE4CFC36BE23625C3EBB79003DC8668F3D6EC4663BBBC8A9BC3506393E1FDE9A3C24AC533CCF8C4DBDE8627B3E7B3C4A3D65A3B2BC44A9EC3CFBB977BDCC128C3D61ED4ABDB87AC53D9FBE66BD2629003E029760BD5CD8D03C5272E63CA621143DD1B1A03DD85E00BE06DD4A3D103200BEFC164BBDBC6F7ABA9CA41CBD580E1F3D1B8ACB3DF594A93D2657B03DD8B5D23D09CA453ECE8188BD301C6E3D2D45193D724E6BBDE35B353E103846BD5ADD283DC88E4EBD5A858D3CCB2D1CBDC822B03CC464C63D54BD1BBEDAF5BBBCF9F695BC4F790D3D512276BDC49805BE6B29AABC513EFDBC883C26BDE99B383CD818B83D9EF7EABD28FF18BE015BF5BDE102CDBD6048A0BE9122DC3C161C013DE3AAF73C6A005F3DE0029CBD72B0F2BD34BD10BD017A9B3D1D872BBED2F2E6BB8CE3330AC55B1ABDB0D1A6BDDCDD1BBD5921CF3DE56D3A3E432421BEA811713E9B31E63CFDE37BBDB484F43DAC44463EC9427B3C8AEAA93CB3B0273EDB5C373D0C8CE93D2063B63B927F883E2162893DC0F5A63D6D10ACBE33273E3E85796CBE653907BD2D401EBE78E43F3E5501ECBCC42405BECC6E19BD541A08BE06A209BD183A253D2EB60DBD6B1928BDA70FCDBC10734CBD7DC0343E265E22BD1D96B9BDF3D4ED3BD08B693DD6BDCFBD8192183EB78ACF3D22BD55BD24AD9C3D7CF7383AA614A8BD1E57AABDD84EEC3DA924213E5DBF943D7D108BBD8EECFBBCFA66223E4628D7BDD61011BE6AF63E3E5CD70CBED64B0E3E3A85E73D5138093EFB63A4BB64904DBBD5EB503D0F7B3E3D9333F9BD16814DBD6B6D3C3E7D089FBD807C043E054201BDD1937F3BDA6BACBDC1583F3D6D9748BEB407A03D2537F13D3EA32FBD307FD13B831A70BE7D81E4BC7857993D8D3F423D505A123EE638B73C4E41823C4ACFFEBBFF578F3D1C153CBE35061EBDFBD8AE3CEA19D6B9B1E591BD76FEAFBD8997E0B21CF157BC99770C3D9888033E9FB4A53DDDDB76BDAD64ABBDFDBB823EF576883D86BA0DBE3E39103E5DF27DBDB082A33D013AE13D971D153DD1C4D63B52CC11BDDDC51DBEA19A88BD5492AC3DF092AC3DE640283A916B9C3DD38492BBAE2CB43D0336C0BDB813F9BC7A48813C7F0E3BBD390D973D3505203E6292A93CE2DA043E8217D53C597C55BE63490D3CCBCF72BDE55497BD6E11B23DB1F485BD260634BEACA60CBE891CCE3D7033933D6309C8BC1EDC753D7A0DF4BD07F32FBE252F3B3DAC66F83B8592CCBDFE1EAC3D613A543C6EB58B3D132D76BDFF04CD3D3A4F48BD59E7BF3DB6CFD23DACC3FDBDD7188CBD138B0B3EEC5D1ABE9EAA01BD3D42EABD', 0.5, 0.0, 1772442000000, 'emergent', NULL, 0.0, 0);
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
INSERT INTO space_sources VALUES (1, 52, 0.01, 1, 1772442000000, NULL);
INSERT INTO space_sources VALUES (2, 38, 2.0, 0, 1772442000000, NULL);
DELETE FROM vectors;
INSERT INTO vectors VALUES (1, X'2C164B3C2FF5823CD955AEBC7D85633B95BA78BD7E5A3C3DB18F7F3D3EE3B83BE423873D8307753D21F5A2BD0F818ABD5BBDBEBB3876C7BCC3829ABD9BD0A0BD8FEE8E3D45E0B1BD0B3700BD6BA449BD8DD020BDCBC327BC7E1169BD51D4DA3CEED4A0BC4AE26DBDA501493C3F4DB5BB9B94943DD36C633B21164FBBDD91AD3C463D64BB2C07093DCE279F3C559993BD4173013D48C05CBD07BCA9BDBCC06B3D9F1B443C4885643CF2BF65BD97B6363DC05CB33DF809F73CA0AF33BD4F1A953DF63F2D3DA6C8953DC1C1A03DFABFE73CF5A6783C8C62E7BC4B8D943C0D9AD63B211CBABD1C7B5EBCE001043D28B7B43D2E0A2EBDA3EAA2BD97B7F0BC4091B5BC2A1B14BD7C5F10BDC9829CBCDB05C13C1B697C3D05670BBDA172C3BB20D1BC3DA5341C3DFA7F9CBD610F8F3CCEC30A3D02F1533D994430BD328745BD8534DF3BC8CA3ABD519D36BD820414BDDC6C1ABD9861ED3DF149D33A2E89623C1F73BE3D8BA602BC6C0E1DBC083248BC127138BD33274D3C91B52D3D6614D5BDBBB1DE3D636AC6BC58D8963DA3014A3DF209973D346F523C9E17343D27EEA53D18EE523D20B6B1BCECEFCB3C34A96E3D4BAFE33C19605E3D218EDB3CB844B4BD9727F3BCB483D43C395E51BC52ABBDBD0144C63CF21343BD7609073D7A2F603DE20693BD44E228BD3D5630BDE834E83C007B173DB688FFBD89A283BD6208F4BCFB97CA8919867C3C01B880BD359B84BDF22087BDCD29A53CD9A9A43CBB2082BCBA82D0BC43C3B83C3F2D163C4B0F20BC777D95BC6D628D3CC55243BD2950C73DB7D583BCB05E1EBD7A46E63C05F9C3BCC10E34BD2F63B1BD75625E3C8747373A632FA73C0D6449BD390E713D4713EBBCF1F38ABD4749233ECFFA92BCE7B05FBD3377B03CF215FA3CA68D833CC4C46D3DFB93143D339B213D493713BC5D44B23CE62669BDFD00B1BDA202043DB9F7D2BD6A79B83CF0AD7BBDAABE113D6CDC1BBC1B26D5BCAA50623D496504BDC42954BD02E01F3CA499A7BD417760BD8E7786BC6E9B52BD062C3B3D64DF343C0629203D91830A3B76DB01BDFF34EEBCE6F91A3DB3446B3C703588BD6547AEBB6C269ABC152226BDFB5E3C3DF89960BDEBEF593D70F03B3DCC62943D81E607BDFF391B3D9CCD8ABA74AA0E3DFA1A76BCF3338C3DC3EADD3D412D1FBD7A16363DE3F65CBC0B87C8BC9553A73DA516353DBD21DABC4FD52C3D6269CDBCFD6896BD9D2B9C3C627FDABC51742BBD7C2259BD7D25F13C09E38609A687A93CB8863D3D2F34B4BCB696523D9B75ADBBD753143C0F263DBD5749B83DB676CC3DBDBB033B53C8F3BD73DE473D8BC1A83D770BF93C673D223D6FB2BFBDEF2B893D24E9D63D6392983DDDC320BDC3D47ABD6E2E093DEE4065BD325D743C465F5CBD079D6D3D9116313DD44D5C3D99F5D9BD5CFA983C7FE2FE39938777BDF943D8BDC004AC3C09E3A4BCE1BEA23CA112003E4FEFB83DEFA6EEBC877DA8BC4916BBBA6A81C2BCDF8AD93DAA63C43D6117333C06BE95390C6882BDE0791BBD21C5363D906F7EBC2CAA3DBD15919B3B9DCB53BD518D213D517498BD0D36083C3225D6BCC18D713DFACD133D04591DBD559F803D7B1D2C3DF763A3BD12D6F93DD12A6BBDD6C1533D093B04BD428C13BD9DC969BDF7E3603D29D8B2BD3EA9063D207F583DE08579BC16344ABD183BD6BCFE8AED3C0220E23DAE16AB3D1D494ABC452868BDC0139E3BC245BFBC076C0FBDB944EABC07851EBDB318FC3D2E7E6CBB2C5F5BBD4FBD0B3D273E063DA7ACABBCC4C2623D67C586BDF3B139BD854170B28D404D3C28E94A3D7900CABC845297BCEFF9373DFDF1D7BC73CDA6BC8C9D633DDB1C39BD4FBC8D3D00DC863DA0DE3ABDA83093BD694972BC9AF0AFBD2F2D8E3CD2CD693C6EFB583C2710E5BCED30A6BC471209BC4B9E983D1DF21F3B67980F3D507FA93B5F44913DB45C653D6D9D7F3D5FB14B3C3A6992BDB15B9EBC2123FD3C3828623DD07A55BD5834CD3C5F1703BD3D4789BDED52F3BC7A3C553C1BE41F3CCA2CC3BC917A62BDD72EDA3CA58F8EBC9FF5613DD299593B62D1CCBDA549FDBB1B29DFBC0F5188BD212DB63C351ED13CC75073BDFA4AB9BC8DFFBC3C4CBA22BDD41DB63D9A347A3C9A1B993CF674973DDC338CBCFAB5B1BD78B553BD76F6EA3C');
INSERT INTO vectors VALUES (4, X'2C164B3C2FF5823CD955AEBC7D85633B95BA78BD7E5A3C3DB18F7F3D3EE3B83BE423873D8307753D21F5A2BD0F818ABD5BBDBEBB3876C7BCC3829ABD9BD0A0BD8FEE8E3D45E0B1BD0B3700BD6BA449BD8DD020BDCBC327BC7E1169BD51D4DA3CEED4A0BC4AE26DBDA501493C3F4DB5BB9B94943DD36C633B21164FBBDD91AD3C463D64BB2C07093DCE279F3C559993BD4173013D48C05CBD07BCA9BDBCC06B3D9F1B443C4885643CF2BF65BD97B6363DC05CB33DF809F73CA0AF33BD4F1A953DF63F2D3DA6C8953DC1C1A03DFABFE73CF5A6783C8C62E7BC4B8D943C0D9AD63B211CBABD1C7B5EBCE001043D28B7B43D2E0A2EBDA3EAA2BD97B7F0BC4091B5BC2A1B14BD7C5F10BDC9829CBCDB05C13C1B697C3D05670BBDA172C3BB20D1BC3DA5341C3DFA7F9CBD610F8F3CCEC30A3D02F1533D994430BD328745BD8534DF3BC8CA3ABD519D36BD820414BDDC6C1ABD9861ED3DF149D33A2E89623C1F73BE3D8BA602BC6C0E1DBC083248BC127138BD33274D3C91B52D3D6614D5BDBBB1DE3D636AC6BC58D8963DA3014A3DF209973D346F523C9E17343D27EEA53D18EE523D20B6B1BCECEFCB3C34A96E3D4BAFE33C19605E3D218EDB3CB844B4BD9727F3BCB483D43C395E51BC52ABBDBD0144C63CF21343BD7609073D7A2F603DE20693BD44E228BD3D5630BDE834E83C007B173DB688FFBD89A283BD6208F4BCFB97CA8919867C3C01B880BD359B84BDF22087BDCD29A53CD9A9A43CBB2082BCBA82D0BC43C3B83C3F2D163C4B0F20BC777D95BC6D628D3CC55243BD2950C73DB7D583BCB05E1EBD7A46E63C05F9C3BCC10E34BD2F63B1BD75625E3C8747373A632FA73C0D6449BD390E713D4713EBBCF1F38ABD4749233ECFFA92BCE7B05FBD3377B03CF215FA3CA68D833CC4C46D3DFB93143D339B213D493713BC5D44B23CE62669BDFD00B1BDA202043DB9F7D2BD6A79B83CF0AD7BBDAABE113D6CDC1BBC1B26D5BCAA50623D496504BDC42954BD02E01F3CA499A7BD417760BD8E7786BC6E9B52BD062C3B3D64DF343C0629203D91830A3B76DB01BDFF34EEBCE6F91A3DB3446B3C703588BD6547AEBB6C269ABC152226BDFB5E3C3DF89960BDEBEF593D70F03B3DCC62943D81E607BDFF391B3D9CCD8ABA74AA0E3DFA1A76BCF3338C3DC3EADD3D412D1FBD7A16363DE3F65CBC0B87C8BC9553A73DA516353DBD21DABC4FD52C3D6269CDBCFD6896BD9D2B9C3C627FDABC51742BBD7C2259BD7D25F13C09E38609A687A93CB8863D3D2F34B4BCB696523D9B75ADBBD753143C0F263DBD5749B83DB676CC3DBDBB033B53C8F3BD73DE473D8BC1A83D770BF93C673D223D6FB2BFBDEF2B893D24E9D63D6392983DDDC320BDC3D47ABD6E2E093DEE4065BD325D743C465F5CBD079D6D3D9116313DD44D5C3D99F5D9BD5CFA983C7FE2FE39938777BDF943D8BDC004AC3C09E3A4BCE1BEA23CA112003E4FEFB83DEFA6EEBC877DA8BC4916BBBA6A81C2BCDF8AD93DAA63C43D6117333C06BE95390C6882BDE0791BBD21C5363D906F7EBC2CAA3DBD15919B3B9DCB53BD518D213D517498BD0D36083C3225D6BCC18D713DFACD133D04591DBD559F803D7B1D2C3DF763A3BD12D6F93DD12A6BBDD6C1533D093B04BD428C13BD9DC969BDF7E3603D29D8B2BD3EA9063D207F583DE08579BC16344ABD183BD6BCFE8AED3C0220E23DAE16AB3D1D494ABC452868BDC0139E3BC245BFBC076C0FBDB944EABC07851EBDB318FC3D2E7E6CBB2C5F5BBD4FBD0B3D273E063DA7ACABBCC4C2623D67C586BDF3B139BD854170B28D404D3C28E94A3D7900CABC845297BCEFF9373DFDF1D7BC73CDA6BC8C9D633DDB1C39BD4FBC8D3D00DC863DA0DE3ABDA83093BD694972BC9AF0AFBD2F2D8E3CD2CD693C6EFB583C2710E5BCED30A6BC471209BC4B9E983D1DF21F3B67980F3D507FA93B5F44913DB45C653D6D9D7F3D5FB14B3C3A6992BDB15B9EBC2123FD3C3828623DD07A55BD5834CD3C5F1703BD3D4789BDED52F3BC7A3C553C1BE41F3CCA2CC3BC917A62BDD72EDA3CA58F8EBC9FF5613DD299593B62D1CCBDA549FDBB1B29DFBC0F5188BD212DB63C351ED13CC75073BDFA4AB9BC8DFFBC3C4CBA22BDD41DB63D9A347A3C9A1B993CF674973DDC338CBCFAB5B1BD78B553BD76F6EA3C');
INSERT INTO vectors VALUES (7, X'2C164B3C2FF5823CD955AEBC7D85633B95BA78BD7E5A3C3DB18F7F3D3EE3B83BE423873D8307753D21F5A2BD0F818ABD5BBDBEBB3876C7BCC3829ABD9BD0A0BD8FEE8E3D45E0B1BD0B3700BD6BA449BD8DD020BDCBC327BC7E1169BD51D4DA3CEED4A0BC4AE26DBDA501493C3F4DB5BB9B94943DD36C633B21164FBBDD91AD3C463D64BB2C07093DCE279F3C559993BD4173013D48C05CBD07BCA9BDBCC06B3D9F1B443C4885643CF2BF65BD97B6363DC05CB33DF809F73CA0AF33BD4F1A953DF63F2D3DA6C8953DC1C1A03DFABFE73CF5A6783C8C62E7BC4B8D943C0D9AD63B211CBABD1C7B5EBCE001043D28B7B43D2E0A2EBDA3EAA2BD97B7F0BC4091B5BC2A1B14BD7C5F10BDC9829CBCDB05C13C1B697C3D05670BBDA172C3BB20D1BC3DA5341C3DFA7F9CBD610F8F3CCEC30A3D02F1533D994430BD328745BD8534DF3BC8CA3ABD519D36BD820414BDDC6C1ABD9861ED3DF149D33A2E89623C1F73BE3D8BA602BC6C0E1DBC083248BC127138BD33274D3C91B52D3D6614D5BDBBB1DE3D636AC6BC58D8963DA3014A3DF209973D346F523C9E17343D27EEA53D18EE523D20B6B1BCECEFCB3C34A96E3D4BAFE33C19605E3D218EDB3CB844B4BD9727F3BCB483D43C395E51BC52ABBDBD0144C63CF21343BD7609073D7A2F603DE20693BD44E228BD3D5630BDE834E83C007B173DB688FFBD89A283BD6208F4BCFB97CA8919867C3C01B880BD359B84BDF22087BDCD29A53CD9A9A43CBB2082BCBA82D0BC43C3B83C3F2D163C4B0F20BC777D95BC6D628D3CC55243BD2950C73DB7D583BCB05E1EBD7A46E63C05F9C3BCC10E34BD2F63B1BD75625E3C8747373A632FA73C0D6449BD390E713D4713EBBCF1F38ABD4749233ECFFA92BCE7B05FBD3377B03CF215FA3CA68D833CC4C46D3DFB93143D339B213D493713BC5D44B23CE62669BDFD00B1BDA202043DB9F7D2BD6A79B83CF0AD7BBDAABE113D6CDC1BBC1B26D5BCAA50623D496504BDC42954BD02E01F3CA499A7BD417760BD8E7786BC6E9B52BD062C3B3D64DF343C0629203D91830A3B76DB01BDFF34EEBCE6F91A3DB3446B3C703588BD6547AEBB6C269ABC152226BDFB5E3C3DF89960BDEBEF593D70F03B3DCC62943D81E607BDFF391B3D9CCD8ABA74AA0E3DFA1A76BCF3338C3DC3EADD3D412D1FBD7A16363DE3F65CBC0B87C8BC9553A73DA516353DBD21DABC4FD52C3D6269CDBCFD6896BD9D2B9C3C627FDABC51742BBD7C2259BD7D25F13C09E38609A687A93CB8863D3D2F34B4BCB696523D9B75ADBBD753143C0F263DBD5749B83DB676CC3DBDBB033B53C8F3BD73DE473D8BC1A83D770BF93C673D223D6FB2BFBDEF2B893D24E9D63D6392983DDDC320BDC3D47ABD6E2E093DEE4065BD325D743C465F5CBD079D6D3D9116313DD44D5C3D99F5D9BD5CFA983C7FE2FE39938777BDF943D8BDC004AC3C09E3A4BCE1BEA23CA112003E4FEFB83DEFA6EEBC877DA8BC4916BBBA6A81C2BCDF8AD93DAA63C43D6117333C06BE95390C6882BDE0791BBD21C5363D906F7EBC2CAA3DBD15919B3B9DCB53BD518D213D517498BD0D36083C3225D6BCC18D713DFACD133D04591DBD559F803D7B1D2C3DF763A3BD12D6F93DD12A6BBDD6C1533D093B04BD428C13BD9DC969BDF7E3603D29D8B2BD3EA9063D207F583DE08579BC16344ABD183BD6BCFE8AED3C0220E23DAE16AB3D1D494ABC452868BDC0139E3BC245BFBC076C0FBDB944EABC07851EBDB318FC3D2E7E6CBB2C5F5BBD4FBD0B3D273E063DA7ACABBCC4C2623D67C586BDF3B139BD854170B28D404D3C28E94A3D7900CABC845297BCEFF9373DFDF1D7BC73CDA6BC8C9D633DDB1C39BD4FBC8D3D00DC863DA0DE3ABDA83093BD694972BC9AF0AFBD2F2D8E3CD2CD693C6EFB583C2710E5BCED30A6BC471209BC4B9E983D1DF21F3B67980F3D507FA93B5F44913DB45C653D6D9D7F3D5FB14B3C3A6992BDB15B9EBC2123FD3C3828623DD07A55BD5834CD3C5F1703BD3D4789BDED52F3BC7A3C553C1BE41F3CCA2CC3BC917A62BDD72EDA3CA58F8EBC9FF5613DD299593B62D1CCBDA549FDBB1B29DFBC0F5188BD212DB63C351ED13CC75073BDFA4AB9BC8DFFBC3C4CBA22BDD41DB63D9A347A3C9A1B993CF674973DDC338CBCFAB5B1BD78B553BD76F6EA3C');
INSERT INTO vectors VALUES (10, X'2C164B3C2FF5823CD955AEBC7D85633B95BA78BD7E5A3C3DB18F7F3D3EE3B83BE423873D8307753D21F5A2BD0F818ABD5BBDBEBB3876C7BCC3829ABD9BD0A0BD8FEE8E3D45E0B1BD0B3700BD6BA449BD8DD020BDCBC327BC7E1169BD51D4DA3CEED4A0BC4AE26DBDA501493C3F4DB5BB9B94943DD36C633B21164FBBDD91AD3C463D64BB2C07093DCE279F3C559993BD4173013D48C05CBD07BCA9BDBCC06B3D9F1B443C4885643CF2BF65BD97B6363DC05CB33DF809F73CA0AF33BD4F1A953DF63F2D3DA6C8953DC1C1A03DFABFE73CF5A6783C8C62E7BC4B8D943C0D9AD63B211CBABD1C7B5EBCE001043D28B7B43D2E0A2EBDA3EAA2BD97B7F0BC4091B5BC2A1B14BD7C5F10BDC9829CBCDB05C13C1B697C3D05670BBDA172C3BB20D1BC3DA5341C3DFA7F9CBD610F8F3CCEC30A3D02F1533D994430BD328745BD8534DF3BC8CA3ABD519D36BD820414BDDC6C1ABD9861ED3DF149D33A2E89623C1F73BE3D8BA602BC6C0E1DBC083248BC127138BD33274D3C91B52D3D6614D5BDBBB1DE3D636AC6BC58D8963DA3014A3DF209973D346F523C9E17343D27EEA53D18EE523D20B6B1BCECEFCB3C34A96E3D4BAFE33C19605E3D218EDB3CB844B4BD9727F3BCB483D43C395E51BC52ABBDBD0144C63CF21343BD7609073D7A2F603DE20693BD44E228BD3D5630BDE834E83C007B173DB688FFBD89A283BD6208F4BCFB97CA8919867C3C01B880BD359B84BDF22087BDCD29A53CD9A9A43CBB2082BCBA82D0BC43C3B83C3F2D163C4B0F20BC777D95BC6D628D3CC55243BD2950C73DB7D583BCB05E1EBD7A46E63C05F9C3BCC10E34BD2F63B1BD75625E3C8747373A632FA73C0D6449BD390E713D4713EBBCF1F38ABD4749233ECFFA92BCE7B05FBD3377B03CF215FA3CA68D833CC4C46D3DFB93143D339B213D493713BC5D44B23CE62669BDFD00B1BDA202043DB9F7D2BD6A79B83CF0AD7BBDAABE113D6CDC1BBC1B26D5BCAA50623D496504BDC42954BD02E01F3CA499A7BD417760BD8E7786BC6E9B52BD062C3B3D64DF343C0629203D91830A3B76DB01BDFF34EEBCE6F91A3DB3446B3C703588BD6547AEBB6C269ABC152226BDFB5E3C3DF89960BDEBEF593D70F03B3DCC62943D81E607BDFF391B3D9CCD8ABA74AA0E3DFA1A76BCF3338C3DC3EADD3D412D1FBD7A16363DE3F65CBC0B87C8BC9553A73DA516353DBD21DABC4FD52C3D6269CDBCFD6896BD9D2B9C3C627FDABC51742BBD7C2259BD7D25F13C09E38609A687A93CB8863D3D2F34B4BCB696523D9B75ADBBD753143C0F263DBD5749B83DB676CC3DBDBB033B53C8F3BD73DE473D8BC1A83D770BF93C673D223D6FB2BFBDEF2B893D24E9D63D6392983DDDC320BDC3D47ABD6E2E093DEE4065BD325D743C465F5CBD079D6D3D9116313DD44D5C3D99F5D9BD5CFA983C7FE2FE39938777BDF943D8BDC004AC3C09E3A4BCE1BEA23CA112003E4FEFB83DEFA6EEBC877DA8BC4916BBBA6A81C2BCDF8AD93DAA63C43D6117333C06BE95390C6882BDE0791BBD21C5363D906F7EBC2CAA3DBD15919B3B9DCB53BD518D213D517498BD0D36083C3225D6BCC18D713DFACD133D04591DBD559F803D7B1D2C3DF763A3BD12D6F93DD12A6BBDD6C1533D093B04BD428C13BD9DC969BDF7E3603D29D8B2BD3EA9063D207F583DE08579BC16344ABD183BD6BCFE8AED3C0220E23DAE16AB3D1D494ABC452868BDC0139E3BC245BFBC076C0FBDB944EABC07851EBDB318FC3D2E7E6CBB2C5F5BBD4FBD0B3D273E063DA7ACABBCC4C2623D67C586BDF3B139BD854170B28D404D3C28E94A3D7900CABC845297BCEFF9373DFDF1D7BC73CDA6BC8C9D633DDB1C39BD4FBC8D3D00DC863DA0DE3ABDA83093BD694972BC9AF0AFBD2F2D8E3CD2CD693C6EFB583C2710E5BCED30A6BC471209BC4B9E983D1DF21F3B67980F3D507FA93B5F44913DB45C653D6D9D7F3D5FB14B3C3A6992BDB15B9EBC2123FD3C3828623DD07A55BD5834CD3C5F1703BD3D4789BDED52F3BC7A3C553C1BE41F3CCA2CC3BC917A62BDD72EDA3CA58F8EBC9FF5613DD299593B62D1CCBDA549FDBB1B29DFBC0F5188BD212DB63C351ED13CC75073BDFA4AB9BC8DFFBC3C4CBA22BDD41DB63D9A347A3C9A1B993CF674973DDC338CBCFAB5B1BD78B553BD76F6EA3C');
INSERT INTO vectors VALUES (13, X'2C164B3C2FF5823CD955AEBC7D85633B95BA78BD7E5A3C3DB18F7F3D3EE3B83BE423873D8307753D21F5A2BD0F818ABD5BBDBEBB3876C7BCC3829ABD9BD0A0BD8FEE8E3D45E0B1BD0B3700BD6BA449BD8DD020BDCBC327BC7E1169BD51D4DA3CEED4A0BC4AE26DBDA501493C3F4DB5BB9B94943DD36C633B21164FBBDD91AD3C463D64BB2C07093DCE279F3C559993BD4173013D48C05CBD07BCA9BDBCC06B3D9F1B443C4885643CF2BF65BD97B6363DC05CB33DF809F73CA0AF33BD4F1A953DF63F2D3DA6C8953DC1C1A03DFABFE73CF5A6783C8C62E7BC4B8D943C0D9AD63B211CBABD1C7B5EBCE001043D28B7B43D2E0A2EBDA3EAA2BD97B7F0BC4091B5BC2A1B14BD7C5F10BDC9829CBCDB05C13C1B697C3D05670BBDA172C3BB20D1BC3DA5341C3DFA7F9CBD610F8F3CCEC30A3D02F1533D994430BD328745BD8534DF3BC8CA3ABD519D36BD820414BDDC6C1ABD9861ED3DF149D33A2E89623C1F73BE3D8BA602BC6C0E1DBC083248BC127138BD33274D3C91B52D3D6614D5BDBBB1DE3D636AC6BC58D8963DA3014A3DF209973D346F523C9E17343D27EEA53D18EE523D20B6B1BCECEFCB3C34A96E3D4BAFE33C19605E3D218EDB3CB844B4BD9727F3BCB483D43C395E51BC52ABBDBD0144C63CF21343BD7609073D7A2F603DE20693BD44E228BD3D5630BDE834E83C007B173DB688FFBD89A283BD6208F4BCFB97CA8919867C3C01B880BD359B84BDF22087BDCD29A53CD9A9A43CBB2082BCBA82D0BC43C3B83C3F2D163C4B0F20BC777D95BC6D628D3CC55243BD2950C73DB7D583BCB05E1EBD7A46E63C05F9C3BCC10E34BD2F63B1BD75625E3C8747373A632FA73C0D6449BD390E713D4713EBBCF1F38ABD4749233ECFFA92BCE7B05FBD3377B03CF215FA3CA68D833CC4C46D3DFB93143D339B213D493713BC5D44B23CE62669BDFD00B1BDA202043DB9F7D2BD6A79B83CF0AD7BBDAABE113D6CDC1BBC1B26D5BCAA50623D496504BDC42954BD02E01F3CA499A7BD417760BD8E7786BC6E9B52BD062C3B3D64DF343C0629203D91830A3B76DB01BDFF34EEBCE6F91A3DB3446B3C703588BD6547AEBB6C269ABC152226BDFB5E3C3DF89960BDEBEF593D70F03B3DCC62943D81E607BDFF391B3D9CCD8ABA74AA0E3DFA1A76BCF3338C3DC3EADD3D412D1FBD7A16363DE3F65CBC0B87C8BC9553A73DA516353DBD21DABC4FD52C3D6269CDBCFD6896BD9D2B9C3C627FDABC51742BBD7C2259BD7D25F13C09E38609A687A93CB8863D3D2F34B4BCB696523D9B75ADBBD753143C0F263DBD5749B83DB676CC3DBDBB033B53C8F3BD73DE473D8BC1A83D770BF93C673D223D6FB2BFBDEF2B893D24E9D63D6392983DDDC320BDC3D47ABD6E2E093DEE4065BD325D743C465F5CBD079D6D3D9116313DD44D5C3D99F5D9BD5CFA983C7FE2FE39938777BDF943D8BDC004AC3C09E3A4BCE1BEA23CA112003E4FEFB83DEFA6EEBC877DA8BC4916BBBA6A81C2BCDF8AD93DAA63C43D6117333C06BE95390C6882BDE0791BBD21C5363D906F7EBC2CAA3DBD15919B3B9DCB53BD518D213D517498BD0D36083C3225D6BCC18D713DFACD133D04591DBD559F803D7B1D2C3DF763A3BD12D6F93DD12A6BBDD6C1533D093B04BD428C13BD9DC969BDF7E3603D29D8B2BD3EA9063D207F583DE08579BC16344ABD183BD6BCFE8AED3C0220E23DAE16AB3D1D494ABC452868BDC0139E3BC245BFBC076C0FBDB944EABC07851EBDB318FC3D2E7E6CBB2C5F5BBD4FBD0B3D273E063DA7ACABBCC4C2623D67C586BDF3B139BD854170B28D404D3C28E94A3D7900CABC845297BCEFF9373DFDF1D7BC73CDA6BC8C9D633DDB1C39BD4FBC8D3D00DC863DA0DE3ABDA83093BD694972BC9AF0AFBD2F2D8E3CD2CD693C6EFB583C2710E5BCED30A6BC471209BC4B9E983D1DF21F3B67980F3D507FA93B5F44913DB45C653D6D9D7F3D5FB14B3C3A6992BDB15B9EBC2123FD3C3828623DD07A55BD5834CD3C5F1703BD3D4789BDED52F3BC7A3C553C1BE41F3CCA2CC3BC917A62BDD72EDA3CA58F8EBC9FF5613DD299593B62D1CCBDA549FDBB1B29DFBC0F5188BD212DB63C351ED13CC75073BDFA4AB9BC8DFFBC3C4CBA22BDD41DB63D9A347A3C9A1B993CF674973DDC338CBCFAB5B1BD78B553BD76F6EA3C');
INSERT INTO vectors VALUES (16, X'2C164B3C2FF5823CD955AEBC7D85633B95BA78BD7E5A3C3DB18F7F3D3EE3B83BE423873D8307753D21F5A2BD0F818ABD5BBDBEBB3876C7BCC3829ABD9BD0A0BD8FEE8E3D45E0B1BD0B3700BD6BA449BD8DD020BDCBC327BC7E1169BD51D4DA3CEED4A0BC4AE26DBDA501493C3F4DB5BB9B94943DD36C633B21164FBBDD91AD3C463D64BB2C07093DCE279F3C559993BD4173013D48C05CBD07BCA9BDBCC06B3D9F1B443C4885643CF2BF65BD97B6363DC05CB33DF809F73CA0AF33BD4F1A953DF63F2D3DA6C8953DC1C1A03DFABFE73CF5A6783C8C62E7BC4B8D943C0D9AD63B211CBABD1C7B5EBCE001043D28B7B43D2E0A2EBDA3EAA2BD97B7F0BC4091B5BC2A1B14BD7C5F10BDC9829CBCDB05C13C1B697C3D05670BBDA172C3BB20D1BC3DA5341C3DFA7F9CBD610F8F3CCEC30A3D02F1533D994430BD328745BD8534DF3BC8CA3ABD519D36BD820414BDDC6C1ABD9861ED3DF149D33A2E89623C1F73BE3D8BA602BC6C0E1DBC083248BC127138BD33274D3C91B52D3D6614D5BDBBB1DE3D636AC6BC58D8963DA3014A3DF209973D346F523C9E17343D27EEA53D18EE523D20B6B1BCECEFCB3C34A96E3D4BAFE33C19605E3D218EDB3CB844B4BD9727F3BCB483D43C395E51BC52ABBDBD0144C63CF21343BD7609073D7A2F603DE20693BD44E228BD3D5630BDE834E83C007B173DB688FFBD89A283BD6208F4BCFB97CA8919867C3C01B880BD359B84BDF22087BDCD29A53CD9A9A43CBB2082BCBA82D0BC43C3B83C3F2D163C4B0F20BC777D95BC6D628D3CC55243BD2950C73DB7D583BCB05E1EBD7A46E63C05F9C3BCC10E34BD2F63B1BD75625E3C8747373A632FA73C0D6449BD390E713D4713EBBCF1F38ABD4749233ECFFA92BCE7B05FBD3377B03CF215FA3CA68D833CC4C46D3DFB93143D339B213D493713BC5D44B23CE62669BDFD00B1BDA202043DB9F7D2BD6A79B83CF0AD7BBDAABE113D6CDC1BBC1B26D5BCAA50623D496504BDC42954BD02E01F3CA499A7BD417760BD8E7786BC6E9B52BD062C3B3D64DF343C0629203D91830A3B76DB01BDFF34EEBCE6F91A3DB3446B3C703588BD6547AEBB6C269ABC152226BDFB5E3C3DF89960BDEBEF593D70F03B3DCC62943D81E607BDFF391B3D9CCD8ABA74AA0E3DFA1A76BCF3338C3DC3EADD3D412D1FBD7A16363DE3F65CBC0B87C8BC9553A73DA516353DBD21DABC4FD52C3D6269CDBCFD6896BD9D2B9C3C627FDABC51742BBD7C2259BD7D25F13C09E38609A687A93CB8863D3D2F34B4BCB696523D9B75ADBBD753143C0F263DBD5749B83DB676CC3DBDBB033B53C8F3BD73DE473D8BC1A83D770BF93C673D223D6FB2BFBDEF2B893D24E9D63D6392983DDDC320BDC3D47ABD6E2E093DEE4065BD325D743C465F5CBD079D6D3D9116313DD44D5C3D99F5D9BD5CFA983C7FE2FE39938777BDF943D8BDC004AC3C09E3A4BCE1BEA23CA112003E4FEFB83DEFA6EEBC877DA8BC4916BBBA6A81C2BCDF8AD93DAA63C43D6117333C06BE95390C6882BDE0791BBD21C5363D906F7EBC2CAA3DBD15919B3B9DCB53BD518D213D517498BD0D36083C3225D6BCC18D713DFACD133D04591DBD559F803D7B1D2C3DF763A3BD12D6F93DD12A6BBDD6C1533D093B04BD428C13BD9DC969BDF7E3603D29D8B2BD3EA9063D207F583DE08579BC16344ABD183BD6BCFE8AED3C0220E23DAE16AB3D1D494ABC452868BDC0139E3BC245BFBC076C0FBDB944EABC07851EBDB318FC3D2E7E6CBB2C5F5BBD4FBD0B3D273E063DA7ACABBCC4C2623D67C586BDF3B139BD854170B28D404D3C28E94A3D7900CABC845297BCEFF9373DFDF1D7BC73CDA6BC8C9D633DDB1C39BD4FBC8D3D00DC863DA0DE3ABDA83093BD694972BC9AF0AFBD2F2D8E3CD2CD693C6EFB583C2710E5BCED30A6BC471209BC4B9E983D1DF21F3B67980F3D507FA93B5F44913DB45C653D6D9D7F3D5FB14B3C3A6992BDB15B9EBC2123FD3C3828623DD07A55BD5834CD3C5F1703BD3D4789BDED52F3BC7A3C553C1BE41F3CCA2CC3BC917A62BDD72EDA3CA58F8EBC9FF5613DD299593B62D1CCBDA549FDBB1B29DFBC0F5188BD212DB63C351ED13CC75073BDFA4AB9BC8DFFBC3C4CBA22BDD41DB63D9A347A3C9A1B993CF674973DDC338CBCFAB5B1BD78B553BD76F6EA3C');
INSERT INTO vectors VALUES (19, X'2C164B3C2FF5823CD955AEBC7D85633B95BA78BD7E5A3C3DB18F7F3D3EE3B83BE423873D8307753D21F5A2BD0F818ABD5BBDBEBB3876C7BCC3829ABD9BD0A0BD8FEE8E3D45E0B1BD0B3700BD6BA449BD8DD020BDCBC327BC7E1169BD51D4DA3CEED4A0BC4AE26DBDA501493C3F4DB5BB9B94943DD36C633B21164FBBDD91AD3C463D64BB2C07093DCE279F3C559993BD4173013D48C05CBD07BCA9BDBCC06B3D9F1B443C4885643CF2BF65BD97B6363DC05CB33DF809F73CA0AF33BD4F1A953DF63F2D3DA6C8953DC1C1A03DFABFE73CF5A6783C8C62E7BC4B8D943C0D9AD63B211CBABD1C7B5EBCE001043D28B7B43D2E0A2EBDA3EAA2BD97B7F0BC4091B5BC2A1B14BD7C5F10BDC9829CBCDB05C13C1B697C3D05670BBDA172C3BB20D1BC3DA5341C3DFA7F9CBD610F8F3CCEC30A3D02F1533D994430BD328745BD8534DF3BC8CA3ABD519D36BD820414BDDC6C1ABD9861ED3DF149D33A2E89623C1F73BE3D8BA602BC6C0E1DBC083248BC127138BD33274D3C91B52D3D6614D5BDBBB1DE3D636AC6BC58D8963DA3014A3DF209973D346F523C9E17343D27EEA53D18EE523D20B6B1BCECEFCB3C34A96E3D4BAFE33C19605E3D218EDB3CB844B4BD9727F3BCB483D43C395E51BC52ABBDBD0144C63CF21343BD7609073D7A2F603DE20693BD44E228BD3D5630BDE834E83C007B173DB688FFBD89A283BD6208F4BCFB97CA8919867C3C01B880BD359B84BDF22087BDCD29A53CD9A9A43CBB2082BCBA82D0BC43C3B83C3F2D163C4B0F20BC777D95BC6D628D3CC55243BD2950C73DB7D583BCB05E1EBD7A46E63C05F9C3BCC10E34BD2F63B1BD75625E3C8747373A632FA73C0D6449BD390E713D4713EBBCF1F38ABD4749233ECFFA92BCE7B05FBD3377B03CF215FA3CA68D833CC4C46D3DFB93143D339B213D493713BC5D44B23CE62669BDFD00B1BDA202043DB9F7D2BD6A79B83CF0AD7BBDAABE113D6CDC1BBC1B26D5BCAA50623D496504BDC42954BD02E01F3CA499A7BD417760BD8E7786BC6E9B52BD062C3B3D64DF343C0629203D91830A3B76DB01BDFF34EEBCE6F91A3DB3446B3C703588BD6547AEBB6C269ABC152226BDFB5E3C3DF89960BDEBEF593D70F03B3DCC62943D81E607BDFF391B3D9CCD8ABA74AA0E3DFA1A76BCF3338C3DC3EADD3D412D1FBD7A16363DE3F65CBC0B87C8BC9553A73DA516353DBD21DABC4FD52C3D6269CDBCFD6896BD9D2B9C3C627FDABC51742BBD7C2259BD7D25F13C09E38609A687A93CB8863D3D2F34B4BCB696523D9B75ADBBD753143C0F263DBD5749B83DB676CC3DBDBB033B53C8F3BD73DE473D8BC1A83D770BF93C673D223D6FB2BFBDEF2B893D24E9D63D6392983DDDC320BDC3D47ABD6E2E093DEE4065BD325D743C465F5CBD079D6D3D9116313DD44D5C3D99F5D9BD5CFA983C7FE2FE39938777BDF943D8BDC004AC3C09E3A4BCE1BEA23CA112003E4FEFB83DEFA6EEBC877DA8BC4916BBBA6A81C2BCDF8AD93DAA63C43D6117333C06BE95390C6882BDE0791BBD21C5363D906F7EBC2CAA3DBD15919B3B9DCB53BD518D213D517498BD0D36083C3225D6BCC18D713DFACD133D04591DBD559F803D7B1D2C3DF763A3BD12D6F93DD12A6BBDD6C1533D093B04BD428C13BD9DC969BDF7E3603D29D8B2BD3EA9063D207F583DE08579BC16344ABD183BD6BCFE8AED3C0220E23DAE16AB3D1D494ABC452868BDC0139E3BC245BFBC076C0FBDB944EABC07851EBDB318FC3D2E7E6CBB2C5F5BBD4FBD0B3D273E063DA7ACABBCC4C2623D67C586BDF3B139BD854170B28D404D3C28E94A3D7900CABC845297BCEFF9373DFDF1D7BC73CDA6BC8C9D633DDB1C39BD4FBC8D3D00DC863DA0DE3ABDA83093BD694972BC9AF0AFBD2F2D8E3CD2CD693C6EFB583C2710E5BCED30A6BC471209BC4B9E983D1DF21F3B67980F3D507FA93B5F44913DB45C653D6D9D7F3D5FB14B3C3A6992BDB15B9EBC2123FD3C3828623DD07A55BD5834CD3C5F1703BD3D4789BDED52F3BC7A3C553C1BE41F3CCA2CC3BC917A62BDD72EDA3CA58F8EBC9FF5613DD299593B62D1CCBDA549FDBB1B29DFBC0F5188BD212DB63C351ED13CC75073BDFA4AB9BC8DFFBC3C4CBA22BDD41DB63D9A347A3C9A1B993CF674973DDC338CBCFAB5B1BD78B553BD76F6EA3C');
INSERT INTO vectors VALUES (22, X'2C164B3C2FF5823CD955AEBC7D85633B95BA78BD7E5A3C3DB18F7F3D3EE3B83BE423873D8307753D21F5A2BD0F818ABD5BBDBEBB3876C7BCC3829ABD9BD0A0BD8FEE8E3D45E0B1BD0B3700BD6BA449BD8DD020BDCBC327BC7E1169BD51D4DA3CEED4A0BC4AE26DBDA501493C3F4DB5BB9B94943DD36C633B21164FBBDD91AD3C463D64BB2C07093DCE279F3C559993BD4173013D48C05CBD07BCA9BDBCC06B3D9F1B443C4885643CF2BF65BD97B6363DC05CB33DF809F73CA0AF33BD4F1A953DF63F2D3DA6C8953DC1C1A03DFABFE73CF5A6783C8C62E7BC4B8D943C0D9AD63B211CBABD1C7B5EBCE001043D28B7B43D2E0A2EBDA3EAA2BD97B7F0BC4091B5BC2A1B14BD7C5F10BDC9829CBCDB05C13C1B697C3D05670BBDA172C3BB20D1BC3DA5341C3DFA7F9CBD610F8F3CCEC30A3D02F1533D994430BD328745BD8534DF3BC8CA3ABD519D36BD820414BDDC6C1ABD9861ED3DF149D33A2E89623C1F73BE3D8BA602BC6C0E1DBC083248BC127138BD33274D3C91B52D3D6614D5BDBBB1DE3D636AC6BC58D8963DA3014A3DF209973D346F523C9E17343D27EEA53D18EE523D20B6B1BCECEFCB3C34A96E3D4BAFE33C19605E3D218EDB3CB844B4BD9727F3BCB483D43C395E51BC52ABBDBD0144C63CF21343BD7609073D7A2F603DE20693BD44E228BD3D5630BDE834E83C007B173DB688FFBD89A283BD6208F4BCFB97CA8919867C3C01B880BD359B84BDF22087BDCD29A53CD9A9A43CBB2082BCBA82D0BC43C3B83C3F2D163C4B0F20BC777D95BC6D628D3CC55243BD2950C73DB7D583BCB05E1EBD7A46E63C05F9C3BCC10E34BD2F63B1BD75625E3C8747373A632FA73C0D6449BD390E713D4713EBBCF1F38ABD4749233ECFFA92BCE7B05FBD3377B03CF215FA3CA68D833CC4C46D3DFB93143D339B213D493713BC5D44B23CE62669BDFD00B1BDA202043DB9F7D2BD6A79B83CF0AD7BBDAABE113D6CDC1BBC1B26D5BCAA50623D496504BDC42954BD02E01F3CA499A7BD417760BD8E7786BC6E9B52BD062C3B3D64DF343C0629203D91830A3B76DB01BDFF34EEBCE6F91A3DB3446B3C703588BD6547AEBB6C269ABC152226BDFB5E3C3DF89960BDEBEF593D70F03B3DCC62943D81E607BDFF391B3D9CCD8ABA74AA0E3DFA1A76BCF3338C3DC3EADD3D412D1FBD7A16363DE3F65CBC0B87C8BC9553A73DA516353DBD21DABC4FD52C3D6269CDBCFD6896BD9D2B9C3C627FDABC51742BBD7C2259BD7D25F13C09E38609A687A93CB8863D3D2F34B4BCB696523D9B75ADBBD753143C0F263DBD5749B83DB676CC3DBDBB033B53C8F3BD73DE473D8BC1A83D770BF93C673D223D6FB2BFBDEF2B893D24E9D63D6392983DDDC320BDC3D47ABD6E2E093DEE4065BD325D743C465F5CBD079D6D3D9116313DD44D5C3D99F5D9BD5CFA983C7FE2FE39938777BDF943D8BDC004AC3C09E3A4BCE1BEA23CA112003E4FEFB83DEFA6EEBC877DA8BC4916BBBA6A81C2BCDF8AD93DAA63C43D6117333C06BE95390C6882BDE0791BBD21C5363D906F7EBC2CAA3DBD15919B3B9DCB53BD518D213D517498BD0D36083C3225D6BCC18D713DFACD133D04591DBD559F803D7B1D2C3DF763A3BD12D6F93DD12A6BBDD6C1533D093B04BD428C13BD9DC969BDF7E3603D29D8B2BD3EA9063D207F583DE08579BC16344ABD183BD6BCFE8AED3C0220E23DAE16AB3D1D494ABC452868BDC0139E3BC245BFBC076C0FBDB944EABC07851EBDB318FC3D2E7E6CBB2C5F5BBD4FBD0B3D273E063DA7ACABBCC4C2623D67C586BDF3B139BD854170B28D404D3C28E94A3D7900CABC845297BCEFF9373DFDF1D7BC73CDA6BC8C9D633DDB1C39BD4FBC8D3D00DC863DA0DE3ABDA83093BD694972BC9AF0AFBD2F2D8E3CD2CD693C6EFB583C2710E5BCED30A6BC471209BC4B9E983D1DF21F3B67980F3D507FA93B5F44913DB45C653D6D9D7F3D5FB14B3C3A6992BDB15B9EBC2123FD3C3828623DD07A55BD5834CD3C5F1703BD3D4789BDED52F3BC7A3C553C1BE41F3CCA2CC3BC917A62BDD72EDA3CA58F8EBC9FF5613DD299593B62D1CCBDA549FDBB1B29DFBC0F5188BD212DB63C351ED13CC75073BDFA4AB9BC8DFFBC3C4CBA22BDD41DB63D9A347A3C9A1B993CF674973DDC338CBCFAB5B1BD78B553BD76F6EA3C');
INSERT INTO vectors VALUES (25, X'2C164B3C2FF5823CD955AEBC7D85633B95BA78BD7E5A3C3DB18F7F3D3EE3B83BE423873D8307753D21F5A2BD0F818ABD5BBDBEBB3876C7BCC3829ABD9BD0A0BD8FEE8E3D45E0B1BD0B3700BD6BA449BD8DD020BDCBC327BC7E1169BD51D4DA3CEED4A0BC4AE26DBDA501493C3F4DB5BB9B94943DD36C633B21164FBBDD91AD3C463D64BB2C07093DCE279F3C559993BD4173013D48C05CBD07BCA9BDBCC06B3D9F1B443C4885643CF2BF65BD97B6363DC05CB33DF809F73CA0AF33BD4F1A953DF63F2D3DA6C8953DC1C1A03DFABFE73CF5A6783C8C62E7BC4B8D943C0D9AD63B211CBABD1C7B5EBCE001043D28B7B43D2E0A2EBDA3EAA2BD97B7F0BC4091B5BC2A1B14BD7C5F10BDC9829CBCDB05C13C1B697C3D05670BBDA172C3BB20D1BC3DA5341C3DFA7F9CBD610F8F3CCEC30A3D02F1533D994430BD328745BD8534DF3BC8CA3ABD519D36BD820414BDDC6C1ABD9861ED3DF149D33A2E89623C1F73BE3D8BA602BC6C0E1DBC083248BC127138BD33274D3C91B52D3D6614D5BDBBB1DE3D636AC6BC58D8963DA3014A3DF209973D346F523C9E17343D27EEA53D18EE523D20B6B1BCECEFCB3C34A96E3D4BAFE33C19605E3D218EDB3CB844B4BD9727F3BCB483D43C395E51BC52ABBDBD0144C63CF21343BD7609073D7A2F603DE20693BD44E228BD3D5630BDE834E83C007B173DB688FFBD89A283BD6208F4BCFB97CA8919867C3C01B880BD359B84BDF22087BDCD29A53CD9A9A43CBB2082BCBA82D0BC43C3B83C3F2D163C4B0F20BC777D95BC6D628D3CC55243BD2950C73DB7D583BCB05E1EBD7A46E63C05F9C3BCC10E34BD2F63B1BD75625E3C8747373A632FA73C0D6449BD390E713D4713EBBCF1F38ABD4749233ECFFA92BCE7B05FBD3377B03CF215FA3CA68D833CC4C46D3DFB93143D339B213D493713BC5D44B23CE62669BDFD00B1BDA202043DB9F7D2BD6A79B83CF0AD7BBDAABE113D6CDC1BBC1B26D5BCAA50623D496504BDC42954BD02E01F3CA499A7BD417760BD8E7786BC6E9B52BD062C3B3D64DF343C0629203D91830A3B76DB01BDFF34EEBCE6F91A3DB3446B3C703588BD6547AEBB6C269ABC152226BDFB5E3C3DF89960BDEBEF593D70F03B3DCC62943D81E607BDFF391B3D9CCD8ABA74AA0E3DFA1A76BCF3338C3DC3EADD3D412D1FBD7A16363DE3F65CBC0B87C8BC9553A73DA516353DBD21DABC4FD52C3D6269CDBCFD6896BD9D2B9C3C627FDABC51742BBD7C2259BD7D25F13C09E38609A687A93CB8863D3D2F34B4BCB696523D9B75ADBBD753143C0F263DBD5749B83DB676CC3DBDBB033B53C8F3BD73DE473D8BC1A83D770BF93C673D223D6FB2BFBDEF2B893D24E9D63D6392983DDDC320BDC3D47ABD6E2E093DEE4065BD325D743C465F5CBD079D6D3D9116313DD44D5C3D99F5D9BD5CFA983C7FE2FE39938777BDF943D8BDC004AC3C09E3A4BCE1BEA23CA112003E4FEFB83DEFA6EEBC877DA8BC4916BBBA6A81C2BCDF8AD93DAA63C43D6117333C06BE95390C6882BDE0791BBD21C5363D906F7EBC2CAA3DBD15919B3B9DCB53BD518D213D517498BD0D36083C3225D6BCC18D713DFACD133D04591DBD559F803D7B1D2C3DF763A3BD12D6F93DD12A6BBDD6C1533D093B04BD428C13BD9DC969BDF7E3603D29D8B2BD3EA9063D207F583DE08579BC16344ABD183BD6BCFE8AED3C0220E23DAE16AB3D1D494ABC452868BDC0139E3BC245BFBC076C0FBDB944EABC07851EBDB318FC3D2E7E6CBB2C5F5BBD4FBD0B3D273E063DA7ACABBCC4C2623D67C586BDF3B139BD854170B28D404D3C28E94A3D7900CABC845297BCEFF9373DFDF1D7BC73CDA6BC8C9D633DDB1C39BD4FBC8D3D00DC863DA0DE3ABDA83093BD694972BC9AF0AFBD2F2D8E3CD2CD693C6EFB583C2710E5BCED30A6BC471209BC4B9E983D1DF21F3B67980F3D507FA93B5F44913DB45C653D6D9D7F3D5FB14B3C3A6992BDB15B9EBC2123FD3C3828623DD07A55BD5834CD3C5F1703BD3D4789BDED52F3BC7A3C553C1BE41F3CCA2CC3BC917A62BDD72EDA3CA58F8EBC9FF5613DD299593B62D1CCBDA549FDBB1B29DFBC0F5188BD212DB63C351ED13CC75073BDFA4AB9BC8DFFBC3C4CBA22BDD41DB63D9A347A3C9A1B993CF674973DDC338CBCFAB5B1BD78B553BD76F6EA3C');
INSERT INTO vectors VALUES (28, X'2C164B3C2FF5823CD955AEBC7D85633B95BA78BD7E5A3C3DB18F7F3D3EE3B83BE423873D8307753D21F5A2BD0F818ABD5BBDBEBB3876C7BCC3829ABD9BD0A0BD8FEE8E3D45E0B1BD0B3700BD6BA449BD8DD020BDCBC327BC7E1169BD51D4DA3CEED4A0BC4AE26DBDA501493C3F4DB5BB9B94943DD36C633B21164FBBDD91AD3C463D64BB2C07093DCE279F3C559993BD4173013D48C05CBD07BCA9BDBCC06B3D9F1B443C4885643CF2BF65BD97B6363DC05CB33DF809F73CA0AF33BD4F1A953DF63F2D3DA6C8953DC1C1A03DFABFE73CF5A6783C8C62E7BC4B8D943C0D9AD63B211CBABD1C7B5EBCE001043D28B7B43D2E0A2EBDA3EAA2BD97B7F0BC4091B5BC2A1B14BD7C5F10BDC9829CBCDB05C13C1B697C3D05670BBDA172C3BB20D1BC3DA5341C3DFA7F9CBD610F8F3CCEC30A3D02F1533D994430BD328745BD8534DF3BC8CA3ABD519D36BD820414BDDC6C1ABD9861ED3DF149D33A2E89623C1F73BE3D8BA602BC6C0E1DBC083248BC127138BD33274D3C91B52D3D6614D5BDBBB1DE3D636AC6BC58D8963DA3014A3DF209973D346F523C9E17343D27EEA53D18EE523D20B6B1BCECEFCB3C34A96E3D4BAFE33C19605E3D218EDB3CB844B4BD9727F3BCB483D43C395E51BC52ABBDBD0144C63CF21343BD7609073D7A2F603DE20693BD44E228BD3D5630BDE834E83C007B173DB688FFBD89A283BD6208F4BCFB97CA8919867C3C01B880BD359B84BDF22087BDCD29A53CD9A9A43CBB2082BCBA82D0BC43C3B83C3F2D163C4B0F20BC777D95BC6D628D3CC55243BD2950C73DB7D583BCB05E1EBD7A46E63C05F9C3BCC10E34BD2F63B1BD75625E3C8747373A632FA73C0D6449BD390E713D4713EBBCF1F38ABD4749233ECFFA92BCE7B05FBD3377B03CF215FA3CA68D833CC4C46D3DFB93143D339B213D493713BC5D44B23CE62669BDFD00B1BDA202043DB9F7D2BD6A79B83CF0AD7BBDAABE113D6CDC1BBC1B26D5BCAA50623D496504BDC42954BD02E01F3CA499A7BD417760BD8E7786BC6E9B52BD062C3B3D64DF343C0629203D91830A3B76DB01BDFF34EEBCE6F91A3DB3446B3C703588BD6547AEBB6C269ABC152226BDFB5E3C3DF89960BDEBEF593D70F03B3DCC62943D81E607BDFF391B3D9CCD8ABA74AA0E3DFA1A76BCF3338C3DC3EADD3D412D1FBD7A16363DE3F65CBC0B87C8BC9553A73DA516353DBD21DABC4FD52C3D6269CDBCFD6896BD9D2B9C3C627FDABC51742BBD7C2259BD7D25F13C09E38609A687A93CB8863D3D2F34B4BCB696523D9B75ADBBD753143C0F263DBD5749B83DB676CC3DBDBB033B53C8F3BD73DE473D8BC1A83D770BF93C673D223D6FB2BFBDEF2B893D24E9D63D6392983DDDC320BDC3D47ABD6E2E093DEE4065BD325D743C465F5CBD079D6D3D9116313DD44D5C3D99F5D9BD5CFA983C7FE2FE39938777BDF943D8BDC004AC3C09E3A4BCE1BEA23CA112003E4FEFB83DEFA6EEBC877DA8BC4916BBBA6A81C2BCDF8AD93DAA63C43D6117333C06BE95390C6882BDE0791BBD21C5363D906F7EBC2CAA3DBD15919B3B9DCB53BD518D213D517498BD0D36083C3225D6BCC18D713DFACD133D04591DBD559F803D7B1D2C3DF763A3BD12D6F93DD12A6BBDD6C1533D093B04BD428C13BD9DC969BDF7E3603D29D8B2BD3EA9063D207F583DE08579BC16344ABD183BD6BCFE8AED3C0220E23DAE16AB3D1D494ABC452868BDC0139E3BC245BFBC076C0FBDB944EABC07851EBDB318FC3D2E7E6CBB2C5F5BBD4FBD0B3D273E063DA7ACABBCC4C2623D67C586BDF3B139BD854170B28D404D3C28E94A3D7900CABC845297BCEFF9373DFDF1D7BC73CDA6BC8C9D633DDB1C39BD4FBC8D3D00DC863DA0DE3ABDA83093BD694972BC9AF0AFBD2F2D8E3CD2CD693C6EFB583C2710E5BCED30A6BC471209BC4B9E983D1DF21F3B67980F3D507FA93B5F44913DB45C653D6D9D7F3D5FB14B3C3A6992BDB15B9EBC2123FD3C3828623DD07A55BD5834CD3C5F1703BD3D4789BDED52F3BC7A3C553C1BE41F3CCA2CC3BC917A62BDD72EDA3CA58F8EBC9FF5613DD299593B62D1CCBDA549FDBB1B29DFBC0F5188BD212DB63C351ED13CC75073BDFA4AB9BC8DFFBC3C4CBA22BDD41DB63D9A347A3C9A1B993CF674973DDC338CBCFAB5B1BD78B553BD76F6EA3C');
INSERT INTO vectors VALUES (38, X'3451D7BBAE90603D62DF01BD77D1353D05A6943C7778843C33B9FD3DC7F7D03B3F618DBD2FA4153D4BBE53BCDE2669BDF0DAA7BC6CBF4EBA629F43BD2F05DB3D0D169D3C86CDB0BC99AE83BDB90688BD4515BFBCCC9EF0BCF3FA993CE9A9F03AC19BE5BC7B80E83CCF3A23BD12A21D3DFF39203DCD6495BD266A49BDBCA1913DA9A5EBBCB9B079BC0889BD3CB26E25BD8E94143B8E89D83CF3BE303CABDBDD3C3E7786BD523C04BDD2FF2A3D6A5390BBD2096CBD9C7D803DB44C9D3D72319D3A6A2C37BDF22670BD4F609D3D3391793C37DF9BBD014E433D46C1E83B9C6DC2BCC55EF6BCEAD7FDBB0169573DE1D4BF3C3B9CCEBD1EE58F3C296C80BD0CEE603D630FC63D20666D3CF12CB4BCA5E691BD13742DBCE37FAABD75E2873D8A22793C949B1A3C8B934EBC74DF0BBDCECD413D2D02E83DB54EED3C3830B8BD3EC91EBD767AE2BD6516613D141D703B8FEBB13CFCAE0F3CB983C23DAE91DBBC6A563A3DCD288FBD5444B93B089D78BD5927903D482423BD0DEA1B3D8D9D6ABC6D40A93CBCD6E43D89C6333D1ACA023DB1259F3CD3E2903D79C223B9E13A8DBD71DC9CBDDBB1BDBDED5F74BD6F3C8A3B68D1B33DB447193D7CBA96BCEAECA33BA73DD4BC70AF7C3BC4A957BDD16658BB54DA9B3C04B6623D198956BD9541AABD038A4A3D8892523D7C146EBC0BD7ABBCCEBC213D6EE559BD10735ABD37D8103D4042FE8976B416BC245C6EBC9181223DF088B23CD77A3D3DD95B2B3D043DDCBD243B38BD3AE7E8BCD424933D0CFD0B3BF50A903DFC4F82BDA2F59DBCCFA5D8BC6E10453B7999C8BCF8336CBD33FC45BD6A6C9FBD4CFCB6BD2362DC3DBB79803CC8660F3D6EC4E63ABBC829BC3506B93D1FDE1A3C24ACD33BCF8CCDBCE862FB3D7B3CCA3C65A332BC44A96C3CFBB9F7BCCC120C3D61EDCABCB87A453D9FBEE6BC2629803D0297E0BC5CD8503C5272663CA621943CD1B1203DD85E80BD06DDCA3C103280BDFC16CBBCBC6FFAB99CA49CBC580E9F3C1B8A4B3DF594293D2657303DD8B5523D09CAC53DCE8108BD301CEE3C2D45993C724EEBBCE35BB53D1038C6BC5ADDA83CC88ECEBC5A850D3CCB2D9CBCC822303CC464463D54BD9BBDDAF53BBCF9F615BC4F798D3C5122F6BCC49885BD6B292ABC513E7DBC883CA6BCE99BB83BD818383D9EF76ABD28FF98BD015B75BDE1024DBD604820BE91225C3C161C813CE3AA773C6A00DF3CE0021CBD72B072BD34BD90BC017A1B3D1D87ABBDD2F266BB8CE3B309C55B9ABCB0D126BDDCDD9BBC59214F3DE56DBA3D4324A1BDA811F13D9B31663CFDE3FBBCB484743DAC44C63DC942FB3B8AEA293CB3B0A73DDB5CB73C0C8C693D2063363B927F083E2162093DC0F5263D6D102CBE3327BE3D8579ECBD653987BC2D409EBD78E4BF3D55016CBCC42485BDCC6E99BC541A88BD06A289BC183AA53C2EB68DBC6B19A8BCA70F4DBC1073CCBC7DC0B43D265EA2BC1D9639BDF3D46D3BD08BE93CD6BD4FBD8192983DB78A4F3D22BDD5BC24AD1C3D7CF7B839A61428BD1E572ABDD84E6C3DA924A13D5DBF143D7D100BBD8EEC7BBCFA66A23D462857BDD61091BD6AF6BE3D5CD78CBDD64B8E3D3A85673D5138893DFB6324BB6490CDBAD5EBD03C0F7BBE3C933379BD1681CDBC6B6DBC3D7D081FBD807C843D054281BCD193FF3ADA6B2CBDC158BF3C6D97C8BDB407203D2537713D3EA3AFBC307F513B831AF0BD7D8164BC7857193D8D3FC23C505A923DE638373C4E41023C4ACF7EBBFF570F3D1C15BCBD35069EBCFBD82E3CEA1956B9B1E511BD76FE2FBD899760B21CF1D7BB99778C3C9888833D9FB4253DDDDBF6BCAD642BBDFDBB023EF576083D86BA8DBD3E39903D5DF2FDBCB082233D013A613D971D953CD1C4563B52CC91BCDDC59DBDA19A08BD54922C3DF0922C3DE640A839916B1C3DD38412BBAE2C343D033640BDB81379BC7A48013C7F0EBBBC390D173D3505A03D6292293CE2DA843D8217553C597CD5BD63498D3BCBCFF2BCE55417BD6E11323DB1F405BD2606B4BDACA68CBD891C4E3D7033133D630948BC1EDCF53C7A0D74BD07F3AFBD252FBB3CAC66783B85924CBDFE1E2C3D613AD43B6EB50B3D132DF6BCFF044D3D3A4FC8BC59E73F3DB6CF523DACC37DBDD7180CBD138B8B3DEC5D9ABD9EAA81BC3D426ABD');
INSERT INTO vectors VALUES (52, X'7372623DBA5FB53B161F20BD4E8C613CE02E11BCC88C3D3DDD4C723D14BF323DE19F1B3DA8BEBF3DA3A88ABD4D6CD4BC16D43F3B2110373DDA3154BC37690FBDEEC1DD3C7EA690BD13BB61BD4DBEEFBC1A59A0BD90B0C6BCE0A3B0BDB4F9713D20A8D7BCF4C376BC1ECCA2BBB4A963BC65CEA23CAA0EB9BBAFCB6BBD6CC8E1B8BEB665BCB7B5213DC42B713C1C8B8FBDD45C8B3BCB6E4EBD3B6B36BDEBB12E3DD0BD313CAC530C3C120091BD1A9CA63C9F0E383D0F602E3C8E5A6DBC062D6E3DDC5D8F3D1607163DDBDC4F3D4418793DFE44663CDFC4B8BDA8C16FBC80C2443D87FE22BD9B7B083D4709383D05D6103DEFC6AABD25D88CBDA8A4E0BCBAF8CC3B1FB6DFBD89FD3DBD7F1050BCA411E93BC73E693D7109E73B3E03DA3B5F1DCB3DE35FAD3D1C1E67BD1235113D585FC13CB59F503DF5C59CBDBFE409BDCB44D93B35F408BDFDE713BE843CFEBCB8C064BC8CF5AD3D5458123CF6C4733D76C8BE3DEF2BB1BCB31CDDBB49A1C43CD4E9A3BC00400D3D43D5E33C395BB3BDAA29F13D81C330BC5176703CBA41793DF144CA3D0FEE063DD4947A3D6819163D8FB7833D30C1AD3CF47AC6BB64A7523DED1F623D2D632A3D305E7BBC99ED28BD84B39ABC2263B63CF3F212BCE424F6BD73E8533CC5721B3CC5C8B3BC282F8B3C0A309EBD5B7088BB8E5E30BD9E9F8F3D6B66AC3DEDF6FCBD196CCCBDC13F90BC6CD3A289913595BCFF6BACBD6E6A44BDB99A0DBED897633CC6EDD33C2CCBBABD2E7C4ABDB2C08DBB2E11153D225F4EBDC03194BC93C5C03C27A71DBDAFA5AC3D34EF58BDF6DE3DBCB4C33F3B4B7DA6BCD8039FBDF6FDBBBDC4FF15BB77CD473C7C0FA2BAFD8130BC45CF783D94A6913CFF7712BD8DBBFE3DBA4F90BC5B1062BD5E1B1C3DB54CAABCD4DC633D8A9D563CE591673D122B8BB9E40F33BB812D643CE8B160BDBE567BBDA055C83B73D301BE57F0E83C2A4843BD8A88A33D1CCB85BC380324BDBEFD203C1D3318BD935EA2BD540C583DD57440BDD82550BD282981BD31FE20BDBCA0F43C483118BC147AC63CE16D9BBCB10C71BD052B093C04FA1E3DC354093DABDC72BD1130913C3C5F3FBD879687BD4732683CA695B0BC8F0DC33D97ED863D064FAF3D558CF5BC2EA3EA3C6840183CFF18573D3BC1133C4250963DCCA1763D51753EBC319B4B3D3535EF3C9F858B3C249DB83D91FB5C3D2C5145BD25EFB93CB636233C0B4A3CBD1B54D03B1171F63A3D4EA2BCED7619BC7B1FFC3CADEE79096127033D2707BE3D98DF82BB29D0C7BB89C0F5BC5FB8E73CF7BB74BCBC2FA33D8BB4C43D1239F53CD9A59EBDA67CC23D10F22F3DC385CA3B81319BBC6631D0BDC9B3793DEB6D503D8DB99A3D8086F8BC0F83ABBD5EC2BB3C59C3B6BDF4198DBC7362BA3C954D033DA10A923D296F0C3D15C8FDBDFEEE32BCC202B23C16C769BD6DF0553C14E689BAF533A2BC6290D03C169DB13D8651A93DDD3817BD2306563CFDD66CBD14FC77BCD64C0E3E32137EBCAA00C33DEF589EBBEFA716BD6E484E3C9618233D428236BDEC5B4ABD099430BA1AA9A2BC5398E33C99B787BDF82E063DA03F0FBD0298633D295A883C44354FBD07C0E73CDD168B3D22C256BD26D4EE3D2A1618BC0C87263D7D54EBBB326CBBBD5C539FBC61D0D93CF9467BBD1DA50EBD904A3C3D62F8553DFB67AF3B99345EBD53DBE1BBC4DD053E93C6BA3D1FB5BF3C0BFC3E3D37ABE73C6F48173BFF2EB3BCB18848BDDBA548BD0B6675BB76D0773C06FF96BD58DB8F3CE127843BCBA99E3C216F253D63A23ABD878322BD14D738B23C63C53BF6B7093DDF0508BD70DC6C3DC690AF3CB45D76BD5918E8BC1926A93D104E20BDCB36213DC9B6A93C59C924BD16B990BDB8120B3CFE94ABBD5773933CC86BE9BC5222DA3B7E45943C9E9290BC27231D3DDA65AB3D64F5B63C06AD2A3D52B5063C292CB53DCE49943BDE3D9B3D03D85F3C8604FEBC55C007BD3738DC3CCBFC633DCBFBBDBC87CEAD3DC0EFAEBD7145B8BD90CA4ABC7EA3143CF59D58392738633BF8DC38BDBDDFD4B871B1DBBCFC7BC03DCC5E993C63261EBDF113483DB14D2DBB0940DCBD4DCDEEBB54AF823DEDC79CBD52D893BB211CA1BC637C81BDDBACC93C580D213DB0E0F3BC9F7F2B3D1531D9BBCF9AC2BD1DE965BD0A1C973C');
DELETE FROM advice;
DELETE FROM proposals;
DELETE FROM spot_checks;
DELETE FROM searches;
DELETE FROM settings;
INSERT INTO settings VALUES ('embedder_fingerprint', '870f48962778bbca');
INSERT INTO settings VALUES ('last_chat', '5');
INSERT INTO settings VALUES ('placed_through', '5');
INSERT INTO settings VALUES ('reshapings', '2');
DELETE FROM fits;
INSERT INTO fits VALUES (2, 1, '', 3, 'sentence-transformers/all-MiniLM-L6-v2', 11, X'', 'commands:3 confirmations:2 rewordings:1 forms:4 steps:1 transforms:1 repeats:1');
DELETE FROM parts;
DELETE FROM rounds;
DELETE FROM beliefs;
INSERT INTO beliefs VALUES (1, 1, '{"kind":"fact","text":43,"topic":45,"source":44,"is_owners":true,"when":{"at":1772442000000,"offset":0},"status":"accepted","followed_by":2,"evidence":[{"source":44,"weight":2.5,"times":1,"at":1772442000000,"said":43}]}', 0);
INSERT INTO beliefs VALUES (2, 1, '{"kind":"fact","text":46,"topic":45,"source":44,"is_owners":true,"when":{"at":1772442000000,"offset":0},"status":"accepted","evidence":[{"source":44,"weight":2.5,"times":1,"at":1772442000000,"said":46}]}', 0);
INSERT INTO beliefs VALUES (3, 1, '{"kind":"observation","text":47,"topic":49,"source":48,"is_owners":false,"when":{"at":1772442000000,"offset":0},"status":"likely","evidence":[{"source":48,"weight":1.4,"times":1,"at":1772442000000,"said":47}]}', 0);
DELETE FROM observations;
INSERT INTO observations VALUES (1, 1, '{"text":47,"source":48,"when":{"at":1772442000000,"offset":0},"received":1772442000000,"trust":0.7,"sign":50}');
DELETE FROM series;
INSERT INTO series VALUES (1, 1, '{"topic":49,"count":0,"mean":0.0,"variance":0.0,"last":[50,1772442000000],"words":[47,1772442000000]}');
DELETE FROM predictions;
DELETE FROM goals;
INSERT INTO goals VALUES (1, 1, '{"text":51,"priority":0.6,"deadline":null,"percent":0,"blocker":null,"status":"open","progressed_at":1772442000000,"told":[]}');
DELETE FROM questions;
DELETE FROM actions;
DELETE FROM notifications;
DELETE FROM episodes;
INSERT INTO episodes VALUES (1, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Taught 10 new examples.","texts":[]}}');
INSERT INTO episodes VALUES (2, 1, '{"at":1772442000000,"actor":null,"line":{"pattern":"Learned or revised method 1.","texts":[]}}');
INSERT INTO episodes VALUES (3, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Marked the answer to request 5 wrong, and gave the right one.","texts":[]}}');
INSERT INTO episodes VALUES (4, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Remembered “{}”","texts":[43]}}');
INSERT INTO episodes VALUES (5, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Remembered “{}”","texts":[46]}}');
INSERT INTO episodes VALUES (6, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Set the goal “{}”.","texts":[51]}}');
INSERT INTO episodes VALUES (7, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Ran “promote” on space 1.","texts":[]}}');
INSERT INTO episodes VALUES (8, 1, '{"at":1772442000000,"actor":null,"line":{"pattern":"Took stock: methods that answer went from 0 to 1, and facts from 0 to 2. Meanwhile 1 of 2 requests needed no model.","texts":[]}}');
DELETE FROM expansions;
DELETE FROM belief_uses;
DELETE FROM reliances;
DELETE FROM recallable;
INSERT INTO recallable VALUES (1, 1, 1);
INSERT INTO recallable VALUES (2, 1, 1);
INSERT INTO recallable VALUES (3, 0, 1);
DELETE FROM belief_words_data;
INSERT INTO belief_words_data VALUES (1, X'0308');
INSERT INTO belief_words_data VALUES (10, X'00000001FF0000010103030003010101010100000102010102020000010301010303000001');
INSERT INTO belief_words_data VALUES (137438953473, X'0000001807306C6164646572010202010473686564010203040B');
INSERT INTO belief_words_data VALUES (274877906945, X'000000220630617474696302020201066C616464657202020301046D6F7665020204040A0B');
INSERT INTO belief_words_data VALUES (412316860417, X'0000001F05306261636B0302020104646F6F7203020301046F70656E030204040909');
DELETE FROM belief_words_idx;
INSERT INTO belief_words_idx VALUES (1, X'', 2);
INSERT INTO belief_words_idx VALUES (2, X'', 2);
INSERT INTO belief_words_idx VALUES (3, X'', 2);
DELETE FROM belief_words_docsize;
INSERT INTO belief_words_docsize VALUES (1, X'02', 1);
INSERT INTO belief_words_docsize VALUES (2, X'03', 2);
INSERT INTO belief_words_docsize VALUES (3, X'03', 3);
DELETE FROM belief_words_config;
INSERT INTO belief_words_config VALUES ('version', 4);
DELETE FROM belief_vectors;
INSERT INTO belief_vectors VALUES (1, 1, X'7D3594BDEF779A3C45625CBB8A1F1BBCA9F2A73C8BAD893DA15804BDB858C13DAC1713BDE8D5D33DC2A5703D32E3BA3A6032D53B0FA796BC0C9819BDF59D063E24E509BE9939A53DEEFA5BBD60BC5ABD55DD123D857E4BBDC5E3143CA63557BC850B5F3C5831F1BCEEBD76BDACE5723DBCB0473D3026A0BCAAD1523C9981D0BBE9F06FBDCCE0EB3BF2910E3D6C3B913DADC4E33C837690BDDD54ED3A359BC43BE842193CFEF7543DA8E792BD000A90BC0F737ABD76AC473C7A1EDD3CBC955FBDE9053EBB63223ABDA22FA6BC67C3C03DC853A43D247B553C7DD830BC56E7B03DF3C5D03DEC44B3BD5BBF933DF1834F3D3551983D7002AA3B62C560BDC36ECDBC75B23D3D9356FABCE013A1BC41FD5F3D8A18073DB6528ABD66B4283D28AE4DBD4938513D4243363B9927A9BCAE8E15BC257F6D3C1454CABC1A9604BC8D94B33DA9F84F398409863CB8D611BC08C051BDA0DB25BCD3B6813DCBFE4ABB43775B3D0E32E0BCC8B3A43CEA834CBDA6F344BD9D75C7BCF3810F3DAF34FD3CA2AD0E3D1FB6763C56605F3D055FAD3C21911B3D5E8AF3BCB714C6BB28BEACBAF480A4BC991E63BDAB457EBD1272143C3E77C23D244BDE3C327A01BD3FDF22BCA90C53BDEF445B3D0302C03D6610C93C8AA399BDE77A0D3D7F41C5BDCA3635BDBF9D9F3D8992FF3DA10FA53D7045A13D1D2CAD3CA3CB88BD99FA143D40A7A53C4D445E8A5E7CD23DF34A923DF26B80B96710A3BDAE00013EEACBF03BC1B15ABD371EAD3CB9EA32BC0F4BED3DA4A3BDBDFCAE19BD528A12BD9592D2BCEA8079BDC72597BD0C9D803D1A39703C999718BB304624BC94762ABCB3A293BC54C3ACBCDF55EEBCF1307ABB169010BD7BA4E73B4DECCDBC4492AABC931F953C8315EE3BAA94DB3B143B01BD506FFCBC28B1883D62158EBD9F322A3D7C4B903C247C54BD7D762BBDEDCFC6BC79ECEEBC242CF63B474AF13B3910783B258975BDA8A154BC237D6E3DE316F0BDD6BB483D81E94F3DF20DE33CC471283C9DCBFC3C47543B3DC2457D3D49994D3C1132AEBDAEAA703D0ABC843D0BE7963C215D663CE11A85BD846A39BDE14A6B3CF629DABDA7BB9B3C9B22653C446130BCAC73A43B4E3300BD13742F3DD6631B3D6D206D3D291B8CBC05C6223DBA2D88BD9589DD3B73D114BC0F68A5BD2107803DADCC743DE3DC01BDCA4639BC5E51303DD1D033BD327064BD33F37DBD9BF4B1BD69B5AD3D020214BD8B3958BD9936CDBCF9836BBDBCFC8B3DD436190A51D5F83CE3D0BF3CB3EFA3BD7E34F9BDB4D3753CDB5C5ABC64EA753D6B26EBBCDC406FBDF2E807BD04F5BEBCBDCA113DCE7AEF3BED5CA13DEEB4CD3D10A1713DF63697BCD0C02EBDCA033F3DCD3F2E3C6799CC3D96E07EBD8153BEBD02186A3D7127593D3686D0BCBDB6B7BC4ED78C3D291B113DEF3EA6BC7EA089BB9C33DDBC1397743CD126313C5E53ADBC143B1BBDF5D2B83C10DED2BDA3430C3D8C055ABD00C55C3D2820473D1C5C053DBC35753BDF505B3D31454E3C465E0CBDDDC5A8BC549B8BBC49698ABD105F0C3CB9B3D13B3961EE3BAD732FBD36FF053D74DE28BD32EE74BDD9060BBC90E6B8BDCD4FBD3C5DCC133D686905BD5C9B1EBCE923FE3D09C3483CFE27B3BD982A46BD578E8FBDF83511BED2A252BD9EDC55BC13DA2DBD226A433DB713BABD315B5BBD8BB9DABCDB3713BD44F9953DD4D3A33D02BC0A3BA7653D3CE17808BD37EEDA3922C093BD14970EBCE6523DBDEE4C7F3D4A7A993D36A6D83CC7D3D0BD6CCE86BD56AD53BCE567A2BD05E5DEBC1F938F3C337494B251B6133D4C4CAA3D012D17BD18C904BDB054203DA58F143D55EC003DF5320B3D95ABBEBCE2C302BD468724BB88BA103DFAD17ABD3C3AFA3D1F7E32BD95561EBDC5B20FBDDD148DBB8CBFDE3CA1B90ABCF5591ABBEE8A583D354DD7BB8F5EF63D345F95BD04CE84BDBB62C03C061E36BD119D833D35EF013E3D262B3DBF665D3D71C508BCAA6AC63BD875A2BDD6EEA23D0F000CBC888F603DBE2880BC091A35BD68096F3C6822F73B74D1E7BCECE9E4BCB0A1973D73908E3DF906883D38D9E03C8DC403BDB87715BDDC2EDF3C1A140FBD6BB7B13B4611A93D4F90B53CBDE2A53BF66EF73CB1C4EBBC6BA6CFBB1BEFA2BCE9E995BC98F8E4BB7816E3BC49DA803D');
INSERT INTO belief_vectors VALUES (2, 2, X'4F1B0A3C51408B3D88778CBCC6D720BDE23C073DCA275DBD62F0FABCE9BE113D1714AEBCEBA4383DBD3D0A3D8B9FF53CB0F7673DDDAB68BC1F3E73BC2BF03A3D4A1CB0BDB1FCE53B1F4D78BC839E963B9831C6BC2051483AE1A3683CD41ABF3CF0363A3DC8A5AF3D30E315BD0F01863DAB4A6FBD8A5DC5BDEAB8C5BC51A5B6BC1AF596BDAEB10DBDE87E2C3D21C44F3D56875CBBE1806FBD5CBDCE3CDA5853BDB0E48A3D3E85A33DF82D9B3B00E542BC9D295EBDE27E9C3C8880153DAA2D73BD0AE9AD3D5C650F3D4CCB42BD5FB1603D9E9A2CBCF1B4C33C932DB63B4920F43D392AC13D850AEBBCD092373DB35A15BC1A776A3C49A7563C06AE47BDDB414A3DCB25993CF29B2CBD6EACA9BC3B02FEBB6041893D1F7A473BACC6F23BE618F93B621AB23C222E883C0718AC3C77A743BD3F69BC3D46FF1FBDECE5ED3D7A6C583D485C01BE8E11F6BCBBB1F3BC9317003D8FD08D3C10E6113D4F1DA33D34EEBD3D00AB32BC6129F2BCCFAA9C3DF618E2BD81A7D9BC5A04303D6056023D29A3A4BDB7A5C2BDF9AC06BB0F3283BCCC22BD3D667CE33C5A15423C3F89C13CDCE328BD190326BD6451E8BC8AE7703DFB2CD93DDAA323BCE6E987BC7CE910BD40947FBD47589E3D51C6B53D6EACBCBCC7F29B3BD1CD543DD442D3BCCC3C253CFAB63E3DD674993DE106933DD449013D6AF0A53D44B714BE9820353D49B23DBDB8F2078A80499E3CDB9BFA3C8D33203D011B95BC30BA1A3EDFD8C33C6EB1ADBDECE1EA3C2FFD493DA374273DE2C0933C64E7043D01C13CBD32E367BD895C86BC817E70BCBB42BEBC31C28D3B1A7989BDB3C6C5BC603E0CBCB1D6FEBCFADB61BC8F9F343DFEC6523BC5B3713D7BF287BC50F5BDBCE97418BD0EF0AD3C9314653DC12936BB1320A63CBC5C18BD9B22D33C7EDB2B3D790B193DFCF556BDB758C9BDA6B13EBC401A09BC2B249EBDC424533DEFE3FA3C9ED1963D564C8BBB7A9F0B3DDA4E5C3D3F82ABBD9DCE273C33C657BCF4DD933C93F7263DB24D57BDA7FCA03BC0C7773C34B7543C6E0E01BD688F4A3D9E390F3DF6D99DBDA7D160BB9BDA8E3C93EC383DCEF13E3C1472A5BDC68F903C46CB16BD1516DB3AA6826FBDBBE2ECBCEA4162BDC7CC093D51736A3D277451BD29579C3C675DEEBDAAAB80BDD08B7FBD23B81ABE0145AA3D697B313C8DB84BBD3842163D777F1D3EB67F72BDBB1443BCB242BEBDA85D2CBD640C553DF2E0143DF432A8B9FB0A2A3BB61EA3BD8FB614BC5CC2A309F7BD7A3A41C33ABD29FD883B36F2A9BDBC290B3DD15660BD4623C73B6750C1BC904A8ABB732F163DAE2EBFBC211BBA3C1A1CA53C4238E7BBC337D03D8F8D4A3C28F3423D30FF263C6901273D2CB7943BD71CAC3CDC504D3DE982FFBC73F6D73D19C27B3CBA98A1BA09D4053E2D3D003D2BDF193C7DADA4BD2C99F1BC736B80BDA184DBBC77E621BD8ACAE93CAE17CE3C9349EA3B4AB824BDA1CA9BBB732D93BD6723A0BAC6D68B3C41E28F3DA9FADD3CF049C93C69AD13BDD0FD9CBB0DC6ABBD7D7C8BBD4FEA2EBCB11DB2BD199C19BD14236B3D680387BDF73D2BBCD7FC5DBCAA19C43C777B8C3B319A163D058452BC24D1A3BDBADDD73C202444BD6481A63D3338E93CECF125BDA82470BD837CAABD4B6CF6BD3AD3A7BC46FC123C1B27F03C2ACFABBC6ADBB4BAA06C263B6FC990BD524DE4BC54CD963DB3FA73BC4FE8ADBD9B5DA4B93EA27DBCC0965A3C1C0C8EBD7E8D463C1FF83FBD6255C43D7F549F3CE2245E3B9466BABDFD6FB43B37DF9D3C85AF8FBCFE1A7CBDD28C7B3CB3BD88B228A0CD3C3EB6E53D4FC4E43CF24FC13B86975B3D15CF753DD0E3473D9681D73D673CB9BC9A5C9FBCAA6767BDC531833D6468B23D55BF7F3D0DB00F3D0663EDBCE903BFBC88B6C4BCBCA6FEBB5B98703DA26360BD42F3873D40B9A0BB2ABF923D4FE833BD2A82AABC00A5B43B7A979CBC7BFD743DEEC5BA3CFA65CA3CD7C24C3DB03431BDF140AA3C3BDB2DBEFB7C1E3C04338A3DFEAFC2BCBA13263C3690FDBCF5E5B5BC6B01863A47A856BBBF45F7BCE4EE00BD1B110C3DB23D383CA802F2BB6CE963BC55D119BCBDEC213DDD9C5B3D25F436BCD1590C3DEF1AC23A51729DBDEA4848BBB1268BBD67F0A2BDC71C473CA921C43D389DFC3BFAD30EBE556793BC');
INSERT INTO belief_vectors VALUES (3, 3, X'D49D023D9D007BBA925E91BD1FFF143DFE6BE93C177A733D60EA763A805A52BDFA75283DB86A363DCECC583CF2E2EB3C3D2A473C3E14BABDEE2F8F3AB85534BCAFB1533993CF98BC4439B7BC3CB2AD3B62CC8EBC33EBBC3C2C55A23B7573E7BC3EC1BCBDC5ACE83BA8322A3D043971BCE52606BD5BFB1CBDDAAE48BD8FD513BD4EBF483CB5F766BDD28C103D7D35DB3D41D0123C4A153D3C58A1883C0BEF8CBD841409BB084382BCA6DDD3389DD66A3DECB1B73B9B7FF23C8D985C3D75A92EBD922B943DC9EDCABC601614BCBB56713D4D5994BDE130A4BB9AB958BCED8B373D87C5873D54A13DBD284C84BDC2A6C2BC908A753D7B26B6BC01BA8BBD573879BC27F6E13C316CADBDE04D82BDE04583BDD644653BA2ECE2BDC84A163EDAAB8D3BDFDFF93CE34AB4BCDEEBCC3B5F3F6FBDB4C567BD3083C33C0904613D86A05A3CFD1FE83DCB1EB7BD8AAB50BDC609003D6C11BDBB47FCBB3CD9F4BE3BE5B1083D6A0226BC863C7E3D706B30BAD947D3BC00CF02BDB2EB893CD4ABA4BD07E9E3BC719E3EBC506A703D0361903D8F7CCB3D78E6B9BCA24731BBD1D7ED3D5A928E3D24BE6D3D81AD093D6ECA9D3DB85EE63C3ED7E0BC43BB98BDE9A21CBDA5631A3B7255433D56FEC23D8F91163D820517BDBC9480BBB9A9F1BC06328A3D9EF0D4BC770D8B3A55443F3DA6D3773CCC1668BD0B86B03B2F2114BEBF7C693CE294E089818DB5BC77C2743DDCEA96BC65E2DFBC77BC5A3D9DDAA53DEFFB81BCB2843B3C9469FABC44B9A23D2FEECDBCC4621FBD57B284BC3A1A3FBDA257BB3C5085E1BC8809583B6838993D453344BD7480D3BCB27D6A3D9C07363CBB1084BCAD2F073DA1A425BD0130AB3BB3C23A3DD48541BDC8FF0EBCFE28FEBBE03D493D94EE723D8C799B3D63AA573C2367ADBDDBB0A7BBA3D60ABD436154BBECE3E5BCBE42E8BD7638BABDC4AC99BC7D1B70BDD525B63DBCD978BC6AE276BD292ED93CBF6D79BCD6AA5DBD738D753D6BEC53BD70F7AABC26E3E1BB9AA01FBBAF2B17BE131882BD7379133D9F71BB3D5EA723BD5E531A3D74606F3D7B59673D9142143D25D7AABC6A13CDBB3D879BBDA91DA2BC3143CFBC6DC96F3DA5176BBC683AA6BD321D20BDDF4DBFBCF0865CBCF9AEACBC122C7A3D4AC60D3CBA990EBD7F970D3D420487BDE096013C0575853CC397343D7D18973D190A6C3D757D4D3DD39A95BD901858BD69F1ED3C30D0DA3D7822ACBD2A430ABDA223523DAC4C833D65DF66BC98417F09A3C6033C2C8FBE3BCF92B63C076391BD93B8473D123B073C85D8E7BC38A00E3D3A7D073DCA8B8F3DEFE3C73DA988A93C0EA00E3E3D327B3D1B57DD3C97E4133C63DF983D9D29803D38A999BDA613EB3DC5383FBD69CE88BC09750EBD6586723C3F6706BDA118ACBC5105913D2F393F3DFAE142BDB24CBABCD0C45ABD0BA505BEB1C0393D2175FC3DE4721EBD8AFE4CBD293476BCCD1B5CBD4FBEAEBD888A0D3B0D4F953D14F7453DBB16B13C2807EE3C64F4E6BCD52D2D3DB20731BD5323E5BC82E8AD3C4A763EBDC634673D95216EBC708B893D098B88BD650AA53C4E0F4C3D5121B43CCD4304BAADD58F3DDFA9AF3C88CD10BC65B4793D1127D73C72E5D43B89A5CC3A70447ABD3941D8BC47FA1D3B6B2514BDAB3099BD056D6C3D398232BC3B417BBC74C61E3DC2B5A13C7EDF973D714000BC5F5F26BE98FC23BCFA94DDBB43DF0EBCE76D8FBD065E25BD639600BD902276BC098BC6BD1F29873DC987183D4C16A3BC631B5F3D008132BDF02DD53DF37A6F3DD3E835BD1246C03C0CE197B2BED415BB5BB71DBDD32B0B3D87D339BDAAA0253DEDC1103CDF81D03C67A6E5BC3F1961BC41CEBDBD58D2F7BBB415303DA32CCFBCB4921C3D594E1ABD63088A3DF9F25DBD007863BDF830E43C5021E9BCA9E63BBCE0944BBB2462AD3D8BFF9B3D4DCFD63829F9323CCB1DBBBD120641BCB77D03BD45AC8B3D60BDA63D8154BB3CB2621D3D1F77903D170993BD98B63C3D3739C63CDF43573D7E54B1BBC9EA3DBBFE8F263DBC8F98BD9F3C31BD11F44CBC9B71CBBD25132E3DD828403D8B3BCA3C90DA83BDD5CA8CBC079402BDAC0BADBDF2CFF53BEFD21DBE6920733CA8B0103DD5B553BB880E5DBD61152CBC7E07413D291BB4BC5AA4863D10E1D4BB442B143A');
DELETE FROM edges;
DELETE FROM draws;
DELETE FROM dreams;
INSERT INTO dreams VALUES (1, 'whole', 1772442000000, 1, '[{"phase":0,"name":"place","changes":{"examples_placed":0,"requests_placed":0},"millis":45},{"phase":1,"name":"organize","changes":{"spaces_split_off":0,"spaces_merged":0,"members_moved":0,"edges_drawn":0,"spaces_suggested":0,"spaces_named":0},"millis":0},{"phase":2,"name":"learn","changes":{"methods_born":0,"methods_revised":0,"proposals":0,"advice":0,"spot_checks":0,"dissents":0},"millis":0},{"phase":3,"name":"prune","changes":{"examples_archived":7,"methods_demoted":0,"requests_dropped":0,"cycles_expired":0},"millis":0},{"phase":4,"name":"recheck","changes":{"methods_passed":1,"methods_retired":0},"millis":7},{"phase":5,"name":"compile","changes":{"methods_compiled":0},"millis":0},{"phase":6,"name":"transfer","changes":{"jobs_tried":0,"methods_transferred":0,"adaptations_asked":0},"millis":0}]');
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
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('contexts', 1);
INSERT INTO sqlite_sequence VALUES ('examples', 11);
INSERT INTO sqlite_sequence VALUES ('events', 20);
INSERT INTO sqlite_sequence VALUES ('episodes', 8);
INSERT INTO sqlite_sequence VALUES ('methods', 1);
INSERT INTO sqlite_sequence VALUES ('coverage', 2);
INSERT INTO sqlite_sequence VALUES ('fits', 2);
INSERT INTO sqlite_sequence VALUES ('spaces', 2);
INSERT INTO sqlite_sequence VALUES ('beliefs', 3);
INSERT INTO sqlite_sequence VALUES ('belief_vectors', 3);
INSERT INTO sqlite_sequence VALUES ('observations', 1);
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
COMMIT;
