// The step that every command starts with: open the database and bring it up to date.
import { existsSync } from 'node:fs';
import { type OpenArchive, openArchive } from '../archive/database/open.js';
import { isReadOnly, temporaryCopy } from '../archive/database/read-only.js';
import { hasSessions } from '../archive/families.js';
import { type Update, update } from '../archive/ingest/update.js';
import { readKeptOnce } from '../archive/kept/sources.js';
import { Failure } from '../failure.js';
import { plural } from '../output/words.js';
import type { PriceList } from '../prices/index.js';
import { expireReplacedCopies } from '../recorder/clean-up/replaced.js';
import { KeptFiles } from '../sources/kept/places.js';
import { findSources, type Source } from '../sources/transcripts/find.js';
import { withJournals } from '../sources/transcripts/journals.js';
import { keepEvidence } from './keep.js';
import { isOwnArchive, type Places, sourceRoots } from './places.js';
import { progressListener, warn } from './stderr.js';

export interface Refresher extends OpenArchive {
  /** With `since`, sessions that ended before that time are left for another call. */
  refresh(since?: string): Promise<Update>;
}

interface Refreshing {
  /** Without it, no transcript is read. */
  ingest: boolean;
  /** The label for those that are. */
  machine?: string;
  prices: PriceList;
  /** The command would be pointless on a temporary copy of the database. */
  mustStore: boolean;
  /** Only problems are printed. */
  isQuiet: boolean;
}

export async function openForRefresh(places: Places, refreshing: Refreshing): Promise<Refresher> {
  const { ingest, machine, prices, mustStore, isQuiet } = refreshing;
  checkPlaces(places, ingest);
  if (places.own) expireReplacedCopies(places.data);
  const roots = sourceRoots(places);
  const sources = ingest ? withJournals(findSources(roots), places.data) : null;
  const label = machine === undefined ? undefined : { machine, folders: roots };
  const { database } = places;
  const isCopy = isReadOnly(database);
  const { db, close } = isCopy
    ? await openCopy(database, mustStore, ingest)
    : await openArchive(database, progressListener().onWait);
  const read = (files: Source[] | null, since?: string) => {
    const listener = progressListener();
    return update(db, { sources: files, since, label, prices, listener }).finally(listener.stop);
  };
  return {
    db,
    close,
    async refresh(since) {
      const done = await read(sources, since);
      warnOfProblems(done, places);
      if (sources && !done.isPartial && !isCopy && places.own && isOwnArchive(places)) {
        await keepEvidence(db, places, sources, { isThorough: mustStore, isQuiet });
        await readKeptOnce(db, new KeptFiles(places.data), (copies) => read([...sources, ...copies]));
      }
      if (!done.isPartial && !hasSessions(db)) warnOfEmptiness(places, ingest);
      return done;
    },
  };
}

async function openCopy(database: string, mustStore: boolean, ingest: boolean): Promise<OpenArchive> {
  if (mustStore) {
    throw new Failure(
      `Cannot change the database ${database}: it or its folder is read-only. Allow writing, or name another with --db.`,
    );
  }
  if (ingest) warn(`${database} is read-only, so new transcripts are read but not stored.`);
  const copy = temporaryCopy(database);
  try {
    const { db, close } = await openArchive(copy.path, progressListener().onWait);
    return {
      db,
      close() {
        close();
        copy.remove();
      },
    };
  } catch (error) {
    copy.remove();
    throw error;
  }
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
