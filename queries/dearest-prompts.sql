-- Which prompts cost the most?
WITH dearest AS (
  SELECT prompt_id, sum(turns) AS turns, sum(cost_usd) AS cost_usd
  FROM spend
  WHERE prompt_id IS NOT NULL AND {filters(ts)}
  GROUP BY prompt_id ORDER BY cost_usd DESC, prompt_id LIMIT coalesce(:limit, 20)
)
SELECT local_day(ts) AS day, turns, round(cost_usd, 2) AS cost_usd, text
FROM dearest CROSS JOIN prompts USING (prompt_id) ORDER BY dearest.cost_usd DESC, prompt_id
