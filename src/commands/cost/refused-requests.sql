-- When did Claude Code give up on a request, and what did it tell the user?
SELECT ts, machine, detail AS message
FROM events
JOIN (SELECT session_id, machine FROM sessions) USING (session_id)
WHERE kind = 'api-error' AND status = 'gave-up' AND detail IS NOT NULL AND {filters(ts)}
ORDER BY ts
