-- Which calls after the time :after may have changed files in their project without naming them, newest first?
-- With :outside, which deleted files outside it without naming them?
SELECT ts, session_id, project, call_id, tool, command, source_file, source_line, check_result FROM tool_calls
WHERE call_id IN (
  SELECT call_id FROM file_changes
  WHERE target = 'unknown' AND iif(:outside, scope = 'outside' AND action = 'delete', scope = 'project')
    AND (:after IS NULL OR ts > :after) AND {filters(ts)})
ORDER BY ts DESC, call_id
