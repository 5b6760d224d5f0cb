-- Which calls were refused, and by whom?
SELECT ts, refused_by, tool, coalesce(command, subject) AS about, call_id, session_id
FROM tool_calls
WHERE refused_by IS NOT NULL AND {filters(ts)}
ORDER BY ts DESC, call_id LIMIT coalesce(:limit, -1)
