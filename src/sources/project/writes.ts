// When the project's files were last written, as the file system remembers it. That names the files of a script or a
// hook for as long as nothing has written them since.
import { createHash } from 'node:crypto';
import { type Dirent, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { isGeneratedPlace } from '../../model/change.js';
import { digest } from '../files/digest.js';
import { REFLOG_PRECISION_MS } from './git/checkouts.js';
import { Repositories } from './git/find.js';
import type { Repository } from './git/repository.js';
import type { Project, Question } from './lookups.js';

export interface Write {
  path: string;
  /** In milliseconds since 1970. */
  modified: number;
  /** Null for a large file. */
  digest: string | null;
  /** `same` when it holds what the commit that was checked out at the start of the span holds. */
  inGit: 'same' | 'ignored' | 'other';
}

interface Span {
  folder: string;
  since: number;
  until: number;
}

interface Listing {
  madeAt: number;
  files: Pick<Write, 'path' | 'modified'>[];
}

/** A larger project is listed only in part, the files nearest its top first. */
const MAX_FILES_LISTED = 50_000;
const MAX_WRITES = 500;
const MAX_BYTES_READ = 4 << 20;
const LISTINGS_KEPT = 8;
/** Some file systems, and archives such as tar's, keep whole seconds only. */
const COARSE_TIME_MS = 1000;

/** The latest moment at which the write can have happened. */
export const latestTimeOf = ({ modified }: Pick<Write, 'modified'>): number =>
  modified % COARSE_TIME_MS === 0 ? modified + COARSE_TIME_MS - 1 : modified;

const writes: Question<Write[]> = {
  name: 'writes',
  answer(subject) {
    const span = JSON.parse(subject) as Span;
    const files = listingOf(span).files.filter(
      (file) => file.modified < span.until && latestTimeOf(file) >= span.since,
    );
    return files.length === 0 ? [] : describe(files.slice(0, MAX_WRITES), span);
  },
};

/** The files of the project that were last written in the span. */
export const writesIn = (project: Project, span: Span): Write[] =>
  project.ask(writes, JSON.stringify({ folder: span.folder, since: span.since, until: span.until })) ?? [];

/** The subject is a file's path, and the answer the time at which it was last written. */
export const modifiedAt: Question<number> = { name: 'modified-at', answer: modificationTime };

const headMoves: Question<boolean> = {
  name: 'head-moved',
  answer(subject) {
    const { folder, since, until } = JSON.parse(subject) as Span;
    const moves = new Repositories().of(folder)?.headMoves() ?? [];
    return moves.some(
      ({ time, message }) => time + REFLOG_PRECISION_MS > since && time < until && !message.startsWith('commit'),
    );
  },
};

/** Whether git's reflog has a checkout, a reset, a stash or the like in the span. */
export const didHeadMove = (project: Project, span: Span): boolean =>
  project.ask(headMoves, JSON.stringify({ folder: span.folder, since: span.since, until: span.until })) ?? false;

const listings = new Map<string, Listing>();

/** One listing serves every span that had ended when it was made. */
function listingOf({ folder, until }: Span): Listing {
  const known = listings.get(folder);
  if (known && known.madeAt >= until) return known;
  const listing = { madeAt: Date.now(), files: list(folder) };
  listings.delete(folder);
  listings.set(folder, listing);
  const [oldest] = listings.keys();
  if (oldest !== undefined && listings.size > LISTINGS_KEPT) listings.delete(oldest);
  return listing;
}

function list(project: string): Listing['files'] {
  const files: Listing['files'] = [];
  const folders: string[][] = [[]];
  for (const names of folders) {
    if (files.length + folders.length > MAX_FILES_LISTED) break;
    const folder = posix.join(project, ...names);
    for (const entry of entriesOf(folder)) {
      const relative = [...names, entry.name];
      // Each worktree is a copy of the project, in which other sessions work.
      if (isGeneratedPlace(relative) || relative.join('/') === '.claude/worktrees') continue;
      const path = posix.join(folder, entry.name);
      const modified = entry.isFile() ? modificationTime(path) : null;
      if (modified !== null) files.push({ path, modified });
      if (entry.isDirectory()) folders.push(relative);
    }
  }
  return files;
}

function describe(files: Listing['files'], { folder, since }: Span): Write[] {
  const repository = new Repositories().of(folder);
  const inRepository = (path: string) => posix.relative(repository?.top ?? folder, path);
  const committed = repository && treeAt(repository, since);
  const ignored = repository?.ignored(files.map(({ path }) => inRepository(path)));
  return files.map((file) => {
    const content = contentOf(file.path);
    const entry = committed?.get(inRepository(file.path));
    const isSame = repository && content && entry?.id === blobIdOf(content, repository);
    const isIgnored = !entry && ignored?.has(inRepository(file.path));
    const inGit = isSame ? 'same' : isIgnored ? 'ignored' : 'other';
    return { ...file, digest: content && digest(content), inGit };
  });
}

function treeAt(repository: Repository, time: number) {
  const move = repository.headMoves().findLast((each) => each.time + REFLOG_PRECISION_MS <= time);
  const commit = move?.to ?? repository.commitMadeBy(time);
  return commit === null ? null : repository.tree(commit);
}

const blobIdOf = (content: Buffer, { hash }: Repository) =>
  createHash(hash).update(`blob ${content.length}\0`).update(content).digest('hex');

// Files come and go while the project is in use, and some may not be read. What cannot be read says nothing.

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function modificationTime(path: string): number | null {
  try {
    return Math.round(lstatSync(path).mtimeMs);
  } catch {
    return null;
  }
}

function contentOf(path: string): Buffer | null {
  try {
    return lstatSync(path).size <= MAX_BYTES_READ ? readFileSync(path) : null;
  } catch {
    return null;
  }
}
