-- What did each type of subagent cost? Subagents whose transcripts are missing are in no figure.
SELECT
  coalesce(agent_type, '(unknown type)') AS agent_type, count(DISTINCT session_id) AS sessions, sum(turns) AS turns,
  round(sum(cost_usd), 4) AS cost_usd
FROM spend
WHERE thread = 'subagents'
  AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
GROUP BY 1
ORDER BY cost_usd DESC, 1
