-- What happened in the session :session, in order?
SELECT ts, 'prompt' AS type, prompt_id AS id, prompt_id, NULL AS agent_id, kind AS name, text, rewound AS state,
  record_file AS source_file, record_line AS source_line,
  NULL AS subject, NULL AS description, NULL AS exit_code, NULL AS refused_by, NULL AS check_result
FROM prompts WHERE session_id = :session
UNION ALL
SELECT ts, 'call', call_id, prompt_id, agent_id, tool, command, outcome, source_file, source_line,
  subject, description, exit_code, refused_by, check_result
FROM tool_calls WHERE session_id = :session
ORDER BY ts, type DESC, source_line, id
