-- Which patterns, and which files whose path holds the text :path, were changed, and in which project?
SELECT DISTINCT project, path FROM file_changes
WHERE (instr(lower(path), lower(:path)) OR target = 'pattern') AND {sessions}
