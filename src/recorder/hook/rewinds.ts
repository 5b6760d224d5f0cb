// Notices a rewind by any of its three signs, and writes it to the journal.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { absolute } from '../../evidence/snapshots/journal.js';
import type { Change } from '../../history/types.js';
import type { Prompted } from '../../model/prompted.js';
import { findCodeRestore } from '../../rewinds/code-restore.js';
import type { RecordedRewind, Snapshot } from '../../sources/recorder/entries.js';
import { readJournal } from '../../sources/recorder/journal-file.js';
import { isSessionId } from '../../sources/recorder/places.js';
import { appendEntry, modifiedAt, stampFor } from '../store/files.js';
import { repositoryOf } from '../store/skip.js';
import { type HookState, type LivePrompt, readState } from '../store/state.js';
import { Recording } from './history.js';
import type { HookSession } from './session.js';
import { dropFrom, type TranscriptFork, wasRewindTyped } from './transcript.js';

type NoticedRewind = Pick<RecordedRewind, 'sign' | 'snapshot' | 'target' | 'earliest' | 'restored'>;

/** Git writes its index within this of the files that it checks out. */
const GIT_MS = 1500;

/** The mod names the first record that a rewind takes away, or none if it takes them all. */
export const promptNamed = ({ prompts }: HookState, targetId: string | null): LivePrompt | undefined =>
  targetId === null ? prompts[0] : prompts.find(({ promptId }) => promptId === targetId);

/** A fork's transcript is not written until its first prompt, but it can be rewound before that. */
export function inheritPrompts({ places, id, state }: HookSession): void {
  const parent = readJournal(places, id).find((entry) => entry.kind === 'snapshot')?.previousSession;
  if (!parent || !isSessionId(parent)) return;
  const { prompts, hasStopHook } = readState(places, parent, state.root);
  Object.assign(state, { prompts, hasStopHook });
}

export function noteModRewind(session: HookSession, snapshot: Snapshot, targetId: string | null): void {
  const { state } = session;
  const target = promptNamed(state, targetId);
  if (!target) return;
  dropFrom(state, target);
  const restored = restoredIn(new Recording(session), snapshot, target);
  note(session, { sign: 'mod', snapshot: snapshot.id, target, earliest: target, restored });
}

export function noteCodeRestore(session: HookSession, snapshot: Snapshot): void {
  if (snapshot.changes.length === 0) return;
  const recording = new Recording(session);
  const { journal, backups } = recording;
  const previous = journal.before(journal.placeOf(snapshot.id));
  const during = journal.spanOf({ snapshot: snapshot.id });
  const targets = () => session.state.prompts.filter(({ ts }) => ts < during.from);
  const restore =
    previous &&
    findCodeRestore(recording.history(), backups, { during, lastSeenAt: during.from, wasMenuOpened: true, targets });
  if (!restore || (snapshot.trigger !== 'rewind' && !wasMenuLikely(session, previous, restore.restored))) return;
  const restored = restore.restored.map(({ path }) => path as string);
  note(session, { ...restore, sign: 'files', snapshot: snapshot.id, restored });
}

/** The files that a known rewind changed. Others can change files at about the same time, so one sign is not enough. */
function restoredIn(recording: Recording, snapshot: Snapshot, target: Prompted): string[] {
  if (snapshot.changes.length === 0) return [];
  const history = recording.history();
  const backedUp = new Set(recording.backups.tracked(snapshot.startedAt));
  return snapshot.changes
    .map(({ path }) => absolute(snapshot, path))
    .filter((path) => {
      const isBack = history.isSame(history.stateAt(path, snapshot.startedAt), history.stateAt(path, target.ts));
      return [snapshot.trigger === 'rewind', backedUp.has(path), isBack].filter(Boolean).length >= 2;
    });
}

/** Without the mod nothing says that the menu was open, and people put files back in other ways too. */
function wasMenuLikely({ id, state, configFolder }: HookSession, previous: Snapshot, restored: Change[]): boolean {
  if (state.hasMod || !['turn-end', 'start', 'prompt', 'repair'].includes(previous.trigger)) return false;
  if (wasRewindTyped(join(configFolder, 'history.jsonl'), id, previous.startedAt)) return true;
  const repository = repositoryOf(state.root);
  const gitIndexTime = repository === null ? 0 : modifiedAt(join(repository, '.git', 'index'));
  const isGitsWork = restored.some(({ at }) => gitIndexTime >= Date.parse(at) - GIT_MS);
  return !isGitsWork && restored.some(({ after }) => after !== null);
}

export function noteFork(session: HookSession, { target, ts }: TranscriptFork): void {
  const recording = new Recording(session);
  const place = recording.journal.firstFrom(ts);
  const snapshot = recording.journal.snapshots[place];
  // A fork from before the recorder was running is the reports' business.
  if (!snapshot || place === 0) return;
  // The files may have given it away a moment earlier, but only the fork names the target for certain.
  const guess = recording.journal.rewinds.find((rewind) => rewind.snapshot === snapshot.id);
  const restored = guess?.restored ?? restoredIn(recording, snapshot, target);
  note(session, { sign: 'fork', snapshot: snapshot.id, target, earliest: target, restored }, guess?.rewindId);
}

function note({ places, id, state }: HookSession, noticed: NoticedRewind, rewindId: string = randomUUID()): void {
  const ref = ({ promptId, ts }: Prompted) => ({ promptId, ts });
  const [target, earliest] = [ref(noticed.target), ref(noticed.earliest)];
  appendEntry(places, { kind: 'rewind', ...stampFor(id), rewindId, ...noticed, target, earliest });
  const { shown = null, told = [] } = state.warning?.rewindId === rewindId ? state.warning : {};
  state.warning = { rewindId, shown, told, isDueOnScreen: true, isDueToModel: true };
}
