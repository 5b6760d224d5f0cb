// The bytes that the recorder kept. Where it saw everything, nothing has to be worked out.

import { isLinkState, mayFollow } from '../history/changes.js';
import type { History } from '../history/history.js';
import type { Change, State } from '../history/types.js';
import type { Content } from '../model/content.js';
import { ABSENT } from '../model/content.js';
import type { ProjectDisk } from '../sources/project/disk.js';
import { versionReader } from '../sources/recorder/contents.js';
import type { Snapshot } from '../sources/recorder/entries.js';
import type { RecorderPlaces } from '../sources/recorder/places.js';
import type { Step } from './solver/events.js';
import type { Version } from './text/version.js';
import { version } from './text/version.js';

/** Changes that follow each other with no other work in between, and are taken back as one. */
export interface Reversal {
  /** Null where the content is not known. */
  before: Version | null;
  after: Version | null;
  /** Null where it is not known. Both are left out if the changes keep the file's mode. */
  modes?: { before: boolean | null; after: boolean | null };
  /** All permission bits from before, which only the recorder knows. */
  permissions?: number;
  /** Empty if it comes from the recorder. */
  steps: Step[];
}

/** Which of a file's changes are taken back, and whether one of them may be someone else's. */
export interface Undoing {
  includes(change: Change): boolean;
  isInDoubt(change: Change): boolean;
}

const permissionsOf = (state: State) => (state && !isLinkState(state) ? state.mode & 0o777 : 0);

export const isExecutable = (state: State): boolean => (permissionsOf(state) & 0o100) !== 0;

export function recordedContents(
  places: RecorderPlaces,
  snapshots: Snapshot[],
  history: History,
  disk: ProjectDisk | null,
): RecordedContents {
  const ids = snapshots.flatMap(({ changes }) =>
    changes.flatMap(({ before, after }) => [before?.id ?? [], after?.id ?? []].flat()),
  );
  return new RecordedContents(history, versionReader(places.project(snapshots.at(-1)?.project ?? ''), ids, disk));
}

export class RecordedContents {
  /** `read` gives null for a content that was too large to keep, has expired or is damaged. */
  constructor(
    private readonly history: History,
    private readonly read: (blob: string, path: string) => Content | null,
  ) {}

  /** Null unless the recorder holds it. */
  contentOf(path: string, state: State): Content | null {
    if (!state) return ABSENT;
    const { blob } = this.history.namesOf(state);
    const content = blob === undefined ? null : this.read(blob, path);
    return content?.exists ? { ...content, isLink: isLinkState(state) } : null;
  }

  /** What the file held at that time. Null unless the recorder was watching, and holds that. */
  stateAt(path: string, at: string): { content: Content; state: State } | null {
    const changes = this.history.changesTo(path);
    if (!this.history.coverage.sawAll(path, { from: at, to: at }) || !changes.some(isRecorded)) return null;
    const next = changes.find((change) => mayFollow(change, at));
    const state = next ? next.before : (changes.at(-1) as Change).after;
    const content = this.contentOf(path, state);
    return content ? { content, state } : null;
  }

  /** Oldest first. Null unless the recorder saw all of the changes to take back, and still holds their contents. */
  reversalsOf(path: string, undoing: Undoing): Reversal[] | null {
    const changes = this.history.changesTo(path);
    const undone = changes.filter(undoing.includes);
    const [first, last] = [undone[0], undone.at(-1)];
    if (!first || !last || !this.history.coverage.sawAll(path, { from: first.at, to: last.at })) return null;
    const runs: Change[][] = [[]];
    for (const change of changes) {
      if (undoing.includes(change)) runs.at(-1)?.push(change);
      else runs.push([]);
    }
    const reversals = runs
      .filter((run) => run.length > 0)
      .map((run) => this.reversalOf(path, run, run.some(undoing.isInDoubt)));
    return reversals.every((reversal) => reversal !== null) ? reversals : null;
  }

  private reversalOf(path: string, run: Change[], isInDoubt: boolean): Reversal | null {
    const [first, last] = [run[0] as Change, run.at(-1) as Change];
    const [before, after] = [this.contentOf(path, first.before), this.contentOf(path, last.after)];
    if (!before || !after) return null;
    const [old, fresh] = [permissionsOf(first.before), permissionsOf(last.after)];
    return {
      before: version(before, 'recorder', ...(isInDoubt ? (['side-by-side'] as const) : [])),
      after: version(after, 'recorder'),
      modes: { before: isExecutable(first.before), after: isExecutable(last.after) },
      permissions: before.exists && !before.isLink && old !== fresh ? old : undefined,
      steps: [],
    };
  }
}

const isRecorded = ({ because }: Change) => because.some(({ source }) => source === 'snapshots');
