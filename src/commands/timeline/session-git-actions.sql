-- Which calls of the session :session made a commit or a push?
SELECT DISTINCT call_id, git_action, evidence FROM git_actions WHERE session_id = :session ORDER BY ts, git_action
