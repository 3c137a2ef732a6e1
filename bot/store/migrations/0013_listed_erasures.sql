-- The database keeps its own copy of the list of erasures, so that an old list cannot hide one.
BEGIN;

CREATE TABLE listed_erasures (
    key    TEXT NOT NULL,
    digest TEXT NOT NULL,    -- of the erased id, under that key
    times  INTEGER NOT NULL, -- a member may come back, and be erased again
    PRIMARY KEY (key, digest)
) WITHOUT ROWID;

ALTER TABLE host ADD COLUMN erasure_key TEXT; -- for new entries. NULL until the first start
-- A database knows every erasure made since any backup that has the same lineage. A new
-- database starts a lineage, and so does a restore that may have missed an erasure.
ALTER TABLE host ADD COLUMN lineage TEXT;
UPDATE host SET lineage = ifnull(erasure_list, hex(randomblob(8)));

PRAGMA user_version = 13;
COMMIT;
