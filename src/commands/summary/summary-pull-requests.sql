-- Which pull requests were linked, oldest first?
SELECT url, repository, number, ts, session_id, project, NULL AS call_id, source_file, source_line
FROM pull_requests WHERE {filters(ts)} ORDER BY ts, url
