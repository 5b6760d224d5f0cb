-- Which subagents did the call :call of the session :session start?
SELECT agent_id FROM agents WHERE session_id = :session AND call_id = :call AND agent_id IS NOT NULL
