-- Which tools does the model use, with the Bash-first instruction and without?
SELECT tool, sum(bash_first = 'on') AS with_bash_first, sum(bash_first <> 'on') AS without
FROM tool_calls JOIN sessions USING (session_id, project)
WHERE {filters(ts)}
GROUP BY tool ORDER BY count(*) DESC, tool
