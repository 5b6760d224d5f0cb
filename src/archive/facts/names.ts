// The names by which a fact is recognised in a fork. `forget` keeps their hashes, so that no copy brings it back.

import type { AnyKind } from '../../sources/kinds.js';
import { recordKey } from '../../sources/records/record-key.js';

type Row = Record<string, unknown>;

/** The same text that `Family` knows the record by. */
export const ownNameOf = ({ knownBy = [] }: AnyKind, row: Row): string =>
  (knownBy[0] ?? []).map((field) => row[field]).join(' ');

/** The hashes of all of its names. */
export function namesOf({ knownBy = [] }: AnyKind, valueOfField: (field: string) => unknown): number[] {
  return knownBy
    .map((fields) => fields.map(valueOfField))
    .filter((values) => !values.includes(null))
    .map((values) => recordKey(values.join(' ')));
}
