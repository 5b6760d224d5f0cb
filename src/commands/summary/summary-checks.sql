-- Which calls ran a test, a build, a type check or a linter, oldest first?
SELECT check_result, check_kinds, command, ts, session_id, project, call_id, source_file, source_line
FROM tool_calls WHERE check_kinds IS NOT NULL AND {filters(ts)}
ORDER BY ts, source_line, call_id
