// Formatters, and linters that can fix what they find.

import type { Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { formatsUnless, harmless, subcommands, type Tool, tool } from './tools.js';

/** Rewrites its operands when one of `when` is given. */
const fixesWith = (when: string[], valued: string[] = [], more: Tool = {}): Program =>
  tool({ rewrites: 'operands', when, valued, ...more });

const RUFF_VALUED = [
  '--config',
  '--select',
  '--ignore',
  '--extend-select',
  '--exclude',
  '--extend-exclude',
  '--line-length',
  '--target-version',
  '--output-format',
  '--fixable',
  '--unfixable',
  '--per-file-ignores',
];
const ruffCheck = fixesWith(['--fix', '--fix-only', '--add-noqa'], RUFF_VALUED, {
  unless: ['--diff', '--no-fix'],
  listsAs: 'ruff check',
  report: ['-o', '--output-file'],
});

export const formatters: Programs = {
  // JavaScript and the web
  prettier: fixesWith(
    ['-w', '--write'],
    [
      '--config',
      '--ignore-path',
      '--parser',
      '--plugin',
      '--log-level',
      '--print-width',
      '--tab-width',
      '--trailing-comma',
      '--end-of-line',
      '--prose-wrap',
      '--arrow-parens',
      '--quote-props',
      '--config-precedence',
      '--cache-location',
      '--cache-strategy',
      '--object-wrap',
      '--stdin-filepath',
    ],
    { listsAs: 'prettier' },
  ),
  ...each(
    ['eslint', 'eslint_d'],
    fixesWith(
      ['--fix'],
      [
        '-c',
        '-f',
        '--config',
        '--format',
        '--ext',
        '--rule',
        '--max-warnings',
        '--ignore-path',
        '--ignore-pattern',
        '--fix-type',
        '--parser',
        '--plugin',
      ],
      { report: ['-o', '--output-file'] },
    ),
  ),
  biome: subcommands({
    ...each(
      ['check', 'format', 'lint'],
      fixesWith(
        ['--write', '--fix', '--apply', '--apply-unsafe'],
        [
          '--config-path',
          '--reporter',
          '--max-diagnostics',
          '--only',
          '--skip',
          '--indent-style',
          '--indent-width',
          '--line-width',
          '--quote-style',
          '--semicolons',
          '--diagnostic-level',
          '--since',
          '--colors',
        ],
        { listsAs: 'biome' },
      ),
    ),
    ...each(['ci', 'rage', 'explain', 'version'], harmless),
  }),
  ...each(
    ['oxlint', 'stylelint', 'standard', 'xo', 'tslint', 'markdownlint-cli2'],
    fixesWith(['--fix'], ['-c', '--config', '-f', '--formatter']),
  ),
  markdownlint: fixesWith(['-f', '--fix'], ['-c', '--config', '-i', '--ignore']),
  oxfmt: formatsUnless(['--check', '--list-different'], ['-c', '--config']),
  dprint: subcommands({ fmt: formatsUnless(['--diff'], ['-c', '--config']), check: harmless }),
  ...each(['ast-grep', 'sg'], tool({ when: ['-U', '--update-all'], rewrites: 'unnamed' })),

  // Python
  ruff: subcommands(
    {
      format: formatsUnless(['--check', '--diff'], RUFF_VALUED, { listsAs: 'ruff format' }),
      check: ruffCheck,
      ...each(['rule', 'config', 'linter', 'version', 'clean'], harmless),
    },
    { valued: ['--config'] },
  ),
  black: formatsUnless(
    ['--check', '--diff', '-c', '--code'],
    ['-l', '-t', '-c', '--line-length', '--target-version', '--config', '--exclude', '--include'],
    { listsAs: 'black' },
  ),
  isort: formatsUnless(
    ['-c', '--check', '--check-only', '--diff', '-d', '--stdout'],
    ['-l', '-p', '-s', '--profile', '--line-length', '--skip', '--settings-path'],
    { listsAs: 'isort' },
  ),
  ...each(
    ['autopep8', 'yapf', 'autoflake', 'docformatter'],
    fixesWith(['-i', '--in-place'], ['--max-line-length', '--style', '--select', '--ignore', '--exclude']),
  ),
  ...each(['pyupgrade', 'mdformat'], formatsUnless(['--check'], ['--wrap'])),
  ...each(['codespell', 'typos'], fixesWith(['-w', '--write-changes'], ['-L', '-S', '-I', '--skip', '--config'])),
  sqlfluff: subcommands({
    ...each(['fix', 'format'], formatsUnless([], ['-d', '--dialect'])),
    ...each(['lint', 'parse'], harmless),
  }),

  // Go
  ...each(
    ['gofmt', 'gofumpt', 'goimports', 'golines'],
    fixesWith(['-w'], ['-r', '-local', '-m'], { wholeWords: true }),
  ),
  'golangci-lint': subcommands(
    { fmt: formatsUnless(['-d', '--diff'], ['-c', '--config']) },
    { otherwise: tool({ when: ['--fix'], rewrites: 'unnamed' }) },
  ),

  // Others
  rustfmt: formatsUnless(['--check'], ['--edition', '--config', '--config-path']),
  'clang-format': fixesWith(['-i'], ['-style', '--style'], { wholeWords: true, unless: ['-n', '--dry-run'] }),
  'clang-tidy': fixesWith(['-fix', '--fix', '--fix-errors'], ['-p'], { wholeWords: true }),
  shfmt: fixesWith(['-w', '--write'], ['-i', '-ln', '--indent'], { wholeWords: true }),
  ...each(
    ['rubocop', 'standardrb'],
    fixesWith(
      ['-a', '-A', '-x', '--fix', '--autocorrect', '--auto-correct', '--autocorrect-all'],
      ['-c', '-f', '--config', '--only', '--except', '--format'],
      { listsAs: 'rubocop' },
    ),
  ),
  stylua: formatsUnless(['-c', '--check'], ['-f', '--config-path']),
  swiftformat: formatsUnless(['--lint', '--dryrun'], ['--config', '--swiftversion']),
  'swift-format': fixesWith(['-i', '--in-place'], ['--configuration']),
  swiftlint: tool({ when: ['--fix', '--autocorrect'], rewrites: 'unnamed' }),
  ktlint: fixesWith(['-F', '--format']),
  'google-java-format': fixesWith(['-i', '-r', '--replace']),
  'php-cs-fixer': subcommands({ fix: formatsUnless(['--dry-run'], ['--config', '--rules']), check: harmless }),
  ...each(['pint', 'phpcbf', 'rector'], tool({ unless: ['--test', '--dry-run'], rewrites: 'unnamed' })),
  ...each(['nixfmt', 'alejandra', 'nixpkgs-fmt'], formatsUnless(['-c', '--check'])),
  taplo: subcommands({
    ...each(['fmt', 'format'], formatsUnless(['--check'])),
    ...each(['check', 'lint', 'get'], harmless),
  }),
  // Its hooks are mostly formatters.
  ...each(
    ['pre-commit', 'prek', 'lefthook'],
    subcommands({
      run: tool({ rewrites: 'unnamed', listsAs: 'pre-commit' }),
      ...each(['install', 'uninstall'], harmless),
    }),
  ),
  husky: harmless,
  ultracite: subcommands({
    ...each(['fix', 'format'], tool({ rewrites: 'unnamed' })),
    ...each(['check', 'lint'], harmless),
  }),
  ...each(
    ['scalafmt', 'csharpier', 'treefmt', 'yamlfmt'],
    tool({ unless: ['--check', '--test', '-lint', '-dry'], rewrites: 'unnamed', wholeWords: true }),
  ),
  'lint-staged': tool({ rewrites: 'unnamed' }),
};
