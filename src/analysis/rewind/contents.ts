// Follows the content of each file through a session, as numbers that are equal only when the content must be.
// That is how a verdict goes by net effect: a file whose number ends as it began was not changed.
import { posix } from 'node:path';
import type { Change } from '../../effects/effects.js';
import type { Evidence } from '../../model/change.js';
import { baseOf, matcherOf } from '../../model/pattern.js';

export const ABSENT = 0;

/** A change with whatever the client recorded about it. */
export interface SeenChange extends Omit<Change, 'evidence'> {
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
  /** The last content that it had, for a move that is told as a delete and then a write. */
  lastPresent: number;
  /** It looked new when it was first written. */
  madeHere: boolean;
  /** The client confirmed that. */
  untracked?: boolean;
  byDigest: Map<string, number>;
  digest?: string;
}

export class Contents {
  private last = ABSENT;
  private readonly files = new Map<string, File>();
  private readonly under = new Map<string, string[]>();
  /** Git's version of each file that was changed since work was last staged. */
  private readonly inGit = new Map<string, number>();
  /** Tests for the files that patterns rewrote since then, whose content git's version may lack. */
  private unstagedPatterns: ((path: string) => boolean)[] = [];
  private readonly stashed = new Map<string, number>();

  /** A file that was read is not made by a later write. */
  saw(path: string): void {
    if (!this.files.has(path)) this.file(path, this.fresh());
  }

  /** One call's changes, with a step added for each known file that a pattern removes or takes back. */
  apply(changes: SeenChange[], stagesWork: boolean): Transition[] {
    const transitions: Transition[] = [];
    for (const told of changes) {
      // Git that may not have run takes nothing back.
      const change = told.git && told.evidence === 'possible' ? { ...told, git: undefined } : told;
      // The order of staging and discarding within a call is not known, so neither is git's version.
      if (stagesWork) this.stage();
      const covered = this.covered(change);
      for (const path of covered) transitions.push(this.step({ ...change, path, target: 'file' }));
      // With the session's own files accounted for, it is not known that the pattern matched any other.
      const explained = covered.length > 0 && (change.git || covered.every((path) => this.files.get(path)?.madeHere));
      transitions.push(this.step(explained ? { ...change, evidence: 'possible' } : change));
    }
    if (stagesWork) this.stage();
    return transitions;
  }

  private stage(): void {
    this.inGit.clear();
    this.unstagedPatterns = [];
  }

  private fresh(): number {
    return ++this.last;
  }

  private file(path: string, content: number): File {
    const file = { content, lastPresent: content, madeHere: content === ABSENT, byDigest: new Map() };
    this.files.set(path, file);
    for (let child = path, folder = posix.dirname(path); folder !== child; folder = posix.dirname(child)) {
      const paths = this.under.get(folder);
      if (paths) paths.push(path);
      else this.under.set(folder, [path]);
      child = folder;
    }
    return file;
  }

  private covered({ path, target, git, action, evidence }: SeenChange): string[] {
    if (path === null || (git ? target !== 'pattern' : action !== 'delete' || evidence === 'possible')) return [];
    const known = this.under.get(baseOf(path)) ?? [];
    if (known.length === 0 || known.length > MAX_FILES_MATCHED) return [];
    const affected = (file: string) => {
      if (git === 'unstash') return this.stashed.has(file);
      const { content } = this.files.get(file) as File;
      // Git leaves alone the files that it does not track.
      return git ? (this.inGit.get(file) || content) !== content : content !== ABSENT;
    };
    return known.filter(affected).filter(matcherOf(path));
  }

  private step(change: SeenChange): Transition {
    const { path } = change;
    const isPattern = change.target !== 'file';
    if (path === null || (!change.git && (isPattern || change.evidence === 'possible'))) {
      if (path !== null && isPattern && change.evidence !== 'possible' && change.action !== 'delete')
        this.unstagedPatterns.push(matcherOf(path));
      return { change, before: this.fresh(), after: this.fresh() };
    }
    const looksNew = change.creates && change.action === 'write' && !change.git;
    const file = this.files.get(path) ?? this.file(path, (change.existed ?? !looksNew) ? this.fresh() : ABSENT);
    if (change.existed === false && file.madeHere) file.untracked = true;
    const before = this.contentBefore(file, change);
    const after = this.contentAfter(path, file, change, before);
    if (!isPattern && !this.inGit.has(path)) this.inGit.set(path, before);
    file.content = after;
    file.lastPresent = after || before || file.lastPresent;
    file.digest = change.digestAfter;
    if (change.digestAfter) file.byDigest.set(change.digestAfter, after);
    return { change, before, after };
  }

  private contentBefore(file: File, { existed, digestBefore }: SeenChange): number {
    if (existed === false) return ABSENT;
    if (!digestBefore) return existed && file.content === ABSENT ? this.fresh() : file.content;
    // Another digest than the last step left means that someone else wrote in between.
    const content = file.byDigest.get(digestBefore) ?? (file.digest || !file.content ? this.fresh() : file.content);
    file.byDigest.set(digestBefore, content);
    return content;
  }

  private contentAfter(path: string, file: File, change: SeenChange, before: number): number {
    if (change.git === 'unstash') {
      const content = this.stashed.get(path);
      this.stashed.delete(path);
      return content ?? this.fresh();
    }
    if (change.git === 'stash') this.stashed.set(path, before);
    if (change.git) {
      if (file.untracked && this.inGit.get(path) === ABSENT) return before;
      return (
        (this.unstagedPatterns.some((matches) => matches(path)) ? undefined : this.inGit.get(path)) ?? this.fresh()
      );
    }
    // Git removes only what it tracks, so a file that was taken for new had been there all along.
    if (change.action === 'delete')
      return change.method === 'git' && this.inGit.get(path) === ABSENT && change.kind === 'file-op' && !file.untracked
        ? this.fresh()
        : ABSENT;
    if (change.from && change.action === 'write') {
      this.saw(change.from);
      return this.files.get(change.from)?.lastPresent || this.fresh();
    }
    return (change.digestAfter ? file.byDigest.get(change.digestAfter) : undefined) ?? this.fresh();
  }
}
