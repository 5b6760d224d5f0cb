// Reads one source file from where the last run stopped, and yields its facts in bounded batches.
import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { decodeAgentMeta } from '../claude/agents.js';
import { bytesAt, chunksOf } from '../files/bytes.js';
import { endDigest, startDigest } from '../files/digest.js';
import { DocumentSplitter, isDocument } from '../files/document.js';
import { LineSplitter } from '../files/lines.js';
import type { Sink, Splitter } from '../files/splitter.js';
import { loadTokenizer } from '../files/tokenizer.js';
import { type Facts, noFacts } from '../kinds.js';
import { type Memory, noMemory } from '../records/entry.js';
import { BadRecord } from '../records/fields.js';
import { Decoder } from './decoder.js';
import type { Source } from './find.js';

export interface Bookmark extends Memory {
  offset: number;
  line: number;
  /** Of the file's inode and the bytes before `offset`. If it no longer fits, the file was rewritten. */
  fingerprint: string;
}

export interface Problem {
  line: number;
  problem: string;
}

export interface Batch {
  source: Source;
  /** The first batch of a reading from the start. */
  fromStart: boolean;
  /** The file was read to its end, so it need not be opened again until it changes. */
  complete: boolean;
  bookmark: Bookmark | null;
  bytes: number;
  sessions: Map<string, Facts>;
  problems: Problem[];
}

const BATCH_BYTES = 8 * 1024 * 1024;
/** A session's first record is written within this time of being made. */
const FIRST_WRITE_MS = 5000;
const MAX_PROBLEMS_A_BATCH = 100_000;

