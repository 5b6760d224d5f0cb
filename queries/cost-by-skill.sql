-- What did the turns that worked for each skill cost?
SELECT skill, count(DISTINCT session_id) AS sessions, sum(turns) AS turns, round(sum(cost_usd), 4) AS cost_usd
FROM spend
WHERE skill IS NOT NULL AND {filters(ts)}
GROUP BY skill
ORDER BY cost_usd DESC, skill
