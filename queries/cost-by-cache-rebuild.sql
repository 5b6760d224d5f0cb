-- Which turns paid most to rebuild the prompt cache, and why? --param cause=idle narrows it to one cause.
SELECT ts, session_id, cache_rebuild AS cause, context_tokens, round(rebuild_usd, 4) AS rebuild_usd
FROM turns
WHERE cache_rebuild = coalesce(:cause, cache_rebuild) AND {filters(ts)}
ORDER BY rebuild_usd DESC, ts
LIMIT coalesce(:limit, 20)
