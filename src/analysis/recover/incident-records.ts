// All that is known of a project's files around an incident, arranged to be asked about one file at a time.
import { posix } from 'node:path';
import { compareText, groupBy, indexAt } from '../../collections.js';
import { foldersAbove, isWithin, resolvePath } from '../../model/paths.js';
import type { ChangeNotice, SessionStatus } from '../../sources/claude/recall.js';
import { matters } from '../rewind/history.js';
import type { Call, Step } from './call.js';
import type { Disk } from './disk.js';
import type { GitHistory } from './git-history.js';
import { type GitLook, gitLook } from './git-looks.js';
import { PathIndex } from './path-index.js';
import { PrintedDiff } from './printed-diff.js';
import { Status } from './status.js';
import type { Content } from './version.js';

/** A file's content at a time, as one of Claude Code's backups shows it. */
interface BackedUp {
  at: string;
  content: Content;
}

/** What a rewind did to the files that Claude Code tracks. */
export interface Restore {
  sessionId: string;
  /** It happened between these two times. */
  start: string;
  end: string;
  /** False if the user may have restored only the conversation. */
  isSure: boolean;
  /** What it sets the file to; null if it leaves the file alone. */
  sets(path: string): Content | 'unknown' | null;
}

export interface Sources {
  project: string;
  /** In order of their ends. */
  calls: Call[];
  statuses: SessionStatus[];
  noticesOf(path: string): ChangeNotice[];
  /** In order. */
  promptTimes: string[];
  restores: Restore[];
  backupsOf(path: string): BackedUp[];
  /** Null when the project is not on this machine. */
  disk: Disk | null;
  /** Of the repository that the project lies in. */
  git: GitHistory | null;
  /** Of the repository that a file lies in, which may be one inside the project. */
  gitOf(path: string): GitHistory | null;
  /** The files that git knows or that are on disk. */
  listedPaths: string[];
}

/** Which changes are to be taken back. */
export interface Choice {
  includes(call: Call): boolean;
  includesRestore(restore: Restore): boolean;
}

interface CallStep {
  call: Call;
  step: Step;
}

export class IncidentRecords {
  /** The steps that name no file, in order. */
  readonly unnamed: CallStep[];
  /** What `git status` showed, at the start of a session or in a call. */
  readonly statuses: { at: string; status: Status; look: GitLook | null }[] = [];
  /** What `git diff` showed. */
  readonly diffs: PrintedDiff[];
  /** Every file that anything tells of. */
  readonly knownPaths: Set<string>;
  private readonly steps: PathIndex<CallStep>;
  private readonly readers: Map<string, { path: string; call: Call }[]>;

  constructor(readonly sources: Sources) {
    const { calls, project, listedPaths, git } = sources;
    const steps = calls
      .flatMap((call) => call.steps.map((step) => ({ call, step })))
      .sort((a, b) => compareText(a.call.end, b.call.end));
    this.steps = new PathIndex(steps, ({ step }) => step);
    // Claude Code's diff names every file that git sees, so it leaves nothing unnamed among those.
    this.unnamed = steps.filter(({ call, step }) => step.path === null && matters(step) && !call.record?.diff);
    const reads = calls.flatMap((call) => [...new Set(call.stored.reads)].map((path) => ({ path, call })));
    this.readers = groupBy(reads, (read) => read.path);

    for (const { at, summary } of sources.statuses) {
      const status = Status.atSessionStart(summary, project);
      if (status) this.statuses.push({ at, status, look: null });
    }
    for (const call of calls) {
      const look = gitLook(call, 'status');
      if (!look) continue;
      const isFromTop = look.runs.flat().some((word) => word.startsWith('--porcelain'));
      const folder = (isFromTop ? git?.repository.top : undefined) ?? look.folder ?? call.stored.cwd;
      this.statuses.push({ at: call.end, status: new Status(look.output, folder, false), look });
    }
    const named = steps.flatMap(({ step }) => (step.target === 'file' && step.path ? step.path : []));
    const shown = this.statuses.flatMap(({ status, look }) => (look ? [] : status.files()));
    this.knownPaths = new Set([...listedPaths, ...named, ...this.readers.keys(), ...shown]);
    this.diffs = this.printedDiffs();
  }

  private printedDiffs(): PrintedDiff[] {
    const { calls, git, gitOf, project } = this.sources;
    const looks = calls.flatMap((call) => gitLook(call, 'diff') ?? []);
    if (!git || looks.length === 0) return [];
    const filesAndFolders = new Set([...this.knownPaths].flatMap((path) => [path, ...foldersAbove(path)]));
    return looks.flatMap((look) => {
      const folder = look.folder ?? project;
      const isHere = isWithin(project, folder)
        ? gitOf(posix.join(folder, '.git')) === git
        : folder === git.repository.top;
      return isHere ? new PrintedDiff(look, git, (word) => filesAndFolders.has(resolvePath(folder, word))) : [];
    });
  }

  /** The steps on the path, on a glob that matches it, or on one of its folders. */
  stepsCovering(path: string): CallStep[] {
    return this.steps.covering(path);
  }

  stepsNaming(path: string): CallStep[] {
    return this.stepsCovering(path).filter(({ step }) => step.path === path);
  }

  /** Whether git had a file there before the call, or the call began by removing one, as `rm` without -r does. */
  wasFileBefore(path: string, call: Call): boolean {
    const entry = this.sources.gitOf(path)?.entryBefore(path, call);
    if (entry) return entry.kind !== 'other';
    const [first] = call.outcome !== 'ok' ? [] : call.changesTo(path);
    return first?.path === path && first.method === 'rm' && first.target === 'file';
  }

  readersOf(path: string): Call[] {
    return this.readers.get(path)?.map((read) => read.call) ?? [];
  }

  /** The steps that name no file and ended strictly between two times. */
  unnamedBetween(since: string, until: string): CallStep[] {
    const endOf = ({ call }: CallStep) => call.end;
    const within = this.unnamed.slice(indexAt(this.unnamed, endOf, since), indexAt(this.unnamed, endOf, until));
    return within.filter(({ call }) => call.end > since);
  }

  /** Whether a prompt was sent in that time, which means that a person was at the keyboard. */
  hasPromptBetween(since: string, until: string): boolean {
    const { promptTimes } = this.sources;
    const placeOf = (time: string) => indexAt(promptTimes, (at) => at, time);
    return promptTimes.slice(placeOf(since), placeOf(until) + 1).some((at) => since < at && at <= until);
  }
}
