-- What the checks of each method show of the parts of requests that it does not read. It holds digests, and no text.
CREATE TABLE coverage (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- another at each change
    method INTEGER NOT NULL UNIQUE, -- from `methods` or `parts`
    context INTEGER NOT NULL REFERENCES contexts,
    trained TEXT NOT NULL, -- from its examples
    trials TEXT NOT NULL -- from answers that the gate held back
) STRICT;

-- A fit now has a section for each learner. `parts` keeps its methods' ids and steering until it is made again.
DELETE FROM fits;
ALTER TABLE fits ADD COLUMN learners TEXT NOT NULL DEFAULT ''; -- the names and formats of those that made it

-- Slots are held to more of their examples' shape.
DELETE FROM searches;
DELETE FROM lessons;
UPDATE imitations SET fitted = 0;

INSERT OR REPLACE INTO settings SELECT 'must_relearn', 'yes' WHERE EXISTS (SELECT 1 FROM examples);
