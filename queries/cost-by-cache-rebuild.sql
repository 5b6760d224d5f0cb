-- Which turns paid most to rebuild the prompt cache, and why? --param cause=idle narrows it to one cause.
SELECT ts, session_id, cache_rebuild AS cause, context_tokens, round(rebuild_usd, 4) AS rebuild_usd
FROM turns
WHERE cache_rebuild = coalesce(:cause, cache_rebuild)
  AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
ORDER BY rebuild_usd DESC, ts
LIMIT coalesce(:limit, 20)
