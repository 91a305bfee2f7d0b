-- The label and record methods of one context, fitted to its verified examples or to one model's replies.
-- A fit holds words of its examples. It is derived, and is made again if its row is deleted.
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

-- One method of a fit. Its id is from the sequence of `methods`, and it outlasts refits.
CREATE TABLE parts (
    method INTEGER PRIMARY KEY,
    context INTEGER NOT NULL REFERENCES contexts,
    model TEXT NOT NULL,
    key TEXT NOT NULL,
    steering TEXT NOT NULL,
    UNIQUE (context, model, key)
) STRICT;

-- A command, its call and the tool's result, and the reply that followed.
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
CREATE INDEX rounds_by_context ON rounds (context, model);
CREATE INDEX rounds_by_conversation ON rounds (conversation);

CREATE INDEX requests_by_method ON requests (method) WHERE method IS NOT NULL;

-- Long texts were embedded by their start alone.
UPDATE examples SET space = NULL WHERE input IN (SELECT id FROM texts WHERE octet_length(body) > 400);
DELETE FROM vectors WHERE input IN (SELECT id FROM texts WHERE octet_length(body) > 400);

INSERT INTO settings SELECT 'must_relearn', 'yes' WHERE EXISTS (SELECT 1 FROM examples);
