-- Which sessions had one prompt at most? A slash command is left out as the prompt, since people repeat those too.
SELECT session_id, started_by,
  (SELECT text FROM prompts p WHERE p.session_id = s.session_id AND kind = 'text') AS prompt
FROM sessions s
WHERE {filters(started_at, ended_at)} AND (SELECT count(*) FROM prompts p WHERE p.session_id = s.session_id) <= 1
