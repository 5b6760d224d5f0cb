-- How many subagents ran whose transcripts are missing, and how many tokens did they report?
SELECT count(*) AS agents, total(reported_tokens) AS reported_tokens
FROM agents
WHERE NOT has_transcript
  AND (:since IS NULL OR spawned_at >= :since) AND (:until IS NULL OR spawned_at < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
