// What calls changed, as diffs to show.
import { formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import { propagate } from '../../analysis/recover/chain.js';
import type { Basis } from '../../analysis/recover/version.js';
import { historyReader } from '../../archive/history.js';
import type { Archive } from '../../archive/queries.js';
import { callPlacer } from '../../archive/records.js';
import { Witnesses } from './witnesses.js';

export interface FileDiff {
  path: string;
  change: 'created' | 'deleted' | 'changed' | 'mode';
  /** The hunks of a unified diff, not masked. Empty for a binary or empty file, or a change of mode. */
  diff: string;
  binary: boolean;
  basis: Basis;
  /** False if the real bytes may differ, as in their line ends. */
  exact: boolean;
}

/** By call id. A file whose change is not known is left out. */
export async function callDiffs(
  archive: Archive,
  sessionId: string,
  callIds: string[],
): Promise<Map<string, FileDiff[]>> {
  const history = historyReader(archive.db)(sessionId);
  const placeOf = callPlacer(archive.db);
  const diffs = new Map(callIds.map((id): [string, FileDiff[]] => [id, []]));
  const steps = history.steps.filter((step) => step.target === 'file' && diffs.has(placeOf(step.call).callId));
  const project = archive.db.prepare('SELECT project FROM sessions WHERE session_id = ?').pluck().get(sessionId);
  const records = new Witnesses(archive.db, sessionId, project as string, history);
  await records.summon(steps.flatMap((step) => step.path ?? []));
  for (const step of steps) {
    const { callId, command } = placeOf(step.call);
    const files = diffs.get(callId) as FileDiff[];
    if (files.some((file) => file.path === step.path)) continue;
    const record = records.told(step);
    const states = [record.before, record.after];
    propagate(states, [record]);
    const [before, after] = states;
    const whole = structuredPatch('', '', before ?? '', after ?? '', '', '', { context: 3 });
    const hunks = record.hunks ?? (states.includes(undefined) ? null : whole.hunks);
    if (!hunks) continue;
    files.push({
      path: step.path as string,
      change: before === null ? 'created' : after === null ? 'deleted' : 'changed',
      diff: hunks.length > 0 ? formatPatch({ ...whole, hunks }, OMIT_HEADERS) : '',
      binary: false,
      basis: command === null ? 'edit' : 'diff',
      exact: false,
    });
  }
  return diffs;
}
