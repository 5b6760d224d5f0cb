// What `git status` and `git diff` showed, at the start of a session or in a call.

import { posix } from 'node:path';
import { foldersAbove, isWithin, resolvePath } from '../../model/paths.js';
import type { RecalledCall } from '../../session/calls/recalled-call.js';
import type { SessionStatus } from '../../sources/transcripts/recall.js';
import type { GitHistory } from './history.js';
import type { GitLook } from './looks.js';
import { gitLook } from './looks.js';
import { PrintedDiff } from './printed-diff.js';
import { Status } from './status.js';

interface Surroundings {
  project: string;
  calls: RecalledCall[];
  statuses: SessionStatus[];
  gitOf(path: string): GitHistory | null;
}

export class ShownByGit {
  readonly statuses: { at: string; status: Status; look: GitLook | null }[] = [];
  readonly diffs: PrintedDiff[] = [];

  /** `git` is of the repository that the project lies in. */
  constructor({ project, calls, statuses, gitOf }: Surroundings, git: GitHistory | null, knownPaths: Set<string>) {
    for (const { at, summary } of statuses) {
      const status = Status.atSessionStart(summary, project);
      if (status) this.statuses.push({ at, status, look: null });
    }
    for (const look of calls.flatMap((call) => gitLook(call, 'status') ?? [])) {
      const isFromTop = look.runs.flat().some((word) => word.startsWith('--porcelain'));
      const folder = (isFromTop ? git?.repository.top : undefined) ?? look.folder ?? look.call.cwd;
      this.statuses.push({ at: look.call.end, status: new Status(look.output, folder, false), look });
    }
    const looks = calls.flatMap((call) => gitLook(call, 'diff') ?? []);
    if (!git || looks.length === 0) return;
    const filesAndFolders = new Set([...knownPaths].flatMap((path) => [path, ...foldersAbove(path)]));
    for (const look of looks) {
      const folder = look.folder ?? project;
      const isHere = isWithin(project, folder)
        ? gitOf(posix.join(folder, '.git')) === git
        : folder === git.repository.top;
      if (isHere) this.diffs.push(new PrintedDiff(look, git, (word) => filesAndFolders.has(resolvePath(folder, word))));
    }
  }

  listedAtStart(): string[] {
    return this.statuses.flatMap(({ status, look }) => (look ? [] : status.files()));
  }
}
