// How a call's tests, build, type check or lint ended.
import type { CheckResult } from '../model/outcome.js';
import type { SessionCall } from '../session/calls/calls.js';
import type { ResultDetail } from '../sources/claude/results.js';

/** After one of these, an empty output may only mean that no line was picked. */
const PICKS_LINES = /^(?:[ef]?grep|rg|awk|sed|jq|timeout|Select-String)$/;

export function checkResultOf({ effects, result }: SessionCall): CheckResult | null {
  const { checks, checkByExitCode, changes, programs, printed } = effects;
  // A program that is not known may be a test runner. `cat` or `gh run view` only shows what one once said.
  if (checks.length === 0 && !changes.some(({ kind }) => kind === 'opaque')) return null;
  const { test, other, isSilent } = (JSON.parse(result?.detail ?? '{}') as ResultDetail).checkLines ?? {};
  if (checks.length === 0) return test ?? null;

  if ([test, other, checkByExitCode].includes('failed')) return 'failed';
  if (test || checkByExitCode) return 'passed';
  // That the code compiled says nothing of the tests that came next.
  if (checks.includes('test') || effects.outcome !== 'ok') return null;
  const showsAll = printed.length > 0 && !programs.some(({ name }) => PICKS_LINES.test(name));
  return other ?? (isSilent && showsAll ? 'passed' : null);
}
