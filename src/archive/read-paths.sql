-- Which files whose path holds the text :path were read, and in which project?
SELECT DISTINCT project, path FROM file_reads
WHERE instr(lower(path), lower(:path)) AND {sessions}
