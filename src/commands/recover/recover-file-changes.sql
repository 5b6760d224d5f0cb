-- Which calls changed :path, a file in it, or a folder or glob in its project that may hold it?
SELECT call_id, session_id, project, ts, path, target, action FROM file_changes
WHERE {sessions}
  AND (in_project(path, :path) OR in_project(:path, path) OR (in_project(:path, project) AND target <> 'file'))
ORDER BY ts DESC
