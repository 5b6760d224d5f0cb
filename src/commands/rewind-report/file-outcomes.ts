// The words for what a restore does to files, shared by past rewinds and previews.

import { groupBy } from '../../collections.js';
import type { Zone } from '../../model/time/zone.js';
import { commandCell, pathIn, recordCell } from '../../output/names.js';
import { type Block, type Cell, fields, heading, list, type Page, text } from '../../output/page.js';
import { plural, shortId, someOf } from '../../output/words.js';
import type { FileOutcome, Reason } from '../../rewinds/file-result.js';
import type { FileDetail, RewindFileRow } from './data.js';

const MOST_LISTED = 50;
const NAMES_IN_TITLE = 2;

const OUTCOME_WORDS: Record<FileOutcome, string> = {
  'left-behind': 'left behind',
  'partly-restored': 'partly restored',
  overwritten: 'overwritten',
  'maybe-left-behind': 'maybe left behind',
  restored: 'restored',
};

const REASONS: Record<Reason, string> = {
  bash: 'A shell command changed it, and Claude Code backs up only the files that Edit or Write has touched.',
  subagent: "A subagent changed it, and subagents' changes are not backed up.",
  'user-command': 'Your own ! command changed it, and no backup was taken before that.',
  hook: 'A hook changed it, or may have, and Claude Code takes no backup for a hook.',
  'before-backup': 'It was changed before its first backup was taken, so the backup holds that change.',
  'late-backup': 'Claude Code took the backup after the edit, as versions 2.0.64 to 2.1.22 often did.',
  'checkpoints-off': 'No checkpoint was taken for it.',
  'possible-change': 'This call may have changed files; its text does not show whether it did.',
  background: 'Work in the background may have changed it at that time. A rewind does not stop such work.',
  'earlier-prompt': 'The backups fit an earlier prompt too. If the rewind went back that far, this change was left.',
  'backup-missing': 'Its backup file was not found. That may only have been cleaned up since.',
  link: 'Claude Code skips a path that has become a symbolic or hard link.',
  'other-session': 'Another session changed it, or a pattern that covers it, and a restore sets it back.',
  'changed-outside': 'It changed in that time, and no call names it. That may have been your editor or a script.',
  'side-by-side': 'It changed while the session and someone else were both at work.',
};

export const isLeft = ({ outcome }: RewindFileRow): boolean =>
  outcome !== 'restored' && outcome !== 'maybe-left-behind';

/** What is not restored, in a few words. */
export function leftovers(project: string, files: RewindFileRow[]): Cell {
  const suffix = { 'partly-restored': ' (partly)', overwritten: ' (overwritten)', 'maybe-left-behind': ' (maybe)' };
  const names = files.flatMap(({ path, outcome }) =>
    path === null || outcome === 'restored'
      ? []
      : pathIn(project, path) + (suffix[outcome as keyof typeof suffix] ?? ''),
  );
  const unknown = files.filter(({ path }) => path === null).length;
  const all = unknown > 0 ? [...names, `unknown files (${plural(unknown, 'call')})`] : names;
  return all.length === 0 ? null : { short: someOf(all), full: all.join(', ') };
}

/** Files that share their call, outcome and reason share a block. `more` gives further fields. */
export function fileBlocks<File extends FileDetail>(
  project: string,
  files: File[],
  zone: Zone,
  more: (file: File) => Record<string, Cell> = () => ({}),
): Page {
  const trouble = files.filter((file) => file.outcome !== 'restored');
  const restored = files.filter((file) => file.outcome === 'restored').map((file) => pathIn(project, file.path));
  const groups = [
    ...groupBy(trouble, (file) => JSON.stringify([file.call_id, file.outcome, file.reason, more(file)])).values(),
  ];
  const describe = (group: File[]): Block => {
    const file = group[0] as File;
    const names = group.map(({ path }) => pathIn(project, path));
    const details = {
      Files: names.length > NAMES_IN_TITLE ? someOf(names, MOST_LISTED) : null,
      Why: file.reason && REASONS[file.reason],
      By: file.ts && `${authorOf(file)}, ${zone.minute(file.ts)}${sessionOf(file)}`,
      Command: commandCell(file.command),
      Record: recordCell(file),
    };
    const title = names.length > NAMES_IN_TITLE ? plural(names.length, 'file') : someOf(names);
    return fields({ ...details, ...more(file) }, `${title}: ${OUTCOME_WORDS[file.outcome]}`);
  };
  return [
    groups.length > 0 && heading('File by file'),
    ...groups.slice(0, MOST_LISTED).map(describe),
    trouble.length > MOST_LISTED && text('--json and --format csv list every file.'),
    restored.length > 0 && heading('Covered by the checkpoint'),
    list(restored),
  ];
}

function authorOf({ tool, agent_id, reason }: FileDetail): string {
  if (reason === 'hook') return `a hook that ran with or after ${tool}`;
  return tool === '!' ? 'your own command' : `${tool}${agent_id ? ' in a subagent' : ''}`;
}

const sessionOf = ({ reason, session_id }: FileDetail) =>
  reason === 'other-session' && session_id ? `, session ${shortId(session_id)}` : '';
