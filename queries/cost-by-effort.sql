-- What did each model cost at each effort level and speed?
SELECT
  model, effort, speed, count(*) AS turns, round(avg(output_tokens)) AS output_per_turn,
  round(sum(cost_usd), 2) AS cost_usd
FROM turns
WHERE {filters(ts)}
GROUP BY model, effort, speed
ORDER BY cost_usd DESC, model, effort, speed
