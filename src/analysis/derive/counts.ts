// The calls of each minute, so that the ratio over years of history need not visit each call.

import type { Kind } from '../../model/change.js';
import type { SessionCall } from '../../session/calls/calls.js';
import type { ResponseFact } from '../../sources/claude/responses.js';
import { EDIT_TOOLS } from '../../sources/claude/tools.js';
import { type AnalysedCall, isModelShell, type Tag } from '../rules/rule.js';

export type FindingRow = Tag & { position: number; call: number; rule: string };

/** A call's place in the bash-edit ratio, or beside it. */
export type CountsAs = 'bash-edit' | 'tool-edit' | 'file-op' | 'tooling' | null;

export interface CountRow {
  position: number;
  ts: string;
  model: string | null;
  clientVersion: string | null;
  permissionMode: string | null;
  method: string | null;
  bashCalls: number;
  bashEdits: number;
  toolEdits: number;
  fileOps: number;
  tooling: number;
  partialReads: number;
  guardOff: number;
}

export class Counts {
  private readonly counts = new Map<string, CountRow>();

  get rows(): CountRow[] {
    return [...this.counts.values()];
  }

  add({ call, prompt }: SessionCall, response: ResponseFact | undefined, countsAs: CountsAs, tags: FindingRow[]): void {
    if (!isModelShell(call.tool) && !countsAs) return;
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
    }
    if (isModelShell(call.tool)) row.bashCalls++;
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

export function countsAsOf({ tool, changes }: AnalysedCall): CountsAs {
  const inProject = changes.filter((change) => change.scope === 'project' && change.actor !== 'hook');
  const did = (kind: Kind) => inProject.some((change) => change.kind === kind && change.evidence !== 'possible');
  if (EDIT_TOOLS.has(tool)) return did('edit') ? 'tool-edit' : null;
  if (!isModelShell(tool)) return null;
  if (did('edit')) return 'bash-edit';
  if (did('file-op')) return 'file-op';
  return did('tooling') ? 'tooling' : null;
}
