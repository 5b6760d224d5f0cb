// Finds a session's rewinds by their three traces: a fork, a line in the recorder's journal, and restored files.

import { compareText, indexAt } from '../collections.js';
import type { Checkpoint, Checkpoints } from '../evidence/checkpoints/checkpoints.js';
import type { Journal } from '../evidence/snapshots/journal.js';
import type { History } from '../history/history.js';
import type { Span } from '../history/types.js';
import type { Prompted } from '../model/prompted.js';
import { earliest, later, latest } from '../model/time/bounds.js';
import { type CodeRestore, findCodeRestore, isUnclaimed } from '../rewinds/code-restore.js';
import { type Fork, findForks } from '../rewinds/forks.js';
import type { SessionCall } from '../session/calls/calls.js';
import type { Prompt } from '../session/conversation.js';
import { marksOf } from '../session/facts.js';
import type { Session } from '../session/session.js';
import { digest } from '../sources/files/digest.js';
import { headMovesIn } from '../sources/project/commits.js';
import { branchesOf, type Parents } from './branches.js';
import { withRecordedRewinds } from './recorded-rewinds.js';
import type { FoundRewind, Hint, Traces } from './types.js';

/** How long after the opening of the menu a write to a tracked file is taken for a restore. */
const MENU_OPEN_MS = 120_000;

/** A restore just before quitting is followed by no checkpoint, and shows only on disk, in this span. */
export function afterLastMenu({ facts }: Session, checkpoints: Checkpoints): Span | null {
  const from = marksOf(facts, 'menu').sort().at(-1);
  const lastRecords = [checkpoints.all.at(-1)?.ts, facts.prompts.at(-1)?.ts];
  const isLast = from !== undefined && lastRecords.every((ts) => ts !== undefined && ts <= from);
  return isLast ? { from, to: later(from, MENU_OPEN_MS) } : null;
}

export class RewindFinder {
  private readonly prompts: Prompt[];
  private readonly menus: string[];
  private readonly forks: Fork[];
  /** For each prompt that a rewind took out of the conversation, when that was. */
  private readonly undoneAt = new Map<Prompt, string>();

  constructor(
    private readonly session: Session,
    private readonly calls: SessionCall[],
    private readonly checkpoints: Checkpoints,
    private readonly history: History,
  ) {
    const { facts, conversation } = session;
    this.prompts = facts.prompts;
    this.menus = marksOf(facts, 'menu').sort();
    const parents: Parents = new Map(
      this.prompts.map((prompt) => [prompt, conversation.ancestorOf(conversation.parentOf(prompt))]),
    );
    this.forks = findForks(branchesOf(facts, conversation, parents));
    const targets = new Map(this.forks.map(({ target, prompt }) => [target.promptId, prompt.ts]));
    for (const [prompt, parent] of parents) {
      const ts = targets.get(prompt.promptId) ?? (parent ? this.undoneAt.get(parent) : undefined);
      if (ts !== undefined) this.undoneAt.set(prompt, ts);
    }
  }

  find(journal: Journal | null): Traces {
    const forked = this.forks.map((fork) => this.ofFork(fork));
    const rewinds = journal ? withRecordedRewinds(forked, journal, this.session) : forked;
    // A sign belongs to the pause before the next prompt, and one rewind explains all the signs of its pause.
    const pauseOf = (ts: string) => indexAt(this.prompts, (prompt) => prompt.ts, ts);
    const explained = new Set(rewinds.map(({ during }) => pauseOf(during.to)));
    const unproven: Hint[] = [];
    for (const { rewind, isProven } of [...this.inCheckpoints(), ...this.onDisk()]) {
      if (explained.has(pauseOf(rewind.during.to))) continue;
      if (isProven) rewinds.push(rewind);
      else unproven.push({ ts: rewind.ts, sign: 'backups' });
      if (isProven) explained.add(pauseOf(rewind.during.to));
    }
    const menus = this.menus.filter((ts) => !explained.has(pauseOf(ts)));
    const withMenu = new Set(menus.map(pauseOf));
    return {
      rewinds: rewinds.sort((a, b) => compareText(a.during.to, b.during.to)),
      hints: [
        ...menus.map((ts): Hint => ({ ts, sign: 'menu' })),
        ...unproven.filter(({ ts }) => !withMenu.has(pauseOf(ts))),
      ],
      rewound: new Set(this.undoneAt.keys()),
    };
  }

  private ofFork({ prompt, target }: Fork): FoundRewind {
    const checkpoint = this.checkpoints.of(prompt.promptId);
    return {
      id: prompt.promptId,
      session: this.session.id,
      target,
      earliest: target,
      during: this.pauseBefore(earliest(prompt.startedAt, checkpoint?.ts || prompt.ts)),
      shown: checkpoint && this.checkpoints.shownBy(checkpoint),
      restored: [],
      ts: prompt.startedAt,
      trace: 'fork',
      clientVersion: prompt.version,
      isInherited: !this.session.owns(prompt.promptId),
    };
  }

