// The files that calls changed, each with its diff where that is known. Shared by `show` and the post-mortem.
import type { Archive } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';
import { pathIn } from '../../output/names.js';
import { type Block, diff, folded, list, type Page, text } from '../../output/page.js';
import { count, plural } from '../../output/words.js';
import { callDiffs, type FileDiff } from '../recover/call-diffs.js';
import { BASIS_WORDS } from '../recover/wording.js';
import { certaintyOf, filesOf, verbOf, withMovesOnce } from '../session/change-words.js';
import type { CallChange, CallEntry } from '../session/entries.js';

interface ChangeWithDiff extends CallChange {
  /** The hunks of a unified diff. Null when the content is not known, and empty when it is not text or did not change. */
  diff: string | null;
  basis: FileDiff['basis'] | null;
  exact: boolean | null;
}

/** A file that no change names, but that lay in a folder or a glob that the call worked on. */
type FileWithin = Pick<FileDiff, 'path' | 'change' | 'diff' | 'basis' | 'exact'>;

export type CallWithDiffs = Omit<CallEntry, 'changes'> & { changes: ChangeWithDiff[]; files_within: FileWithin[] };

export async function withDiffs(archive: Archive, sessionId: string, calls: CallEntry[]): Promise<CallWithDiffs[]> {
  const ids = calls.filter((call) => call.changes.length > 0).map((call) => call.call_id);
  const diffs = ids.length > 0 ? await callDiffs(archive, sessionId, ids) : new Map<string, FileDiff[]>();
  return calls.map((call) => {
    const files = diffs.get(call.call_id) ?? [];
    const byPath = new Map<string | null, FileDiff>(files.map((file) => [file.path, file]));
    const changes = call.changes.map((change) => {
      const file = byPath.get(change.path);
      return { ...change, diff: file?.diff ?? null, basis: file?.basis ?? null, exact: file?.exact ?? null };
    });
    const named = new Set(changes.map((change) => change.path));
    return { ...call, changes, files_within: files.filter((file) => !named.has(file.path)) };
  });
}

interface DiffLimits {
  files: number;
  lines: number;
  /** A longer diff opens on a click. */
  unfoldedLines: number;
  /** A sentence that says how to see what is left out. */
  howToSeeAll: string;
}

export function changeBlocks(
  project: string,
  call: Pick<CallWithDiffs, 'changes' | 'files_within'>,
  limits: DiffLimits,
): Page {
  // The diff of a file that was moved away would read as if its lines were lost.
  const changes = call.changes
    .slice(0, limits.files)
    .map((change) => (change.moved_to === null ? change : { ...change, basis: null }));
  const within = call.files_within.slice(0, limits.files - changes.length);
  const leftOut = call.changes.length + call.files_within.length - limits.files;
  return [
    ...withoutDiffBlocks(
      project,
      changes.filter((change) => change.basis === null),
    ),
    ...changes.flatMap(({ basis, ...change }) => {
      const sentence = `It ${verbOf(change)} ${filesOf(project, change)} (${certaintyOf(change)}).`;
      return basis === null ? [] : fileBlocks(sentence, { ...change, basis }, limits);
    }),
    ...within.flatMap((file) =>
      fileBlocks(
        `That ${file.change === 'mode' ? 'changed' : file.change} ${pathIn(project, file.path)}.`,
        file,
        limits,
      ),
    ),
    leftOut > 0 && text(`It changed ${plural(leftOut, 'more file')}. ${limits.howToSeeAll}`),
  ];
}

/** Files of which the same is known share a sentence. */
function withoutDiffBlocks(project: string, changes: CallChange[]): Page {
  const alike = groupBy(
    withMovesOnce(changes),
    (change) => `${verbOf(change)} ${certaintyOf(change)} ${change.target}`,
  );
  return [...alike.values()].flatMap((group) => {
    const first = group[0] as CallChange;
    const names = group.map((change) => filesOf(project, change));
    const files = names.length === 1 ? names[0] : `these ${count(names.length)}`;
    const noDiff = first.target === 'file' && first.moved_to === null ? ' No diff is known.' : '';
    return [text(`It ${verbOf(first)} ${files} (${certaintyOf(first)}).${noDiff}`), names.length > 1 && list(names)];
  });
}

function fileBlocks(
  sentence: string,
  file: { diff: string | null; basis: FileDiff['basis']; exact: boolean | null },
  limits: DiffLimits,
): Page {
  if (!file.diff) return [text(`${sentence} There is no line of text to show.`)];
  const source = `These lines come from ${BASIS_WORDS[file.basis]}${file.exact ? '' : ', and may not be exact'}:`;
  return [text(`${sentence} ${source}`), ...diffBlocks(file.diff, limits)];
}

function diffBlocks(hunks: string, { lines: most, unfoldedLines, howToSeeAll }: DiffLimits): Page {
  const lines = hunks.trimEnd().split('\n');
  const blocks: Block[] = [diff(lines.slice(0, most).join('\n'))];
  if (lines.length > most) blocks.push(text(`The diff has ${count(lines.length)} lines. ${howToSeeAll}`));
  return lines.length > unfoldedLines ? [folded(`The diff (${plural(lines.length, 'line')})`, blocks)] : blocks;
}
