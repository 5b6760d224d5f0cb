// Properties and indexes, which only look at a value.
import { byName, each } from '../../shell/tables.js';
import { isKnown, UNKNOWN } from '../../trace/text.js';
import { sliceOf } from './content.js';
import { extensionOf, leafOf, parentOf, withoutExtension } from './paths.js';
import type { Runspace } from './runspace.js';
import { collected, is, isOne, itemAt, numberOf, objectsOf, type PsValue } from './values.js';

const OF_ITEM = byName<(path: string) => PsValue>({
  ...each(['fullname', 'path', 'providerpath', 'pspath'], (path: string) => path),
  ...each(['directory', 'parent'], (path: string) => itemAt(parentOf(path))),
  directoryname: parentOf,
  name: leafOf,
  basename: (path) => withoutExtension(leafOf(path)),
  extension: extensionOf,
});

export const isPropertyOfItem = (name: string): boolean => OF_ITEM.has(name.toLowerCase());

export function propertyOf(object: PsValue, spelled: string): PsValue {
  const name = spelled.toLowerCase();
  if (is('item', object)) return OF_ITEM.get(name)?.(object.path) ?? UNKNOWN;
  if (is('table', object)) return (isKnown(name) ? object.entries.get(name) : undefined) ?? UNKNOWN;
  if (!Array.isArray(object)) return UNKNOWN;
  if (name === 'count' || name === 'length') return object.every(isOne) ? object.length : UNKNOWN;
  // A list has the properties of its objects.
  return collected(object.map((each) => (Array.isArray(each) ? UNKNOWN : propertyOf(each, name))));
}

export function elementOf(ps: Runspace, object: PsValue, index: PsValue): PsValue {
  if (is('table', object)) return typeof index === 'string' ? propertyOf(object, index) : UNKNOWN;
  const places = objectsOf(index).map(numberOf);
  const [lines, more] = objectsOf(object);
  if (is('content', lines) && more === undefined) return sliceOf(ps, lines, 'Get-Content', rangeOf(places));
  if (!Array.isArray(object) || !object.every(isOne) || !places.every(Number.isInteger)) return UNKNOWN;
  return collected(places.map((place) => object.at(place) ?? UNKNOWN));
}

/** The lines at these indexes, if they follow one another. Indexes count from 0, and lines from 1. */
export function rangeOf(places: number[]): [number, number] | null {
  const [first = Number.NaN] = places;
  const last = first + places.length - 1;
  if (!Number.isInteger(first) || places.some((place, at) => place !== first + at)) return null;
  if (first < 0) return last < 0 ? [first, last] : null;
  return [first + 1, last + 1];
}
