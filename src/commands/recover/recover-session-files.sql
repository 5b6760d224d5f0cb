-- Which files did the session :id read, or change and not remove?
SELECT s.project, x.path FROM sessions s LEFT JOIN (
  SELECT path FROM file_changes WHERE session_id = :id AND target = 'file' AND action <> 'delete' AND scope = 'project'
  UNION SELECT path FROM file_reads WHERE session_id = :id
) x
WHERE s.session_id = :id
