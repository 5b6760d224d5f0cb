-- Which prompts cost the most?
WITH spend AS (
  SELECT prompt_id, count(*) AS turns, sum(cost_usd) AS cost_usd
  FROM turns
  WHERE prompt_id IS NOT NULL AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
  AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
  GROUP BY prompt_id ORDER BY cost_usd DESC, prompt_id LIMIT coalesce(:limit, 20)
)
SELECT local_day(ts) AS day, turns, round(cost_usd, 2) AS cost_usd, text
FROM spend CROSS JOIN prompts USING (prompt_id) ORDER BY spend.cost_usd DESC, prompt_id
