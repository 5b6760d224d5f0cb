-- What is taken on trust about the commands of the session :session?
SELECT x.text AS assumption FROM derived_remarks x JOIN derived_sessions s USING (session)
WHERE s.session_id = :session AND x.kind = 'assumption'
GROUP BY x.text ORDER BY min(x.position)
