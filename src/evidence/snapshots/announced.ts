// What calls set out to do, as the hook read it before they ran. It gives the claims that the transcript would.
import { groupBy } from '../../collections.js';
import type { Activity, Claim, Does, Testimony } from '../../history/types.js';
import { END_OF_TIME, earliest } from '../../model/time/bounds.js';
import { EDIT_TOOLS } from '../../sources/claude/tools.js';
import { claudeWorktreeOf } from '../../sources/claude/worktrees.js';
import type { AnnouncedCall } from '../../sources/recorder/entries.js';
import type { Journal } from './journal.js';

/** `recorded` are the calls that had a snapshot of their own. */
export function announcedWork(journal: Journal, recorded: Activity[]): Testimony {
  const testimony: Testimony = { activities: [], evidence: [] };
  const recordedByCall = new Map(recorded.map((activity) => [activity.call, activity]));
  const prompts = journal.snapshots.filter(({ trigger }) => trigger === 'prompt');
  for (const calls of groupBy(journal.calls.values(), ({ agent }) => agent).values()) {
    for (const [index, line] of calls.entries()) {
      const own = recordedByCall.get(line.call);
      // The user's formatter runs with an edit, so an edit's snapshot may show more than its input does.
      if (own && EDIT_TOOLS.has(line.tool)) continue;
      const promptAt = () => prompts.findLast(({ startedAt }) => startedAt <= line.timestamp)?.startedAt ?? null;
      describe(testimony, line, own ?? unfinished(journal, line, promptAt(), calls[index + 1]));
    }
  }
  return testimony;
}

function describe({ activities, evidence }: Testimony, line: AnnouncedCall, timed: Activity): void {
  const { changes, isTrusted, stagesWork, mentionsHome } = line;
  const worktree = line.agent && claudeWorktreeOf(line.project, line.folder);
  const writesNothingElse = changes.length === 0 && !isTrusted;
  const activity = { ...timed, isUnread: false, writesNothingElse, stagesWork, worktree };
  const during = { from: activity.during.from, to: END_OF_TIME };
  const leftRunning: Activity = { ...activity, id: `${line.call} detached`, kind: 'job', during };
  activities.push(activity);
  if (changes.some(({ isDetached }) => isDetached)) activities.push(leftRunning);
  for (const change of changes) {
    const claim = { ...change, mayReachHome: mentionsHome };
    // With no snapshot after it, the call may have been refused or stopped.
    // A job that still runs may never come to the file.
    if (timed.isEndUnknown || timed.during.to === END_OF_TIME) claim.evidence = 'possible';
    evidence.push(claimOf(line, change.isDetached ? leftRunning.id : activity.id, claim));
  }
}

/** A transcript does not show where a link led, so reports need these too. */
export function claimsBehindLinks({ calls, snapshots }: Journal): Does[] {
  const jobs = new Set(snapshots.flatMap(({ call }) => (call?.task ? call.id : [])));
  return [...calls.values()].flatMap((line) => {
    const by = jobs.has(line.call) ? `${line.call} job` : line.call;
    return (line.behindLinks ?? []).map((change) => claimOf(line, by, { ...change, onlyIfSeen: true }));
  });
}

const claimOf = ({ call }: AnnouncedCall, by: string, claim: Claim): Does => ({
  says: 'does',
  source: 'snapshots',
  record: call,
  by,
  claim,
});

/** A call that was refused or stopped, is still running, or ran in a large project. An agent's writes run one by one. */
function unfinished(journal: Journal, line: AnnouncedCall, promptAt: string | null, next?: AnnouncedCall): Activity {
  const { call, tool, agent, timestamp } = line;
  const turnEnd = journal.snapshots
    .slice(journal.firstFrom(timestamp))
    .find(({ trigger }) => trigger === 'turn-end' || trigger === 'prompt' || trigger === 'end');
  return {
    id: call,
    kind: 'call',
    actor: agent ? 'subagent' : EDIT_TOOLS.has(tool) ? 'edit-tool' : 'bash',
    session: journal.sessionId,
    call,
    promptAt,
    during: { from: timestamp, to: earliest(next?.timestamp ?? END_OF_TIME, turnEnd?.startedAt ?? END_OF_TIME) },
    isEndUnknown: true,
  };
}
