// Joins what a command says with what Claude Code saw it do. Claude Code's silence about a file proves nothing.
import type { Effects, FileEffect } from '../../effects/effects.js';
import { resolvePath } from '../../model/paths.js';
import { matcherOf } from '../../model/pattern.js';
import type { ResultDetail } from '../../sources/claude/results.js';
import type { SeenChange } from '../rewind/contents.js';

interface Surroundings {
  /** The folder after the command. */
  cwd: string;
  /** The changes of the shell call before this one. */
  previous: SeenChange[];
}

/** A change of the command's, with those that Claude Code's list adds to it. */
interface Entry {
  change: SeenChange;
  found: SeenChange[];
  /** The diff names every file that git sees, so it takes the place of a glob. */
  isReplaced: boolean;
}

export function withEvidence(
  { changes, assumptions }: Effects,
  { diff, stale = [] }: ResultDetail,
  { cwd, previous }: Surroundings,
): { changes: SeenChange[]; assumptions: string[] } {
  if (!diff && stale.length === 0) return { changes, assumptions };
  const resolve = (paths: string[] = []) => new Set(paths.map((path) => resolvePath(cwd, path)));
  const [listed, created, deleted] = [resolve(diff?.changed), resolve(diff?.created), resolve(diff?.deleted)];
  const hinted = hintedFiles(stale, cwd, [...listed, ...changes.flatMap((change) => change.path ?? [])], previous);
  const observed = new Set([...listed, ...hinted]);

  const named = new Set<string>();
  // Only a file's first change can say whether it was there before the call.
  const existed = (path: string) => (named.has(path) ? undefined : !created.has(path));
  const entries = changes.map((told): Entry => {
    const { path, target, action } = told;
    if (path === null || target !== 'file' || action === 'mode' || !observed.has(path))
      return { change: told, found: [], isReplaced: false };
    const change: SeenChange = { ...told, evidence: 'observed', existed: existed(path) };
    named.add(path);
    return { change, found: [], isReplaced: false };
  });

  const causes = likelyCauses(entries);
  const onlyReads = changes.length === 0 && assumptions.length === 0;
  const unexplained: SeenChange[] = [];
  for (const path of observed) {
    const cause = causes.find(({ entry, matches }) => matches(path) && (!named.has(path) || entry.change.git))?.entry;
    if (!cause && named.has(path)) continue;
    const { kind = 'opaque', method = 'unknown', git, action: toldAction } = cause?.change ?? {};
    // The list may hold the writes of another process. Claude Code sometimes says so, and a command that only reads shows it.
    const mayBeOthers = onlyReads || (diff?.shared && !hinted.has(path) && kind === 'opaque');
    const evidence = mayBeOthers ? 'possible' : 'observed';
    const action = deleted.has(path) ? 'delete' : toldAction === 'append' ? 'append' : 'write';
    const change = { path, target: 'file', folder: cwd, kind, method, git, action, evidence } as const;
    (cause?.found ?? unexplained).push({ ...change, existed: existed(path) });
    // A script may have changed files that git does not see, so that doubt stays.
    if (cause && listed.has(path) && kind !== 'opaque') cause.isReplaced = true;
  }
  return {
    changes: [
      ...entries.flatMap(({ change, found, isReplaced }) => (isReplaced ? found : [change, ...found])),
      ...unexplained,
    ],
    // A file that the command does not account for shows that it was wrong to trust it.
    assumptions: unexplained.length > 0 ? [] : assumptions,
  };
}

/** The hint about files that were read earlier gives short names, and can come one call late. */
function hintedFiles(names: string[], cwd: string, known: string[], previous: SeenChange[]): Set<string> {
  const paths = names.map((name) => {
    const path = resolvePath(cwd, name);
    return known.includes(path) ? path : (known.find((each) => each.endsWith(`/${name}`)) ?? path);
  });
  const isLate = (path: string) => previous.some((change) => change.path === path && change.evidence === 'inferred');
  return new Set(paths.filter((path) => known.includes(path) || !isLate(path)));
}

/** The changes that could account for a file that the command does not name, the most telling first. */
function likelyCauses(entries: Entry[]) {
  const vagueness = ({ change }: Entry) => Number(change.evidence === 'possible') * 2 + Number(change.path === null);
  return entries
    .filter(({ change }) => change.action !== 'mode')
    .sort((a, b) => vagueness(a) - vagueness(b))
    .map((entry) => ({ entry, matches: matchesOf(entry.change) }));
}

function matchesOf({ path, target }: Pick<FileEffect, 'path' | 'target'>): (file: string) => boolean {
  if (path === null) return () => true;
  // What was taken for a file may be a folder.
  return target === 'file' ? (file) => file.startsWith(`${path}/`) : matcherOf(path);
}
