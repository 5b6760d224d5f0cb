-- What happened in the session :session, in order?
SELECT ts, 'prompt' AS type, prompt_id AS id, prompt_id, NULL AS agent_id, kind AS name, text, rewound AS state,
  NULL AS source_file, NULL AS source_line
FROM prompts WHERE session_id = :session
UNION ALL
SELECT ts, 'call', call_id, prompt_id, agent_id, tool, command, outcome, source_file, source_line
FROM tool_calls WHERE session_id = :session
ORDER BY ts, type DESC, source_line, id
