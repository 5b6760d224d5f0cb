-- Which files took turns that did nothing but read another slice of them, and what did those turns cost?
-- The earlier slice is from the same prompt and thread. A turn that read several files goes to the first by name.
SELECT
  sliced_by AS tool, sliced_path AS path, count(*) AS slicing_turns, sum(is_repeat_slice) AS turns,
  total(context_tokens + output_tokens) FILTER (WHERE is_repeat_slice) AS tokens,
  sum(cost_usd) FILTER (WHERE is_repeat_slice) AS cost_usd
FROM turns
WHERE sliced_path IS NOT NULL AND {filters(ts)}
GROUP BY tool, path
ORDER BY turns DESC, cost_usd DESC, tool, path
