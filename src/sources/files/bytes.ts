// A file's bytes, a piece at a time.
import { readSync } from 'node:fs';

const shared = Buffer.allocUnsafeSlow(1024 * 1024);

/** Each chunk is valid only until the next is asked for, from any file. */
export function* chunksOf(fd: number, start: number): Generator<Buffer> {
  for (let at = start, size = 0; ; at += size) {
    size = readSync(fd, shared, 0, shared.length, at);
    if (size === 0) return;
    yield shared.subarray(0, size);
  }
}

export function bytesAt(fd: number, start: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(fd, bytes, 0, length, start));
}
