// Reads a journal straight from its file, for the hook and for upkeep. Reports read the copy in the database.
import { existsSync, readFileSync } from 'node:fs';
import { attempt } from '../../attempt.js';
import { object } from '../records/fields.js';
import { decodeEntry, type JournalEntry } from './entries.js';
import { isSessionId, type RecorderPlaces } from './places.js';

/** A full disk can leave half a line, which is passed over. */
export const readJournal = (places: RecorderPlaces, sessionId: string): JournalEntry[] =>
  linesOf(places.journal(sessionId)).flatMap((line) => entryOf(line) ?? []);

/** For clean-up, which would delete the contents that a damaged line names. */
export function readWholeJournal(places: RecorderPlaces, sessionId: string): JournalEntry[] {
  const file = places.journal(sessionId);
  return linesOf(file).flatMap((line, index) => {
    const entry = line === '' ? [] : entryOf(line);
    if (!entry) throw new Error(`line ${index + 1} of ${file} is damaged`);
    return entry;
  });
}

const linesOf = (file: string) => (existsSync(file) ? readFileSync(file, 'utf8').split('\n') : []);

const entryOf = (line: string) => attempt(() => decodeEntry(object(JSON.parse(line))));

/** The session's journal, and those of the sessions that it was forked from. */
export function readJournalWithParents(places: RecorderPlaces, sessionId: string): JournalEntry[] {
  const sessions = new Set([sessionId]);
  let entries: JournalEntry[] = [];
  for (const session of sessions) {
    const own = readJournal(places, session);
    entries = own.concat(entries);
    for (const entry of own) {
      if (entry.kind === 'snapshot' && entry.previousSession && isSessionId(entry.previousSession))
        sessions.add(entry.previousSession);
    }
  }
  return entries;
}
