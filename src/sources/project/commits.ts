// What git's reflog and commits say about a time in a session.
import { lstatSync } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '../../attempt.js';
import { isGeneratedPlace, isToolsOwnPlace } from '../../model/change.js';
import { isWithin } from '../../model/paths.js';
import { REFLOG_PRECISION_MS } from './git/checkouts.js';
import { Repositories } from './git/find.js';
import type { GitEntry, Repository } from './git/repository.js';
import type { Project, Question } from './lookups.js';

/** A time in a folder, in milliseconds since 1970. */
export interface Span {
  folder: string;
  since: number;
  until: number;
}

/** Its files, by absolute path. */
export type Commit = Map<string, GitEntry>;

const MAX_FILES = 2000;
const OWNER_MAY_RUN = 0o100;

export const subjectOf = ({ folder, since, until }: Span): string => JSON.stringify({ folder, since, until });

/** Returns a function that asks the repository of a span's folder. Outside git the answer is an empty list. */
function listQuestion<Item>(name: string, answer: (repository: Repository, span: Span) => Item[]) {
  const question: Question<Item[]> = {
    name,
    answer(subject) {
      const span = JSON.parse(subject) as Span;
      const repository = new Repositories().of(span.folder);
      return repository ? answer(repository, span).slice(0, MAX_FILES) : [];
    },
  };
  return (project: Project, span: Span): Item[] => project.ask(question, subjectOf(span)) ?? [];
}

/** The commit that was checked out at that time. It is empty if that is not known. */
export function commitAt(repository: Repository, time: number): Commit {
  const move = repository.headMoves().findLast((each) => each.time + REFLOG_PRECISION_MS <= time);
  const id = move?.to ?? repository.commitMadeBy(time);
  const tree = id === null ? null : repository.tree(id);
  return new Map([...(tree ?? [])].map(([path, entry]) => [posix.join(repository.top, path), entry]));
}

/** Making a commit moves HEAD too, but leaves the files alone. */
const movesIn = (repository: Repository, { since, until }: Span) =>
  repository
    .headMoves()
    .filter(({ time, message }) => time + REFLOG_PRECISION_MS > since && time < until && !message.startsWith('commit'));

/** The times of the checkouts, resets, stashes and merges in the span. */
export const headMovesIn = listQuestion('head-moves', (repository, span) =>
  movesIn(repository, span).map(({ time }) => time),
);

const nothingCommitted: Question<boolean> = {
  name: 'nothing-committed',
  answer(subject) {
    const { folder, since, until } = JSON.parse(subject) as Span;
    const moves = new Repositories().of(folder)?.headMoves() ?? [];
    return (
      moves.some(({ time }) => time <= since) &&
      !moves.some(({ time }) => time > since && time + REFLOG_PRECISION_MS < until)
    );
  },
};

/** False too when the reflog does not reach back that far. */
export const wasNothingCommittedIn = (project: Project, span: Span): boolean =>
  project.ask(nothingCommitted, subjectOf(span)) === true;

/** The files that differ between the commit that git left in the span and the one that it arrived at. */
export const filesCheckedOutIn = listQuestion('checked-out', (repository, span) => {
  const moves = movesIn(repository, span);
  const [first, last] = [moves[0], moves.at(-1)];
  const [changes = []] = first?.from && last ? repository.differences([{ from: first.from, to: last.to }]) : [];
  return [...changes].map(([path, entry]) => ({ path: posix.join(repository.top, path), isGone: entry === null }));
});

/** The folders with names such as `dist` or `build` that were committed at the start of the span. */
export const committedOutputAt = listQuestion('committed-output', (repository, { folder, since }) => {
  const found = new Set<string>();
  for (const path of commitAt(repository, since).keys()) {
    const names = isWithin(folder, path) ? posix.relative(folder, path).split('/') : [];
    if (!isGeneratedPlace(names) || isToolsOwnPlace(names)) continue;
    const depth = names.findIndex((_, index) => isGeneratedPlace(names.slice(0, index + 1)));
    found.add(posix.join(folder, ...names.slice(0, depth + 1)));
  }
  return [...found];
});

/** The files that were committed at the start of the span, and are not there now. */
export const filesGoneSince = listQuestion('files-gone', (repository, { since }) =>
  [...commitAt(repository, since).keys()].filter((path) => !attempt(() => lstatSync(path))),
);

/** The files whose executable bit is not as it was committed at the start of the span. */
export const modesChangedSince = listQuestion('modes-changed', (repository, { since }) =>
  [...commitAt(repository, since)].flatMap(([path, { kind }]) => {
    const stats = kind === 'other' ? undefined : attempt(() => lstatSync(path));
    return stats && (stats.mode & OWNER_MAY_RUN) > 0 !== (kind === 'executable') ? path : [];
  }),
);
