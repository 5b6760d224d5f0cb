-- fact_ tables hold what the records said, and are the archive. Each session keeps its own copy of a shared record.
-- derived_ tables are rebuilt from the facts, a session at a time. Only the views are public.
-- Times are ISO 8601 in UTC. A `record` is the 48-bit hash of a record's uuid.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- A file that is deleted or rewritten keeps its row, marked gone, because facts still point into it.
CREATE TABLE sources (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL,
  kind TEXT NOT NULL,
  config_folder TEXT,
  gone INTEGER NOT NULL DEFAULT 0,
  size INTEGER NOT NULL,
  modified REAL NOT NULL,
  bookmark TEXT -- JSON: where to go on reading
);
CREATE UNIQUE INDEX sources_by_path ON sources (path) WHERE NOT gone;

CREATE TABLE problems (
  source INTEGER NOT NULL,
  line INTEGER NOT NULL, -- 0 for the whole file
  problem TEXT NOT NULL,
  PRIMARY KEY (source, line, problem)
) WITHOUT ROWID;

CREATE TABLE session_keys (
  id INTEGER PRIMARY KEY,
  session_id TEXT NOT NULL UNIQUE,
  stale INTEGER NOT NULL DEFAULT 1, -- has facts that are not derived yet
  forgotten INTEGER NOT NULL DEFAULT 0
);

-- Hashed ids of what `forget` removed, so that the copies in a fork do not bring it back.
CREATE TABLE forgotten_records (record INTEGER PRIMARY KEY);

-- Parent links, packed: they outnumber all other facts together, and are only ever read a session at a time.
CREATE TABLE fact_links (
  session INTEGER NOT NULL,
  digest TEXT NOT NULL,
  links BLOB NOT NULL,
  UNIQUE (session, digest)
);

CREATE TABLE fact_contexts (
  session INTEGER NOT NULL,
  agent TEXT NOT NULL, -- '' for the main thread
  cwd TEXT NOT NULL,
  version TEXT NOT NULL,
  entrypoint TEXT NOT NULL,
  first_ts TEXT NOT NULL,
  last_ts TEXT NOT NULL,
  PRIMARY KEY (session, agent, cwd, version, entrypoint)
) WITHOUT ROWID;

CREATE TABLE fact_marks (
  session INTEGER NOT NULL,
  kind TEXT NOT NULL,
  value TEXT NOT NULL,
  line INTEGER NOT NULL,
  PRIMARY KEY (session, kind, value)
) WITHOUT ROWID;

CREATE TABLE fact_prompts (
  id INTEGER PRIMARY KEY,
  session INTEGER NOT NULL,
  prompt_id TEXT NOT NULL,
  ts TEXT NOT NULL,
  kind TEXT NOT NULL,
  text TEXT NOT NULL,
  permission_mode TEXT,
  cwd TEXT,
  version TEXT,
  UNIQUE (prompt_id, session)
);
CREATE INDEX fact_prompts_by_session ON fact_prompts (session);

CREATE TABLE fact_responses (
  id INTEGER PRIMARY KEY,
  session INTEGER NOT NULL,
  message_id TEXT NOT NULL,
  part INTEGER NOT NULL, -- 0 for the response, 1... for its advisor iterations
  record INTEGER NOT NULL,
  agent TEXT,
  ts TEXT NOT NULL,
  model TEXT NOT NULL,
  version TEXT,
  branch TEXT,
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
  UNIQUE (message_id, part, session)
);
CREATE INDEX fact_responses_by_session ON fact_responses (session);

CREATE TABLE fact_calls (
  id INTEGER PRIMARY KEY,
  session INTEGER NOT NULL,
  call_id TEXT NOT NULL,
  record INTEGER NOT NULL,
  message_id TEXT,
  agent TEXT,
  ts TEXT NOT NULL,
  tool TEXT NOT NULL,
  command TEXT,
  path TEXT,
  detail TEXT, -- JSON
  nested INTEGER NOT NULL,
  source INTEGER NOT NULL,
  line INTEGER NOT NULL,
  UNIQUE (call_id, session)
);
CREATE INDEX fact_calls_by_session ON fact_calls (session);

