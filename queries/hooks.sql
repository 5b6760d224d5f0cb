-- Which hooks ran, and how often did they fail or block? A hook that succeeds silently may leave no record.
SELECT
  name AS hook, detail AS command, count(*) AS runs, sum(status = 'failed') AS failed, sum(status = 'blocked') AS blocked,
  sum(status = 'cancelled') AS cancelled, max(ts) AS last_at
FROM events
WHERE kind = 'hook' AND {filters(ts)}
GROUP BY name, detail ORDER BY failed + blocked DESC, runs DESC, name, detail
