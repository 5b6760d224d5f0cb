-- Which files whose path holds the text :path did the recorder see change with no call behind it, newest first?
SELECT ts, session_id, project, name AS path, detail AS change FROM events
WHERE kind = 'changed-outside' AND instr(lower(name), lower(coalesce(:path, '')))
  AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
ORDER BY ts DESC, path
