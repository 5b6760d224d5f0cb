-- Which rewinds were there, and to which prompt did each go back?
SELECT *, (SELECT text FROM prompts p WHERE p.prompt_id = target_prompt_id) AS target_prompt
FROM rewinds
WHERE (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
ORDER BY ts DESC, rewind_id
