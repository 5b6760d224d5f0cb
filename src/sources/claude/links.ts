// Parent links in their stored form: four numbers a record, 19 bytes when packed.

export const LinkKind = {
  /** Attachments, progress, notices: they lie on the chain but say nothing about the conversation. */
  passing: 0,
  response: 1,
  other: 2,
  notification: 3,
  compaction: 4,
} as const;

export interface Link {
  /** 0 for a root. */
  parent: number;
  /** 0 for a record in which nothing is said. */
  ms: number;
  kind: number;
}

const BYTES = 19;

/** A 48-bit hash of a uuid, never 0. Stored archives depend on it, so it can never change. */
export function recordKey(uuid: string): number {
  let high = 0x811c9dc5;
  let low = 0x2545f491;
  for (let index = 0; index < uuid.length; index++) {
    const code = uuid.charCodeAt(index);
    high = Math.imul(high ^ code, 0x9e3779b1);
    low = Math.imul(low ^ code ^ (high >>> 15), 0x85ebca6b);
  }
  return (high >>> 16) * 2 ** 32 + ((low ^ (low >>> 16)) >>> 0) || 1;
}

export function packLinks(numbers: number[]): Buffer {
  // Not from the shared pool, all of which would be copied to the writer's thread.
  const packed = Buffer.allocUnsafeSlow((numbers.length / 4) * BYTES);
  let at = 0;
  for (let index = 0; index < numbers.length; index++) {
    at = packed.writeUIntLE(numbers[index] as number, at, index % 4 === 3 ? 1 : 6);
  }
  return packed;
}

export function unpackLinks(chunks: Buffer[]): Map<number, Link> {
  const links = new Map<number, Link>();
  for (const packed of chunks) {
    for (let at = 0; at < packed.length; at += BYTES) {
      const record = packed.readUIntLE(at, 6);
      const parent = packed.readUIntLE(at + 6, 6);
      const ms = packed.readUIntLE(at + 12, 6);
      // A record can be written twice with different parents. The choice must not depend on the order of ingest.
      const known = links.get(record);
      if (!known || (ms - known.ms || known.parent - parent) < 0) {
        links.set(record, { parent, ms, kind: packed.readUInt8(at + 18) });
      }
    }
  }
  return links;
}
