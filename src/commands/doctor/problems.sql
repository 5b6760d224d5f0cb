-- Which lines and files could not be read?
SELECT * FROM ingest_problems ORDER BY source_file, source_line, problem
