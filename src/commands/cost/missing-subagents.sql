-- How many subagents ran whose transcripts are missing, and how many tokens did they report?
SELECT count(*) AS agents, total(reported_tokens) AS reported_tokens
FROM agents
WHERE NOT has_transcript AND {filters(spawned_at)}
