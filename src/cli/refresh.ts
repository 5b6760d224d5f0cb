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

export async function refresh(
  places: Places,
  ingest: boolean,
  opened: (db: Database) => void,
  machine?: string,
): Promise<Update> {
  const { folders, own, database } = places;
  const missing = own || !ingest ? [] : folders.filter((folder) => !existsSync(folder));
  if (!existsSync(database)) {
    if (!ingest) throw new Failure(`There is no database at ${database}. Leave out --no-ingest to make one.`);
    if (missing[0]) throw new Failure(`--dir ${missing[0]}: no such file or folder.`);
  }
  for (const folder of missing) warn(`--dir ${folder}: no such file or folder. Using what is stored.`);

  const prices = loadPrices(places.prices);
  const listener = progressListener();
  const db = await openArchive(database, listener.onWait);
  opened(db);
  const sources = ingest ? withJournals(findSources(sourceRoots(places)), places.data) : null;
  const label = machine === undefined ? undefined : { machine, folders: sourceRoots(places) };
  const done = await update(db, { sources, label, prices, listener }).finally(listener.stop);

  if (done.problems > 0) {
    const count = plural(done.problems, 'line or file', 'lines or files');
    warn(`Skipped ${count} that could not be read; \`ccsleuth doctor\` lists them.\nThe first: ${done.firstProblem}`);
  }
  if (done.textLingers) {
    warn(`Text that was forgotten or redacted stays in ${database} until every other program has closed it.`);
  }
  if (!hasSessions(db)) {
    const looked = ingest
      ? `No transcripts found. Looked in:\n${folders.map((folder) => `  ${folder}`).join('\n')}`
      : `${database} is empty.`;
    warn(`${looked}\nName another folder with --dir, or try ccsleuth on its samples with --demo.`);
  }
  return done;
}
