-- Which calls hung on an open stdin, and for how long?
SELECT ts, session_id, duration_ms / 1000.0 AS seconds, command, source_file, source_line
FROM tool_calls
WHERE call_id IN (SELECT call_id FROM findings WHERE rule = 'stdin-guard' AND variant = 'hung')
  AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
ORDER BY ts DESC, call_id
