-- What did the turns that worked for each skill cost?
SELECT skill, count(DISTINCT session_id) AS sessions, sum(turns) AS turns, round(sum(cost_usd), 4) AS cost_usd
FROM spend
WHERE skill IS NOT NULL
  AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
GROUP BY skill
ORDER BY cost_usd DESC, skill
