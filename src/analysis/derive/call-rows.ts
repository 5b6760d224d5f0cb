// The rows that one call gives: itself, its steps and reads, its findings, and its part in the counts.

import { EDIT_TOOLS, type ResponseFact } from '../../sources/claude/facts.js';
import { isFirm, type Step } from '../rewind/history.js';
import type { Restorable } from '../rewind/restorable.js';
import { RULES } from '../rules/index.js';
import type { AnalysedCall } from '../rules/rule.js';
import type { Replayed } from './calls.js';
import type { CallRow, CountRow, Derived } from './rows.js';
import type { Stored } from './session-facts.js';
import { listedSteps } from './steps.js';

export class CallRows {
  private readonly counts = new Map<string, CountRow>();

  constructor(
    private readonly rows: Derived,
    private readonly restorables: Map<Step, Restorable>,
  ) {}

  add(replayed: Replayed, owned: boolean, response: Stored<ResponseFact> | undefined): void {
    const { call, prompt, endedAt, cwd, activity, steps } = replayed;
    const { outcome, reads, readsStdin } = activity;
    // A borrowed call keeps its steps, since a fork can rewind past it, but is listed under its owner alone.
    const changes = this.addSteps(steps, new Set(owned ? listedSteps(steps) : []));
    const analysed: AnalysedCall = { tool: call.tool, command: call.command, outcome, changes, reads, readsStdin };
    const countsAs = countsAsOf(analysed);
    this.rows.calls.push({
      call: call.id,
      owned: Number(owned),
      prompt: prompt?.id ?? null,
      response: response?.id ?? null,
      endedAt,
      cwd,
      outcome,
      countsAs,
    });
    if (!owned) return;

    const { reads: readRows, findings } = this.rows;
    for (const { path, method, partial, from, to } of reads) {
      readRows.push({
        position: readRows.length,
        call: call.id,
        path,
        method,
        partial: Number(partial),
        fromLine: from,
        toLine: to,
      });
    }
    const earlier = findings.length;
    for (const rule of RULES) {
      for (const tag of rule.check(analysed))
        findings.push({ position: findings.length, call: call.id, rule: rule.name, ...tag });
    }
    if (call.tool === 'Bash' || countsAs) this.count(replayed, response, countsAs, findings.slice(earlier));
  }

  private addSteps(steps: Step[], listed: Set<Step>): AnalysedCall['changes'] {
    const changes: AnalysedCall['changes'] = [];
    for (const step of steps) {
      const { restorable, gap } = this.restorables.get(step) as Restorable;
      const position = this.rows.steps.length;
      this.rows.steps.push({
        position,
        listed: Number(listed.has(step)),
        restorable: restorable === null ? null : Number(restorable),
        ...step,
      });
      if (listed.has(step)) changes.push({ restorable, gap, ...step });
    }
    return changes;
  }

  private count(
    { call, prompt }: Replayed,
    response: ResponseFact | undefined,
    countsAs: CallRow['countsAs'],
    tags: Derived['findings'],
  ): void {
    const tagOf = (rule: string) => tags.find((tag) => tag.rule === rule);
    const group = {
      ts: `${call.ts.slice(0, 16)}:00.000Z`,
      model: response?.model ?? null,
      clientVersion: response?.version ?? null,
      permissionMode: prompt?.permissionMode ?? null,
      method: tagOf('bash-edit')?.variant ?? null,
    };
    const key = Object.values(group).join(' ');
    let row = this.counts.get(key);
    if (!row) {
      row = {
        position: this.counts.size,
        bashCalls: 0,
        bashEdits: 0,
        toolEdits: 0,
        fileOps: 0,
        tooling: 0,
        partialReads: 0,
        guardOff: 0,
        ...group,
      };
      this.counts.set(key, row);
      this.rows.counts.push(row);
    }
    if (call.tool === 'Bash') row.bashCalls++;
    if (countsAs) row[COUNTERS[countsAs]]++;
    if (tagOf('partial-read')) row.partialReads++;
    if (tagOf('stdin-guard')) row.guardOff++;
  }
}

const COUNTERS = {
  'bash-edit': 'bashEdits',
  'tool-edit': 'toolEdits',
  'file-op': 'fileOps',
  tooling: 'tooling',
} as const;

function countsAsOf({ tool, changes }: AnalysedCall): CallRow['countsAs'] {
  const inProject = changes.filter((change) => change.scope === 'project');
  const did = (kind: Step['kind']) => inProject.some((change) => change.kind === kind && isFirm(change));
  if (EDIT_TOOLS.has(tool)) return did('edit') ? 'tool-edit' : null;
  if (tool !== 'Bash') return null;
  if (did('edit')) return 'bash-edit';
  if (did('file-op')) return 'file-op';
  return did('tooling') ? 'tooling' : null;
}
