// Test runners, type checkers and linters, which change nothing unless an option says so.

import type { Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { GLOB } from '../trace/text.js';
import { harmless, runsTests, subcommands, tool, writesLastWord } from './tools.js';

const updatesWith = (when: string[], report: string[] = []): Program =>
  runsTests(tool({ when, report, rewrites: 'unnamed', wholeWords: true }));

export const checkers: Programs = {
  ...each(
    [
      'benchstat',
      'benchcmp',
      'dupl',
      'jscpd',
      'deadcode',
      'gocognit',
      'ineffassign',
      'zizmor',
      'lychee',
      'tfsec',
      'kubeconform',
      'cfn-lint',
      'hlint',
      'ts-prune',
      'tsd',
    ],
    harmless,
  ),
  ...each(
    ['pytest', 'py.test'],
    updatesWith(
      [
        '--snapshot-update',
        '--update-snapshots',
        '--force-regen',
        '--regen-all',
        '--inline-snapshot',
        '--update-goldens',
      ],
      ['--junitxml', '--junit-xml', '--html', '--report-log'],
    ),
  ),
  ...each(
    ['jest', 'vitest', 'ava'],
    updatesWith(['-u', '--update', '--updateSnapshot', '--update-snapshots'], ['--outputFile']),
  ),
  playwright: subcommands({
    test: updatesWith(['-u', '--update-snapshots']),
    ...each(['screenshot', 'pdf'], writesLastWord),
    ...each(['install', 'install-deps', 'show-report', 'show-trace'], harmless),
  }),
  coverage: subcommands({
    run: (call) =>
      call.run(['python', ...call.args.filter((word) => !/^--(?:source|branch|omit|include|append)/.test(word))]),
    html: tool({ output: ['-d', '--directory'], mayChange: ['htmlcov/'] }),
    ...each(['xml', 'json', 'lcov'], tool({ output: ['-o'], mayChange: [`coverage.${GLOB}*`] })),
    ...each(['report', 'erase', 'combine'], harmless),
  }),
  gotestsum: (call) => {
    tool({ report: ['--junitfile', '--jsonfile'] })(call);
    const { operands, separatorAt } = call.options();
    return call.run(['go', 'test', ...operands.slice(separatorAt ?? operands.length)]);
  },
  cypress: subcommands({ ...each(['run', 'verify', 'info'], harmless) }),
  ...each(
    [
      'unittest',
      'doctest',
      'nose2',
      'mocha',
      'jasmine',
      'tap',
      'karma',
      'rspec',
      'phpunit',
      'pest',
      'bats',
      'ctest',
      'busted',
      'behave',
      'ginkgo',
    ],
    runsTests(),
  ),
  ...each(
    [
      'mypy',
      'pyright',
      'basedpyright',
      'ty',
      'pyrefly',
      'pylint',
      'flake8',
      'pyflakes',
      'pycodestyle',
      'pydocstyle',
      'vulture',
      'radon',
    ],
    harmless,
  ),
  ...each(['py_compile', 'compileall', 'pip-audit', 'lint-imports', 'deptry'], harmless),
  ...each(
    ['svelte-check', 'madge', 'depcheck', 'publint', 'attw', 'commitlint', 'cspell', 'htmlhint', 'jshint'],
    harmless,
  ),
  ...each(
    ['shellcheck', 'hadolint', 'yamllint', 'actionlint', 'tflint', 'checkov', 'cppcheck', 'luacheck', 'vale'],
    harmless,
  ),
  ...each(
    [
      'staticcheck',
      'govulncheck',
      'golint',
      'revive',
      'errcheck',
      'gosec',
      'gocyclo',
      'phpstan',
      'psalm',
      'phpcs',
      'brakeman',
    ],
    harmless,
  ),
  ...each(
    ['bandit', 'trivy', 'gitleaks', 'cloc'],
    tool({ report: ['-o', '--output', '--out', '--report-path', '--report-file'] }),
  ),
  ...each(['knip', 'semgrep'], tool({ when: ['--fix', '--autofix'], rewrites: 'unnamed' })),
};
