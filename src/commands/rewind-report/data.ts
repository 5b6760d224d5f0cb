import { findById, lastIn } from '../../archive/lookup.js';
import { type Archive, NO_FILTER } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';
import { Failure } from '../../failure.js';
import type { FoundRewind, Hint } from '../../investigation/types.js';
import type { Certainty, Target } from '../../model/change.js';
import { paste } from '../../output/paste.js';
import { shortId } from '../../output/words.js';
import { type FileOutcome, OUTCOMES, type Reason } from '../../rewinds/file-result.js';
import type { CodeRestored } from '../../rewinds/restore.js';
import type { Verdict } from '../../rewinds/verdict.js';

export interface ListedRewind {
  rewind_id: string;
  session_id: string;
  project: string;
  ts: string;
  target_prompt_id: string;
  target_prompt: string | null;
  trace: FoundRewind['trace'];
  code_restored: CodeRestored;
  verdict: Verdict;
  reason: Reason | null;
  client_version: string | null;
  repaired: 0 | 1;
}

/** The word that reports show. A verdict stays what it was, but one that has been put right is no cause for alarm. */
export const standingOf = ({ verdict, repaired }: { verdict: Verdict; repaired?: 0 | 1 }) =>
  repaired ? 'repaired' : verdict;

interface PlacedHint extends Hint {
  session_id: string;
  project: string;
}

export interface RewindFileRow {
  path: string | null;
  target: Target;
  outcome: FileOutcome;
  reason: Reason | null;
  /** Null for a change from outside the session. */
  call_id: string | null;
}

export interface GitAction {
  call_id: string;
  git_action: 'commit' | 'push';
  git_command: string;
  evidence: Certainty;
}

export interface Remarks {
  assumptions: { call_id: string; assumption: string }[];
  git_actions: GitAction[];
}

/** A result with the call that explains it. */
export interface FileDetail extends RewindFileRow {
  ts: string | null;
  session_id: string | null;
  agent_id: string | null;
  tool: string | null;
  command: string | null;
  source_file: string | null;
  source_line: number | null;
}

export type RewindsReport = ReturnType<typeof rewindsReport>;
export type RewindDetail = ReturnType<typeof rewindDetail>;

export function countVerdicts(rows: { verdict: Verdict; repaired?: 0 | 1 }[]) {
  const count = (verdict: Verdict) => rows.filter((row) => standingOf(row) === verdict).length;
  return { unsafe: count('unsafe'), uncertain: count('uncertain'), safe: count('safe') };
}

export const countRewinds = (rows: ListedRewind[]) => ({
  rewinds: rows.length,
  ...countVerdicts(rows),
  repaired: rows.filter((row) => row.repaired).length,
});

function filesByRewind(archive: Archive, parameters = {}): (rewindId: string) => RewindFileRow[] {
  const files = groupBy(
    archive.query<RewindFileRow & { rewind_id: string }>('rewind-files', parameters),
    (file) => file.rewind_id,
  );
  return (rewindId) =>
    (files.get(rewindId) ?? [])
      .map(({ rewind_id: _, ...file }) => file)
      .sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome));
}

export function rewindsReport(archive: Archive, limit: number) {
  const all = archive.query<ListedRewind>('rewinds');
  const hints = archive.query<PlacedHint>('rewind-hints');
  const filesOf = filesByRewind(archive);
  return {
    rows: all.slice(0, limit).map((rewind) => ({ ...rewind, files: filesOf(rewind.rewind_id) })),
    totals: { ...countRewinds(all), hints: hints.length },
    hints,
    /** Of the newest session with a rewind. */
    recording: recordingOf(archive, all[0]?.session_id ?? '', null),
  };
}

export function findRewind(archive: Archive, typed: string, cwd: string): ListedRewind {
  const all = archive.query<ListedRewind>('rewinds');
  if (all.length === 0) {
    const [hint] = archive.query<PlacedHint>('rewind-hints');
    const opened = hint ? `, though there is a sign of one on ${archive.localDay(hint.ts)}` : '';
    const preview = paste`ccsleuth checkpoints ${hint ? shortId(hint.session_id) : 'last'}`;
    throw new Failure(
      `No rewind was found${opened}. Some leave no trace.\nWhat one would have left behind: \`${preview}\``,
    );
  }
  const describe = (rewind: ListedRewind) => `${archive.localDay(rewind.ts)}  ${standingOf(rewind)}`;
  return (
    (typed === 'last' && lastIn(all, cwd)) || findById('rewind', typed, all, (rewind) => rewind.rewind_id, describe)
  );
}

