// Package managers other than Node's: the manifests and lock files that they rewrite, and the programs that they run.

import type { Call, Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { UNKNOWN } from '../trace/text.js';
import { withLockFile } from './lock-files.js';
import { byTaskName, miseRun } from './tasks.js';
import { fills, generator, harmless, runsTests, subcommands, tool } from './tools.js';
import { afterSeparator, packageRunner, wrapper } from './wrappers.js';

const pip = subcommands({
  install: tool({ output: ['-t', '--target'] }),
  ...each(
    ['uninstall', 'list', 'show', 'freeze', 'check', 'index', 'cache', 'config', 'debug', 'inspect', 'sync', 'tree'],
    harmless,
  ),
  compile: tool({ output: ['-o', '--output-file'] }),
  ...each(['download', 'wheel'], tool({ output: ['-d', '-w', '--dest', '--wheel-dir'], rewrites: 'unnamed' })),
});

function pythonManager(manifest: string, lock: string, more: Programs): Program {
  return subcommands(
    {
      ...each(['add', 'remove'], tool({ changes: [manifest, lock], fills: ['.venv/'], unless: ['--dry-run'] })),
      ...each(['lock', 'update'], tool({ mayChange: [lock], unless: ['--check', '--locked', '--dry-run'] })),
      ...each(['sync', 'install'], tool({ fills: ['.venv/'], unless: ['--dry-run', '--check'] })),
      build: fills(['dist/'], ['-o', '--out-dir']),
      version: (call) =>
        call.args.some((word) => !/^(?:-s|--short)$/.test(word))
          ? call.change(manifest, { kind: 'tooling' })
          : undefined,
      export: tool({ output: ['-o', '--output', '--output-file'] }),
      ...each(['init', 'new'], generator),
      run: wrapper(),
      ...each(['show', 'list', 'tree', 'check', 'env', 'cache', 'self', 'publish', 'help', 'graph'], harmless),
      ...more,
    },
    { valued: ['--project'], folder: ['-C', '--directory'] },
  );
}

const uvRun: Program = (call) => {
  const valued = [
    '-p',
    '-w',
    '--python',
    '--with',
    '--with-requirements',
    '--extra',
    '--group',
    '--project',
    '--package',
    '--env-file',
    '--directory',
  ];
  const options = call.options({ valued, stopsAtOperand: true });
  const [first = ''] = options.operands;
  const interpreter = options.has('-m', '--module')
    ? ['python', '-m']
    : first === '-' || first.endsWith('.py')
      ? ['python']
      : [];
  return call.run([...interpreter, ...options.operands], call.shellIn(options.value('--directory')));
};

const venv: Program = (call) => {
  const [folder = '.venv'] = call.options({ valued: ['-p', '--python', '--prompt'] }).operands;
  call.change(folder, { kind: 'tooling', isFolder: true, creates: true });
};

/** What these print for `eval` only sets up the environment. */
const printsSetUp: Program = (call) => {
  if (call.args.some((word) => /^(?:init|env|shellenv|activate|hook|export|-s)$/.test(word))) call.print('');
};

const nixShell: Program = (call) => {
  const at = call.args.findIndex((word) => word === '-c' || word === '--command');
  return at < 0 ? call.opaque() : call.run(call.args.slice(at + 1));
};

const versionManager: Programs = {
  ...each(['exec', 'x'], afterSeparator),
  ...each(['local', 'pin', 'set'], generator),
  ...each(['init', 'env', 'activate', 'hook', 'export'], (call: Call) => call.print('')),
  ...each(['install', 'use', 'ls', 'list', 'version', 'versions', 'current', 'which', 'show'], harmless),
  ...each(['default', 'toolchain', 'target', 'component', 'update', 'enable', 'allow'], harmless),
};

export const packageManagers: Programs = {
  pip,
  uv: pythonManager('pyproject.toml', 'uv.lock', {
    run: withLockFile('pyproject.toml', 'uv.lock', uvRun),
    sync: withLockFile('pyproject.toml', 'uv.lock', fills(['.venv/'])),
    pip,
    venv,
    python: subcommands({ pin: tool({ changes: ['.python-version'] }) }, { otherwise: harmless }),
    tool: subcommands({ run: packageRunner(['--from', '--with', '-p', '--python']) }, { otherwise: harmless }),
  }),
  poetry: pythonManager('pyproject.toml', 'poetry.lock', {}),
  pdm: pythonManager('pyproject.toml', 'pdm.lock', {}),
  pipenv: pythonManager('Pipfile', 'Pipfile.lock', {
    ...each(['install', 'uninstall'], tool({ mayChange: ['Pipfile', 'Pipfile.lock'] })),
  }),
  pipx: subcommands({ run: packageRunner(['--spec', '--python']) }, { otherwise: harmless }),
  ...each(['venv', 'virtualenv'], venv),
  ...each(
    ['conda', 'mamba', 'micromamba'],
    subcommands({ run: wrapper({ valued: ['-n', '-p', '--name', '--prefix'] }) }, { otherwise: printsSetUp }),
  ),
  bundle: subcommands({
    exec: wrapper(),
    ...each(['install', 'update', 'lock'], tool({ mayChange: ['Gemfile.lock'] })),
    ...each(['add', 'remove'], tool({ changes: ['Gemfile'], mayChange: ['Gemfile.lock'] })),
    ...each(['list', 'show', 'info', 'check', 'outdated', 'config'], harmless),
  }),
  composer: subcommands(
    {
      ...each(['install', 'dump-autoload'], tool({ mayChange: ['vendor/'] })),
      update: tool({ mayChange: ['vendor/', 'composer.lock'] }),
      ...each(['require', 'remove'], tool({ changes: ['composer.json'], mayChange: ['vendor/', 'composer.lock'] })),
      ...each(['show', 'validate', 'outdated', 'audit', 'why'], harmless),
    },
    { otherwise: byTaskName({ valued: [] }) },
  ),
  ...each(
    ['pyenv', 'rbenv', 'nodenv', 'asdf', 'nvm', 'fnm', 'volta', 'rustup', 'direnv', 'sdk'],
    subcommands(versionManager),
  ),
  corepack: subcommands(
    { ...each(['enable', 'disable', 'prepare', 'install'], harmless), ...each(['use', 'up'], generator) },
    { otherwise: wrapper() },
  ),
  hatch: subcommands({ test: runsTests(), build: fills(['dist/']), fmt: generator, run: wrapper() }),
  twine: harmless,
  nix: subcommands({
    ...each(['develop', 'shell'], nixShell),
    build: tool({ mayChange: ['result'], unless: ['--no-link', '--dry-run'] }),
    flake: subcommands(each(['update', 'lock'], tool({ mayChange: ['flake.lock'] }))),
    fmt: generator,
    eval: harmless,
  }),
  'nix-shell': (call) =>
    call.runScript(call.options({ valued: ['--run', '--command'] }).value('--run', '--command') ?? UNKNOWN),
  mise: subcommands(
    {
      ...versionManager,
      ...each(['run', 'r'], miseRun),
      ...each(
        ['use', 'u', 'unuse', 'set'],
        tool({ mayChange: ['mise.toml', '.mise.toml'], unless: ['-g', '--global'] }),
      ),
      ...each(['tasks', 'trust', 'doctor', 'where', 'settings', 'reshim', 'ls-remote'], harmless),
    },
    { otherwise: miseRun },
  ),
  // What these install belongs to the system, as does what pip installs.
  ...each(
    [
      'apt',
      'apt-get',
      'apt-cache',
      'dpkg',
      'dnf',
      'yum',
      'apk',
      'pacman',
      'snap',
      'gem',
      'dpkg-query',
      'rpm',
      'winget',
      'choco',
      'scoop',
      'pkg-config',
    ],
    harmless,
  ),
  ...each(['brew', 'ssh-agent'], printsSetUp),
};
