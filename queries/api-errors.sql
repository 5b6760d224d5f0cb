-- Which API errors were there on each day, and how many of them ended the turn?
SELECT
  local_day(ts) AS day, name AS error, count(*) AS times, sum(status = 'gave-up') AS gave_up,
  count(DISTINCT session_id) AS sessions, max(detail) AS example
FROM events
WHERE kind = 'api-error' AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
GROUP BY day, name ORDER BY day DESC, times DESC, name
