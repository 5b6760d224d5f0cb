import type { CommandSpec } from '../invocation/command.js';
import { blame } from './blame/command.js';
import { checkpoints } from './checkpoints/command.js';
import { cost } from './cost/command.js';
import { doctor } from './doctor/command.js';
import { edits } from './edits/command.js';
import { explain } from './explain/command.js';
import { exportCommand } from './export/command.js';
import { findings } from './findings/command.js';
import { forget } from './forget/command.js';
import { inflation } from './inflation/command.js';
import { ingest } from './ingest/command.js';
import { query } from './query/command.js';
import { recorder } from './recorder/command.js';
import { recover } from './recover/command.js';
import { rewinds } from './rewinds/command.js';
import { schema } from './schema/command.js';
import { search } from './search/command.js';
import { session } from './session/command.js';
import { sessions } from './sessions/command.js';
import { show } from './show/command.js';
import { sql } from './sql/command.js';
import { team } from './team/command.js';

/** In the order of `--help`. */
export const COMMANDS: CommandSpec[] = [
  rewinds,
  checkpoints,
  recover,
  sessions,
  session,
  blame,
  search,
  show,
  findings,
  edits,
  inflation,
  cost,
  exportCommand,
  team,
  sql,
  query,
  schema,
  explain,
  recorder,
  doctor,
  ingest,
  forget,
];
