// The program that Claude Code runs at each event: `hook.cjs DATA_FOLDER`, with the event on stdin.
// It is built into one small file of its own, which the installer copies, so it must not import SQLite or a package.
import { readFileSync } from 'node:fs';
import { RecorderPlaces } from '../../sources/recorder/places.js';
import { object } from '../../sources/records/fields.js';
import { handleEvent } from './handle.js';
import { runDetached } from './record.js';

const [data = '', detachedRequest] = process.argv.slice(2);

// Git makes files in the store too.
process.umask(0o077);
try {
  const places = new RecorderPlaces(data);
  if (detachedRequest) {
    runDetached(places, JSON.parse(detachedRequest));
  } else {
    const output = handleEvent(places, object(JSON.parse(readFileSync(0, 'utf8'))));
    if (output) process.stdout.write(output);
  }
} catch {
  // Not even the gap could be written, as on a full disk. Claude Code would show any error at every call, and
  // reports treat a missing snapshot as a gap in any case.
}
