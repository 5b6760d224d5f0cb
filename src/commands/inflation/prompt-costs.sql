-- What did each prompt take in turns, cache reads and dollars, its subagents included?
-- The model and version are those of its first turn. The cost is NULL if any turn is unpriced.
SELECT
  -- SQLite takes the bare columns from the row that min() picks.
  prompt_id, session_id, project, min(ts) AS ts, local_day(ts) AS day, prompt_model AS model, client_version, bash_first,
  sum(turns) AS turns, sum(lower_bound_turns) AS lower_bound_turns, total(cache_read_tokens) AS cache_read_tokens,
  CASE WHEN count(cost_usd) = count(*) THEN sum(cost_usd) END AS cost_usd, repository
FROM spend
JOIN (SELECT session_id, machine, repository FROM sessions) USING (session_id)
WHERE prompt_id IS NOT NULL
  AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR machine = :machine)
GROUP BY prompt_id
ORDER BY 4, prompt_id
