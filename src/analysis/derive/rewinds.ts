// Finds a session's rewinds. They are judged later, when the other sessions' changes are stored too.
import { posix } from 'node:path';
import { compareText, indexAt } from '../../collections.js';
import { digest } from '../../sources/files/digest.js';
import { headMovesIn } from '../../sources/project/commits.js';
import { latestTimeOf, modifiedAt, writesIn } from '../../sources/project/writes.js';
import { type CodeRestore, findCodeRestores, findRestoreOnDisk } from '../rewind/code-only.js';
import { type Fork, findForks } from '../rewind/forks.js';
import { CHECKPOINTS_KEPT, type History, type Moment } from '../rewind/history.js';
import { branchesOf, type Parents } from './branches.js';
import type { Prompt } from './conversation.js';
import type { Session } from './session.js';
import { marksOf } from './session-facts.js';

export interface RewindRow {
  rewindId: string;
  ts: string;
  targetPromptId: string;
  targetTs: string;
  /** Where the backups fit several prompts, the first of them; else the target again. */
  earliestPromptId: string;
  earliestTs: string;
  trace: 'fork' | 'backups' | 'recorder';
  /** The snapshot that shows the disk just after it. */
  snapshotId: string;
  clientVersion: string | null;
  /** What the recorder saw of it, as JSON. */
  observed: string | null;
}

/** A sign of a rewind that proves none. */
export interface Hint {
  ts: string;
  /** `menu`: the menu was opened. `backups`: tracked files look restored, but their backups are gone. */
  sign: 'menu' | 'backups';
}

export interface Rewinds {
  rewinds: RewindRow[];
  /** The prompts that a rewind took out of the conversation. */
  rewound: Set<Prompt>;
  hints: Hint[];
}

/** How long after the opening of the menu a write to a tracked file is taken for a restore. */
const MENU_OPEN_MS = 120_000;

export function findRewinds(session: Session, history: History): Rewinds {
  const { facts, conversation } = session;
  const { prompts } = facts;
  const parents = new Map(prompts.map((prompt) => [prompt, conversation.ancestorOf(conversation.parentOf(prompt))]));
  const forks = findForks(branchesOf(facts, conversation, parents));
  const undoneAt = undoTimes(prompts, parents, forks);
  const finder = new RestoreFinder(session, history, undoneAt);

  const byId = new Map(forks.map((fork) => [fork.prompt.promptId, rowOfFork(fork)]));
  const { proven, unproven } = finder.inBackups();
  for (const row of proven) if (!byId.has(row.rewindId)) byId.set(row.rewindId, row);
  const rewinds = [...byId.values()].sort((a, b) => compareText(a.ts, b.ts));

  // A sign belongs to the pause before the next prompt, and one rewind explains all the signs of its pause.
  const pauseOf = (ts: string) => indexAt(prompts, (prompt) => prompt.ts, ts);
  const explained = new Set(rewinds.map((rewind) => pauseOf(rewind.ts)));
  const last = explained.has(prompts.length) ? null : finder.onDisk();
  if (last) {
    rewinds.push(last);
    explained.add(prompts.length);
  }
  const menus = finder.menus.filter((ts) => !explained.has(pauseOf(ts)));
  for (const ts of menus) explained.add(pauseOf(ts));
  const hints = [
    ...menus.map((ts): Hint => ({ ts, sign: 'menu' })),
    ...unproven.filter(({ ts }) => !explained.has(pauseOf(ts))).map(({ ts }): Hint => ({ ts, sign: 'backups' })),
  ];
  return { rewinds, rewound: new Set(undoneAt.keys()), hints };
}

/** For each prompt that a rewind took out of the conversation, when that was. */
function undoTimes(prompts: Prompt[], parents: Parents, forks: Fork[]): Map<Prompt, string> {
  const targets = new Map(forks.map(({ target, prompt }) => [target.promptId, prompt.ts]));
  const times = new Map<Prompt, string>();
  for (const prompt of prompts) {
    const parent = parents.get(prompt);
    const ts = targets.get(prompt.promptId) ?? (parent ? times.get(parent) : undefined);
    if (ts !== undefined) times.set(prompt, ts);
  }
  return times;
}

const placeOf = ({ target, earliest }: CodeRestore) => ({
  targetPromptId: target.promptId,
  targetTs: target.ts,
  earliestPromptId: earliest.promptId,
  earliestTs: earliest.ts,
  observed: null,
});

