-- Which changed files and folders have a path that ends in :name?
SELECT DISTINCT path FROM file_changes
WHERE (:session IS NULL OR session_id = :session) AND (:project IS NULL OR in_project(project, :project))
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
  AND substr(path, -length(:name) - 1) = '/' || :name
ORDER BY path
