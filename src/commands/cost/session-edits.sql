-- How many edits did each session make on each day, through Bash and through the edit tools?
SELECT
  local_day(ts) AS day, session_id, project, sum(bash_edits) AS bash_edits, sum(tool_edits) AS tool_edits
FROM call_counts
WHERE bash_edits + tool_edits > 0
  AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
GROUP BY day, session_id
ORDER BY day, session_id
