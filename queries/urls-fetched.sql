-- Which URLs did WebFetch and MCP tools ask for? Those inside shell commands are found by `ccsleuth search`.
SELECT subject AS url, tool, count(*) AS times, sum(outcome = 'failed') AS failed, max(ts) AS last_at
FROM tool_calls
WHERE (tool = 'WebFetch' OR (tool GLOB 'mcp__*' AND subject GLOB 'http*://*')) AND outcome <> 'not-run'
  AND {filters(ts)}
GROUP BY subject, tool ORDER BY last_at DESC, subject
