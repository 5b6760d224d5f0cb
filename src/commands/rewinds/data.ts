import type { CodeRestored } from '../../analysis/rewind/aftermath.js';
import { type FileOutcome, OUTCOMES, type Reason, type Verdict } from '../../analysis/rewind/judge.js';
import { findById, lastIn } from '../../archive/lookup.js';
import { type Archive, NO_FILTER } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';
import { Failure } from '../../failure.js';
import type { Target } from '../../model/change.js';

export interface Rewind {
  rewind_id: string;
  session_id: string;
  project: string;
  ts: string;
  target_prompt_id: string;
  target_prompt: string | null;
  trace: 'fork' | 'backups';
  code_restored: CodeRestored;
  verdict: Verdict;
  reason: Reason | null;
  client_version: string | null;
}

interface Hint {
  session_id: string;
  project: string;
  ts: string;
}

export interface FileRow {
  path: string | null;
  target: Target;
  outcome: FileOutcome;
  reason: Reason | null;
  call_id: string;
}

/** The name under which `recover` imports it. */
export type FileFate = FileRow;

/** A result with the call that explains it. */
export interface FileDetail extends FileRow {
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

export function countVerdicts(rows: { verdict: Verdict }[]) {
  const count = (verdict: Verdict) => rows.filter((row) => row.verdict === verdict).length;
  return { unsafe: count('unsafe'), uncertain: count('uncertain'), safe: count('safe') };
}

function filesByRewind(archive: Archive, parameters = {}): (rewindId: string) => FileRow[] {
  const files = groupBy(
    archive.query<FileRow & { rewind_id: string }>('rewind-files', parameters),
    (file) => file.rewind_id,
  );
  return (rewindId) =>
    (files.get(rewindId) ?? [])
      .map(({ rewind_id: _, ...file }) => file)
      .sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome));
}

export function rewindsReport(archive: Archive, limit: number) {
  const all = archive.query<Rewind>('rewinds');
  const hints = archive.query<Hint>('rewind-hints');
  const filesOf = filesByRewind(archive);
  return {
    rows: all.slice(0, limit).map((rewind) => ({ ...rewind, files: filesOf(rewind.rewind_id) })),
    totals: { rewinds: all.length, ...countVerdicts(all), hints: hints.length },
    hints,
  };
}

export function findRewind(archive: Archive, typed: string, cwd: string): Rewind {
  const all = archive.query<Rewind>('rewinds');
  if (all.length === 0) {
    const [hint] = archive.query<Hint>('rewind-hints');
    const opened = hint ? `, though the menu was opened on ${archive.localDay(hint.ts)}` : '';
    const preview = `ccsleuth checkpoints ${hint?.session_id.slice(0, 8) ?? 'last'}`;
    throw new Failure(
      `No rewind was found${opened}. Some leave no trace.\nWhat one would have left behind: \`${preview}\``,
    );
  }
  const describe = (rewind: Rewind) => `${archive.localDay(rewind.ts)}  ${rewind.verdict}`;
  return (
    (typed === 'last' && lastIn(all, cwd)) || findById('rewind', typed, all, (rewind) => rewind.rewind_id, describe)
  );
}

export function withCall(archive: Archive, file: FileRow): FileDetail {
  // The call is missing when its session was forgotten.
  const [call] = archive.query<FileDetail>('call', { call: file.call_id });
  const {
    ts = null,
    session_id = null,
    agent_id = null,
    tool = null,
    command = null,
    source_file = null,
    source_line = null,
  } = call ?? {};
  return { ...file, ts, session_id, agent_id, tool, command, source_file, source_line };
}

export function rewindDetail(archive: Archive, rewind: Rewind) {
  const only = { ...NO_FILTER, rewind: rewind.rewind_id };
  type Later = { path: string | null; later_changes: number; last_changed_at: string };
  const later = new Map(archive.query<Later>('built-on-rewinds', only).map((row) => [row.path, row]));
  const rows = filesByRewind(
    archive,
    only,
  )(rewind.rewind_id).map((file) => ({
    ...withCall(archive, file),
    later_changes: later.get(file.path)?.later_changes ?? 0,
    last_changed_at: later.get(file.path)?.last_changed_at ?? null,
  }));
  const later_hints = archive.query<Hint>('rewind-hints', { ...NO_FILTER, since: rewind.ts, project: rewind.project });
  return { ...rewind, rows, totals: countOutcomes(rows), later_hints };
}

export const countOutcomes = (files: FileRow[]) =>
  Object.fromEntries(
    OUTCOMES.map((outcome) => [outcome.replaceAll('-', '_'), files.filter((file) => file.outcome === outcome).length]),
  );
