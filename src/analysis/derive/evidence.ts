// Joins what a command says with what the client saw it do.

import type { Change } from '../../effects/effects.js';
import { resolvePath } from '../../model/paths.js';
import { matcherOf } from '../../model/pattern.js';
import type { ResultDetail } from '../../sources/claude/facts.js';
import type { SeenChange } from '../rewind/contents.js';

/** `cwd` is the folder after the command. The client's silence about a file proves nothing. */
export function withEvidence(changes: Change[], { diff, stale = [] }: ResultDetail, cwd: string): SeenChange[] {
  if (!diff && stale.length === 0) return changes;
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
  const sightings = changes.map((change): SeenChange[] => {
    if (change.target !== 'file' || !observed.has(change.path as string)) return [change];
    const sighting = { ...change, evidence: 'observed' as const, existed: existed(change.path as string) };
    named.add(change.path);
    return [sighting];
  });

  const causes = likelyCauses(changes);
  const unexplained: SeenChange[] = [];
  const replaced = new Set<number>();
  for (const path of observed) {
    const cause = causes.find(({ matches, change }) => matches(path) && (!named.has(path) || change.git));
    if (!cause && named.has(path)) continue;
    const { kind, method, git } = cause?.change ?? { kind: 'opaque' as const, method: 'unknown', git: undefined };
    // With `shared`, the list may hold the writes of another process.
    const evidence = diff?.shared && !hinted.includes(path) && kind === 'opaque' ? 'possible' : 'observed';
    const action = deleted.has(path) ? 'delete' : cause?.change.action === 'append' ? 'append' : 'write';
    const sighting: SeenChange = {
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
    (cause ? (sightings[cause.index] as SeenChange[]) : unexplained).push(sighting);
    // The diff names every file that git sees. A script may still have changed others, so that doubt stays.
    if (cause && listed.has(path) && kind !== 'opaque') replaced.add(cause.index);
  }
  return [...sightings.flatMap((each, index) => (replaced.has(index) ? each.slice(1) : each)), ...unexplained];
}

/** The changes that could account for a file that the command does not name, the most telling first. */
function likelyCauses(changes: Change[]) {
  const vagueness = (change: Change) => Number(change.evidence === 'possible') * 2 + Number(change.path === null);
  return changes
    .map((change, index) => ({ change, index, matches: matchesOf(change) }))
    .sort((a, b) => vagueness(a.change) - vagueness(b.change));
}

function matchesOf({ path, target }: Change): (file: string) => boolean {
  if (path === null) return () => true;
  // What was taken for a file may be a folder.
  return target === 'file' ? (file) => file.startsWith(`${path}/`) : matcherOf(path);
}
