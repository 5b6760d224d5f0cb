-- How often did each rule and variant fire? With :rule, for that rule.
SELECT rule, variant, count(*) AS findings, count(DISTINCT call_id) AS calls
FROM findings
WHERE (:rule IS NULL OR rule = :rule) AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
GROUP BY 1, 2 ORDER BY 1, 3 DESC, 2
