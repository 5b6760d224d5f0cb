-- Which sessions are stored, newest first?
SELECT * FROM sessions
WHERE {filters(started_at, ended_at)}
ORDER BY ended_at DESC, session_id
