-- Which prompts, mid-turn messages and calls of the session :session does `search` look at?
SELECT ts, 'prompt' AS kind, NULL AS tool, NULL AS call_id, prompt_id, text, NULL AS subject, NULL AS description,
  record_file AS source_file, record_line AS source_line
FROM prompts WHERE session_id = :session
UNION ALL
SELECT ts, 'message', NULL, NULL, prompt_id, detail, NULL, NULL, source_file, source_line
FROM events WHERE session_id = :session AND kind IN ('queued-message', 'side-command')
UNION ALL
SELECT ts, 'call', tool, call_id, prompt_id, command, subject, description, source_file, source_line
FROM tool_calls WHERE session_id = :session
