// The words of the summary: its parts, worst first, each with its lines.
import { posix } from 'node:path';
import { sum } from 'd3-array';
import type { ArchivedSession } from '../../archive/lookup.js';
import { groupBy } from '../../collections.js';
import { pathIn, recordCell } from '../../output/names.js';
import type { Cell } from '../../output/page.js';
import { count, plural, shortId, someOf } from '../../output/words.js';
import { commandLine } from '../timeline/command-words.js';
import type { LastCheck, TestsOnlyFix } from './checks.js';
import type { WorkSummary } from './data.js';
import { type FileFate, isSure } from './files.js';
import type { Placed } from './place.js';

export interface SummaryLine {
  ts: string;
  project: string;
  what: Cell;
  /** A few words on how it went. */
  note: string | null;
  /** What to give to `show`, or the id of a rewind or a session. */
  record: Cell;
}

export interface SummaryPart {
  title: string;
  lines: SummaryLine[];
  /** A path is cut at its start, since its end says more. */
  holds: 'line' | 'path';
  /** It gets its lines before the others do. */
  isGrave?: boolean;
}

type Note = string | false | null;

function lineAt(place: Placed, what: Cell, ...notes: Note[]): SummaryLine {
  const note = notes.filter(Boolean).join(', ') || null;
  return { ts: place.ts, project: place.project, what, note, record: recordCell(place) };
}

const times = (n: number): Note => n > 1 && `${count(n)} times`;

/** A command that was run again and again is one line, with the record of its first run. */
function commandLines<Act extends Placed & Parameters<typeof isSure>[0]>(acts: Act[], commandOf: (act: Act) => string) {
  return [...groupBy(acts, (act) => `${act.project} ${isSure(act)} ${commandOf(act)}`).values()].map((alike) => {
    const first = alike[0] as Act;
    return lineAt(first, commandLine(first.project, commandOf(first)), !isSure(first) && 'maybe', times(alike.length));
  });
}

function secretLine(secret: WorkSummary['secrets'][number]): SummaryLine {
  const { kind, name, path, project, variant } = secret;
  const file = path && pathIn(project, path);
  if (variant === 'file-used') return lineAt(secret, `${file} (${kind})`, 'file used', times(secret.times));
  const what = `${name ? `${name} (${kind})` : kind}${file ? ` in ${file}` : ''}`;
  return lineAt(secret, what, variant, times(secret.times));
}

function lineCounts(files: FileFate[]): string | null {
  if (files.every(({ lines_added }) => lines_added === null)) return null;
  const [added, removed] = [sum(files, (file) => file.lines_added), sum(files, (file) => file.lines_removed)];
  const areGone = files.every(({ fate }) => fate === 'deleted');
  const counts = areGone ? plural(removed, 'line') : `+${count(added)} -${count(removed)}`;
  return files.every((file) => file.all_counted) ? counts : `≥ ${counts}`;
}

function fileLine(file: FileFate, isAmongDeleted = false): SummaryLine {
  const { project, path, fate, moved_to, method, restorable, rewound } = file;
  const name = pathIn(project, path) + (moved_to ? ` → ${pathIn(project, moved_to)}` : '');
  const maybe = isSure(file) ? '' : 'maybe ';
  if (fate === 'changed')
    return lineAt(file, name, lineCounts([file]) ?? `${maybe}by ${method}`, rewound && 'prompt rewound');
  const what = `${maybe}${isAmongDeleted ? '' : fate}`.trim();
  const isLost = fate === 'deleted' && restorable !== 1 && isSure(file);
  return lineAt(
    file,
    name,
    what,
    lineCounts([file]),
    isLost && (method === 'git' ? 'by git' : 'no checkpoint'),
    rewound && 'prompt rewound',
  );
}

function filesTitle(title: string, files: FileFate[]): string {
  const counts = lineCounts(files);
  const sure = files.filter(isSure);
  const unsure = files.length - sure.length;
  const howMany =
    sure.length === 0
      ? `maybe ${filesCount(files)}`
      : filesCount(sure) + (unsure > 0 ? ` and maybe ${count(unsure)} more` : '');
  return `${title}: ${howMany}${counts ? `, ${counts}` : ''}`;
}

/** A folder or a glob can stand for any number of files. */
export function filesCount(files: FileFate[]): string {
  const areFiles = files.every(({ target }) => target === 'file');
  return areFiles ? plural(files.length, 'file') : plural(files.length, 'file or folder', 'files or folders');
}

