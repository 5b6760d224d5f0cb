-- Which files are edited through Bash most often?
SELECT path, count(*) AS bash_edits, sum(restorable IS NOT 1) AS not_restorable
FROM file_changes
WHERE tool IN ('Bash', 'PowerShell') AND kind = 'edit' AND scope = 'project' AND evidence <> 'possible' AND path IS NOT NULL
  AND {changes(ts)}
GROUP BY path ORDER BY bash_edits DESC, path LIMIT coalesce(:limit, 20)
