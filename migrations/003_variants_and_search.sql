-- After this script, the program recomputes every name_key, and fills the columns that are marked "derived".

-- Each connection adds a random value in its first write. A process that no longer finds the
-- last one that it read knows that another database was copied over the file.
CREATE TABLE write_tokens (
  id INTEGER PRIMARY KEY,
  value INTEGER NOT NULL
) STRICT;
INSERT INTO write_tokens (value) VALUES (random());

-- Teams and rolodexes

-- A format 1 shell that stayed open through migration 2 wrote entries without updating these columns.
UPDATE teams SET last_position = max(last_position,
  (SELECT coalesce(max(position), 0) FROM members WHERE team_id = id));
UPDATE rolodexes SET last_position = max(last_position,
  (SELECT coalesce(max(position), 0) FROM operatives WHERE rolodex_id = id));
UPDATE members SET weighted_skill = skill * courage_thousandths WHERE weighted_skill <> skill * courage_thousandths;
UPDATE shelved_members SET weighted_skill = skill * courage_thousandths;

-- A sort_key orders names as a dictionary does; the program defines the function. Each index covers
-- a listing, so that one sorted by name reads no table.
ALTER TABLE members ADD COLUMN sort_key BLOB NOT NULL DEFAULT x'';
UPDATE members SET sort_key = sort_key(name);
CREATE INDEX members_by_sort_key ON members (team_id, sort_key, position, name, skill, courage_thousandths);
ALTER TABLE operatives ADD COLUMN sort_key BLOB NOT NULL DEFAULT x'';
UPDATE operatives SET sort_key = sort_key(name);
CREATE INDEX operatives_by_sort_key ON operatives (rolodex_id, sort_key, position, name, specialty, skill, cut);

-- The undo journal

-- An expired step can no longer be undone or redone, and remains until its shelved rows are purged.
-- writer_id is random for each process, and write_time is in nanoseconds since 1970; both are set
-- when the step is recorded, undone or redone.
ALTER TABLE steps ADD COLUMN expired INTEGER NOT NULL DEFAULT 0;
ALTER TABLE steps ADD COLUMN writer_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE steps ADD COLUMN write_time INTEGER NOT NULL DEFAULT 0;

-- An import keeps only its last range, which is the one that it added. Its shelved rows identify
-- the entries that it updated.
UPDATE steps SET reversal = json_set(reversal, '$.spans', json_array(reversal -> '$.spans[#-1]'))
  WHERE summary ->> 'action' = 'imported';

-- Heists

-- The seeds whose bank a player has seen, in their own heist or in a replay. Their later heists on one are practice.
CREATE TABLE revealed_seeds (
  player_key TEXT NOT NULL REFERENCES players,
  seed INTEGER NOT NULL,
  PRIMARY KEY (player_key, seed)
) STRICT, WITHOUT ROWID;
INSERT OR IGNORE INTO revealed_seeds (player_key, seed)
  SELECT player_key, seed FROM crew_runs JOIN runs ON runs.id = run_id WHERE NOT practice;

-- revealed is true of a run that is practice for that reason. Its seed is valid, unlike that of a set bank.
ALTER TABLE crew_runs ADD COLUMN revealed INTEGER NOT NULL DEFAULT 0;

-- Hunts

-- best_run_id is the player's first hunt with their best score. The leaderboard names its course.
ALTER TABLE hunt_scores ADD COLUMN best_run_id INTEGER NOT NULL DEFAULT 0;
UPDATE hunt_scores SET best_run_id = best_runs.run_id FROM (
  SELECT player_key, min(run_id) AS run_id
  FROM hunt_runs JOIN runs ON runs.id = run_id JOIN hunt_scores USING (player_key)
  WHERE score = best GROUP BY player_key
) AS best_runs WHERE best_runs.player_key = hunt_scores.player_key;

-- A course has few possible scores, so thousands of players can tie. The player's sort_key (derived) orders them.
ALTER TABLE hunt_scores ADD COLUMN sort_key BLOB NOT NULL DEFAULT x'';
DROP INDEX hunt_leaders;
CREATE INDEX hunt_leaders ON hunt_scores (best DESC, sort_key);

-- Sprees

-- retry is true of a spree that was opened at a night of a finished one. A night's lesson is computed
-- when it is shown, so the keys "reason" and "who" of a format 2 verdict are ignored.
ALTER TABLE sprees ADD COLUMN retry INTEGER NOT NULL DEFAULT 0;

