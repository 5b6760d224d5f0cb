-- How many prompts, turns, edits and unsafe rewinds did the session :session have, and what did it cost?
SELECT
  (SELECT count(*) FROM prompts WHERE session_id = :session) AS prompts,
  count(*) AS turns,
  sum(cost_usd) AS cost_usd,
  count(*) - count(cost_usd) AS unpriced_turns,
  (SELECT coalesce(sum(bash_edits), 0) FROM call_counts WHERE session_id = :session) AS bash_edits,
  (SELECT coalesce(sum(tool_edits), 0) FROM call_counts WHERE session_id = :session) AS tool_edits,
  (SELECT count(*) FROM rewinds WHERE session_id = :session AND verdict = 'unsafe' AND NOT repaired) AS unsafe_rewinds
FROM turns WHERE session_id = :session