export async function* readSource(source: Source, bookmark: Bookmark | null): AsyncGenerator<Batch> {
  let fd: number | undefined;
  try {
    fd = openSync(locationOf(source), 'r');
    if (source.kind === 'backup') yield hashBackup(source, fd);
    else if (source.kind === 'agent-meta') yield readAgentMeta(source, fd);
    else yield* readFacts(source, fd, bookmark);
  } catch (error) {
    const problems = [{ line: 0, problem: describeReadError(error) }];
    yield { source, fromStart: false, complete: false, bookmark, bytes: 0, sessions: new Map(), problems };
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

const locationOf = ({ path, copy }: Source): string => copy?.location ?? path;

const wholeOf = ({ copy }: Source, fd: number): Buffer =>
  copy?.isPacked ? gunzipSync(readFileSync(fd)) : readFileSync(fd);

/** Rethrows what is no fault of the file. */
export function describeReadError(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  if (!/^(?:E[A-Z]+|Z_\w+)$/.test(code ?? '')) throw error;
  return `cannot be read: ${message.replace(/, \w+(?: '.*)?$/s, '')}`;
}

function hashBackup(source: Source, fd: number): Batch {
  const hash = startDigest();
  for (const chunk of source.copy?.isPacked ? [wholeOf(source, fd)] : chunksOf(fd, 0)) hash.update(chunk);
  const backupFiles = [{ name: basename(source.path), digest: endDigest(hash), modified: source.modified }];
  const sessions = new Map([[basename(dirname(source.path)), { ...noFacts(), backupFiles }]]);
  return { source, fromStart: true, complete: true, bookmark: null, bytes: source.size, sessions, problems: [] };
}

function readAgentMeta(source: Source, fd: number): Batch {
  const batch = { source, fromStart: true, complete: true, bookmark: null, bytes: source.size };
  try {
    const { sessionId, agent } = decodeAgentMeta(
      source.path,
      JSON.parse(new TextDecoder().decode(wholeOf(source, fd))),
    );
    return { ...batch, sessions: new Map([[sessionId, { ...noFacts(), agents: [agent] }]]), problems: [] };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { ...batch, sessions: new Map(), problems: [{ line: 0, problem: 'not valid JSON' }] };
  }
}

/**
 * Returns a function that gives the file's fingerprint up to an offset, which must not go down. Every byte counts,
 * since a secret may be overwritten in place anywhere in a file that then grows.
 */
function fingerprinter(fd: number): (offset: number) => string {
  const hash = startDigest().update(String(fstatSync(fd).ino));
  let hashed = 0;
  return (offset) => {
    for (const chunk of chunksOf(fd, hashed)) {
      const part = chunk.subarray(0, offset - hashed);
      hash.update(part);
      hashed += part.length;
      if (hashed === offset) break;
    }
    return endDigest(hash.copy());
  };
}

/** Feeds a file to the splitter that suits it, and pauses after each chunk. */
export async function* split(path: string, fd: number, sink: Sink, from: Bookmark | null): AsyncGenerator<Progress> {
  const head = bytesAt(fd, 0, 3);
  // Offsets into the text of such a file are not offsets into the file, so it is read whole each time that it changes.
  const encoded = !isUtf8(head);
  const chunks = encoded
    ? (await import('../files/decode.js')).decodedChunks(path, head)
    : chunksOf(fd, from?.offset ?? 0);
  let splitter: Splitter | null = from && new LineSplitter(sink, from.offset, from.line);
  const progress = (bytes: number): Progress => ({
    bytes,
    offset: encoded ? 0 : (splitter?.offset ?? 0),
    line: splitter?.line ?? 1,
  });
  for await (const chunk of chunks) {
    const inLines = splitter ? splitter instanceof LineSplitter : !isDocument(chunk);
    if (!inLines || (splitter as LineSplitter | null)?.needsTokenizer(chunk.length)) await loadTokenizer();
    splitter ??= inLines ? new LineSplitter(sink) : new DocumentSplitter(sink);
    splitter.write(chunk);
    yield progress(chunk.length);
  }
  splitter?.end();
  yield progress(0);
}

interface Progress {
  /** Read since the last pause; 0 at the end of the file. */
  bytes: number;
  /** Where a later run can go on; 0 if it must start again. */
  offset: number;
  line: number;
}

async function* readFacts(source: Source, fd: number, last: Bookmark | null): AsyncGenerator<Batch> {
  const check = fingerprinter(fd);
  const from = last && check(last.offset) === last.fingerprint ? last : null;
  const fingerprintAt = from ? check : fingerprinter(fd);
  const decoder = new Decoder(structuredClone(from) ?? noMemory());
  const problems: Problem[] = [];
  const sink: Sink = {
    problem: (problem, line) => problems.push({ line, problem }),
    record(value, line) {
      try {
        decoder.add(value, line);
      } catch (error) {
        if (!(error instanceof BadRecord)) throw error;
        problems.push({ line, problem: error.message });
      }
    },
  };
  let fromStart = !from;
  let bytes = 0;
  for await (const { offset, line, bytes: read } of split(locationOf(source), fd, sink, from)) {
    bytes += read;
    const complete = read === 0;
    if (!complete && bytes < BATCH_BYTES && problems.length < MAX_PROBLEMS_A_BATCH) continue;
    // Until a record names the session, the decoder holds facts back, so there is no safe place to go on from.
    const resumable = offset > 0 && decoder.memory.session !== null;
    const bookmark = resumable
      ? { ...structuredClone(decoder.memory), offset, line, fingerprint: fingerprintAt(offset) }
      : null;
    // Any folder may hold JSON files that are no transcripts.
    if (!decoder.memory.session && source.path.endsWith('.json')) problems.length = 0;
    const sessions = decoder.take();
    if (fromStart) markIfBegunHere(sessions, fstatSync(fd).birthtimeMs);
    yield { source, fromStart, complete, bookmark, bytes, sessions, problems: problems.splice(0) };
    [fromStart, bytes] = [false, 0];
  }
}

/** A fork's file is made later than the records that it copies. This tells it from the original when nothing else does. */
function markIfBegunHere(sessions: Map<string, Facts>, createdMs: number): void {
  for (const { contexts, marks } of sessions.values()) {
    const [first] = contexts;
    if (first?.agent === '' && Math.abs(createdMs - Date.parse(first.firstTs)) < FIRST_WRITE_MS) {
      marks.push({ kind: 'began-here', value: first.firstTs, line: 0 });
    }
  }
}
