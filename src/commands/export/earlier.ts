// Which rows of an earlier export must stay. A database that was restored from a backup, or copied, writes to the same
// files as the one that it came from, and may know less than they do.
//
// Rows go together in units, as `team` takes them when two exports overlap. Each unit comes whole from one side: from
// the database, unless it lacks the unit or some of its turns. Only what was forgotten or made private is dropped.
import { rollup } from 'd3-array';
import type { Database } from '../../archive/database/connect.js';
import { recordKey } from '../../sources/records/record-key.js';
import { plainName } from './names.js';
import type { ExportChoices, Row } from './read.js';

/** The folder's rows of the tables that say what it holds, with at least the `INDEX_COLUMNS`. */
export type Index = Record<'sessions' | 'prompts' | 'turns', Row[]>;

export const INDEX_COLUMNS: Record<keyof Index, string[]> = {
  sessions: ['session_id', 'ended_at'],
  prompts: ['session_id', 'prompt_id', 'ts'],
  turns: ['session_id', 'prompt_id', 'turn_id', 'ts'],
};

/** A unit is a session's own row, or the rows of a prompt, or those of a session that belong to no prompt. */
const sessionUnit = (row: Row) => `session ${row.session_id}`;
const workUnit = (row: Row) => (row.prompt_id ? `prompt ${row.prompt_id}` : `rest of ${row.session_id}`);
const unitOf = (row: Row) => ('prompt_id' in row ? workUnit(row) : sessionUnit(row));

/** With the time, since a gateway may give one id to many turns. */
const turnKey = (turn: Row) => `${turn.turn_id} ${turn.ts}`;

/** Returns a function that gives how many of the turns a unit has. */
function counter(turns: Row[]): (unit: string) => number {
  const [bySession, byWork] = [sessionUnit, workUnit].map((unit) => rollup(turns, (own) => own.length, unit));
  return (unit) => bySession?.get(unit) ?? byWork?.get(unit) ?? 0;
}

export class EarlierExport {
  /** How many sessions the folder holds more of than the database does. */
  readonly sessionsKept: number;
  private readonly isWithdrawn: (row: Row) => boolean;
  /** The units that the database has, or whose turns it has under another prompt. */
  private readonly known: Set<string>;
  /** Those of them of which the folder's copy is the better one. */
  private readonly fuller = new Set<string>();

  constructor(db: Database, folder: Index, reading: ExportChoices) {
    this.isWithdrawn = withdrawnFinder(db, reading);
    const stored = indexOf(db);
    this.known = new Set([
      ...stored.sessions.flatMap((row) => [sessionUnit(row), workUnit(row)]),
      ...stored.prompts.map(workUnit),
    ]);

    const storedTurns = new Set(stored.turns.map(turnKey));
    const turns = folder.turns.filter((turn) => !this.isWithdrawn(turn));
    const inDatabase = counter(stored.turns);
    const inFolder = counter(turns);
    const onlyInFolder = counter(turns.filter((turn) => !storedTurns.has(turnKey(turn))));
    for (const work of turns.map(workUnit)) {
      if (onlyInFolder(work) === 0) this.known.add(work);
      else if (inFolder(work) > inDatabase(work)) this.fuller.add(work);
    }

    // What comes later can change earlier rows, as a rewind does. So where the database has only the start of a
    // session, the folder also wins the units of which both have the same turns.
    const storedEnds = new Map(stored.sessions.map((row) => [sessionUnit(row), String(row.ended_at)]));
    for (const row of folder.sessions) {
      const session = sessionUnit(row);
      const storedEnd = storedEnds.get(session);
      const folderGoesOn = storedEnd && (onlyInFolder(session) > 0 || String(row.ended_at) > storedEnd);
      const hasNothingNew = inDatabase(session) === inFolder(session) - onlyInFolder(session);
      if (folderGoesOn && hasNothingNew) this.fuller.add(session);
    }
    for (const row of [...folder.sessions, ...folder.prompts]) {
      const work = workUnit(row);
      const isEqual = inFolder(work) === inDatabase(work);
      if (isEqual && this.fuller.has(sessionUnit(row)) && !this.isWithdrawn(row)) this.fuller.add(work);
    }

    const kept = [...folder.sessions, ...folder.prompts, ...turns].filter((row) => this.keeps(row));
    this.sessionsKept = new Set(kept.map((row) => row.session_id)).size;
  }

  /** Whether this row of the folder's stays. */
  keeps(row: Row): boolean {
    const unit = unitOf(row);
    return (this.fuller.has(unit) || !this.known.has(unit)) && !this.isWithdrawn(row);
  }

  /** Whether the folder's rows take the place of this one of the database's. */
  replaces(row: Row): boolean {
    return this.fuller.has(unitOf(row));
  }
}

/** With the ids as an export spells them. */
function indexOf(db: Database): Index {
  function rowsOf(view: keyof Index): Row[] {
    const rows = db.prepare(`SELECT ${INDEX_COLUMNS[view]} FROM ${view}`).all() as Row[];
    for (const row of rows) for (const name of INDEX_COLUMNS[view]) row[name] &&= plainName(String(row[name]));
    return rows;
  }
  return { sessions: rowsOf('sessions'), prompts: rowsOf('prompts'), turns: rowsOf('turns') };
}

/** A forgotten session's prompts may have been exported as those of its fork, so they are looked for too. */
function withdrawnFinder(db: Database, { since, privateSessions }: ExportChoices): (row: Row) => boolean {
  const ids = db.prepare('SELECT session_id FROM session_keys WHERE forgotten').pluck().all() as string[];
  const sessions = new Set<unknown>([...ids, ...privateSessions].map(plainName));
  const records = new Set(db.prepare('SELECT record FROM forgotten_records').pluck().all());
  const isTooEarly = ({ ended_at, ts }: Row) => String(ended_at ?? ts ?? since) < since;
  return ({ session_id, prompt_id, ...times }) =>
    isTooEarly(times) ||
    sessions.has(session_id) ||
    (typeof prompt_id === 'string' && records.has(recordKey(prompt_id)));
}
