-- What exactly did the call :call do, and where is its record?
SELECT * FROM tool_calls WHERE call_id = :call
