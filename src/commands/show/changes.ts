// The files that calls changed, each with its diff where that is known. Shared by `show` and the post-mortem.
import type { Archive } from '../../archive/queries.js';
import { type Block, diff, folded, type Page, text } from '../../output/page.js';
import { count, plural } from '../../output/words.js';
import { callDiffs, type FileDiff } from '../recover/call-diffs.js';
import { BASIS_WORDS } from '../recover/wording.js';
import { checkpointWords, filesOf, verbOf } from '../session/call-words.js';
import type { CallChange, CallEntry } from '../session/entries.js';

export interface ChangeWithDiff extends CallChange {
  /** The hunks of a unified diff. Null when the content is not known, and empty when it is not text or did not change. */
  diff: string | null;
  basis: FileDiff['basis'] | null;
  exact: boolean | null;
}

export type CallWithDiffs = Omit<CallEntry, 'changes'> & { changes: ChangeWithDiff[] };

export async function withDiffs(archive: Archive, sessionId: string, calls: CallEntry[]): Promise<CallWithDiffs[]> {
  const ids = calls.filter((call) => call.changes.length > 0).map((call) => call.call_id);
  const diffs = ids.length > 0 ? await callDiffs(archive, sessionId, ids) : new Map<string, FileDiff[]>();
  return calls.map((call) => {
    const byPath = new Map<string | null, FileDiff>(diffs.get(call.call_id)?.map((file) => [file.path, file]));
    const changes = call.changes.map((change) => {
      const file = byPath.get(change.path);
      return { ...change, diff: file?.diff ?? null, basis: file?.basis ?? null, exact: file?.exact ?? null };
    });
    return { ...call, changes };
  });
}

export interface DiffLimits {
  files: number;
  lines: number;
  /** A longer diff opens on a click. */
  unfoldedLines: number;
  /** A sentence that says how to see what is left out. */
  howToSeeAll: string;
}

const EVIDENCE: Record<string, string> = {
  observed: 'seen to happen',
  inferred: 'the command says so',
  possible: 'not confirmed',
};

export function changeBlocks(project: string, changes: ChangeWithDiff[], limits: DiffLimits): Page {
  const leftOut = changes.length - limits.files;
  return [
    ...changes
      .slice(0, limits.files)
      .flatMap((change) => [text(changeSentence(project, change)), ...diffBlocks(change.diff, limits)]),
    leftOut > 0 && text(`It changed ${plural(leftOut, 'more file')}. ${limits.howToSeeAll}`),
  ];
}

function changeSentence(project: string, change: ChangeWithDiff): string {
  const { evidence, restorable, target, basis } = change;
  const what = `It ${verbOf(change)} ${filesOf(project, change)} (${EVIDENCE[evidence]}; ${checkpointWords(restorable)}).`;
  if (basis === null) return target === 'file' ? `${what} No diff is known.` : what;
  return change.diff ? `${what} The diff is from ${BASIS_WORDS[basis]}.` : `${what} No line of text changed.`;
}

function diffBlocks(hunks: string | null, { lines: most, unfoldedLines, howToSeeAll }: DiffLimits): Page {
  if (!hunks) return [];
  const lines = hunks.trimEnd().split('\n');
  const blocks: Block[] = [diff(lines.slice(0, most).join('\n'))];
  if (lines.length > most) blocks.push(text(`The diff has ${count(lines.length)} lines. ${howToSeeAll}`));
  return lines.length > unfoldedLines ? [folded(`The diff (${plural(lines.length, 'line')})`, blocks)] : blocks;
}
