// Collects the effects of one command as the analysis walks through it.
import { Budget, CHARACTERS_PER_STEP } from './budget.js';
import { Clues } from './clues.js';
import { Disk } from './disk.js';
import { type FileEffect, noEffects, type ProgramRun, type Setting } from './effects.js';
import { KnownFiles } from './known-files.js';
import { Printout } from './printout.js';
import { Reach } from './reach.js';
import { Suspects } from './suspects.js';
import { isKnown, knownFolderOf, RANDOM, UNKNOWN, unknownAt, unmarked } from './text.js';

const CHANGE_COST = 10 * CHARACTERS_PER_STEP;
const MOST_PROGRAMS_LISTED = 200;
export const NOT_A_FILE = /^\/(?:dev\/(?!shm\/)|proc\/|sys\/)|\/nul$/i;

/** A change before its path is classified. Its paths and its `text` may be partly known. */
export interface Details extends Omit<FileEffect, 'path' | 'target' | 'folder' | 'evidence'> {
  isFolder?: boolean;
  isPossible?: boolean;
}

export class Trace {
  readonly effects = noEffects();
  readonly suspects = new Suspects(this.effects);
  readonly printout = new Printout(this.effects);
  readonly reach: Reach;
  readonly files: KnownFiles;
  readonly disk: Disk;
  /** The here-documents in which the shell had nothing to replace. */
  readonly literalTexts = new Set<string>();
  /** The chain of `&&` that the command ends with, if it ended well: no step of that one can have failed. */
  succeeded: object | undefined;
  /** Whether the program that ran last printed an error. */
  hasComplained = false;
  /** How many programs ran that do real work, unlike `echo`, `tail` or a wrapper. */
  slowRuns = 0;

  private readonly tempChanges: { path: string; change: FileEffect }[] = [];
  private tempNames = 0;

  constructor(
    readonly setting: Setting,
    readonly clues = new Clues(),
    readonly budget = new Budget(),
  ) {
    this.reach = new Reach(setting.ending);
    this.disk = new Disk(setting.readDisk);
    this.files = new KnownFiles(setting, this.budget);
  }

  /** Records a change to an absolute path, which may be partly known. */
  add(path: string, details: Details): void {
    if (NOT_A_FILE.test(path)) return;
    this.budget.spend(CHANGE_COST + path.length);
    const change = changeOf(path, details);
    const written = details.action === 'append' ? change.appended : change.text;
    if (written !== undefined && this.literalTexts.has(written)) change.isLiteral = true;
    // If a branch that did not run were believed to undo a change, that change would go unreported.
    if (this.reach.isInDoubt || (this.reach.isInBranch && this.undoesEarlierChange(path, details)))
      change.evidence = 'possible';
    if (this.reach.isFromDisk) this.markFromDisk(change);
    if (!isRepeat(this.effects.changes.at(-1), change)) this.effects.changes.push(change);
    if (path.includes(RANDOM)) this.tempChanges.push({ path, change });
    if (details.action === 'mode') return;
    if (change.target === 'pattern') this.files.forgetContents(unmarked(path));
    this.files.note(path, this.reach.isFromDisk ? { ...details, text: undefined } : details);
  }

  beginProgram(name: string, args: string[], cwd: string): ProgramRun {
    const { programs, changes } = this.effects;
    const run = { name, args, folder: knownPath(cwd), changesBefore: changes.length, onlyLooks: false };
    if (programs.length < MOST_PROGRAMS_LISTED) programs.push(run);
    return run;
  }

  /** Records that anything may have happened in `folder`. */
  opaque(folder: string, method: string): void {
    const { assumption } = this.reach;
    if (assumption !== null) this.assume(assumption);
    else this.add(`${folder}/${UNKNOWN}`, { kind: 'opaque', method, action: 'unknown', isPossible: true });
  }

  /** Records something that is taken on trust, as a clause such as "`npm test` wrote nothing". */
  assume(assumption: string): void {
    const { assumptions } = this.effects;
    this.budget.spend(assumptions.length * 10);
    if (!assumptions.includes(assumption)) assumptions.push(assumption);
  }

