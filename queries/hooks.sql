-- Which hooks ran, and how often did they fail or block? A hook that succeeds silently may leave no record.
SELECT
  name AS hook, detail AS command, count(*) AS runs, sum(status = 'failed') AS failed, sum(status = 'blocked') AS blocked,
  sum(status = 'cancelled') AS cancelled, max(ts) AS last_at
FROM events
WHERE kind = 'hook' AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
GROUP BY name, detail ORDER BY failed + blocked DESC, runs DESC, name, detail
