import { posix } from 'node:path';
import { isModelShell } from '../../analysis/rules/rule.js';
import type { LiveHistories } from '../../archive/live.js';
import { liveChanges, sessionsAtLastWrite } from '../../archive/live-changes.js';
import { type Located, locate, nameIn, type Seen, sieveFor } from '../../archive/locate.js';
import type { Archive } from '../../archive/queries.js';
import { compareText, groupBy } from '../../collections.js';
import { folded } from '../../model/paths.js';
import { pathspecMatcherOf } from '../../model/pattern.js';
import { END_OF_TIME } from '../../model/time/bounds.js';
import type { FileDiff } from '../../recovery/diffs.js';
import { EDIT_TOOLS } from '../../sources/claude/tools.js';
import type { CallChange, NoticeEntry } from '../timeline/entries.js';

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
  check_result: string | null;
  path: string;
  kind: string;
  scope: string;
  reaches_all: number | null;
  source_file: string;
  source_line: number;
}

/** A change that no call made. */
interface OutsideChange extends Seen {
  ts: string;
  session_id: string;
  change: string;
}

interface Known {
  candidates: Blamed[];
  outside: OutsideChange[];
}

export type CallBrief = Pick<
  Blamed,
  'ts' | 'session_id' | 'project' | 'call_id' | 'tool' | 'command' | 'check_result' | 'source_file' | 'source_line'
>;

const MOST_SIMILAR = 5;
const MOST_FILES_LOOKED_AT = 20;

export type BlameReport = ReturnType<typeof blameReport>['report'];

export interface BlameRow extends Blamed {
  is_guess: boolean;
  messages: string[];
  /** With --patch. Null for a change that was not looked into. */
  diffs?: FileDiff[] | null;
}

/** Changes come first, newest first. After them come the guesses: calls that only may have changed the file. */
export function blameReport(archive: Archive, histories: LiveHistories, typed: string, cwd: string, limit: number) {
  const sieve = sieveFor(typed, cwd);
  const stored = {
    candidates: archive.query<Blamed>('blame', { path: sieve }),
    outside: archive.query<OutsideChange>('blame-outside', { path: sieve }),
  };
  const locateAmong = ({ candidates, outside }: Known) => locate(archive, typed, cwd, [...candidates, ...outside]);
  const first = locateAmong(stored);
  const known = asKnownNow(archive, histories, stored, first, sieve);
  const located = known === stored ? first : locateAmong(known);

  // A call's change to the file itself says more than its change to the folder around it.
  const naming = new Set(
    known.candidates.flatMap((each) => (each.evidence !== 'possible' && located.names(each) ? each.call_id : [])),
  );
  const found = known.candidates.flatMap((change) => {
    const isNamed = located.names(change);
    if (!isNamed && (change.target !== 'pattern' || naming.has(change.call_id) || !located.covers(change))) return [];
    return { ...change, is_guess: change.evidence === 'possible' || !(isNamed || change.reaches_all) };
  });
  const changes = found.filter((row) => !row.is_guess);
  const certainCalls = new Set(changes.map((row) => row.call_id));
  const guesses = found.filter((row) => !certainCalls.has(row.call_id));
  const report = {
    path: located.inEveryProject ? typed : located.absolute,
    in_every_project: located.inEveryProject,
    rows: withMessages(archive, [...changes, ...guesses].slice(0, limit)),
    changed_outside: known.outside.filter(located.names),
    unnamed_since: leadsSince(archive, located, changes[0]),
    similar_paths: found.length === 0 ? similarPaths(known.candidates, nameIn(typed, cwd)) : [],
    totals: {
      changes: changes.length,
      guesses: guesses.length,
      sessions: new Set(changes.map((row) => row.session_id)).size,
      through_bash: changes.filter((row) => isModelShell(row.tool)).length,
      by_pattern: changes.filter((row) => row.target === 'pattern').length,
    },
  };
  return { report, located };
}

/** A script that ran after the last known change may be why the file is as it is now. */
function leadsSince(archive: Archive, located: Located, newest: Blamed | undefined): CallBrief[] {
  const unnamed = (outside: number) =>
    archive.query<CallBrief>('blame-unnamed', { after: newest?.ts ?? null, outside });
  // A removal such as `rm -r "$XDG_DATA_HOME/x"` could be anywhere, so it is offered only for want of anything better.
  const removals = newest || located.inEveryProject ? [] : unnamed(1).filter(({ project }) => !located.isIn(project));
  return [...unnamed(0).filter(({ project }) => located.isIn(project)), ...removals].sort((a, b) =>
    compareText(b.ts, a.ts),
  );
}

/** Looks again at the sessions in which the disk, or another session's records, may tell more of the files. */
function asKnownNow(archive: Archive, histories: LiveHistories, stored: Known, located: Located, sieve: string): Known {
  const named = stored.candidates.filter(located.names);
  const isHere = pathspecMatcherOf(located.absolute);
  const elsewhere = named.map(({ path }) => path).filter((path) => !isHere(path));
  const onlySeen = named.filter(({ known_from, tool }) => !known_from.includes('command') && !EDIT_TOOLS.has(tool));
  const atWork = sessionsAtLastWrite(archive, [located.absolute, ...new Set(elsewhere.slice(0, MOST_FILES_LOOKED_AT))]);
  const live = liveChanges(histories, [...atWork, ...onlySeen.map(({ session_id }) => session_id)]);
  if (live.sessions.length === 0) return stored;
  const byCalls = live.byCalls.filter(
    ({ path, target }) => target === 'pattern' || path?.toLowerCase().includes(sieve.toLowerCase()),
  );
  const { since, until } = archive.filter;
  const outside = [
    ...stored.outside.filter(({ session_id }) => !live.sessions.includes(session_id)),
    ...live.outside.filter(({ ts }) => ts >= (since ?? '') && ts < (until ?? END_OF_TIME)),
  ];
  return {
    candidates: archive.query<Blamed>('blame', {
      path: sieve,
      sessions: JSON.stringify(live.sessions),
      live: JSON.stringify(byCalls),
    }),
    outside: outside.sort((a, b) => compareText(b.ts, a.ts)),
  };
}

/** Changed files that have `name` in theirs, for someone who remembers only a part of it, or the wrong folder. */
function similarPaths(changes: Blamed[], name: string): string[] {
  const fits = ({ path, target }: Blamed) =>
    name !== '' && target === 'file' && folded(posix.basename(path)).includes(folded(name));
  return [...new Set(changes.filter(fits).map(({ path }) => path))].slice(0, MOST_SIMILAR);
}

/** Adds what the user typed between the prompt and the call, which may be what asked for it. */
function withMessages(archive: Archive, rows: Omit<BlameRow, 'messages'>[]): BlameRow[] {
  const typed = [...new Set(rows.map((row) => row.session_id))]
    .flatMap((session) => archive.query<NoticeEntry>('session-notices', { session }))
    .filter(({ kind }) => kind === 'queued-message' || kind === 'side-command');
  const byPrompt = groupBy(typed, (message) => message.prompt_id);
  return rows.map((row) => {
    const earlier = (byPrompt.get(row.prompt_id) ?? []).filter((message) => message.ts <= row.ts);
    return { ...row, messages: earlier.map((message) => message.detail ?? '') };
  });
}
