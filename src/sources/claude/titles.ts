// The latest title that the user gave a session, and the latest that Claude Code did.
import type { FactKind } from '../records/fact-kind.js';
import { text } from '../records/fields.js';

export interface TitleFact {
  kind: 'custom-title' | 'ai-title';
  title: string;
  line: number;
}

export const titles: FactKind<TitleFact> = {
  table: 'fact_titles',
  version: 1,
  columns: { kind: 'key', title: 'preferred', line: 'preferred' },
  hasSource: true,
  // Titles have no time, so the last line counts. A file that was rewritten may have become shorter.
  preference: (row) => [`coalesce((SELECT gone FROM sources WHERE id = ${row}.source), 1)`, `-${row}.line`],
  order: ['kind'],
  text: ['title'],
  decode({ record, line }, facts) {
    const kind = record.type;
    if (kind !== 'custom-title' && kind !== 'ai-title') return;
    const title = text(kind === 'custom-title' ? record.customTitle : record.aiTitle);
    if (!title) return;
    if (facts.at(-1)?.kind === kind) facts.pop();
    facts.push({ kind, title, line });
  },
};
