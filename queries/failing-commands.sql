-- Which commands fail or time out again and again?
SELECT count(*) AS times, outcome, command
FROM tool_calls
WHERE tool IN ('Bash', 'PowerShell') AND outcome IN ('failed', 'timed-out') AND {filters(ts)}
GROUP BY command, outcome ORDER BY times DESC, command, outcome LIMIT coalesce(:limit, 20)
