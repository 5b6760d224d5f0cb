-- Which prompts can `recover --prompt` go back to?
SELECT prompt_id, session_id, ts, text FROM prompts
WHERE (:session IS NULL OR session_id = :session) AND (:project IS NULL OR in_project(project, :project))
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
ORDER BY ts DESC
