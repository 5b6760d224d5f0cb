-- Which files did the session :session change?
SELECT call_id, ts, path, target, kind, method, action, scope, evidence, restorable, seen_by, moved_to, known_from
FROM file_changes WHERE session_id = :session AND scope IN ('project', 'outside')
ORDER BY ts, call_id, evidence = 'possible', path
