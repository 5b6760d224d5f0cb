-- Which secrets must be rotated? Those that reached the model come first, then the files of secrets that calls used.
-- Each has one row, with the first time that it was seen. `ccsleuth show CALL_ID` opens that call.
SELECT min(ts) AS ts, variant, kind, coalesce(name, path) AS name, sum(times) AS times, call_id, path,
  count(*) AS sessions, session_id, source_file, source_line
FROM secrets
WHERE {filters(ts, last_ts)}
GROUP BY secret_id
ORDER BY variant = 'file-used', 1 DESC, name LIMIT coalesce(:limit, -1)
