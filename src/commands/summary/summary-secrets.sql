-- Which secrets were exposed? Those whose value reached the model come first.
SELECT secret_id, kind, name, path, variant, times, ts, session_id, project, call_id, source_file, source_line
FROM secrets
WHERE {filters(ts, last_ts)}
ORDER BY variant = 'file-used', ts, secret_id
