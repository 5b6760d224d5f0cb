-- Which changes were made to files that someone keeps, oldest first?
SELECT x.path, x.target, x.kind, x.method, x.action, x.scope, x.evidence, x.restorable, x.moved_to,
  x.lines_added, x.lines_removed, x.ts, x.session_id, x.project, x.call_id, c.source_file, c.source_line,
  coalesce((SELECT rewound FROM prompts p WHERE p.prompt_id = x.prompt_id), 0) AS rewound
FROM (SELECT * FROM file_changes WHERE scope IN ('project', 'outside') AND {filters(ts)}) x
  CROSS JOIN tool_calls c USING (call_id)
ORDER BY x.ts, c.source_line, x.call_id, x.path
