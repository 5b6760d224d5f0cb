// When the project's files were last written, as the file system remembers it. That names the files of a script or a
// hook for as long as nothing has written them since.
import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '../../attempt.js';
import { folderPath, isWithin } from '../../model/paths.js';
import { digest } from '../files/digest.js';
import { type Commit, commitAt, type FolderTime, repositories, subjectOf, withoutUnwatched } from './commits.js';
import { isFolder } from './files.js';
import type { Repository } from './git/repository.js';
import { type Listing, listingOf, modificationTime } from './listing.js';
import type { Project, Question } from './lookups.js';

export interface Write {
  path: string;
  /** In milliseconds since 1970. For a file that is gone, the time of the folder that held it. */
  modified: number;
  /** Null for a large file, a link, and a file that is gone. */
  digest: string | null;
  /** How it compares with the commit that was checked out at the start of the span. Null outside git. */
  inGit: 'same' | 'differs' | 'gone' | 'ignored' | null;
}

const MAX_WRITES = 500;
const MAX_BYTES_READ = 4 << 20;
/** Some file systems, and archives such as tar's, keep whole seconds only. */
const COARSE_TIME_MS = 1000;

/** The latest moment at which a write with that time can have happened. */
export const latestTimeOf = (modified: number): number =>
  modified % COARSE_TIME_MS === 0 ? modified + COARSE_TIME_MS - 1 : modified;

const writes: Question<Write[]> = {
  name: 'writes',
  answer(subject) {
    const span = JSON.parse(subject) as FolderTime;
    const listing = listingOf(span.folder, span.until);
    const isInSpan = ([, modified]: [string, number]) => modified < span.until && latestTimeOf(modified) >= span.since;
    const most = span.isWhole ? undefined : MAX_WRITES;
    const files = [...listing.files].filter(isInSpan).slice(0, most);
    const folders = new Map([...listing.folders].filter(isInSpan));
    if (files.length + folders.size === 0) return [];
    const repository = repositories.of(span.folder);
    const commit = repository ? commitAt(repository, span.since) : new Map();
    const gone = goneFrom(folders, listing, commit).slice(0, most);
    const watched = new Set(
      repository &&
        withoutUnwatched(
          repository,
          gone.map(({ path }) => path),
        ),
    );
    return [...describe(files, repository, commit), ...gone.filter(({ path }) => watched.has(path))];
  },
};

/** The files of the project that were last written in the span, and those of git's that may have been removed in it. */
export const writesIn = (project: Project, span: FolderTime): Write[] => project.ask(writes, subjectOf(span)) ?? [];

const modified: Question<number> = { name: 'modified', answer: (subject) => modificationTime(JSON.parse(subject)[0]) };

/** When the file or folder was last written; null if it is not there. The disk is asked anew for each `after`. */
export const modifiedAt = (project: Project, path: string, after: string): number | null =>
  project.ask(modified, JSON.stringify([path, after]));

const olderFiles: Question<string[]> = {
  name: 'files-under',
  answer(subject) {
    const [folder, time] = JSON.parse(subject) as [string, string];
    const files = isFolder(folder) ? [...listingOf(folder, Date.now()).files] : [];
    return files.flatMap(([path, modified]) => (modified <= Date.parse(time) ? path : []));
  },
};

/** The files in the folder that have not been written since that time. */
export const filesUnder = (disk: Project, folder: string, time: string): string[] =>
  disk.ask(olderFiles, JSON.stringify([folder, time])) ?? [];

const real = (path: string) => folderPath(realpathSync(path));

const linkTarget: Question<string> = {
  name: 'link-target',
  answer(subject) {
    const [path, project] = JSON.parse(subject) as [string, string];
    // The project itself may lie behind a link, and its files keep the names that the session knew them by.
    const inProject = attempt(() => posix.relative(real(project), real(path)));
    const target = inProject === undefined ? path : posix.join(project, inProject);
    return target === path ? null : target;
  },
};

/** The file that a path leads to; null if no link lies on the way. */
export const linkTargetOf = (disk: Project, path: string, project: string): string | null =>
  disk.ask(linkTarget, JSON.stringify([path, project]));

function describe(files: [string, number][], repository: Repository | null, commit: Commit): Write[] {
  const inRepository = (path: string) => posix.relative(repository?.top ?? '/', path);
  const ignored = files.length > 0 ? repository?.ignored(files.map(([path]) => inRepository(path))) : undefined;
  return files.map(([path, modified]) => {
    const content = contentWrittenAt(path, modified);
    const write = { path, modified, digest: content && digest(content) };
    if (!repository) return { ...write, inGit: null };
    const entry = commit.get(path);
    if (!entry) return { ...write, inGit: ignored?.has(inRepository(path)) ? 'ignored' : 'differs' };
    return { ...write, inGit: content && entry.id === blobIdOf(content, repository) ? 'same' : 'differs' };
  });
}

/** The files of the commit that are missing from the folders, or from a folder below them that is missing too. */
function goneFrom(folders: Map<string, number>, listing: Listing, commit: Commit): Write[] {
  const gone: Write[] = [];
  for (const path of folders.size > 0 ? commit.keys() : []) {
    if (listing.files.has(path)) continue;
    let missing = path;
    while (!listing.folders.has(posix.dirname(missing)) && !isWithin(missing, posix.dirname(missing))) {
      missing = posix.dirname(missing);
    }
    const modified = folders.get(posix.dirname(missing));
    if (modified === undefined || modificationTime(missing) !== null) continue;
    gone.push({ path, modified, digest: null, inGit: 'gone' });
  }
  return gone;
}

const blobIdOf = (content: Buffer, { hash }: Repository) =>
  createHash(hash).update(`blob ${content.length}\0`).update(content).digest('hex');

/** Null too if the file has been written again since it was listed. */
function contentWrittenAt(path: string, modified: number): Buffer | null {
  const stats = attempt(() => lstatSync(path));
  const isReadable = stats?.isFile() && stats.size <= MAX_BYTES_READ && Math.round(stats.mtimeMs) === modified;
  return isReadable ? (attempt(() => readFileSync(path)) ?? null) : null;
}
