-- Which rewinds were there, and to which prompt did each go back?
SELECT *, (SELECT text FROM prompts p WHERE p.prompt_id = target_prompt_id) AS target_prompt
FROM rewinds
WHERE {filters(ts)}
ORDER BY ts DESC, rewind_id
