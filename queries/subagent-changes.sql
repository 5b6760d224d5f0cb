-- Which files did subagents change, and would a rewind undo that?
SELECT ts, agent_id, tool, path, restorable
FROM file_changes
WHERE agent_id IS NOT NULL AND scope IN ('project', 'outside') AND evidence <> 'possible'
  AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
ORDER BY ts DESC, call_id, path
