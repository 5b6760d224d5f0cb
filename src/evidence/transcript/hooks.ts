// What the user's hooks may have written.
import type { Claim, Testimony } from '../../history/types.js';
import { homeOf, resolvePath } from '../../model/paths.js';
import type { SessionCall } from '../../session/calls/calls.js';
import { HookReader } from '../../session/calls/hook-effects.js';
import { endOfHook, type HookRun, hookRunsOf, recordTimes } from '../../session/calls/hook-runs.js';
import type { Session } from '../../session/session.js';

export function fromHooks(session: Session, calls: SessionCall[]): Testimony {
  const { facts, disk, conversation, settings } = session;
  const { project } = session.row;
  const testimony: Testimony = { activities: [], evidence: [] };
  const runs = hookRunsOf(facts, calls, settings);
  const reader = new HookReader({ project, home: homeOf(project), disk });
  const times = runs.length > 0 ? recordTimes(facts) : [];

  for (const [index, run] of runs.entries()) {
    const { changes, assumption, rewritesEditedFile } = reader.effectsOf(run);
    const claims = rewritesEditedFile ? [...changes, onEditedFile(run)] : changes;
    if (claims.length === 0 && assumption === null) continue;
    const id = `${session.id} hook ${index}`;
    const call = run.nearest.call.callId;
    testimony.activities.push({
      id,
      kind: 'hook',
      actor: 'hook',
      session: session.id,
      call,
      promptAt: conversation.promptBefore(run.at)?.ts ?? null,
      during: { from: run.since, to: endOfHook(run, times) },
      countsAt: run.at,
      trusted: assumption === null ? undefined : { assumptions: [assumption], folder: run.nearest.cwd },
    });
    for (const claim of claims)
      testimony.evidence.push({ says: 'does', source: 'transcript', record: call, by: id, claim });
  }
  return testimony;
}

/** What it does to that file shares the fate of the edit. */
const onEditedFile = ({ hook, nearest: { call, cwd } }: HookRun): Claim => ({
  path: resolvePath(cwd, call.path as string),
  target: 'file',
  folder: cwd,
  kind: 'tooling',
  method: `${hook.event} hook`,
  action: 'write',
  evidence: 'possible',
  onlyIfSeen: true,
});
