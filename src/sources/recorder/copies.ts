// Whole copies of files that are too large for the repository of contents. Such a version is known only by its size and
// time, which two files can share, so a copy is filed under its path too.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { ProjectPlaces } from './places.js';

const COPY_NAME = /^[0-9a-f]{16}_(\d+)_(-?[\d.]+)$/;

export const copiesOf = ({ folder }: ProjectPlaces): string => join(folder, 'copies');

/** The names of all copies of one file start with this. `path` is absolute. */
export const copyPrefix = (path: string): string => `${createHash('sha1').update(path).digest('hex').slice(0, 16)}_`;

export const copyOf = (project: ProjectPlaces, path: string, id: string): string =>
  join(copiesOf(project), copyPrefix(path) + id.split(':').slice(1).join('_'));

/** Null for a name that is no finished copy's. */
export function versionInCopy(name: string): { id: string; size: number } | null {
  const [, size, time] = COPY_NAME.exec(name) ?? [];
  return size === undefined ? null : { id: `unkept:${size}:${time}`, size: Number(size) };
}
