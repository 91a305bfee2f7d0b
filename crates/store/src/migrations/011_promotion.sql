-- The fitted methods that a file has brought, with their proof. Unlike a fit, they cannot be made again here.
CREATE TABLE imports (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    context  INTEGER NOT NULL REFERENCES contexts,
    shelf    TEXT NOT NULL,  -- stands for a model in `parts` and `ledgers`. It is a digest, so no client's model has it
    model    TEXT,           -- the one that they are tried on. NULL until one has replied, for taught methods
    embedder TEXT NOT NULL,
    body     BLOB NOT NULL,  -- empty once other methods have taken over from all of these
    UNIQUE (context, shelf)
) STRICT;
