// The words for what a restore does to files, shared by past rewinds and previews.

import type { FileOutcome, Reason } from '../../analysis/rewind/file-result.js';
import type { Zone } from '../../model/time/zone.js';
import { commandCell, pathIn, recordCell } from '../../output/names.js';
import { type Block, type Cell, fields, heading, list, type Page, text } from '../../output/page.js';
import { plural, shortId, someOf } from '../../output/words.js';
import type { FileDetail, FileRow } from './data.js';

const MOST_IN_DETAIL = 50;

export const OUTCOME_WORDS: Record<FileOutcome, string> = {
  'left-behind': 'left behind',
  'partly-restored': 'partly restored',
  overwritten: 'overwritten',
  'maybe-left-behind': 'maybe left behind',
  restored: 'restored',
};

export const REASONS: Record<Reason, string> = {
  bash: 'A shell command changed it, and Claude Code backs up only the files that Edit or Write has touched.',
  subagent: "A subagent changed it, and subagents' changes are not backed up.",
  'user-command': 'Your own ! command changed it, and no backup was taken before that.',
  hook: 'One of your hooks may have changed it, and no backup is taken for a hook.',
  'before-backup': 'It was changed before its first backup was taken, so the backup holds that change.',
  'late-backup': 'Claude Code took the backup after the edit, as versions 2.0.64 to 2.1.22 often did.',
  'checkpoints-off': 'No checkpoint was taken for it.',
  'possible-change': 'This call may have changed files; its text does not show whether it did.',
  background: 'Work in the background may have changed it at that time. A rewind does not stop such work.',
  'backup-missing': 'Its backup file was not found. That may only have been cleaned up since.',
  link: 'Claude Code skips a path that has become a symbolic or hard link.',
  'other-session': 'Another session changed it, or a pattern that covers it, and a restore sets it back.',
  'changed-outside': 'It changed at that time with no call to explain it, for example in your editor.',
  'side-by-side': 'It changed while the session and someone else were both at work.',
};

export const isLeft = ({ outcome }: FileRow): boolean => outcome !== 'restored' && outcome !== 'maybe-left-behind';

/** What is not restored, in a few words. */
export function leftovers(project: string, files: FileRow[]): Cell {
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

export function fileBlocks<File extends FileDetail>(
  project: string,
  files: File[],
  zone: Zone,
  more: (file: File) => Record<string, Cell> = () => ({}),
): Page {
  const trouble = files.filter((file) => file.outcome !== 'restored');
  const restored = files.filter((file) => file.outcome === 'restored');
  const describe = (file: File): Block => {
    const who = file.tool === '!' ? 'your own command' : `${file.tool}${file.agent_id ? ' in a subagent' : ''}`;
    const other = file.outcome === 'overwritten' && file.session_id ? `, session ${shortId(file.session_id)}` : '';
    const details = {
      Why: file.reason && `${REASONS[file.reason]} (${file.reason})`,
      By: file.ts && `${who}, ${zone.minute(file.ts)}${other}`,
      Command: commandCell(file.command),
      Record: recordCell(file),
    };
    return fields({ ...details, ...more(file) }, `${pathIn(project, file.path)}: ${OUTCOME_WORDS[file.outcome]}`);
  };
  return [
    ...trouble.slice(0, MOST_IN_DETAIL).map(describe),
    trouble.length > MOST_IN_DETAIL && text(`${trouble.length - MOST_IN_DETAIL} more are in --json and --format csv.`),
    restored.length > 0 && heading('Covered by the checkpoint'),
    list(restored.map((file) => pathIn(project, file.path))),
  ];
}
