// Test runners, type checkers and linters, which change nothing unless an option says so.
import type { Program, Programs } from '../call.js';
import { harmless, subcommands, tool } from './tools.js';

const updatesWith = (when: string, report = ''): Program =>
  tool({ when, report, rewrites: 'unnamed', wholeWords: true });

export const checkers: Programs = {
  'pytest py.test': updatesWith(
    '--snapshot-update --update-snapshots --force-regen --regen-all --inline-snapshot --update-goldens',
    '--junitxml --junit-xml --html',
  ),
  'jest vitest ava': updatesWith('-u --update --updateSnapshot --update-snapshots', '--outputFile'),
  playwright: subcommands({
    test: updatesWith('-u --update-snapshots'),
    'install install-deps show-report show-trace': harmless,
  }),
  coverage: subcommands({
    run: (call) =>
      call.run(['python', ...call.args.filter((word) => !/^--(?:source|branch|omit|include|append)/.test(word))]),
    html: tool({ output: '-d --directory', mayChange: 'htmlcov/' }),
    'report erase combine': harmless,
  }),
  cypress: subcommands({ 'run verify info': harmless }),
  'unittest doctest nose2 mocha jasmine tap karma rspec phpunit pest bats ctest busted gotestsum': harmless,
  'mypy pyright basedpyright ty pyrefly pylint flake8 pyflakes pycodestyle pydocstyle vulture radon': harmless,
  'py_compile compileall pip-audit lint-imports deptry': harmless,
  'svelte-check madge depcheck publint attw commitlint cspell htmlhint jshint': harmless,
  'shellcheck hadolint yamllint actionlint tflint checkov cppcheck luacheck vale': harmless,
  'staticcheck govulncheck golint revive errcheck gosec gocyclo phpstan psalm phpcs brakeman': harmless,
  'bandit trivy gitleaks cloc': tool({ report: '-o --output --out --report-path --report-file' }),
  'knip semgrep': updatesWith('--fix --autofix'),
};
