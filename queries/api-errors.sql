-- Which API errors were there on each day, and how many of them stopped the work on a prompt?
SELECT
  local_day(ts) AS day, name AS error, count(*) AS times, sum(status = 'gave-up') AS gave_up,
  count(DISTINCT session_id) AS sessions, max(detail) AS example
FROM events
WHERE kind = 'api-error' AND {filters(ts)}
GROUP BY day, name ORDER BY day DESC, times DESC, name
