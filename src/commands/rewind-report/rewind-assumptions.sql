-- What does the verdict on the rewind :rewind take on trust?
SELECT call_id, assumption FROM rewind_assumptions WHERE rewind_id = :rewind
