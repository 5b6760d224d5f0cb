-- Which calls were tagged, newest first? With :rule, by that rule; with :limit, only so many.
WITH newest AS (
  SELECT * FROM findings
  WHERE (:rule IS NULL OR rule = :rule) AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
  ORDER BY ts DESC, call_id, rule, path, detail LIMIT coalesce(:limit, -1)
)
SELECT *, (SELECT command FROM tool_calls c WHERE c.call_id = newest.call_id) AS command
FROM newest ORDER BY ts DESC, call_id, rule, path, detail
