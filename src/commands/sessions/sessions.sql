-- Which sessions are stored, newest first?
SELECT * FROM sessions
WHERE (:since IS NULL OR ended_at >= :since) AND (:until IS NULL OR started_at < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR machine = :machine)
ORDER BY ended_at DESC, session_id
