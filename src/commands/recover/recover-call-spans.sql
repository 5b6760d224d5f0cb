-- When did the calls in the JSON list :calls run, and those of the subagents that they started?
WITH RECURSIVE chosen (call_id) AS (
  SELECT value FROM json_each(:calls)
  UNION
  SELECT c.call_id FROM chosen
  JOIN agents a ON a.call_id = chosen.call_id AND a.session_id = :session
  JOIN tool_calls c ON c.session_id = a.session_id AND c.agent_id = a.agent_id
)
SELECT c.call_id, c.ts, coalesce(d.ended_at, c.ts) AS ended_at
FROM chosen JOIN fact_calls c USING (call_id) JOIN derived_calls d ON d.call = c.id
