-- What became of each file in each rewind, and which call changed it? With :rewind, in that one.
WITH chosen AS (
  SELECT * FROM rewinds
  WHERE (:rewind IS NULL OR rewind_id = :rewind) AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
)
SELECT f.rewind_id, f.path, f.target, f.outcome, f.reason, f.call_id
FROM rewind_files f JOIN chosen USING (rewind_id)
ORDER BY f.rewind_id, f.path IS NULL, f.path, f.call_id
