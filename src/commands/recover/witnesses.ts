// Everything that recorded what a file held: results of edits, diffs of Bash calls, whole reads, backups.

import type { Link, State } from '../../analysis/recover/chain.js';
import type { Backup } from '../../analysis/rewind/checkpoints.js';
import { type FullHistory, indexAt, isFirm, matters, type Step } from '../../analysis/rewind/history.js';
import type { Database } from '../../archive/connect.js';
import { backupPaths, type CallPlace, callPlacer, wholeReads } from '../../archive/records.js';
import { groupBy } from '../../collections.js';
import { analyse } from '../../effects/analyse.js';
import { homeOf, resolvePath } from '../../model/paths.js';
import { matcherOf } from '../../model/pattern.js';
import { type Recalled, recall } from '../../sources/claude/recall.js';
import { digest } from '../../sources/files/digest.js';
import { textOnDisk } from './disk.js';

/** All that one call did to one path. */
export interface Told extends Link {
  before: State;
  after: State;
}

/** With more calls of unknown reach in between, a record is too old to trust. */
const MOST_PATTERNS_TRIED = 100;

export class Witnesses {
  private readonly matchers = new Map<Step, (path: string) => boolean>();
  private readonly copies: Map<string | null, Step[]>;
  private readonly steps: Map<string | null, Step[]>;
  private readonly reads: Map<string, { call: number; at: string }[]>;
  private readonly placeOf: (call: number) => CallPlace;
  private readonly backups: Map<string, string>;
  private recalled = new Map<string, Recalled>();

  constructor(
    db: Database,
    sessionId: string,
    private readonly project: string,
    private readonly history: FullHistory,
  ) {
    this.steps = groupBy(history.steps, (step) => (step.target === 'file' ? step.path : null));
    this.copies = groupBy(history.steps, (step) => step.origin);
    this.reads = groupBy(wholeReads(db, sessionId), (read) => read.path);
    this.placeOf = callPlacer(db);
    this.backups = backupPaths(db, [sessionId]);
  }

  /** Reads the records about these paths from the transcripts. */
  async summon(paths: string[]): Promise<void> {
    const places = paths
      .flatMap((path) => [...this.stepsOn(path), ...(this.reads.get(path) ?? [])])
      .map(({ call }) => this.placeOf(call));
    const files = places.flatMap(({ callFile, resultFile }) => [callFile, resultFile ?? callFile]);
    this.recalled = await recall(files, new Set(places.map((place) => place.callId)));
  }

  stepsOn(path: string): Step[] {
    return this.steps.get(path) ?? [];
  }

  transcriptOf(step: Step): string {
    return this.placeOf(step.call).callFile;
  }

  told(step: Step): Told {
    const { callId, command, cwd, outcome } = this.placeOf(step.call);
    const recalled = this.recalled.get(callId);
    if (command === null)
      return { before: recalled?.before, after: recalled?.after, replacements: recalled?.replacements };
    const diff = recalled?.diffs.find(({ path }) => resolvePath(cwd, path) === step.path);
    if (diff?.hunks || diff?.deleted)
      return { before: diff.created ? null : undefined, after: diff.deleted ? null : undefined, hunks: diff.hunks };
    const { changes } = analyse(command, {
      cwd,
      project: this.project,
      home: homeOf(cwd),
      ending: 'ok',
      earlier: new Map(),
    });
    const last =
      outcome === 'ok'
        ? changes.findLast((change) => change.path === step.path || change.target !== 'file')
        : undefined;
    const isSure = last?.path === step.path && last?.evidence === 'inferred';
    return {
      before: diff?.created ? null : undefined,
      after: isSure ? (last.action === 'delete' ? null : last.text) : undefined,
    };
  }

  /** What the last record before `first` showed, and when, provided that no call may have changed the file since. */
  seenBefore(path: string, first: Step): { state: State; at?: string } {
    const steps = this.stepsOn(path);
    const previous = steps[steps.indexOf(first) - 1];
    const read = this.reads.get(path)?.findLast(({ at }) => at <= first.ts && at >= (previous?.at ?? ''));
    const at = read?.at ?? previous?.at;
    if (at === undefined || this.isDisturbed(path, at, first.at)) return { state: undefined };
    return {
      at,
      state: read ? this.shown(read.call) : previous && isFirm(previous) ? this.told(previous).after : undefined,
    };
  }

  /** The step that wrote the content elsewhere, when `step` is the second half of a move. */
  destinationOf(step: Step): Step | undefined {
    return step.action === 'delete' ? this.copies.get(step.path)?.find(({ call }) => call === step.call) : undefined;
  }

  /** The same for the first record after `last`. */
  seenAfter(path: string, last: Step): State {
    const steps = this.stepsOn(path);
    const next = steps[steps.indexOf(last) + 1];
    const read = this.reads.get(path)?.find(({ at }) => at >= last.at && at <= (next?.ts ?? '~'));
    const until = read?.at ?? next?.ts;
    if (until === undefined || this.isDisturbed(path, last.at, until)) return undefined;
    return read ? this.shown(read.call) : next && this.told(next).before;
  }

  /** Whether another session, or a call that names no single file, may have changed the path in that time. */
  isDisturbed(path: string, since: string, until: string): boolean {
    const vague = this.steps.get(null) ?? [];
    const at = (step: Step) => step.at;
    const [start, end] = [indexAt(vague, at, `${since}~`), indexAt(vague, at, until)];
    if (end - start > MOST_PATTERNS_TRIED) return true;
    return (
      vague.slice(start, end).some((step) => this.reach(step)(path)) ||
      this.history.otherWork(path, since, until) !== undefined
    );
  }

  private reach(step: Step): (path: string) => boolean {
    if (!this.matchers.has(step))
      this.matchers.set(step, step.path === null ? () => matters(step) : matcherOf(step.path));
    return this.matchers.get(step) as (path: string) => boolean;
  }

  backupText({ name, digest: recorded }: Backup): State {
    if (name === '') return null;
    const path = this.backups.get(name);
    const text = path && textOnDisk(path);
    return typeof text === 'string' && digest(text) === recorded ? text : undefined;
  }

  private shown(call: number): State {
    return this.recalled.get(this.placeOf(call).callId)?.read;
  }
}
