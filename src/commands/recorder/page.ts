import { groupBy } from '../../collections.js';
import type { Zone } from '../../model/time/zone.js';
import { code, fields, heading, lead, list, type Page, table, text } from '../../output/page.js';
import { count, plural, someOf } from '../../output/words.js';
import type { Dropped } from '../../recorder/clean-up/report.js';
import type { VersionKind } from '../../recorder/clean-up/size-limit.js';
import type { RecorderStatus } from '../../recorder/status.js';
import type { SkipReason } from '../../sources/recorder/entries.js';

const SKIPPED_AS: Record<SkipReason, string> = {
  dependencies: 'Dependencies',
  'large-ignored-folder': 'Large, ignored',
  'large-file': 'Too large',
  unreadable: 'Not read',
  'store-full': 'No room',
  link: 'Links that lead out',
};

const DROPPED_AS: Record<VersionKind, string> = {
  'large-on-disk': 'large and still on disk',
  old: 'gone from the project for over a week',
  'large-in-between': "large and between a file's first and last of the week",
  'on-disk': 'still on disk',
  'lost-lately': 'lost in the last week, with no other copy in the store',
};
const MOST_NAMED = 3;

const UNITS = ['bytes', 'KB', 'MB', 'GB'];

export function sizeOf(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power]}`;
}

export function statusPage(status: RecorderStatus, zone: Zone): Page {
  const { limits, rows, gaps } = status;
  const isAbsent = status.state === 'not-installed';
  const invitation: Page = [
    text('It snapshots your project as Claude Code works, so that a rewind can put back what shell commands changed.'),
    code('ccsleuth recorder install'),
  ];
  if (isAbsent && status.store_bytes === 0) return [lead(status.summary), ...invitation];
  const withSkips = rows.filter(({ skipped }) => skipped.length > 0);
  return [
    lead(status.summary),
    list(status.problems),
    fields({
      'Last snapshot': status.last_snapshot_at && zone.minute(status.last_snapshot_at),
      'Archive updated': status.archive_updated_at && zone.minute(status.archive_updated_at),
      Warns: warningTime(status),
      Holds: `${sizeOf(status.store_bytes)} of at most ${sizeOf(limits.store_bytes)}`,
      Keeps: `files up to ${sizeOf(limits.file_bytes)}, for ${limits.days} days`,
      Folder: status.folder,
    }),
    table(rows, [
      ['Project', 'path', (row) => row.project],
      ['Sessions', 'count', (row) => row.sessions],
      ['Files', 'count', (row) => row.files],
      ['Size', 'fixed', (row) => sizeOf(row.bytes)],
      ['Snapshot', 'fixed', (row) => (row.once_a_turn ? 'each prompt' : 'each call')],
    ]),
    withSkips.length > 0 && heading('Skipped'),
    ...withSkips.map(({ project, skipped }) => {
      const byReason = [...groupBy(skipped, ({ reason }) => SKIPPED_AS[reason])];
      return fields(
        Object.fromEntries(byReason.map(([why, all]) => [why, someOf(all.map(({ path }) => path))])),
        project,
      );
    }),
    gaps.length > 0 && heading('Snapshots that failed lately'),
    table(gaps, [
      ['Project', 'path', (gap) => gap.project],
      ['Why', 'text', (gap) => gap.reason],
      ['Times', 'count', (gap) => gap.times],
      ['Last', 'fixed', (gap) => zone.minute(gap.last_at)],
    ]),
    ...droppedBlocks(status.dropped, zone),
  ];
}

interface PruneReport {
  freed_bytes: number;
  store_bytes: number;
  expired_sessions: number;
  expired_applies: number;
  dropped: Dropped[];
}

export function prunePage(report: PruneReport, zone: Zone): Page {
  const { expired_sessions: sessions, expired_applies: applies } = report;
  return [
    lead(`Freed ${sizeOf(report.freed_bytes)}. The recorder now holds ${sizeOf(report.store_bytes)}.`),
    sessions > 0 && text(`The snapshots of ${plural(sessions, 'session')} had expired.`),
    applies > 0 && text(`The copies saved by ${plural(applies, 'run')} of \`recover --apply\` had expired.`),
    ...droppedBlocks(report.dropped, zone),
  ];
}

function droppedBlocks(dropped: Dropped[], zone: Zone): Page {
  const line = ({ project, kind, versions, bytes, paths, files, at }: Dropped) => {
    const more = files > MOST_NAMED ? [`${count(files - MOST_NAMED)} more`] : [];
    const names = someOf([...paths.slice(0, MOST_NAMED), ...more], MOST_NAMED + 1);
    const amount = `${plural(versions, 'version')} (${sizeOf(bytes)})`;
    return `${zone.minute(at)}, ${project}: ${amount}, ${DROPPED_AS[kind]}, of ${names}`;
  };
  return [dropped.length > 0 && heading('Dropped to stay within the size limit'), list(dropped.map(line))];
}

function warningTime({ state, warns_at_once }: RecorderStatus): string | null {
  if (state !== 'recording') return null;
  return warns_at_once ? 'at once' : 'once the next prompt is answered';
}
