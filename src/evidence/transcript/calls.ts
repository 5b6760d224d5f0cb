// Each call that can write, with what its command or its record says that it did.
import { indexAt } from '../../collections.js';
import type { Activity, Actor, Claim, Evidence, Held, Testimony } from '../../history/types.js';
import { resolvePath } from '../../model/paths.js';
import { END_OF_TIME, earliest, later, latest } from '../../model/time/bounds.js';
import type { CallClaim } from '../../session/calls/call-effects.js';
import type { SessionCall } from '../../session/calls/calls.js';
import { marksOf } from '../../session/facts.js';
import type { Session } from '../../session/session.js';
import type { CallFact } from '../../sources/claude/calls.js';
import { EDIT_TOOLS, USER_SHELL } from '../../sources/claude/tools.js';

/** Claude Code stops a command after this long, so one with no result has ended by then. */
const LONGEST_COMMAND_MS = 600_000;
const WAS_THERE = {};

export function fromCalls(session: Session, calls: SessionCall[]): Testimony {
  const testimony: Testimony = { activities: [], evidence: statusAtStart(session) };
  const worktrees = new Map(session.facts.agents.map(({ agentId, worktree }) => [agentId, worktree]));
  const opened = new Set<string>();
  const add = (activity: Activity, claims: Claim[]) => {
    testimony.activities.push(activity);
    for (const claim of claims)
      testimony.evidence.push({ says: 'does', source: 'transcript', record: activity.call, by: activity.id, claim });
  };

  for (const each of calls) {
    const { call, effects } = each;
    const firstOpened = effects.outcome === 'ok' ? effects.opened.filter((path) => !opened.has(path)) : [];
    for (const path of firstOpened) opened.add(path);
    if (firstOpened.length > 0) testimony.evidence.push(wereThere(firstOpened, later(call.ts, -1), call.callId));
    if (
      effects.outcome === 'not-run' ||
      (call.command === null && effects.changes.length + effects.assumptions.length === 0)
    )
      continue;

    const worktree = call.agent === null ? null : worktrees.get(call.agent);
    const activity = activityOf(session, each, worktree ? resolvePath(session.row.project, worktree) : undefined);
    const claims = effects.mentionsHome
      ? effects.changes.map((claim) => ({ ...claim, mayReachHome: true }))
      : effects.changes;
    const isDetached = (claim: CallClaim) => claim.isDetached === true;
    const asJob = (name: string, to: string): Activity => {
      const during = { from: latest(activity.during.from, each.prompt?.ts ?? ''), to };
      return { ...activity, id: `${call.callId} ${name}`, kind: 'job', during };
    };
    add(
      effects.job ? asJob('job', effects.job.ts) : activity,
      effects.leavesRunning ? claims.filter((claim) => !isDetached(claim)) : claims,
    );
    if (effects.leavesRunning) add(asJob('detached', END_OF_TIME), claims.filter(isDetached));
  }
  for (const { callId, ts } of lostResults(session)) {
    const during = { from: ts, to: ts };
    const activity: Activity = {
      id: callId,
      kind: 'call',
      actor: 'bash',
      session: session.id,
      call: null,
      promptAt: null,
      during,
    };
    const folder = session.row.project;
    add(activity, [
      {
        path: null,
        target: 'unknown',
        folder,
        kind: 'opaque',
        method: 'unknown',
        action: 'unknown',
        evidence: 'possible',
      },
    ]);
  }
  return testimony;
}

function activityOf(session: Session, each: SessionCall, worktree: string | undefined): Activity {
  const { call, prompt, at, cwd, effects } = each;
  const { changes, assumptions, stagesWork } = effects;
  return {
    id: call.callId,
    kind: 'call',
    actor: actorOf(call),
    session: session.id,
    call: call.callId,
    promptAt: prompt?.ts ?? null,
    during: { from: call.ts, to: each.result ? at : latestEndOf(session, at) },
    isEndUnknown: !each.result,
    writesNothingElse: EDIT_TOOLS.has(call.tool) || changes.length + assumptions.length === 0,
    trusted: assumptions.length > 0 ? { assumptions, folder: cwd } : undefined,
    stagesWork,
    worktree,
  };
}

function latestEndOf({ facts: { prompts } }: Session, start: string): string {
  const next = prompts[indexAt(prompts, ({ ts }) => ts, later(start, 1))];
  return latest(start, earliest(later(start, LONGEST_COMMAND_MS), next ? later(next.ts, -2000) : END_OF_TIME));
}

function actorOf({ tool, agent }: CallFact): Actor {
  if (agent) return 'subagent';
  if (tool === USER_SHELL) return 'user';
  return EDIT_TOOLS.has(tool) ? 'edit-tool' : 'bash';
}

function wereThere(paths: string[], at: string, record: string | null): Held {
  const files = new Map(paths.map((path) => [path, WAS_THERE]));
  return { says: 'held', source: 'transcript', record, during: { from: at, to: at }, files };
}

/** What `git status` listed when the session began. */
function statusAtStart({ facts, row }: Session): Evidence[] {
  const listed = (kind: 'untracked' | 'uncommitted') => {
    const paths = marksOf(facts, kind).map((path) => resolvePath(row.project, path));
    return wereThere(paths, facts.contexts[0]?.firstTs ?? '', null);
  };
  return [listed('untracked'), { ...listed('uncommitted'), areUncommitted: true }];
}

/** Those whose call could not be read, so that nothing is known of what it did. */
function lostResults({ facts: { calls, results } }: Session) {
  const known = new Set(calls.map(({ callId }) => callId));
  return results.filter(({ callId, nested, ending }) => !known.has(callId) && !nested && ending !== 'not-run');
}
