-- What did each group cost? :by says what the groups are.
SELECT
  CASE :by
    WHEN 'machine' THEN machine
    WHEN 'repository' THEN repository
    WHEN 'model' THEN model
    WHEN 'branch' THEN coalesce(nullif(git_branch, ''), '(no branch)')
    WHEN 'agent' THEN CASE thread
      WHEN 'main' THEN '(main conversation)'
      WHEN 'teammates' THEN teammate || ' (agent team)'
      ELSE coalesce(agent_type, '(unknown type)')
    END
    WHEN 'skill' THEN coalesce(skill, '(no skill)')
    WHEN 'day' THEN local_day(ts)
    WHEN 'session' THEN session_id
    WHEN 'entrypoint' THEN coalesce(entrypoint, '(not recorded)')
    ELSE project
  END AS "group",
  sum(turns) AS turns, sum(lower_bound_turns) AS lower_bound_turns,
  total(input_tokens) AS input_tokens, total(output_tokens) AS output_tokens,
  total(cache_read_tokens) AS cache_read_tokens, total(cache_write_tokens) AS cache_write_tokens,
  sum(cost_usd) AS cost_usd, sum(input_usd) AS input_usd, sum(output_usd) AS output_usd,
  sum(cache_read_usd) AS cache_read_usd, sum(cache_write_usd) AS cache_write_usd
FROM spend
JOIN (SELECT session_id, machine, repository, entrypoint, teammate FROM sessions) USING (session_id)
WHERE {filters(ts)}
GROUP BY 1, cost_usd IS NULL
