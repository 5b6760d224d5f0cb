// Collects the effects of one command, and tracks how sure it is that the current point is reached.

import { isWithin } from '../model/paths.js';
import type { Change, Effects, Setting } from './effects.js';
import { coveredBy } from './memory.js';
import { isKnown, knownFolderOf, RANDOM, UNKNOWN, unknownAt, unmarked } from './text.js';

const MAX_STEPS = 200_000;
const BUSY_STEPS = 20_000;
const ROUNDS_ALWAYS_FOLLOWED = 20;
const MAX_DEPTH = 100;
const CHARACTERS_PER_STEP = 200;
const CHANGE_COST = 10 * CHARACTERS_PER_STEP;
export const NOT_A_FILE = /^\/(?:dev\/(?!shm\/)|proc\/|sys\/)|\/nul$/i;

/** Thrown when a command asks for more work than any real one; the message names the bound. */
export class Refusal extends Error {}

/** A change before its path is classified. `text` may be partly known. */
export type Details = Pick<Change, 'kind' | 'method' | 'action'> &
  Partial<Pick<Change, 'creates' | 'from' | 'links' | 'git' | 'text'>> & { isFolder?: boolean; isPossible?: boolean };

export class Trace {
  readonly effects: Effects = { changes: [], reads: [], opened: [], readsStdin: false, stagesWork: false };
  /** Paths that the command has shown to be folders. */
  readonly folders = new Set<string>();
  /** The current point depends on a condition that is in doubt. */
  guarded = false;
  /** The current point lies in one of two branches, and either may be the one that ran. */
  branched = false;
  /** The command may have ended before the current point. */
  stalled = false;
  /** How often an `exit` or a `break` under an unknown condition was passed over. */
  doubtfulHalts = 0;
  /** The statement that decides the exit code: its first change, and the changes of each program that can fail it. */
  last: { start: number; suspects: Change[][] } = { start: 0, suspects: [] };

  /** What the command did to each file so far; null once the file is gone. */
  private readonly files = new Map<string, Details | null>();
  private readonly tempChanges: { path: string; change: Change }[] = [];
  private steps = 0;
  private depth = 0;
  private tempNames = 0;

  constructor(readonly setting: Setting) {}

  /** Records a change to an absolute path, which may be partly known. */
  add(path: string, details: Details): void {
    if (NOT_A_FILE.test(path)) return;
    this.spend(CHANGE_COST + path.length);
    const change = changeOf(path, details);
    if (this.guarded || this.stalled || (this.branched && this.takesBack(path, details))) change.evidence = 'possible';
    if (!isRepeat(this.effects.changes.at(-1), change)) this.effects.changes.push(change);
    if (path.includes(RANDOM)) this.tempChanges.push({ path, change });
    if (change.target === 'pattern') this.blank(unmarked(path));
    this.files.set(path, details.action === 'delete' ? null : details);
  }

  /** Records that anything may have happened in `folder`. */
  opaque(folder: string, method: string): void {
    this.add(`${folder}/${UNKNOWN}`, { kind: 'opaque', method, action: 'unknown', isPossible: true });
  }

  /** The changes to temp files that were removed again. Having no names, they could not be paired up later. */
  undoneChanges(): Set<Change> {
    const undone = new Set<Change>();
    const removed = new Set<string>();
    for (const { path, change } of this.tempChanges.toReversed()) {
      if (change.action === 'delete' && change.evidence === 'inferred') removed.add(path);
      const folder = path.slice(0, path.indexOf('/', path.indexOf(RANDOM)));
      if (removed.has(path) || removed.has(folder)) undone.add(change);
    }
    return undone;
  }

  contentOf(path: string): string {
    if (path === '/dev/null') return '';
    if (path.includes(UNKNOWN)) return UNKNOWN;
    return (this.files.has(path) ? this.files.get(path)?.text : this.setting.earlier.get(path)) ?? UNKNOWN;
  }

  /** The last change that this command made to a file which is still there. */
  lastChangeTo(path: string): Details | undefined {
    return this.files.get(path) ?? undefined;
  }

