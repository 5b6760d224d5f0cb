-- What did the turns that called each tool cost? A turn with several calls is shared equally among them.
-- A turn is known by its message id and its time, because some gateways give every response the same id.
WITH calls AS MATERIALIZED (
  SELECT r.message_id, r.ts, c.tool, 1.0 * count(*) / sum(count(*)) OVER (PARTITION BY r.message_id, r.ts) AS share
  FROM derived_calls d
  JOIN fact_responses r ON r.id = d.response
  JOIN fact_calls c ON c.id = d.call
  WHERE d.owned AND {dates(r.ts)}
  GROUP BY r.message_id, r.ts, c.tool
),
shares AS (
  SELECT t.*, coalesce(tool, '(no tool)') AS tool, coalesce(share, 1) AS share
  FROM turns t
  -- An advisor's answer and a declined attempt have the id and time of the turn that made the calls.
  LEFT JOIN calls ON calls.message_id = t.message_id AND calls.ts = t.ts
    AND NOT is_advisor AND turn_id NOT GLOB '*:declined:*'
  WHERE {filters(t.ts)}
)
SELECT
  tool AS "group", total(share) AS turns, total(share * output_is_lower_bound) AS lower_bound_turns,
  total(share * input_tokens) AS input_tokens, total(share * output_tokens) AS output_tokens,
  total(share * cache_read_tokens) AS cache_read_tokens, total(share * cache_write_tokens) AS cache_write_tokens,
  sum(share * cost_usd) AS cost_usd, sum(share * input_usd) AS input_usd, sum(share * output_usd) AS output_usd,
  sum(share * cache_read_usd) AS cache_read_usd, sum(share * cache_write_usd) AS cache_write_usd
FROM shares
GROUP BY tool, cost_usd IS NULL
