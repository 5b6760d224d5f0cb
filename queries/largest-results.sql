-- Which calls put the most text into the conversation?
SELECT result_bytes, ts, tool, coalesce(command, subject) AS about, call_id, session_id
FROM tool_calls
WHERE result_bytes IS NOT NULL AND {filters(ts)}
ORDER BY result_bytes DESC, ts, call_id LIMIT coalesce(:limit, 20)
