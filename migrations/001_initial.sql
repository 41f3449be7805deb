-- A name_key is the name folded for comparison. Times are UTC, in RFC 3339.
-- The ids of teams and rolodexes are never reused, so a running shell can tell
-- that the one it had is gone.

-- size, skill and weighted_skill are sums over the members.
CREATE TABLE teams (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL UNIQUE,
  size INTEGER NOT NULL DEFAULT 0,
  skill INTEGER NOT NULL DEFAULT 0,
  weighted_skill INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE members (
  team_id INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL,
  skill INTEGER NOT NULL CHECK (skill BETWEEN 1 AND 1000000),
  courage_thousandths INTEGER NOT NULL CHECK (courage_thousandths BETWEEN 0 AND 2000),
  PRIMARY KEY (team_id, position)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX members_by_name ON members (team_id, name_key);
CREATE INDEX members_by_skill ON members (team_id, skill DESC);
CREATE INDEX members_by_weighted_skill ON members (team_id, skill * courage_thousandths DESC);

CREATE TABLE rolodexes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL UNIQUE,
  size INTEGER NOT NULL DEFAULT 0
) STRICT;

-- position is the index that the player sees.
CREATE TABLE operatives (
  rolodex_id INTEGER NOT NULL REFERENCES rolodexes ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL,
  specialty TEXT NOT NULL
    CHECK (specialty = 'hacker' OR specialty = 'muscle' OR specialty = 'lock-specialist'),
  skill INTEGER NOT NULL CHECK (skill BETWEEN 1 AND 100),
  cut INTEGER NOT NULL CHECK (cut BETWEEN 0 AND 100),
  PRIMARY KEY (rolodex_id, position)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX operatives_by_name ON operatives (rolodex_id, name_key);
CREATE INDEX operatives_by_price ON operatives (rolodex_id, specialty, cut, skill DESC);

-- A rolodex has at most one open job.
CREATE TABLE jobs (
  rolodex_id INTEGER PRIMARY KEY REFERENCES rolodexes ON DELETE CASCADE,
  seed INTEGER NOT NULL,
  alarm INTEGER NOT NULL,
  vault INTEGER NOT NULL,
  guards INTEGER NOT NULL,
  cash INTEGER NOT NULL
) STRICT;

CREATE TABLE picks (
  rolodex_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  position INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  PRIMARY KEY (rolodex_id, position),
  FOREIGN KEY (rolodex_id, position) REFERENCES operatives ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE players (
  name_key TEXT PRIMARY KEY,
  name TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- What the next start begins with. It has one row.
CREATE TABLE choices (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  team_id INTEGER NOT NULL REFERENCES teams DEFERRABLE INITIALLY DEFERRED,
  rolodex_id INTEGER NOT NULL REFERENCES rolodexes DEFERRABLE INITIALLY DEFERRED,
  player_key TEXT NOT NULL REFERENCES players
) STRICT;

-- A run is a snapshot: it refers to no team or rolodex. A simulation has no player.
CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  game TEXT NOT NULL,
  at TEXT NOT NULL,
  player_key TEXT REFERENCES players
) STRICT;
CREATE INDEX runs_by_game ON runs (game);
CREATE INDEX runs_by_player ON runs (player_key);
CREATE INDEX runs_by_player_and_game ON runs (player_key, game);

-- luck is a JSON array of 21 counts, from -10. shown is how many trials were printed.
CREATE TABLE team_runs (
  run_id INTEGER PRIMARY KEY REFERENCES runs,
  team TEXT NOT NULL,
  members INTEGER NOT NULL,
  with_courage INTEGER NOT NULL,
  skill INTEGER NOT NULL,
  difficulty INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  trials INTEGER NOT NULL,
  shown INTEGER NOT NULL,
  successes INTEGER NOT NULL,
  luck TEXT NOT NULL
) STRICT;

CREATE TABLE crew_runs (
  run_id INTEGER PRIMARY KEY REFERENCES runs,
  rolodex TEXT NOT NULL,
  seed INTEGER NOT NULL,
  alarm INTEGER NOT NULL,
  vault INTEGER NOT NULL,
  guards INTEGER NOT NULL,
  cash INTEGER NOT NULL,
  odds REAL NOT NULL,
  success INTEGER NOT NULL,
  kept_cents INTEGER NOT NULL CHECK (kept_cents >= 0)
) STRICT;

CREATE TABLE crew_run_members (
  run_id INTEGER NOT NULL REFERENCES crew_runs,
  turn INTEGER NOT NULL,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  specialty TEXT NOT NULL,
  skill INTEGER NOT NULL,
  cut INTEGER NOT NULL,
  take_cents INTEGER NOT NULL,
  PRIMARY KEY (run_id, turn)
) STRICT, WITHOUT ROWID;

-- digest is a SHA-256 of the balloons, so that a course is stored once.
CREATE TABLE courses (
  id INTEGER PRIMARY KEY,
  digest TEXT NOT NULL UNIQUE,
  size INTEGER NOT NULL
) STRICT;

CREATE TABLE balloons (
  course_id INTEGER NOT NULL REFERENCES courses DEFERRABLE INITIALLY DEFERRED,
  position INTEGER NOT NULL,
  color TEXT NOT NULL,
  value INTEGER NOT NULL,
  place TEXT NOT NULL,
  PRIMARY KEY (course_id, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE hunt_runs (
  run_id INTEGER PRIMARY KEY REFERENCES runs,
  course_id INTEGER NOT NULL REFERENCES courses,
  color TEXT NOT NULL,
  score INTEGER NOT NULL,
  quiet INTEGER NOT NULL
) STRICT;

-- The scores are sums over the runs, updated in the transaction that adds a run.
CREATE TABLE crew_scores (
  player_key TEXT PRIMARY KEY REFERENCES players,
  kept_cents INTEGER NOT NULL,
  wins INTEGER NOT NULL,
  attempts INTEGER NOT NULL,
  streak INTEGER NOT NULL,
  best_streak INTEGER NOT NULL,
  predicted_wins REAL NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX crew_leaders ON crew_scores (kept_cents DESC);

CREATE TABLE hunt_scores (
  player_key TEXT PRIMARY KEY REFERENCES players,
  best INTEGER NOT NULL,
  total INTEGER NOT NULL,
  hunts INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX hunt_leaders ON hunt_scores (best DESC);

CREATE TABLE hunt_colors (
  player_key TEXT NOT NULL REFERENCES players,
  color TEXT NOT NULL,
  hunts INTEGER NOT NULL,
  last_run_id INTEGER NOT NULL,
  PRIMARY KEY (player_key, color)
) STRICT, WITHOUT ROWID;

CREATE TABLE command_history (
  id INTEGER PRIMARY KEY,
  line TEXT NOT NULL
) STRICT;

INSERT INTO teams (id, name, name_key) VALUES (1, 'default', 'default');
INSERT INTO rolodexes (id, name, name_key, size) VALUES (1, 'default', 'default', 6);
INSERT INTO operatives (rolodex_id, position, name, name_key, specialty, skill, cut) VALUES
  (1, 1, 'Glitch', 'glitch', 'hacker', 75, 24),
  (1, 2, 'Modem', 'modem', 'hacker', 40, 9),
  (1, 3, 'Anvil', 'anvil', 'muscle', 85, 27),
  (1, 4, 'Knuckles', 'knuckles', 'muscle', 50, 13),
  (1, 5, 'Tumbler', 'tumbler', 'lock-specialist', 80, 29),
  (1, 6, 'Hairpin', 'hairpin', 'lock-specialist', 45, 11);
INSERT INTO players (name_key, name) VALUES ('you', 'You');
INSERT INTO choices (id, team_id, rolodex_id, player_key) VALUES (1, 1, 1, 'you');
