import type { CommandSpec } from '../command.js';
import { cost } from './cost.js';
import { edits } from './edits.js';
import { inflation } from './inflation.js';
import { ingest } from './ingest.js';
import { sql } from './sql.js';

/** In the order of `--help`. */
export const COMMANDS: CommandSpec[] = [edits, inflation, cost, sql, ingest];
