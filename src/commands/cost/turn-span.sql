-- When were the first and the last turn?
SELECT min(ts) AS first_at, max(last_ts) AS last_at
FROM spend
WHERE {filters(ts)}
