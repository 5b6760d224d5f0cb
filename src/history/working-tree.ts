// What a claim does to a file, going by what the earlier claims did. This is what lets a copy that is put back, or a
// stash and its pop, cancel out.
import { foldersAbove } from '../model/paths.js';
import { baseOf, matcherOf } from '../model/pattern.js';
import type { Identities } from './identities.js';
import type { Claim, State } from './types.js';

/** Taken for a file's mode until something says otherwise. */
export const USUAL_MODE = 0o100644;
const EXECUTABLE_MODE = 0o100755;
/** Beyond this a glob is not matched against the known files, which errs towards "left behind". */
const MAX_FILES_MATCHED = 2000;

export interface TreeFile {
  state: State;
  /** Its last state other than null, for a move that is told as a delete and then a write. */
  lastPresent: State;
  /** `guessed`: the first claim on it works whether or not it was there. `sure`: a record says so. */
  wasNew: 'guessed' | 'sure' | null;
  /** A snapshot has shown its mode, so that is no guess. */
  isModeKnown?: boolean;
}

export class WorkingTree {
  private readonly files = new Map<string, TreeFile>();
  /** The known files at any depth under each folder. */
  private readonly filesUnder = new Map<string, string[]>();
  /** Git's version of each file that has changed since work was last staged. */
  private readonly inGit = new Map<string, State>();
  /** Tests for the files that globs rewrote since then, whose content git's version may lack. */
  private unstagedGlobs: ((path: string) => boolean)[] = [];
  private readonly stashed = new Map<string, State>();
  private hasStashed = false;
  private unknownModes = 0;

  constructor(private readonly identities: Identities) {}

  get(path: string): TreeFile | undefined {
    return this.files.get(path);
  }

  add(path: string, state: State, wasNew: TreeFile['wasNew'] = null): TreeFile {
    const file = { state, lastPresent: state, wasNew };
    this.files.set(path, file);
    for (const folder of foldersAbove(path)) {
      const paths = this.filesUnder.get(folder);
      if (paths) paths.push(path);
      else this.filesUnder.set(folder, [path]);
    }
    return file;
  }

  /** The file, which is taken to have been there if nothing is known of it. */
  present(path: string): TreeFile {
    return this.files.get(path) ?? this.add(path, this.freshState());
  }

  freshState(old?: State): NonNullable<State> {
    return { content: this.identities.fresh(), mode: old?.mode ?? USUAL_MODE };
  }

  noteUncommitted(path: string): void {
    this.inGit.set(path, this.freshState());
  }

  forgetGitVersions(): void {
    this.inGit.clear();
    this.unstagedGlobs = [];
  }

  noteGlob({ path, evidence, action }: Claim): void {
    if (path !== null && evidence !== 'possible' && action !== 'delete' && action !== 'mode')
      this.unstagedGlobs.push(matcherOf(path));
  }

  /** The known files under a folder or a glob that are there now. */
  presentUnder(pattern: string): string[] {
    const known = this.filesUnder.get(baseOf(pattern)) ?? [];
    if (baseOf(pattern) !== pattern && known.length > MAX_FILES_MATCHED) return [];
    return known.filter((path) => this.files.get(path)?.state).filter(matcherOf(pattern));
  }

  /** The known files that an act of git on a folder or a glob changes. Git leaves alone those that it does not track. */
  changedByGit(pattern: string, git: Claim['git']): string[] {
    const differing = () => [...this.inGit].filter(([path, state]) => state && state !== this.files.get(path)?.state);
    const paths = git === 'unstash' ? [...this.stashed.keys()] : differing().map(([path]) => path);
    return paths.filter((path) => path !== pattern).filter(matcherOf(pattern));
  }

  /** Returns the file's state before the claim, and leaves it in that after it. */
  carryOut(path: string, claim: Claim, stateAt: (at: string) => State): State {
    const looksNew = claim.creates === true && claim.action === 'write' && !claim.git;
    const file = this.files.get(path) ?? (looksNew ? this.add(path, null, 'guessed') : this.present(path));
    const before = claim.action === 'mode' && !file.isModeKnown ? this.stateBeforeMode(file.state, claim) : file.state;
    const isSure = claim.evidence !== 'possible';
    // Git may have put back any version, and a removal that may have happened leaves it open what is there.
    if (!isSure && claim.action !== 'mode') file.state = this.freshState(before);
    else if (claim.backTo !== undefined) file.state = stateAt(claim.backTo);
    else if (claim.git) file.state = this.stateFromGit(path, file, claim);
    else file.state = this.stateAfter(path, file, claim);
    if (claim.target === 'file' && !this.inGit.has(path)) this.inGit.set(path, before);
    file.lastPresent = file.state ?? before ?? file.lastPresent;
    return before;
  }

  /** A `chmod +x` is taken to have changed something, even a repeated one: the mode may have been set back since. */
  private stateBeforeMode(state: State, { executable }: Claim): State {
    const isSetAlready = state !== null && executable === ((state.mode & 0o100) !== 0);
    return isSetAlready ? { ...state, mode: executable ? USUAL_MODE : EXECUTABLE_MODE } : state;
  }

  private stateFromGit(path: string, file: TreeFile, { git, target }: Claim): State {
    if (git === 'unstash') {
      const state = this.stashed.get(path);
      // A file that the stash was not known to hold is put back all the same.
      const wasStashedUnseen = this.hasStashed && target === 'file';
      if (!this.stashed.delete(path)) return wasStashedUnseen ? file.state : this.freshState(file.state);
      return state ?? null;
    }
    if (git === 'stash') this.stashed.set(path, file.state);
    this.hasStashed ||= git === 'stash';
    const committed = this.inGit.get(path);
    if (file.wasNew === 'sure' && committed === null) return file.state;
    const isKnown = committed !== undefined && !this.unstagedGlobs.some((matches) => matches(path));
    return isKnown ? committed : this.freshState(file.state);
  }

  private stateAfter(path: string, file: TreeFile, claim: Claim): State {
    const { action, executable, evidence, method, kind, from, movedFrom } = claim;
    if (action === 'mode') {
      const isKnown = executable !== undefined && evidence !== 'possible';
      const mode = isKnown ? (executable ? EXECUTABLE_MODE : USUAL_MODE) : -++this.unknownModes;
      return file.state && { ...file.state, mode };
    }
    if (action === 'delete') {
      // `git rm` removes only what git tracks, so a file that was taken for new had been there all along.
      const wasThere =
        method === 'git' && kind === 'file-op' && file.wasNew === 'guessed' && this.inGit.get(path) === null;
      return wasThere ? this.freshState() : null;
    }
    if (evidence === 'observed' && file.state)
      return { ...file.state, content: this.identities.fresh({ unlike: file.state.content }) };
    const source = from && action === 'write' ? this.present(from).lastPresent : null;
    if (!source) return this.freshState(file.state);
    // A copy into a file that is there leaves its mode alone.
    return file.state && !movedFrom ? { ...source, mode: file.state.mode } : source;
  }
}
