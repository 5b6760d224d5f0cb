-- What could each session have saved, and on what?
SELECT name, session_id, sum(turns) AS turns, sum(usd) AS usd, sum(turns_usd) AS turns_usd
FROM savings
WHERE {filters(ts)}
GROUP BY name, session_id
