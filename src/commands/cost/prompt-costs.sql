-- What did each prompt take in turns, cache reads and dollars, its subagents included?
-- The model and version are those of its first turn. The cost is NULL if any turn is unpriced.
WITH by_prompt AS (
  SELECT
    -- SQLite takes the bare columns from the row that min() picks.
    session, prompt, min(ts) AS ts, prompt_model, client_version,
    sum(turns) AS turns, sum(lower_bound_turns) AS lower_bound_turns, total(cache_read) AS cache_read_tokens,
    CASE WHEN count(cost_usd) = count(*) THEN sum(cost_usd) END AS cost_usd
  FROM derived_spend
  WHERE {dates(ts)}
  GROUP BY session, prompt
)
SELECT
  p.prompt_id, s.session_id, s.project, x.ts, local_day(x.ts) AS day, x.prompt_model AS model, x.client_version,
  s.bash_first, x.turns, x.lower_bound_turns, x.cache_read_tokens, x.cost_usd, s.repository, s.started_by
FROM by_prompt x
JOIN derived_sessions s ON s.session = x.session
JOIN fact_prompts p ON p.id = x.prompt
WHERE {sessions}
ORDER BY x.ts, p.prompt_id
