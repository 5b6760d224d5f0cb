// Reads files' contents back from the recorder's store.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { Version } from './entries.js';
import { GitFailed, git } from './git.js';
import type { ProjectPlaces } from './places.js';

const CONTENT_ID = /^[0-9a-f]{40}$/;

const idOf = (bytes: Buffer) => createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');

/** Each version's exact bytes. Null where they were not kept, have expired or are damaged. */
export function readVersions(project: ProjectPlaces, versions: Version[]): (Buffer | null)[] {
  const ids = [...new Set(versions.map(({ id }) => id))].filter((id) => CONTENT_ID.test(id));
  const found = existsSync(project.contents) ? readContents(project, ids) : new Map<string, Buffer>();
  return versions.map(({ id }) => found.get(id) ?? null);
}

function readContents(project: ProjectPlaces, ids: string[]): Map<string, Buffer> {
  if (ids.length === 0) return new Map();
  let output: Buffer;
  try {
    output = git(['cat-file', '--batch'], { gitDir: project.contents, input: `${ids.join('\n')}\n` });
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
    if (idOf(bytes) === id) found.set(id, bytes);
  }
  return found;
}
