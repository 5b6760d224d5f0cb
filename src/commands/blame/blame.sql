-- Which calls changed a path that holds the text :path, or changed a pattern, newest first?
-- For the sessions in the JSON list :sessions, the rows in the JSON list :live take the place of the stored ones.
WITH changes AS (
  SELECT call_id, path, target, kind, method, action, scope, evidence, restorable, seen_by, moved_to, known_from,
    reaches_all
  FROM file_changes
  WHERE (instr(lower(path), lower(coalesce(:path, ''))) OR target = 'pattern') AND {filters(ts)}
    AND session_id NOT IN (SELECT value FROM json_each(:sessions))
  UNION ALL
  SELECT value ->> 'call_id', value ->> 'path', value ->> 'target', value ->> 'kind', value ->> 'method',
    value ->> 'action', value ->> 'scope', value ->> 'evidence', value ->> 'restorable', value ->> 'seen_by',
    value ->> 'moved_to', value ->> 'known_from', iif(value ->> 'target' = 'pattern', value ->> 'reaches_all', NULL)
  FROM json_each(:live)
)
SELECT c.session_id, c.project, c.agent_id, c.prompt_id, c.ts, c.tool, x.*, c.command, c.source_file, c.source_line,
  c.check_result,
  (SELECT text FROM prompts p WHERE p.prompt_id = c.prompt_id) AS prompt,
  (SELECT rewound FROM prompts p WHERE p.prompt_id = c.prompt_id) AS rewound
FROM changes x CROSS JOIN tool_calls c USING (call_id)
WHERE {filters(ts)}
ORDER BY c.ts DESC, x.call_id, x.path