CREATE TABLE fact_results (
  session INTEGER NOT NULL,
  call_id TEXT NOT NULL,
  ts TEXT NOT NULL,
  cwd TEXT,
  ending TEXT NOT NULL,
  detail TEXT, -- JSON
  nested INTEGER NOT NULL,
  source INTEGER NOT NULL,
  line INTEGER NOT NULL,
  PRIMARY KEY (session, call_id)
) WITHOUT ROWID;

CREATE TABLE fact_snapshots (
  id INTEGER PRIMARY KEY,
  session INTEGER NOT NULL,
  prompt_id TEXT NOT NULL,
  ts TEXT,
  UNIQUE (session, prompt_id)
);

CREATE TABLE fact_backups (
  id INTEGER PRIMARY KEY,
  session INTEGER NOT NULL,
  path TEXT NOT NULL,
  name TEXT NOT NULL, -- '' when the file did not exist
  ts TEXT NOT NULL,
  UNIQUE (ts, name, path, session)
);
CREATE INDEX fact_backups_by_session ON fact_backups (session);

CREATE TABLE fact_snapshot_backups (
  session INTEGER NOT NULL,
  snapshot INTEGER NOT NULL,
  backup INTEGER NOT NULL,
  PRIMARY KEY (session, snapshot, backup)
) WITHOUT ROWID;

CREATE TABLE fact_backup_files (
  session INTEGER NOT NULL,
  name TEXT NOT NULL,
  digest TEXT NOT NULL,
  modified REAL NOT NULL,
  PRIMARY KEY (session, name)
) WITHOUT ROWID;

CREATE TABLE derived_sessions (
  session INTEGER PRIMARY KEY,
  session_id TEXT NOT NULL,
  forked_from TEXT,
  project TEXT NOT NULL,
  title TEXT,
  started_at TEXT NOT NULL,
  ended_at TEXT NOT NULL,
  client_version TEXT,
  entrypoint TEXT,
  bash_first TEXT NOT NULL
);
CREATE INDEX derived_sessions_by_id ON derived_sessions (session_id);

CREATE TABLE derived_prompts (
  prompt INTEGER PRIMARY KEY,
  session INTEGER NOT NULL,
  owned INTEGER NOT NULL,
  rewound INTEGER NOT NULL
);
CREATE INDEX derived_prompts_by_session ON derived_prompts (session);

CREATE TABLE derived_turns (
  session INTEGER NOT NULL,
  response INTEGER NOT NULL, -- the fullest copy, which may be another session's
  prompt INTEGER,
  rewound INTEGER NOT NULL,
  cost_usd REAL,
  PRIMARY KEY (session, response)
) WITHOUT ROWID;

CREATE TABLE derived_calls (
  call INTEGER PRIMARY KEY,
  session INTEGER NOT NULL,
  owned INTEGER NOT NULL,
  prompt INTEGER,
  response INTEGER,
  ended_at TEXT,
  cwd TEXT NOT NULL,
  outcome TEXT NOT NULL,
  counts_as TEXT
);
CREATE INDEX derived_calls_by_session ON derived_calls (session);

-- Every step in order, for the rewind engine. The `listed` ones, one per call and path, are public.
CREATE TABLE derived_steps (
  session INTEGER NOT NULL,
  position INTEGER NOT NULL,
  call INTEGER NOT NULL,
  at TEXT NOT NULL,
  actor TEXT NOT NULL,
  path TEXT,
  target TEXT NOT NULL,
  kind TEXT NOT NULL,
  method TEXT NOT NULL,
  action TEXT NOT NULL,
  scope TEXT NOT NULL,
  evidence TEXT NOT NULL,
  origin TEXT,
  linked INTEGER NOT NULL,
  content_before INTEGER NOT NULL,
  content_after INTEGER NOT NULL,
  digest_before TEXT,
  digest_after TEXT,
  listed INTEGER NOT NULL,
  restorable INTEGER,
  PRIMARY KEY (session, position)
) WITHOUT ROWID;
CREATE INDEX derived_steps_by_path ON derived_steps (path, at) WHERE listed;
CREATE INDEX derived_steps_patterns ON derived_steps (at) WHERE listed AND target = 'pattern';

