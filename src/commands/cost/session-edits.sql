-- How many edits did each session make on each day, through Bash and through the edit tools?
SELECT
  local_day(ts) AS day, session_id, project, sum(bash_edits) AS bash_edits, sum(tool_edits) AS tool_edits,
  (SELECT repository FROM sessions WHERE sessions.session_id = call_counts.session_id) AS repository
FROM call_counts
WHERE bash_edits + tool_edits > 0 AND {filters(ts)}
GROUP BY day, session_id
ORDER BY day, session_id
