-- Which turns paid most to rebuild the prompt cache, and why? --param cause=idle narrows it to one cause.
WITH dearest AS MATERIALIZED (
  SELECT ts, session_id, agent_id, prompt_id, cache_rebuild AS cause, context_tokens, rebuild_usd
  FROM turns
  WHERE cache_rebuild = coalesce(:cause, cache_rebuild) AND {filters(ts)}
  ORDER BY rebuild_usd DESC, ts
  LIMIT coalesce(:limit, 20)
)
SELECT
  ts, session_id, cause, context_tokens, round(rebuild_usd, 4) AS rebuild_usd,
  (
    SELECT tool FROM tool_calls c
    WHERE c.session_id = t.session_id AND c.agent_id IS t.agent_id AND c.prompt_id IS t.prompt_id AND c.ts < t.ts
    ORDER BY c.ts DESC LIMIT 1
  ) AS after_tool
FROM dearest t
ORDER BY t.rebuild_usd DESC, ts
