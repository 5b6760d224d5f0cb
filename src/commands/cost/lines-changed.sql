-- How many lines did edits add to and remove from the projects' files, and for how many edits is that not known?
SELECT total(lines_added) AS lines_added, total(lines_removed) AS lines_removed, count(*) - count(lines_added) AS uncounted_edits
FROM file_changes
WHERE scope = 'project' AND (kind = 'edit' OR lines_added IS NOT NULL) AND evidence <> 'possible' AND {filters(ts)}
