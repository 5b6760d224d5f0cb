-- What could have been saved, and when?
SELECT ts, machine, name, usd
FROM savings
JOIN (SELECT session_id, machine FROM sessions) USING (session_id)
WHERE {filters(ts)}
ORDER BY ts
