-- When did each machine's turns happen? No filter applies, since every turn can open a usage window.
SELECT machine, ts
FROM turns
JOIN (SELECT session_id, machine FROM sessions) USING (session_id)
WHERE ts < :before
ORDER BY ts
