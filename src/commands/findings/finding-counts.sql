-- How often did each rule and variant fire? With :rule, for that rule.
SELECT rule, variant, count(*) AS findings, count(DISTINCT call_id) AS calls
FROM findings
WHERE (:rule IS NULL OR rule = :rule) AND {filters(ts)}
GROUP BY 1, 2 ORDER BY 1, 3 DESC, 2
