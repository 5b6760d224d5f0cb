-- How much time went to commands that hung on stdin, and how much spend to turns that were rewound?
WITH hangs AS (
  SELECT count(*) AS hangs, total(duration_ms) AS hang_ms
  FROM tool_calls
  WHERE call_id IN (SELECT call_id FROM findings WHERE rule = 'stdin-guard' AND variant = 'hung') AND {filters(ts)}
),
undone AS (
  SELECT
    count(*) AS rewound_turns,
    total(input_tokens + output_tokens + cache_read_tokens + cache_write_tokens) AS rewound_tokens,
    sum(cost_usd) AS rewound_cost_usd
  FROM turns
  WHERE rewound AND {filters(ts)}
)
SELECT * FROM hangs, undone
