// Follows each file through a session. Its content is mostly unknown, so each state of it gets a number, and two
// numbers are equal only when the content must be. A file whose number ends as it began was not changed.

import type { FileEffect } from '../../effects/effects.js';
import type { Evidence } from '../../model/change.js';
import { foldersAbove } from '../../model/paths.js';
import { baseOf, matcherOf } from '../../model/pattern.js';

/** The content of a file that does not exist. */
export const ABSENT = 0;

/** A change with whatever Claude Code recorded about it. */
export interface SeenChange extends Omit<FileEffect, 'evidence'> {
  evidence: Evidence;
  /** Whether the file was there before. */
  existed?: boolean;
  digestBefore?: string;
  digestAfter?: string;
}

export interface Transition {
  change: SeenChange;
  before: number;
  after: number;
}

/** Beyond this a pattern is not matched against the known files, which errs towards "left behind". */
const MAX_FILES_MATCHED = 2000;

interface File {
  content: number;
  /** The last content other than `ABSENT`, for a move that is told as a delete and then a write. */
  lastPresent: number;
  /** It looked new when it was first written. */
  madeHere: boolean;
  /** Claude Code confirmed that it was new, so git does not have it. */
  isUntracked: boolean;
  contentByDigest: Map<string, number>;
  /** Of the content that the last change left, where that was recorded. */
  digest?: string;
}

export class Contents {
  private lastNumber = ABSENT;
  private readonly files = new Map<string, File>();
  /** The known files at any depth under each folder. */
  private readonly filesUnder = new Map<string, string[]>();
  /** Git's version of each file that was changed since work was last staged. */
  private readonly inGit = new Map<string, number>();
  /** Tests for the files that patterns rewrote since then, whose content git's version may lack. */
  private unstagedPatterns: ((path: string) => boolean)[] = [];
  private readonly stashed = new Map<string, number>();
  private readonly modes = new Map<string | null, number>();
  private readonly executableMode = this.newContent();
  private readonly plainMode = this.newContent();

  /** A file that was read is not made by a later write. */
  saw(path: string): void {
    if (!this.files.has(path)) this.addFile(path, this.newContent());
  }

  /** One call's changes, with one added for each known file that a pattern removes or takes back. */
  apply(changes: SeenChange[], stagesWork: boolean): Transition[] {
    const transitions: Transition[] = [];
    for (const told of changes) {
      // Git that may not have run takes nothing back.
      const change = told.git && told.evidence === 'possible' ? { ...told, git: undefined } : told;
      // The order of staging and discarding within a call is not known, so neither is git's version.
      if (stagesWork) this.forgetGitVersions();
      const covered = this.knownFilesCoveredBy(change);
      for (const path of covered) transitions.push(this.follow({ ...change, path, target: 'file' }));
      // With the session's own files accounted for, it is not known that the pattern matched any other.
      const isExplained =
        covered.length > 0 && (change.git !== undefined || covered.every((path) => this.files.get(path)?.madeHere));
      transitions.push(this.follow(isExplained ? { ...change, evidence: 'possible' } : change));
    }
    if (stagesWork) this.forgetGitVersions();
    return transitions;
  }

  private forgetGitVersions(): void {
    this.inGit.clear();
    this.unstagedPatterns = [];
  }

  /** A content that equals no other. */
  newContent(): number {
    this.lastNumber += 1;
    return this.lastNumber;
  }

  private addFile(path: string, content: number): File {
    const madeHere = content === ABSENT;
    const file = { content, lastPresent: content, madeHere, isUntracked: false, contentByDigest: new Map() };
    this.files.set(path, file);
    for (const folder of foldersAbove(path)) {
      const paths = this.filesUnder.get(folder);
      if (paths) paths.push(path);
      else this.filesUnder.set(folder, [path]);
    }
    return file;
  }

  private knownFilesCoveredBy({ path, target, git, action, evidence }: SeenChange): string[] {
    const reachesFiles = git ? target === 'pattern' : action === 'delete' && evidence !== 'possible';
    if (path === null || !reachesFiles) return [];
    const known = this.filesUnder.get(baseOf(path)) ?? [];
    if (known.length === 0 || known.length > MAX_FILES_MATCHED) return [];
    return known.filter((file) => this.isAffected(file, git)).filter(matcherOf(path));
  }

