// The lines that a call added to a file and removed from it, where a record shows them.
import { groupBy } from '../../collections.js';
import type { History } from '../../history/history.js';
import type { ListedChange } from '../../investigation/listed-changes.js';
import { resolvePath, spellLike } from '../../model/paths.js';
import type { SessionCall } from '../../session/calls/calls.js';
import type { CallDetail } from '../../sources/claude/calls.js';
import { type LineCounts, lineCountOf } from '../../sources/claude/line-counts.js';
import type { ResultDetail } from '../../sources/claude/results.js';

export interface LineColumns {
  linesAdded: number | null;
  linesRemoved: number | null;
}

export function lineCounter(history: History): (call: SessionCall, change: ListedChange) => LineColumns {
  const creations = groupBy(
    history.changes.filter(({ before }) => !before),
    ({ by }) => by?.call,
  );
  return (call, change) => {
    const isNew = creations.get(call.call.callId)?.some(({ path }) => path === change.path) ?? false;
    const [linesAdded = null, linesRemoved = null] = countsOf(call, change, isNew) ?? [];
    return { linesAdded, linesRemoved };
  };
}

function countsOf(each: SessionCall, change: ListedChange, isNew: boolean): LineCounts | undefined {
  const { path, target, evidence, actor } = change;
  if (path === null || target !== 'file' || evidence === 'possible' || actor === 'hook') return;
  const { call, result, cwd, effects } = each;
  const claims = effects.changes.filter((claim) => claim.path === path);
  const recorded: ResultDetail = JSON.parse(result?.detail ?? '{}');
  if (call.command === null) {
    const asked: CallDetail = JSON.parse(call.detail ?? '{}');
    return claims.length > 0 ? (recorded.lineCounts ?? asked.lineCounts) : undefined;
  }
  const inDiff = Object.entries(recorded.lineCountsByPath ?? {}).find(
    ([spelling]) => spellLike(path, resolvePath(cwd, spelling)) === path,
  );
  if (inDiff) return inDiff[1];

  // Only a here-document is a record of what was written. Other text is worked out, and may be wrong.
  const [claim] = claims;
  if (claims.length !== 1 || !claim?.isLiteral) return;
  const added = claim.appended ?? (isNew ? claim.text : undefined);
  return added === undefined ? undefined : [lineCountOf(added), 0];
}
