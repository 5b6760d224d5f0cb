-- What did each type of subagent cost? Subagents whose transcripts are missing are in no figure.
SELECT
  coalesce(agent_type, '(unknown type)') AS agent_type, count(DISTINCT session_id) AS sessions, sum(turns) AS turns,
  round(sum(cost_usd), 4) AS cost_usd
FROM spend
WHERE thread = 'subagents' AND {filters(ts)}
GROUP BY 1
ORDER BY cost_usd DESC, 1
