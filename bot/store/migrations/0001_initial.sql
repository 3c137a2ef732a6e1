-- The first format. Times are seconds since 1970, UTC. A pair of d6 is stored as its code,
-- 6 * (first - 1) + (second - 1). Player 0 is the house, and NULL is a bot or an erased member.
BEGIN;

PRAGMA application_id = 0x44494345; -- "DICE"

CREATE TABLE servers (
    id            INTEGER PRIMARY KEY,
    win_percent   INTEGER NOT NULL,
    style         TEXT    NOT NULL,
    methods       INTEGER NOT NULL,
    first_round   INTEGER NOT NULL,
    max_streak    INTEGER NOT NULL,
    alphadice     INTEGER NOT NULL,
    epoch         INTEGER NOT NULL, -- how many times those six have changed
    craps_model   TEXT    NOT NULL,
    craps_theta   REAL,             -- NULL for secret talents
    craps_epoch   INTEGER NOT NULL,
    talent_secret BLOB    NOT NULL,
    removed_at    REAL              -- when the bot was found to be gone
);

-- The latest change to each setting.
CREATE TABLE changes (
    server  INTEGER NOT NULL REFERENCES servers,
    setting TEXT    NOT NULL,
    value   TEXT    NOT NULL,
    player  INTEGER,
    at      REAL    NOT NULL,
    PRIMARY KEY (server, setting)
) WITHOUT ROWID;

CREATE TABLE ledgers (
    server INTEGER NOT NULL REFERENCES servers,
    player INTEGER NOT NULL,
    seats  INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    wins   INTEGER NOT NULL,
    PRIMARY KEY (server, player, seats)
) WITHOUT ROWID;

-- AUTOINCREMENT wherever a button carries the id: it must never be given out again.
CREATE TABLE tables (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    server   INTEGER NOT NULL REFERENCES servers,
    channel  INTEGER NOT NULL,
    message  INTEGER,
    secret   BLOB    NOT NULL,
    mystery  INTEGER NOT NULL,
    deadline REAL    NOT NULL,
    round    INTEGER NOT NULL DEFAULT 1,
    terms    TEXT,                       -- JSON: the settings of the round in play
    starter  INTEGER NOT NULL DEFAULT 0,
    streak   INTEGER NOT NULL DEFAULT 0,
    closed   INTEGER NOT NULL DEFAULT 0,
    on_show  INTEGER NOT NULL DEFAULT 1,
    version  INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX open_table_by_channel ON tables (server, channel) WHERE closed = 0;
CREATE INDEX tables_by_server ON tables (server);

CREATE TABLE seats (
    table_id      INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat          INTEGER NOT NULL,
    kind          TEXT    NOT NULL,
    player        INTEGER,
    present       INTEGER NOT NULL,
    alphadice     INTEGER NOT NULL,
    wins          INTEGER NOT NULL,
    turn          INTEGER,
    call_cheating INTEGER,
    call_rounds   INTEGER,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player);

CREATE TABLE duel_rolls (
    table_id INTEGER NOT NULL REFERENCES tables,
    round    INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    server   INTEGER NOT NULL,
    player   INTEGER,
    at       REAL    NOT NULL,
    turn     INTEGER NOT NULL,
    seats    INTEGER NOT NULL,
    fair     INTEGER NOT NULL CHECK (fair BETWEEN 0 AND 35),
    shown    INTEGER NOT NULL CHECK (shown BETWEEN 0 AND 35),
    audited  INTEGER NOT NULL, -- 0 for bots, and for the house at a mystery table
    won      INTEGER,          -- NULL until the round is settled
    PRIMARY KEY (table_id, round, seat)
) WITHOUT ROWID;
CREATE INDEX duel_rolls_by_player ON duel_rolls (server, player, at);

-- A run is the tabletop rolls that one member draws from one seal.
CREATE TABLE runs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    server   INTEGER NOT NULL REFERENCES servers,
    player   INTEGER NOT NULL,
    secret   BLOB    NOT NULL,
    revealed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX runs_by_player ON runs (server, player);

CREATE TABLE tabletop_rolls (
    id         INTEGER PRIMARY KEY,
    run        INTEGER NOT NULL REFERENCES runs,
    number     INTEGER NOT NULL,
    server     INTEGER NOT NULL,
    player     INTEGER NOT NULL,
    at         REAL    NOT NULL,
    expression TEXT    NOT NULL,
    label      TEXT,
    private    INTEGER NOT NULL,
    totals     TEXT    NOT NULL, -- JSON: one for each repeat
    dice       TEXT    NOT NULL, -- JSON: [sides, face, kept] for each die, in the order drawn
    UNIQUE (run, number)
);
CREATE INDEX tabletop_rolls_by_player ON tabletop_rolls (server, player, at);

CREATE TABLE hands (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    server        INTEGER NOT NULL REFERENCES servers,
    player        INTEGER NOT NULL,
    channel       INTEGER NOT NULL,
    message       INTEGER,
    secret        BLOB    NOT NULL,
    model         TEXT    NOT NULL,
    theta         REAL    NOT NULL,
    secret_talent INTEGER NOT NULL,
    epoch         INTEGER NOT NULL,
    deadline      REAL    NOT NULL,
    chosen        TEXT,
    length        INTEGER NOT NULL DEFAULT 0,
    closed        INTEGER NOT NULL DEFAULT 0,
    version       INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX open_hand_by_player ON hands (player, server) WHERE closed = 0;
CREATE INDEX hands_by_player ON hands (server, player, epoch);

CREATE TABLE throws (
    hand     INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    at       REAL    NOT NULL,
    point    INTEGER NOT NULL, -- 0 on a come-out
    dice_set TEXT    NOT NULL, -- four digits: left top and front, right top and front
    dice     INTEGER NOT NULL CHECK (dice BETWEEN 0 AND 35),
    PRIMARY KEY (hand, number)
) WITHOUT ROWID;

-- Running counts of the audited rolls, so that an audit's cost does not grow with the log.
-- die > 0: tabletop dice of that size, and cell is the face less one.
-- die = 0: duel dice, and cell is the pair's code.
-- die = -1: duel rounds, and cell is 2 * seats + won.
CREATE TABLE tallies (
    server INTEGER NOT NULL REFERENCES servers,
    player INTEGER NOT NULL,
    die    INTEGER NOT NULL,
    cell   INTEGER NOT NULL,
    total  INTEGER NOT NULL,
    recent INTEGER NOT NULL, -- the part of the total that was rolled in this epoch
    epoch  INTEGER NOT NULL,
    PRIMARY KEY (server, player, die, cell)
) WITHOUT ROWID;

CREATE TABLE standings (
    server INTEGER NOT NULL REFERENCES servers,
    player INTEGER NOT NULL,
    board  TEXT    NOT NULL,
    score  INTEGER NOT NULL,
    plays  INTEGER NOT NULL,
    PRIMARY KEY (server, player, board)
) WITHOUT ROWID;

-- The counts behind a /checkdie reply, for its buttons.
CREATE TABLE checks (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES servers,
    player INTEGER NOT NULL,
    at     REAL    NOT NULL,
    reading TEXT   NOT NULL -- JSON
);
CREATE INDEX checks_by_player ON checks (server, player);

-- Erasures that have begun. They go in batches, and a restart carries on with them.
CREATE TABLE erasures (
    scope TEXT    NOT NULL CHECK (scope IN ('member', 'server')),
    id    INTEGER NOT NULL,
    PRIMARY KEY (scope, id)
) WITHOUT ROWID;

PRAGMA user_version = 1;
COMMIT;
