// Removes contents from a project's repository. Git does the packing, but is not taken at its word: it passes over a
// damaged pack in silence, so what it says is checked against the files. The caller holds the project's lock.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { git, linesOf } from '../../sources/recorder/git.js';
import type { ProjectPlaces } from '../../sources/recorder/places.js';
import { keepOnlyCopies } from './copies.js';
import { namesIn } from './files.js';
import { hasRepository, makeRepository, removeLeftovers, storedSizes } from './objects.js';

/** The layout of a pack's index, from gitformat-pack(5): a header that ends in the count, the ids, and last a SHA-1. */
const INDEX_HEADER_BYTES = 8 + 256 * 4;
const ID_BYTES = 20;

/** The repository itself turns flushing off, for the hook's sake. Here a power cut would cost every content. */
const FLUSHED = ['-c', 'core.fsync=all'];

const packsOf = ({ contents }: ProjectPlaces) => resolve(contents, 'objects', 'pack');

/** Keeps the contents that `isWanted` accepts, and returns the bytes that each takes. After a failure it has them all. */
export function keepOnly(project: ProjectPlaces, isWanted: (id: string) => boolean): Map<string, number> {
  if (!hasRepository(project)) makeRepository(project);
  removeLeftovers(project);
  const stored = idsOnDisk(project);
  if (stored.length === 0) return keepOnlyCopies(project, isWanted);
  const sizes = storedSizes(project);
  const unseen = stored.find((id) => !sizes.has(id));
  if (unseen) throw new Error(`git cannot read the content ${unseen} in ${project.contents}`);
  const kept = new Map([...sizes].filter(([id]) => isWanted(id)));
  if (kept.size < sizes.size) removeAllBut(project, writePack(project, [...kept.keys()]));
  return new Map([...kept, ...keepOnlyCopies(project, isWanted)]);
}

function idsOnDisk(project: ProjectPlaces): string[] {
  const objects = join(project.contents, 'objects');
  const loose = namesIn(objects).flatMap((start) => namesIn(join(objects, start)).map((rest) => start + rest));
  const packs = namesIn(packsOf(project)).flatMap((name) => /^(pack-\w+)\.pack$/.exec(name)?.[1] ?? []);
  return loose.filter((id) => /^[0-9a-f]{40}$/.test(id)).concat(packs.flatMap((pack) => idsInPack(project, pack)));
}

function idsInPack(project: ProjectPlaces, pack: string): string[] {
  const path = join(packsOf(project), pack);
  // A run that was killed can leave a pack with no index.
  if (!existsSync(`${path}.idx`)) git(['index-pack', `${path}.pack`], { project });
  const index = readFileSync(`${path}.idx`);
  const checksum = createHash('sha1').update(index.subarray(0, -ID_BYTES)).digest();
  if (!checksum.equals(index.subarray(-ID_BYTES))) throw new Error(`${path}.idx is damaged`);
  return Array.from({ length: index.readUInt32BE(INDEX_HEADER_BYTES - 4) }, (_, place) => {
    const start = INDEX_HEADER_BYTES + place * ID_BYTES;
    return index.toString('hex', start, start + ID_BYTES);
  });
}

/** Returns the name of a pack from which every one of these contents has been read back. */
function writePack(project: ProjectPlaces, ids: string[]): string {
  const packs = packsOf(project);
  const earlier = new Set(namesIn(packs));
  try {
    const input = ids.map((id) => `${id}\n`).join('');
    const args = [...FLUSHED, 'pack-objects', '--quiet', '--window=0', join(packs, 'pack')];
    const pack = `pack-${linesOf(git(args, { project, input }))[0]}`;
    const file = join(packs, `${pack}.pack`);
    const packed = new Set(existsSync(file) ? idsInPack(project, pack) : []);
    if (!ids.every((id) => packed.has(id))) throw new Error('git did not pack all that was to be kept');
    git(['index-pack', '--verify', file], { project });
    return pack;
  } catch (error) {
    for (const name of namesIn(packs)) if (!earlier.has(name)) rmSync(join(packs, name));
    throw error;
  }
}

function removeAllBut(project: ProjectPlaces, pack: string): void {
  const [objects, packs] = [join(project.contents, 'objects'), packsOf(project)];
  for (const name of namesIn(packs)) if (!name.startsWith(`${pack}.`)) rmSync(join(packs, name));
  for (const name of namesIn(objects)) if (name !== 'pack') rmSync(join(objects, name), { recursive: true });
}
