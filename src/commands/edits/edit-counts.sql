-- How many calls of each kind were there each day? With :by, for each project, machine, model, version or mode.
-- Worktrees count under their repository.
SELECT
  coalesce(CASE :by
    WHEN 'project' THEN (SELECT repository FROM sessions WHERE sessions.session_id = call_counts.session_id)
    WHEN 'machine' THEN (SELECT machine FROM sessions WHERE sessions.session_id = call_counts.session_id)
    WHEN 'model' THEN model WHEN 'version' THEN client_version
    WHEN 'mode' THEN permission_mode ELSE local_day(ts)
  END, 'unknown') AS bucket,
  method, sum(bash_edits) AS bash_edits, sum(tool_edits) AS tool_edits, sum(file_ops) AS file_ops,
  sum(tooling) AS tooling, sum(bash_calls) AS bash_calls, sum(partial_reads) AS partial_reads, sum(guard_off) AS guard_off
FROM call_counts
WHERE {filters(ts)}
GROUP BY 1, 2 ORDER BY 1, 2
