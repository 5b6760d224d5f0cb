-- Which calls changed :path, a file in it, or a folder or glob in its project that may hold it?
SELECT call_id, session_id, project, ts, path, target FROM file_changes
WHERE (:session IS NULL OR session_id = :session) AND (:project IS NULL OR in_project(project, :project))
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
  AND (in_project(path, :path) OR (in_project(:path, project) AND (target <> 'file' OR in_project(:path, path))))
ORDER BY ts DESC
