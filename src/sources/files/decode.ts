// Transcripts that people have compressed, or saved again as UTF-16.
import { createReadStream } from 'node:fs';
import { PassThrough, pipeline } from 'node:stream';
import { constants, createGunzip } from 'node:zlib';
import { DecodeStream } from 'encoding-sniffer';
import isGzip from 'is-gzip';

/** The file as UTF-8. `head` is its first bytes. */
export async function* decodedChunks(path: string, head: Buffer): AsyncGenerator<Buffer> {
  // A flush instead of a finish, so that a half-written archive gives what it has.
  const unpack = isGzip(head) ? createGunzip({ finishFlush: constants.Z_SYNC_FLUSH }) : new PassThrough();
  const decode = new DecodeStream({ transportLayerEncodingLabel: 'utf-8' });
  // An error in any of the streams is thrown by the loop, so the callback has nothing to do.
  for await (const text of pipeline(createReadStream(path), unpack, decode, () => {})) yield Buffer.from(text);
}
