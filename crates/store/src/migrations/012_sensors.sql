-- What is known of each entity, and the limits that it is held to. `crates/cognition/src/sensors` has the fields.
CREATE TABLE sensors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_open INTEGER NOT NULL,
    body TEXT NOT NULL,
    topic INTEGER AS (body ->> 'topic'),
    due INTEGER AS (body ->> 'due')
) STRICT;
CREATE UNIQUE INDEX sensors_by_entity ON sensors (topic);
CREATE INDEX due_sensors ON sensors (due) WHERE due IS NOT NULL;

CREATE TABLE limits (
    id INTEGER PRIMARY KEY,
    is_open INTEGER NOT NULL,
    body TEXT NOT NULL,
    topic INTEGER AS (body ->> 'topic')
) STRICT;
CREATE INDEX limits_by_entity ON limits (topic);

ALTER TABLE observations ADD COLUMN entity INTEGER AS (body ->> '$.reported.entity');
ALTER TABLE observations ADD COLUMN state INTEGER AS (body ->> '$.reported.state');
ALTER TABLE observations ADD COLUMN sign INTEGER AS (body ->> 'sign');
CREATE INDEX states_by_time ON observations (entity, at, state) WHERE entity IS NOT NULL;
CREATE INDEX signs_by_time ON observations (sign, at) WHERE sign IS NOT NULL;

-- An association that the owner has not judged stays, and is held back until it beats chance.
UPDATE beliefs SET body = json_set(body, '$.may_be_chance', json('true')), is_doubted = 0
    WHERE effect IS NOT NULL AND NOT body ->> 'is_owners';
DELETE FROM belief_words WHERE rowid IN (SELECT belief FROM recallable JOIN beliefs ON id = belief WHERE body ->> 'may_be_chance');
DELETE FROM recallable WHERE belief IN (SELECT id FROM beliefs WHERE body ->> 'may_be_chance');
UPDATE questions SET is_open = 0, body = json_set(body, '$.outcome', 'lapsed')
    WHERE is_open AND body ->> 'goal' IS NULL AND body ->> '$.doubt.belief' IN (SELECT id FROM beliefs WHERE body ->> 'may_be_chance');
