-- When was a conversation compacted, and how large had it grown?
SELECT ts, session_id, agent_id, name AS set_off_by, CAST(detail AS INTEGER) AS tokens_before, source_file, source_line
FROM events
WHERE kind = 'compaction' AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
ORDER BY ts DESC, session_id
