-- Which files took turns that did nothing but read another slice of them, and what did those turns cost?
-- The earlier slice is from the same prompt and thread. A turn that read several files goes to the first by name.
WITH reads AS (
  SELECT
    message_id, call_id, tool, path, partial,
    partial AND message_id <> first_value(message_id) OVER (
      PARTITION BY prompt_id, agent_id, path, partial ORDER BY ts, message_id
    ) AS again
  FROM file_reads
  WHERE prompt_id IS NOT NULL AND message_id IS NOT NULL
    AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
    AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
),
slicing AS MATERIALIZED (
  SELECT
    message_id, min(tool) AS tool, min(path) FILTER (WHERE partial) AS path,
    count(DISTINCT call_id) AS reading_calls, min(again) AS again
  FROM reads
  GROUP BY message_id
  HAVING max(partial)
),
calls AS MATERIALIZED (
  SELECT message_id, count(*) AS calls, max(call_id IN (SELECT call_id FROM file_changes)) AS changes
  FROM tool_calls
  WHERE message_id IN (SELECT message_id FROM slicing WHERE again)
  GROUP BY message_id
),
spend AS MATERIALIZED (
  SELECT
    message_id, sum(input_tokens + output_tokens + cache_read_tokens + cache_write_tokens) AS tokens,
    sum(cost_usd) AS cost_usd
  FROM turns
  WHERE message_id IN (SELECT message_id FROM slicing JOIN calls USING (message_id) WHERE calls = reading_calls AND NOT changes)
  GROUP BY message_id
)
SELECT
  tool, path, count(*) AS slicing_turns, count(tokens) AS turns, coalesce(sum(tokens), 0) AS tokens,
  sum(cost_usd) AS cost_usd
FROM slicing
LEFT JOIN spend USING (message_id)
GROUP BY tool, path
ORDER BY turns DESC, cost_usd DESC, tool, path
