// What a session's calls did to files: its steps, reads, findings and rewinds.
import { Checkpoints } from '../rewind/checkpoints.js';
import type { Step } from '../rewind/history.js';
import { type Restorable, restorableSteps } from '../rewind/restorable.js';
import { RULES } from '../rules/index.js';
import type { AnalysedCall, Tag } from '../rules/rule.js';
import { type Replayed, replayCalls } from './calls.js';
import type { Prompt } from './conversation.js';
import { type CountRow, Counts, type CountsAs, countsAsOf } from './counts.js';
import type { SpelledOutEvent } from './events.js';
import { findRewinds } from './rewinds.js';
import type { RewindRow } from './rows.js';
import type { Session } from './session.js';
import { takesNoCheckpoints } from './sessions.js';
import { listedSteps } from './steps.js';

export interface ReadRow {
  position: number;
  call: number;
  path: string;
  method: string;
  partial: number;
  fromLine: number | null;
  toLine: number | null;
}

export type FindingRow = Tag & { position: number; call: number; rule: string };

export interface ChangeRows {
  /** The time of a step's call is in the call's own row. */
  steps: (Omit<Step, 'ts'> & { position: number; listed: number; restorable: number | null })[];
  reads: ReadRow[];
}

export interface FindingRows {
  findings: FindingRow[];
  counts: CountRow[];
}

export interface Changes {
  rows: ChangeRows & FindingRows & { rewinds: RewindRow[]; hints: { ts: string }[] };
  /** In the order in which they ended, a fork's copies included. */
  calls: (Replayed & { countsAs: CountsAs })[];
  /** The prompts that a rewind took out of the conversation. */
  rewound: Set<Prompt>;
  /** What changed between turns. */
  events: SpelledOutEvent[];
}

export function deriveChanges(session: Session): Changes {
  const { facts, family, conversation, row } = session;
  const checkpoints = new Checkpoints(facts.checkpoints, row.project);
  const replayed = replayCalls(facts, family, conversation, row.project);
  const steps = replayed.flatMap((call) => call.steps);
  const { rewinds, rewound, hints } = findRewinds(facts, conversation, { steps, checkpoints });

  const prompts = new Map(replayed.map(({ call, prompt }) => [call.id, prompt?.promptId ?? null]));
  const restorables = restorableSteps(steps, (step) => prompts.get(step.call) ?? null, checkpoints);
  if (checkpoints.isEmpty && takesNoCheckpoints(row)) {
    for (const restorable of restorables.values()) restorable.gap = 'checkpoints-off';
  }

  const builder = new RowBuilder(session, restorables);
  const calls = replayed.map((call) => ({ ...call, countsAs: builder.add(call) }));
  const rows = {
    steps: builder.steps,
    reads: builder.reads,
    findings: builder.findings,
    counts: builder.counts.rows,
    rewinds: rewinds.filter(({ rewindId }) => session.owns(rewindId)),
    hints: hints.map((ts) => ({ ts })),
  };
  return { rows, calls, rewound, events: [] };
}

class RowBuilder {
  readonly steps: ChangeRows['steps'] = [];
  readonly reads: ReadRow[] = [];
  readonly findings: FindingRow[] = [];
  readonly counts = new Counts();

  constructor(
    private readonly session: Session,
    private readonly restorables: Map<Step, Restorable>,
  ) {}

  add(replayed: Replayed): CountsAs {
    const { call, activity, steps } = replayed;
    const { outcome, reads, readsStdin } = activity;
    const owned = this.session.owns(call.callId);
    // A borrowed call keeps its steps, since a fork can rewind past it, but is listed under its owner alone.
    const changes = this.addSteps(steps, new Set(owned ? listedSteps(steps) : []));
    if (!owned) return null;

    for (const { path, method, partial, from, to } of reads) {
      const position = this.reads.length;
      this.reads.push({ position, call: call.id, path, method, partial: Number(partial), fromLine: from, toLine: to });
    }
    const analysed: AnalysedCall = { tool: call.tool, command: call.command, outcome, changes, reads, readsStdin };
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

  private addSteps(steps: Step[], listed: Set<Step>): AnalysedCall['changes'] {
    const changes: AnalysedCall['changes'] = [];
    for (const step of steps) {
      const { restorable, gap } = this.restorables.get(step) as Restorable;
      this.steps.push({
        position: this.steps.length,
        listed: Number(listed.has(step)),
        restorable: restorable === null ? null : Number(restorable),
        ...step,
      });
      if (listed.has(step)) changes.push({ restorable, gap, ...step });
    }
    return changes;
  }
}
