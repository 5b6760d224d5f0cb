// The hook has no database of its own, so it keeps the archive current by running the installed ccsleuth. This finds
// that program, and holds the note of how its last run went.
import { realpathSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../attempt.js';
import { findProgram } from '../sources/files/programs.js';
import type { RecorderPlaces } from '../sources/recorder/places.js';
import type { Installer } from './installation.js';
import { readJson, replaceFile } from './store/files.js';

interface IngestNote {
  /** When the latest run started or, if it is still waiting, will start. In milliseconds. */
  startsAt?: number;
  succeededAt?: string;
  /** Why the last run that ended failed. */
  failure?: string;
}

const noteFile = (places: RecorderPlaces) => join(places.store, 'background-ingest.json');

export const readIngestNote = (places: RecorderPlaces): IngestNote => readJson(noteFile(places)) ?? {};

export function noteIngest(places: RecorderPlaces, news: IngestNote): void {
  replaceFile(noteFile(places), JSON.stringify({ ...readIngestNote(places), ...news }));
}

export const clearIngestNote = (places: RecorderPlaces): void => rmSync(noteFile(places), { force: true });

/** The main file of the ccsleuth that installed the plugin or, once that has moved, of the one on the PATH. */
export const findCcsleuth = ({ main }: Installer): string | undefined => [main, ...onPath()].find(isTrusted);

function onPath(): string[] {
  // On Windows npm makes a script for each command, which only a shell can run, and keeps the package beside it.
  const script = process.platform === 'win32' ? findProgram('ccsleuth.cmd')?.file : undefined;
  if (script) return [join(dirname(script), 'node_modules', 'ccsleuth', 'dist', 'main.js')];
  const link = findProgram('ccsleuth')?.file;
  const target = link && realpathSync(link);
  return target?.endsWith('main.js') ? [target] : [];
}

/** Once a ccsleuth in a shared folder such as /tmp is gone, another user could put a program in its place. */
function isTrusted(file: string): boolean {
  const owner = attempt(() => statSync(file).uid);
  return owner === 0 || (typeof owner === 'number' && owner === process.getuid?.());
}
