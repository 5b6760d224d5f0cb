// Reads files' contents back from the recorder's store.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { type Content, holding } from '../../model/content.js';
import { entryAt, type ProjectDisk } from '../project/disk.js';
import { copyOf } from './copies.js';
import { UNKEPT, unkeptId } from './entries.js';
import { GitFailed, git } from './git.js';
import type { ProjectPlaces } from './places.js';

const CONTENT_ID = /^[0-9a-f]{40}$/;

export const contentId = (bytes: Buffer): string =>
  createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');

/** How many contents one run of git reads. A reader that keeps asking gets more each time. */
const FIRST_BATCH = 32;
const LARGEST_BATCH = 512;

/** As `contentReader`. A content that was too large to keep comes from a copy, or from its file while that is unchanged. */
export function versionReader(project: ProjectPlaces, ids: string[], disk: ProjectDisk | null) {
  const read = contentReader(project, ids);
  return (id: string, path: string): Content | null => {
    const bytes = read(id);
    if (bytes) return holding(bytes);
    const copy = id.startsWith(UNKEPT) ? entryAt(copyOf(project, path, id)) : null;
    if (copy?.kind === 'file' && id.startsWith(`${UNKEPT}${copy.size}:`)) return copy.read();
    const entry = disk?.at(path);
    return entry?.kind === 'file' && id === unkeptId(entry.size, entry.writtenAt) ? entry.read() : null;
  };
}

/**
 * Returns a function that gives the exact bytes for one of the ids, or null where they were not kept, have expired or
 * are damaged. It reads an id's neighbours in the list along with it, since they are likely to be wanted too.
 */
export function contentReader(project: ProjectPlaces, ids: string[]): (id: string) => Buffer | null {
  const kept = existsSync(project.contents) ? [...new Set(ids)].filter((id) => CONTENT_ID.test(id)) : [];
  const places = new Map(kept.map((id, index) => [id, index]));
  const read = new Map<string, Buffer | null>();
  let size = FIRST_BATCH;
  return (id) => {
    const place = places.get(id);
    if (place !== undefined && !read.has(id)) {
      const start = place - (place % size);
      const batch = kept.slice(start, start + size).filter((each) => !read.has(each));
      const found = readContents(project, batch);
      for (const each of batch) read.set(each, found.get(each) ?? null);
      size = Math.min(2 * size, LARGEST_BATCH);
    }
    return read.get(id) ?? null;
  };
}

function readContents(project: ProjectPlaces, ids: string[]): Map<string, Buffer> {
  let output: Buffer;
  try {
    output = git(['cat-file', '--batch'], { project, input: `${ids.join('\n')}\n` });
  } catch (error) {
    if (!(error instanceof GitFailed)) throw error;
    // Git stops at the first damaged object, which must not cost the others.
    return ids.length === 1 ? new Map() : new Map(ids.flatMap((id) => [...readContents(project, [id])]));
  }
  const found = new Map<string, Buffer>();
  let offset = 0;
  for (const id of ids) {
    const headerEnd = output.indexOf('\n', offset);
    const [, type, size] = output.toString('latin1', offset, headerEnd).split(' ');
    offset = headerEnd + 1;
    if (type === 'missing') continue;
    const bytes = output.subarray(offset, offset + Number(size));
    offset += bytes.length + 1;
    if (contentId(bytes) === id) found.set(id, bytes);
  }
  return found;
}
