-- How much time went to commands that hung on stdin, and how much spend to turns that were rewound?
WITH hangs AS (
  SELECT count(*) AS hangs, total(duration_ms) AS hang_ms
  FROM tool_calls
  WHERE call_id IN (SELECT call_id FROM findings WHERE rule = 'stdin-guard' AND variant = 'hung')
    AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
    AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
    AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
),
undone AS (
  SELECT
    count(*) AS rewound_turns,
    total(input_tokens + output_tokens + cache_read_tokens + cache_write_tokens) AS rewound_tokens,
    sum(cost_usd) AS rewound_cost_usd
  FROM turns
  WHERE rewound
    AND (:since IS NULL OR ts >= :since) AND (:until IS NULL OR ts < :until)
    AND (:project IS NULL OR in_project(project, :project)) AND (:session IS NULL OR session_id = :session)
    AND (:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))
)
SELECT * FROM hangs, undone
