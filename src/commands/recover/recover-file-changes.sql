-- Which calls changed :path, a file in it, or a folder or glob in its project that may hold it?
SELECT call_id, session_id, project, ts, path, target FROM file_changes
WHERE (:session IS NULL OR session_id = :session) AND (:project IS NULL OR in_project(project, :project))
  AND (path = :path OR in_project(path, :path) OR (target <> 'file' OR in_project(:path, path)) AND in_project(:path, project))
ORDER BY ts DESC
