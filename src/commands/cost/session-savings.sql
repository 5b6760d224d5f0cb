-- What could each session have saved, and on what?
SELECT name, session_id, sum(turns) AS turns, sum(usd) AS usd, sum(turns_usd) AS turns_usd
FROM savings
WHERE (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
GROUP BY name, session_id
