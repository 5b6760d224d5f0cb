-- Which calls were refused, and by whom?
SELECT ts, refused_by, tool, coalesce(command, subject) AS about, call_id, session_id
FROM tool_calls
WHERE refused_by IS NOT NULL AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
ORDER BY ts DESC, call_id LIMIT coalesce(:limit, -1)
