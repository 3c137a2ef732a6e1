-- What added each batch to a die's record, so that a repeated tap or answer counts once.
BEGIN;

ALTER TABLE die_batches ADD COLUMN request TEXT;
-- It was one tap on the pad. Taps are kept for Undo apart from the others, and push none out.
ALTER TABLE die_batches ADD COLUMN tapped INTEGER NOT NULL DEFAULT 0;
UPDATE die_batches SET tapped = (SELECT sum(value) = 1 FROM json_each(counts));

PRAGMA user_version = 11;
COMMIT;
