// Which record follows which. Links outnumber all other facts together and are only ever read a session at a time,
// so those of a stretch of a file are packed into one row.

import { digest } from '../files/digest.js';
import type { Entry } from '../records/entry.js';
import type { FactKind } from '../records/fact-kind.js';
import { text } from '../records/fields.js';
import { recordKey } from '../records/record-key.js';

export const LinkKind = {
  /** Attachments, progress, notices: they lie on the chain but say nothing about the conversation. */
  passing: 0,
  response: 1,
  other: 2,
  /** A message from a background task or another agent. */
  notification: 3,
  compaction: 4,
  /** What an editor or a hook put before a prompt. */
  note: 5,
} as const;

export interface Link {
  record: number;
  /** 0 for a root. */
  parent: number;
  /** 0 for a record in which nothing is said. */
  ms: number;
  kind: number;
}

export interface PackedLinks {
  digest: string;
  links: Buffer;
}

export const links: FactKind<PackedLinks, Link> = {
  table: 'fact_links',
  version: 3,
  columns: { digest: 'key', links: 'greatest' },
  order: ['digest'],
  // The link of an unusable record is kept too, so that the records after it still find their prompt.
  decode(entry, facts) {
    const { record, key, agent, message } = entry;
    if (key === 0 || agent) return;
    const parent = text(record.parentUuid) ?? text(record.logicalParentUuid);
    facts.push({ record: key, parent: parent ? recordKey(parent) : 0, ms: message?.ms ?? 0, kind: kindOf(entry) });
  },
  toRows(facts) {
    const packed = packLinks(facts);
    return [{ digest: digest(packed), links: packed }];
  },
};

function kindOf({ record, message }: Entry): number {
  if (record.type === 'assistant') return LinkKind.response;
  if (record.type !== 'user') return record.subtype === 'compact_boundary' ? LinkKind.compaction : LinkKind.passing;
  if (record.isMeta === true) return LinkKind.passing;
  if (message?.userText?.kind === 'note') return LinkKind.note;
  return message?.userText?.kind === 'agent-message' ? LinkKind.notification : LinkKind.other;
}

/** Three numbers of six bytes, and the kind in one. */
const BYTES = 19;

function packLinks(all: Link[]): Buffer {
  // Not from the shared pool, all of which would be copied to the writer's thread.
  const packed = Buffer.allocUnsafeSlow(all.length * BYTES);
  let at = 0;
  for (const { record, parent, ms, kind } of all) {
    packed.writeUIntLE(record, at, 6);
    packed.writeUIntLE(parent, at + 6, 6);
    packed.writeUIntLE(ms, at + 12, 6);
    packed.writeUInt8(kind, at + 18);
    at += BYTES;
  }
  return packed;
}

export function unpackLinks(rows: PackedLinks[]): Map<number, Link> {
  const byRecord = new Map<number, Link>();
  for (const { links: packed } of rows) {
    for (let at = 0; at < packed.length; at += BYTES) {
      const link = {
        record: packed.readUIntLE(at, 6),
        parent: packed.readUIntLE(at + 6, 6),
        ms: packed.readUIntLE(at + 12, 6),
        kind: packed.readUInt8(at + 18),
      };
      const known = byRecord.get(link.record);
      if (!known || isPreferred(link, known)) byRecord.set(link.record, link);
    }
  }
  return byRecord;
}

/** A record can be written twice with different parents. The choice must not depend on the order of ingest. */
function isPreferred(link: Link, known: Link): boolean {
  if (link.ms !== known.ms) return link.ms < known.ms;
  return link.parent === known.parent ? link.kind > known.kind : link.parent > known.parent;
}
