// The lines that a call added to a file and removed from it, where a record shows them.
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

export function lineColumns(call: SessionCall, change: ListedChange): LineColumns {
  const [linesAdded = null, linesRemoved = null] = countsOf(call, change) ?? [];
  return { linesAdded, linesRemoved };
}

function countsOf(each: SessionCall, change: ListedChange): LineCounts | undefined {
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

  // Only a here-document is a record of what was written, and only an append shows that no line was replaced.
  const [claim] = claims;
  return claims.length === 1 && claim?.isLiteral && claim.appended ? [lineCountOf(claim.appended), 0] : undefined;
}
