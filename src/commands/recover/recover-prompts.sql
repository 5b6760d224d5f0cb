-- Which prompts can `recover --prompt` go back to?
SELECT prompt_id, session_id, ts, text FROM prompts
WHERE {sessions}
ORDER BY ts DESC
