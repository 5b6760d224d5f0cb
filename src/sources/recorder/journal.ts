// The lines of the recorder's journals. They name what changed, so verdicts outlast the contents in the store.
import type { FactKind } from '../records/fact-kind.js';
import { decodeEntry, ENTRY_TYPE } from './entries.js';

export interface JournalFact {
  entryId: string;
  ts: string;
  kind: string;
  /** The whole line, as JSON: an `Entry`. */
  entry: string;
}

export const journal: FactKind<JournalFact> = {
  table: 'fact_journal',
  version: 1,
  columns: { entryId: 'key', ts: 'least', kind: 'least', entry: 'least' },
  order: ['ts', 'entryId'],
  decode({ record }, facts) {
    if (record.type !== ENTRY_TYPE) return;
    const entry = decodeEntry(record);
    facts.push({ entryId: entry.id, ts: entry.timestamp, kind: entry.kind, entry: JSON.stringify(entry) });
  },
};
