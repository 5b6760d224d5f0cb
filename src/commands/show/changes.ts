// The files that calls changed, each with its diff where that is known. Shared by `show` and the post-mortem.

import { caseOf, gather } from '../../archive/case.js';
import type { LiveHistory } from '../../archive/live.js';
import { LiveHistories } from '../../archive/live.js';
import type { Archive } from '../../archive/queries.js';
import { compareText, groupBy } from '../../collections.js';
import type { ListedChange } from '../../investigation/listed-changes.js';
import { changeLister, changeRow } from '../../investigation/listed-changes.js';
import { WORKTREE_REMOVAL } from '../../investigation/worktree-removals.js';
import { placesOf } from '../../invocation/places.js';
import { isWithin } from '../../model/paths.js';
import { pathIn } from '../../output/names.js';
import { type Block, diff, folded, list, type Page, text } from '../../output/page.js';
import { count, plural } from '../../output/words.js';
import { diffsOf, type FileDiff } from '../../recovery/diffs.js';
import { callsIncident } from '../../recovery/incident.js';
import { privacyTest } from '../../recovery/private-files.js';
import { certaintyOf, filesOf, verbOf, withMovesOnce } from '../timeline/change-words.js';
import type { CallChange, CallEntry } from '../timeline/entries.js';
import { BASIS_WORDS } from './basis-words.js';

interface ChangeWithDiff extends CallChange {
  /** The hunks of a unified diff. Null when the content is not known, and empty when it is not text or did not change. */
  diff: string | null;
  basis: FileDiff['basis'] | null;
  exact: boolean | null;
  withheld: boolean;
}

/** A file that no change names, but that lay in a folder or a glob that the call worked on. */
type FileWithin = Pick<FileDiff, 'path' | 'change' | 'diff' | 'basis' | 'exact' | 'withheld'>;

export type CallWithDiffs = Omit<CallEntry, 'changes'> & { changes: ChangeWithDiff[]; files_within: FileWithin[] };

/** The calls with their changes as they can be known now, which may be more than was known at ingest. */
export async function withDiffs(
  archive: Archive,
  sessionId: string,
  stored: CallEntry[],
  showsSecrets: boolean,
): Promise<CallWithDiffs[]> {
  const live = new LiveHistories(archive.db).of(sessionId);
  const changesOf = changeLister(live.investigation, live.history);
  const byId = new Map(live.investigation.calls.map((each) => [each.call.callId, each]));
  const calls = stored.map((call) => {
    const own = byId.get(call.call_id);
    return own ? { ...call, changes: asRows(call, changesOf(own)) } : call;
  });
  const changing = calls.filter((call) => call.changes.length > 0);
  const diffs =
    changing.length > 0 ? await callDiffs(archive, live, changing, showsSecrets) : new Map<string, FileDiff[]>();
  return calls.map((call) => {
    const files = diffs.get(call.call_id) ?? [];
    const byPath = new Map<string | null, FileDiff>(files.map((file) => [file.path, file]));
    const changes = call.changes.map((change) => {
      const { diff = null, basis = null, exact = null, withheld = false } = byPath.get(change.path) ?? {};
      return { ...change, diff, basis, exact, withheld };
    });
    const named = new Set(changes.map((change) => change.path));
    // Git still has the lines of a worktree that it removed.
    const worktrees = changes.flatMap(({ method, path }) => (method === WORKTREE_REMOVAL && path ? path : []));
    const isWorthShowing = ({ path }: FileDiff) => !named.has(path) && !worktrees.some((each) => isWithin(each, path));
    return { ...call, changes, files_within: files.filter(isWorthShowing) };
  });
}

/** `calls` are oldest first. `within` is the one file or folder that is asked about. */
export async function callDiffs(
  { db }: Archive,
  live: LiveHistory,
  calls: Pick<CallEntry, 'call_id' | 'ts'>[],
  showsSecrets: boolean,
  within?: string,
) {
  const { data, folders } = placesOf({});
  const incident = callsIncident(new Set(calls.map(({ call_id }) => call_id)), calls[0]?.ts ?? '');
  const evidenced = await gather(db, data, live, incident.since);
  return diffsOf(
    caseOf(evidenced, { ...incident, within }),
    showsSecrets ? () => false : privacyTest(evidenced.records, folders),
  );
}

/** In the order of `session-changes.sql`. */
function asRows({ call_id, ts }: CallEntry, changes: ListedChange[]): CallChange[] {
  const rows = changes
    .filter(({ scope }) => scope === 'project' || scope === 'outside')
    .map((change) => ({ call_id, ts, ...changeRow(change) }));
  return rows.sort(
    (a, b) =>
      Number(a.evidence === 'possible') - Number(b.evidence === 'possible') || compareText(a.path ?? '', b.path ?? ''),
  );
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

export function fileBlocks(
  sentence: string,
  file: { diff: string | null; basis: FileDiff['basis']; exact: boolean | null; withheld: boolean },
  limits: DiffLimits,
): Page {
  if (file.withheld)
    return [text(`${sentence} The file is private, and Claude never saw its lines. --show-secrets prints them.`)];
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
