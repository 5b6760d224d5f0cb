// Joins what a command says with what Claude Code saw it do.

import type { Change, Effects } from '../../effects/effects.js';
import { resolvePath } from '../../model/paths.js';
import { matcherOf } from '../../model/pattern.js';
import type { ResultDetail } from '../../sources/claude/results.js';
import type { SeenChange } from '../rewind/contents.js';

/** `cwd` is the folder after the command. Claude Code's silence about a file proves nothing. */
export function withEvidence(
  { changes, assumptions }: Effects,
  { diff, stale = [] }: ResultDetail,
  cwd: string,
): { changes: SeenChange[]; assumptions: string[] } {
  if (!diff && stale.length === 0) return { changes, assumptions };
  const resolve = (paths: string[] = []) => new Set(paths.map((path) => resolvePath(cwd, path)));
  const [listed, created, deleted] = [resolve(diff?.changed), resolve(diff?.created), resolve(diff?.deleted)];
  const known = [...listed, ...changes.flatMap((change) => change.path ?? [])];
  const hinted = stale.map((name) => {
    const path = resolvePath(cwd, name);
    return known.includes(path) ? path : (known.find((each) => each.endsWith(`/${name}`)) ?? path);
  });
  const observed = new Set([...listed, ...hinted]);

  const named = new Set<string | null>();
  const existed = (path: string) => (named.has(path) ? undefined : !created.has(path));
  const seenByChange = changes.map((change): SeenChange[] => {
    if (change.target !== 'file' || change.action === 'mode' || !observed.has(change.path as string)) return [change];
    const seen = { ...change, evidence: 'observed' as const, existed: existed(change.path as string) };
    named.add(change.path);
    return [seen];
  });

  const causes = likelyCauses(changes);
  const onlyReads = changes.length === 0 && assumptions.length === 0;
  const unexplained: SeenChange[] = [];
  const replaced = new Set<number>();
  for (const path of observed) {
    const cause = causes.find(({ matches, change }) => matches(path) && (!named.has(path) || change.git));
    if (!cause && named.has(path)) continue;
    const { kind, method, git } = cause?.change ?? { kind: 'opaque' as const, method: 'unknown', git: undefined };
    // The list may hold the writes of another process. Claude Code sometimes says so, and a command that only reads shows it.
    const mayBeOthers = onlyReads || (diff?.shared && !hinted.includes(path) && kind === 'opaque');
    const evidence = mayBeOthers ? 'possible' : 'observed';
    const action = deleted.has(path) ? 'delete' : cause?.change.action === 'append' ? 'append' : 'write';
    const seen: SeenChange = {
      path,
      target: 'file',
      folder: cwd,
      kind,
      method,
      git,
      action,
      evidence,
      existed: existed(path),
    };
    (cause ? (seenByChange[cause.index] as SeenChange[]) : unexplained).push(seen);
    // The diff names every file that git sees. A script may still have changed others, so that doubt stays.
    if (cause && listed.has(path) && kind !== 'opaque') replaced.add(cause.index);
  }
  return {
    changes: [...seenByChange.flatMap((each, index) => (replaced.has(index) ? each.slice(1) : each)), ...unexplained],
    // A file that the command does not account for shows that it was wrong to trust it.
    assumptions: unexplained.length > 0 ? [] : assumptions,
  };
}

/** The changes that could account for a file that the command does not name, the most telling first. */
function likelyCauses(changes: Change[]) {
  const vagueness = (change: Change) => Number(change.evidence === 'possible') * 2 + Number(change.path === null);
  return changes
    .map((change, index) => ({ change, index, matches: matchesOf(change) }))
    .filter(({ change }) => change.action !== 'mode')
    .sort((a, b) => vagueness(a.change) - vagueness(b.change));
}

function matchesOf({ path, target }: Change): (file: string) => boolean {
  if (path === null) return () => true;
  // What was taken for a file may be a folder.
  return target === 'file' ? (file) => file.startsWith(`${path}/`) : matcherOf(path);
}
