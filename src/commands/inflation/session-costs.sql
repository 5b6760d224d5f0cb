-- What did each session's prompts take, by the model of their first turn?
-- With :before, prompts from that time on get rows of their own. A prompt with an unpriced turn is in no dollar figure.
WITH by_prompt AS (
  SELECT
    session, prompt_model AS model, coalesce(min(ts) >= :before, 0) AS is_after,
    sum(turns) AS turns, sum(lower_bound_turns) AS lower_bound_turns, total(cache_read) AS cache_read_tokens,
    CASE WHEN count(cost_usd) = count(*) THEN sum(cost_usd) END AS cost_usd
  FROM derived_spend
  WHERE prompt_model IS NOT NULL AND {dates(ts)}
  GROUP BY session, prompt
),
by_session AS (
  SELECT
    session, model, is_after, count(*) AS prompts, count(cost_usd) AS priced_prompts, sum(turns) AS turns,
    sum(lower_bound_turns) AS lower_bound_turns, total(cache_read_tokens) AS cache_read_tokens, total(cost_usd) AS cost_usd
  FROM by_prompt
  GROUP BY session, model, is_after
)
SELECT
  session_id, repository, started_by, bash_first, model, is_after,
  prompts, priced_prompts, turns, lower_bound_turns, cache_read_tokens, cost_usd
FROM by_session JOIN derived_sessions USING (session)
WHERE {sessions}
