-- Which paths did each call of the session :session change or read?
SELECT call_id, path FROM file_changes WHERE session_id = :session AND path IS NOT NULL
UNION ALL
SELECT call_id, path FROM file_reads WHERE session_id = :session
