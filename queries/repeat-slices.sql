-- Which files took turns that did nothing but read another slice of them, and what did those turns cost?
-- The earlier slice is from the same prompt and thread. A turn that read several files goes to the first by name.
SELECT
  sliced_by AS tool, sliced_path AS path, count(*) AS slicing_turns, sum(is_repeat_slice) AS turns,
  total(context_tokens + output_tokens) FILTER (WHERE is_repeat_slice) AS tokens,
  sum(cost_usd) FILTER (WHERE is_repeat_slice) AS cost_usd
FROM turns
WHERE sliced_path IS NOT NULL
  AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
GROUP BY tool, path
ORDER BY turns DESC, cost_usd DESC, tool, path
