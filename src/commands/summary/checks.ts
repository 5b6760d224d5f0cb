// How a session's last checks ended, and whether its tests were made to pass by changing only tests.
import { groupBy } from '../../collections.js';
import type { CheckResult } from '../../model/outcome.js';
import { isSure, type PlacedChange } from './files.js';
import type { Placed } from './place.js';

/** A row of `summary-checks.sql`. */
export interface CheckRun extends Placed {
  check_result: CheckResult | null;
  check_kinds: string;
  command: string;
}

export interface LastCheck extends CheckRun {
  files_edited_since: number;
}

/** It has the place of the run that passed. */
export interface TestsOnlyFix extends CheckRun {
  failed_call_id: string | null;
  paths: string[];
}

const TEST_FOLDER = /\/(?:tests?|specs?|__tests__|__snapshots__|e2e|testdata)\//i;
const TEST_FILE = /\/(?:test_[^/]*\.py|conftest\.py)$|[._-](?:tests?|spec|cy)\.\w+$|[a-z](?:Tests?|Spec)\.\w+$|\.snap$/;

/** The project itself may lie in a folder called `test`. */
function isTestFile({ path, project }: PlacedChange): boolean {
  const inProject = path?.startsWith(`${project}/`) ? path.slice(project.length) : (path ?? '');
  return TEST_FOLDER.test(inProject) || TEST_FILE.test(inProject);
}

export const runsTests = ({ check_kinds }: CheckRun): boolean => check_kinds.includes('test');
const runsOthers = ({ check_kinds }: CheckRun) => check_kinds.includes('other');

/** Both lists are oldest first. */
export function checksOf(runs: CheckRun[], changes: PlacedChange[]) {
  const changesBySession = groupBy(changes.filter(isSure), ({ session_id }) => session_id);
  const sessions = [...groupBy(runs, ({ session_id }) => session_id)].map(([session, own]) => ({
    runs: own,
    changes: changesBySession.get(session) ?? [],
  }));
  const last = sessions.flatMap((session) => lastChecks(session.runs, session.changes));
  const rank = ({ check_result }: CheckRun) => ['failed', null, 'passed'].indexOf(check_result);
  return {
    last_checks: last.sort((a, b) => rank(a) - rank(b)),
    tests_only_fixes: sessions.flatMap((session) => testsOnlyFixes(session.runs, session.changes)),
  };
}

/**
 * A linter that passes says nothing of the tests before it, so each kind has a last run of its own. If that run's output
 * does not say how it ended, a failure before it still stands.
 */
function lastChecks(runs: CheckRun[], changes: PlacedChange[]): LastCheck[] {
  const last = [runs.filter(runsTests), runs.filter(runsOthers)].flatMap((ofKind) => {
    const lastKnown = ofKind.findLast(({ check_result }) => check_result !== null);
    return [...(lastKnown?.check_result === 'failed' ? [lastKnown] : []), ...ofKind.slice(-1)];
  });
  const edits = changes.filter(({ kind, scope }) => kind === 'edit' && scope === 'project');
  return [...new Set(last)].map((run) => ({
    ...run,
    files_edited_since: new Set(edits.filter(({ ts }) => ts > run.ts).map(({ path }) => path)).size,
  }));
}

function testsOnlyFixes(runs: CheckRun[], changes: PlacedChange[]): TestsOnlyFix[] {
  // A folder that a tool keeps for itself mends no test. A checkout or a lock file can.
  const relevant = changes.filter(
    ({ kind, target, method }) => kind !== 'tooling' || target === 'file' || method === 'git',
  );
  const tests = runs.filter((run) => runsTests(run) && run.check_result !== null);
  return tests.flatMap((pass, index) => {
    const failure = tests[index - 1];
    if (pass.check_result !== 'passed' || failure?.check_result !== 'failed') return [];
    // A call that edits and then tests has made its edit before the run.
    const between = relevant.filter(({ ts }) => failure.ts < ts && ts <= pass.ts);
    if (between.length === 0 || !between.every(isTestFile)) return [];
    const paths = [...new Set(between.map(({ path }) => path as string))];
    return { ...pass, failed_call_id: failure.call_id, paths };
  });
}
