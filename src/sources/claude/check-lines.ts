// How tests, builds, type checks and linters say that they ended. `| tail` hides their exit code, and keeps these lines.
import { stripVTControlCharacters } from 'node:util';
import type { CheckResult } from '../../model/outcome.js';

/** What the end of an output says, whichever program printed it. */
export interface CheckLines {
  /** By a test runner's summary, which nothing else prints. */
  test?: CheckResult;
  /** By lines that count only if the command is known to be a check. */
  other?: CheckResult;
  /** Nothing was printed, which is how compilers and linters pass. */
  isSilent?: true;
}

const SOME = String.raw`[1-9]\d*`;
/** Monorepo tools and Compose put the name of the package before each line, and `grep -n` its number. */
const LINE_START = String.raw`^(?:[\w@/.-]{1,60}(?::[\w:-]{1,30}:| [\w:-]{1,30}:| +\|) |\d{1,6}:)?[ \t]{0,12}(?![ \t])`;
const linesLike = (...patterns: string[]): RegExp => new RegExp(`${LINE_START}(?:${patterns.join('|')})`, 'm');

const TESTS_FAILED = linesLike(
  String.raw`(?:=+ )?(?:\d+ \w+, )*${SOME} (?:failed|errors?)(?:, \d+ [a-z ]{1,20})* in \d`, // pytest
  String.raw`(?:FAILED|ERROR) \S+\.py(?:::| - |$)|FAIL Required test coverage|FAILED \((?:failures|errors)=`, // pytest, and unittest
  String.raw`(?:Tests?|Test Suites|Test Files):? +(?:\d+ \w+[, |]+)*${SOME} failed|Errors +${SOME} errors?$|⎯+ Failed (?:Tests|Suites)`, // Jest, Vitest, Pest
  String.raw`${SOME} (?:fail|failing|failed|tests? failed)(?: \(.*)?$|[#ℹ] fail ${SOME}|✖ failing tests:`, // Bun, Mocha, Playwright, Node
  String.raw`FAIL(?:$|\t| {1,2}\S+\.\w+)|--- FAIL: |DONE \d+ tests.* ${SOME} failures?`, // Go, and a file of Jest's
  String.raw`test result: FAILED|error: test (?:run )?failed|FAILED \| \d+ passed`, // Cargo, Deno
  String.raw`(?:\d+ \w+, )*\d+ (?:tests?|examples?|runs|specs?), (?:\d+ \w+, )*${SOME} (?:failures?|errors?)`, // ExUnit, RSpec, Minitest
  String.raw`(?:\[\w+\] )?Tests run: \d+, (?:Failures: \d+, Errors: ${SOME}|Failures: ${SOME})|\d+ tests completed, \d+ failed`, // JUnit
  String.raw`(?:FAILURES|ERRORS)!$|Failed! +- Failed:|Test summary: total: \d+, failed: ${SOME}`, // PHPUnit, .NET
  String.raw`\*\* TEST FAILED|Executed \d+ tests?, with ${SOME} failure|\S Test run with .* failed`, // Swift
  String.raw`\d+% tests passed, ${SOME} tests? failed|\[  FAILED  \]|[\d:]+ \+\d+.*: Some tests failed`, // CTest, GoogleTest, Dart
  String.raw`(?:\W{0,8}(?:Results?|Summary|Total)\b.{0,50}?)?\d+ passed[,;] ${SOME} failed`,
);

const TESTS_PASSED = linesLike(
  String.raw`(?:=+ )?${SOME} passed(?:, \d+ [a-z ]{1,20})* in \d|Ran ${SOME} tests? in .*\s+OK\b`,
  String.raw`Tests?:? +(?:\d+ (?:skipped|todo), )*${SOME} passed`,
  String.raw`${SOME} (?:passing|passed) \(|0 fail$|[#ℹ] fail 0`,
  String.raw`ok +\t\S+|DONE ${SOME} tests`,
  String.raw`test result: ok|ok \| \d+ passed`,
  String.raw`(?:\d+ \w+, )*${SOME} (?:tests?|examples?|runs|specs?), (?:\d+ assertions, )?0 failures`,
  String.raw`(?:\[\w+\] )?Tests run: ${SOME}, Failures: 0, Errors: 0`,
  String.raw`OK \(\d+ tests?|Passed! +- Failed:|Test summary: total: \d+, failed: 0`,
  String.raw`\*\* TEST SUCCEEDED|Executed ${SOME} tests?, with 0 failures|\S Test run with .* passed`,
  String.raw`100% tests passed|\[  PASSED  \]|[\d:]+ \+\d+.*: All tests passed`,
  String.raw`(?:\W{0,8}(?:Results?|Summary|Total)\b.{0,50}?)?${SOME} passed[,;] (?:0 failed|\d+ skipped)`,
);

