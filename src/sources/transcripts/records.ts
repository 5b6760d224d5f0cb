// Reads a transcript again, for what the database does not hold. Once Claude Code has deleted it, the kept copy is read.
import { closeSync, createReadStream, openSync } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import isGzip from 'is-gzip';
import { bytesAt } from '../files/bytes.js';
import type { KeptFiles } from '../kept/places.js';
import { type Json, object } from '../records/fields.js';
import { describeReadError, split } from './read.js';

/** Stops soon after `isDone` says so. Returns false if the transcript is held nowhere, or cannot be read. */
export async function readRecords(
  kept: KeptFiles,
  transcript: string,
  visit: (record: Json, line: number) => void,
  isDone: () => boolean = () => false,
): Promise<boolean> {
  // Ingest has already reported the lines that cannot be read.
  const sink = { record: (value: unknown, line: number) => visit(object(value), line), problem() {} };
  let wasRead = false;
  for (const file of kept.locateTranscript(transcript)) {
    let fd: number | undefined;
    try {
      fd = openSync(file, 'r');
      for await (const _ of split(file, fd, sink, null)) if (isDone()) return true;
      wasRead = true;
    } catch (error) {
      describeReadError(error);
    } finally {
      if (fd !== undefined) closeSync(fd);
    }
  }
  return wasRead;
}

/** A transcript as Claude Code wrote it, whether or not the file is gzipped. */
export function transcriptBytes(file: string): Readable {
  const fd = openSync(file, 'r');
  const isPacked = isGzip(bytesAt(fd, 0, 3));
  const bytes = createReadStream(file, { fd, start: 0, highWaterMark: 2 ** 20 });
  // Whoever reads the stream gets its errors, so the callback has nothing to do.
  return isPacked ? pipeline(bytes, createGunzip({ chunkSize: 2 ** 20 }), () => {}) : bytes;
}

/** Each line with its line end. The text is in Latin-1, which turns back into the same bytes whatever they are. */
export async function* transcriptLines(file: string): AsyncGenerator<string> {
  let unfinished = '';
  for await (const chunk of transcriptBytes(file)) {
    const pieces = (chunk as Buffer).toString('latin1').split('\n');
    const last = pieces.pop() as string;
    for (const piece of pieces) {
      yield `${unfinished}${piece}\n`;
      unfinished = '';
    }
    unfinished += last;
  }
  if (unfinished !== '') yield unfinished;
}
