// What git's reflog and commits say about a time in a session.
import { lstatSync } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '../../attempt.js';
import { HAS_EXECUTABLE_BIT } from './files.js';
import { REFLOG_PRECISION_MS } from './git/checkouts.js';
import { Repositories } from './git/find.js';
import type { GitEntry, Repository } from './git/repository.js';
import type { Project, Question } from './lookups.js';

/** A time in a folder, in milliseconds since 1970. */
export interface FolderTime {
  folder: string;
  since: number;
  until: number;
  /** The answer is not cut short. Only a command that stores nothing asks for that. */
  isWhole?: boolean;
}

/** Its files, by absolute path. */
export type Commit = Map<string, GitEntry>;

const MAX_FILES = 2000;
const OWNER_MAY_RUN = 0o100;

export const subjectOf = ({ folder, since, until, isWhole }: FolderTime): string =>
  JSON.stringify({ folder, since, until, isWhole });

/** A run asks many questions of the same repository and commit, so git is asked once. */
export const repositories = new Repositories();
const lastCommits = new WeakMap<Repository, { id: string | null; files: Commit }>();
const goneFiles = new WeakMap<Commit, string[]>();

/** Returns a function that asks the repository of a span's folder. Outside git the answer is an empty list. */
function listQuestion<Item>(name: string, answer: (repository: Repository, span: FolderTime) => Item[]) {
  const question: Question<Item[]> = {
    name,
    answer(subject) {
      const span = JSON.parse(subject) as FolderTime;
      const repository = repositories.of(span.folder);
      return repository ? answer(repository, span).slice(0, span.isWhole ? undefined : MAX_FILES) : [];
    },
  };
  return (project: Project, span: FolderTime): Item[] => project.ask(question, subjectOf(span)) ?? [];
}

/** The commit that was checked out at that time. It is empty if that is not known. */
export function commitAt(repository: Repository, time: number): Commit {
  const move = repository.headMoves().findLast((each) => each.time + REFLOG_PRECISION_MS <= time);
  const id = move?.to ?? repository.commitMadeBy(time);
  const last = lastCommits.get(repository);
  if (last?.id === id) return last.files;
  const tree = id === null ? null : repository.tree(id);
  const files = new Map([...(tree ?? [])].map(([path, entry]) => [posix.join(repository.top, path), entry]));
  lastCommits.set(repository, { id, files });
  return files;
}

/** Making a commit moves HEAD too, but leaves the files alone. */
const movesIn = (repository: Repository, { since, until }: FolderTime) =>
  repository
    .headMoves()
    .filter(({ time, message }) => time + REFLOG_PRECISION_MS > since && time < until && !message.startsWith('commit'));

/** The times of the checkouts, resets, stashes and merges in the span. */
export const headMovesIn = listQuestion('head-moves', (repository, span) =>
  movesIn(repository, span).map(({ time }) => time),
);

/** The files that differ between the commit that git left in the span and the one that it arrived at. */
export const filesCheckedOutIn = listQuestion('checked-out', (repository, span) => {
  const moves = movesIn(repository, span);
  const [first, last] = [moves[0], moves.at(-1)];
  const [changes = []] = first?.from && last ? repository.differences([{ from: first.from, to: last.to }]) : [];
  return [...changes].map(([path, entry]) => ({ path: posix.join(repository.top, path), isGone: entry === null }));
});

/** The files that were committed at the start of the span, and are not there now. */
export const filesGoneSince = listQuestion('files-gone', (repository, { since }) => {
  const commit = commitAt(repository, since);
  const isGone = (path: string) => !attempt(() => lstatSync(path));
  const gone = goneFiles.get(commit) ?? withoutUnwatched(repository, [...commit.keys()].filter(isGone));
  goneFiles.set(commit, gone);
  return gone;
});

/** A sparse checkout lacks files that were never there. */
export function withoutUnwatched(repository: Repository, paths: string[]): string[] {
  const index = paths.length > 0 ? repository.index() : undefined;
  return paths.filter((path) => !index?.get(posix.relative(repository.top, path))?.isUnwatched);
}

/** The files whose executable bit is not as it was committed at the start of the span. */
export const modesChangedSince = listQuestion('modes-changed', (repository, { since }) =>
  [...commitAt(repository, since)].flatMap(([path, { kind }]) => {
    const stats = kind === 'other' || !HAS_EXECUTABLE_BIT ? undefined : attempt(() => lstatSync(path));
    return stats && (stats.mode & OWNER_MAY_RUN) > 0 !== (kind === 'executable') ? path : [];
  }),
);
