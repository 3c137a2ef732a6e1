-- Inside Job in one deal, ranked by an average, and morning posts that say why they stopped.
BEGIN;

ALTER TABLE jobs ADD COLUMN dealt_at REAL; -- NULL while it is a lobby
ALTER TABLE jobs ADD COLUMN void TEXT;     -- why it came to nothing
ALTER TABLE jobs RENAME COLUMN started TO at_the_table;
UPDATE jobs SET dealt_at = at WHERE at_the_table;
UPDATE jobs SET closed = 1, void = 'interrupted', version = version + 1 WHERE NOT closed;
ALTER TABLE jobs DROP COLUMN rounds_shown;

-- A seat's plays are now all five at once, or none for a member who was not ready.
UPDATE job_seats SET plays = '[]' WHERE job IN (SELECT id FROM jobs WHERE void IS NOT NULL);
ALTER TABLE job_seats RENAME COLUMN late TO carried_over;
UPDATE job_seats SET carried_over = 0;

-- A member's score was the sum of their points. It becomes the average of their last 20 games.
CREATE TEMP TABLE job_points AS
    SELECT server, player, id,
        12 * (strftime('%Y', at, 'unixepoch') - 1970) + strftime('%m', at, 'unixepoch') - 1 AS month,
        job_points(secret, seat, (
            SELECT json_group_array(json_array(others.seat, others.vote))
            FROM job_seats AS others WHERE others.job = id
        )) AS points
    FROM jobs JOIN job_seats ON job = id WHERE at_the_table AND void IS NULL AND player IS NOT NULL;
CREATE TEMP TABLE job_standings AS
    SELECT server, player, period, round(100 * avg(points)) AS score, plays,
        json_group_array(points) AS recent
    FROM (
        SELECT server, player, period, plays, points,
            row_number() OVER (PARTITION BY server, player, period ORDER BY id DESC) AS age
        FROM standings JOIN job_points USING (server, player)
        WHERE ranking = 'insidejob' AND period IN (0, month) AND points IS NOT NULL
        ORDER BY server, player, period, id
    )
    WHERE age <= 20 GROUP BY server, player, period;
DELETE FROM standings WHERE ranking = 'insidejob';
INSERT INTO standings
    SELECT server, player, 'insidejob', period, score, plays, plays >= 5, recent FROM job_standings;
DROP TABLE job_points;
DROP TABLE job_standings;

-- Why the latest try failed: 'forbidden' or 'gone'. NULL if it did not.
ALTER TABLE morning_posts ADD COLUMN trouble TEXT;

PRAGMA user_version = 12;
COMMIT;
