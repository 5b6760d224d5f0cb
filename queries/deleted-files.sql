-- Which files were deleted with no checkpoint to bring them back? A file that was only moved is left out.
-- `ccsleuth show CALL_ID` opens the call.
SELECT ts, session_id, method, path, call_id,
  (SELECT source_file FROM tool_calls c WHERE c.call_id = x.call_id) AS source_file,
  (SELECT source_line FROM tool_calls c WHERE c.call_id = x.call_id) AS source_line
FROM file_changes x
WHERE action = 'delete' AND moved_to IS NULL
  AND scope IN ('project', 'outside') AND evidence <> 'possible' AND restorable IS NOT 1
  AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
ORDER BY ts DESC, call_id, path
