// Files' contents, kept in a git repository of our own. Git is handed bytes and never sees the project, so no
// attribute, filter, nested repository or ignore rule can change what is stored.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../attempt.js';
import { git, linesOf } from '../../sources/recorder/git.js';
import type { ProjectPlaces } from '../../sources/recorder/places.js';
import { makeFolder, namesIn, replaceFile } from './files.js';

// No ref leads to the contents, so `preciousObjects` stops a stray `git gc` from deleting them all.
const CONFIG = `[core]
\trepositoryformatversion = 1
\tbare = true
\tcompression = 1
\tfsync = none
[extensions]
\tpreciousObjects = true
`;

const OWN_FILES = Object.entries({ config: CONFIG, HEAD: 'ref: refs/heads/none\n' });

export const hasRepository = ({ contents }: ProjectPlaces): boolean =>
  ['objects', 'refs'].every((name) => existsSync(join(contents, name))) &&
  OWN_FILES.every(([name, content]) => attempt(() => readFileSync(join(contents, name), 'utf8')) === content);

/** Also mends a repository whose own files are damaged. `git init` would refuse that, and would copy templates. */
export function makeRepository({ contents }: ProjectPlaces): void {
  makeFolder(join(contents, 'objects', 'pack'));
  makeFolder(join(contents, 'refs'));
  for (const [name, content] of OWN_FILES) replaceFile(join(contents, name), content);
}

/** Returns the id of each. */
export function storeContents(project: ProjectPlaces, contents: Buffer[]): string[] {
  if (contents.length === 0) return [];
  // Most calls change one file, and `fast-import` would start a second process for it.
  if (contents.length === 1) return linesOf(git(['hash-object', '-w', '--stdin'], { project, input: contents[0] }));
  const stream = contents.flatMap((bytes) => [
    Buffer.from(`blob\nmark :1\ndata ${bytes.length}\n`),
    bytes,
    Buffer.from('\nget-mark :1\n'),
  ]);
  // Neighbours in the stream are different files, so there is nothing to gain from deltas.
  const args = ['fast-import', '--quiet', '--depth=0'];
  return linesOf(git(args, { project, input: Buffer.concat(stream) }));
}

/** The id of every content, with the bytes that it takes on disk. */
export function storedSizes(project: ProjectPlaces): Map<string, number> {
  const args = ['cat-file', '--batch-all-objects', '--unordered', '--batch-check=%(objectname) %(objectsize:disk)'];
  const sizes = new Map<string, number>();
  for (const line of linesOf(git(args, { project }))) {
    const [id = '', size] = line.split(' ');
    if (size !== 'missing') sizes.set(id, Number(size));
  }
  return sizes;
}

/** Deletes what a killed or failed git left half written. The caller holds the lock, so no git is at work. */
export function removeLeftovers({ contents }: ProjectPlaces): void {
  const objects = join(contents, 'objects');
  for (const folder of [contents, ...namesIn(objects).map((name) => join(objects, name))]) {
    for (const name of namesIn(folder)) if (/^(?:tmp_|fast_import_crash_)/.test(name)) rmSync(join(folder, name));
  }
}
