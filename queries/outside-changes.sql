-- What was changed outside the project folder?
SELECT ts, session_id, tool, action, path, evidence
FROM file_changes
WHERE scope = 'outside' AND {changes(ts)}
ORDER BY ts DESC, call_id, path
