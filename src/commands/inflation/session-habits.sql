-- How many of each session's edits and reads went through a shell, and how many through the file tools?
WITH habits AS (
  SELECT session, sum(by_shell) AS by_bash, sum(by_tools) AS by_tools
  FROM derived_habits
  WHERE {dates(ts)}
  GROUP BY session
)
SELECT session_id, by_bash, by_tools
FROM habits JOIN derived_sessions USING (session)
WHERE {sessions}
ORDER BY by_bash DESC, session_id