  /** Runs a job that the command does not wait for, unless `endJobs` says so later. */
  detach(job: () => void): void {
    const start = this.effects.changes.length;
    this.reach.apart(job);
    this.effects.leavesRunning = true;
    for (const change of this.effects.changes.slice(start)) change.isDetached = true;
  }

  endJobs(): void {
    if (!this.effects.leavesRunning) return;
    this.effects.leavesRunning = false;
    this.budget.spend(this.effects.changes.length * 10);
    for (const change of this.effects.changes) delete change.isDetached;
  }

  /** The changes to temp files that were removed again. Having no names, they could not be paired up later. */
  undoneChanges(): Set<FileEffect> {
    const undone = new Set<FileEffect>();
    const removed = new Set<string>();
    for (const { path, change } of this.tempChanges.toReversed()) {
      if (change.action === 'delete' && (change.evidence === 'inferred' || change.fromDisk)) removed.add(path);
      const folder = path.slice(0, path.indexOf('/', path.indexOf(RANDOM)));
      if (removed.has(path) || removed.has(folder)) undone.add(change);
    }
    return undone;
  }

  /** A new name part, such as `mktemp` makes up. */
  randomName(): string {
    return `${RANDOM}${this.tempNames++}`;
  }

  /** The name under which a process substitution offers `text`. */
  pipeHolding(text: string): string {
    const path = `/dev/fd/${this.randomName()}`;
    this.files.note(path, { kind: 'edit', method: 'redirect', action: 'write', text });
    return path;
  }

  /** Runs a further round of a loop, which may not happen, and keeps only the changes to new places. */
  again(work: () => void): void {
    const { changes } = this.effects;
    const start = changes.length;
    this.reach.doubting(true, work);
    const repeated = changes.splice(start);
    if (repeated.length === 0) return;
    this.budget.spend(start * 10);
    const places = new Set(changes.map(({ path, folder }) => path ?? folder));
    changes.push(...repeated.filter(({ path, folder }) => !places.has(path ?? folder)));
  }

  private markFromDisk(change: FileEffect): void {
    if (change.evidence === 'inferred' && !this.reach.isInBranch) change.isUnconditional = true;
    change.fromDisk = true;
    change.evidence = 'possible';
    delete change.text;
    delete change.appended;
  }

  private undoesEarlierChange(path: string, { action, git, isFolder }: Details): boolean {
    if (action !== 'delete' && git !== 'discard' && git !== 'stash') return false;
    return isFolder ? this.files.wasChangedUnder(unmarked(path)) : this.files.wasChanged(path);
  }
}

/** Saying twice in a row that something unknown may have happened adds nothing. */
function isRepeat(last: FileEffect | undefined, { kind, method, folder }: FileEffect): boolean {
  return kind === 'opaque' && last?.kind === kind && last.method === method && last.folder === folder;
}

export const knownPath = (path: string): string | null => (unknownAt(path) < 0 ? unmarked(path) : null);

function changeOf(path: string, details: Details): FileEffect {
  const { kind, method, action, creates, from, movedFrom, movedTo, executable, inPlace, links, git, text } = details;
  const isUnknown = unknownAt(path) >= 0;
  const change: FileEffect = {
    path: knownPath(path),
    target: isUnknown ? 'unknown' : details.isFolder || !isKnown(path) ? 'pattern' : 'file',
    folder: knownFolderOf(path),
    kind,
    method,
    action,
    evidence: details.isPossible ? 'possible' : 'inferred',
  };
  if (creates) change.creates = true;
  if (git) change.git = git;
  if (from !== undefined && unknownAt(from) < 0) change.from = unmarked(from);
  if (movedFrom) change.movedFrom = knownPath(movedFrom);
  if (movedTo) change.movedTo = knownPath(movedTo);
  if (executable !== undefined) change.executable = executable;
  if (inPlace && isKnown(inPlace.script)) change.inPlace = inPlace;
  if (links) change.links = links.map(unmarked);
  if (text !== undefined && isKnown(text)) change.text = text;
  if (details.appended !== undefined && isKnown(details.appended)) change.appended = details.appended;
  return change;
}
