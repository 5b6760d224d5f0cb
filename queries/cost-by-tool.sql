-- What did the turns that called each tool or MCP server cost, and how much did it return?
-- A turn with several calls is shared equally among them.
SELECT
  -- A server's tools are named mcp__SERVER__TOOL.
  CASE WHEN tool GLOB 'mcp__?*__*' THEN substr(tool, 1, 4 + instr(substr(tool, 6), '__')) ELSE tool END AS tool,
  count(*) AS calls, round(sum(cost_usd), 4) AS cost_usd, sum(result_bytes) AS result_bytes
FROM tool_calls
WHERE {filters(ts)}
GROUP BY 1
ORDER BY cost_usd DESC, 1
