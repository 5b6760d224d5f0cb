-- What else happened in the session :session, besides prompts and calls?
SELECT ts, agent_id, prompt_id, call_id, kind, name, detail, status, source_file, source_line
FROM events WHERE session_id = :session
ORDER BY ts, source_line
