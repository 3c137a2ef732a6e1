-- Matches and challenges at duel tables, and convictions that stand.
BEGIN;

ALTER TABLE servers ADD COLUMN challenges INTEGER NOT NULL DEFAULT 2;
-- JSON, as bot/store/matches.py writes it. A table that is open gets a match with its next round.
ALTER TABLE tables ADD COLUMN match TEXT;
-- 1 to 3, or NULL where there was no match. The tallies count the house's audited rolls a second
-- time under die = -1 - dealer, where cell is the pair's code.
ALTER TABLE duel_rolls ADD COLUMN dealer INTEGER;

-- Whether it caught the house follows from the house's row in duel_rolls.
CREATE TABLE challenges (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    round    INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    PRIMARY KEY (table_id, round)
) WITHOUT ROWID;

-- The matches that were played to the end in the server's present epoch, without AlphaDice's help.
CREATE TABLE match_counts (
    server         INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    dealer         INTEGER NOT NULL,
    played         INTEGER NOT NULL,
    won_by_members INTEGER NOT NULL,
    PRIMARY KEY (server, dealer)
) WITHOUT ROWID;

-- Classic's rounds get a ledger of their own. Until now each ledger had one style, so one that
-- was not classic's can be filed as classic's: it steers nothing before the settings restart it.
ALTER TABLE ledgers RENAME TO old_ledgers;
CREATE TABLE ledgers (
    server  INTEGER NOT NULL REFERENCES servers,
    player  INTEGER NOT NULL,
    seats   INTEGER NOT NULL,
    classic INTEGER NOT NULL,
    rounds  INTEGER NOT NULL,
    wins    INTEGER NOT NULL,
    PRIMARY KEY (server, player, seats, classic)
) WITHOUT ROWID;
INSERT INTO ledgers SELECT server, player, seats, 1, rounds, wins FROM old_ledgers;
DROP TABLE old_ledgers;

-- The first audit that called each history biased.
CREATE TABLE convictions (
    server         INTEGER NOT NULL REFERENCES servers,
    player         INTEGER NOT NULL,
    die            INTEGER NOT NULL, -- as in tallies
    span           TEXT    NOT NULL, -- 'all', 'epoch 3' or 'table 12'
    at             REAL    NOT NULL,
    rolls          INTEGER NOT NULL, -- a pair of duel dice is one
    log10_evidence REAL    NOT NULL,
    PRIMARY KEY (server, player, die, span)
) WITHOUT ROWID;

PRAGMA user_version = 10;
COMMIT;
