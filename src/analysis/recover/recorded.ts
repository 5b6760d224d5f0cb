// The steps that take changes back, where the recorder saw them. Nothing has to be worked out.
import type { Author } from '../recorder/authors.js';
import type { Reversal } from './undo.js';
import { ABSENT, type Content, isSame, version } from './version.js';

interface RecordedFile {
  mode: number;
  isLink: boolean;
  read(): Buffer | null;
}

export interface RecordedChange {
  at: string;
  by: Author;
  callId: string | null;
  /** Null where there was no file. */
  before: RecordedFile | null;
  after: RecordedFile | null;
}

const permissionsOf = (file: RecordedFile | null) => (file && !file.isLink ? file.mode & 0o777 : 0);

export const isExecutable = (file: RecordedFile | null): boolean => (permissionsOf(file) & 0o100) !== 0;

/** Null if the content was not kept, or has expired. */
export function recordedContent(file: RecordedFile | null): Content | null {
  if (!file) return ABSENT;
  const bytes = file.read();
  return bytes && { exists: true, bytes, isLink: file.isLink };
}

/** `changes` are all of one file's, in order. Null if content that is needed is gone. */
export function recordedReversals(
  changes: RecordedChange[],
  isUndone: (change: RecordedChange) => boolean,
): Reversal[] | null {
  const reversals: Reversal[] = [];
  for (const run of runsOf(withoutDetours(changes, isUndone), isUndone)) {
    const [old, fresh] = [(run[0] as RecordedChange).before, (run.at(-1) as RecordedChange).after];
    const [before, after] = [recordedContent(old), recordedContent(fresh)];
    if (!before || !after) return null;
    const doubts = run.some(({ by }) => by === 'unsure') ? (['side-by-side'] as const) : [];
    reversals.push({
      before: version(before, 'recorder', ...doubts),
      after: version(after, 'recorder'),
      modes: { before: isExecutable(old), after: isExecutable(fresh) },
      permissions: old && !old.isLink && permissionsOf(old) !== permissionsOf(fresh) ? permissionsOf(old) : undefined,
      changes: [],
    });
  }
  return reversals;
}

/** A restore cancels all that happened since the file last held what it puts back, whoever did it. */
function withoutDetours(changes: RecordedChange[], isUndone: (change: RecordedChange) => boolean): RecordedChange[] {
  const kept: RecordedChange[] = [];
  for (const change of changes.slice(Math.max(0, changes.findIndex(isUndone)))) {
    const isRestore = change.by === 'rewind' && isUndone(change);
    const start = isRestore ? kept.findIndex(({ before }) => isSameFile(before, change.after)) : -1;
    if (start < 0) kept.push(change);
    else kept.length = start;
  }
  return kept;
}

function isSameFile(a: RecordedFile | null, b: RecordedFile | null): boolean {
  const [one, other] = [recordedContent(a), recordedContent(b)];
  return one !== null && other !== null && isSame(one, other) && a?.mode === b?.mode;
}

function runsOf(changes: RecordedChange[], isUndone: (change: RecordedChange) => boolean): RecordedChange[][] {
  const runs: RecordedChange[][] = [[]];
  for (const change of changes) {
    if (isUndone(change)) runs.at(-1)?.push(change);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}
