-- How many edits did each session make on each day, through Bash and through the edit tools?
SELECT
  local_day(ts) AS day, session_id, project,
  sum(counts_as = 'bash-edit') AS bash_edits, sum(counts_as = 'tool-edit') AS tool_edits
FROM tool_calls
WHERE counts_as IN ('bash-edit', 'tool-edit')
  AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
GROUP BY day, session_id
ORDER BY day, session_id
