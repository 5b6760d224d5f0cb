-- From this format on, migrations hold fact tables only. The derived tables and the views are declared in the code,
-- which makes them anew whenever the analysis changes.

DROP VIEW sessions;
DROP VIEW prompts;
DROP VIEW turns;
DROP VIEW tool_calls;
DROP VIEW call_counts;
DROP VIEW file_changes;
DROP VIEW file_reads;
DROP VIEW findings;
DROP VIEW rewinds;
DROP VIEW rewind_files;
DROP VIEW rewind_hints;
DROP VIEW ingest_problems;
DELETE FROM settings WHERE name = 'derived_by';

-- Whose history a session came from. NULL stands for the archive's own machine, which `settings` names.
ALTER TABLE session_keys ADD COLUMN machine TEXT;
-- The start of the run that first read it; '' in format 1.
ALTER TABLE session_keys ADD COLUMN first_read TEXT NOT NULL DEFAULT '';
CREATE TABLE machine_folders (folder TEXT PRIMARY KEY, machine TEXT NOT NULL) WITHOUT ROWID;

-- When the file was first found to be gone or rewritten.
ALTER TABLE sources ADD COLUMN gone_at TEXT;

-- Records of a forgotten session that were kept in another, because it was not certain whose they were.
CREATE TABLE kept_copies (
  forgotten INTEGER NOT NULL,
  holder INTEGER NOT NULL,
  record INTEGER NOT NULL,
  PRIMARY KEY (forgotten, holder, record)
) WITHOUT ROWID;

-- In facts from format 1, a `source` and a `line` of 0 mean that the place was not stored.
ALTER TABLE fact_prompts ADD COLUMN original TEXT;
ALTER TABLE fact_prompts ADD COLUMN hook_id TEXT;
ALTER TABLE fact_prompts ADD COLUMN branch TEXT;
ALTER TABLE fact_prompts ADD COLUMN source INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fact_prompts ADD COLUMN line INTEGER NOT NULL DEFAULT 0;
CREATE INDEX fact_prompts_by_original ON fact_prompts (original) WHERE original IS NOT NULL;

ALTER TABLE fact_calls ADD COLUMN subject TEXT;
ALTER TABLE fact_calls ADD COLUMN description TEXT;
UPDATE fact_calls SET subject = detail ->> '$.agentType' WHERE tool IN ('Agent', 'Task');

ALTER TABLE fact_results ADD COLUMN error TEXT; -- JSON
ALTER TABLE fact_results ADD COLUMN bytes INTEGER;

ALTER TABLE fact_backups ADD COLUMN real_parent_dir TEXT;

-- A message id alone no longer says which response a row is, and SQLite cannot change a table's key in place.
CREATE TABLE fact_responses_2 (
  id INTEGER PRIMARY KEY,
  session INTEGER NOT NULL,
  message_id TEXT NOT NULL,
  part INTEGER NOT NULL,
  context INTEGER NOT NULL,
  reused_under INTEGER NOT NULL,
  declined INTEGER NOT NULL,
  record INTEGER NOT NULL,
  agent TEXT,
  ts TEXT NOT NULL,
  model TEXT NOT NULL,
  version TEXT,
  branch TEXT,
  skill TEXT,
  input INTEGER NOT NULL,
  output INTEGER NOT NULL,
  cache_read INTEGER NOT NULL,
  cache_write INTEGER NOT NULL,
  cache_write1h INTEGER NOT NULL,
  web_searches INTEGER NOT NULL,
  finished INTEGER NOT NULL,
  speed TEXT,
  geo TEXT,
  tier TEXT,
  UNIQUE (message_id, part, context, reused_under, session)
);
INSERT INTO fact_responses_2
SELECT
  id, session, message_id, part, input + cache_read + cache_write, 0, 0, record, agent, ts, model, version, branch, NULL,
  input, output, cache_read, cache_write, cache_write1h, web_searches, finished, speed, geo, tier
FROM fact_responses;
DROP TABLE fact_responses;
-- Without this, a view of the user's own over the dropped ones would stop the renaming.
PRAGMA legacy_alter_table = ON;
ALTER TABLE fact_responses_2 RENAME TO fact_responses;
PRAGMA legacy_alter_table = OFF;
CREATE INDEX fact_responses_by_session ON fact_responses (session);

CREATE TABLE fact_titles (
  session INTEGER NOT NULL,
  kind TEXT NOT NULL,
  title TEXT NOT NULL,
  source INTEGER NOT NULL,
  line INTEGER NOT NULL,
  PRIMARY KEY (session, kind)
) WITHOUT ROWID;
INSERT INTO fact_titles
SELECT session, kind, value, 0, max(line) FROM fact_marks WHERE kind IN ('ai-title', 'custom-title') GROUP BY session, kind;
DELETE FROM fact_marks WHERE kind IN ('ai-title', 'custom-title');

CREATE TABLE fact_events (
  session INTEGER NOT NULL,
  event_key INTEGER NOT NULL,
  kind TEXT NOT NULL,
  record INTEGER NOT NULL,
  agent TEXT,
  call_id TEXT,
  ts TEXT NOT NULL,
  name TEXT,
  detail TEXT,
  status TEXT,
  source INTEGER NOT NULL,
  line INTEGER NOT NULL,
  PRIMARY KEY (session, event_key)
) WITHOUT ROWID;

CREATE TABLE fact_hooks (
  session INTEGER NOT NULL,
  hook_key INTEGER NOT NULL,
  name TEXT,
  command TEXT,
  source INTEGER NOT NULL,
  PRIMARY KEY (session, hook_key)
) WITHOUT ROWID;

CREATE TABLE fact_hook_calls (
  session INTEGER NOT NULL,
  hook_key INTEGER NOT NULL,
  digest TEXT NOT NULL,
  calls TEXT NOT NULL, -- JSON
  UNIQUE (session, hook_key, digest)
);

CREATE TABLE fact_agents (
  session INTEGER NOT NULL,
  agent_id TEXT NOT NULL,
  agent_type TEXT,
  description TEXT,
  call_id TEXT,
  worktree TEXT,
  source INTEGER NOT NULL,
  PRIMARY KEY (session, agent_id)
) WITHOUT ROWID;

CREATE TABLE fact_lookups (
  session INTEGER NOT NULL,
  question TEXT NOT NULL,
  subject TEXT NOT NULL,
  answer TEXT NOT NULL, -- JSON
  ts TEXT NOT NULL,
  PRIMARY KEY (session, question, subject)
) WITHOUT ROWID;

CREATE TABLE fact_journal (
  session INTEGER NOT NULL,
  entry_id TEXT NOT NULL,
  ts TEXT NOT NULL,
  kind TEXT NOT NULL,
  entry TEXT NOT NULL, -- JSON
  UNIQUE (session, entry_id)
);
