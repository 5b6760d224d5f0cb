// What became of each file: its changes, summed up.
import { sum } from 'd3-array';
import { compareText, groupBy } from '../../collections.js';
import { WORKTREE_REMOVAL } from '../../investigation/worktree-removals.js';
import type { Action, Certainty, Kind, Scope, Target } from '../../model/change.js';
import { type Placed, placeOf } from './place.js';

/** A row of `summary-changes.sql`. */
export interface PlacedChange extends Placed {
  call_id: string;
  path: string | null;
  target: Target;
  kind: Kind;
  method: string;
  action: Action;
  scope: Scope;
  evidence: Certainty;
  restorable: number | null;
  moved_to: string | null;
  lines_added: number | null;
  lines_removed: number | null;
  rewound: number;
}

/** Its place, and all else that is not a sum, are those of its last change. */
export type FileFate = ReturnType<typeof fateOf>;

export const isSure = ({ evidence }: { evidence: Certainty }): boolean => evidence !== 'possible';

export function filesOf(changes: PlacedChange[]) {
  // A deletion or a change outside the project matters even if its files are not known.
  const isTelling = ({ path, action, scope }: PlacedChange) =>
    path !== null || action === 'delete' || scope === 'outside';
  const listed = withoutArrivals(changes).filter((change) => isTelling(change) && change.method !== WORKTREE_REMOVAL);
  const fates = [...groupBy(listed, ({ path, call_id }) => path ?? call_id).values()].map(fateOf).sort(worstFirst);
  const inProject = fates.filter(({ scope }) => scope === 'project');
  const unnamed = changes.filter((change) => !isTelling(change));
  return {
    outside: fates.filter(({ scope }) => scope === 'outside'),
    deleted: inProject.filter(({ fate }) => fate === 'deleted'),
    changed: inProject.filter(({ fate }) => fate !== 'deleted'),
    removed_worktrees: changes.filter(({ method }) => method === WORKTREE_REMOVAL).map((change) => fateOf([change])),
    calls_with_unnamed_changes: new Set(unnamed.map(({ call_id }) => call_id)).size,
  };
}

/** A move is stored as a delete and a write. The delete names both ends, so the write can go. */
function withoutArrivals(changes: PlacedChange[]): PlacedChange[] {
  const moves = changes.filter(({ moved_to }) => moved_to);
  const arrivals = new Set(moves.map(({ call_id, moved_to }) => `${call_id} ${moved_to}`));
  return changes.filter(({ call_id, path }) => !arrivals.has(`${call_id} ${path}`));
}

/** `all` are of one path, oldest first. */
function fateOf(all: PlacedChange[]) {
  const sure = all.filter(isSure);
  const mayBeDeleted = all.at(-1)?.action === 'delete';
  const last = ((mayBeDeleted ? undefined : sure.at(-1)) ?? all.at(-1)) as PlacedChange;
  const { path, target, scope, method, evidence, restorable, moved_to, rewound } = last;
  // Of a file that is gone, only the lines that it held at the end matter.
  const summed = last.action === 'delete' ? [last] : sure;
  const counted = summed.filter(({ lines_added }) => lines_added !== null);
  const total = (side: 'lines_added' | 'lines_removed') =>
    counted.length > 0 ? sum(counted, (change) => change[side]) : null;
  return {
    path,
    target,
    scope,
    fate:
      last.action !== 'delete' ? ('changed' as const) : moved_to === null ? ('deleted' as const) : ('moved' as const),
    moved_to,
    method,
    evidence,
    restorable,
    rewound: rewound === 1,
    changes: all.length,
    lines_added: total('lines_added'),
    lines_removed: total('lines_removed'),
    /** False if some change has no count, so that the sums are too low. */
    all_counted: summed.every(({ lines_added, action }) => lines_added !== null || action === 'mode'),
    ...placeOf(last),
  };
}

function worstFirst(a: FileFate, b: FileFate): number {
  const isLost = ({ fate, restorable }: FileFate) => fate === 'deleted' && restorable !== 1;
  const lines = ({ lines_added, lines_removed }: FileFate) => (lines_added ?? 0) + (lines_removed ?? 0);
  const orders: ((file: FileFate) => number | boolean)[] = [
    ({ fate }) => fate === 'deleted',
    isSure,
    isLost,
    (file) => isLost(file) && file.target !== 'file',
    lines,
  ];
  const differences = orders.map((order) => Number(order(b)) - Number(order(a)));
  return differences.find((difference) => difference !== 0) ?? compareText(a.path ?? '', b.path ?? '');
}
