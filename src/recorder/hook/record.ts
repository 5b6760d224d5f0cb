// Decides how a snapshot is taken, and turns every failure into a gap in the journal.
import { spawn } from 'node:child_process';
import type { Occasion, Snapshot } from '../../sources/recorder/entries.js';
import type { RecorderPlaces } from '../../sources/recorder/places.js';
import { isPruneDue, prune } from '../clean-up/prune.js';
import { appendGap } from '../store/files.js';
import { LARGE_PROJECT_FILES, PRUNE_AFTER_BYTES } from '../store/limits.js';
import { TooManyFiles } from '../store/scan.js';
import { readSummary } from '../store/sessions.js';
import { type ExtraSaving, Refused, type SnapshotRequest, TooMuchForHook, takeSnapshot } from '../store/snapshot.js';
import { readState, writeState } from '../store/state.js';
import type { HookSession } from './session.js';

/** In a large project Claude Code waits only for these. A rewind is rare, and its warning needs both sides. */
const ALWAYS_AWAITED = ['prompt', 'notification', 'before-call', 'dialog', 'rewind', 'repair'];

/** Null when no snapshot was taken here and now. */
export function record(
  { id, places, configFolder, state }: HookSession,
  occasion: Occasion,
  saving?: ExtraSaving,
): Snapshot | null {
  if (state.isRefused) return null;
  const request = { sessionId: id, root: state.root, configFolder, isFork: state.isFork, occasion, saving };
  const summary = readSummary(places.project(state.root), id);
  const isLarge = (summary?.files ?? 0) > LARGE_PROJECT_FILES;
  // A background command's start is noted in any case, or its writes would later be taken for the user's.
  // So is the call of an MCP tool, since no line of the journal has told of it.
  if (isLarge && occasion.call && !occasion.call.task && !occasion.call.isUnannounced) return null;
  if (occasion.trigger === 'start' || (isLarge && !ALWAYS_AWAITED.includes(occasion.trigger))) {
    startDetached(places, request);
    return null;
  }
  try {
    const snapshot = takeSnapshot(places, request, 'in-hook');
    const hasGrown = (summary?.bytesSincePrune ?? 0) > PRUNE_AFTER_BYTES;
    if (occasion.trigger === 'turn-end' && (hasGrown || isPruneDue(places))) startDetached(places, null);
    return snapshot;
  } catch (error) {
    appendGap(places, id, state.root, (error as Error).message);
    state.isRefused = isFinal(error);
    if (error instanceof TooMuchForHook)
      startDetached(places, { ...request, occasion: { ...occasion, trigger: 'catch-up' } });
    return null;
  }
}

const isFinal = (error: unknown) => error instanceof Refused || error instanceof TooManyFiles;

/** With no request it only prunes. The process outlives both the hook and Claude Code. */
function startDetached(places: RecorderPlaces, request: SnapshotRequest | null): void {
  const args = [process.argv[1] as string, places.data, JSON.stringify(request)];
  spawn(process.execPath, args, { detached: true, stdio: 'ignore', windowsHide: true })
    .on('error', () => {})
    .unref();
}

export function runDetached(places: RecorderPlaces, request: SnapshotRequest | null): void {
  if (!request) {
    prune(places);
    return;
  }
  const { sessionId, root } = request;
  try {
    takeSnapshot(places, request, 'detached');
  } catch (error) {
    appendGap(places, sessionId, root, (error as Error).message);
    if (isFinal(error)) writeState(places, sessionId, { ...readState(places, sessionId, root), isRefused: true });
  }
  const added = readSummary(places.project(root), sessionId)?.bytesSincePrune ?? 0;
  if (added > PRUNE_AFTER_BYTES || isPruneDue(places)) prune(places);
}
