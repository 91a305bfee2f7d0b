-- Rounds now hold every reply to a request that offers tools. One to the user's own words has the result 'asked'.
-- The request may expire before its round does.
ALTER TABLE rounds ADD COLUMN request INTEGER;
ALTER TABLE rounds ADD COLUMN band INTEGER; -- as in `examples`
-- A verdict that a later one has overruled was kept as 'data', and nothing else of that kind was read.
UPDATE rounds SET result = 'replaced' WHERE model = '' AND result = 'data';
CREATE INDEX rounds_by_request ON rounds (request) WHERE request NOT NULL;

-- The context whose instructions these are an edit of, and whether its proof and approvals have passed on.
ALTER TABLE contexts ADD COLUMN parent INTEGER REFERENCES contexts;
ALTER TABLE contexts ADD COLUMN has_inherited INTEGER NOT NULL DEFAULT 0;

-- Commands and confirmations have a new layout. What imitations have proven stays.
INSERT OR REPLACE INTO settings SELECT 'must_relearn', 'yes' WHERE EXISTS (SELECT 1 FROM fits);
