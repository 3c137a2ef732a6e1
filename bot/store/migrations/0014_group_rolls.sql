-- Cards on which a whole table rolls. Each roll on one is also in tabletop_rolls.
BEGIN;

CREATE TABLE group_rolls (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    server   INTEGER NOT NULL REFERENCES servers,
    channel  INTEGER NOT NULL,
    message  INTEGER,
    player   INTEGER NOT NULL, -- who posted it
    dice     TEXT NOT NULL,
    label    TEXT,
    deadline REAL NOT NULL,
    marker   TEXT,             -- JSON: the place in the order whose turn it is
    round    INTEGER NOT NULL DEFAULT 0,
    turns    INTEGER NOT NULL DEFAULT 0,
    closed   INTEGER NOT NULL DEFAULT 0,
    version  INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX group_rolls_by_player ON group_rolls (server, player);
CREATE INDEX open_group_rolls ON group_rolls (server) WHERE closed = 0;

CREATE TABLE group_entries (
    card        INTEGER NOT NULL REFERENCES group_rolls ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    server      INTEGER NOT NULL,
    player      INTEGER NOT NULL,
    creature    TEXT,
    formula     TEXT NOT NULL,
    total       INTEGER NOT NULL,
    outcome     TEXT,
    is_low_good INTEGER NOT NULL,
    PRIMARY KEY (card, number)
) WITHOUT ROWID;
CREATE INDEX group_entries_by_player ON group_entries (server, player);

PRAGMA user_version = 14;
COMMIT;
