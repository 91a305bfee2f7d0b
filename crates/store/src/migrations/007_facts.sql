
-- Facts on one topic stay side by side, and are found in the order in which they were said.
ALTER TABLE beliefs ADD COLUMN said_at INTEGER AS (body ->> '$.when.at');
CREATE INDEX linked_beliefs ON beliefs (topic, said_at) WHERE is_open;
DROP INDEX beliefs_by_text;
CREATE INDEX beliefs_by_text ON beliefs (text, said_at);
