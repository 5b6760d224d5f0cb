// What deriving a session gives. Numbers named after a fact are the keys of its row; flags are 0 or 1.

import type { CallOutcome } from '../../model/outcome.js';
import type { Step } from '../rewind/history.js';
import type { Tag } from '../rules/rule.js';

export interface SessionRow {
  sessionId: string;
  forkedFrom: string | null;
  project: string;
  title: string | null;
  startedAt: string;
  endedAt: string;
  clientVersion: string | null;
  entrypoint: string | null;
  bashFirst: 'on' | 'off' | 'unknown';
}

export interface CallRow {
  call: number;
  owned: number;
  prompt: number | null;
  response: number | null;
  endedAt: string | null;
  cwd: string;
  outcome: CallOutcome;
  /** Its place in the bash-edit ratio, or beside it. */
  countsAs: 'bash-edit' | 'tool-edit' | 'file-op' | 'tooling' | null;
}

/** The calls of one minute, so that the ratio over years of history need not visit each. */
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

export interface RewindRow {
  rewindId: string;
  ts: string;
  targetPromptId: string;
  targetTs: string;
  /** Where the backups fit several prompts, the first of them; else the target again. */
  earliestPromptId: string;
  earliestTs: string;
  trace: 'fork' | 'backups';
  /** The snapshot that shows the disk just after it. */
  snapshotId: string;
  clientVersion: string | null;
}

export interface Derived {
  key: number;
  /** Empty for a session of which only side records are known. */
  sessions: SessionRow[];
  prompts: { prompt: number; owned: number; rewound: number }[];
  turns: { response: number; prompt: number | null; rewound: number; costUsd: number | null }[];
  calls: CallRow[];
  steps: (Step & { position: number; listed: number; restorable: number | null })[];
  reads: {
    position: number;
    call: number;
    path: string;
    method: string;
    partial: number;
    fromLine: number | null;
    toLine: number | null;
  }[];
  findings: (Tag & { position: number; call: number; rule: string })[];
  counts: CountRow[];
  rewinds: RewindRow[];
  hints: { ts: string }[];
}

export const nothingDerived = (key: number): Derived => ({
  key,
  sessions: [],
  prompts: [],
  turns: [],
  calls: [],
  steps: [],
  reads: [],
  findings: [],
  counts: [],
  rewinds: [],
  hints: [],
});
