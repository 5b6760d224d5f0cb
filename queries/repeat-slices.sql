-- Which files took turns that did nothing but read another slice of them, and what did those turns cost?
-- The earlier slice is from the same prompt and thread. A turn that read several files goes to the first by name.
WITH reads AS (
  SELECT
    session_id, message_id, call_id, tool, path, partial,
    partial AND message_id <> first_value(message_id) OVER (
      PARTITION BY prompt_id, agent_id, path, partial ORDER BY ts, message_id ROWS UNBOUNDED PRECEDING
    ) AS again
  FROM file_reads
  WHERE prompt_id IS NOT NULL AND message_id IS NOT NULL
    AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
    AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
),
slicing AS MATERIALIZED (
  SELECT
    session_id, message_id, min(tool) AS tool, min(path) FILTER (WHERE partial) AS path,
    count(DISTINCT call_id) AS calls, min(again AND call_id NOT IN (SELECT call_id FROM file_changes)) AS again
  FROM reads
  GROUP BY message_id
  HAVING max(partial)
),
all_calls AS MATERIALIZED (
  SELECT message_id, count(*) AS calls
  FROM tool_calls
  WHERE message_id IN (SELECT message_id FROM slicing WHERE again)
  GROUP BY message_id
),
repeats AS (
  SELECT
    tool, path, count(*) AS turns, sum(input_tokens + output_tokens + cache_read_tokens + cache_write_tokens) AS tokens,
    sum(cost_usd) AS cost_usd
  FROM slicing
  CROSS JOIN all_calls USING (message_id, calls)
  CROSS JOIN turns USING (message_id, session_id)
  GROUP BY tool, path
)
SELECT tool, path, slicing_turns, coalesce(turns, 0) AS turns, coalesce(tokens, 0) AS tokens, cost_usd
FROM (SELECT tool, path, count(*) AS slicing_turns FROM slicing GROUP BY tool, path)
LEFT JOIN repeats USING (tool, path)
ORDER BY turns DESC, cost_usd DESC, tool, path
