// Notices a rewind by any of its three signs, and writes it to the journal.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { findCodeRestore, restoredIn } from '../../analysis/recorder/code-restore.js';
import { type TimedChange, Timeline } from '../../analysis/recorder/timeline.js';
import type { PromptRef, RecordedRewind, Snapshot } from '../../sources/recorder/entries.js';
import { readJournalWithParents } from '../../sources/recorder/journal-file.js';
import { appendEntry, modifiedAt, stampFor } from '../store/files.js';
import { repositoryOf } from '../store/skip.js';
import type { Session } from './session.js';
import { dropFrom, type Fork, wasRewindTyped } from './transcript.js';

type NoticedRewind = Pick<RecordedRewind, 'sign' | 'snapshot' | 'target' | 'earliest' | 'restored'>;

/** Git writes its index within this of the files that it checks out. */
const GIT_MS = 1500;

export const timelineOf = ({ places, id }: Session): Timeline => new Timeline(readJournalWithParents(places, id), id);

/** The mod names the first record that the rewind took away, or none if it took them all. */
export function noteModRewind(session: Session, snapshot: Snapshot, targetId: string | null): void {
  const { state } = session;
  const target = targetId === null ? state.prompts[0] : state.prompts.find(({ promptId }) => promptId === targetId);
  if (!target) return;
  dropFrom(state, target);
  const timeline = timelineOf(session);
  const restored = restoredIn(timeline, timeline.placeOf(snapshot.id), target);
  note(session, { sign: 'mod', snapshot: snapshot.id, target, earliest: target, restored });
}

export function noteCodeRestore(session: Session, snapshot: Snapshot): void {
  if (snapshot.changes.length === 0) return;
  const timeline = timelineOf(session);
  const place = timeline.placeOf(snapshot.id);
  const restore = findCodeRestore(timeline, place, session.state.prompts);
  if (!restore) return;
  if (snapshot.trigger !== 'rewind' && !wasMenuLikely(session, timeline.at(place - 1), restore.restored)) return;
  note(session, {
    ...restore,
    sign: 'files',
    snapshot: snapshot.id,
    restored: restore.restored.map(({ path }) => path),
  });
}

/** Without the mod nothing says that the menu was open, and people put files back in other ways too. */
function wasMenuLikely({ id, state, configFolder }: Session, previous: Snapshot, restored: TimedChange[]): boolean {
  if (state.hasMod || !['turn-end', 'start', 'prompt'].includes(previous.trigger)) return false;
  if (wasRewindTyped(join(configFolder, 'history.jsonl'), id, previous.startedAt)) return true;
  const repository = repositoryOf(state.root);
  const gitIndexTime = repository === null ? 0 : modifiedAt(join(repository, '.git', 'index'));
  const isGitsWork = restored.some(({ at }) => gitIndexTime >= Date.parse(at) - GIT_MS);
  return !isGitsWork && restored.some(({ after }) => after !== null);
}

export function noteFork(session: Session, { target, ts }: Fork): void {
  const timeline = timelineOf(session);
  const place = timeline.firstFrom(ts);
  const snapshot = timeline.snapshots[place];
  // A fork from before the recorder was running is the reports' business.
  if (!snapshot || place === 0) return;
  // The files may have given it away a moment earlier, but only the fork names the target for certain.
  const guess = timeline.rewinds.find((rewind) => rewind.snapshot === snapshot.id);
  const restored = guess?.restored ?? restoredIn(timeline, place, target);
  note(session, { sign: 'fork', snapshot: snapshot.id, target, earliest: target, restored }, guess?.rewindId);
}

function note({ places, id, state }: Session, noticed: NoticedRewind, rewindId: string = randomUUID()): void {
  const ref = ({ promptId, ts }: PromptRef) => ({ promptId, ts });
  const [target, earliest] = [ref(noticed.target), ref(noticed.earliest)];
  appendEntry(places, { kind: 'rewind', ...stampFor(id), rewindId, ...noticed, target, earliest });
  const { shown = null, told = [] } = state.warning?.rewindId === rewindId ? state.warning : {};
  state.warning = { rewindId, shown, told, isDueOnScreen: true, isDueToModel: true };
}
