// Facts in the form in which a worker hands them to the writer.
import type { SnapshotFact } from '../../sources/claude/checkpoints.js';
import { ALL_KINDS, type Facts, type KindName } from '../../sources/kinds.js';
import { type Packed, pack } from '../database/columns.js';

export interface PackedFacts {
  /** Only the kinds that have any. */
  tables: Partial<Record<KindName, Packed>>;
  snapshots: SnapshotFact[];
}

/** Null when there is no fact. */
export function packFacts(facts: Partial<Facts>): PackedFacts | null {
  const { snapshots = [] } = facts;
  const tables: PackedFacts['tables'] = {};
  for (const [name, kind] of ALL_KINDS) {
    const decoded: unknown[] = facts[name] ?? [];
    if (decoded.length === 0) continue;
    const rows = kind.toRows?.(decoded) ?? (decoded as Record<string, unknown>[]);
    tables[name] = pack(rows, Object.keys(kind.columns));
  }
  return snapshots.length > 0 || Object.keys(tables).length > 0 ? { tables, snapshots } : null;
}
