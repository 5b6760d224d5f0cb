-- What did it all cost, and how much of that could have been saved?
SELECT
  sum(cost_usd) AS cost_usd, total(saving_usd) AS saving_usd,
  total(turns) FILTER (WHERE cost_usd IS NULL) AS unpriced_turns, max(last_ts) AS last_turn_at
FROM spend
WHERE (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
