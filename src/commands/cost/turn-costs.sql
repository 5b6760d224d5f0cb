-- What did each turn cost?
SELECT
  ts, machine, session_id, model, 1 AS turns, output_is_lower_bound AS lower_bound_turns,
  input_tokens, output_tokens, cache_read_tokens, cache_write_tokens,
  cost_usd, input_usd, output_usd, cache_read_usd, cache_write_usd
FROM turns
JOIN (SELECT session_id, machine FROM sessions) USING (session_id)
WHERE {filters(ts)}
ORDER BY ts