type CallOfFile = Omit<FileDetail, keyof RewindFileRow>;

/** A command that names thousands of files would otherwise be repeated in full for each of them. */
const MAX_REPEATED_LENGTH = 1_000_000;

/** Returns a function that adds its call to a file. A huge command is given for the first of its files only. */
export function callAdder(archive: Archive): (file: RewindFileRow) => FileDetail {
  const known = new Map<string | null, { call: CallOfFile; uses: number }>();
  return (file) => {
    const entry = known.get(file.call_id) ?? { call: callOf(archive, file.call_id), uses: 0 };
    known.set(file.call_id, entry);
    const repeatedLength = entry.uses * (entry.call.command?.length ?? 0);
    entry.uses += 1;
    return { ...file, ...entry.call, command: repeatedLength < MAX_REPEATED_LENGTH ? entry.call.command : null };
  };
}

const NO_CALL: CallOfFile = {
  ts: null,
  session_id: null,
  agent_id: null,
  tool: null,
  command: null,
  source_file: null,
  source_line: null,
};

/** There is none for a change from outside, or when the call's session was forgotten. */
function callOf(archive: Archive, callId: string | null): CallOfFile {
  const [call = NO_CALL] = archive.query<CallOfFile>('call', { call: callId });
  const { ts, session_id, agent_id, tool, command, source_file, source_line } = call;
  return { ts, session_id, agent_id, tool, command, source_file, source_line };
}

export function rewindDetail(archive: Archive, rewind: ListedRewind) {
  const only = { ...NO_FILTER, rewind: rewind.rewind_id };
  type Later = { path: string | null; later_changes: number; last_changed_at: string };
  const later = new Map(archive.query<Later>('built-on-rewinds', only).map((row) => [row.path, row]));
  const withCall = callAdder(archive);
  const rows = filesByRewind(
    archive,
    only,
  )(rewind.rewind_id).map((file) => ({
    ...withCall(file),
    later_changes: later.get(file.path)?.later_changes ?? 0,
    last_changed_at: later.get(file.path)?.last_changed_at ?? null,
  }));
  const later_hints = archive.query<PlacedHint>('rewind-hints', {
    ...NO_FILTER,
    since: rewind.ts,
    project: rewind.project,
  });
  const remarks: Remarks = {
    assumptions: archive.query('rewind-assumptions', only),
    git_actions: archive.query('rewind-git-actions', only),
  };
  const recording = recordingOf(archive, rewind.session_id, rewind.rewind_id);
  const earlier_rewinds = earlierUnsafeRewinds(archive, rewind, rows);
  return { ...rewind, rows, totals: countOutcomes(rows), ...remarks, recording, earlier_rewinds, later_hints };
}

/** The session's earlier rewinds that left something which this one does not list. That may still be on disk. */
function earlierUnsafeRewinds(archive: Archive, { session_id, ts }: ListedRewind, own: RewindFileRow[]) {
  const earlier = { ...NO_FILTER, session: session_id, until: ts };
  const filesOf = filesByRewind(archive, earlier);
  const listed = new Set(own.filter(({ outcome }) => outcome !== 'restored').map(({ path }) => path));
  return archive.query<ListedRewind>('rewinds', earlier).flatMap(({ rewind_id, repaired }) => {
    if (repaired) return [];
    const paths = filesOf(rewind_id)
      .filter(({ path, outcome }) => ['left-behind', 'partly-restored'].includes(outcome) && !listed.has(path))
      .map(({ path }) => path);
    return paths.length > 0 ? { rewind_id, paths } : [];
  });
}

/** `partial` when the recorder was on in the session, but did not see all of the rewind. */
export type RecorderCoverage = 'whole' | 'partial' | 'none';

export function recordingOf(archive: Archive, session: string, rewind: string | null): RecorderCoverage {
  return archive.query<{ recording: RecorderCoverage }>('recording', { session, rewind })[0]?.recording ?? 'none';
}

export const countOutcomes = (files: RewindFileRow[]) =>
  Object.fromEntries(
    OUTCOMES.map((outcome) => [outcome.replaceAll('-', '_'), files.filter((file) => file.outcome === outcome).length]),
  );
