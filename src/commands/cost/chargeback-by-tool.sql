-- What did the turns that called each tool cost? A turn with several calls is shared equally among them.
WITH calls AS MATERIALIZED (
  SELECT message_id, tool, 1.0 * count(*) / sum(count(*)) OVER (PARTITION BY message_id) AS share
  FROM tool_calls
  GROUP BY message_id, tool
),
shares AS (
  SELECT turns.*, coalesce(tool, '(no tool)') AS tool, coalesce(share, 1) AS share
  FROM turns
  LEFT JOIN calls ON calls.message_id = turns.turn_id
  WHERE (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
)
SELECT
  tool AS "group", total(share) AS turns, total(share * output_is_lower_bound) AS lower_bound_turns,
  total(share * input_tokens) AS input_tokens, total(share * output_tokens) AS output_tokens,
  total(share * cache_read_tokens) AS cache_read_tokens, total(share * cache_write_tokens) AS cache_write_tokens,
  sum(share * cost_usd) AS cost_usd, sum(share * input_usd) AS input_usd, sum(share * output_usd) AS output_usd,
  sum(share * cache_read_usd) AS cache_read_usd, sum(share * cache_write_usd) AS cache_write_usd
FROM shares
GROUP BY tool, cost_usd IS NULL
