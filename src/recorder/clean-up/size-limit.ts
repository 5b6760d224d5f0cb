// Chooses what gives way when the store is too large. It deletes nothing itself.

import { lstatSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt } from '../../attempt.js';
import { groupBy } from '../../collections.js';
import { DAY_MS } from '../../model/time/bounds.js';
import { contentId } from '../../sources/recorder/contents.js';
import { unkeptId } from '../../sources/recorder/entries.js';
import type { ProjectPlaces } from '../../sources/recorder/places.js';
import { LARGE_VERSION_BYTES, MAX_FILE_BYTES, RECENT_LOSS_DAYS } from '../store/limits.js';
import type { HeldVersion } from './sweep.js';

/** In the order in which they give way. Small files on disk stay long, as they cost little and may be lost next. */
const KINDS = ['large-on-disk', 'old', 'large-in-between', 'on-disk', 'lost-lately'] as const;

export type VersionKind = (typeof KINDS)[number];

export interface Holdings {
  project: ProjectPlaces;
  held: HeldVersion[];
}

export interface RankedVersion extends HeldVersion {
  project: ProjectPlaces;
  kind: VersionKind;
}

/** Git's index of a pack takes this much for each content. */
const INDEX_BYTES = 28;

const costOf = (version: HeldVersion) => version.bytes + INDEX_BYTES;

/** What must go for the rest to fit in `room` bytes. */
export function versionsToDrop(all: Holdings[], room: number): RankedVersion[] {
  if (all.flatMap(({ held }) => held).reduce((sum, version) => sum + costOf(version), 0) <= room) return [];
  const dropped: RankedVersion[] = [];
  let left = room;
  // The room is filled from the most precious down, so a small version stays where a large one does not fit.
  for (const version of all.flatMap(ranked).sort(byWhatGoesFirst).reverse()) {
    if (costOf(version) <= left) left -= costOf(version);
    else dropped.push(version);
  }
  return dropped.reverse();
}

function byWhatGoesFirst(a: RankedVersion, b: RankedVersion): number {
  if (a.kind !== b.kind) return KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind);
  const [olderFirst, largerFirst] = [a.namedAt - b.namedAt, b.bytes - a.bytes];
  // Of only copies, as many as possible are kept.
  return a.kind === 'lost-lately' ? largerFirst || olderFirst : olderFirst || largerFirst;
}

function ranked({ project, held }: Holdings): RankedVersion[] {
  const onDisk = idsOnDisk(project, held);
  const recently = Date.now() - RECENT_LOSS_DAYS * DAY_MS;
  const lostLately = held.filter(({ id, heldUntil }) => !onDisk.has(id) && heldUntil > recently);
  const ends = firstAndLastOfEachFile(lostLately);
  const kindOf = (version: HeldVersion): VersionKind => {
    const isLarge = version.bytes > LARGE_VERSION_BYTES;
    if (onDisk.has(version.id)) return isLarge ? 'large-on-disk' : 'on-disk';
    if (version.heldUntil <= recently) return 'old';
    return isLarge && !ends.has(version) ? 'large-in-between' : 'lost-lately';
  };
  return held.map((version) => ({ ...version, project, kind: kindOf(version) }));
}

/** The files are read, because the last snapshot may be days old, and they may have been lost since. */
function idsOnDisk({ root }: ProjectPlaces, held: HeldVersion[]): Set<string> {
  if (root === undefined) return new Set();
  const files = new Set(held.flatMap(({ paths }) => [...paths].map((path) => resolve(root, path))));
  const idOf = (file: string) => {
    const stats = lstatSync(file);
    if (!stats.isFile()) return undefined;
    return stats.size <= MAX_FILE_BYTES ? contentId(readFileSync(file)) : unkeptId(stats.size, stats.mtimeMs);
  };
  return new Set([...files].flatMap((file) => attempt(() => idOf(file)) ?? []));
}

/** A database that every call rewrites has hundreds of versions, which must not crowd out everything else. */
function firstAndLastOfEachFile(versions: HeldVersion[]): Set<HeldVersion | undefined> {
  const inOrder = versions.toSorted((a, b) => a.heldUntil - b.heldUntil);
  const uses = inOrder.flatMap((version) => [...version.paths].map((path) => ({ path, version })));
  const byFile = [...groupBy(uses, ({ path }) => path).values()];
  return new Set(byFile.flatMap((ofFile) => [ofFile[0]?.version, ofFile.at(-1)?.version]));
}
