-- What was changed outside the project folder?
SELECT ts, session_id, tool, action, path, evidence
FROM file_changes
WHERE scope = 'outside' AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
ORDER BY ts DESC, call_id, path