/** As in "2 commits", "1 push" and "1 pull request", leaving out what only may have happened. */
export function gitCounts({ commits, pushes, pull_requests }: WorkSummary): string[] {
  const counted: [number, string, string?][] = [
    [commits.filter(isSure).length, 'commit'],
    [pushes.filter(isSure).length, 'push', 'pushes'],
    [pull_requests.length, 'pull request'],
  ];
  return counted.filter(([n]) => n > 0).map((words) => plural(...words));
}

/** Of a commit, the message says more than the words before it. */
function gitWords({ git_action, git_command }: WorkSummary['commits'][number]): string {
  const message =
    git_action === 'commit' ? / commit(?: .*?)? -[a-z]*m '?(.+?)(?:'(?: .*)?)?$/s.exec(git_command)?.[1] : undefined;
  return message && message !== '…' ? `commit: ${message.replaceAll("'\\''", "'")}` : git_command;
}

function gitPart(summary: WorkSummary): SummaryPart {
  const counts = gitCounts(summary);
  // What may have failed was usually tried again, so it comes last.
  const [sure, unsure] = [true, false].map((wanted) =>
    [...summary.pushes, ...summary.commits.toReversed()].filter((act) => isSure(act) === wanted),
  ) as [WorkSummary['commits'], WorkSummary['commits']];
  return {
    title: `Git${counts.length > 0 ? `: ${someOf(counts)}` : ''}`,
    holds: 'line',
    lines: [
      ...summary.pull_requests.map((request) => lineAt(request, request.url)),
      ...commandLines([...sure, ...unsure], gitWords),
      ...summary.removed_worktrees.map((tree) =>
        lineAt(tree, `removed the worktree ${pathIn(tree.project, tree.path)}`, !isSure(tree) && 'maybe'),
      ),
    ],
  };
}

function checkLine(run: LastCheck): SummaryLine {
  const since = run.files_edited_since > 0 && 'edits followed';
  return lineAt(run, commandLine(run.project, run.command), run.check_result ?? 'not known', since);
}

const fixLine = (fix: TestsOnlyFix): SummaryLine =>
  lineAt(fix, someOf([...new Set(fix.paths.map((path) => posix.basename(path)))], 20));

function rewindLine({ ts, project, rewind_id, target_prompt, verdict }: WorkSummary['rewinds'][number]): SummaryLine {
  const what = `to before "${target_prompt ?? 'an earlier prompt'}"`;
  return { ts, project, what, note: verdict, record: shortId(rewind_id) };
}

function sessionLine({ ended_at, project, title, session_id }: ArchivedSession): SummaryLine {
  return { ts: ended_at, project, what: title, note: null, record: shortId(session_id) };
}

export function partsOf(summary: WorkSummary): SummaryPart[] {
  const { irreversible, secrets, outside, destructive_git, rewinds, deleted, changed, last_checks } = summary;
  const detailOf = ({ detail }: WorkSummary['irreversible'][number]) => detail;
  const parts: SummaryPart[] = [
    { title: 'Cannot be undone', holds: 'line', isGrave: true, lines: commandLines(irreversible, detailOf) },
    { title: 'Secrets', holds: 'line', isGrave: true, lines: secrets.map(secretLine) },
    { title: filesTitle('Outside the project', outside), holds: 'path', lines: outside.map((file) => fileLine(file)) },
    { title: 'Git commands that can discard work', holds: 'line', lines: commandLines(destructive_git, detailOf) },
    { title: 'Rewinds that were not safe; see `ccsleuth rewinds ID`', holds: 'line', lines: rewinds.map(rewindLine) },
    { title: filesTitle('Deleted', deleted), holds: 'path', lines: deleted.map((file) => fileLine(file, true)) },
    { title: filesTitle('Changed', changed), holds: 'path', lines: changed.map((file) => fileLine(file)) },
    gitPart(summary),
    { title: 'Last checks', holds: 'line', lines: last_checks.map(checkLine) },
    {
      title: 'Tests failed, then passed with only test files edited',
      holds: 'line',
      lines: summary.tests_only_fixes.map(fixLine),
    },
    { title: 'Sessions; see `ccsleuth session ID`', holds: 'line', lines: summary.sessions?.map(sessionLine) ?? [] },
  ];
  return parts.filter(({ lines }) => lines.length > 0);
}
