// What the journal tells of the session's work. The hook has nothing else, and in reports it trims the transcript's times.
import type { Activity, Backups, Does, Testimony } from '../../history/types.js';
import { END_OF_TIME, earliest, later, latest } from '../../model/time/bounds.js';
import { EDIT_TOOLS } from '../../sources/claude/tools.js';
import type { RecordedCall, Snapshot } from '../../sources/recorder/entries.js';
import { announcedWork } from './announced.js';
import { absolute, type Journal } from './journal.js';

/** The journal's time for the start of a call is worked out from its end, and the user's hooks run before it. */
const START_SLACK_MS = 2000;
/** How long the user's own hooks are taken to run after ours, where no transcript says. */
const EDIT_HOOKS_MS = 2000;
const STOP_HOOKS_MS = 400;

/** One for each call that had a snapshot. */
export function recordedCalls(journal: Journal): Activity[] {
  let promptAt: string | null = null;
  const promptsOfAgents = new Map<string | undefined, string | null>();
  return journal.snapshots.flatMap(({ trigger, call, startedAt }, place): Activity | [] => {
    if (trigger === 'prompt') promptAt = startedAt;
    if (!call) return [];
    // A subagent can work on through later prompts.
    if (!call.agent || !promptsOfAgents.has(call.agent)) promptsOfAgents.set(call.agent, promptAt);
    const own = promptsOfAgents.get(call.agent) ?? null;
    // The call's own time errs on the early side, but no call comes before its prompt or its line.
    const earliestStart = latest(own ?? '', journal.calls.get(call.id)?.timestamp ?? '');
    const from = earliest(latest(later(call.startedAt, -START_SLACK_MS), earliestStart), startedAt);
    const actor = call.agent ? 'subagent' : call.edited ? 'edit-tool' : 'bash';
    const common = { actor, session: journal.sessionId, call: call.id, promptAt: own, isUnread: true } as const;
    if (call.task)
      return { ...common, id: `${call.id} job`, kind: 'job', during: { from, to: endOfTask(journal, place, call) } };
    const during = { from, to: call.edited ? endOfEditHooks(journal, place) : startedAt };
    return { ...common, id: call.id, kind: 'call', during, hasOwnSnapshot: true };
  });
}

/** They run beside ours, so they can write after its snapshot, but they are over by the agent's next event. */
function endOfEditHooks({ snapshots }: Journal, place: number): string {
  const [{ timestamp, call }, next] = snapshots.slice(place, place + 2) as [Snapshot, Snapshot?];
  return earliest(
    later(timestamp, EDIT_HOOKS_MS),
    next && next.call?.agent === call?.agent ? next.startedAt : END_OF_TIME,
  );
}

function endOfTask({ snapshots, sessionId }: Journal, start: number, { id, task = '' }: RecordedCall): string {
  for (const [place, snapshot] of snapshots.entries()) {
    if (place <= start) continue;
    const { finishedCall, running, trigger, startedAt } = snapshot;
    // Leaving Claude Code stops its tasks, but a fork takes them along.
    const goesOnInFork = snapshot.sessionId !== sessionId && snapshots[place + 1]?.sessionId !== snapshot.sessionId;
    if (finishedCall === id || running?.includes(task) === false || (trigger === 'end' && !goesOnInFork))
      return startedAt;
  }
  return END_OF_TIME;
}

/** Stands in for the transcript: what the calls claim, when the session was at work, and the work that no hook announces. */
export function withoutTranscript(journal: Journal, hasStopHook: boolean): Testimony {
  const { snapshots, sessionId: session } = journal;
  const testimony = announcedWork(journal, recordedCalls(journal));
  let promptAt: string | null = null;
  let isInTurn = false;
  for (const [place, snapshot] of snapshots.entries()) {
    const { id, trigger, call, interrupted, namesEveryCall, startedAt, timestamp, project } = snapshot;
    const previous = snapshots[place - 1];
    if (trigger === 'prompt') promptAt = startedAt;
    if (trigger === 'prompt' || trigger === 'notification') isInTurn = true;
    const add = (kind: Activity['kind'], from: string, to: string) => {
      const actor = kind === 'hook' ? 'hook' : 'bash';
      testimony.activities.push({
        id: `${id} ${kind}`,
        kind,
        actor,
        session,
        call: null,
        promptAt,
        during: { from, to },
        isUnread: true,
      });
    };
    if (previous && (trigger === 'turn-end' || trigger === 'before-call' || (call && !call.agent)))
      add('prompt', latest(previous.startedAt, snapshot.typedAt ?? ''), startedAt);
    if (call?.edited) testimony.evidence.push(editOf(call.id, call.edited, project));
    if (trigger !== 'turn-end' || !previous) continue;
    // No hook fires for a `!` command. In older journals, nor did one for an interrupted call or in a large project.
    const hasUnseenCall = !(namesEveryCall && isInTurn) && (previous.trigger !== 'call' || interrupted);
    if (hasUnseenCall) add('call', latest(previous.startedAt, snapshot.typedAt ?? ''), startedAt);
    isInTurn = false;
    const hooksEnd = earliest(later(timestamp, STOP_HOOKS_MS), snapshots[place + 1]?.startedAt ?? END_OF_TIME);
    if (hasStopHook) add('hook', latest(later(startedAt, -STOP_HOOKS_MS), previous.timestamp), hooksEnd);
  }
  return testimony;
}

const editOf = (call: string, path: string, folder: string): Does => ({
  says: 'does',
  source: 'snapshots',
  record: call,
  by: call,
  claim: { path, target: 'file', folder, kind: 'edit', method: 'Edit', action: 'write', evidence: 'inferred' },
});

/** Claude Code backs a file up just before the main thread first edits it, and again at each prompt. */
export function recordedBackups(journal: Journal): Backups {
  const firsts = new Map<string, string>();
  for (const [place, { call }] of journal.snapshots.entries()) {
    if (call?.edited && !call.agent && !firsts.has(call.edited))
      firsts.set(call.edited, journal.timeOf(Math.max(0, place - 1)));
  }
  // In a large project an edit has no snapshot of its own.
  const recorded = new Set(journal.snapshots.map(({ call }) => call?.id));
  for (const { call, tool, agent, changes, timestamp } of journal.calls.values()) {
    const path = EDIT_TOOLS.has(tool) && !agent && !recorded.has(call) ? changes[0]?.path : null;
    const place = journal.firstFrom(timestamp);
    const next = journal.snapshots[place];
    if (path && next?.changes.some((change) => absolute(next, change.path) === path))
      firsts.set(path, earliest(firsts.get(path) ?? END_OF_TIME, journal.timeOf(Math.max(0, place - 1))));
  }
  return {
    tracked: (until) => [...firsts].flatMap(([path, at]) => (at <= until ? path : [])),
    hasCheckpoint: () => true,
    backupFor(target, path, until) {
      const at = firsts.get(path);
      return at !== undefined && at <= until ? { at: latest(at, target.ts) } : null;
    },
  };
}
