// The fields of each table, and rows in the packed form in which workers hand them to the writer.
import type { Derived } from '../analysis/derive/rows.js';
import type { Step } from '../analysis/rewind/history.js';
import type { Facts, SnapshotFact } from '../sources/claude/facts.js';
import { packLinks } from '../sources/claude/links.js';
import { digest } from '../sources/files/digest.js';
import { fieldsOf, type Packed, pack } from './columns.js';

type FactTable = Exclude<keyof Facts, 'links' | 'snapshots'>;
type DerivedTable = Exclude<keyof Derived, 'key'>;
type Fields<Tables, Name extends keyof Tables> = {
  [Each in Name]: Tables[Each] extends (infer Row)[] ? (keyof Row & string)[] : never;
};

/** Where a fact has an id of its own, that comes first. */
export const FACT_FIELDS: Fields<Facts, FactTable> = {
  contexts: ['agent', 'cwd', 'version', 'entrypoint', 'firstTs', 'lastTs'],
  marks: ['kind', 'value', 'line'],
  prompts: ['promptId', 'ts', 'kind', 'text', 'permissionMode', 'cwd', 'version'],
  responses: fieldsOf<Facts['responses'][number]>(
    `messageId part record agent ts model version branch input output cacheRead cacheWrite cacheWrite1h webSearches
    finished speed geo tier`,
  ),
  calls: ['callId', 'record', 'messageId', 'agent', 'ts', 'tool', 'command', 'path', 'detail', 'nested', 'line'],
  results: ['callId', 'ts', 'cwd', 'ending', 'detail', 'nested', 'line'],
  backupFiles: ['name', 'digest', 'modified'],
};

export const STEP_FIELDS = fieldsOf<Step>(
  `call at actor path target kind method action scope evidence origin linked contentBefore contentAfter digestBefore
  digestAfter`,
);

export const DERIVED_FIELDS: Fields<Derived, DerivedTable> = {
  sessions: fieldsOf<Derived['sessions'][number]>(
    'sessionId forkedFrom project title startedAt endedAt clientVersion entrypoint bashFirst',
  ),
  prompts: ['prompt', 'owned', 'rewound'],
  turns: ['response', 'prompt', 'rewound', 'costUsd'],
  calls: ['call', 'owned', 'prompt', 'response', 'endedAt', 'cwd', 'outcome', 'countsAs'],
  steps: ['position', 'listed', 'restorable', ...STEP_FIELDS],
  reads: ['position', 'call', 'path', 'method', 'partial', 'fromLine', 'toLine'],
  findings: ['position', 'call', 'rule', 'variant', 'evidence', 'path', 'detail'],
  counts: fieldsOf<Derived['counts'][number]>(
    `position ts model clientVersion permissionMode method bashCalls bashEdits toolEdits fileOps tooling partialReads
    guardOff`,
  ),
  rewinds: [
    'rewindId',
    'ts',
    'targetPromptId',
    'targetTs',
    'earliestPromptId',
    'earliestTs',
    'trace',
    'snapshotId',
    'clientVersion',
  ],
  hints: ['ts'],
};

function packTables<Name extends string>(
  rows: Record<Name, object[]>,
  fields: Record<Name, string[]>,
): Record<Name, Packed> {
  const packed = {} as Record<Name, Packed>;
  for (const name in fields) packed[name] = pack(rows[name] as Record<string, unknown>[], fields[name]);
  return packed;
}

export interface PackedFacts {
  links: { digest: string; bytes: Uint8Array } | null;
  snapshots: SnapshotFact[];
  tables: Record<FactTable, Packed>;
}

/** Null when there is no fact. */
export function packFacts(facts: Facts): PackedFacts | null {
  if (Object.values(facts).every((rows) => rows.length === 0)) return null;
  const bytes = facts.links.length > 0 ? packLinks(facts.links) : null;
  return {
    links: bytes && { digest: digest(bytes), bytes },
    snapshots: facts.snapshots,
    tables: packTables<FactTable>(facts, FACT_FIELDS),
  };
}

export interface PackedDerived {
  key: number;
  tables: Record<DerivedTable, Packed>;
}

export const packDerived = (derived: Derived): PackedDerived => ({
  key: derived.key,
  tables: packTables<DerivedTable>(derived, DERIVED_FIELDS),
});