CREATE TABLE derived_reads (
  session INTEGER NOT NULL,
  position INTEGER NOT NULL,
  call INTEGER NOT NULL,
  path TEXT NOT NULL,
  method TEXT NOT NULL,
  partial INTEGER NOT NULL,
  from_line INTEGER,
  to_line INTEGER,
  PRIMARY KEY (session, position)
) WITHOUT ROWID;

CREATE TABLE derived_findings (
  session INTEGER NOT NULL,
  position INTEGER NOT NULL,
  call INTEGER NOT NULL,
  rule TEXT NOT NULL,
  variant TEXT NOT NULL,
  evidence TEXT NOT NULL,
  path TEXT,
  detail TEXT,
  PRIMARY KEY (session, position)
) WITHOUT ROWID;

CREATE TABLE derived_counts (
  session INTEGER NOT NULL,
  position INTEGER NOT NULL,
  ts TEXT NOT NULL,
  model TEXT,
  client_version TEXT,
  permission_mode TEXT,
  method TEXT,
  bash_calls INTEGER NOT NULL,
  bash_edits INTEGER NOT NULL,
  tool_edits INTEGER NOT NULL,
  file_ops INTEGER NOT NULL,
  tooling INTEGER NOT NULL,
  partial_reads INTEGER NOT NULL,
  guard_off INTEGER NOT NULL,
  PRIMARY KEY (session, position)
) WITHOUT ROWID;

-- A verdict also depends on other sessions, so it is filled in last; NULL means that it is still to be judged.
CREATE TABLE derived_rewinds (
  session INTEGER NOT NULL,
  rewind_id TEXT NOT NULL,
  ts TEXT NOT NULL,
  target_prompt_id TEXT NOT NULL,
  target_ts TEXT NOT NULL,
  earliest_prompt_id TEXT NOT NULL,
  earliest_ts TEXT NOT NULL,
  trace TEXT NOT NULL,
  snapshot_id TEXT NOT NULL,
  client_version TEXT,
  code_restored TEXT,
  verdict TEXT,
  reason TEXT,
  PRIMARY KEY (session, rewind_id)
) WITHOUT ROWID;

CREATE TABLE derived_rewind_files (
  session INTEGER NOT NULL,
  rewind_id TEXT NOT NULL,
  position INTEGER NOT NULL,
  path TEXT,
  target TEXT NOT NULL,
  outcome TEXT NOT NULL,
  reason TEXT,
  call INTEGER NOT NULL,
  PRIMARY KEY (session, rewind_id, position)
) WITHOUT ROWID;
CREATE INDEX derived_rewind_files_by_rewind ON derived_rewind_files (rewind_id);

CREATE TABLE derived_hints (session INTEGER NOT NULL, ts TEXT NOT NULL, PRIMARY KEY (session, ts)) WITHOUT ROWID;

CREATE VIEW sessions AS
SELECT session_id, forked_from, project, title, started_at, ended_at, client_version, entrypoint, bash_first
FROM derived_sessions;

CREATE VIEW prompts AS
SELECT p.prompt_id, s.session_id, s.project, p.ts, p.kind, p.text, p.permission_mode, d.rewound
FROM derived_prompts d
JOIN derived_sessions s ON s.session = d.session
JOIN fact_prompts p ON p.id = d.prompt
WHERE d.owned;

CREATE VIEW turns AS
SELECT
  CASE r.part WHEN 0 THEN r.message_id ELSE r.message_id || ':advisor:' || r.part END AS turn_id,
  r.message_id, s.session_id, s.project, r.agent AS agent_id, p.prompt_id, r.ts, r.model,
  r.version AS client_version, r.branch AS git_branch,
  r.input AS input_tokens, r.output AS output_tokens, r.cache_read AS cache_read_tokens,
  r.cache_write AS cache_write_tokens, r.cache_write1h AS cache_write_1h_tokens, r.web_searches, d.cost_usd,
  NOT r.finished AS output_is_lower_bound, r.part > 0 AS is_advisor, d.rewound
