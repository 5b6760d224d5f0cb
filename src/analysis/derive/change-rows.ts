// Turns replayed calls into the rows of their steps, reads and findings.
import { baseOf } from '../../model/pattern.js';
import { EDIT_TOOLS } from '../../sources/claude/tools.js';
import type { Replayed } from '../replay/calls.js';
import { listedSteps } from '../replay/steps.js';
import type { Step } from '../rewind/history.js';
import type { Restorable } from '../rewind/restorable.js';
import { RULES } from '../rules/index.js';
import type { AnalysedCall, FileChange, Tag } from '../rules/rule.js';
import type { Safeguards } from '../rules/safeguards.js';
import type { ReadRow } from './changes.js';
import { Counts, type CountsAs, countsAsOf } from './counts.js';
import type { Session } from './session.js';

/** The time of a step's call is in the call's own row. */
export type StepRow = Omit<Step, 'ts'> & {
  position: number;
  listed: number;
  restorable: number | null;
  /** Of a pattern, the folder that holds all that it matches. */
  base: string | null;
};

export type FindingRow = Tag & { position: number; call: number; rule: string };

/** A hook that could not be read is a doubt about the turn. It says nothing of the command that it is filed under. */
const isWorkOf = (tool: string, { actor, path }: Step) => actor !== 'hook' || path !== null || EDIT_TOOLS.has(tool);

export class RowBuilder {
  readonly steps: StepRow[] = [];
  readonly reads: ReadRow[] = [];
  readonly findings: FindingRow[] = [];
  readonly counts = new Counts();

  constructor(
    private readonly session: Session,
    private readonly restorables: Map<Step, Restorable>,
    private readonly safeguards: Safeguards,
  ) {}

  /** Calls come in order. */
  add(replayed: Replayed): CountsAs {
    const { call, effects, steps } = replayed;
    const isOwn = this.session.owns(call.callId);
    // A borrowed call keeps its steps, since a fork can rewind past it, but is listed under its owner alone.
    const changes = this.addSteps(
      steps,
      new Set(isOwn ? listedSteps(steps.filter((step) => isWorkOf(call.tool, step))) : []),
    );
    this.safeguards.note(replayed);
    if (!isOwn) return null;

    for (const { path, method, partial, from, to } of effects.reads) {
      const position = this.reads.length;
      this.reads.push({ position, call: call.id, path, method, partial: Number(partial), fromLine: from, toLine: to });
    }
    const analysed = this.analysed(replayed, changes);
    const earlier = this.findings.length;
    for (const rule of RULES) {
      for (const tag of rule.check(analysed)) {
        this.findings.push({ position: this.findings.length, call: call.id, rule: rule.name, ...tag });
      }
    }
    const countsAs = countsAsOf(analysed);
    this.counts.add(replayed, this.session.responseOf(call), countsAs, this.findings.slice(earlier));
    return countsAs;
  }

  private analysed(replayed: Replayed, changes: FileChange[]): AnalysedCall {
    const { call, at, effects } = replayed;
    const { outcome, reads, readsStdin, gitActs } = effects;
    return {
      tool: call.tool,
      command: call.command,
      outcome,
      changes,
      reads,
      readsStdin,
      gitActs,
      missed: replayed.missed,
      seconds: outcome === 'interrupted' ? (Date.parse(at) - Date.parse(call.ts)) / 1000 : undefined,
      safeguardsOf: (paths) => this.safeguards.passedBy(paths, replayed),
    };
  }

  private addSteps(steps: Step[], listed: Set<Step>): FileChange[] {
    const changes: FileChange[] = [];
    for (const step of steps) {
      const { restorable, gap } = this.restorables.get(step) as Restorable;
      this.steps.push({
        position: this.steps.length,
        listed: Number(listed.has(step)),
        restorable: restorable === null ? null : Number(restorable),
        base: step.target === 'pattern' && step.path !== null ? baseOf(step.path) : null,
        ...step,
      });
      if (listed.has(step)) changes.push({ restorable, gap, ...step });
    }
    return changes;
  }
}
