ALTER TABLE contexts ADD COLUMN max_error REAL; -- NULL for the configured one

-- How the model was to sample, as JSON, with the ids of the stop sequences. NULL where the request set nothing.
ALTER TABLE requests ADD COLUMN sampling TEXT;
-- Earlier formats did not keep it, so those replies are never repeated.
UPDATE requests SET sampling = 'null' WHERE path = 'guided';
CREATE INDEX replies_by_conversation ON requests (conversation) WHERE path = 'guided';
ALTER TABLE calls ADD COLUMN probability REAL; -- of the reply, where the backend gave log probabilities
CREATE INDEX calls_by_context ON calls (context) WHERE purpose = 'answer';

-- For a model's reply, the band of doubt that its request was in when it came. NULL if no method had a guess.
ALTER TABLE examples ADD COLUMN band INTEGER;

-- What an audit's method and its answer owed before it, so that a slip's debt can be taken back.
ALTER TABLE spot_checks ADD COLUMN owed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE spot_checks ADD COLUMN answer_owed INTEGER NOT NULL DEFAULT 0;

ALTER TABLE imitations ADD COLUMN fruitful INTEGER NOT NULL DEFAULT 0; -- `observed` when it last had a code method

-- The checks of one model's fitted imitations in one context. Without its row, they are made again from the requests.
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

-- The requests on which the model and an imitation differed, and what asking again made of that.
CREATE TABLE disputes (
    request INTEGER PRIMARY KEY REFERENCES requests ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    context INTEGER NOT NULL,
    method INTEGER NOT NULL,
    answer INTEGER NOT NULL, -- a digest of the meaning of the method's answer
    calls INTEGER NOT NULL DEFAULT 0,
    errors REAL -- what the check counts as, or NULL while it is open
) STRICT;
CREATE INDEX open_disputes ON disputes (request) WHERE errors IS NULL;
CREATE INDEX disputes_by_context ON disputes (context);

-- What the owner was last told of an imitation.
CREATE TABLE announcements (
    method INTEGER PRIMARY KEY, -- from `methods` or `parts`
    state TEXT NOT NULL
) STRICT;

DELETE FROM settings WHERE name = 'replies_since_survey';
INSERT INTO settings SELECT 'learned_through_call', value FROM settings WHERE name = 'gathered_through_call';

-- Forms have a new layout, and imitations are proven from the stored requests in their order.
DELETE FROM fits;
INSERT OR REPLACE INTO settings SELECT 'must_relearn', 'yes' WHERE EXISTS (SELECT 1 FROM examples);
