// Reads a journal straight from its file, for the hook and for upkeep. Reports read the copy in the database.
import { existsSync, readFileSync } from 'node:fs';
import { object } from '../fields.js';
import { decodeEntry, type Entry } from './entries.js';
import { isSessionId, type RecorderPlaces } from './places.js';

export function readJournal(places: RecorderPlaces, sessionId: string): Entry[] {
  const file = places.journal(sessionId);
  if (!existsSync(file)) return [];
  return readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line) => {
      try {
        return decodeEntry(object(JSON.parse(line)));
      } catch {
        // A full disk can leave half a line.
        return [];
      }
    });
}

/** The session's journal, and those of the sessions that it was forked from. */
export function readJournalWithParents(places: RecorderPlaces, sessionId: string): Entry[] {
  const sessions = new Set([sessionId]);
  let entries: Entry[] = [];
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
