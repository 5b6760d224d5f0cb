-- Which files whose path holds the text :path were read, and in which project?
SELECT DISTINCT project, path FROM file_reads
WHERE instr(lower(path), lower(coalesce(:path, '')))
  AND (:project IS NULL OR in_project(project, :project))
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
