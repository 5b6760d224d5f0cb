import { calls } from './calls.js';
import { changes } from './changes.js';
import { events } from './events.js';
import { findings } from './findings.js';
import { keptEffects } from './kept-effects.js';
import { problems } from './problems.js';
import { rewinds } from './rewinds.js';
import { secrets } from './secrets.js';
import { sessions } from './sessions.js';
import type { DerivedTable, View } from './subject.js';
import { turns } from './turns.js';

/** In the order in which `schema` explains their views. */
const SUBJECTS = [sessions, turns, calls, changes, findings, secrets, rewinds, events, problems, keptEffects];

export const TABLES = SUBJECTS.flatMap(({ tables }) => Object.entries(tables)) as [
  string,
  DerivedTable<Record<string, unknown>>,
][];

export const VIEWS: [string, View][] = SUBJECTS.flatMap(({ views }) => Object.entries(views));
