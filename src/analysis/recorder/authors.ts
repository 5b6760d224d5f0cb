// Says who made each change, by setting the time of the change against what was running then.
import { compareText, groupBy } from '../../collections.js';
import type { Kind } from '../../model/change.js';
import type { RecordedRewind } from '../../sources/recorder/entries.js';
import { later, type TimedChange, type Timeline } from './timeline.js';

/** A stretch of the session's own work: a call, or the user's hooks. */
export interface Run {
  callId: string | null;
  from: string;
  to: string;
  /**
   * - `command`: it may write anywhere.
   * - `edit`: it writes one file, and the user's hooks on it may write others.
   * - `background`: it went on while other things happened.
   * - `look`: it is known to write nothing itself.
   * - `hooks`: the user's hooks on a prompt or at the end of a turn.
   * - `unannounced`: no hook told of it, as with a `!` command or a call that was interrupted.
   */
  kind: 'command' | 'edit' | 'background' | 'look' | 'hooks' | 'unannounced';
  command?: string;
  /** The files that it is thought to write, each with the kind of change. */
  writes?: Map<string, Kind>;
  /** The subagent that ran it. One agent's writing calls run one after the other. */
  agent?: string;
  /** The place of the snapshot taken as it ended, if one was. */
  closedBy?: number;
  /** When the prompt that it belongs to was sent. Hooks have none. */
  promptTs?: string;
}

/**
 * - `session`: one of its calls, or a hook that Claude Code ran for it.
 * - `rewind`: a restore.
 * - `outside`: nothing of the session's was running.
 * - `unsure`: something of the session's was running side by side with the user or with another session.
 */
export type Author = 'session' | 'rewind' | 'outside' | 'unsure';

export interface AuthoredChange extends TimedChange {
  by: Author;
  /** The work that made it, or with `unsure` that may have. */
  run: Run | null;
  callId: string | null;
  /** Another of the session's agents was running a command too, so it may have been that one. */
  isShared: boolean;
}

/** A background command that says nothing of a file is believed to have written it only this near its start or end. */
const BACKGROUND_EDGE_MS = 3000;
/** Claude Code writes these itself, for example for /config. */
const CLAUDE_SETTINGS = /\/\.claude[^/]*\/settings(?:\.local)?\.json$/;

export const isClaudeSettings = (path: string): boolean => CLAUDE_SETTINGS.test(path);

/** For each snapshot, the runs that were going on at some time since the one before it. */
function runsBySnapshot(timeline: Timeline, runs: Run[]): Run[][] {
  const waiting = runs.toSorted((a, b) => compareText(b.from, a.from));
  let going: Run[] = [];
  return timeline.snapshots.map((snapshot, index) => {
    while (waiting.length > 0 && (waiting.at(-1) as Run).from <= snapshot.timestamp) going.push(waiting.pop() as Run);
    const since = timeline.snapshots[index - 1]?.startedAt ?? '';
    // The hooks on an edit run beside ours, so they can write after its snapshot.
    going = going.filter((run) => run.to > since && (run.kind === 'edit' || index <= (run.closedBy ?? index)));
    return [...going];
  });
}

export function withAuthors(
  timeline: Timeline,
  runs: Run[],
  rewinds: Pick<RecordedRewind, 'snapshot' | 'restored'>[],
): AuthoredChange[] {
  const runsDuring = runsBySnapshot(timeline, runs);
  const byPlace = groupBy(rewinds, ({ snapshot }) => timeline.placeOf(snapshot));
  const restored = new Map([...byPlace].map(([place, each]) => [place, new Set(each.flatMap((one) => one.restored))]));
  return timeline.changes.map((change) => {
    if (restored.get(change.seenIn)?.has(change.path))
      return { ...change, by: 'rewind', run: null, callId: null, isShared: false };
    // Hooks are over in a moment, so they get the blame only for what is dated within it.
    const running = (runsDuring[change.seenIn] ?? []).filter(({ from, to, kind }) =>
      change.isDated ? from <= change.at && change.at <= to : kind !== 'hooks',
    );
    const { by, run } = authorOf(change, running, timeline.at(change.seenIn).besideOtherSession === true);
    const isRival = ({ kind, agent }: Run) => kind === 'command' && agent !== run?.agent;
    const isShared = run !== null && !names(run, change) && running.some(isRival);
    return { ...change, by, run, callId: run?.callId ?? null, isShared };
  });
}

export const names = (run: Run | null, { path }: TimedChange): boolean => run?.writes?.has(path) === true;

function authorOf(
  change: TimedChange,
  running: Run[],
  isBesideOtherSession: boolean,
): Pick<AuthoredChange, 'by' | 'run'> {
  // The call that the snapshot was taken for is the likeliest, and then the one that began last.
  const likeliest = (runs: Run[]) => runs.find(({ closedBy }) => closedBy === change.seenIn) ?? runs.at(-1);
  const foreground = running.filter(({ kind }) => kind !== 'background' && kind !== 'look');
  const naming = running.filter((run) => names(run, change));
  const named = likeliest(naming.filter((run) => foreground.includes(run))) ?? likeliest(naming);
  if (named) return { by: 'session', run: named };
  // Claude Code writes this file just as a command starts, when the user answers "always allow".
  if (
    change.path.endsWith('/.claude/settings.local.json') &&
    !running.some(({ command }) => command?.includes('.claude'))
  )
    return { by: 'outside', run: null };

  const ending = running.filter((run) => run.kind === 'background' && isNearEdge(run, change));
  const run = likeliest(running.filter(({ kind }) => kind === 'command')) ?? likeliest(ending) ?? likeliest(foreground);
  if (run) return { by: isBesideOtherSession ? 'unsure' : 'session', run };
  const bystander = running.at(-1);
  return bystander ? { by: 'unsure', run: bystander } : { by: 'outside', run: null };
}

const isNearEdge = ({ from, to }: Run, { at }: TimedChange) =>
  at <= later(from, BACKGROUND_EDGE_MS) || later(at, BACKGROUND_EDGE_MS) >= to;
