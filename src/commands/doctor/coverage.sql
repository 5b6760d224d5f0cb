-- How far back does the archive go, and how much does it hold?
SELECT
  count(*) AS sessions, count(DISTINCT project) AS projects, count(*) FILTER (WHERE bash_first = 'on') AS bash_first_sessions,
  min(started_at) AS first_at, max(ended_at) AS last_at, (SELECT count(*) FROM ingest_problems) AS problems
FROM sessions
WHERE (:since IS NULL OR ended_at >= :since) AND (:until IS NULL OR started_at < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR machine = :machine)