  private inCheckpoints(): { rewind: FoundRewind; isProven: boolean }[] {
    const { history, checkpoints } = this;
    if (this.menus.length === 0 && !history.changes.some(isUnclaimed)) return [];
    const byId = new Map(this.prompts.map((prompt) => [prompt.promptId, prompt]));
    return checkpoints.all.slice(1).flatMap((checkpoint, index) => {
      const since = (checkpoints.all[index] as Checkpoint).ts;
      // Commands such as /exit take a checkpoint and leave no prompt.
      const own = byId.get(checkpoint.promptId);
      const during = this.pauseBefore(earliest(checkpoint.ts, own?.ts ?? checkpoint.ts), since);
      const wasMenuOpened = (this.menus[indexAt(this.menus, (ts) => ts, since)] ?? checkpoint.ts) < checkpoint.ts;
      const restore = findCodeRestore(history, checkpoints, {
        during,
        lastSeenAt: since,
        wasMenuOpened,
        targets: () => this.targetsAt(during.to),
      });
      if (!restore || (!wasMenuOpened && this.didGitMove(since, checkpoint.ts))) return [];
      const next = own ?? this.prompts[indexAt(this.prompts, ({ ts }) => ts, checkpoint.ts)];
      const found = this.ofCodeRestore(
        restore,
        next?.promptId ?? checkpoint.promptId,
        own?.ts ?? checkpoint.ts,
        during,
      );
      const isProven = restore.restored.some(({ path }) => !checkpoint.backups.get(path as string)?.isMissing);
      const clientVersion = (next ?? this.prompts.at(-1))?.version ?? null;
      return { rewind: { ...found, shown: checkpoints.shownBy(checkpoint), clientVersion }, isProven };
    });
  }

  private onDisk(): { rewind: FoundRewind; isProven: boolean }[] {
    const during = afterLastMenu(this.session, this.checkpoints);
    if (!during) return [];
    const targets = () => this.targetsAt(during.from);
    const restore = findCodeRestore(this.history, this.checkpoints, {
      during,
      lastSeenAt: during.from,
      wasMenuOpened: true,
      targets,
    });
    // In hex like a prompt's id, so that it never starts with a dash.
    const id = Buffer.from(digest(`${this.session.id} ${during.from}`), 'base64url').toString('hex');
    return restore ? [{ rewind: this.ofCodeRestore(restore, id, during.from, during), isProven: true }] : [];
  }

  private ofCodeRestore({ restored, ...prompts }: CodeRestore, id: string, ts: string, during: Span): FoundRewind {
    const { id: session, row } = this.session;
    const paths = restored.map(({ path }) => path as string);
    return {
      ...prompts,
      id,
      session,
      during,
      restored: paths,
      ts,
      trace: 'backups',
      clientVersion: row.clientVersion,
      isInherited: !this.session.owns(id),
    };
  }

  /** From the main thread's last record, and no sooner than `since`, until just before `ts`. */
  private pauseBefore(ts: string, since = ''): Span {
    const { responses } = this.session.facts;
    const lastBefore = <Item>(items: Item[], timeOf: (item: Item) => string, isMain: (item: Item) => boolean) => {
      let index = indexAt(items, timeOf, ts) - 1;
      while (index >= 0 && !isMain(items[index] as Item)) index--;
      return index < 0 ? '' : timeOf(items[index] as Item);
    };
    const lastRecord = [
      lastBefore(
        responses,
        (response) => response.ts,
        ({ agent }) => agent === null,
      ),
      lastBefore(
        this.calls,
        ({ at }) => at,
        ({ call }) => call.agent === null,
      ),
      lastBefore(
        this.prompts,
        (prompt) => prompt.ts,
        () => true,
      ),
    ].reduce(latest, since);
    const to = later(ts, -1);
    return { from: lastRecord ? earliest(later(lastRecord, 1), to) : to, to };
  }

  /** The menu offers only the prompts that are still in the conversation. */
  private targetsAt(ts: string): Prompted[] {
    return this.prompts
      .slice(
        0,
        indexAt(this.prompts, (prompt) => prompt.ts, ts),
      )
      .filter((prompt) => (this.undoneAt.get(prompt) ?? ts) >= ts && this.checkpoints.hasCheckpoint(prompt.promptId));
  }

  /** Whether git moved to another commit, or reset the files, with no call to do it. */
  private didGitMove(since: string, until: string): boolean {
    const { facts, conversation, disk, row } = this.session;
    const lastResponse = facts.responses.findLast(({ agent, ts }) => agent === null && ts < until);
    const before = lastResponse ?? conversation.promptBefore(since);
    // A checkpoint is taken just before its prompt is recorded, or just after.
    const after = this.prompts[indexAt(this.prompts, ({ ts }) => ts, before && before.ts > since ? before.ts : until)];
    if (before?.branch && after?.branch && before.branch !== after.branch) return true;
    return headMovesIn(disk, { folder: row.project, since: Date.parse(since), until: Date.parse(until) }).length > 0;
  }
}
