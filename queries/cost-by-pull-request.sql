-- Which pull requests cost the most? Each is charged for its session's turns since the one before, and a session's
-- last also for the turns after it.
WITH made AS MATERIALIZED (
  SELECT url AS id, session_id, project, ts, repository, number, url FROM pull_requests
),
wanted AS MATERIALIZED (SELECT DISTINCT session_id FROM made WHERE {filters(ts)}),
timeline AS (
  SELECT session_id, ts, id, 0 AS turns, NULL AS cost_usd FROM made WHERE session_id IN wanted
  UNION ALL
  SELECT session_id, ts, NULL, 1, cost_usd FROM turns WHERE session_id IN wanted
),
-- Counting back from the end of a session gives each one the same number as the turns before it.
numbered AS (
  SELECT *, count(id) OVER (PARTITION BY session_id ORDER BY ts DESC, id DESC ROWS UNBOUNDED PRECEDING) AS place
  FROM timeline
),
costs AS (
  SELECT max(id) AS id, sum(turns) AS turns, CASE WHEN sum(turns) = 0 THEN 0 ELSE sum(cost_usd) END AS cost_usd
  FROM numbered
  GROUP BY session_id, max(place, 1)
)
SELECT ts, session_id, turns, round(cost_usd, 4) AS cost_usd, repository, number, url
FROM costs JOIN made USING (id)
WHERE {filters(ts)}
ORDER BY cost_usd DESC, ts
LIMIT coalesce(:limit, 20)
