-- Which files that a rewind left behind were changed again afterwards? With :rewind, for that one.
WITH chosen AS (
  SELECT rewind_id, ts FROM rewinds
  WHERE NOT repaired AND (:rewind IS NULL OR rewind_id = :rewind) AND {filters(ts)}
)
SELECT r.rewind_id, f.path, count(*) AS later_changes, max(c.ts) AS last_changed_at
FROM chosen r
CROSS JOIN rewind_files f USING (rewind_id)
CROSS JOIN file_changes c ON c.path = f.path AND c.ts >= r.ts AND c.evidence <> 'possible'
WHERE f.outcome <> 'restored'
GROUP BY 1, 2 ORDER BY 1, 2
