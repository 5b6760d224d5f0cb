// One tool call, with all that its records and its command say.
import type { Effects, FileEffect } from '../../effects/effects.js';
import type { Action, Evidence, Kind, Scope, Target } from '../../model/change.js';
import type { CallOutcome } from '../../model/outcome.js';
import { homeOf, resolvePath } from '../../model/paths.js';
import type { CallRecord, DiffEntry } from '../../sources/claude/recall.js';
import { effectsOfCommand } from '../derive/shell-setting.js';
import type { Actor } from '../rewind/history.js';
import { PathIndex } from './path-index.js';
import { wordsOfCommands } from './words.js';

/** One change to one path, as the archive has it. */
export interface Step {
  /** The call's end, or later for a hook or for work in the background. */
  at: string;
  actor: Actor;
  path: string | null;
  target: Target;
  kind: Kind;
  method: string;
  action: Action;
  scope: Scope;
  evidence: Evidence;
  /** The source of a copy or a move. */
  origin: string | null;
}

export interface StoredCall {
  id: string;
  sessionId: string;
  /** When the prompt that it belongs to was sent. */
  promptAt: string;
  start: string;
  end: string;
  tool: string;
  command: string | null;
  cwd: string;
  outcome: CallOutcome;
  steps: Step[];
  /** The files that it read. */
  reads: string[];
  /** The transcripts that hold the call and its result. */
  transcripts: string[];
}

/** A command is analysed once more for each file that is replayed, which is too slow for one that changes many. */
const MOST_FILES_REPLAYED = 30;

export class Call {
  readonly id: string;
  readonly sessionId: string;
  readonly start: string;
  readonly end: string;
  readonly tool: string;
  readonly command: string | null;
  readonly outcome: CallOutcome;
  readonly steps: Step[];
  /** It holds escapes such as `\x89` or `\033`, for bytes that the analysis of a command does not keep. */
  readonly spellsBytes: boolean;
  /** Null until it is read, and if the transcript is gone. */
  record: CallRecord | null = null;
  private analysed: Effects | undefined;
  private index: PathIndex<FileEffect> | undefined;
  private positions: Map<FileEffect, number> | undefined;
  private opened: Set<string> | undefined;
  private ownWords: Set<string> | undefined;
  private diffs: Map<string, DiffEntry> | undefined;

  constructor(
    readonly stored: StoredCall,
    private readonly project: string,
  ) {
    this.id = stored.id;
    this.sessionId = stored.sessionId;
    this.start = stored.start;
    this.end = stored.end;
    this.tool = stored.tool;
    this.command = stored.command;
    this.outcome = stored.outcome;
    this.steps = stored.steps;
    this.spellsBytes = /\\(?:[xu][0-9a-fA-F]|0|[1-3][0-7]{2})/.test(stored.command ?? '');
  }

  get effects(): Effects {
    this.analysed ??= this.analyse(new Map());
    return this.analysed;
  }

  /** It may have gone on writing after its result. */
  get isOpenEnded(): boolean {
    return this.command !== null && (['background', 'timed-out'].includes(this.outcome) || this.effects.leavesRunning);
  }

  /** The words with which it spells out what it writes. */
  get words(): Set<string> {
    if (!this.ownWords) {
      const { written, replacements } = this.record?.edit ?? {};
      // A diff may also hold what other programs wrote, unless the command itself changes something.
      const diffs = this.command !== null && this.effects.changes.length > 0 ? this.record?.diff?.files : undefined;
      const lines = diffs?.flatMap(({ hunks }) => hunks ?? []).flatMap((hunk) => hunk.lines) ?? [];
      const texts = [this.command ?? '', written ?? '', ...(replacements ?? []).map(({ fresh }) => fresh)];
      this.ownWords = wordsOfCommands([...texts, ...lines.filter((line) => line.startsWith('+'))]);
    }
    return this.ownWords;
  }

  /** It opened the file before changing it, so the file was there. */
  opens(path: string): boolean {
    this.opened ??= new Set(this.effects.opened);
    return this.opened.has(path);
  }

  /** The command's changes to the path, its folders, or globs that match it, in order. */
  changesTo(path: string): FileEffect[] {
    if (this.command === null) return [];
    this.index ??= new PathIndex(this.effects.changes, (change) => change);
    return this.index.covering(path);
  }

  tellsOf(path: string): boolean {
    return this.changesTo(path).length > 0 || this.diffOf(path) !== undefined;
  }

  positionOf(change: FileEffect): number {
    this.positions ??= new Map(this.effects.changes.map((each, position) => [each, position]));
    return this.positions.get(change) as number;
  }

  diffOf(path: string): DiffEntry | undefined {
    this.diffs ??= new Map(this.record?.diff?.files.map((file) => [resolvePath(this.stored.cwd, file.path), file]));
    return this.diffs.get(path);
  }

  /** What the command leaves in the file if that held `text`; null if its words do not show that. */
  replay(path: string, text: string): string | null {
    if (this.outcome !== 'ok' || this.effects.changes.length > MOST_FILES_REPLAYED) return null;
    const last = this.analyse(new Map([[path, text]])).changes.findLast((change) => change.path === path);
    return last?.evidence === 'inferred' ? (last.text ?? null) : null;
  }

  private analyse(earlier: Map<string, string>): Effects {
    const { command, tool, outcome, cwd } = this.stored;
    const { project } = this;
    const around = { cwd, project, home: homeOf(cwd), earlier, followsText: earlier.size > 0 };
    return effectsOfCommand({ command: command ?? '', tool, outcome }, around);
  }
}
