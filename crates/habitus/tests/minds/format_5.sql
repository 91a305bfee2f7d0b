PRAGMA application_id = 1751212660;
PRAGMA user_version = 4;
PRAGMA journal_mode = WAL; PRAGMA foreign_keys = OFF; BEGIN;
CREATE TABLE texts (
    id INTEGER PRIMARY KEY,
    hash BLOB UNIQUE,
    body TEXT -- NULL, like the hash, once erased
) STRICT;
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
) STRICT;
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
, confidence REAL, is_right INTEGER) STRICT;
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
, is_archived INTEGER NOT NULL DEFAULT 0) STRICT;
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
    unlearned INTEGER REFERENCES texts, -- the recurring wordings that have no method, as JSON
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
    input INTEGER NOT NULL REFERENCES texts, weight REAL NOT NULL DEFAULT 1, is_seed INTEGER NOT NULL DEFAULT 0, at INTEGER NOT NULL DEFAULT 0,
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
) STRICT;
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
    body BLOB NOT NULL,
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
) STRICT;
CREATE TABLE beliefs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_open INTEGER NOT NULL, -- neither superseded nor rejected
    body TEXT NOT NULL,
    text INTEGER AS (body ->> 'text'),
    topic INTEGER AS (body ->> 'topic'),
    effect INTEGER AS (body ->> 'effect'),
    is_doubted INTEGER NOT NULL DEFAULT 0 -- the owner should be asked about it
) STRICT;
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
DELETE FROM texts;
INSERT INTO texts VALUES (1, X'B7473C9B638BD5EE265BA306ACC5F055', 'What do 12 tickets cost?');
INSERT INTO texts VALUES (2, X'B3A3EB49434773E3983077E21560E180', '{"turns":[["user",1]]}');
INSERT INTO texts VALUES (3, X'204313FE90AFFCDDC49FD42E4C9CAEA4', '$207');
INSERT INTO texts VALUES (4, X'B4621E95273F3AA651C3E459E0D04B33', 'What do 6 tickets cost?');
INSERT INTO texts VALUES (5, X'3925D470A134B1B695464D28B772CF93', '{"turns":[["user",4]]}');
INSERT INTO texts VALUES (6, X'DAE349C7F3777A4818D1FCB61EE76B8B', '$105');
INSERT INTO texts VALUES (7, X'87381D71739F9CD98CC3E6BF07CE4E88', 'What do 15 tickets cost?');
INSERT INTO texts VALUES (8, X'079D7AD2604D6CC41B78D1103A98E38E', '{"turns":[["user",7]]}');
INSERT INTO texts VALUES (9, X'CA4438730492443D32C1780C39931DC8', '$258');
INSERT INTO texts VALUES (10, X'6C60F4DE7E9CDBBA83025C83C6549D55', 'What do 23 tickets cost?');
INSERT INTO texts VALUES (11, X'0051CA0E281893EF0F3090AC15EADEDE', '{"turns":[["user",10]]}');
INSERT INTO texts VALUES (12, X'843B80A8261FF546B8249D0C58D8279C', '$394');
INSERT INTO texts VALUES (13, X'4D01E05AD235F95424CC53B9CC1F849C', 'What do 3 tickets cost?');
INSERT INTO texts VALUES (14, X'6F3164FFF51FC7F398B8362A93913B07', '{"turns":[["user",13]]}');
INSERT INTO texts VALUES (15, X'71E89F5AA8D94794728E9077CF5D8EB0', '$54');
INSERT INTO texts VALUES (16, X'056077BBAF37C1E3B443A8AB96FE56EE', 'What do 40 tickets cost?');
INSERT INTO texts VALUES (17, X'48322F218B6EC7083165DCC6AAF5D36C', '{"turns":[["user",16]]}');
INSERT INTO texts VALUES (18, X'CB4BD5E4970616B044632BCCDF7BD739', '$683');
INSERT INTO texts VALUES (19, X'A4EEF3BE525678FFB0276FE60A423AC7', 'What do 9 tickets cost?');
INSERT INTO texts VALUES (20, X'048AA21FFDE5EA5E7AEA1004AA06F982', '{"turns":[["user",19]]}');
INSERT INTO texts VALUES (21, X'80DE2C828D62F724FCA76A7180D43CC0', '$156');
INSERT INTO texts VALUES (22, X'89EEDB0B4BBDB4AA466378AF052A2FF8', 'What do 31 tickets cost?');
INSERT INTO texts VALUES (23, X'5831B6006422BA528BA986CF42BF739F', '{"turns":[["user",22]]}');
INSERT INTO texts VALUES (24, X'E865C53DDCBE00FDB502A7A002FA68B3', '$530');
INSERT INTO texts VALUES (25, X'BB2A28B0B5668C73049235EFA4131461', 'What do 18 tickets cost?');
INSERT INTO texts VALUES (26, X'6A0F1C7E4DF59310776B0E37749325F3', '{"turns":[["user",25]]}');
INSERT INTO texts VALUES (27, X'79815FD38D7A00E314DA0D5D0FDD9DFD', '$309');
INSERT INTO texts VALUES (28, X'A209D92D828759972938DD15E665344F', 'What do 27 tickets cost?');
INSERT INTO texts VALUES (29, X'B25488CE374387DA4C0745C30AAB92E2', '{"turns":[["user",28]]}');
INSERT INTO texts VALUES (30, X'C3CE2C1C1144DC1566997B23A8CD6F50', '$462');
INSERT INTO texts VALUES (31, X'D5FB095584E9F878EDA4919412601F83', '{"turns":[]}');
INSERT INTO texts VALUES (32, X'97FF875AA94FC498A30149A9B46000B4', 'tickets.csv');
INSERT INTO texts VALUES (33, X'C5C906A9C80AA8F507E15B8E9CAB8E82', '{"name":"tickets_cost","origin":"search","parameters":["tickets"],"code":"def solve(tickets):\n    return tickets * 17 + 3\n","program":[{"apply":["add",[{"apply":["multiply",[{"arg":0},{"const":{"number":{"int":17}}}]]},{"const":{"number":{"int":3}}}]]}],"wordings":[{"template":{"reading":{"pattern":[{"fixed":"what"},{"fixed":"do"},{"slot":"number"},{"fixed":"tickets"},{"fixed":"cost"}],"keeps_stop":false,"date_order":null,"as_text":false},"slots":[{"number":{"decimals":0,"signed":false,"padded":false}}],"between":["What do "," tickets cost?"],"links":[]},"arguments":[0],"output":{"pieces":[{"literal":"$"},{"part":0}],"formats":[{"number":{"decimals":0,"least_decimals":[0],"grouped":null,"width":1,"signed":false,"rounds":false,"ties":null,"has_plus":false}}]},"rivals":[],"limits":[{"of":{"arg":0},"low":-400.0,"high":400.0}],"usual":[{"of":{"arg":0},"low":3.0,"high":40.0}]}]}');
INSERT INTO texts VALUES (34, X'83EFEBA56DB92226760CC9A9B142905A', 'What do 50 tickets cost?');
INSERT INTO texts VALUES (35, X'8B34DBC2C05EB4D7E25D48EFEACE8245', 'conversation');
INSERT INTO texts VALUES (36, X'FCCD29347C960F6873E602594A937373', '{"turns":[["user",34]]}');
INSERT INTO texts VALUES (37, X'0FAFF607A39370FDFEA6B0FC1E850437', '[[{"number":{"int":50}}],{"Ok":{"number":{"int":853}}}]');
INSERT INTO texts VALUES (38, X'FBA0E0E4E7EFFEF66CFA9ADA071C85F4', '$853');
INSERT INTO texts VALUES (39, X'14CCDCCB48A976B9BA26392965F0EBCD', 'Colour of coal?');
INSERT INTO texts VALUES (40, X'F7B26A8E941DA1A61FEA286DA17C7865', '{"turns":[["user",39]]}');
INSERT INTO texts VALUES (41, X'43B55550913A3BC39960552626D8A381', 'no taught answer or learned wording matches it');
INSERT INTO texts VALUES (42, X'779BFAE34705E9CF8A41691C270FE5D7', '{"policy":[],"reactions":[],"has_webhook":false,"stall_hours":72,"expansion":{"in_ask":true,"over_http":false,"while_reflecting":true,"level":7,"max_calls":6,"max_tokens":600,"max_seconds":50,"runs_per_hour":20,"draft_notes":false,"contradiction_min":0.55,"hypothesis_min":0.35,"analogy_clarity_min":0.7,"analogy_usefulness_min":0.6,"analogy_risk_max":0.5,"bisociation_clarity_min":0.75,"bisociation_usefulness_min":0.7,"bisociation_risk_max":0.45},"help":{"examples":true,"mistakes":true,"advice":true,"graph":true}}');
INSERT INTO texts VALUES (43, X'C006C7E3AB14D686F63524136F1EC7C5', 'black');
INSERT INTO texts VALUES (44, X'BC5A0BEC35E0B15874F7143C67ECF766', 'The ladder is in the shed.');
INSERT INTO texts VALUES (45, X'4C1029697EE358715D3A14A2ADD817C4', 'owner');
INSERT INTO texts VALUES (46, X'5A868B46A33780858C96E110F08C937E', 'ladder | place | ');
INSERT INTO texts VALUES (47, X'060E10B80A582BA1B29E8936B0C475B6', 'I moved the ladder to the attic.');
INSERT INTO texts VALUES (48, X'EA49C221812FFEC64766164AC83E4E6D', 'The back door is open');
INSERT INTO texts VALUES (49, X'3CBAEB57C64020EE4DF47E9274D1D0D9', 'hall');
INSERT INTO texts VALUES (50, X'50EB31688BC80982DC9CE7C643244703', 'back door | state closed | ');
INSERT INTO texts VALUES (51, X'517543A4E5202B3E998AC5C41399E3D0', 'back door: open');
INSERT INTO texts VALUES (52, X'5FD769C3C9C0C9A49FF02B49F7A62561', 'Paint the fence');
INSERT INTO texts VALUES (53, X'66731577EE0C2135987ADC14E51B9F56', 'Ticket prices');
DELETE FROM mind;
INSERT INTO mind VALUES (1, 4, '{"cycle":20,"cursor":20,"observed_through":1,"attention":{"workspace":[[{"event":18},0.139],[{"event":14},0.117],[{"event":12},0.084],[{"event":10},0.06],[{"event":9},0.052],[{"observation":1},0.047]],"working_memory":[],"recent":[[51,1772442000000]]},"wakefulness":{"mode":"awake","active_at":1772442000000},"motivation":{"drives":{"social_coherence":1.0},"affect":{"engagement":0.2},"at":1772442000000},"self_model":{"failed_calls":0,"predictions":0,"came_true":0,"squared_error":0.0,"stock":{"methods":1,"facts":1,"requests":2,"without_the_model":1},"verdicts":[{"right":0.0,"all":0.0},{"right":0.0,"all":0.0}]},"pending":{}}');
DELETE FROM events;
INSERT INTO events VALUES (1, NULL, '{"event":"taught","contexts":[1],"examples":10}');
INSERT INTO events VALUES (2, NULL, '{"event":"learned","context":1,"changed":[1]}');
INSERT INTO events VALUES (3, NULL, '{"event":"placed","examples":10}');
INSERT INTO events VALUES (4, 4, '{"event":"asked","conversation":36,"readings":[{"context":1,"input":34}],"guided_by":{"context":1,"input":34},"model":null,"mode":"auto","permits":{"model":false,"methods":true},"hears":35,"thinking":"auto"}');
INSERT INTO events VALUES (5, 5, '{"event":"asked","conversation":40,"readings":[{"context":1,"input":39}],"guided_by":{"context":1,"input":39},"model":null,"mode":"auto","permits":{"model":false,"methods":true},"hears":35,"thinking":"auto"}');
INSERT INTO events VALUES (6, 5, '{"event":"embedded","request":5,"has_vector":true}');
INSERT INTO events VALUES (7, 5, '{"event":"judged","request":5,"verdict":{"wrong":43}}');
INSERT INTO events VALUES (8, NULL, '{"event":"placed","examples":1}');
INSERT INTO events VALUES (9, NULL, '{"event":"told","statements":[{"text":44,"source":45,"is_owners":true,"is_from_a_file":false,"when":{"at":1772442000000,"offset":0}}]}');
INSERT INTO events VALUES (10, NULL, '{"event":"told","statements":[{"text":47,"source":45,"is_owners":true,"is_from_a_file":false,"when":{"at":1772442000000,"offset":0}}]}');
INSERT INTO events VALUES (11, NULL, '{"event":"tick","through":1,"backlog":0}');
INSERT INTO events VALUES (12, NULL, '{"event":"goal_set","text":52,"priority":0.6,"deadline":null}');
INSERT INTO events VALUES (13, NULL, '{"event":"tick","through":1,"backlog":0}');
INSERT INTO events VALUES (14, NULL, '{"event":"space_steered","space":1,"action":"promote"}');
INSERT INTO events VALUES (15, NULL, '{"event":"job","mode":"dreaming","has_ended":false}');
INSERT INTO events VALUES (16, NULL, '{"event":"job","mode":"dreaming","has_ended":true}');
INSERT INTO events VALUES (17, NULL, '{"event":"job","mode":"reflecting","has_ended":false}');
INSERT INTO events VALUES (18, NULL, '{"event":"reflected","methods":1,"facts":1,"requests":2,"without_the_model":1}');
INSERT INTO events VALUES (19, NULL, '{"event":"mused","pick":null,"has_model":false}');
INSERT INTO events VALUES (20, NULL, '{"event":"job","mode":"reflecting","has_ended":true}');
DELETE FROM cycles;
INSERT INTO cycles VALUES (1, 1772442000000, 4, 1, '[1]', '[{"step":"thought_candidate","subject":{"event":1},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3191},{"step":"thought_selected","subject":{"event":1}},{"step":"workspace_broadcast","size":1,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.5,0.9]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'0EF494D83A8219B7EC09D2A82258EA10', 2591);
INSERT INTO cycles VALUES (2, 1772442000000, 4, 2, '[2]', '[{"step":"thought_candidate","subject":{"event":2},"features":{"salience":0.4,"novelty":1.0,"consequence":0.3,"confidence":1.0},"score":0.1977},{"step":"thought_selected","subject":{"event":2}},{"step":"workspace_broadcast","size":2,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.56,0.9]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'EE8A581D32DEFC73DA0EDDA267B7468F', 290);
INSERT INTO cycles VALUES (3, 1772442000000, 4, 3, '[]', '[{"step":"thought_candidate","subject":{"event":3},"features":{"salience":0.4,"novelty":1.0,"consequence":0.3,"confidence":1.0},"score":0.1977},{"step":"thought_selected","subject":{"event":3}},{"step":"workspace_broadcast","size":3,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.56,0.9]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'D9555F37BD5F9C7B624D9B94E0AF734F', 189);
INSERT INTO cycles VALUES (4, 1772442000000, 4, 4, '[{"answer":null,"mistakes":[]},[{"id":1,"context":1,"stage":"active","body":33}],[37,false],38,null,0.7704]', '[{"step":"thought_candidate","subject":{"event":4},"features":{"salience":1.0,"novelty":1.0,"consequence":0.9,"confidence":1.0},"score":0.3182},{"step":"thought_selected","subject":{"event":4}},{"step":"workspace_broadcast","size":4,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.56,0.9]},{"step":"method_answered","method":1},{"step":"answered","path":"procedure","text":38,"confidence":0.98},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'398FCC3B2B84AE5943D0B563017DF64B', 29075);
INSERT INTO cycles VALUES (5, 1772442000000, 4, 5, '[{"answer":null,"mistakes":[]},[],"unlike",[],41]', '[{"step":"thought_candidate","subject":{"event":5},"features":{"salience":1.0,"novelty":1.0,"consequence":0.9,"confidence":1.0},"score":0.3182},{"step":"thought_selected","subject":{"event":5}},{"step":"workspace_broadcast","size":5,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.56,0.9]},{"step":"perceived","intent":"question","claims":0},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'449E13C7727869B2CE12F5495D3F5A75', 6265);
INSERT INTO cycles VALUES (6, 1772442000000, 4, 6, '[[{"space":1,"distance":0.9108,"region":{"scope":0.5,"confidence":0.0,"outcomes":0.0,"used_at":null}}],42]', '[{"step":"recognition","result":"novel","spaces":[]},{"step":"thought_candidate","subject":{"event":6},"features":{"salience":1.0,"novelty":1.0,"consequence":0.9,"confidence":1.0},"score":0.3168},{"step":"thought_selected","subject":{"event":6}},{"step":"workspace_broadcast","size":6,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.56,0.94]},{"step":"cognitive_expansion","enabled":true,"should_run":false,"trigger_reasons":[],"skipped_reason":"direct_answer_suffices","max_strategy_level":0,"persisted":{"contradictions":0,"hypotheses":0,"agenda_items":0,"questions":0,"mind_cells":0},"report":null},{"step":"declined","why":41},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'F13B323DEBD35F3342E9C86EA4666741', 1310);
INSERT INTO cycles VALUES (7, 1772442000000, 4, 7, '[{"conversation":40,"context":1,"path":"declined","text":41,"result":null,"method":null},null,3]', '[{"step":"thought_candidate","subject":{"event":7},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3158},{"step":"thought_selected","subject":{"event":7}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.56,0.94]},{"step":"corrected","text":43},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'C498801D2EF99B7F34176D32D1AF4E17', 2195);
INSERT INTO cycles VALUES (8, 1772442000000, 4, 8, '[]', '[{"step":"thought_candidate","subject":{"event":8},"features":{"salience":0.4,"novelty":1.0,"consequence":0.3,"confidence":1.0},"score":0.1956},{"step":"thought_selected","subject":{"event":8}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.62,0.94]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'2F98C1DD6977F498FACAC850B745D928', 172);
INSERT INTO cycles VALUES (9, 1772442000000, 4, 9, '[44,46,[],1,4]', '[{"step":"thought_candidate","subject":{"event":9},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3138},{"step":"thought_selected","subject":{"event":9}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.62,0.94]},{"step":"belief_formed","belief":1,"kind":"fact","text":44,"source":45,"confidence":0.924},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'593861F7E6D776E93DC60FE01913B891', 6784);
INSERT INTO cycles VALUES (10, 1772442000000, 4, 10, '[47,46,[{"kind":"fact","text":44,"topic":46,"source":45,"is_owners":true,"when":{"at":1772442000000,"offset":0},"status":"accepted","evidence":[{"source":45,"weight":2.5,"times":1,"at":1772442000000,"said":44}],"id":1}],2,1,5]', '[{"step":"thought_candidate","subject":{"event":10},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3119},{"step":"thought_selected","subject":{"event":10}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.68,0.94]},{"step":"belief_formed","belief":2,"kind":"fact","text":47,"source":45,"confidence":0.924},{"step":"belief_superseded","belief":1,"by":2,"text":44},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'DC310605DA98EAB06604FB18DE919D20', 2358);
INSERT INTO cycles VALUES (11, 1772442000000, 4, 11, '[[{"text":48,"source":49,"when":{"at":1772442000000,"offset":0},"received":1772442000000,"trust":0.7,"id":1}],[],50,[],51,1,1,48,50,[],3,[{"text":48,"source":49,"when":{"at":1772442000000,"offset":0},"received":1772442000000,"trust":0.7,"sign":51,"id":1}],[],[],[],[],42,[],[],[],[]]', '[{"step":"observed","observation":1,"text":48,"source":49,"is_notable":true},{"step":"belief_formed","belief":3,"kind":"observation","text":48,"source":49,"confidence":0.802},{"step":"thought_candidate","subject":{"observation":1},"features":{"salience":0.51,"novelty":1.0,"consequence":0.4,"confidence":0.7},"score":0.2014,"summary":{"pattern":"{}","texts":[48]}},{"step":"thought_selected","subject":{"observation":1}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.74,0.94]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'A3DA9F96F8FBD0E58D670D0955A76EF2', 9886);
INSERT INTO cycles VALUES (12, 1772442000000, 4, 12, '[[],1,6]', '[{"step":"thought_candidate","subject":{"event":12},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.3099},{"step":"thought_selected","subject":{"event":12}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.74,0.94]},{"step":"goal_changed","goal":1,"summary":{"pattern":"Set the goal “{}”.","texts":[52]}},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'ACC5D96CBE45B962ABB37BF891B14D5A', 5090);
INSERT INTO cycles VALUES (13, 1772442000000, 4, 13, '[[],[{"text":52,"priority":0.6,"deadline":null,"percent":0,"blocker":null,"status":"open","progressed_at":1772442000000,"told":[],"id":1}],42,[],[],[],[]]', '[{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'2C6F715333985DADEB676D7DF8D0019F', 1416);
INSERT INTO cycles VALUES (14, 1772442000000, 4, 14, '[7]', '[{"step":"thought_candidate","subject":{"event":14},"features":{"salience":0.9,"novelty":1.0,"consequence":1.0,"confidence":1.0},"score":0.308},{"step":"thought_selected","subject":{"event":14}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.8,0.94]},{"step":"operator_action","summary":{"pattern":"Ran “promote” on space 1.","texts":[]}},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'69807EF2D6C444AE63ACC395C539715D', 783);
INSERT INTO cycles VALUES (15, 1772442000000, 4, 15, '[]', '[{"step":"mode_changed","from":"awake","to":"dreaming","reason":"its job has begun"},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'FD1900B7AB4D0A5048CC2D7AA617B43B', 816);
INSERT INTO cycles VALUES (16, 1772442000000, 4, 16, '[]', '[{"step":"mode_changed","from":"dreaming","to":"awake","reason":"its job has ended"},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'A92E24D7B01004B1526E0B73DD2992D7', 154);
INSERT INTO cycles VALUES (17, 1772442000000, 4, 17, '[]', '[{"step":"mode_changed","from":"awake","to":"reflecting","reason":"its job has begun"},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'E62C9CEB40C307EEBAB39C139EB55C60', 64);
INSERT INTO cycles VALUES (18, 1772442000000, 4, 18, '[8,[],[{"text":52,"priority":0.6,"deadline":null,"percent":0,"blocker":null,"status":"open","progressed_at":1772442000000,"told":[],"id":1}],42,[],[],[],[]]', '[{"step":"thought_candidate","subject":{"event":18},"features":{"salience":0.4,"novelty":1.0,"consequence":0.3,"confidence":1.0},"score":0.192},{"step":"thought_selected","subject":{"event":18}},{"step":"workspace_broadcast","size":7,"weights":[1.0,1.2,0.8,0.6,1.1,0.9,0.4,1.0,1.8,0.94]},{"step":"cycle_completed","events":1,"candidates":1,"admitted":1}]', X'512E70B2C64FBE0B686FAB16C67EDC44', 1044);
INSERT INTO cycles VALUES (19, 1772442000000, 4, 19, '[42]', '[{"step":"cognitive_expansion","enabled":true,"should_run":false,"trigger_reasons":[],"skipped_reason":"low_signal","max_strategy_level":0,"persisted":{"contradictions":0,"hypotheses":0,"agenda_items":0,"questions":0,"mind_cells":0},"report":null},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'22A73CC70A5A4A333A0D8DA4C63B359C', 116);
INSERT INTO cycles VALUES (20, 1772442000000, 4, 20, '[]', '[{"step":"mode_changed","from":"reflecting","to":"awake","reason":"its job has ended"},{"step":"cycle_completed","events":1,"candidates":0,"admitted":0}]', X'064192E33DA52B0857781D054B4BAFB6', 61);
DELETE FROM snapshots;
INSERT INTO snapshots VALUES (0, '{"cycle":0,"cursor":0,"observed_through":0,"attention":{"workspace":[],"working_memory":[]},"wakefulness":{"mode":"awake","active_at":0},"motivation":{"drives":{},"affect":{},"at":0},"self_model":{"failed_calls":0,"predictions":0,"came_true":0,"squared_error":0.0,"verdicts":[{"right":0.0,"all":0.0},{"right":0.0,"all":0.0}]},"pending":{}}');
DELETE FROM contexts;
INSERT INTO contexts VALUES (1, 31, 13, 0, NULL);
DELETE FROM requests;
INSERT INTO requests VALUES (4, 36, 34, 1, 'procedure', 38, 38, 1, 0, 1, NULL, 6, 1, NULL, 0.98, NULL);
INSERT INTO requests VALUES (5, 40, 39, 1, 'declined', 41, NULL, NULL, 0, 1, NULL, 4, 12, NULL, NULL, NULL);
DELETE FROM calls;
DELETE FROM passes;
DELETE FROM examples;
INSERT INTO examples VALUES (1, 1, 2, 1, 3, 'taught', 1, NULL, 32, 2, 1, NULL, NULL, 1);
INSERT INTO examples VALUES (2, 1, 5, 4, 6, 'taught', 1, NULL, 32, 3, 1, NULL, NULL, 1);
INSERT INTO examples VALUES (3, 1, 8, 7, 9, 'taught', 1, NULL, 32, 4, 1, NULL, NULL, 1);
INSERT INTO examples VALUES (4, 1, 11, 10, 12, 'taught', 1, NULL, 32, 5, 1, NULL, NULL, 1);
INSERT INTO examples VALUES (5, 1, 14, 13, 15, 'taught', 1, NULL, 32, 6, 1, NULL, NULL, 1);
INSERT INTO examples VALUES (6, 1, 17, 16, 18, 'taught', 1, NULL, 32, 7, 1, NULL, NULL, 1);
INSERT INTO examples VALUES (7, 1, 20, 19, 21, 'taught', 1, NULL, 32, 8, 1, NULL, NULL, 1);
INSERT INTO examples VALUES (8, 1, 23, 22, 24, 'taught', 1, NULL, 32, 9, 1, NULL, NULL, 0);
INSERT INTO examples VALUES (9, 1, 26, 25, 27, 'taught', 1, NULL, 32, 10, 1, NULL, NULL, 0);
INSERT INTO examples VALUES (10, 1, 29, 28, 30, 'taught', 1, NULL, 32, 11, 1, NULL, NULL, 0);
INSERT INTO examples VALUES (11, 1, 40, 39, 43, 'corrected', 7, 5, NULL, NULL, 2, NULL, NULL, 0);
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
INSERT INTO spaces VALUES (1, 1, X'5B6C7E3ECDB9A33E8A1EDABE1F7C8E3D87779BBF7F8F6B3F34CD9F3FA100E83D58F9A83F5543993F96C8CBBFD429ADBF925DEEBD2919F9BEBE27C1BF4810C9BF17B3B23F7E6FDEBF0A6920BFB8207CBF053849BFB6F451BE2AC791BF6EEB083FB82CC9BE5AB294BFEC347B3E89E9E2BD44C0B93F3A068E3DF29A82BD28F6D83EADEF8EBDDD622B3FF704C73E9F96B8BFDBD2213FAD088ABFA139D4BF6966933FE63E753E77DE8E3E28AF8FBF9B71643FAA42E03F396D1A3FFBA460BFEF73BA3FE5BD583FD246BB3FCE02C93FE1FF103FD57A9B3EADD810BF639DB93E249E063E2EB0E8BF37E18ABED31F253F87F0E13F57C359BFDBBBCBBFAF8416BF66EDE2BE936939BFCF9534BF20B4C3BEC950F13E5AD49D3F323C2EBFC42BF4BDF125EC3F4379433F72B2C3BFB001B33E3B842D3F5287843FEA875CBF0CFF76BF4F920B3E6E9369BF4DA364BFFE1939BF421141BFE96A1440AD6C043DA6E38D3E782EEE3FE28823BED16344BE56FF79BE709A66BFA265803E2E35593F193B05C062420B403113F8BE3793BC3FF3A97C3FC9ECBC3F9BB0833E9745613FB375CF3FE6E9833FBC07DEBE10E4FE3E973A953FBA710E3FB2098B3FCF2E093F6963E1BF190518BFE4E0043F85E682BE873DEDBF07E6F73EB5D273BF60BD283F41238C3FEBE1B7BFA01D53BFF3875CBFF94E113FE1903D3FAFC91FC0DEABA4BFCF9018BF0558FD8BF5BB9D3E9D01A1BFB4D1A5BF7916A9BF8286CE3E2DF6CD3E6920A3BE227202BF68EEE63E16183C3E559748BE77F4BABEE5D9B03E974074BFCC3FF93FAF10A5BEEDFD45BF08EE0F3F2012F5BE494561BF12DADDBF7BFA8A3ED917673CBEF9D03E27C47BBFC7BC963F58E012BFA0BCADBFFB2F4C40A4D0B7BEADE08BBFFCC6DC3E24401C3FD6B9A43E499F943F03DE393FD2014A3F4F0C38BEA5E7DE3E47CA91BF5D55DDBF4E07253F95EF03C0F5BCE63E4F5C9DBFA462363F53FE42BE095205BFA7758D3FF19625BF19B484BF3862483E6D8FD1BF2E5B8CBF1F68A8BEFEAD83BFA80A6A3FCBFE613E1D43483FB25D2C3DE67822BFA4DB14BFC8D1413FEE36933E3B56AABF917CD9BD34EDC0BE0BD64FBF0B806B3F4A678CBF2255883FC2176B3F8897B93FBCF329BF4C1B423F3EBEACBC7577323FDBC499BE0259AF3F96BC0A402E0047BFACBC633F0CF489BE5092FABE0846D13FA47F623FB57408BF7B19583F4F5B00BF4C12BCBFFC3EC33E628E08BF585E56BF9EB887BFA6CB163FCAAFA80B9113D43E1B256D3F6E46E1BE329C833F1070D9BD1CB3393E69796CBFC175E63FDEB3FF3FD2E4253DE96918C053147A3FFEFFD23F39AB1B3F4EC04A3F5BC0EFBFE78AAB3F0B5A0640CACFBE3FA90849BF65E09CBF10892B3FCB658FBF8FA3983E21B489BFA58C943FEE8A5D3FE7BB893FD24D08C09C2ABF3E44DB223C6AC79ABF5B2807C05E04D73EBD35CEBE0090CB3E7D2520403C46E73F7B4015BFC28BD2BEA396EEBCB535F3BE900D08408377F53F65D6603EF48CB93B1E0EA3BF355042BF7C90643F14409FBE15356DBFB571C23DC06584BFD9024A3F1CA7BEBFAA992A3E2DEE05BFD30A973F6CCC383F63D044BF6AD0A03F5E51573F2A4ECCBFEB381C40D6FD92BF7F66843F714E25BF4BAB38BF5F2492BF35978C3F4CA2DFBFA83C283F855E873F24AF9BBE8ABD7CBF790806BF6A72143F6A690D4035FAD53F229E7CBED80991BF622CC63D1914EFBE525533BF0D8B12BF6C4646BFCD8E1D408A7F93BDA23389BF2DB82E3F4CD0273F917ED6BEF0C68D3FB685A8BF753868BFBB3796B42A50803E86B97D3F32ACFCBE6BDBBCBE5B06663FBE1E07BF1AA6D0BE905D8E3FBE7D67BF4938B13FC999A83F9CB069BFF113B8BFC56297BE4508DCBFFFCFB13E5EFB913EE6A5873E4A1E0FBF3BD4CFBE54F22ABE47E1BE3F00D8483DCE99333FF309D43D74B2B53F785B8F3F3EDB9F3F85C17E3EAF0DB7BF021EC6BE93471E3F5F6B8D3F557485BF6878003F461524BF85B6ABBF031C18BF9751853ED7DD473E82F3F3BE6F9B8DBF355D083FBA56B2BE4A588D3F4B62883D380900C0DCCD1DBE717B0BBF9188AABFE3AEE33EA5DC023F972B98BFA9A3E7BE7225EC3E50924BBF5DADE33F8A949C3EB43BBF3EEF5FBD3F7F49AFBE9A42DEBFD16384BF1EE6123F', 0.5, 0.0, NULL, 'explicit', 53, 0.0, 0);
INSERT INTO spaces VALUES (2, 1, X'215157BCB490E03D65DF81BD81D1B53DF7A5143D8578043D30B97D3E89F7503C4B610DBE32A4953D81BED3BCEE26E9BDE9DA27BDCBBFCEBA699FC3BD2A055B3E19161D3DA2CD30BD96AE03BEB50608BE3E153FBDD29E70BD0DFB193D82AB703BBE9B65BD7380683DD93AA3BD19A29D3DF939A03DD36415BE336AC9BDC3A1113E92A56BBDC1B0F9BC08893D3DAA6EA5BDD294943B9889583DFCBEB03CB2DB5D3D387706BE5E3C84BDD6FFAA3D025310BCD309ECBD9D7D003EBE4C1D3EA3301D3B652CB7BDF526F0BD56601D3E3391F93C37DF1BBEFC4DC33D43C1683CA76D42BDBF5E76BDA8D77DBC1669D73DE2D43F3D389C4EBE0FE50F3D276C00BE07EEE03D670F463E1F66ED3C152D34BDA5E611BEFB73ADBCDA7F2ABE76E2073E9622F93C919B9A3C8593CEBC73DF8BBDCCCDC13D2E02683E8F4E6D3D313038BE42C99EBD787A62BE6216E13DC61CF03B54EB313DF8AE8F3CAD83423E87915BBD6E56BA3DC6280FBE4044393C159DF8BD5627103E4524A3BD06EA9B3D749DEABC6340293DBDD6643E7EC6B33D1FCA823DB3251F3DDAE2103E67B1A3B9E13A0DBE6DDC1CBED6B13DBEE85FF4BDEB3B0A3C62D1333EB647993D7DBA16BDFBEC233CA93D54BDB7AFFC3BC4A9D7BD9C66D8BB48DA1B3D0FB6E23D1789D6BD97412ABEF989CA3D7E92D23D7314EEBC0AD72BBDD6BCA13D66E5D9BD1273DABD43D8903D3B427E8A6BB496BC285CEEBC8781A23DEF88323DDB7ABD3DDB5BAB3DFF3C5CBE203BB8BD29E768BDD624133E60FC8B3BF90A103EF84F02BEACF51DBDBFA558BD5A10C53B959948BDF633ECBD29FCC5BD716C1FBE4CFC36BE24625C3E9079003DC6668F3D35C4663BD0C8A9BC3906393E31DE9A3CFAAB533CC58C4DBDE9627B3E9C3C4A3D58A3B2BC2AA9EC3CECB977BDD3128C3D6BED4ABDC37AC53D91BE66BD2629003E009760BD51D8D03C7072E63C9721143DCAB1A03DD85E00BEFCDC4A3D0D3200BE0A174BBD42737ABAC5A41CBD440E1F3D138ACB3DFA94A93D2957B03DDFB5D23D01CA453ECD8188BD281C6E3D3545193D524E6BBDE35B353E373846BD5CDD283DD78E4EBD56858D3CC42D1CBDA922B03CB964C63D55BD1BBE04F6BBBC1AF795BC37790D3D4E2276BDC89805BE4729AABC763EFDBC9B3C26BD869B383CD418B83DA1F7EABD27FF18BE0A5BF5BDF702CDBD6048A0BEA622DC3C271C013DC7AAF73C71005F3DD8029CBD78B0F2BD39BD10BD027A9B3D18872BBECEF2E6BB8EE3330ADD5B1ABDACD1A6BDCFDD1BBD6021CF3DE66D3A3E3D2421BEAB11713E8F31E63CFAE37BBDAD84F43DA744463E92427B3C83EAA93CB2B0273ED25C373D088CE93DFE62B63B947F883E2762893DC8F5A63D6A10ACBE35273E3E8A796CBE5B3907BD2B401EBE76E43F3EA701ECBCC02405BEC86E19BD531A08BE03A209BD1E3A253D22B60DBD721928BDC50FCDBC2B734CBD81C0343E2F5E22BD1D96B9BD7AD5ED3BD88B693DC5BDCFBD8092183ECA8ACF3D0BBD55BD20AD9C3DE9FA383AA814A8BD2A57AABDE84EEC3DA824213E5DBF943D84108BBD8AECFBBCFE66223E4D28D7BDD51011BE6CF63E3E5BD70CBED44B0E3E3685E73D4F38093E2D64A4BBBF904DBBD0EB503D1C7B3E3D9933F9BD08814DBD6D6D3C3E7F089FBD837C043E014201BD93947F3BD56BACBDBA583F3D6D9748BEB707A03D2B37F13D33A32FBDCE7ED13B7B1A70BE5681E4BC8257993D963F423D565A123E2139B73C2F41823C4FCFFEBB00588F3D18153CBE43061EBDDAD8AE3C1319D6B9B0E591BD70FEAFBD8A97E0B213F157BC9B770C3D9888033EA5B4A53DC5DB76BDAD64ABBD01BC823E0077883D88BA0DBE3C39103E2DF27DBDBB82A33D013AE13D891D153DDFC5D63B3FCC11BDD4C51DBE8F9A88BD5292AC3DF092AC3DDE3C283A926B9C3DAD8392BBAA2CB43D0936C0BDAD13F9BC9B48813C7B0E3BBD2E0D973D3205203E9092A93CDDDA043E7417D53C547C55BE32490D3CBACF72BDEB5497BD6911B23DA2F485BD280634BEAEA60CBE811CCE3D7433933D6D09C8BC0EDC753D8A0DF4BD0CF32FBE0D2F3B3D6767F83B8F92CCBDF51EAC3D283A543C68B58B3D212D76BD0F05CD3D304F48BD55E7BF3DA4CFD23DBBC3FDBDC0188CBD198B0B3EEE5D1ABE99AA01BD4742EABD', 0.5, 0.0, 1772442000000, 'emergent', NULL, 0.0, 0);
DELETE FROM space_sources;
INSERT INTO space_sources VALUES (1, 1, 2.0, 0, 1772442000000);
INSERT INTO space_sources VALUES (1, 4, 2.0, 0, 1772442000000);
INSERT INTO space_sources VALUES (1, 7, 2.0, 0, 1772442000000);
INSERT INTO space_sources VALUES (1, 10, 2.0, 0, 1772442000000);
INSERT INTO space_sources VALUES (1, 13, 2.0, 0, 1772442000000);
INSERT INTO space_sources VALUES (1, 16, 2.0, 0, 1772442000000);
INSERT INTO space_sources VALUES (1, 19, 2.0, 0, 1772442000000);
INSERT INTO space_sources VALUES (1, 22, 2.0, 0, 1772442000000);
INSERT INTO space_sources VALUES (1, 25, 2.0, 0, 1772442000000);
INSERT INTO space_sources VALUES (1, 28, 2.0, 0, 1772442000000);
INSERT INTO space_sources VALUES (1, 53, 0.01, 1, 1772442000000);
INSERT INTO space_sources VALUES (2, 39, 2.0, 0, 1772442000000);
DELETE FROM vectors;
INSERT INTO vectors VALUES (1, X'F3154B3C3CF5823CD655AEBC5086633B98BA78BD8A5A3C3DB78F7F3D11E3B83BEB23873D7307753D1EF5A2BD12818ABD89BDBEBB3376C7BCCC829ABDA5D0A0BD94EE8E3D46E0B1BD243700BD6DA449BD92D020BD1BC427BC721169BD58D4DA3CFAD4A0BC45E26DBD8D01493C594DB5BB9B94943D8A6C633B00154FBBD591AD3C133D64BB3207093DBC279F3C539993BD4273013D41C05CBD06BCA9BDB4C06B3D931B443C2E85643CECBF65BD9EB6363DC15CB33DFC09F73C97AF33BD4D1A953D04402D3DA7C8953DBDC1A03D09C0E73C0FA7783C7B62E7BC418D943CF399D63B1C1CBABD057B5EBCE601043D26B7B43D260A2EBDA8EAA2BD8AB7F0BC4791B5BC321B14BD875F10BDC9829CBCF805C13C1B697C3D0D670BBD1D72C3BB26D1BC3DA0341C3DF77F9CBD620F8F3CCEC30A3D04F1533D9A4430BD308745BDAF34DF3BD0CA3ABD509D36BD850414BDE46C1ABD9661ED3D394BD33A0789623C2873BE3D8CA602BC820E1DBCCD3148BC0F7138BD18274D3C90B52D3D6514D5BDBCB1DE3D726AC6BC54D8963DA6014A3DF009973D156F523C9917343D26EEA53D1FEE523D06B6B1BC00F0CB3C2CA96E3D46AFE33C1A605E3D2D8EDB3CB744B4BD8F27F3BCAF83D43C065E51BC51ABBDBD0E44C63CF21343BD6809073D802F603DE40693BD52E228BD2F5630BDD134E83CF87A173DB688FFBD86A283BD6E08F4BCFB97CA8923867C3C05B880BD319B84BDED2087BDD629A53CD0A9A43CB12082BCC682D0BC44C3B83C5A2D163C670F20BC667D95BC72628D3CB35243BD2450C73DD0D583BCAB5E1EBD9546E63C31F9C3BCB80E34BD3363B1BD5D625E3CAF46373A7D2FA73C146449BD310E713D3213EBBCECF38ABD4849233ED7FA92BCF1B05FBD3B77B03C0716FA3C8A8D833CCAC46D3DF893143D339B213D513713BC5044B23CE42669BD0301B1BDA402043DB3F7D2BD5B79B83CE6AD7BBDA5BE113D69DC1BBC1126D5BCB250623D456504BDC92954BDF5DF1F3C9E99A7BD3D7760BD927786BC639B52BD132C3B3D51DF343CFC28203DB6830A3B77DB01BD0135EEBCE0F91A3DC8446B3C713588BD9647AEBB5F269ABC202226BD025F3C3DF79960BDE2EF593D77F03B3DC962943D7AE607BD053A1B3DB4CD8ABA6FAA0E3DAE1A76BCF6338C3DC0EADD3D402D1FBD7B16363DEBF65CBCE986C8BC9853A73DA216353DD221DABC4AD52C3D5769CDBCFC6896BDBA2B9C3C647FDABC4B742BBD792259BD9225F13C09E38609AD87A93CA4863D3D2834B4BCB596523D6C75ADBBF753143C1A263DBD5249B83DB676CC3DF3BB033B5AC8F3BD79DE473D8AC1A83D790BF93C603D223D6FB2BFBDF22B893D21E9D63D6C92983DD3C320BDBAD47ABD6E2E093DE24065BD055D743C555F5CBD079D6D3D8D16313DDD4D5C3DA2F5D9BD56FA983CC2DFFE39898777BDFE43D8BD9A04AC3C07E3A4BCE7BEA23C9E12003E52EFB83DDBA6EEBC827DA8BCD014BBBA7D81C2BCDE8AD93DAC63C43D0A17333C0FB595390D6882BDF7791BBD1CC5363D7B6F7EBC2BAA3DBDFD909B3B96CB53BD508D213D517498BD3B36083C3725D6BCC98D713D03CE133DFC581DBD529F803D7C1D2C3DFC63A3BD1AD6F93DDF2A6BBDE4C1533DFC3A04BD428C13BD9AC969BDFEE3603D28D8B2BD2EA9063D247F583DC78579BC0B344ABD123BD6BC168BED3CFC1FE23DAA16AB3D2E494ABC342868BD4B139E3BB445BFBCFC6B0FBDBE44EABC0D851EBDAA18FC3D257E6CBB285F5BBD55BD0B3D1F3E063DC4ACABBCB9C2623D6CC586BDF5B139BD844170B26F404D3C31E94A3D8A00CABC935297BCDAF9373D1CF2D7BC93CDA6BC9A9D633DE01C39BD4FBC8D3DFEDB863D98DE3ABDA23093BD6D4972BCA6F0AFBD1E2D8E3CF2CD693C79FB583C3C10E5BCE230A6BC521209BC499E983D74F11F3B65980F3D147FA93B5E44913DC75C653D749D7F3D5CB14B3C386992BDA65B9EBC2123FD3C3628623DC77A55BD7734CD3C6F1703BD3B4789BD0953F3BC513C553C3CE41F3CD62CC3BCA27A62BDD72EDA3CAA8F8EBC96F5613DD399593B6DD1CCBD7549FDBB2329DFBC105188BD252DB63C1C1ED13CCC5073BDFF4AB9BC61FFBC3C4DBA22BDD51DB63DCC347A3CC61B993CF974973DD9338CBCF9B5B1BD7AB553BD74F6EA3C');
INSERT INTO vectors VALUES (4, X'F3154B3C3CF5823CD655AEBC5086633B98BA78BD8A5A3C3DB78F7F3D11E3B83BEB23873D7307753D1EF5A2BD12818ABD89BDBEBB3376C7BCCC829ABDA5D0A0BD94EE8E3D46E0B1BD243700BD6DA449BD92D020BD1BC427BC721169BD58D4DA3CFAD4A0BC45E26DBD8D01493C594DB5BB9B94943D8A6C633B00154FBBD591AD3C133D64BB3207093DBC279F3C539993BD4273013D41C05CBD06BCA9BDB4C06B3D931B443C2E85643CECBF65BD9EB6363DC15CB33DFC09F73C97AF33BD4D1A953D04402D3DA7C8953DBDC1A03D09C0E73C0FA7783C7B62E7BC418D943CF399D63B1C1CBABD057B5EBCE601043D26B7B43D260A2EBDA8EAA2BD8AB7F0BC4791B5BC321B14BD875F10BDC9829CBCF805C13C1B697C3D0D670BBD1D72C3BB26D1BC3DA0341C3DF77F9CBD620F8F3CCEC30A3D04F1533D9A4430BD308745BDAF34DF3BD0CA3ABD509D36BD850414BDE46C1ABD9661ED3D394BD33A0789623C2873BE3D8CA602BC820E1DBCCD3148BC0F7138BD18274D3C90B52D3D6514D5BDBCB1DE3D726AC6BC54D8963DA6014A3DF009973D156F523C9917343D26EEA53D1FEE523D06B6B1BC00F0CB3C2CA96E3D46AFE33C1A605E3D2D8EDB3CB744B4BD8F27F3BCAF83D43C065E51BC51ABBDBD0E44C63CF21343BD6809073D802F603DE40693BD52E228BD2F5630BDD134E83CF87A173DB688FFBD86A283BD6E08F4BCFB97CA8923867C3C05B880BD319B84BDED2087BDD629A53CD0A9A43CB12082BCC682D0BC44C3B83C5A2D163C670F20BC667D95BC72628D3CB35243BD2450C73DD0D583BCAB5E1EBD9546E63C31F9C3BCB80E34BD3363B1BD5D625E3CAF46373A7D2FA73C146449BD310E713D3213EBBCECF38ABD4849233ED7FA92BCF1B05FBD3B77B03C0716FA3C8A8D833CCAC46D3DF893143D339B213D513713BC5044B23CE42669BD0301B1BDA402043DB3F7D2BD5B79B83CE6AD7BBDA5BE113D69DC1BBC1126D5BCB250623D456504BDC92954BDF5DF1F3C9E99A7BD3D7760BD927786BC639B52BD132C3B3D51DF343CFC28203DB6830A3B77DB01BD0135EEBCE0F91A3DC8446B3C713588BD9647AEBB5F269ABC202226BD025F3C3DF79960BDE2EF593D77F03B3DC962943D7AE607BD053A1B3DB4CD8ABA6FAA0E3DAE1A76BCF6338C3DC0EADD3D402D1FBD7B16363DEBF65CBCE986C8BC9853A73DA216353DD221DABC4AD52C3D5769CDBCFC6896BDBA2B9C3C647FDABC4B742BBD792259BD9225F13C09E38609AD87A93CA4863D3D2834B4BCB596523D6C75ADBBF753143C1A263DBD5249B83DB676CC3DF3BB033B5AC8F3BD79DE473D8AC1A83D790BF93C603D223D6FB2BFBDF22B893D21E9D63D6C92983DD3C320BDBAD47ABD6E2E093DE24065BD055D743C555F5CBD079D6D3D8D16313DDD4D5C3DA2F5D9BD56FA983CC2DFFE39898777BDFE43D8BD9A04AC3C07E3A4BCE7BEA23C9E12003E52EFB83DDBA6EEBC827DA8BCD014BBBA7D81C2BCDE8AD93DAC63C43D0A17333C0FB595390D6882BDF7791BBD1CC5363D7B6F7EBC2BAA3DBDFD909B3B96CB53BD508D213D517498BD3B36083C3725D6BCC98D713D03CE133DFC581DBD529F803D7C1D2C3DFC63A3BD1AD6F93DDF2A6BBDE4C1533DFC3A04BD428C13BD9AC969BDFEE3603D28D8B2BD2EA9063D247F583DC78579BC0B344ABD123BD6BC168BED3CFC1FE23DAA16AB3D2E494ABC342868BD4B139E3BB445BFBCFC6B0FBDBE44EABC0D851EBDAA18FC3D257E6CBB285F5BBD55BD0B3D1F3E063DC4ACABBCB9C2623D6CC586BDF5B139BD844170B26F404D3C31E94A3D8A00CABC935297BCDAF9373D1CF2D7BC93CDA6BC9A9D633DE01C39BD4FBC8D3DFEDB863D98DE3ABDA23093BD6D4972BCA6F0AFBD1E2D8E3CF2CD693C79FB583C3C10E5BCE230A6BC521209BC499E983D74F11F3B65980F3D147FA93B5E44913DC75C653D749D7F3D5CB14B3C386992BDA65B9EBC2123FD3C3628623DC77A55BD7734CD3C6F1703BD3B4789BD0953F3BC513C553C3CE41F3CD62CC3BCA27A62BDD72EDA3CAA8F8EBC96F5613DD399593B6DD1CCBD7549FDBB2329DFBC105188BD252DB63C1C1ED13CCC5073BDFF4AB9BC61FFBC3C4DBA22BDD51DB63DCC347A3CC61B993CF974973DD9338CBCF9B5B1BD7AB553BD74F6EA3C');
INSERT INTO vectors VALUES (7, X'F3154B3C3CF5823CD655AEBC5086633B98BA78BD8A5A3C3DB78F7F3D11E3B83BEB23873D7307753D1EF5A2BD12818ABD89BDBEBB3376C7BCCC829ABDA5D0A0BD94EE8E3D46E0B1BD243700BD6DA449BD92D020BD1BC427BC721169BD58D4DA3CFAD4A0BC45E26DBD8D01493C594DB5BB9B94943D8A6C633B00154FBBD591AD3C133D64BB3207093DBC279F3C539993BD4273013D41C05CBD06BCA9BDB4C06B3D931B443C2E85643CECBF65BD9EB6363DC15CB33DFC09F73C97AF33BD4D1A953D04402D3DA7C8953DBDC1A03D09C0E73C0FA7783C7B62E7BC418D943CF399D63B1C1CBABD057B5EBCE601043D26B7B43D260A2EBDA8EAA2BD8AB7F0BC4791B5BC321B14BD875F10BDC9829CBCF805C13C1B697C3D0D670BBD1D72C3BB26D1BC3DA0341C3DF77F9CBD620F8F3CCEC30A3D04F1533D9A4430BD308745BDAF34DF3BD0CA3ABD509D36BD850414BDE46C1ABD9661ED3D394BD33A0789623C2873BE3D8CA602BC820E1DBCCD3148BC0F7138BD18274D3C90B52D3D6514D5BDBCB1DE3D726AC6BC54D8963DA6014A3DF009973D156F523C9917343D26EEA53D1FEE523D06B6B1BC00F0CB3C2CA96E3D46AFE33C1A605E3D2D8EDB3CB744B4BD8F27F3BCAF83D43C065E51BC51ABBDBD0E44C63CF21343BD6809073D802F603DE40693BD52E228BD2F5630BDD134E83CF87A173DB688FFBD86A283BD6E08F4BCFB97CA8923867C3C05B880BD319B84BDED2087BDD629A53CD0A9A43CB12082BCC682D0BC44C3B83C5A2D163C670F20BC667D95BC72628D3CB35243BD2450C73DD0D583BCAB5E1EBD9546E63C31F9C3BCB80E34BD3363B1BD5D625E3CAF46373A7D2FA73C146449BD310E713D3213EBBCECF38ABD4849233ED7FA92BCF1B05FBD3B77B03C0716FA3C8A8D833CCAC46D3DF893143D339B213D513713BC5044B23CE42669BD0301B1BDA402043DB3F7D2BD5B79B83CE6AD7BBDA5BE113D69DC1BBC1126D5BCB250623D456504BDC92954BDF5DF1F3C9E99A7BD3D7760BD927786BC639B52BD132C3B3D51DF343CFC28203DB6830A3B77DB01BD0135EEBCE0F91A3DC8446B3C713588BD9647AEBB5F269ABC202226BD025F3C3DF79960BDE2EF593D77F03B3DC962943D7AE607BD053A1B3DB4CD8ABA6FAA0E3DAE1A76BCF6338C3DC0EADD3D402D1FBD7B16363DEBF65CBCE986C8BC9853A73DA216353DD221DABC4AD52C3D5769CDBCFC6896BDBA2B9C3C647FDABC4B742BBD792259BD9225F13C09E38609AD87A93CA4863D3D2834B4BCB596523D6C75ADBBF753143C1A263DBD5249B83DB676CC3DF3BB033B5AC8F3BD79DE473D8AC1A83D790BF93C603D223D6FB2BFBDF22B893D21E9D63D6C92983DD3C320BDBAD47ABD6E2E093DE24065BD055D743C555F5CBD079D6D3D8D16313DDD4D5C3DA2F5D9BD56FA983CC2DFFE39898777BDFE43D8BD9A04AC3C07E3A4BCE7BEA23C9E12003E52EFB83DDBA6EEBC827DA8BCD014BBBA7D81C2BCDE8AD93DAC63C43D0A17333C0FB595390D6882BDF7791BBD1CC5363D7B6F7EBC2BAA3DBDFD909B3B96CB53BD508D213D517498BD3B36083C3725D6BCC98D713D03CE133DFC581DBD529F803D7C1D2C3DFC63A3BD1AD6F93DDF2A6BBDE4C1533DFC3A04BD428C13BD9AC969BDFEE3603D28D8B2BD2EA9063D247F583DC78579BC0B344ABD123BD6BC168BED3CFC1FE23DAA16AB3D2E494ABC342868BD4B139E3BB445BFBCFC6B0FBDBE44EABC0D851EBDAA18FC3D257E6CBB285F5BBD55BD0B3D1F3E063DC4ACABBCB9C2623D6CC586BDF5B139BD844170B26F404D3C31E94A3D8A00CABC935297BCDAF9373D1CF2D7BC93CDA6BC9A9D633DE01C39BD4FBC8D3DFEDB863D98DE3ABDA23093BD6D4972BCA6F0AFBD1E2D8E3CF2CD693C79FB583C3C10E5BCE230A6BC521209BC499E983D74F11F3B65980F3D147FA93B5E44913DC75C653D749D7F3D5CB14B3C386992BDA65B9EBC2123FD3C3628623DC77A55BD7734CD3C6F1703BD3B4789BD0953F3BC513C553C3CE41F3CD62CC3BCA27A62BDD72EDA3CAA8F8EBC96F5613DD399593B6DD1CCBD7549FDBB2329DFBC105188BD252DB63C1C1ED13CCC5073BDFF4AB9BC61FFBC3C4DBA22BDD51DB63DCC347A3CC61B993CF974973DD9338CBCF9B5B1BD7AB553BD74F6EA3C');
INSERT INTO vectors VALUES (10, X'F3154B3C3CF5823CD655AEBC5086633B98BA78BD8A5A3C3DB78F7F3D11E3B83BEB23873D7307753D1EF5A2BD12818ABD89BDBEBB3376C7BCCC829ABDA5D0A0BD94EE8E3D46E0B1BD243700BD6DA449BD92D020BD1BC427BC721169BD58D4DA3CFAD4A0BC45E26DBD8D01493C594DB5BB9B94943D8A6C633B00154FBBD591AD3C133D64BB3207093DBC279F3C539993BD4273013D41C05CBD06BCA9BDB4C06B3D931B443C2E85643CECBF65BD9EB6363DC15CB33DFC09F73C97AF33BD4D1A953D04402D3DA7C8953DBDC1A03D09C0E73C0FA7783C7B62E7BC418D943CF399D63B1C1CBABD057B5EBCE601043D26B7B43D260A2EBDA8EAA2BD8AB7F0BC4791B5BC321B14BD875F10BDC9829CBCF805C13C1B697C3D0D670BBD1D72C3BB26D1BC3DA0341C3DF77F9CBD620F8F3CCEC30A3D04F1533D9A4430BD308745BDAF34DF3BD0CA3ABD509D36BD850414BDE46C1ABD9661ED3D394BD33A0789623C2873BE3D8CA602BC820E1DBCCD3148BC0F7138BD18274D3C90B52D3D6514D5BDBCB1DE3D726AC6BC54D8963DA6014A3DF009973D156F523C9917343D26EEA53D1FEE523D06B6B1BC00F0CB3C2CA96E3D46AFE33C1A605E3D2D8EDB3CB744B4BD8F27F3BCAF83D43C065E51BC51ABBDBD0E44C63CF21343BD6809073D802F603DE40693BD52E228BD2F5630BDD134E83CF87A173DB688FFBD86A283BD6E08F4BCFB97CA8923867C3C05B880BD319B84BDED2087BDD629A53CD0A9A43CB12082BCC682D0BC44C3B83C5A2D163C670F20BC667D95BC72628D3CB35243BD2450C73DD0D583BCAB5E1EBD9546E63C31F9C3BCB80E34BD3363B1BD5D625E3CAF46373A7D2FA73C146449BD310E713D3213EBBCECF38ABD4849233ED7FA92BCF1B05FBD3B77B03C0716FA3C8A8D833CCAC46D3DF893143D339B213D513713BC5044B23CE42669BD0301B1BDA402043DB3F7D2BD5B79B83CE6AD7BBDA5BE113D69DC1BBC1126D5BCB250623D456504BDC92954BDF5DF1F3C9E99A7BD3D7760BD927786BC639B52BD132C3B3D51DF343CFC28203DB6830A3B77DB01BD0135EEBCE0F91A3DC8446B3C713588BD9647AEBB5F269ABC202226BD025F3C3DF79960BDE2EF593D77F03B3DC962943D7AE607BD053A1B3DB4CD8ABA6FAA0E3DAE1A76BCF6338C3DC0EADD3D402D1FBD7B16363DEBF65CBCE986C8BC9853A73DA216353DD221DABC4AD52C3D5769CDBCFC6896BDBA2B9C3C647FDABC4B742BBD792259BD9225F13C09E38609AD87A93CA4863D3D2834B4BCB596523D6C75ADBBF753143C1A263DBD5249B83DB676CC3DF3BB033B5AC8F3BD79DE473D8AC1A83D790BF93C603D223D6FB2BFBDF22B893D21E9D63D6C92983DD3C320BDBAD47ABD6E2E093DE24065BD055D743C555F5CBD079D6D3D8D16313DDD4D5C3DA2F5D9BD56FA983CC2DFFE39898777BDFE43D8BD9A04AC3C07E3A4BCE7BEA23C9E12003E52EFB83DDBA6EEBC827DA8BCD014BBBA7D81C2BCDE8AD93DAC63C43D0A17333C0FB595390D6882BDF7791BBD1CC5363D7B6F7EBC2BAA3DBDFD909B3B96CB53BD508D213D517498BD3B36083C3725D6BCC98D713D03CE133DFC581DBD529F803D7C1D2C3DFC63A3BD1AD6F93DDF2A6BBDE4C1533DFC3A04BD428C13BD9AC969BDFEE3603D28D8B2BD2EA9063D247F583DC78579BC0B344ABD123BD6BC168BED3CFC1FE23DAA16AB3D2E494ABC342868BD4B139E3BB445BFBCFC6B0FBDBE44EABC0D851EBDAA18FC3D257E6CBB285F5BBD55BD0B3D1F3E063DC4ACABBCB9C2623D6CC586BDF5B139BD844170B26F404D3C31E94A3D8A00CABC935297BCDAF9373D1CF2D7BC93CDA6BC9A9D633DE01C39BD4FBC8D3DFEDB863D98DE3ABDA23093BD6D4972BCA6F0AFBD1E2D8E3CF2CD693C79FB583C3C10E5BCE230A6BC521209BC499E983D74F11F3B65980F3D147FA93B5E44913DC75C653D749D7F3D5CB14B3C386992BDA65B9EBC2123FD3C3628623DC77A55BD7734CD3C6F1703BD3B4789BD0953F3BC513C553C3CE41F3CD62CC3BCA27A62BDD72EDA3CAA8F8EBC96F5613DD399593B6DD1CCBD7549FDBB2329DFBC105188BD252DB63C1C1ED13CCC5073BDFF4AB9BC61FFBC3C4DBA22BDD51DB63DCC347A3CC61B993CF974973DD9338CBCF9B5B1BD7AB553BD74F6EA3C');
INSERT INTO vectors VALUES (13, X'F3154B3C3CF5823CD655AEBC5086633B98BA78BD8A5A3C3DB78F7F3D11E3B83BEB23873D7307753D1EF5A2BD12818ABD89BDBEBB3376C7BCCC829ABDA5D0A0BD94EE8E3D46E0B1BD243700BD6DA449BD92D020BD1BC427BC721169BD58D4DA3CFAD4A0BC45E26DBD8D01493C594DB5BB9B94943D8A6C633B00154FBBD591AD3C133D64BB3207093DBC279F3C539993BD4273013D41C05CBD06BCA9BDB4C06B3D931B443C2E85643CECBF65BD9EB6363DC15CB33DFC09F73C97AF33BD4D1A953D04402D3DA7C8953DBDC1A03D09C0E73C0FA7783C7B62E7BC418D943CF399D63B1C1CBABD057B5EBCE601043D26B7B43D260A2EBDA8EAA2BD8AB7F0BC4791B5BC321B14BD875F10BDC9829CBCF805C13C1B697C3D0D670BBD1D72C3BB26D1BC3DA0341C3DF77F9CBD620F8F3CCEC30A3D04F1533D9A4430BD308745BDAF34DF3BD0CA3ABD509D36BD850414BDE46C1ABD9661ED3D394BD33A0789623C2873BE3D8CA602BC820E1DBCCD3148BC0F7138BD18274D3C90B52D3D6514D5BDBCB1DE3D726AC6BC54D8963DA6014A3DF009973D156F523C9917343D26EEA53D1FEE523D06B6B1BC00F0CB3C2CA96E3D46AFE33C1A605E3D2D8EDB3CB744B4BD8F27F3BCAF83D43C065E51BC51ABBDBD0E44C63CF21343BD6809073D802F603DE40693BD52E228BD2F5630BDD134E83CF87A173DB688FFBD86A283BD6E08F4BCFB97CA8923867C3C05B880BD319B84BDED2087BDD629A53CD0A9A43CB12082BCC682D0BC44C3B83C5A2D163C670F20BC667D95BC72628D3CB35243BD2450C73DD0D583BCAB5E1EBD9546E63C31F9C3BCB80E34BD3363B1BD5D625E3CAF46373A7D2FA73C146449BD310E713D3213EBBCECF38ABD4849233ED7FA92BCF1B05FBD3B77B03C0716FA3C8A8D833CCAC46D3DF893143D339B213D513713BC5044B23CE42669BD0301B1BDA402043DB3F7D2BD5B79B83CE6AD7BBDA5BE113D69DC1BBC1126D5BCB250623D456504BDC92954BDF5DF1F3C9E99A7BD3D7760BD927786BC639B52BD132C3B3D51DF343CFC28203DB6830A3B77DB01BD0135EEBCE0F91A3DC8446B3C713588BD9647AEBB5F269ABC202226BD025F3C3DF79960BDE2EF593D77F03B3DC962943D7AE607BD053A1B3DB4CD8ABA6FAA0E3DAE1A76BCF6338C3DC0EADD3D402D1FBD7B16363DEBF65CBCE986C8BC9853A73DA216353DD221DABC4AD52C3D5769CDBCFC6896BDBA2B9C3C647FDABC4B742BBD792259BD9225F13C09E38609AD87A93CA4863D3D2834B4BCB596523D6C75ADBBF753143C1A263DBD5249B83DB676CC3DF3BB033B5AC8F3BD79DE473D8AC1A83D790BF93C603D223D6FB2BFBDF22B893D21E9D63D6C92983DD3C320BDBAD47ABD6E2E093DE24065BD055D743C555F5CBD079D6D3D8D16313DDD4D5C3DA2F5D9BD56FA983CC2DFFE39898777BDFE43D8BD9A04AC3C07E3A4BCE7BEA23C9E12003E52EFB83DDBA6EEBC827DA8BCD014BBBA7D81C2BCDE8AD93DAC63C43D0A17333C0FB595390D6882BDF7791BBD1CC5363D7B6F7EBC2BAA3DBDFD909B3B96CB53BD508D213D517498BD3B36083C3725D6BCC98D713D03CE133DFC581DBD529F803D7C1D2C3DFC63A3BD1AD6F93DDF2A6BBDE4C1533DFC3A04BD428C13BD9AC969BDFEE3603D28D8B2BD2EA9063D247F583DC78579BC0B344ABD123BD6BC168BED3CFC1FE23DAA16AB3D2E494ABC342868BD4B139E3BB445BFBCFC6B0FBDBE44EABC0D851EBDAA18FC3D257E6CBB285F5BBD55BD0B3D1F3E063DC4ACABBCB9C2623D6CC586BDF5B139BD844170B26F404D3C31E94A3D8A00CABC935297BCDAF9373D1CF2D7BC93CDA6BC9A9D633DE01C39BD4FBC8D3DFEDB863D98DE3ABDA23093BD6D4972BCA6F0AFBD1E2D8E3CF2CD693C79FB583C3C10E5BCE230A6BC521209BC499E983D74F11F3B65980F3D147FA93B5E44913DC75C653D749D7F3D5CB14B3C386992BDA65B9EBC2123FD3C3628623DC77A55BD7734CD3C6F1703BD3B4789BD0953F3BC513C553C3CE41F3CD62CC3BCA27A62BDD72EDA3CAA8F8EBC96F5613DD399593B6DD1CCBD7549FDBB2329DFBC105188BD252DB63C1C1ED13CCC5073BDFF4AB9BC61FFBC3C4DBA22BDD51DB63DCC347A3CC61B993CF974973DD9338CBCF9B5B1BD7AB553BD74F6EA3C');
INSERT INTO vectors VALUES (16, X'F3154B3C3CF5823CD655AEBC5086633B98BA78BD8A5A3C3DB78F7F3D11E3B83BEB23873D7307753D1EF5A2BD12818ABD89BDBEBB3376C7BCCC829ABDA5D0A0BD94EE8E3D46E0B1BD243700BD6DA449BD92D020BD1BC427BC721169BD58D4DA3CFAD4A0BC45E26DBD8D01493C594DB5BB9B94943D8A6C633B00154FBBD591AD3C133D64BB3207093DBC279F3C539993BD4273013D41C05CBD06BCA9BDB4C06B3D931B443C2E85643CECBF65BD9EB6363DC15CB33DFC09F73C97AF33BD4D1A953D04402D3DA7C8953DBDC1A03D09C0E73C0FA7783C7B62E7BC418D943CF399D63B1C1CBABD057B5EBCE601043D26B7B43D260A2EBDA8EAA2BD8AB7F0BC4791B5BC321B14BD875F10BDC9829CBCF805C13C1B697C3D0D670BBD1D72C3BB26D1BC3DA0341C3DF77F9CBD620F8F3CCEC30A3D04F1533D9A4430BD308745BDAF34DF3BD0CA3ABD509D36BD850414BDE46C1ABD9661ED3D394BD33A0789623C2873BE3D8CA602BC820E1DBCCD3148BC0F7138BD18274D3C90B52D3D6514D5BDBCB1DE3D726AC6BC54D8963DA6014A3DF009973D156F523C9917343D26EEA53D1FEE523D06B6B1BC00F0CB3C2CA96E3D46AFE33C1A605E3D2D8EDB3CB744B4BD8F27F3BCAF83D43C065E51BC51ABBDBD0E44C63CF21343BD6809073D802F603DE40693BD52E228BD2F5630BDD134E83CF87A173DB688FFBD86A283BD6E08F4BCFB97CA8923867C3C05B880BD319B84BDED2087BDD629A53CD0A9A43CB12082BCC682D0BC44C3B83C5A2D163C670F20BC667D95BC72628D3CB35243BD2450C73DD0D583BCAB5E1EBD9546E63C31F9C3BCB80E34BD3363B1BD5D625E3CAF46373A7D2FA73C146449BD310E713D3213EBBCECF38ABD4849233ED7FA92BCF1B05FBD3B77B03C0716FA3C8A8D833CCAC46D3DF893143D339B213D513713BC5044B23CE42669BD0301B1BDA402043DB3F7D2BD5B79B83CE6AD7BBDA5BE113D69DC1BBC1126D5BCB250623D456504BDC92954BDF5DF1F3C9E99A7BD3D7760BD927786BC639B52BD132C3B3D51DF343CFC28203DB6830A3B77DB01BD0135EEBCE0F91A3DC8446B3C713588BD9647AEBB5F269ABC202226BD025F3C3DF79960BDE2EF593D77F03B3DC962943D7AE607BD053A1B3DB4CD8ABA6FAA0E3DAE1A76BCF6338C3DC0EADD3D402D1FBD7B16363DEBF65CBCE986C8BC9853A73DA216353DD221DABC4AD52C3D5769CDBCFC6896BDBA2B9C3C647FDABC4B742BBD792259BD9225F13C09E38609AD87A93CA4863D3D2834B4BCB596523D6C75ADBBF753143C1A263DBD5249B83DB676CC3DF3BB033B5AC8F3BD79DE473D8AC1A83D790BF93C603D223D6FB2BFBDF22B893D21E9D63D6C92983DD3C320BDBAD47ABD6E2E093DE24065BD055D743C555F5CBD079D6D3D8D16313DDD4D5C3DA2F5D9BD56FA983CC2DFFE39898777BDFE43D8BD9A04AC3C07E3A4BCE7BEA23C9E12003E52EFB83DDBA6EEBC827DA8BCD014BBBA7D81C2BCDE8AD93DAC63C43D0A17333C0FB595390D6882BDF7791BBD1CC5363D7B6F7EBC2BAA3DBDFD909B3B96CB53BD508D213D517498BD3B36083C3725D6BCC98D713D03CE133DFC581DBD529F803D7C1D2C3DFC63A3BD1AD6F93DDF2A6BBDE4C1533DFC3A04BD428C13BD9AC969BDFEE3603D28D8B2BD2EA9063D247F583DC78579BC0B344ABD123BD6BC168BED3CFC1FE23DAA16AB3D2E494ABC342868BD4B139E3BB445BFBCFC6B0FBDBE44EABC0D851EBDAA18FC3D257E6CBB285F5BBD55BD0B3D1F3E063DC4ACABBCB9C2623D6CC586BDF5B139BD844170B26F404D3C31E94A3D8A00CABC935297BCDAF9373D1CF2D7BC93CDA6BC9A9D633DE01C39BD4FBC8D3DFEDB863D98DE3ABDA23093BD6D4972BCA6F0AFBD1E2D8E3CF2CD693C79FB583C3C10E5BCE230A6BC521209BC499E983D74F11F3B65980F3D147FA93B5E44913DC75C653D749D7F3D5CB14B3C386992BDA65B9EBC2123FD3C3628623DC77A55BD7734CD3C6F1703BD3B4789BD0953F3BC513C553C3CE41F3CD62CC3BCA27A62BDD72EDA3CAA8F8EBC96F5613DD399593B6DD1CCBD7549FDBB2329DFBC105188BD252DB63C1C1ED13CCC5073BDFF4AB9BC61FFBC3C4DBA22BDD51DB63DCC347A3CC61B993CF974973DD9338CBCF9B5B1BD7AB553BD74F6EA3C');
INSERT INTO vectors VALUES (19, X'F3154B3C3CF5823CD655AEBC5086633B98BA78BD8A5A3C3DB78F7F3D11E3B83BEB23873D7307753D1EF5A2BD12818ABD89BDBEBB3376C7BCCC829ABDA5D0A0BD94EE8E3D46E0B1BD243700BD6DA449BD92D020BD1BC427BC721169BD58D4DA3CFAD4A0BC45E26DBD8D01493C594DB5BB9B94943D8A6C633B00154FBBD591AD3C133D64BB3207093DBC279F3C539993BD4273013D41C05CBD06BCA9BDB4C06B3D931B443C2E85643CECBF65BD9EB6363DC15CB33DFC09F73C97AF33BD4D1A953D04402D3DA7C8953DBDC1A03D09C0E73C0FA7783C7B62E7BC418D943CF399D63B1C1CBABD057B5EBCE601043D26B7B43D260A2EBDA8EAA2BD8AB7F0BC4791B5BC321B14BD875F10BDC9829CBCF805C13C1B697C3D0D670BBD1D72C3BB26D1BC3DA0341C3DF77F9CBD620F8F3CCEC30A3D04F1533D9A4430BD308745BDAF34DF3BD0CA3ABD509D36BD850414BDE46C1ABD9661ED3D394BD33A0789623C2873BE3D8CA602BC820E1DBCCD3148BC0F7138BD18274D3C90B52D3D6514D5BDBCB1DE3D726AC6BC54D8963DA6014A3DF009973D156F523C9917343D26EEA53D1FEE523D06B6B1BC00F0CB3C2CA96E3D46AFE33C1A605E3D2D8EDB3CB744B4BD8F27F3BCAF83D43C065E51BC51ABBDBD0E44C63CF21343BD6809073D802F603DE40693BD52E228BD2F5630BDD134E83CF87A173DB688FFBD86A283BD6E08F4BCFB97CA8923867C3C05B880BD319B84BDED2087BDD629A53CD0A9A43CB12082BCC682D0BC44C3B83C5A2D163C670F20BC667D95BC72628D3CB35243BD2450C73DD0D583BCAB5E1EBD9546E63C31F9C3BCB80E34BD3363B1BD5D625E3CAF46373A7D2FA73C146449BD310E713D3213EBBCECF38ABD4849233ED7FA92BCF1B05FBD3B77B03C0716FA3C8A8D833CCAC46D3DF893143D339B213D513713BC5044B23CE42669BD0301B1BDA402043DB3F7D2BD5B79B83CE6AD7BBDA5BE113D69DC1BBC1126D5BCB250623D456504BDC92954BDF5DF1F3C9E99A7BD3D7760BD927786BC639B52BD132C3B3D51DF343CFC28203DB6830A3B77DB01BD0135EEBCE0F91A3DC8446B3C713588BD9647AEBB5F269ABC202226BD025F3C3DF79960BDE2EF593D77F03B3DC962943D7AE607BD053A1B3DB4CD8ABA6FAA0E3DAE1A76BCF6338C3DC0EADD3D402D1FBD7B16363DEBF65CBCE986C8BC9853A73DA216353DD221DABC4AD52C3D5769CDBCFC6896BDBA2B9C3C647FDABC4B742BBD792259BD9225F13C09E38609AD87A93CA4863D3D2834B4BCB596523D6C75ADBBF753143C1A263DBD5249B83DB676CC3DF3BB033B5AC8F3BD79DE473D8AC1A83D790BF93C603D223D6FB2BFBDF22B893D21E9D63D6C92983DD3C320BDBAD47ABD6E2E093DE24065BD055D743C555F5CBD079D6D3D8D16313DDD4D5C3DA2F5D9BD56FA983CC2DFFE39898777BDFE43D8BD9A04AC3C07E3A4BCE7BEA23C9E12003E52EFB83DDBA6EEBC827DA8BCD014BBBA7D81C2BCDE8AD93DAC63C43D0A17333C0FB595390D6882BDF7791BBD1CC5363D7B6F7EBC2BAA3DBDFD909B3B96CB53BD508D213D517498BD3B36083C3725D6BCC98D713D03CE133DFC581DBD529F803D7C1D2C3DFC63A3BD1AD6F93DDF2A6BBDE4C1533DFC3A04BD428C13BD9AC969BDFEE3603D28D8B2BD2EA9063D247F583DC78579BC0B344ABD123BD6BC168BED3CFC1FE23DAA16AB3D2E494ABC342868BD4B139E3BB445BFBCFC6B0FBDBE44EABC0D851EBDAA18FC3D257E6CBB285F5BBD55BD0B3D1F3E063DC4ACABBCB9C2623D6CC586BDF5B139BD844170B26F404D3C31E94A3D8A00CABC935297BCDAF9373D1CF2D7BC93CDA6BC9A9D633DE01C39BD4FBC8D3DFEDB863D98DE3ABDA23093BD6D4972BCA6F0AFBD1E2D8E3CF2CD693C79FB583C3C10E5BCE230A6BC521209BC499E983D74F11F3B65980F3D147FA93B5E44913DC75C653D749D7F3D5CB14B3C386992BDA65B9EBC2123FD3C3628623DC77A55BD7734CD3C6F1703BD3B4789BD0953F3BC513C553C3CE41F3CD62CC3BCA27A62BDD72EDA3CAA8F8EBC96F5613DD399593B6DD1CCBD7549FDBB2329DFBC105188BD252DB63C1C1ED13CCC5073BDFF4AB9BC61FFBC3C4DBA22BDD51DB63DCC347A3CC61B993CF974973DD9338CBCF9B5B1BD7AB553BD74F6EA3C');
INSERT INTO vectors VALUES (22, X'F3154B3C3CF5823CD655AEBC5086633B98BA78BD8A5A3C3DB78F7F3D11E3B83BEB23873D7307753D1EF5A2BD12818ABD89BDBEBB3376C7BCCC829ABDA5D0A0BD94EE8E3D46E0B1BD243700BD6DA449BD92D020BD1BC427BC721169BD58D4DA3CFAD4A0BC45E26DBD8D01493C594DB5BB9B94943D8A6C633B00154FBBD591AD3C133D64BB3207093DBC279F3C539993BD4273013D41C05CBD06BCA9BDB4C06B3D931B443C2E85643CECBF65BD9EB6363DC15CB33DFC09F73C97AF33BD4D1A953D04402D3DA7C8953DBDC1A03D09C0E73C0FA7783C7B62E7BC418D943CF399D63B1C1CBABD057B5EBCE601043D26B7B43D260A2EBDA8EAA2BD8AB7F0BC4791B5BC321B14BD875F10BDC9829CBCF805C13C1B697C3D0D670BBD1D72C3BB26D1BC3DA0341C3DF77F9CBD620F8F3CCEC30A3D04F1533D9A4430BD308745BDAF34DF3BD0CA3ABD509D36BD850414BDE46C1ABD9661ED3D394BD33A0789623C2873BE3D8CA602BC820E1DBCCD3148BC0F7138BD18274D3C90B52D3D6514D5BDBCB1DE3D726AC6BC54D8963DA6014A3DF009973D156F523C9917343D26EEA53D1FEE523D06B6B1BC00F0CB3C2CA96E3D46AFE33C1A605E3D2D8EDB3CB744B4BD8F27F3BCAF83D43C065E51BC51ABBDBD0E44C63CF21343BD6809073D802F603DE40693BD52E228BD2F5630BDD134E83CF87A173DB688FFBD86A283BD6E08F4BCFB97CA8923867C3C05B880BD319B84BDED2087BDD629A53CD0A9A43CB12082BCC682D0BC44C3B83C5A2D163C670F20BC667D95BC72628D3CB35243BD2450C73DD0D583BCAB5E1EBD9546E63C31F9C3BCB80E34BD3363B1BD5D625E3CAF46373A7D2FA73C146449BD310E713D3213EBBCECF38ABD4849233ED7FA92BCF1B05FBD3B77B03C0716FA3C8A8D833CCAC46D3DF893143D339B213D513713BC5044B23CE42669BD0301B1BDA402043DB3F7D2BD5B79B83CE6AD7BBDA5BE113D69DC1BBC1126D5BCB250623D456504BDC92954BDF5DF1F3C9E99A7BD3D7760BD927786BC639B52BD132C3B3D51DF343CFC28203DB6830A3B77DB01BD0135EEBCE0F91A3DC8446B3C713588BD9647AEBB5F269ABC202226BD025F3C3DF79960BDE2EF593D77F03B3DC962943D7AE607BD053A1B3DB4CD8ABA6FAA0E3DAE1A76BCF6338C3DC0EADD3D402D1FBD7B16363DEBF65CBCE986C8BC9853A73DA216353DD221DABC4AD52C3D5769CDBCFC6896BDBA2B9C3C647FDABC4B742BBD792259BD9225F13C09E38609AD87A93CA4863D3D2834B4BCB596523D6C75ADBBF753143C1A263DBD5249B83DB676CC3DF3BB033B5AC8F3BD79DE473D8AC1A83D790BF93C603D223D6FB2BFBDF22B893D21E9D63D6C92983DD3C320BDBAD47ABD6E2E093DE24065BD055D743C555F5CBD079D6D3D8D16313DDD4D5C3DA2F5D9BD56FA983CC2DFFE39898777BDFE43D8BD9A04AC3C07E3A4BCE7BEA23C9E12003E52EFB83DDBA6EEBC827DA8BCD014BBBA7D81C2BCDE8AD93DAC63C43D0A17333C0FB595390D6882BDF7791BBD1CC5363D7B6F7EBC2BAA3DBDFD909B3B96CB53BD508D213D517498BD3B36083C3725D6BCC98D713D03CE133DFC581DBD529F803D7C1D2C3DFC63A3BD1AD6F93DDF2A6BBDE4C1533DFC3A04BD428C13BD9AC969BDFEE3603D28D8B2BD2EA9063D247F583DC78579BC0B344ABD123BD6BC168BED3CFC1FE23DAA16AB3D2E494ABC342868BD4B139E3BB445BFBCFC6B0FBDBE44EABC0D851EBDAA18FC3D257E6CBB285F5BBD55BD0B3D1F3E063DC4ACABBCB9C2623D6CC586BDF5B139BD844170B26F404D3C31E94A3D8A00CABC935297BCDAF9373D1CF2D7BC93CDA6BC9A9D633DE01C39BD4FBC8D3DFEDB863D98DE3ABDA23093BD6D4972BCA6F0AFBD1E2D8E3CF2CD693C79FB583C3C10E5BCE230A6BC521209BC499E983D74F11F3B65980F3D147FA93B5E44913DC75C653D749D7F3D5CB14B3C386992BDA65B9EBC2123FD3C3628623DC77A55BD7734CD3C6F1703BD3B4789BD0953F3BC513C553C3CE41F3CD62CC3BCA27A62BDD72EDA3CAA8F8EBC96F5613DD399593B6DD1CCBD7549FDBB2329DFBC105188BD252DB63C1C1ED13CCC5073BDFF4AB9BC61FFBC3C4DBA22BDD51DB63DCC347A3CC61B993CF974973DD9338CBCF9B5B1BD7AB553BD74F6EA3C');
INSERT INTO vectors VALUES (25, X'F3154B3C3CF5823CD655AEBC5086633B98BA78BD8A5A3C3DB78F7F3D11E3B83BEB23873D7307753D1EF5A2BD12818ABD89BDBEBB3376C7BCCC829ABDA5D0A0BD94EE8E3D46E0B1BD243700BD6DA449BD92D020BD1BC427BC721169BD58D4DA3CFAD4A0BC45E26DBD8D01493C594DB5BB9B94943D8A6C633B00154FBBD591AD3C133D64BB3207093DBC279F3C539993BD4273013D41C05CBD06BCA9BDB4C06B3D931B443C2E85643CECBF65BD9EB6363DC15CB33DFC09F73C97AF33BD4D1A953D04402D3DA7C8953DBDC1A03D09C0E73C0FA7783C7B62E7BC418D943CF399D63B1C1CBABD057B5EBCE601043D26B7B43D260A2EBDA8EAA2BD8AB7F0BC4791B5BC321B14BD875F10BDC9829CBCF805C13C1B697C3D0D670BBD1D72C3BB26D1BC3DA0341C3DF77F9CBD620F8F3CCEC30A3D04F1533D9A4430BD308745BDAF34DF3BD0CA3ABD509D36BD850414BDE46C1ABD9661ED3D394BD33A0789623C2873BE3D8CA602BC820E1DBCCD3148BC0F7138BD18274D3C90B52D3D6514D5BDBCB1DE3D726AC6BC54D8963DA6014A3DF009973D156F523C9917343D26EEA53D1FEE523D06B6B1BC00F0CB3C2CA96E3D46AFE33C1A605E3D2D8EDB3CB744B4BD8F27F3BCAF83D43C065E51BC51ABBDBD0E44C63CF21343BD6809073D802F603DE40693BD52E228BD2F5630BDD134E83CF87A173DB688FFBD86A283BD6E08F4BCFB97CA8923867C3C05B880BD319B84BDED2087BDD629A53CD0A9A43CB12082BCC682D0BC44C3B83C5A2D163C670F20BC667D95BC72628D3CB35243BD2450C73DD0D583BCAB5E1EBD9546E63C31F9C3BCB80E34BD3363B1BD5D625E3CAF46373A7D2FA73C146449BD310E713D3213EBBCECF38ABD4849233ED7FA92BCF1B05FBD3B77B03C0716FA3C8A8D833CCAC46D3DF893143D339B213D513713BC5044B23CE42669BD0301B1BDA402043DB3F7D2BD5B79B83CE6AD7BBDA5BE113D69DC1BBC1126D5BCB250623D456504BDC92954BDF5DF1F3C9E99A7BD3D7760BD927786BC639B52BD132C3B3D51DF343CFC28203DB6830A3B77DB01BD0135EEBCE0F91A3DC8446B3C713588BD9647AEBB5F269ABC202226BD025F3C3DF79960BDE2EF593D77F03B3DC962943D7AE607BD053A1B3DB4CD8ABA6FAA0E3DAE1A76BCF6338C3DC0EADD3D402D1FBD7B16363DEBF65CBCE986C8BC9853A73DA216353DD221DABC4AD52C3D5769CDBCFC6896BDBA2B9C3C647FDABC4B742BBD792259BD9225F13C09E38609AD87A93CA4863D3D2834B4BCB596523D6C75ADBBF753143C1A263DBD5249B83DB676CC3DF3BB033B5AC8F3BD79DE473D8AC1A83D790BF93C603D223D6FB2BFBDF22B893D21E9D63D6C92983DD3C320BDBAD47ABD6E2E093DE24065BD055D743C555F5CBD079D6D3D8D16313DDD4D5C3DA2F5D9BD56FA983CC2DFFE39898777BDFE43D8BD9A04AC3C07E3A4BCE7BEA23C9E12003E52EFB83DDBA6EEBC827DA8BCD014BBBA7D81C2BCDE8AD93DAC63C43D0A17333C0FB595390D6882BDF7791BBD1CC5363D7B6F7EBC2BAA3DBDFD909B3B96CB53BD508D213D517498BD3B36083C3725D6BCC98D713D03CE133DFC581DBD529F803D7C1D2C3DFC63A3BD1AD6F93DDF2A6BBDE4C1533DFC3A04BD428C13BD9AC969BDFEE3603D28D8B2BD2EA9063D247F583DC78579BC0B344ABD123BD6BC168BED3CFC1FE23DAA16AB3D2E494ABC342868BD4B139E3BB445BFBCFC6B0FBDBE44EABC0D851EBDAA18FC3D257E6CBB285F5BBD55BD0B3D1F3E063DC4ACABBCB9C2623D6CC586BDF5B139BD844170B26F404D3C31E94A3D8A00CABC935297BCDAF9373D1CF2D7BC93CDA6BC9A9D633DE01C39BD4FBC8D3DFEDB863D98DE3ABDA23093BD6D4972BCA6F0AFBD1E2D8E3CF2CD693C79FB583C3C10E5BCE230A6BC521209BC499E983D74F11F3B65980F3D147FA93B5E44913DC75C653D749D7F3D5CB14B3C386992BDA65B9EBC2123FD3C3628623DC77A55BD7734CD3C6F1703BD3B4789BD0953F3BC513C553C3CE41F3CD62CC3BCA27A62BDD72EDA3CAA8F8EBC96F5613DD399593B6DD1CCBD7549FDBB2329DFBC105188BD252DB63C1C1ED13CCC5073BDFF4AB9BC61FFBC3C4DBA22BDD51DB63DCC347A3CC61B993CF974973DD9338CBCF9B5B1BD7AB553BD74F6EA3C');
INSERT INTO vectors VALUES (28, X'F3154B3C3CF5823CD655AEBC5086633B98BA78BD8A5A3C3DB78F7F3D11E3B83BEB23873D7307753D1EF5A2BD12818ABD89BDBEBB3376C7BCCC829ABDA5D0A0BD94EE8E3D46E0B1BD243700BD6DA449BD92D020BD1BC427BC721169BD58D4DA3CFAD4A0BC45E26DBD8D01493C594DB5BB9B94943D8A6C633B00154FBBD591AD3C133D64BB3207093DBC279F3C539993BD4273013D41C05CBD06BCA9BDB4C06B3D931B443C2E85643CECBF65BD9EB6363DC15CB33DFC09F73C97AF33BD4D1A953D04402D3DA7C8953DBDC1A03D09C0E73C0FA7783C7B62E7BC418D943CF399D63B1C1CBABD057B5EBCE601043D26B7B43D260A2EBDA8EAA2BD8AB7F0BC4791B5BC321B14BD875F10BDC9829CBCF805C13C1B697C3D0D670BBD1D72C3BB26D1BC3DA0341C3DF77F9CBD620F8F3CCEC30A3D04F1533D9A4430BD308745BDAF34DF3BD0CA3ABD509D36BD850414BDE46C1ABD9661ED3D394BD33A0789623C2873BE3D8CA602BC820E1DBCCD3148BC0F7138BD18274D3C90B52D3D6514D5BDBCB1DE3D726AC6BC54D8963DA6014A3DF009973D156F523C9917343D26EEA53D1FEE523D06B6B1BC00F0CB3C2CA96E3D46AFE33C1A605E3D2D8EDB3CB744B4BD8F27F3BCAF83D43C065E51BC51ABBDBD0E44C63CF21343BD6809073D802F603DE40693BD52E228BD2F5630BDD134E83CF87A173DB688FFBD86A283BD6E08F4BCFB97CA8923867C3C05B880BD319B84BDED2087BDD629A53CD0A9A43CB12082BCC682D0BC44C3B83C5A2D163C670F20BC667D95BC72628D3CB35243BD2450C73DD0D583BCAB5E1EBD9546E63C31F9C3BCB80E34BD3363B1BD5D625E3CAF46373A7D2FA73C146449BD310E713D3213EBBCECF38ABD4849233ED7FA92BCF1B05FBD3B77B03C0716FA3C8A8D833CCAC46D3DF893143D339B213D513713BC5044B23CE42669BD0301B1BDA402043DB3F7D2BD5B79B83CE6AD7BBDA5BE113D69DC1BBC1126D5BCB250623D456504BDC92954BDF5DF1F3C9E99A7BD3D7760BD927786BC639B52BD132C3B3D51DF343CFC28203DB6830A3B77DB01BD0135EEBCE0F91A3DC8446B3C713588BD9647AEBB5F269ABC202226BD025F3C3DF79960BDE2EF593D77F03B3DC962943D7AE607BD053A1B3DB4CD8ABA6FAA0E3DAE1A76BCF6338C3DC0EADD3D402D1FBD7B16363DEBF65CBCE986C8BC9853A73DA216353DD221DABC4AD52C3D5769CDBCFC6896BDBA2B9C3C647FDABC4B742BBD792259BD9225F13C09E38609AD87A93CA4863D3D2834B4BCB596523D6C75ADBBF753143C1A263DBD5249B83DB676CC3DF3BB033B5AC8F3BD79DE473D8AC1A83D790BF93C603D223D6FB2BFBDF22B893D21E9D63D6C92983DD3C320BDBAD47ABD6E2E093DE24065BD055D743C555F5CBD079D6D3D8D16313DDD4D5C3DA2F5D9BD56FA983CC2DFFE39898777BDFE43D8BD9A04AC3C07E3A4BCE7BEA23C9E12003E52EFB83DDBA6EEBC827DA8BCD014BBBA7D81C2BCDE8AD93DAC63C43D0A17333C0FB595390D6882BDF7791BBD1CC5363D7B6F7EBC2BAA3DBDFD909B3B96CB53BD508D213D517498BD3B36083C3725D6BCC98D713D03CE133DFC581DBD529F803D7C1D2C3DFC63A3BD1AD6F93DDF2A6BBDE4C1533DFC3A04BD428C13BD9AC969BDFEE3603D28D8B2BD2EA9063D247F583DC78579BC0B344ABD123BD6BC168BED3CFC1FE23DAA16AB3D2E494ABC342868BD4B139E3BB445BFBCFC6B0FBDBE44EABC0D851EBDAA18FC3D257E6CBB285F5BBD55BD0B3D1F3E063DC4ACABBCB9C2623D6CC586BDF5B139BD844170B26F404D3C31E94A3D8A00CABC935297BCDAF9373D1CF2D7BC93CDA6BC9A9D633DE01C39BD4FBC8D3DFEDB863D98DE3ABDA23093BD6D4972BCA6F0AFBD1E2D8E3CF2CD693C79FB583C3C10E5BCE230A6BC521209BC499E983D74F11F3B65980F3D147FA93B5E44913DC75C653D749D7F3D5CB14B3C386992BDA65B9EBC2123FD3C3628623DC77A55BD7734CD3C6F1703BD3B4789BD0953F3BC513C553C3CE41F3CD62CC3BCA27A62BDD72EDA3CAA8F8EBC96F5613DD399593B6DD1CCBD7549FDBB2329DFBC105188BD252DB63C1C1ED13CCC5073BDFF4AB9BC61FFBC3C4DBA22BDD51DB63DCC347A3CC61B993CF974973DD9338CBCF9B5B1BD7AB553BD74F6EA3C');
INSERT INTO vectors VALUES (39, X'2151D7BBB490603D65DF01BD81D1353DF7A5943C8578843C30B9FD3D89F7D03B4B618DBD32A4153D81BE53BCEE2669BDE9DAA7BCCBBF4EBA699F43BD2A05DB3D19169D3CA2CDB0BC96AE83BDB50688BD3E15BFBCD29EF0BC0DFB993C82ABF03ABE9BE5BC7380E83CD93A23BD19A21D3DF939203DD36495BD336A49BDC3A1913D92A5EBBCC1B079BC0889BD3CAA6E25BDD294143B9889D83CFCBE303CB2DBDD3C387786BD5E3C04BDD6FF2A3D025390BBD3096CBD9D7D803DBE4C9D3DA3309D3A652C37BDF52670BD56609D3D3391793C37DF9BBDFC4D433D43C1E83BA76DC2BCBF5EF6BCA8D7FDBB1669573DE2D4BF3C389CCEBD0FE58F3C276C80BD07EE603D670FC63D1F666D3C152DB4BCA5E691BDFB732DBCDA7FAABD76E2873D9622793C919B1A3C85934EBC73DF0BBDCCCD413D2E02E83D8F4EED3C3130B8BD42C91EBD787AE2BD6216613DC61C703B54EBB13CF8AE0F3CAD83C23D8791DBBC6E563A3DC6288FBD4044B93B159D78BD5627903D452423BD06EA1B3D749D6ABC6340A93CBDD6E43D7EC6333D1FCA023DB3259F3CDAE2903D67B123B9E13A8DBD6DDC9CBDD6B1BDBDE85F74BDEB3B8A3B62D1B33DB647193D7DBA96BCFBECA33BA93DD4BCB7AF7C3BC4A957BD9C6658BB48DA9B3C0FB6623D178956BD9741AABDF9894A3D7E92523D73146EBC0AD7ABBCD6BC213D66E559BD12735ABD43D8103D3B42FE896BB416BC285C6EBC8781223DEF88B23CDB7A3D3DDB5B2B3DFF3CDCBD203B38BD29E7E8BCD624933D60FC0B3BF90A903DF84F82BDACF59DBCBFA5D8BC5A10453B9599C8BCF6336CBD29FC45BD716C9FBD4CFCB6BD2462DC3D9079803CC6660F3D35C4E63AD0C829BC3906B93D31DE1A3CFAABD33BC58CCDBCE962FB3D9C3CCA3C58A332BC2AA96C3CECB9F7BCD3120C3D6BEDCABCC37A453D91BEE6BC2629803D0097E0BC51D8503C7072663C9721943CCAB1203DD85E80BDFCDCCA3C0D3280BD0A17CBBC4273FAB9C5A49CBC440E9F3C138A4B3DFA94293D2957303DDFB5523D01CAC53DCD8108BD281CEE3C3545993C524EEBBCE35BB53D3738C6BC5CDDA83CD78ECEBC56850D3CC42D9CBCA922303CB964463D55BD9BBD04F63BBC1AF715BC37798D3C4E22F6BCC89885BD47292ABC763E7DBC9B3CA6BC869BB83BD418383DA1F76ABD27FF98BD0A5B75BDF7024DBD604820BEA6225C3C271C813CC7AA773C7100DF3CD8021CBD78B072BD39BD90BC027A1B3D1887ABBDCEF266BB8EE3B309DD5B9ABCACD126BDCFDD9BBC60214F3DE66DBA3D3D24A1BDAB11F13D8F31663CFAE3FBBCAD84743DA744C63D9242FB3B83EA293CB2B0A73DD25CB73C088C693DFE62363B947F083E2762093DC8F5263D6A102CBE3527BE3D8A79ECBD5B3987BC2B409EBD76E4BF3DA7016CBCC02485BDC86E99BC531A88BD03A289BC1E3AA53C22B68DBC7219A8BCC50F4DBC2B73CCBC81C0B43D2F5EA2BC1D9639BD7AD56D3BD88BE93CC5BD4FBD8092983DCA8A4F3D0BBDD5BC20AD1C3DE9FAB839A81428BD2A572ABDE84E6C3DA824A13D5DBF143D84100BBD8AEC7BBCFE66A23D4D2857BDD51091BD6CF6BE3D5BD78CBDD44B8E3D3685673D4F38893D2D6424BBBF90CDBAD0EBD03C1C7BBE3C993379BD0881CDBC6D6DBC3D7F081FBD837C843D014281BC9394FF3AD56B2CBDBA58BF3C6D97C8BDB707203D2B37713D33A3AFBCCE7E513B7B1AF0BD568164BC8257193D963FC23C565A923D2139373C2F41023C4FCF7EBB00580F3D1815BCBD43069EBCDAD82E3C131956B9B0E511BD70FE2FBD8A9760B213F1D7BB9B778C3C9888833DA5B4253DC5DBF6BCAD642BBD01BC023E0077083D88BA8DBD3C39903D2DF2FDBCBB82233D013A613D891D953CDFC5563B3FCC91BCD4C59DBD8F9A08BD52922C3DF0922C3DDE3CA839926B1C3DAD8312BBAA2C343D093640BDAD1379BC9B48013C7B0EBBBC2E0D173D3205A03D9092293CDDDA843D7417553C547CD5BD32498D3BBACFF2BCEB5417BD6911323DA2F405BD2806B4BDAEA68CBD811C4E3D7433133D6D0948BC0EDCF53C8A0D74BD0CF3AFBD0D2FBB3C6767783B8F924CBDF51E2C3D283AD43B68B50B3D212DF6BC0F054D3D304FC8BC55E73F3DA4CF523DBBC37DBDC0180CBD198B8B3DEE5D9ABD99AA81BC47426ABD');
INSERT INTO vectors VALUES (53, X'5E72623D6C60B53B141F20BD2A8C613CE32E11BCD48C3D3DE24C723D1ABF323DD79F1B3DAABEBF3DABA88ABD406CD4BCA0D43F3B3710373DF73154BC2D690FBDE8C1DD3C7DA690BD1BBB61BD3EBEEFBC1259A0BD73B0C6BCE2A3B0BDAAF9713D35A8D7BCF9C376BCD5CBA2BBA9A963BC67CEA23CEC0EB9BBB7CB6BBD67E4E1B8ADB665BCBBB5213DF52B713C158B8FBD815C8B3BCB6E4EBD4E6B36BDE9B12E3DBEBD313C79530C3C180091BD419CA63CA80E383D2C602E3C795A6DBCF52C6E3DE65D8F3D1607163DDBDC4F3D4418793D1B45663CE1C4B8BD59C16FBC7BC2443D88FE22BDA77B083D6109383DFFD5103DE7C6AABD2DD88CBDABA4E0BCA6F8CC3B1EB6DFBD83FD3DBDAF1050BC5511E93BCF3E693D5B09E73B9403DA3B641DCB3DDD5FAD3D2E1E67BD1435113D535FC13CAE9F503DF7C59CBDCAE409BD9044D93B34F408BDFFE713BE723CFEBCC2C064BC8FF5AD3D7358123CECC4733D7AC8BE3DD82BB1BCC31CDDBB50A1C43CE8E9A3BCF43F0D3D41D5E33C3D5BB3BDA329F13D4EC330BC4176703CD341793DF444CA3D0DEE063DD4947A3D5719163D8EB7833D48C1AD3CCC7AC6BB5AA7523DEE1F623D35632A3D0B5E7BBC97ED28BD8AB39ABC2563B63C77F212BCE224F6BD56E8533CB9721B3CD0C8B3BC172F8B3C12309EBD297088BB8F5E30BD9D9F8F3D6466AC3DE9F6FCBD1F6CCCBDA33F90BC69D3A2897F3595BCFE6BACBD716A44BDB49A0DBE1298633CEEEDD33C26CBBABD2B7C4ABDB2C08DBB2611153D225F4EBDB33194BC65C5C03C21A71DBDA5A5AC3D36EF58BDE5DE3DBCE4C23F3B3D7DA6BCDE039FBDFBFDBBBD43FF15BB61CD473C0010A2BAF68130BC4BCF783D82A6913CF07712BD85BBFE3DBD4F90BC5D1062BD571B1C3DD44CAABCDFDC633D9E9D563CE691673DCD2A8BB9D60F33BBA02D643CE4B160BDBC567BBD6A55C83B76D301BE5FF0E83C2D4843BD8088A33D0ACB85BC310324BDCCFD203C1A3318BD8B5EA2BD580C583DCD7440BDCB2550BD2E2981BD29FE20BDC4A0F43C2F3118BC2D7AC63CCC6D9BBCBA0C71BD482B093C04FA1E3DBF54093DA7DC72BD2230913C3F5F3FBD879687BD4E32683CAE95B0BC960DC33D92ED863D034FAF3D658CF5BC29A3EA3C5640183CF218573D45C1133C4450963DCFA1763D3F753EBC4C9B4B3D1E35EF3C9B858B3C2B9DB83D97FB5C3D395145BD4AEFB93CFC36233C084A3CBD0854D03B0D71F63A254EA2BCEA7619BC6D1FFC3CC5EE79095F27033D2507BE3DF0DF82BB0DD0C7BB89C0F5BC5EB8E73CABBB74BCBC2FA33D83B4C43D0F39F53CD3A59EBDAE7CC23D20F22F3D8885CA3B9E319BBC6A31D0BDB9B3793D086E503D8EB99A3D7786F8BC0E83ABBD57C2BB3C5BC3B6BD001A8DBC6D62BA3C9A4D033DA60A923D286F0C3D13C8FDBD05EF32BCDA02B23C11C769BD46F0553C3BE689BADE33A2BC5390D03C189DB13D8D51A93DE03817BD1706563C07D76CBD65FC77BCD74C0E3EE5127EBCA400C33D13599EBBEEA716BD36484E3C9418233D408236BDF55B4ABD539330BA18A9A2BC6A98E33C9CB787BDEA2E063D9D3F0FBDFB97633D425A883C45354FBD2BC0E73CD9168B3D2AC256BD22D4EE3DDC1518BC1087263D8354EBBB2A6CBBBD63539FBC71D0D93CF7467BBD20A50EBD994A3C3D6FF8553D4C68AF3B9B345EBDECDBE1BBC5DD053E9DC6BA3D2DB5BF3C09FC3E3D44ABE73C5048173BDF2EB3BCA58848BDDFA548BDD76575BB59D0773CFEFE96BD56DB8F3CEC27843BBAA99E3C296F253D6AA23ABD808322BD14D738B2F762C53BF7B7093DD90508BD65DC6C3DB990AF3CBF5D76BD4618E8BC1326A93D194E20BDC736213DB8B6A93C52C924BD12B990BD97120B3C0095ABBD5773933CC86BE9BCCA22DA3B7845943CA79290BC18231D3DCF65AB3D4FF5B63CFCAC2A3D54B5063C262CB53D7349943BE43D9B3DFAD75F3C9104FEBC54C007BD2F38DC3CCEFC633DC6FBBDBC8ACEAD3DC3EFAEBD6F45B8BDB6CA4ABCD3A3143C199A5839F137633BF3DC38BDFADFD4B863B1DBBCF87BC03DBE5E993C49261EBDEE13483D5E4E2DBB0840DCBD06CDEEBB51AF823DF7C79CBDB8D793BB181CA1BC627C81BDE1ACC93C460D213D9FE0F3BCA37F2B3D7531D9BBCB9AC2BD16E965BD061C973C');
DELETE FROM advice;
DELETE FROM proposals;
DELETE FROM spot_checks;
DELETE FROM searches;
DELETE FROM settings;
INSERT INTO settings VALUES ('last_chat', '5');
INSERT INTO settings VALUES ('placed_through', '5');
INSERT INTO settings VALUES ('reshapings', '2');
DELETE FROM fits;
INSERT INTO fits VALUES (2, 1, '', 1, 'sentence-transformers/all-MiniLM-L6-v2', 11, X'');
DELETE FROM parts;
DELETE FROM rounds;
DELETE FROM beliefs;
INSERT INTO beliefs VALUES (1, 0, '{"kind":"fact","text":44,"topic":46,"source":45,"is_owners":true,"when":{"at":1772442000000,"offset":0},"status":"superseded","superseded_by":2,"evidence":[{"source":45,"weight":2.5,"times":1,"at":1772442000000,"said":44}]}', 0);
INSERT INTO beliefs VALUES (2, 1, '{"kind":"fact","text":47,"topic":46,"source":45,"is_owners":true,"when":{"at":1772442000000,"offset":0},"status":"accepted","evidence":[{"source":45,"weight":2.5,"times":1,"at":1772442000000,"said":47}]}', 0);
INSERT INTO beliefs VALUES (3, 1, '{"kind":"observation","text":48,"topic":50,"source":49,"is_owners":false,"when":{"at":1772442000000,"offset":0},"status":"likely","evidence":[{"source":49,"weight":1.4,"times":1,"at":1772442000000,"said":48}]}', 0);
DELETE FROM observations;
INSERT INTO observations VALUES (1, 1, '{"text":48,"source":49,"when":{"at":1772442000000,"offset":0},"received":1772442000000,"trust":0.7,"sign":51}');
DELETE FROM series;
INSERT INTO series VALUES (1, 1, '{"topic":50,"count":0,"mean":0.0,"variance":0.0,"last":[51,1772442000000],"words":[48,1772442000000]}');
DELETE FROM predictions;
DELETE FROM goals;
INSERT INTO goals VALUES (1, 1, '{"text":52,"priority":0.6,"deadline":null,"percent":0,"blocker":null,"status":"open","progressed_at":1772442000000,"told":[]}');
DELETE FROM questions;
DELETE FROM actions;
DELETE FROM notifications;
DELETE FROM episodes;
INSERT INTO episodes VALUES (1, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Taught 10 new examples.","texts":[]}}');
INSERT INTO episodes VALUES (2, 1, '{"at":1772442000000,"actor":null,"line":{"pattern":"Learned or revised method 1.","texts":[]}}');
INSERT INTO episodes VALUES (3, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Marked the answer to request 5 wrong, and gave the right one.","texts":[]}}');
INSERT INTO episodes VALUES (4, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Remembered “{}”","texts":[44]}}');
INSERT INTO episodes VALUES (5, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"“{}” replaced “{}”","texts":[47,44]}}');
INSERT INTO episodes VALUES (6, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Set the goal “{}”.","texts":[52]}}');
INSERT INTO episodes VALUES (7, 1, '{"at":1772442000000,"actor":"owner","line":{"pattern":"Ran “promote” on space 1.","texts":[]}}');
INSERT INTO episodes VALUES (8, 1, '{"at":1772442000000,"actor":null,"line":{"pattern":"Took stock: methods that answer went from 0 to 1, and facts from 0 to 1. Meanwhile 1 of 2 requests needed no model.","texts":[]}}');
DELETE FROM expansions;
DELETE FROM belief_uses;
DELETE FROM reliances;
DELETE FROM recallable;
INSERT INTO recallable VALUES (2, 1, 1);
INSERT INTO recallable VALUES (3, 0, 1);
DELETE FROM belief_words_data;
INSERT INTO belief_words_data VALUES (1, X'0206');
INSERT INTO belief_words_data VALUES (10, X'00000000FF0000010103040003010101010101010102010102020000010301010303000001');
INSERT INTO belief_words_data VALUES (137438953473, X'0000001807306C6164646572010202010473686564010203040B');
INSERT INTO belief_words_data VALUES (274877906945, X'000000220630617474696302020201066C616464657202020301046D6F7665020204040A0B');
INSERT INTO belief_words_data VALUES (412316860417, X'0000001F05306261636B0302020104646F6F7203020301046F70656E030204040909');
INSERT INTO belief_words_data VALUES (9007336693694464, X'04000000000000010000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
DELETE FROM belief_words_idx;
INSERT INTO belief_words_idx VALUES (1, X'', 2);
INSERT INTO belief_words_idx VALUES (2, X'', 2);
INSERT INTO belief_words_idx VALUES (3, X'', 2);
DELETE FROM belief_words_docsize;
INSERT INTO belief_words_docsize VALUES (2, X'03', 2);
INSERT INTO belief_words_docsize VALUES (3, X'03', 3);
DELETE FROM belief_words_config;
INSERT INTO belief_words_config VALUES ('version', 4);
DELETE FROM belief_vectors;
INSERT INTO belief_vectors VALUES (2, 2, X'541B0A3C55408B3D9E778CBCC3D720BDDD3C073DD0275DBD6EF0FABCEEBE113D1214AEBCF0A4383DB43D0A3D919FF53CBCF7673DFBAB68BC093E73BC1EF03A3D4C1CB0BD1AFCE53B284D78BCD19E963B9A31C6BC1153483A27A4683CDA1ABF3CE5363A3DCEA5AF3D29E315BD0D01863DA74A6FBD915DC5BDFAB8C5BC50A5B6BC25F596BDA6B10DBDEE7E2C3D1CC44F3D0F885CBBE9806FBD6ABDCE3CEA5853BDB1E48A3D3B85A33D0B2E9B3B06E542BCA7295EBDBB7E9C3C8E80153DAD2D73BD0DE9AD3D5D650F3D58CB42BD5CB1603DD09A2CBCE6B4C33CB72DB63B4320F43D352AC13D820AEBBCB292373DDE5A15BC09776A3C63A7563C0BAE47BDCB414A3DD125993CF39B2CBD7BACA9BC7102FEBB6041893DA279473B95C6F23B9018F93B541AB23C212E883CF617AC3C7DA743BD4F69BC3D46FF1FBDECE5ED3D706C583D465C01BEA111F6BCB4B1F3BC9517003D9ED08D3C12E6113D521DA33D3CEEBD3DE4AA32BC5829F2BCCFAA9C3DF018E2BD75A7D9BC5B04303D5A56023D2DA3A4BDB5A5C2BDD0AC06BB023283BCD322BD3D727CE33C6215423C4189C13CE2E328BD130326BD6051E8BC91E7703DF22CD93DDBA323BCD6E987BC83E910BD3E947FBD47589E3D53C6B53D7FACBCBCDFF29B3BD8CD543DB542D3BC003D253CFBB63E3DE074993DE706933DD049013D6FF0A53D43B714BEA320353D41B23DBDBCF2078A71499E3CDC9BFA3C8A33203DED1A95BC30BA1A3EE3D8C33C6DB1ADBDF1E1EA3C3BFD493D9E74273DD8C0933C5DE7043D14C13CBD2DE367BD945C86BC837E70BCC442BEBC3AC28D3B187989BDA0C6C5BC7C3E0CBCC1D6FEBCD3DB61BCA29F343D3BC7523BC8B3713D84F287BC5FF5BDBCED7418BD02F0AD3C9C14653D0F2A36BB2120A63CC45C18BD9D22D33C7FDB2B3D790B193DFAF556BDBC58C9BD85B13EBC241A09BC2A249EBDC124533DF0E3FA3CA2D1963DC64B8BBB7C9F0B3DDD4E5C3D3F82ABBD70CE273C55C657BC09DE933C89F7263DC24D57BDC2FCA03BCCC7773C25B7543C7B0E01BD638F4A3DAC390F3DFBD99DBD51D160BB9EDA8E3C97EC383DDBF13E3C1372A5BDB78F903C43CB16BDFC14DB3AAD826FBDBEE2ECBCF84162BDCBCC093D3F736A3D287451BD28579C3C6A5DEEBDABAB80BDCF8B7FBD26B81ABE0745AA3D897B313C85B84BBD3442163D787F1D3EB47F72BDC41443BCB142BEBDB15D2CBD590C553DF5E0143D082EA8B9930A2A3BBA1EA3BDAFB614BC62C2A30992BE7A3A45C33ABD60FD883B38F2A9BDC0290B3DD05660BD3523C73B6950C1BC534A8ABB742F163D9C2EBFBC1F1BBA3C2D1CA53C4B38E7BBCA37D03D958D4A3C24F3423D4EFF263C7501273D32B7943BE31CAC3CDE504D3DE282FFBC74F6D73DFBC17B3C169AA1BA09D4053E283D003D2DDF193C86ADA4BD2E99F1BC746B80BDAC84DBBC88E621BD6FCAE93CB617CE3C5149EA3B43B824BD4ECB9BBB752D93BDE724A0BAC8D68B3C43E28F3DA3FADD3CFD49C93C78AD13BD31FE9CBB0CC6ABBD817C8BBD51EA2EBCB31DB2BD139C19BD0F236B3D670387BD0A3E2BBCB2FC5DBCA019C43CB07B8C3B3A9A163DE38352BC2ED1A3BDA9DDD73C292444BD6881A63D2F38E93CE8F125BDA32470BD817CAABD4F6CF6BD2FD3A7BC41FC123C3427F03C35CFABBC90D9B4BA106D263B68C990BD524DE4BC51CD963DA5FA73BC50E8ADBD2761A4B927A27DBCBE965A3C170C8EBD818D463C24F83FBD6455C43D88549F3C8E255E3B9766BABDEB6FB43B3EDF9D3C96AF8FBCFE1A7CBDCA8C7B3CB6BD88B21EA0CD3C45B6E53D4CC4E43C8D4FC13B8B975B3D13CF753DE6E3473D9C81D73D5C3CB9BC9C5C9FBCA46767BDCC31833D6A68B23D4EBF7F3D10B00F3DFF62EDBCEB03BFBC7AB6C4BCC5A6FEBB5298703DA46360BD49F3873D6CB9A0BB25BF923D42E833BD1882AABC5FA4B43B86979CBC7EFD743DFAC5BA3CEC65CA3CDCC24C3DA33431BDEE40AA3C38DB2DBEE37C1E3C0D338A3D07B0C2BCA213263C2C90FDBCF7E5B5BCD400863A84A756BBBD45F7BCD7EE00BD1E110C3D983D383C8A02F2BB8BE963BC41D119BCBDEC213DED9C5B3D01F436BCD9590C3D841BC23A59729DBDD74848BBB3268BBD6FF0A2BDDA1C473CB321C43D5F9DFC3BFED30EBE4F6793BC');
INSERT INTO belief_vectors VALUES (3, 3, X'CF9D023D51027BBA8C5E91BD1BFF143D196CE93C127A733DCFEA763A975A52BDF675283DCE6A363DD7CC583CE3E2EB3C642A473C3B14BABD96318F3AC05534BCDEAB53398FCF98BC5C39B7BC59B2AD3B5ECC8EBC48EBBC3CB754A23B9773E7BC46C1BCBDC3ACE83B95322A3DF43871BCF72606BD5AFB1CBDD6AE48BD8CD513BD66BF483CBAF766BDD78C103D7435DB3D1BD0123C40153D3C46A1883C07EF8CBD0C1509BB184382BCDAECD33893D66A3DF6B1B73B917FF23C78985C3D76A92EBD9D2B943DCCEDCABC711614BCB356713D4F5994BD1131A4BB3CB958BCDF8B373D8DC5873D55A13DBD244C84BDEBA6C2BC868A753D7E26B6BC02BA8BBD0C3879BC56F6E13C376CADBDE44D82BDE24583BD6444653BA5ECE2BDC34A163E04AC8D3BD8DFF93CB94AB4BC9DEBCC3B613F6FBD9CC567BD1D83C33C1A04613DB0A05A3C0320E83DD31EB7BD92AB50BDC009003DB111BDBB62FCBB3CAEF4BE3BE0B1083D720226BC8E3C7E3D756F30BAEE47D3BC04CF02BDCDEB893CDBABA4BD33E9E3BC4E9E3EBC556A703DF960903D9E7CCB3D41E6B9BCDA4731BBD6D7ED3D50928E3D1BBE6D3D74AD093D73CA9D3DE05EE63C42D7E0BC42BB98BDE7A21CBD2E631A3B6E55433D56FEC23D8991163D7A0517BD729480BBBEA9F1BC03328A3DB0F0D4BC150E8B3A4E443F3D57D3773CC31668BD9B85B03B2D2114BECA7C693CEC94E089798DB5BC80C2743DC9EA96BC51E2DFBC88BC5A3D9DDAA53DEBFB81BC62843B3C8A69FABC4BB9A23D2FEECDBCCB621FBD74B284BC481A3FBDA357BB3C6685E1BC7908583B6B38993D413344BD4E80D3BCB77D6A3DB107363CA11084BCAE2F073DB5A425BDBC2FAB3BC0C23A3DE18541BDDFFF0EBCF228FEBBE23D493D88EE723D97799B3DB1AA573C2367ADBDD7B0A7BB9DD60ABD136254BB00E4E5BCB842E8BD7338BABDBEAC99BC6F1B70BDDC25B63DA0D978BC53E276BD472ED93CC06D79BCDCAA5DBD798D753D62EC53BD77F7AABCB1E3E1BBCDA01FBBAF2B17BE0C1882BD6B79133D9D71BB3D45A723BD52531A3D7A606F3D7C59673D9642143D41D7AABC6913CDBB40879BBD9E1DA2BC3A43CFBC5AC96F3D8A176BBC723AA6BD341D20BDE44DBFBCD0865CBC0EAFACBC2F2C7A3D4EC60D3CAF990EBD85970D3D3B0487BD1497013CEB74853CC997343D8318973D1B0A6C3D727D4D3DDB9A95BD8E1858BD5DF1ED3C31D0DA3D7522ACBD33430ABDA423523DA24C833D58DF66BC95417F0995C6033CEF8EBE3BDE92B63C036391BDADB8473DC13A073C96D8E7BC3BA00E3D3A7D073DD08B8F3DF4E3C73DBA88A93C13A00E3E31327B3D3B57DD3C36E4133C60DF983DA129803D41A999BDA813EB3DD8383FBD6CCE88BC0D750EBD6786723C3D6706BDA218ACBC4C05913D28393F3DF6E142BDAB4CBABCC4C45ABD10A505BEA2C0393D2875FC3DE4721EBD7BFE4CBD2A3476BCDF1B5CBD4FBEAEBD968A0D3B0A4F953D12F7453DBF16B13C1807EE3C6AF4E6BCDA2D2D3DAD0731BD7123E5BC76E8AD3C4A763EBDB734673DC2216EBC6F8B893D018B88BD570AA53C4A0F4C3D7521B43CD84704BAA9D58F3DBEA9AF3CCECD10BC6BB4793DF426D73C5DE5D43B23A4CC3A6F447ABD4C41D8BC79FA1D3B782514BDA53099BD126D6C3D508232BC27417BBC73C61E3DBCB5A13C78DF973D864000BC595F26BEA7FC23BC1795DDBB23DF0EBCE96D8FBDFE5D25BD5B9600BD892276BC038BC6BD2129873DDD87183D5C16A3BC4E1B5F3D138132BDF12DD53DFD7A6F3DBEE835BD1B46C03C0EE197B2B3D415BB67B71DBDD12B0B3D95D339BD9FA0253D0BC2103CE981D03C72A6E5BC171961BC39CEBDBD09D2F7BBBA15303DC42CCFBCA6921C3D674E1ABD66088A3DF9F25DBDEB7763BDFF30E43C6F21E9BCC0E63BBC5C954BBB2A62AD3D86FF9B3D55D7D63822F9323CCB1DBBBD0C0641BCAB7D03BD44AC8B3D5FBDA63D8054BB3C8F621D3D1577903D130993BD8BB63C3D2D39C63CDC43573D7154B1BB7DEB3DBB0090263DB98F98BD963C31BD02F44CBCA271CBBD20132E3DDA28403D613BCA3C92DA83BDEACA8CBC1B9402BDA20BADBDC3CFF53BE7D21DBE5920733CA1B0103D8FB653BB950E5DBDAB152CBC8407413D1F1BB4BC56A4863DB9E0D4BBCD2B143A');
DELETE FROM edges;
DELETE FROM draws;
DELETE FROM dreams;
INSERT INTO dreams VALUES (1, 'whole', 1772442000000, 1, '[{"phase":0,"name":"place","changes":{"examples_placed":0,"requests_placed":0},"millis":112},{"phase":1,"name":"organize","changes":{"spaces_split_off":0,"spaces_merged":0,"members_moved":0,"edges_drawn":0,"spaces_suggested":0,"spaces_named":0},"millis":1},{"phase":2,"name":"learn","changes":{"methods_born":0,"methods_revised":0,"proposals":0,"advice":0,"spot_checks":0,"dissents":0},"millis":6},{"phase":3,"name":"prune","changes":{"examples_archived":7,"methods_demoted":0,"requests_dropped":0},"millis":0},{"phase":4,"name":"recheck","changes":{"methods_passed":1,"methods_retired":0},"millis":21},{"phase":5,"name":"compile","changes":{"methods_compiled":0},"millis":0},{"phase":6,"name":"transfer","changes":{"jobs_tried":0,"methods_transferred":0,"adaptations_asked":0},"millis":1}]');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('contexts', 1);
INSERT INTO sqlite_sequence VALUES ('examples', 11);
INSERT INTO sqlite_sequence VALUES ('events', 20);
INSERT INTO sqlite_sequence VALUES ('episodes', 8);
INSERT INTO sqlite_sequence VALUES ('methods', 1);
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
CREATE INDEX beliefs_by_text ON beliefs (text);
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
COMMIT;
