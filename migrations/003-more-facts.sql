-- What tells why a response missed the prompt cache.
ALTER TABLE fact_responses ADD COLUMN effort TEXT;
ALTER TABLE fact_responses ADD COLUMN miss_reason TEXT;
