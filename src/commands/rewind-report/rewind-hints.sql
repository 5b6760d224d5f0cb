-- When was there a sign of a rewind, such as the menu being opened, with no proof of one?
SELECT * FROM rewind_hints
WHERE {filters(ts)}
ORDER BY ts DESC, session_id
