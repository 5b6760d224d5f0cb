// A kind of fact's merge rules as SQL.

import type { AnyKind } from '../../sources/kinds.js';
import type { Merge } from '../../sources/records/fact-kind.js';
import { columnOf } from '../database/columns.js';

const MERGED: Record<Exclude<Merge, 'key'>, (column: string) => string> = {
  least: (column) => `min(${column}, excluded.${column})`,
  greatest: (column) => `coalesce(max(${column}, excluded.${column}), ${column}, excluded.${column})`,
  preferred: (column) => `excluded.${column}`,
};

/** What an INSERT does when the fact is already stored. */
export function conflictClause(kind: AnyKind): string {
  const assignments = Object.entries(kind.columns).flatMap(([field, merge]) =>
    merge === 'key' ? [] : `${columnOf(field)} = ${MERGED[merge](columnOf(field))}`,
  );
  if (kind.hasSource) assignments.push('source = excluded.source');
  const update = `ON CONFLICT DO UPDATE SET ${assignments.join(', ')}`;
  if (!Object.values(kind.columns).includes('preferred')) return update;
  return `${update} WHERE (${rankOf(kind, 'excluded')}) < (${rankOf(kind, kind.table)})`;
}

function rankOf(kind: AnyKind, row: string): string {
  const terms = kind.preference?.(row) ?? [];
  if (kind.hasSource) {
    // A file that was rewritten counts as gone, so its new text replaces the old. Facts of format 1 may name no file.
    terms.push(`coalesce((SELECT gone FROM sources WHERE id = ${row}.source), 1)`);
    terms.push(`coalesce((SELECT path FROM sources WHERE id = ${row}.source), '')`);
  }
  if ('line' in kind.columns) terms.push(`${row}.line`);
  return terms.join(', ');
}
