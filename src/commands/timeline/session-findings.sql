-- Which calls of the session :session were tagged?
SELECT call_id, rule, variant, path, detail FROM findings WHERE session_id = :session ORDER BY ts, call_id, rule, path, detail