const OTHER_FAILED = linesLike(
  String.raw`(?:\S+(?::| -) )?error (?:TS|CS)\d+|Found ${SOME} (?:error|diagnostic)s?\b(?! \(\d+ fixed, 0 remaining)`, // tsc, mypy, Ruff, Biome
  String.raw`✖ \d+ problems? \(${SOME} error|${SOME} errors?, \d+ warnings?|svelte-check found ${SOME} error`, // ESLint, Pyright
  String.raw`Found \d+ warnings? and ${SOME} error|\d+ files? inspected, ${SOME} offenses? detected$`, // oxlint, RuboCop
  String.raw`error(?:\[E\d+\]:|: could not compile)|\S+:\d+(?::\d+)?: (?:fatal )?error\b|\S+\.go:\d+:\d+: `, // compilers
  String.raw`(?:\[\w+\] |\*\* )?(?:BUILD|Build) (?:FAILED|FAILURE|failed)|Failed to compile|error during build`,
  String.raw`== Compilation error|\*\* \((?:CompileError|Mix)\)|Compilation failed|Total errors: ${SOME}, Skipped: 0|\d+ mods/funs, found ${SOME}`, // Mix
  String.raw`make(?:\[\d+\])?: \*\*\* .*Error \d|ninja: build stopped|Failed: +\S+#|[^\n.]{1,70}\.{3,80}Failed$`, // make, Turbo, pre-commit
  String.raw`ELIFECYCLE|error Command failed with exit|error: script "\S+" exited|npm (?:error|ERR!) (?:Lifecycle|Test failed)`,
  String.raw`\[warn\] Code style issues|\d+ files? would be reformatted`,
);

const OTHER_PASSED = linesLike(
  String.raw`All checks passed|Success: no issues|No issues found|0 errors, \d+ warnings?|0 issues\.|(?:svelte-check f|F)ound 0 errors`,
  String.raw`✖ \d+ problems? \(0 errors|✔ No ESLint|Checked \d+ files? in |Found \d+ warnings? and 0 errors|Found \d+ errors? \(\d+ fixed, 0`,
  String.raw`\d+ files? inspected, no offenses|\d+ mods/funs, found no issues|done \(passed successfully|Generated \w+ app$|\[OK\] No errors`,
  String.raw`Finished .*target\(s\) in|(?:\[\w+\] |\*\* )?(?:BUILD|Build) (?:SUCCESS|SUCCEEDED|succeeded|complete!)`,
  String.raw`✓ (?:built in|Compiled successfully)|webpack .*compiled successfully|Tasks: +(\d+) successful, \1 total|\[100%\] Built target`,
  String.raw`All matched files use Prettier|\d+ files? (?:already formatted|would be left unchanged)|PASS$`,
);

/** What a package manager prints before a script, and what Claude Code puts in place of no output. */
const NOTHING = /^(?:\s*$|[>$] |\(Bash completed with no output\)|Tool ran without output)/;
const CLOSING_LENGTH = 4000;
const LONGEST_SILENCE = 300;

const isSilence = (output: string): boolean =>
  output.length < LONGEST_SILENCE && output.split('\n').every((line) => NOTHING.test(line));

const resultBy = (text: string, failed: RegExp, passed: RegExp): CheckResult | undefined =>
  failed.test(text) ? 'failed' : passed.test(text) ? 'passed' : undefined;

/** Undefined when the output says nothing of the kind. */
export function checkLines(output: string): CheckLines | undefined {
  if (isSilence(output)) return { isSilent: true };
  const closing = output.slice(-CLOSING_LENGTH);
  const text = closing.includes('\x1b') ? stripVTControlCharacters(closing) : closing;
  const test = resultBy(text, TESTS_FAILED, TESTS_PASSED);
  const other = resultBy(text, OTHER_FAILED, OTHER_PASSED);
  return test || other ? { test, other } : undefined;
}
