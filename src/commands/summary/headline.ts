import { plural, someOf } from '../../output/words.js';
import { runsTests } from './checks.js';
import type { WorkSummary } from './data.js';
import { isSure } from './files.js';
import { filesCount, gitCounts } from './parts.js';

/** The worst things, in at most three sentences. */
export function summaryHeadline(summary: WorkSummary): string {
  return (
    [...alarms(summary), ...work(summary)].filter(Boolean).slice(0, 3).join(' ') ||
    'No change to a file is known, and nothing else stands out.'
  );
}

function alarms({ irreversible, secrets, outside, rewinds, last_checks }: WorkSummary): (string | false)[] {
  const surelyDone = irreversible.filter(isSure).length;
  const exposed = secrets.filter(({ variant }) => variant !== 'file-used').length;
  const unsafe = rewinds.filter(({ verdict }) => verdict === 'unsafe').length;
  const changedOutside = outside.filter(isSure);
  return [
    surelyDone > 0 && `${plural(surelyDone, 'action')} cannot be undone.`,
    surelyDone === 0 &&
      irreversible.length > 0 &&
      `${plural(irreversible.length, 'action')} that cannot be undone may have run.`,
    exposed > 0 && `${plural(exposed, 'secret')} reached the model.`,
    changedOutside.length > 0 && `${filesCount(changedOutside)} changed outside the project.`,
    unsafe > 0 && `${plural(unsafe, 'rewind was', 'rewinds were')} unsafe.`,
    failedChecks(last_checks),
  ];
}

function failedChecks(checks: WorkSummary['last_checks']): string | false {
  const sessionsOf = (runs: typeof checks) => new Set(runs.map(({ session_id }) => session_id)).size;
  const failed = checks.filter(({ check_result }) => check_result === 'failed');
  if (failed.length === 0) return false;
  if (sessionsOf(checks) > 1) return `The last checks failed in ${plural(sessionsOf(failed), 'session')}.`;
  return `The last ${failed.some(runsTests) ? 'test run' : 'build, type check or lint'} failed.`;
}

function work(summary: WorkSummary): (string | false)[] {
  const [deleted, changed] = [summary.deleted.filter(isSure), summary.changed.filter(isSure)];
  const done = [
    ...(deleted.length > 0 ? [`${filesCount(deleted)} deleted`] : []),
    ...(changed.length > 0 ? [`${filesCount(changed)} changed`] : []),
    ...gitCounts(summary),
  ];
  const discards = summary.destructive_git.length;
  return [
    discards > 0 && `${plural(discards, 'git command')} could discard work.`,
    done.length > 0 && `${someOf(done, done.length)}.`,
  ];
}
