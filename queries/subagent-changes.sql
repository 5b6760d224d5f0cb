-- Which files did subagents change, and would a rewind undo that?
SELECT ts, agent_id, tool, path, restorable
FROM file_changes
WHERE agent_id IS NOT NULL AND scope IN ('project', 'outside') AND evidence <> 'possible' AND {changes(ts)}
ORDER BY ts DESC, call_id, path