  /** Whether a removal, or else that act of git, changes a known file that it covers. */
  private isAffected(path: string, git: FileEffect['git']): boolean {
    if (git === 'unstash') return this.stashed.has(path);
    const { content } = this.files.get(path) as File;
    if (!git) return content !== ABSENT;
    // Git leaves alone the files that it does not track.
    const inGit = this.inGit.get(path) ?? ABSENT;
    return inGit !== ABSENT && inGit !== content;
  }

  private follow(change: SeenChange): Transition {
    const { path, target, evidence, action, git } = change;
    if (action === 'mode') return this.followMode(change);
    if (path !== null && (git || (target === 'file' && evidence !== 'possible'))) return this.followFile(path, change);
    if (path !== null && evidence !== 'possible' && action !== 'delete') this.unstagedPatterns.push(matcherOf(path));
    return { change, before: this.newContent(), after: this.newContent() };
  }

  /** Modes are numbered like contents. The first `chmod +x` of a file is taken to have changed something. */
  private followMode(change: SeenChange): Transition {
    const { path, executable, evidence } = change;
    const isKnown = executable !== undefined && evidence !== 'possible';
    const before = this.modes.get(path) ?? (isKnown ? this.modeNumber(!executable) : this.newContent());
    const after = isKnown ? this.modeNumber(executable) : this.newContent();
    this.modes.set(path, after);
    // Something else may have set the mode since, so a repeated `chmod +x` is a change too.
    return { change, before: before === after ? this.newContent() : before, after };
  }

  private modeNumber(isExecutable: boolean): number {
    return isExecutable ? this.executableMode : this.plainMode;
  }

  /** A pattern that git acts on is followed as if it were one file, so that a stash and its pop cancel out. */
  private followFile(path: string, change: SeenChange): Transition {
    const looksNew = change.creates === true && change.action === 'write' && !change.git;
    const existed = change.existed ?? !looksNew;
    const file = this.files.get(path) ?? this.addFile(path, existed ? this.newContent() : ABSENT);
    if (change.existed === false && file.madeHere) file.isUntracked = true;

    const before = this.contentBefore(file, change);
    const after = change.git ? this.contentFromGit(path, file, change, before) : this.contentAfter(path, file, change);
    if (change.target === 'file' && !this.inGit.has(path)) this.inGit.set(path, before);
    file.content = after;
    if (after !== ABSENT) file.lastPresent = after;
    else if (before !== ABSENT) file.lastPresent = before;
    file.digest = change.digestAfter;
    if (change.digestAfter) file.contentByDigest.set(change.digestAfter, after);
    return { change, before, after };
  }

  private contentBefore(file: File, { existed, digestBefore }: SeenChange): number {
    if (existed === false) return ABSENT;
    if (!digestBefore) return existed && file.content === ABSENT ? this.newContent() : file.content;
    const known = file.contentByDigest.get(digestBefore);
    if (known !== undefined) return known;
    // Another digest than the last change left, or a file where there was none, means that someone else wrote.
    const content = file.digest || file.content === ABSENT ? this.newContent() : file.content;
    file.contentByDigest.set(digestBefore, content);
    return content;
  }

  private contentFromGit(path: string, file: File, { git }: SeenChange, before: number): number {
    if (git === 'unstash') {
      const content = this.stashed.get(path);
      this.stashed.delete(path);
      return content ?? this.newContent();
    }
    if (git === 'stash') this.stashed.set(path, before);
    if (file.isUntracked && this.inGit.get(path) === ABSENT) return before;
    if (this.unstagedPatterns.some((matches) => matches(path))) return this.newContent();
    return this.inGit.get(path) ?? this.newContent();
  }

  private contentAfter(path: string, file: File, change: SeenChange): number {
    if (change.action === 'delete') {
      // `git rm` removes only what git tracks, so a file that was taken for new had been there all along.
      const isGitRm = change.method === 'git' && change.kind === 'file-op';
      const wasTakenForNew = this.inGit.get(path) === ABSENT && !file.isUntracked;
      return isGitRm && wasTakenForNew ? this.newContent() : ABSENT;
    }
    if (change.from && change.action === 'write') {
      this.saw(change.from);
      const { lastPresent } = this.files.get(change.from) as File;
      return lastPresent === ABSENT ? this.newContent() : lastPresent;
    }
    const known = change.digestAfter ? file.contentByDigest.get(change.digestAfter) : undefined;
    return known ?? this.newContent();
  }
}
