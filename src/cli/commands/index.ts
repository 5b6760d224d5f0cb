import type { CommandSpec } from '../command.js';
import { blame } from './blame.js';
import { checkpoints } from './checkpoints.js';
import { cost } from './cost.js';
import { doctor } from './doctor.js';
import { edits } from './edits.js';
import { explain } from './explain.js';
import { findings } from './findings.js';
import { forget } from './forget.js';
import { inflation } from './inflation.js';
import { ingest } from './ingest.js';
import { query } from './query.js';
import { recover } from './recover.js';
import { rewinds } from './rewinds.js';
import { schema } from './schema.js';
import { session } from './session.js';
import { sessions } from './sessions.js';
import { sql } from './sql.js';

/** In the order of `--help`. */
export const COMMANDS: CommandSpec[] = [
  rewinds,
  checkpoints,
  recover,
  sessions,
  session,
  blame,
  findings,
  edits,
  inflation,
  cost,
  sql,
  query,
  schema,
  explain,
  doctor,
  ingest,
  forget,
];
