-- What did each prompt take in turns, cache reads and dollars, its subagents included?
-- The model and version are those of its first turn. The cost is NULL if any turn is unpriced.
WITH per_prompt AS (
  SELECT
    -- SQLite takes the bare columns from the row that min() picks. An advisor shares its response's time.
    prompt_id, session_id, project, ts, model, client_version, min(ts || is_advisor),
    count(*) AS turns, sum(output_is_lower_bound) AS lower_bound_turns, sum(cache_read_tokens) AS cache_read_tokens,
    CASE WHEN count(cost_usd) = count(*) THEN sum(cost_usd) END AS cost_usd
  FROM turns
  WHERE prompt_id IS NOT NULL
    AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
    AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  GROUP BY prompt_id
)
SELECT
  p.prompt_id, p.session_id, p.project, p.ts, local_day(p.ts) AS day, p.model, p.client_version, s.bash_first,
  p.turns, p.lower_bound_turns, p.cache_read_tokens, p.cost_usd
FROM per_prompt p
JOIN sessions s USING (session_id)
ORDER BY p.ts, p.prompt_id
