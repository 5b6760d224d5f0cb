-- How many edits did each session make on each day, through Bash and through the edit tools?
SELECT
  local_day(ts) AS day, session_id, repository, started_by, sum(bash_edits) AS bash_edits, sum(tool_edits) AS tool_edits
FROM call_counts
JOIN (SELECT session_id, repository, started_by FROM sessions) USING (session_id)
WHERE bash_edits + tool_edits > 0 AND {filters(ts)}
GROUP BY day, session_id
ORDER BY day, session_id
