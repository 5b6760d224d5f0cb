-- Which tools does the model use, with the Bash-first instruction and without?
SELECT tool, sum(bash_first = 'on') AS with_bash_first, sum(bash_first <> 'on') AS without
FROM tool_calls JOIN sessions USING (session_id, project)
WHERE (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
GROUP BY tool ORDER BY count(*) DESC, tool
