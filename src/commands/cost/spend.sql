-- What was spent on each day, by prompt, model, branch and thread? Dollars are NULL where the model is unpriced.
SELECT
  local_day(ts) AS day, project, session_id, prompt_id, model, git_branch, thread, repository, prompt_model, bash_first,
  started_by,
  sum(turns) AS turns, sum(lower_bound_turns) AS lower_bound_turns,
  total(input_tokens) AS input_tokens, total(output_tokens) AS output_tokens,
  total(cache_read_tokens) AS cache_read_tokens, total(cache_write_tokens) AS cache_write_tokens,
  sum(cost_usd) AS cost_usd, sum(input_usd) AS input_usd, sum(output_usd) AS output_usd,
  sum(cache_read_usd) AS cache_read_usd, sum(cache_write_usd) AS cache_write_usd, sum(saving_usd) AS saving_usd,
  total(hour_cache_usd) AS hour_cache_usd
FROM spend
JOIN (SELECT session_id, repository FROM sessions) USING (session_id)
WHERE {filters(ts)}
GROUP BY day, session_id, prompt_id, model, git_branch, thread
ORDER BY day, session_id, prompt_id, model, git_branch, thread
