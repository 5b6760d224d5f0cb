// All that can show the bytes of a project's files, arranged to be asked about one file at a time.

import { posix } from 'node:path';
import { groupBy, indexAt } from '../collections.js';
import { matters } from '../history/changes.js';
import type { History } from '../history/history.js';
import type { Change } from '../history/types.js';
import type { Content } from '../model/content.js';
import type { RecalledCall } from '../session/calls/recalled-call.js';
import type { ProjectDisk } from '../sources/project/disk.js';
import type { SessionStatus } from '../sources/transcripts/recall.js';
import type { GitHistory } from './git/history.js';
import { ShownByGit } from './git/shown.js';
import type { RecordedContents } from './recorded.js';
import type { Look } from './solver/events.js';

export interface Gathered {
  project: string;
  history: History;
  /** Of all sessions in the history. */
  calls: RecalledCall[];
  statuses: SessionStatus[];
  /** By path, what was seen of files apart from any call: in a note, an attachment or an earlier session. */
  looks: Map<string, Look[]>;
  /** In order. */
  promptTimes: string[];
  /** Claude Code's backups of the file that can still be read. */
  backupsOf(path: string): { at: string; content: Content }[];
  recorded: RecordedContents;
  /** The project's files that git knows or that are on disk. */
  listedPaths: string[];
  /** Null when the project is not on this machine. */
  disk: ProjectDisk | null;
  /** Of the repository that a file lies in, which may be one inside the project. */
  gitOf(path: string): GitHistory | null;
}

export class ProjectRecords {
  /** Of the repository that the project lies in. */
  readonly git: GitHistory | null;
  /** Every file that anything tells of. */
  readonly knownPaths: Set<string>;
  /** The changes that name no file, in order. */
  readonly unnamed: Change[];
  readonly shownByGit: ShownByGit;
  private readonly calls: Map<string | null | undefined, RecalledCall>;
  private readonly readers: Map<string, { path: string; call: RecalledCall }[]>;
  private readonly copies: Map<string | null, Change[]>;

  constructor(readonly sources: Gathered) {
    const { calls, project, history, listedPaths, gitOf, looks } = sources;
    this.git = gitOf(posix.join(project, '.git'));
    this.calls = new Map(calls.map((call) => [call.id, call]));
    // Claude Code's diff names every file that git sees, so it leaves nothing unnamed among those.
    this.unnamed = history.changesTo(null).filter((change) => matters(change) && !this.callOf(change)?.record?.diff);
    const reads = calls.flatMap((call) =>
      [...new Set(call.effects.reads.map(({ path }) => path))].map((path) => ({ path, call })),
    );
    this.readers = groupBy(reads, (read) => read.path);
    this.copies = groupBy(
      history.changes.filter(({ origin, isLink }) => origin !== null && !isLink),
      ({ origin }) => origin,
    );
    const changed = history.changes.flatMap(({ path, target }) => (target === 'file' && path ? path : []));
    this.knownPaths = new Set([...listedPaths, ...changed, ...this.readers.keys(), ...looks.keys()]);
    this.shownByGit = new ShownByGit(sources, this.git, this.knownPaths);
    for (const path of this.shownByGit.listedAtStart()) this.knownPaths.add(path);
  }

  /** The call whose command or record tells of the change. A hook's change is filed under a call that does not. */
  callOf({ by }: Change): RecalledCall | null {
    return by?.kind === 'hook' ? null : (this.calls.get(by?.call) ?? null);
  }

  readersOf(path: string): RecalledCall[] {
    return this.readers.get(path)?.map((read) => read.call) ?? [];
  }

  /** The changes that copied or moved the file somewhere else. */
  copiesOf(path: string): Change[] {
    return this.copies.get(path) ?? [];
  }

  /** Whether another change that names no file came strictly between two times. */
  hasUnnamedBetween(since: string, until: string, isOther: (change: Change) => boolean): boolean {
    for (let index = indexAt(this.unnamed, ({ at }) => at, since); index < this.unnamed.length; index++) {
      const change = this.unnamed[index] as Change;
      if (change.at >= until) break;
      if (change.at > since && isOther(change)) return true;
    }
    return false;
  }

  /** Whether a prompt was sent in that time, which means that a person was at the keyboard. */
  hasPromptBetween(since: string, until: string): boolean {
    const { promptTimes } = this.sources;
    const first = indexAt(promptTimes, (at) => at, since);
    return promptTimes.slice(first, first + 2).some((at) => since < at && at <= until);
  }
}
