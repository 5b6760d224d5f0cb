-- What tells why a response missed the prompt cache.
ALTER TABLE fact_responses ADD COLUMN effort TEXT;
ALTER TABLE fact_responses ADD COLUMN miss_reason TEXT;

-- Secrets that reached the model, each by its kind and name. No value is stored.
CREATE TABLE fact_secrets (
  session INTEGER NOT NULL,
  origin TEXT NOT NULL,
  secret_id TEXT NOT NULL,
  how TEXT NOT NULL,
  kind TEXT NOT NULL,
  name TEXT,
  path TEXT,
  ts TEXT NOT NULL,
  source INTEGER NOT NULL,
  line INTEGER NOT NULL,
  PRIMARY KEY (session, origin, secret_id, how)
) WITHOUT ROWID;
