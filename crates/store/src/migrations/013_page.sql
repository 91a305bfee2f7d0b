-- What the owner calls it.
ALTER TABLE contexts ADD COLUMN name INTEGER REFERENCES texts;

-- The method's answer, where it was sure enough for the owner to be asked about it.
ALTER TABLE disputes ADD COLUMN text INTEGER REFERENCES texts;

CREATE INDEX worded_disputes ON disputes (request) WHERE text NOT NULL;
CREATE INDEX shadow_checks ON requests (id, shadow_agreed) WHERE shadow_agreed NOT NULL;

-- A request whose call failed has events, and no row.
CREATE INDEX failed_calls ON events (request) WHERE instr(body, '"reply":{"failed"') + instr(body, '"reply":{"unavailable"') > 0;

-- Such a request's events cannot say that it was erased, and another request may keep its texts.
CREATE TABLE erased_failures (request INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE) STRICT;
