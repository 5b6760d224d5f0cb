-- Was the recorder on in the session :session, and did it see all of the rewind :rewind?
SELECT CASE
    WHEN EXISTS (SELECT 1 FROM derived_rewinds r WHERE r.session = s.session AND r.rewind_id = :rewind AND r.is_recorded) THEN 'whole'
    WHEN EXISTS (SELECT 1 FROM fact_journal j WHERE j.session = s.session AND j.kind = 'snapshot') THEN 'partial'
    ELSE 'none'
  END AS recording
FROM derived_sessions s WHERE s.session_id = :session
