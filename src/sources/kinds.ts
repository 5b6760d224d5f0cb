// Every kind of fact. The archive loops over this list to decode, store, read and forget them.
import { agents } from './claude/agents.js';
import { backupFiles } from './claude/backup-files.js';
import { calls } from './claude/calls.js';
import type { SnapshotFact } from './claude/checkpoints.js';
import { contexts } from './claude/contexts.js';
import { events } from './claude/events.js';
import { hookCalls, hooks } from './claude/hook-starts.js';
import { links } from './claude/links.js';
import { marks } from './claude/marks.js';
import { prompts } from './claude/prompts.js';
import { responses } from './claude/responses.js';
import { results } from './claude/results.js';
import { secrets } from './claude/secrets.js';
import { titles } from './claude/titles.js';
import { lookups } from './project/lookups.js';
import { journal } from './recorder/journal.js';
import type { FactKind } from './records/fact-kind.js';

/** In the order of decoding: when one kind finds a record unusable, the kinds before it have still taken theirs. */
const FACT_KINDS = {
  links,
  marks,
  titles,
  contexts,
  calls,
  responses,
  results,
  prompts,
  events,
  secrets,
  hooks,
  hookCalls,
  agents,
  backupFiles,
  lookups,
  journal,
};

type Kinds = typeof FACT_KINDS;
export type KindName = keyof Kinds;
export type RowOf<Name extends KindName> = Kinds[Name] extends FactKind<infer Row, infer _> ? Row : never;
type DecodedOf<Name extends KindName> = Kinds[Name] extends FactKind<infer _, infer Decoded> ? Decoded : never;

/** For code that treats all kinds alike. */
export type AnyKind = FactKind<Record<string, unknown>, unknown>;
export const ALL_KINDS = Object.entries(FACT_KINDS) as [KindName, AnyKind][];

/** One session's facts from one stretch of one file. Checkpoints span three tables, so they are stored apart. */
export type Facts = { [Name in KindName]: DecodedOf<Name>[] } & { snapshots: SnapshotFact[] };

export function noFacts(): Facts {
  const names = [...Object.keys(FACT_KINDS), 'snapshots'];
  return Object.fromEntries(names.map((name) => [name, []])) as unknown as Facts;
}
