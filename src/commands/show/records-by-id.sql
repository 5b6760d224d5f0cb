-- Which calls and prompts have an id that starts with :id?
SELECT 'call' AS type, session_id, call_id AS id, source_file, source_line, ts
FROM tool_calls WHERE call_id >= :id AND call_id < :id || char(1114111)
UNION ALL
SELECT 'prompt', session_id, prompt_id, record_file, record_line, ts
FROM prompts WHERE prompt_id >= :id AND prompt_id < :id || char(1114111)
ORDER BY type, ts DESC
