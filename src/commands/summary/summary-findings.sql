-- Which calls did what cannot be undone, or ran git in a way that can discard work?
SELECT rule, variant, evidence, detail, ts, session_id, project, call_id, source_file, source_line
FROM findings
WHERE rule IN ('irreversible', 'destructive-git') AND {filters(ts)}
ORDER BY ts, call_id, detail
