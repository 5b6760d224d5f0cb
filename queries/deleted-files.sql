-- Which files were deleted with no checkpoint to bring them back? A file that was only moved is left out.
-- `ccsleuth show CALL_ID` opens the call.
SELECT ts, session_id, method, path, call_id,
  (SELECT source_file FROM tool_calls c WHERE c.call_id = x.call_id) AS source_file,
  (SELECT source_line FROM tool_calls c WHERE c.call_id = x.call_id) AS source_line
FROM file_changes x
WHERE action = 'delete' AND moved_to IS NULL
  AND scope IN ('project', 'outside') AND evidence <> 'possible' AND restorable IS NOT 1 AND {changes(ts)}
ORDER BY ts DESC, call_id, path
