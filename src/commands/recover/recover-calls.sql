-- When were the call :call and the calls of the subagents that it started made?
WITH RECURSIVE chosen (call_id) AS (
  SELECT :call
  UNION
  SELECT c.call_id FROM chosen
  JOIN agents a ON a.call_id = chosen.call_id AND a.session_id = :session
  JOIN tool_calls c ON c.session_id = a.session_id AND c.agent_id = a.agent_id
)
SELECT c.call_id, c.ts FROM chosen JOIN fact_calls c USING (call_id) ORDER BY c.ts
