-- Which calls after the time :after may have changed files in their project without naming them, newest first?
SELECT ts, session_id, project, call_id, tool, command, source_file, source_line FROM tool_calls
WHERE call_id IN (
  SELECT call_id FROM file_changes
  WHERE target = 'unknown' AND scope = 'project' AND (:after IS NULL OR ts > :after)
    AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
    AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
    AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine)))
ORDER BY ts DESC, call_id
