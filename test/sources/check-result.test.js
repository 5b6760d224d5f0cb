import { expect, test } from 'vitest';
import { checkLines } from '../../src/sources/claude/check-lines.ts';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';

test.each([
  ['=== 1 failed, 20 passed, 2 warnings in 0.52s ===', '20 passed, 1 xfailed in 0.52s'],
  ['Ran 3 tests in 0.001s\n\nFAILED (failures=1)', 'Ran 3 tests in 0.001s\n\nOK'],
  ['Tests:       1 failed, 4 passed, 5 total', 'Tests:       1 skipped, 4 passed, 5 total'],
  [' Test Files  1 failed | 2 passed (3)\n      Tests  9 passed (9)', '      Tests  \x1b[32m9 passed\x1b[39m (9)'],
  ['web:test:       Tests  2 failed | 9 passed (11)', 'web:test:       Tests  9 passed (9)'],
  ['  3 passing (9ms)\n  1 failing', '  3 passing (9ms)'],
  [' 4 pass\n 1 fail', ' 4 pass\n 0 fail'],
  ['ℹ pass 2\nℹ fail 1', '# pass 2\n# fail 0'],
  ['ok  \tshop/a\t0.1s\nFAIL\tshop/b\t0.2s\nFAIL', 'ok  \tshop/a\t(cached)'],
  ['test result: FAILED. 1 passed; 1 failed;', 'test result: ok. 2 passed; 0 failed;'],
  ['1 doctest, 12 tests, 2 failures', '12 tests, 0 failures, 1 skipped'],
  ['4 runs, 9 assertions, 0 failures, 1 errors, 0 skips', '4 examples, 0 failures'],
  ['[ERROR] Tests run: 4, Failures: 0, Errors: 1', '[INFO] Tests run: 4, Failures: 0, Errors: 0'],
  ['Failed!  - Failed:     1, Passed:     3', 'Passed!  - Failed:     0, Passed:     3'],
])('%j failed, and %j passed', (failed, passed) => {
  expect([failed, passed].map((output) => checkLines(`start\n${output}\n`).test)).toEqual(['failed', 'passed']);
});

const FAILED = 'Tests:       1 failed, 4 passed, 5 total';
const CASES = [
  ['npm test 2>&1 | tail -5', { output: FAILED }, 'failed'],
  ['npm test > log; tail log', { output: FAILED }, 'failed'],
  ['docker compose exec web npx jest | tail', { output: FAILED }, 'failed'],
  ['./run.sh | tail', { output: FAILED }, 'failed'],
  ['./scripts/test.sh | tail', { output: FAILED }, 'failed'],
  ['pytest --cov | tail', { output: 'FAIL Required test coverage of 99% not reached.\n7 passed in 1s' }, 'failed'],
  ['tail log', { output: FAILED }, null],
  ['gh run view 1 --log | tail', { output: FAILED }, null],
  ['npm test | head -1', { output: 'Starting' }, null],
  ['npm test || true', { output: 'Starting' }, null],
  ['npm test', { error: 'Permission to use Bash was denied.' }, null],
  ['pytest', { error: 'Exit code 127\nbash: pytest: command not found' }, null],
  ['cd api && npm run lint && npm test', { error: 'Exit code 1' }, 'failed'],
  ['npm test && git push', { error: 'Exit code 1\nTests:       4 passed, 4 total' }, 'passed'],
  ['go vet ./... && git push', { error: 'Exit code 1' }, null],
  ['go vet ./...', {}, 'passed'],
  ['npx tsc --noEmit | head', { output: "a.ts(1,1): error TS2304: Cannot find name 'b'." }, 'failed'],
  ['npx tsc --noEmit | head', {}, 'passed'],
  ['npx tsc --noEmit | grep cart', {}, null],
  ['cargo build 2>&1 | tail -1', { output: '    Finished `dev` profile target(s) in 1s' }, 'passed'],
  ['cargo test 2>&1 | head -1', { output: '    Finished `test` profile target(s) in 1s' }, null],
  ['cargo run', { output: '    Finished `dev` profile target(s) in 1s' }, null],
];

test('tool_calls.check_result says how a check ended, whatever hid its exit code', () => {
  const session = new Session();
  session.prompt();
  for (const [command, ending] of CASES) session.bash(command, ending);
  expect(workspace(session).values('SELECT command, check_result FROM tool_calls ORDER BY ts')).toEqual(
    CASES.map(([command, , result]) => [command, result]),
  );
});

test('errors that a linter fixed are no failure', () => {
  expect(checkLines('Found 2 errors (2 fixed, 0 remaining).').other).toBe('passed');
  expect(checkLines('Found 2 errors (1 fixed, 1 remaining).').other).toBe('failed');
});
