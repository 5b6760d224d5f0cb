-- What became of each file in each rewind, and which call changed it? With :rewind, in that one.
WITH chosen AS (
  SELECT * FROM rewinds
  WHERE (:rewind IS NULL OR rewind_id = :rewind) AND {filters(ts)}
)
SELECT f.rewind_id, f.path, f.target, f.outcome, f.reason, f.call_id
FROM rewind_files f JOIN chosen USING (rewind_id)
ORDER BY f.rewind_id, f.path IS NULL, f.path, f.call_id
