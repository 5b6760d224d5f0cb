-- What was spent on each day, by prompt, model, branch and thread? The cost is NULL where the model is unpriced.
SELECT
  local_day(ts) AS day, project, session_id, prompt_id, model, git_branch,
  CASE WHEN agent_id IS NULL THEN 'main' ELSE 'subagents' END AS thread,
  count(*) AS turns, sum(output_is_lower_bound) AS lower_bound_turns,
  sum(input_tokens) AS input_tokens, sum(output_tokens) AS output_tokens,
  sum(cache_read_tokens) AS cache_read_tokens, sum(cache_write_tokens) AS cache_write_tokens,
  sum(cost_usd) AS cost_usd
FROM turns
WHERE (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
GROUP BY day, session_id, prompt_id, model, git_branch, thread
ORDER BY day, session_id, prompt_id, model, git_branch, thread
