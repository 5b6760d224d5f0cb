// The step that every command starts with: open the database and bring it up to date.
import { existsSync } from 'node:fs';
import type { Database } from '../archive/connect.js';
import { hasSessions } from '../archive/families.js';
import { type Update, update } from '../archive/ingest/update.js';
import { openArchive } from '../archive/open.js';
import { Failure } from '../failure.js';
import { plural } from '../output/words.js';
import { loadPrices } from '../prices/index.js';
import { findSources } from '../sources/files/find.js';
import { withJournals } from '../sources/files/journals.js';
import { type Places, sourceRoots } from './places.js';
import { progressListener, warn } from './stderr.js';

export interface Refresher {
  db: Database;
  /** With `since`, sessions that ended before that time are left for another call. */
  refresh(since?: string): Promise<Update>;
}

/** Without `ingest`, no transcript is read. `machine` labels those that are. */
export async function openForRefresh(places: Places, ingest: boolean, machine?: string): Promise<Refresher> {
  checkPlaces(places, ingest);
  const prices = loadPrices(places.prices);
  const roots = sourceRoots(places);
  const sources = ingest ? withJournals(findSources(roots), places.data) : null;
  const label = machine === undefined ? undefined : { machine, folders: roots };
  const db = await openArchive(places.database, progressListener().onWait);
  return {
    db,
    async refresh(since) {
      const listener = progressListener();
      const done = await update(db, { sources, since, label, prices, listener }).finally(listener.stop);
      warnOfProblems(done, places);
      if (!done.isPartial && !hasSessions(db)) warnOfEmptiness(places, ingest);
      return done;
    },
  };
}

function checkPlaces({ folders, own, database }: Places, ingest: boolean): void {
  const missing = own || !ingest ? [] : folders.filter((folder) => !existsSync(folder));
  if (!existsSync(database)) {
    if (!ingest) throw new Failure(`There is no database at ${database}. Leave out --no-ingest to make one.`);
    if (missing[0]) throw new Failure(`--dir ${missing[0]}: no such file or folder.`);
  }
  for (const folder of missing) warn(`--dir ${folder}: no such file or folder. Using what is stored.`);
}

function warnOfProblems({ problems, firstProblem, textLingers }: Update, { database }: Places): void {
  if (problems > 0) {
    const count = plural(problems, 'line or file', 'lines or files');
    warn(`Skipped ${count} that could not be read; \`ccsleuth doctor\` lists them.\nThe first: ${firstProblem}`);
  }
  if (textLingers) {
    warn(`Text that was forgotten or redacted stays in ${database} until every other program has closed it.`);
  }
}

function warnOfEmptiness({ folders, database }: Places, ingest: boolean): void {
  const looked = ingest
    ? `No transcripts found. Looked in:\n${folders.map((folder) => `  ${folder}`).join('\n')}`
    : `${database} is empty.`;
  warn(`${looked}\nName another folder with --dir, or try ccsleuth on its samples with --demo.`);
}
