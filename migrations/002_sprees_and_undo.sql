-- fold_version says how the name_key columns were made; the program makes them
-- again when its own differs. last_run_id keeps a deleted run's number from being reused.
ALTER TABLE choices ADD COLUMN fold_version TEXT NOT NULL DEFAULT '';
ALTER TABLE choices ADD COLUMN last_run_id INTEGER NOT NULL DEFAULT 0;

-- last_position is the highest ever given. revision counts the changes to a list.
-- A deleted list keeps its entries for as long as a step can bring it back.
ALTER TABLE teams ADD COLUMN last_position INTEGER NOT NULL DEFAULT 0;
ALTER TABLE teams ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE teams ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
UPDATE teams SET last_position = (SELECT coalesce(max(position), 0) FROM members WHERE team_id = id);

-- job_number counts the jobs that were opened, and so tells one from the next.
ALTER TABLE rolodexes ADD COLUMN last_position INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rolodexes ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rolodexes ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rolodexes ADD COLUMN job_number INTEGER NOT NULL DEFAULT 0;
UPDATE rolodexes SET last_position = max(
  (SELECT coalesce(max(position), 0) FROM operatives WHERE rolodex_id = rolodexes.id),
  (SELECT coalesce(max(position), 0) FROM crew_run_members JOIN crew_runs USING (run_id) WHERE rolodex = rolodexes.name));

-- From now on the program works a member's weighted skill out, and the index only orders it.
DROP INDEX members_by_weighted_skill;
ALTER TABLE members ADD COLUMN weighted_skill INTEGER NOT NULL DEFAULT 0;
UPDATE members SET weighted_skill = skill * courage_thousandths;
CREATE INDEX members_by_weighted_skill ON members (team_id, weighted_skill DESC);

-- Names from their second word on, so that Tab finds a surname in any size of list.
CREATE INDEX members_by_second_word ON members (team_id, substr(name_key, instr(name_key, ' ') + 1))
  WHERE instr(name_key, ' ');
CREATE INDEX operatives_by_second_word ON operatives (rolodex_id, substr(name_key, instr(name_key, ' ') + 1))
  WHERE instr(name_key, ' ');

-- The undo journal. summary and reversal are JSON; hidden_id is the deleted list
-- that the step can bring back, or 0.
CREATE TABLE steps (
  id INTEGER PRIMARY KEY,
  undone INTEGER NOT NULL,
  kind TEXT NOT NULL,
  hidden_id INTEGER NOT NULL,
  summary TEXT NOT NULL,
  reversal TEXT NOT NULL
) STRICT;

