-- Which commands fail or time out again and again?
SELECT count(*) AS times, outcome, command
FROM tool_calls
WHERE tool IN ('Bash', 'PowerShell') AND outcome IN ('failed', 'timed-out') AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
GROUP BY command, outcome ORDER BY times DESC, command, outcome LIMIT coalesce(:limit, 20)