const rowOfFork = ({ prompt, target }: Fork): RewindRow => ({
  ...placeOf({ target, earliest: target }),
  rewindId: prompt.promptId,
  ts: prompt.startedAt,
  trace: 'fork',
  snapshotId: prompt.promptId,
  clientVersion: prompt.version,
});

/** Looks for restores of the code that left no fork. */
class RestoreFinder {
  /** The times at which the menu was opened, in order. */
  readonly menus: string[];
  private readonly prompts: Prompt[];

  constructor(
    private readonly session: Session,
    private readonly history: History,
    private readonly undoneAt: Map<Prompt, string>,
  ) {
    this.menus = marksOf(session.facts, 'menu').sort();
    this.prompts = session.facts.prompts;
  }

  inBackups(): { proven: RewindRow[]; unproven: RewindRow[] } {
    const restores = findCodeRestores(this.history, {
      targetsAt: (ts) => this.targetsAt(ts),
      wasMenuOpened: (since, until) => (this.menus[indexAt(this.menus, (ts) => ts, since)] ?? until) < until,
      didGitMove: (since, until) => this.didGitMove(since, until),
    });
    const [proven, unproven]: [RewindRow[], RewindRow[]] = [[], []];
    const byId = new Map(restores.length === 0 ? [] : this.prompts.map((prompt) => [prompt.promptId, prompt]));
    for (const { snapshot, isProven, ...restore } of restores) {
      // Commands such as /exit take a snapshot and leave no prompt.
      const own = byId.get(snapshot.promptId);
      const next = own ?? this.prompts[this.placeAmongPrompts(snapshot.ts)];
      (isProven ? proven : unproven).push({
        ...placeOf(restore),
        rewindId: next?.promptId ?? snapshot.promptId,
        ts: own?.ts ?? snapshot.ts,
        trace: 'backups',
        snapshotId: snapshot.promptId,
        clientVersion: (next ?? this.prompts.at(-1))?.version ?? null,
      });
    }
    return { proven, unproven };
  }

  /** A restore after which the session recorded nothing more. */
  onDisk(): RewindRow | null {
    const { disk, row } = this.session;
    const ts = this.menus.at(-1);
    const lastRecord = [this.history.checkpoints.snapshots.at(-1)?.ts, this.prompts.at(-1)?.ts];
    if (ts === undefined || lastRecord.some((each) => each === undefined || each > ts)) return null;
    const since = Date.parse(ts);
    const writes = writesIn(disk, { folder: row.project, since, until: since + MENU_OPEN_MS });
    const wasRemoved = (path: string) => {
      // Removing a file sets the time of its folder.
      const folderTime = modifiedAt(disk, path, ts) === null ? modifiedAt(disk, posix.dirname(path), ts) : null;
      return folderTime !== null && latestTimeOf(folderTime) >= since && folderTime < since + MENU_OPEN_MS;
    };
    const restore = findRestoreOnDisk(this.history, this.targetsAt(ts), ts, { writes, wasRemoved });
    if (!restore) return null;
    // In hex like a prompt's id, so that it never starts with a dash.
    const rewindId = Buffer.from(digest(`${row.sessionId} ${ts}`), 'base64url').toString('hex');
    return { ...placeOf(restore), rewindId, ts, trace: 'backups', snapshotId: '', clientVersion: row.clientVersion };
  }

  private placeAmongPrompts(ts: string): number {
    return indexAt(this.prompts, (prompt) => prompt.ts, ts);
  }

  /** The menu offers only the prompts that are still in the conversation. */
  private targetsAt(ts: string): Moment[] {
    const end = this.placeAmongPrompts(ts);
    return this.prompts
      .slice(Math.max(0, end - CHECKPOINTS_KEPT - 1), end)
      .filter((prompt) => (this.undoneAt.get(prompt) ?? ts) >= ts && this.history.checkpoints.of(prompt.promptId));
  }

  private didGitMove(since: string, until: string): boolean {
    const { facts, conversation, disk, row } = this.session;
    const lastResponse = facts.responses.findLast(({ agent, ts }) => agent === null && ts < until);
    const before = lastResponse ?? conversation.promptBefore(since);
    // A snapshot is taken just before its prompt is recorded, or just after.
    const after = this.prompts[this.placeAmongPrompts(before && before.ts > since ? before.ts : until)];
    if (before?.branch && after?.branch && before.branch !== after.branch) return true;
    return headMovesIn(disk, { folder: row.project, since: Date.parse(since), until: Date.parse(until) }).length > 0;
  }
}