-- The entries that a step puts back when it is undone or, if undone is 1, redone.
CREATE TABLE shelved_members (
  step_id INTEGER REFERENCES steps ON DELETE CASCADE,
  undone INTEGER,
  position INTEGER,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL,
  skill INTEGER NOT NULL,
  courage_thousandths INTEGER NOT NULL,
  weighted_skill INTEGER NOT NULL,
  PRIMARY KEY (step_id, undone, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE shelved_operatives (
  step_id INTEGER REFERENCES steps ON DELETE CASCADE,
  undone INTEGER,
  position INTEGER,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL,
  specialty TEXT NOT NULL,
  skill INTEGER NOT NULL,
  cut INTEGER NOT NULL,
  PRIMARY KEY (step_id, undone, position)
) STRICT, WITHOUT ROWID;

-- A practice run is on no leaderboard. A practice job's bank was set, so its seed means nothing.
ALTER TABLE runs ADD COLUMN practice INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN practice INTEGER NOT NULL DEFAULT 0;

-- score_left is that of the member's system after their turn.
ALTER TABLE crew_run_members ADD COLUMN score_left INTEGER NOT NULL DEFAULT 0;
UPDATE crew_run_members SET score_left = turns.score_left FROM (
  SELECT run_id, turn, CASE specialty WHEN 'hacker' THEN alarm WHEN 'muscle' THEN guards ELSE vault END
    - sum(skill) OVER (PARTITION BY run_id, specialty ORDER BY turn) AS score_left
  FROM crew_run_members JOIN crew_runs USING (run_id)
) AS turns WHERE (turns.run_id, turns.turn) = (crew_run_members.run_id, crew_run_members.turn);

-- course is what the hunt called it, and seed that of a generated one.
ALTER TABLE hunt_runs ADD COLUMN course TEXT NOT NULL DEFAULT 'unnamed';
ALTER TABLE hunt_runs ADD COLUMN seed INTEGER;
CREATE INDEX hunt_runs_by_course ON hunt_runs (course_id, course);

-- A code's deal is stored once, however often it is played.
CREATE TABLE spree_operatives (
  code TEXT,
  position INTEGER,
  name TEXT NOT NULL,
  specialty TEXT NOT NULL,
  skill INTEGER NOT NULL,
  cut INTEGER NOT NULL,
  PRIMARY KEY (code, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE spree_targets (
  code TEXT,
  night INTEGER,
  label TEXT,
  name TEXT NOT NULL,
  low INTEGER NOT NULL,
  high INTEGER NOT NULL,
  alarm INTEGER NOT NULL,
  vault INTEGER NOT NULL,
  guards INTEGER NOT NULL,
  cash INTEGER NOT NULL,
  PRIMARY KEY (code, night, label)
) STRICT, WITHOUT ROWID;

-- A spree is open until it has a run, and its figures are 0 until then. grade is in
-- hundredths. line is the share line that it was entered from, in lower case. day counts
-- from 1970, for a finished, ranked daily spree; streak is then the days in a row up to it.
CREATE TABLE sprees (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  player_key TEXT NOT NULL REFERENCES players,
  code TEXT NOT NULL,
  ranked INTEGER NOT NULL,
  line TEXT,
  run_id INTEGER REFERENCES runs,
  grade INTEGER NOT NULL DEFAULT 0,
  par_cents INTEGER NOT NULL DEFAULT 0,
  cost_cents INTEGER NOT NULL DEFAULT 0,
  luck_cents INTEGER NOT NULL DEFAULT 0,
  kept_cents INTEGER NOT NULL DEFAULT 0,
  day INTEGER,
  streak INTEGER
) STRICT;
CREATE UNIQUE INDEX open_sprees ON sprees (player_key) WHERE run_id IS NULL;
CREATE INDEX sprees_by_run ON sprees (run_id) WHERE run_id IS NOT NULL;
CREATE INDEX sprees_by_player ON sprees (player_key, code);
CREATE INDEX sprees_by_line ON sprees (line) WHERE line IS NOT NULL;
CREATE INDEX sprees_by_day ON sprees (player_key, day) WHERE day IS NOT NULL;
CREATE INDEX code_leaders ON sprees (code, grade DESC, kept_cents DESC, player_key) WHERE ranked AND run_id IS NOT NULL;

-- target is empty for a night of waiting. crew and jailed have a bit for each operative,
-- index 1 lowest. heist is JSON, and so is verdict, which is added when the spree is graded.
CREATE TABLE spree_nights (
  spree_id INTEGER REFERENCES sprees,
  night INTEGER,
  target TEXT NOT NULL,
  crew INTEGER NOT NULL,
  jailed INTEGER NOT NULL,
  bail_cents INTEGER NOT NULL,
  money_cents INTEGER NOT NULL,
  heist TEXT,
  verdict TEXT,
  PRIMARY KEY (spree_id, night)
) STRICT, WITHOUT ROWID;

-- Sums over each player's ranked sprees.
CREATE TABLE spree_scores (
  player_key TEXT PRIMARY KEY REFERENCES players,
  sprees INTEGER NOT NULL,
  grade_sum INTEGER NOT NULL,
  mean INTEGER NOT NULL,
  best INTEGER NOT NULL,
  kept_cents INTEGER NOT NULL,
  luck_cents INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX spree_leaders ON spree_scores (mean DESC);
