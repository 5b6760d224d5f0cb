-- What is each session called?
SELECT session_id, coalesce(title, 'Teammate ' || teammate) AS title
FROM sessions
WHERE {sessions}