FROM derived_turns d
JOIN derived_sessions s ON s.session = d.session
JOIN fact_responses r ON r.id = d.response
LEFT JOIN fact_prompts p ON p.id = d.prompt;

CREATE VIEW tool_calls AS
SELECT
  c.call_id, s.session_id, s.project, c.agent AS agent_id, p.prompt_id, c.message_id, c.ts, d.ended_at,
  CAST(round((julianday(d.ended_at) - julianday(c.ts)) * 86400000) AS INTEGER) AS duration_ms,
  c.tool, c.command, d.cwd, d.outcome, d.counts_as, r.model, r.version AS client_version, p.permission_mode,
  f.path AS source_file, c.line AS source_line
FROM derived_calls d
JOIN derived_sessions s ON s.session = d.session
JOIN fact_calls c ON c.id = d.call
LEFT JOIN fact_prompts p ON p.id = d.prompt
LEFT JOIN fact_responses r ON r.id = d.response
LEFT JOIN sources f ON f.id = c.source
WHERE d.owned;

CREATE VIEW call_counts AS
SELECT
  s.session_id, s.project, x.ts, x.model, x.client_version, x.permission_mode, x.method,
  x.bash_calls, x.bash_edits, x.tool_edits, x.file_ops, x.tooling, x.partial_reads, x.guard_off
FROM derived_counts x
JOIN derived_sessions s ON s.session = x.session;

CREATE VIEW file_changes AS
SELECT
  c.call_id, s.session_id, s.project, c.agent AS agent_id, p.prompt_id, c.ts, c.tool,
  x.path, x.target, x.kind, x.method, x.action, x.scope, x.evidence, x.restorable
FROM derived_steps x
JOIN derived_sessions s ON s.session = x.session
JOIN fact_calls c ON c.id = x.call
LEFT JOIN derived_calls d ON d.call = x.call
LEFT JOIN fact_prompts p ON p.id = d.prompt
WHERE x.listed;

CREATE VIEW file_reads AS
SELECT
  c.call_id, s.session_id, s.project, c.agent AS agent_id, p.prompt_id, c.message_id, c.ts, c.tool,
  x.path, x.method, x.partial, x.from_line, x.to_line
FROM derived_reads x
JOIN derived_sessions s ON s.session = x.session
JOIN fact_calls c ON c.id = x.call
LEFT JOIN derived_calls d ON d.call = x.call
LEFT JOIN fact_prompts p ON p.id = d.prompt;

CREATE VIEW findings AS
SELECT
  x.rule, x.variant, x.evidence, c.call_id, s.session_id, s.project, c.ts, x.path, x.detail,
  f.path AS source_file, c.line AS source_line
FROM derived_findings x
JOIN derived_sessions s ON s.session = x.session
JOIN fact_calls c ON c.id = x.call
LEFT JOIN sources f ON f.id = c.source;

CREATE VIEW rewinds AS
SELECT
  r.rewind_id, s.session_id, s.project, r.ts, r.target_prompt_id, r.trace, r.code_restored, r.verdict, r.reason,
  r.client_version
FROM derived_rewinds r
JOIN derived_sessions s ON s.session = r.session
WHERE r.verdict IS NOT NULL;

CREATE VIEW rewind_files AS
SELECT x.rewind_id, x.path, x.target, x.outcome, x.reason, c.call_id
FROM derived_rewind_files x
JOIN fact_calls c ON c.id = x.call;

CREATE VIEW rewind_hints AS
SELECT s.session_id, s.project, h.ts
FROM derived_hints h
JOIN derived_sessions s ON s.session = h.session;

CREATE VIEW ingest_problems AS
SELECT f.path AS source_file, nullif(p.line, 0) AS source_line, p.problem
FROM problems p
JOIN sources f ON f.id = p.source;
