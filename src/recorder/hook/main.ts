// The program that Claude Code runs at each event: `main.js DATA_FOLDER`, with the event on stdin.
// It is built into a folder of its own, which the installer copies, so it must not import SQLite. A part that only
// some events need is loaded with `await import()`, which gives it a file of its own.
import { readFileSync } from 'node:fs';
import { RecorderPlaces } from '../../sources/recorder/places.js';
import { object } from '../../sources/records/fields.js';
import { handleEvent } from './handle.js';
import { runDetached } from './record.js';

/** At these the archive may be due for an update. */
const PAUSES = ['SessionStart', 'Stop', 'SessionEnd'];

const ingest = () => import('./ingest.js');

/** The hook starts itself with a `job` for work that Claude Code should not wait for. */
async function main([data = '', job, waitMs]: string[]): Promise<void> {
  // Git makes files in the store too.
  process.umask(0o077);
  const places = new RecorderPlaces(data);
  if (job === '--ingest') return (await ingest()).runIngest(places, Number(waitMs));
  if (job) return runDetached(places, JSON.parse(job));
  const payload = object(JSON.parse(readFileSync(0, 'utf8')));
  const output = await handleEvent(places, payload);
  if (output) process.stdout.write(output);
  const event = String(payload.hook_event_name);
  if (PAUSES.includes(event)) (await ingest()).startIngestIfDue(places, event);
}

main(process.argv.slice(2)).catch(() => {
  // Not even the gap could be written, as on a full disk. Claude Code would show any error at every call, and
  // reports treat a missing snapshot as a gap in any case.
});
