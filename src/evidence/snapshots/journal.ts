// A session's snapshots as one chain, set against its prompts.
import { compareText, groupBy, indexAt } from '../../collections.js';
import type { Span } from '../../history/types.js';
import { wholePath } from '../../model/paths.js';
import type { Prompted } from '../../model/prompted.js';
import { earliest, later } from '../../model/time/bounds.js';
import type {
  AnnouncedCall,
  JournalEntry,
  RecordedRepair,
  RecordedRewind,
  Snapshot,
} from '../../sources/recorder/entries.js';

/** A prompt and its snapshot are no further apart than this, or Claude Code would have ended the hook. */
const HOOK_LIMIT_MS = 25_000;

export class Journal {
  /** In order of time. A fork's begin with those of the session that it was forked from. */
  readonly snapshots: Snapshot[];
  /** In order of time, each in its corrected form. */
  readonly rewinds: RecordedRewind[];
  /** What each call was about to do, by its id and in order of time. */
  readonly calls: Map<string, AnnouncedCall>;
  /** In order of time. */
  readonly repairs: RecordedRepair[];
  private readonly places: Map<string, number>;
  /** The prompts that had a snapshot, by its place. */
  private readonly promptsByPlace = new Map<number, Prompted>();
  /** The prompts that should have had one, by the place of the next. */
  private readonly missedPrompts = new Map<number, Prompted>();

  /** `prompts` are in order. No hook fires for a `!` command, so they leave those out. The hook has none. */
  constructor(
    entries: JournalEntry[],
    readonly sessionId: string,
    prompts?: Prompted[],
  ) {
    const ordered = entries.toSorted((a, b) => compareText(a.timestamp, b.timestamp) || compareText(a.id, b.id));
    this.snapshots = chainOf(
      ordered.filter((entry) => entry.kind === 'snapshot'),
      sessionId,
    );
    this.places = new Map(this.snapshots.map(({ id }, index) => [id, index]));
    const rewinds = ordered
      .filter((entry) => entry.kind === 'rewind')
      .filter(({ snapshot }) => this.places.has(snapshot));
    this.rewinds = [...new Map(rewinds.map((rewind) => [rewind.rewindId, rewind])).values()];
    const sessions = new Set([sessionId, ...this.snapshots.map((snapshot) => snapshot.sessionId)]);
    this.repairs = ordered.filter((entry) => entry.kind === 'repair').filter((entry) => sessions.has(entry.sessionId));

    // The session that this one was forked from may have gone on since.
    const lastSeen = new Map(this.snapshots.map((snapshot) => [snapshot.sessionId, snapshot.timestamp]));
    const calls = ordered
      .filter((entry) => entry.kind === 'call')
      .filter((line) => line.sessionId === sessionId || line.timestamp <= (lastSeen.get(line.sessionId) ?? ''));
    this.calls = new Map(calls.map((line) => [line.call, line]));

    const known = prompts ?? this.rewinds.map(({ target }) => target).sort((a, b) => compareText(a.ts, b.ts));
    const unmatched = new Set(known);
    for (const [place, { trigger, startedAt }] of this.snapshots.entries()) {
      const prompt = trigger === 'prompt' ? nearest(known, startedAt) : undefined;
      if (prompt && unmatched.delete(prompt)) this.promptsByPlace.set(place, prompt);
    }
    for (const prompt of prompts ? unmatched : []) this.missedPrompts.set(this.firstFrom(prompt.ts), prompt);
  }

  at(place: number): Snapshot {
    return this.snapshots[place] as Snapshot;
  }

  placeOf(snapshotId: string): number {
    return this.places.get(snapshotId) ?? -1;
  }

  /** The place of the first snapshot that began then or later, or the number of snapshots. */
  firstFrom(ts: string): number {
    return indexAt(this.snapshots, ({ startedAt }) => startedAt, ts);
  }

  /** The snapshot that this one was compared with. Undefined if the changes between the two are not known. */
  before(place: number): Snapshot | undefined {
    const previous = this.snapshots[place - 1];
    return previous?.id === this.at(place).previous ? previous : undefined;
  }

  /** Claude Code does nothing for a prompt until its snapshot is taken, so that stands for the moment before the prompt. */
  timeOf(place: number): string {
    const [prompt, { startedAt }] = [this.promptsByPlace.get(place), this.at(place)];
    const previous = this.snapshots[place - 1]?.startedAt ?? '';
    return prompt && previous < prompt.ts && prompt.ts <= startedAt ? later(prompt.ts, -1) : startedAt;
  }

  /** The time between the two snapshots around the rewind. */
  spanOf({ snapshot }: Pick<RecordedRewind, 'snapshot'>): Span {
    const place = this.placeOf(snapshot);
    const to = this.timeOf(place);
    return { from: place > 0 ? earliest(later(this.timeOf(place - 1), 1), to) : to, to };
  }

  /** A prompt since the snapshot before that had none of its own. */
  promptMissedBefore(place: number): Prompted | undefined {
    return this.missedPrompts.get(place);
  }
}

export const absolute = ({ project }: Snapshot, path: string): string => wholePath(project, path);

function nearest(prompts: Prompted[], ts: string): Prompted | undefined {
  const distance = (prompt: Prompted) => Math.abs(Date.parse(prompt.ts) - Date.parse(ts));
  const next = indexAt(prompts, (prompt) => prompt.ts, ts);
  const [before, after] = [prompts[next - 1], prompts[next]];
  // The hook starts after the prompt is stamped, and a busy machine can delay it until the next prompt is near.
  const prompt = before && (!after || distance(before) <= 4 * distance(after)) ? before : after;
  return prompt && distance(prompt) <= HOOK_LIMIT_MS ? prompt : undefined;
}

function chainOf(snapshots: Snapshot[], sessionId: string): Snapshot[] {
  const bySession = groupBy(snapshots, (snapshot) => snapshot.sessionId);
  let chain = bySession.get(sessionId) ?? [];
  bySession.delete(sessionId);
  for (let first = chain[0]; first?.previousSession; first = chain[0]) {
    const parents = bySession.get(first.previousSession) ?? [];
    bySession.delete(first.previousSession);
    const { previous } = first;
    const inherited = parents.slice(0, parents.findIndex(({ id }) => id === previous) + 1);
    if (inherited.length === 0) break;
    chain = inherited.concat(chain);
  }
  return chain;
}
