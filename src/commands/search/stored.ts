// Searches what the archive holds.

import { indexSessions, sessionsLacking } from '../../archive/database/search-index.js';
import type { ArchivedSession } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';
import type { Match } from './match.js';
import { fold, type SearchTerms } from './terms.js';

interface StoredRecord extends Omit<Match, 'session' | 'text'> {
  text: string | null;
  subject: string | null;
  description: string | null;
}

/** Each record of a session, with the texts in which it can be found. */
function recordsOf(archive: Archive, session: string): { record: StoredRecord; texts: string[] }[] {
  const paths = archive.query<{ call_id: string | null; path: string }>('search-paths', { session });
  const pathsByCall = groupBy(paths, (row) => row.call_id);
  return archive.query<StoredRecord>('search-records', { session }).map((record) => {
    const touched = (pathsByCall.get(record.call_id) ?? []).map((row) => row.path);
    const texts = [record.text, record.subject, record.description, ...touched];
    return { record, texts: texts.filter((text) => text !== null) };
  });
}

export function updateIndex(archive: Archive): void {
  indexSessions(archive.db, (session) =>
    fold(
      recordsOf(archive, session)
        .flatMap(({ texts }) => texts)
        .join('\n'),
    ),
  );
}

/** Returns a function that gives the matches in one session. */
export function storedSearch(archive: Archive, terms: SearchTerms): (session: ArchivedSession) => Match[] {
  const lacking = sessionsLacking(archive.db, terms.folded);
  return (session) => {
    if (lacking.has(session.session_id)) return [];
    return recordsOf(archive, session.session_id)
      .filter(({ texts }) => terms.areAllIn(texts.join('\n')))
      .map(({ record, texts }) => ({ ...record, session, text: terms.bestOf(texts) }));
  };
}
