-- What the owner calls it.
ALTER TABLE contexts ADD COLUMN name INTEGER REFERENCES texts;

-- The method's answer, where it was sure enough for the owner to be asked about it.
ALTER TABLE disputes ADD COLUMN text INTEGER REFERENCES texts;

CREATE INDEX worded_disputes ON disputes (request) WHERE text NOT NULL;
CREATE INDEX shadow_checks ON requests (id, shadow_agreed) WHERE shadow_agreed NOT NULL;

-- A request whose call failed has events, and no row.
CREATE INDEX failed_calls ON events (request) WHERE instr(body, '"reply":{"failed"') + instr(body, '"reply":{"unavailable"') > 0;
