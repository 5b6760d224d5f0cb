-- Which calls, prompts and events of the session :session are on line :line of the transcript :file?
SELECT 'call' AS type, session_id, call_id AS id, source_file, source_line
FROM tool_calls WHERE session_id = :session AND source_file = :file AND :line IN (source_line, result_line)
UNION ALL
SELECT 'prompt', session_id, prompt_id, record_file, record_line
FROM prompts WHERE session_id = :session AND record_file = :file AND record_line = :line
UNION ALL
SELECT 'event', session_id, NULL, source_file, source_line
FROM events WHERE session_id = :session AND source_file = :file AND source_line = :line
