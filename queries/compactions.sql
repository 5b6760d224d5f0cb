-- When was a conversation compacted, and how large had it grown?
SELECT ts, session_id, agent_id, name AS set_off_by, CAST(detail AS INTEGER) AS tokens_before, source_file, source_line
FROM events
WHERE kind = 'compaction' AND {filters(ts)}
ORDER BY ts DESC, session_id
