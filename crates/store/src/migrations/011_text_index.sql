-- The index of texts becomes a table, so that a burst of requests can add to it in batches.
CREATE TABLE text_index (
    hash BLOB PRIMARY KEY,
    text INTEGER NOT NULL -- no reference, which would keep the text from expiring
) STRICT, WITHOUT ROWID;
INSERT INTO text_index SELECT hash, id FROM texts WHERE hash NOT NULL ORDER BY hash;

-- It has a row while the texts after an id may be missing from the index.
CREATE TABLE text_index_lag (after INTEGER NOT NULL) STRICT;

CREATE TRIGGER text_deleted AFTER DELETE ON texts BEGIN DELETE FROM text_index WHERE hash = old.hash; END;
CREATE TRIGGER text_rehashed AFTER UPDATE OF hash ON texts BEGIN
    DELETE FROM text_index WHERE hash = old.hash;
    INSERT INTO text_index SELECT new.hash, new.id WHERE new.hash NOT NULL;
END;

-- A constraint's index cannot be dropped, and a copy of the table could double the file. So it first becomes a plain
-- index, which is the same on the disk.
PRAGMA writable_schema = ON;
UPDATE sqlite_schema SET sql = replace(sql, 'hash BLOB UNIQUE', 'hash BLOB') WHERE name = 'texts';
UPDATE sqlite_schema SET name = 'texts_by_hash', sql = 'CREATE UNIQUE INDEX texts_by_hash ON texts (hash)'
    WHERE name = 'sqlite_autoindex_texts_1';
PRAGMA writable_schema = RESET;
DROP INDEX texts_by_hash;
