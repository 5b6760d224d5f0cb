// What a PowerShell expression can come to. `UNKNOWN` alone stands for any number of objects of any type.
import type { Read } from '../../trace/effects.js';
import { bounded, isKnown, knownFolderOf, UNKNOWN } from '../../trace/text.js';
import type { Script } from '../syntax/tree.js';

export type PsValue =
  | string
  | number
  | boolean
  | null
  | PsValue[]
  /** A file or a folder. With a wildcard or an unknown part in its path, it stands for any number of them. */
  | { type: 'item'; path: string }
  /** Text that was read from files: their lines, or with `isRaw`, one string. */
  | { type: 'content'; reads: Read[]; isRaw: boolean }
  /** A hash table, with its keys in lower case. */
  | { type: 'table'; entries: Map<string, PsValue> }
  | { type: 'block'; script: Script }
  | { type: 'type'; name: string };

type Tagged = Extract<PsValue, { type: string }>;
type Scalar = string | number | boolean | null;

export function is<Type extends Tagged['type']>(
  type: Type,
  value: PsValue | undefined,
): value is Extract<Tagged, { type: Type }> {
  return typeof value === 'object' && value !== null && 'type' in value && value.type === type;
}

export const itemAt = (path: string): PsValue => ({ type: 'item', path });

export const isKnownScalar = (value: PsValue): value is Scalar =>
  typeof value === 'string' ? isKnown(value) : value === null || typeof value !== 'object';

/** Whether it is exactly one object. A file that was asked for may not be there, so an item never is. */
export const isOne = (value: PsValue): boolean => isKnownScalar(value) || is('table', value) || is('block', value);

/** The objects that a value sends down a pipeline. */
export const objectsOf = (value: PsValue): PsValue[] => (Array.isArray(value) ? value : [value]);

/** The value of what a pipeline gave. */
export const collected = (objects: PsValue[]): PsValue => (objects.length > 1 ? objects : (objects[0] ?? null));

export function textOf(value: PsValue): string {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (value === null || typeof value !== 'object') return String(value ?? '');
  if (Array.isArray(value)) return joined(value, ' ');
  return value.type === 'item' ? value.path : UNKNOWN;
}

export function joined(values: PsValue[], separator: string): string {
  let text = '';
  for (const [index, value] of values.entries())
    text = bounded(text + (index > 0 ? separator : '') + (Array.isArray(value) ? UNKNOWN : textOf(value)));
  return text;
}

/** The objects as the lines of a file. An object that is not text is laid out in ways that are not followed. */
export const asLines = (objects: PsValue[]): string =>
  objects.length === 0 ? '' : `${joined(objects.map(plainText), '\n')}\n`;

const plainText = (value: PsValue): PsValue => (is('item', value) ? UNKNOWN : value);

/** NaN where it is not known. */
export function numberOf(value: PsValue | undefined): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && /^-?\d+$/.test(value) ? Number(value) : Number.NaN;
}

/** Undefined where it is not known. */
export function truthOf(value: PsValue): boolean | undefined {
  if (isKnownScalar(value)) return Boolean(value);
  if (!Array.isArray(value)) return isOne(value) || undefined;
  if (!value.every(isOne)) return undefined;
  return value.length > 1 || truthOf(value[0] ?? null);
}

/** Stands for the object if a filter kept it, and for nothing otherwise. Of a file, the folder stays known. */
export function perhaps(value: PsValue): PsValue {
  if (is('content', value)) return { ...value, isRaw: true };
  return is('item', value) ? itemAt(`${knownFolderOf(value.path)}/${UNKNOWN}`) : UNKNOWN;
}
