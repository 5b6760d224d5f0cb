-- How many calls of each kind were there each day? With :by, for each project, model, version or mode.
WITH calls AS NOT MATERIALIZED (
  SELECT call_id, tool, counts_as,
    coalesce(CASE :by
      WHEN 'project' THEN project WHEN 'model' THEN model WHEN 'version' THEN client_version
      WHEN 'mode' THEN permission_mode ELSE local_day(ts)
    END, 'unknown') AS bucket
  FROM tool_calls
  WHERE (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
    AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
)
SELECT bucket, coalesce(counts_as, 'other-bash') AS measure, count(*) AS calls
FROM calls WHERE tool = 'Bash' OR counts_as IS NOT NULL GROUP BY 1, 2
UNION ALL
SELECT bucket, iif(rule = 'bash-edit', 'method ' || variant, rule), count(DISTINCT call_id)
FROM findings CROSS JOIN calls USING (call_id) WHERE rule <> 'no-checkpoint' GROUP BY 1, 2
ORDER BY 1, 2
