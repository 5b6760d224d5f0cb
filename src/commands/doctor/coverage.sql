-- How far back does the archive go, and how much does it hold?
SELECT
  count(*) AS sessions, count(DISTINCT project) AS projects, count(*) FILTER (WHERE bash_first = 'on') AS bash_first_sessions,
  min(started_at) AS first_at, max(ended_at) AS last_at, (SELECT count(*) FROM ingest_problems) AS problems
FROM sessions
WHERE {filters(started_at, ended_at)}
