-- Which calls hung on an open stdin, and for how long?
SELECT ts, session_id, duration_ms / 1000.0 AS seconds, command, source_file, source_line
FROM tool_calls
WHERE call_id IN (SELECT call_id FROM findings WHERE rule = 'stdin-guard' AND variant = 'hung') AND {filters(ts)}
ORDER BY ts DESC, call_id
