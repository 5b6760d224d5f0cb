-- When was there a sign of a rewind, such as the menu being opened, with no proof of one?
SELECT * FROM rewind_hints
WHERE (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
ORDER BY ts DESC, session_id
