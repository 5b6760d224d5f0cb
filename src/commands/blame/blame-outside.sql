-- Which files whose path holds the text :path were seen to change with no call behind it, newest first?
SELECT ts, session_id, project, name AS path, detail AS change FROM events
WHERE kind = 'changed-outside' AND instr(lower(name), lower(coalesce(:path, ''))) AND {filters(ts)}
ORDER BY ts DESC, path
