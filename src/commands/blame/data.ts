import { posix } from 'node:path';
import { isModelShell } from '../../analysis/rules/rule.js';
import type { Session } from '../../archive/lookup.js';
import { type Archive, NO_FILTER } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';
import { resolvePath } from '../../model/paths.js';
import { baseOf } from '../../model/pattern.js';
import type { CallChange, NoticeEntry } from '../session/entries.js';
import { isRelative, locate, type Seen } from './locate.js';

interface Blamed extends CallChange {
  session_id: string;
  project: string;
  agent_id: string | null;
  prompt_id: string | null;
  prompt: string | null;
  rewound: number | null;
  ts: string;
  tool: string;
  command: string | null;
  path: string;
  kind: string;
  scope: string;
  source_file: string;
  source_line: number;
}

/** A change that the recorder saw between turns. */
interface OutsideChange extends Seen {
  ts: string;
  session_id: string;
  change: string;
}

export type CallBrief = Pick<
  Blamed,
  'ts' | 'session_id' | 'project' | 'call_id' | 'tool' | 'command' | 'source_file' | 'source_line'
>;

const MOST_SIMILAR = 5;

export type BlameReport = ReturnType<typeof blameReport>;

/** Changes come first, newest first. After them come the guesses: calls that only may have changed the file. */
export function blameReport(archive: Archive, typed: string, cwd: string, limit: number) {
  const here = resolvePath(cwd, typed);
  // Whatever the path turns out to mean, it holds this name, so SQLite can leave out most changes.
  const name = isRelative(typed, cwd) && baseOf(here) === cwd ? '' : posix.basename(baseOf(here));
  const candidates = archive.query<Blamed>('blame', { path: name });
  const readFiles = () => archive.query<Seen>('blame-reads', { path: name });
  const outside = archive.query<OutsideChange>('blame-outside', { path: name });
  const located = locate(typed, cwd, [...candidates, ...outside], readFiles, worktreesOf(archive));

  const found = candidates.flatMap((change) => {
    const isNamed = located.names(change);
    if (!isNamed && !(change.target === 'pattern' && located.covers(change))) return [];
    // `rm -r old` removes every file in the folder, while `git stash` or a formatter changes only some.
    return { ...change, is_guess: change.evidence === 'possible' || (!isNamed && change.kind === 'tooling') };
  });
  const changes = found.filter((row) => !row.is_guess);
  const certainCalls = new Set(changes.map((row) => row.call_id));
  const guesses = found.filter((row) => !certainCalls.has(row.call_id));
  // A script that ran after the last known change may be why the file is as it is now.
  const unnamed = archive
    .query<CallBrief>('blame-unnamed', { after: changes[0]?.ts ?? null })
    .filter(({ project }) => located.isIn(project));
  return {
    path: located.inEveryProject ? typed : here,
    in_every_project: located.inEveryProject,
    rows: withMessages(archive, [...changes, ...guesses].slice(0, limit)),
    changed_outside: outside.filter(located.names),
    unnamed_since: unnamed,
    similar_paths: found.length === 0 ? similarPaths(candidates, name) : [],
    totals: {
      changes: changes.length,
      guesses: guesses.length,
      sessions: new Set(changes.map((row) => row.session_id)).size,
      through_bash: changes.filter((row) => isModelShell(row.tool)).length,
      by_pattern: changes.filter((row) => row.target === 'pattern').length,
    },
  };
}

/** Changed files that have `name` in theirs, for someone who remembers only a part of it, or the wrong folder. */
function similarPaths(changes: Blamed[], name: string): string[] {
  const fits = ({ path, target }: Blamed) =>
    name !== '' && target === 'file' && posix.basename(path).toLowerCase().includes(name.toLowerCase());
  return [...new Set(changes.filter(fits).map(({ path }) => path))].slice(0, MOST_SIMILAR);
}

function worktreesOf(archive: Archive): string[] {
  const sessions = archive.query<Session>('sessions', { ...NO_FILTER });
  return [
    ...new Set(sessions.filter(({ project, repository }) => project !== repository).map(({ project }) => project)),
  ];
}

/** Adds what the user typed between the prompt and the call, which may be what asked for it. */
function withMessages<Row extends Blamed>(archive: Archive, rows: Row[]) {
  const typed = [...new Set(rows.map((row) => row.session_id))]
    .flatMap((session) => archive.query<NoticeEntry>('session-notices', { session }))
    .filter((notice) => notice.kind === 'queued-message');
  const byPrompt = groupBy(typed, (message) => message.prompt_id);
  return rows.map((row) => {
    const earlier = (byPrompt.get(row.prompt_id) ?? []).filter((message) => message.ts <= row.ts);
    // CSV has its columns in this order, and scripts count on the older ones keeping their places.
    const { seen_by, moved_to, ...older } = row;
    return { ...older, seen_by, moved_to, messages: earlier.map((message) => message.detail ?? '') };
  });
}
