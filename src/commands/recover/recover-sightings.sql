-- When was :path, or a file in it, known to be there? That is just after a call wrote or read it, and just before it
-- was changed by no call.
SELECT session_id, project, strftime('%Y-%m-%dT%H:%M:%fZ', ts, shift) AS ts FROM (
  SELECT x.session_id, x.project, coalesce(r.ts, x.ts) AS ts, '+0.001 seconds' AS shift
  FROM (
    SELECT session_id, project, call_id, ts, path FROM file_changes WHERE target = 'file' AND action <> 'delete'
    UNION ALL SELECT session_id, project, call_id, ts, path FROM file_reads
  ) x LEFT JOIN fact_results r USING (call_id)
  WHERE in_project(x.path, :path)
  UNION ALL
  SELECT session_id, project, ts, '-0.001 seconds' FROM events
  WHERE kind = 'changed-outside' AND detail <> 'created' AND in_project(name, :path)
)
WHERE {sessions}
