// The databases of the released formats.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ROOT, tempDir } from './cli.js';
import { put } from './session.js';

/** Returns the path of a fresh copy. */
export const fixtureDatabase = (format) =>
  put(join(tempDir(), 'old.db'), gunzipSync(readFileSync(join(ROOT, `test/release/format-${format}.db.gz`))));
