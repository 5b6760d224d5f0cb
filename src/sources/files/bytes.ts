// A file as UTF-8 bytes, however it was saved.
import { isAscii, isUtf8, transcode } from 'node:buffer';
import { createReadStream, readSync } from 'node:fs';
import { constants, createGunzip } from 'node:zlib';

export type Chunks = Iterable<Buffer> | AsyncIterable<Buffer>;

const shared = Buffer.allocUnsafeSlow(1024 * 1024);

/** Each chunk is valid only until the next is asked for, from any file. */
export function* chunksOf(fd: number, start: number): Generator<Buffer> {
  for (let at = start, size = 0; ; at += size) {
    size = readSync(fd, shared, 0, shared.length, at);
    if (size === 0) return;
    yield shared.subarray(0, size);
  }
}

const LONG_TEXT = 2000;

/** The same as `toString`, which is slow on long text that is not ASCII, and that is most of a transcript's bytes. */
export function textOf(chunk: Buffer, start: number, end: number): string {
  if (end - start < LONG_TEXT) return chunk.toString('utf8', start, end);
  const bytes = chunk.subarray(start, end);
  if (isAscii(bytes)) return bytes.toString('latin1');
  return isUtf8(bytes) ? transcode(bytes, 'utf8', 'utf16le').toString('utf16le') : bytes.toString();
}

export function bytesAt(fd: number, start: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(fd, bytes, 0, length, start));
}

const isGzip = (head: Buffer) => head[0] === 0x1f && head[1] === 0x8b;

function utf16Of(head: Buffer): string | null {
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  return head[0] === 0xfe && head[1] === 0xff ? 'utf-16be' : null;
}

/** Offsets into such a file's text are not offsets into the file, so it is read whole each time that it changes. */
export const isEncoded = (head: Buffer): boolean => isGzip(head) || utf16Of(head) !== null;

export async function* decodedChunks(path: string, head: Buffer): AsyncGenerator<Buffer> {
  const file = createReadStream(path);
  // A flush instead of a finish, so that a half-written archive gives what it has.
  const gunzip = isGzip(head) ? createGunzip({ finishFlush: constants.Z_SYNC_FLUSH, chunkSize: 256 * 1024 }) : null;
  file.on('error', (error) => gunzip?.destroy(error));
  let decoder: InstanceType<typeof TextDecoder> | null | undefined;
  try {
    for await (const chunk of gunzip ? file.pipe(gunzip) : file) {
      if (decoder === undefined) {
        const encoding = utf16Of(chunk);
        decoder = encoding ? new TextDecoder(encoding) : null;
      }
      yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
    }
  } finally {
    file.destroy();
  }
}