  isFile(path: string): boolean {
    const change = this.files.get(path);
    return change === undefined ? this.setting.earlier.has(path) : change?.kind === 'edit';
  }

  isFolder(path: string): boolean {
    const { cwd, home } = this.setting;
    if (this.folders.has(path) || isWithin(path, cwd) || path === home || path.endsWith('/tmp')) return true;
    this.spend((this.files.size + this.setting.earlier.size) * 10);
    return [...this.files.keys(), ...this.setting.earlier.keys()].some((file) => file.startsWith(`${path}/`));
  }

  /** A new name part, such as `mktemp` makes up. */
  randomName(): string {
    return `${RANDOM}${this.tempNames++}`;
  }

  /** The name under which a process substitution offers `text`. */
  pipeHolding(text: string): string {
    const path = `/dev/fd/${this.randomName()}`;
    this.files.set(path, { kind: 'edit', method: 'redirect', action: 'write', text });
    return path;
  }

  /** Counts one step of work, and more for a step that goes through a long text. */
  spend(characters = 0): void {
    this.steps += 1 + characters / CHARACTERS_PER_STEP;
    if (this.steps > MAX_STEPS) throw new Refusal('too-much-work');
  }

  /** So much work is done that a long loop should let this round, with unknown values, stand for the rest. */
  isBusyAt(round: number): boolean {
    return round > ROUNDS_ALWAYS_FOLLOWED && this.steps > BUSY_STEPS;
  }

  nested<T>(work: () => T): T {
    this.spend();
    if (++this.depth > MAX_DEPTH) throw new Refusal('too-deep');
    const result = work();
    this.depth--;
    return result;
  }

  /** Runs `work`; when `inDoubt`, its changes are only possible. */
  guard<T>(inDoubt: boolean, work: () => T): T {
    const before = this.guarded;
    this.guarded ||= inDoubt;
    const result = work();
    this.guarded = before;
    return result;
  }

  /** Goes on past a halt under an unknown condition. A command that ended well is taken to have got past its checks. */
  passOverHalt(): void {
    this.doubtfulHalts++;
    this.stalled ||= this.setting.ending !== 'ok';
  }

  /** Runs a further round of a loop, which may not happen, and keeps only the changes to new places. */
  again(work: () => void): void {
    const { changes } = this.effects;
    const start = changes.length;
    this.guard(true, work);
    const repeated = changes.splice(start);
    this.spend(repeated.length > 0 ? start * 10 : 0);
    const places = new Set(repeated.length > 0 ? changes.map(({ path, folder }) => path ?? folder) : []);
    changes.push(...repeated.filter(({ path, folder }) => !places.has(path ?? folder)));
  }

  /** Believing in such a change would hide the earlier one. */
  private takesBack(path: string, { action, git, isFolder }: Details): boolean {
    if (action !== 'delete' && git !== 'discard' && git !== 'stash') return false;
    return isFolder ? [...this.files.keys()].some(coveredBy(unmarked(path))) : this.files.has(path);
  }

  private blank(pattern: string): void {
    const isCovered = coveredBy(pattern);
    this.spend(this.files.size * 10);
    for (const [path, change] of this.files) if (change && isCovered(path)) change.text = undefined;
    for (const path of this.setting.earlier.keys())
      if (isCovered(path) && !this.files.has(path)) this.files.set(path, null);
  }
}

/** Saying twice in a row that something unknown may have happened adds nothing. */
function isRepeat(last: Change | undefined, { kind, method, folder }: Change): boolean {
  return kind === 'opaque' && last?.kind === kind && last.method === method && last.folder === folder;
}

function changeOf(path: string, details: Details): Change {
  const { kind, method, action, creates, from, links, git, text } = details;
  const isUnknown = unknownAt(path) >= 0;
  const change: Change = {
    path: isUnknown ? null : unmarked(path),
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
  if (links) change.links = links.map(unmarked);
  if (text !== undefined && isKnown(text)) change.text = text;
  return change;
}
