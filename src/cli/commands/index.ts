import type { CommandSpec } from '../command.js';
import { edits } from './edits.js';
import { ingest } from './ingest.js';
import { sql } from './sql.js';

/** In the order of `--help`. */
export const COMMANDS: CommandSpec[] = [edits, sql, ingest];
