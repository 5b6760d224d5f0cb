// One tool call, with the texts of its record, which are read from the transcript again.
import type { CallOutcome } from '../../model/outcome.js';
import { PathIndex } from '../../model/path-index.js';
import { homeOf, resolvePath } from '../../model/paths.js';
import type { CallRecord, DiffEntry } from '../../sources/transcripts/recall.js';
import type { CallClaim, CallEffects } from './call-effects.js';
import type { SessionCall } from './calls.js';
import { effectsOfCommand } from './shell-setting.js';

/** A command is followed once more for each file that is replayed, which is too slow for one that changes many. */
const MOST_FILES_REPLAYED = 30;

export const usesGit = ({ programs }: CallEffects): boolean => programs.some(({ name }) => /^(?:git|gh)\b/.test(name));

export class RecalledCall {
  readonly id: string;
  readonly start: string;
  readonly end: string;
  readonly tool: string;
  readonly command: string | null;
  readonly cwd: string;
  readonly outcome: CallOutcome;
  readonly effects: CallEffects;
  private index: PathIndex<CallClaim> | undefined;
  private diffs: Map<string, DiffEntry> | undefined;

  /** `record` is null if it was not read. */
  constructor(
    { call, at, cwd, effects }: SessionCall,
    readonly record: CallRecord | null,
    readonly isTranscriptGone: boolean,
  ) {
    [this.id, this.start, this.end, this.tool, this.command] = [call.callId, call.ts, at, call.tool, call.command];
    [this.cwd, this.outcome, this.effects] = [cwd, effects.outcome, effects];
  }

  /** It may have gone on writing after its result. */
  get isOpenEnded(): boolean {
    return this.effects.job !== undefined || this.effects.leavesRunning;
  }

  /** Its runs of these programs, named as `git status` or `ls`. */
  ran(...names: string[]) {
    return this.effects.programs.filter(({ name }) => names.includes(name));
  }

  /** The command's changes to the path, its folders, or globs that match it, in order. */
  changesTo(path: string): CallClaim[] {
    if (this.command === null) return [];
    this.index ??= new PathIndex(this.effects.changes, (change) => change);
    return this.index.covering(path);
  }

  diffOf(path: string): DiffEntry | undefined {
    this.diffs ??= new Map(this.record?.diff?.files.map((file) => [resolvePath(this.cwd, file.path), file]));
    return this.diffs.get(path);
  }

  /** What the command leaves in the file if that held `text`; null if its words do not show that. */
  replay(path: string, text: string): string | null {
    const { command, tool, outcome, cwd, effects } = this;
    if (command === null || outcome !== 'ok' || effects.changes.length > MOST_FILES_REPLAYED) return null;
    const around = { cwd, project: cwd, home: homeOf(cwd), earlier: new Map([[path, text]]), followsText: true };
    const last = effectsOfCommand({ command, tool, outcome }, around).changes.findLast(
      (change) => change.path === path,
    );
    return last?.evidence === 'inferred' ? (last.text ?? null) : null;
  }
}
