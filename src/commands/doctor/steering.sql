-- Which sessions would show the Bash-first instruction, by their mode and their version of Claude Code, and did they?
SELECT session_id, project, started_at, client_version, bash_first
FROM sessions
WHERE (bash_first = 'on' OR (
    bash_first = 'off' AND client_version NOT GLOB '[01].*' AND client_version NOT GLOB '2.0.*'
    AND (client_version NOT GLOB '2.1.*' OR CAST(substr(client_version, 5) AS INTEGER) >= 247)
    AND session_id IN (SELECT session_id FROM prompts WHERE permission_mode IN ('auto', 'bypassPermissions'))))
  AND {filters(started_at, ended_at)}
ORDER BY started_at DESC, session_id
