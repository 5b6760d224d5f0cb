-- How many of each session's edits and reads went through a shell, and how many through the file tools?
WITH uses AS (
  SELECT session_id, project, ts, call_id, tool FROM tool_calls WHERE counts_as IN ('bash-edit', 'tool-edit')
  UNION
  SELECT session_id, project, ts, call_id, tool FROM file_reads WHERE tool <> '!'
)
SELECT session_id, sum(tool IN ('Bash', 'PowerShell')) AS by_bash, sum(tool NOT IN ('Bash', 'PowerShell')) AS by_tools
FROM uses
WHERE (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
GROUP BY session_id
ORDER BY by_bash DESC, session_id