-- day is set only for a daily that was started on its date, which is on time if it is ranked.
-- streak_deadline is then the end of the next day, in the time zone where it was started, and
-- started_at is null only if it is unknown. A spree of format 2 has no start time, so it keeps
-- its day if it finished on that date in some time zone, from UTC+14 to UTC-12. The program
-- applies that test to an open one when it finishes.
DROP INDEX sprees_by_day;
ALTER TABLE sprees DROP COLUMN streak;
ALTER TABLE sprees ADD COLUMN streak_deadline TEXT;
ALTER TABLE sprees ADD COLUMN started_at TEXT;
UPDATE sprees SET day = NULL WHERE day IS NOT NULL
  AND (SELECT unixepoch(at) FROM runs WHERE runs.id = run_id) - day * 86400 NOT BETWEEN -14 * 3600 AND 36 * 3600 - 1;
UPDATE sprees SET day = unixepoch(code) / 86400 WHERE run_id IS NULL AND ranked AND code = date(code);
UPDATE sprees SET streak_deadline = strftime('%Y-%m-%dT%H:%M:%SZ', code, '+2 days', 'utc') WHERE day IS NOT NULL;
CREATE INDEX sprees_by_day ON sprees (player_key, day) WHERE day IS NOT NULL;

-- Every perfect spree on a code ties. The player's sort_key (derived) orders them.
ALTER TABLE sprees ADD COLUMN sort_key BLOB NOT NULL DEFAULT x'';
DROP INDEX code_leaders;
CREATE INDEX code_leaders ON sprees (code, grade DESC, kept_cents DESC, sort_key, player_key)
  WHERE ranked AND run_id IS NOT NULL;

-- The planned moves of an open spree, for the nights that remain. target and crew are as in spree_nights.
CREATE TABLE spree_plans (
  spree_id INTEGER REFERENCES sprees,
  night INTEGER,
  target TEXT NOT NULL,
  crew INTEGER NOT NULL,
  PRIMARY KEY (spree_id, night)
) STRICT, WITHOUT ROWID;

-- The codes whose moves or banks a player was shown before finishing them. They are practice for that player.
CREATE TABLE revealed_codes (
  player_key TEXT NOT NULL REFERENCES players,
  code TEXT NOT NULL,
  PRIMARY KEY (player_key, code)
) STRICT, WITHOUT ROWID;

-- Totals over each player's on-time dailies, and their sort_key (all derived). streak ends on streak_day.
ALTER TABLE spree_scores ADD COLUMN dailies INTEGER NOT NULL DEFAULT 0;
ALTER TABLE spree_scores ADD COLUMN daily_grade INTEGER;
ALTER TABLE spree_scores ADD COLUMN provisional INTEGER NOT NULL DEFAULT 1;
ALTER TABLE spree_scores ADD COLUMN streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE spree_scores ADD COLUMN streak_day INTEGER;
ALTER TABLE spree_scores ADD COLUMN streak_deadline TEXT;
ALTER TABLE spree_scores ADD COLUMN sort_key BLOB NOT NULL DEFAULT x'';
DROP INDEX spree_leaders;
CREATE INDEX spree_leaders ON spree_scores (provisional, iif(provisional, mean, daily_grade) DESC, sort_key);

-- Totals over each player's ranked sprees, for the charts of their statistics. variant is empty for a plain
-- code, and min_grade is the grade rounded down to half a point, so a player has a bounded number of rows.
-- best_nights counts the nights that cost under 0.25% of par.
CREATE TABLE spree_grade_totals (
  player_key TEXT NOT NULL REFERENCES players,
  variant TEXT NOT NULL,
  min_grade INTEGER NOT NULL,
  sprees INTEGER NOT NULL,
  grade_sum INTEGER NOT NULL,
  best_nights INTEGER NOT NULL,
  PRIMARY KEY (player_key, variant, min_grade)
) STRICT, WITHOUT ROWID;
INSERT INTO spree_grade_totals
  SELECT player_key, '', grade / 50 * 50, count(*), sum(grade), sum((SELECT count(*) FROM spree_nights
      WHERE spree_id = sprees.id AND 400 * (verdict ->> 'cost_cents') < max(par_cents, 1)))
    FROM sprees WHERE ranked AND run_id IS NOT NULL GROUP BY 1, 3;
