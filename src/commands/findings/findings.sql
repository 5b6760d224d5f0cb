-- Which calls were tagged, newest first? With :rule, by that rule; with :limit, only so many.
WITH newest AS (
  SELECT * FROM findings
  WHERE (:rule IS NULL OR rule = :rule) AND {filters(ts)}
  ORDER BY ts DESC, call_id, rule, path, detail LIMIT coalesce(:limit, -1)
)
SELECT *, (SELECT command FROM tool_calls c WHERE c.call_id = newest.call_id) AS command,
  (SELECT check_result FROM tool_calls c WHERE c.call_id = newest.call_id) AS check_result
FROM newest ORDER BY ts DESC, call_id, rule, path, detail
