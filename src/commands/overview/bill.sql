-- What did it all cost, and how much of that could have been saved?
SELECT
  sum(cost_usd) AS cost_usd, iif(count(*) > 0, sum(saving_usd), 0) AS saving_usd,
  total(turns) FILTER (WHERE cost_usd IS NULL) AS unpriced_turns, total(lower_bound_turns) AS lower_bound_turns,
  max(last_ts) AS last_turn_at
FROM spend
WHERE {filters(ts)}
