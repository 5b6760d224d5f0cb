-- Which files were deleted with no checkpoint to bring them back?
SELECT ts, session_id, method, path
FROM file_changes
WHERE action = 'delete' AND scope IN ('project', 'outside') AND evidence <> 'possible' AND restorable IS NOT 1
  AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
ORDER BY ts DESC, call_id, path
