// The databases of the released formats.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ROOT, tempDir } from './cli.js';
import { put } from './session.js';

/** Returns the path of a fresh copy of a gzipped database in test/release. */
export const releasedDatabase = (name) =>
  put(join(tempDir(), 'old.db'), gunzipSync(readFileSync(join(ROOT, 'test/release', name))));

export const fixtureDatabase = (format) => releasedDatabase(`format-${format}.db.gz`);
