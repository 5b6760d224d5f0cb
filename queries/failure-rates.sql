-- How often does each tool fail or time out, of the calls that were allowed to run and have a result?
SELECT
  tool, count(*) AS calls, sum(outcome IN ('failed', 'timed-out')) AS failures,
  round(100.0 * sum(outcome IN ('failed', 'timed-out')) / count(*), 1) AS percent
FROM tool_calls
WHERE outcome NOT IN ('not-run', 'no-result') AND {filters(ts)}
GROUP BY tool ORDER BY failures DESC, calls DESC, tool
