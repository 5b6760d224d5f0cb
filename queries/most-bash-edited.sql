-- Which files are edited through Bash most often?
SELECT path, count(*) AS bash_edits, sum(restorable IS NOT 1) AS not_restorable
FROM file_changes
WHERE tool IN ('Bash', 'PowerShell') AND kind = 'edit' AND scope = 'project' AND evidence <> 'possible' AND path IS NOT NULL
  AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
GROUP BY path ORDER BY bash_edits DESC, path LIMIT coalesce(:limit, 20)
