-- Which calls changed a path that holds the text :path, or changed a pattern, newest first?
WITH changes AS (
  SELECT * FROM file_changes
  WHERE (instr(lower(path), lower(coalesce(:path, ''))) OR target = 'pattern') AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
)
SELECT x.*, c.command, c.source_file, c.source_line,
  (SELECT text FROM prompts p WHERE p.prompt_id = x.prompt_id) AS prompt,
  (SELECT rewound FROM prompts p WHERE p.prompt_id = x.prompt_id) AS rewound
FROM changes x CROSS JOIN tool_calls c USING (call_id)
ORDER BY x.ts DESC, x.call_id, x.path
