-- How often does each tool fail or time out, of the calls that were allowed to run and have a result?
SELECT
  tool, count(*) AS calls, sum(outcome IN ('failed', 'timed-out')) AS failures,
  round(100.0 * sum(outcome IN ('failed', 'timed-out')) / count(*), 1) AS percent
FROM tool_calls
WHERE outcome NOT IN ('not-run', 'no-result') AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
GROUP BY tool ORDER BY failures DESC, calls DESC, tool
