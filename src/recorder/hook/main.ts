// The program that Claude Code runs at each event: `main.js DATA_FOLDER`, with the event on stdin.
// It is built into a folder of its own, which the installer copies, so it must not import SQLite. A part that only
// some events need is loaded with `await import()`, which gives it a file of its own.
import { readFileSync } from 'node:fs';
import { RecorderPlaces } from '../../sources/recorder/places.js';
import { object } from '../../sources/records/fields.js';
import { handleEvent } from './handle.js';
import { runDetached } from './record.js';

async function main([data = '', detachedRequest]: string[]): Promise<void> {
  // Git makes files in the store too.
  process.umask(0o077);
  const places = new RecorderPlaces(data);
  if (detachedRequest) return runDetached(places, JSON.parse(detachedRequest));
  const output = await handleEvent(places, object(JSON.parse(readFileSync(0, 'utf8'))));
  if (output) process.stdout.write(output);
}

main(process.argv.slice(2)).catch(() => {
  // Not even the gap could be written, as on a full disk. Claude Code would show any error at every call, and
  // reports treat a missing snapshot as a gap in any case.
});
