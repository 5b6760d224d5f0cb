-- Which commits and pushes were made, oldest first?
SELECT x.git_action, x.git_command, x.evidence, x.ts, x.session_id, x.project, x.call_id, c.source_file, c.source_line
FROM (SELECT * FROM git_actions WHERE {filters(ts)}) x CROSS JOIN tool_calls c USING (call_id)
ORDER BY x.ts, c.source_line, x.git_command
