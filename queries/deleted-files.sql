-- Which files were deleted with no checkpoint to bring them back, by which command, and for which prompt? A file that
-- was only moved is left out. `ccsleuth show CALL_ID` opens the call.
SELECT x.ts, x.session_id, x.method, x.path, x.call_id, c.source_file, c.source_line,
  coalesce(c.command, c.tool) AS command,
  (SELECT text FROM prompts p WHERE p.prompt_id = x.prompt_id) AS prompt
FROM (
  SELECT * FROM file_changes
  WHERE action = 'delete' AND moved_to IS NULL
    AND scope IN ('project', 'outside') AND evidence <> 'possible' AND restorable IS NOT 1 AND {changes(ts)}
) x CROSS JOIN tool_calls c USING (call_id)
ORDER BY x.ts DESC, x.call_id, x.path
