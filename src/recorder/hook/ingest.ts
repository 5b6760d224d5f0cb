// Keeps the archive current, so that nothing is lost to Claude Code's cleanup of old transcripts.
import { spawn, spawnSync } from 'node:child_process';
import { constants, homedir, setPriority } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { attempt } from '../../attempt.js';
import type { RecorderPlaces } from '../../sources/recorder/places.js';
import { findCcsleuth, noteIngest, readIngestNote } from '../background-ingest.js';
import { type Installation, type Installer, readInstallation } from '../installation.js';

const WHILE_WORKING_EVERY_MS = 60 * 60 * 1000;
/** The last session before a holiday must be read too. One run serves all of the sessions that end in this time. */
const AFTER_SESSION_MS = 60 * 1000;

export function startIngestIfDue(places: RecorderPlaces, event: string): void {
  if (!readInstallation(places)?.installer) return;
  const now = Date.now();
  const sinceLast = now - (readIngestNote(places).startsAt ?? 0);
  const hasEnded = event === 'SessionEnd';
  const wasClockSetBack = sinceLast < -AFTER_SESSION_MS;
  if (sinceLast < (hasEnded ? 0 : WHILE_WORKING_EVERY_MS) && !wasClockSetBack) return;

  const waitMs = hasEnded ? AFTER_SESSION_MS : 0;
  noteIngest(places, { startsAt: now + waitMs });
  const args = [process.argv[1] as string, places.data, '--ingest', String(waitMs)];
  // Windows does not let anyone remove a folder that a program is in.
  spawn(process.execPath, args, { cwd: homedir(), detached: true, stdio: 'ignore', windowsHide: true })
    .on('error', () => {})
    .unref();
}

/** Runs in a process that outlives both the hook and Claude Code. */
export async function runIngest(places: RecorderPlaces, waitMs: number): Promise<void> {
  attempt(() => setPriority(constants.priority.PRIORITY_LOW));
  await setTimeout(waitMs);
  const installation = readInstallation(places);
  if (!installation?.installer) return;
  const failure = ingest(installation, installation.installer);
  const wasUninstalled = !readInstallation(places);
  if (!wasUninstalled) noteIngest(places, failure ? { failure } : { failure, succeededAt: new Date().toISOString() });
}

/** Returns why it failed, if it did. */
function ingest({ configFolders }: Installation, installer: Installer): string | undefined {
  const main = findCcsleuth(installer);
  if (!main) return `ccsleuth is no longer at ${installer.main}`;
  // A project's settings can set any variable, so only those that a program needs in order to run are passed on.
  const { PATH, HOME, USERPROFILE, SYSTEMROOT, TMPDIR, TEMP } = process.env;
  const basics = { PATH, HOME, USERPROFILE, SYSTEMROOT, TMPDIR, TEMP };
  const { status, signal, stderr, error } = spawnSync(process.execPath, [main, 'ingest', '--quiet'], {
    env: { ...basics, ...installer.folders, CLAUDE_CONFIG_DIR: configFolders.join(',') },
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
    windowsHide: true,
  });
  if (status === 0) return undefined;
  // Node shows the place of a crash before its cause.
  const cause = /^\w*Error: .*/m.exec(stderr)?.[0] ?? stderr?.trim().split('\n')[0];
  return cause || error?.message || `it ended with ${status ?? signal}`;
}
