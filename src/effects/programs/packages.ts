// Package managers: the manifests and lock files that they rewrite, and the programs that they run.

import type { Program, Programs } from '../call.js';
import { each } from '../tables.js';
import { runTask } from './tasks.js';
import { generator, harmless, subcommands, tool } from './tools.js';
import { afterSeparator, packageRunner, wrapper } from './wrappers.js';

const NODE_VALUED = ['--workspace', '-F', '--filter', '--loglevel', '--registry', '--tag'];
const NODE_QUERIES = [
  'ls',
  'list',
  'll',
  'la',
  'view',
  'v',
  'info',
  'show',
  'why',
  'explain',
  'outdated',
  'search',
  'help',
  'docs',
  'doctor',
  'ping',
  'whoami',
  'root',
  'bin',
  'prefix',
  'config',
  'get',
  'cache',
  'store',
  'fund',
  'licenses',
  'publish',
  'login',
  'token',
  'query',
];

const script: Program = (call) => {
  const [name] = call.options({ valued: ['-w', ...NODE_VALUED] }).operands;
  if (name) runTask(call, name, call.args, 'dist/');
};

/** pnpm, Yarn and Bun also take the name of a script, or of an installed program, as a subcommand. */
const scriptOrProgram: Program = (call) => {
  const [name = ''] = call.args;
  const isProgram = /^(?:prettier|eslint|biome|tsc|tsx|vite|vitest|jest|next|playwright|prisma|turbo|nx|node)$/.test(
    name,
  );
  if (isProgram) return call.run(call.args);
  return call.name === 'bun' && /\.[cm]?[jt]sx?$/.test(name) ? call.run(['node', ...call.args]) : script(call);
};

function nodeManager(lock: string, runsBareNames: boolean): Program {
  // `-w` names a workspace for npm, and is a switch for the others.
  const valued = runsBareNames ? NODE_VALUED : ['-w', ...NODE_VALUED];
  const install: Program = (call) => {
    const options = call.options({ valued });
    if (options.has('-g', '--global', '--dry-run')) return;
    const keepsLock = options.has('--frozen-lockfile', '--immutable', '--no-save', '--no-package-lock');
    const changes = options.operands.length > 0 && !options.has('--no-save') ? ['package.json'] : [];
    return tool({ changes, mayChange: keepsLock ? ['node_modules/'] : ['node_modules/', lock] })(call);
  };
  const updates = ['node_modules/', 'package.json', lock];
  const run = runsBareNames ? scriptOrProgram : script;
  const bare: Program = (call) => (call.name === 'yarn' && call.args.length === 0 ? install(call) : run(call));
  const manager: Program = subcommands(
    {
      ...each(['install', 'i', 'add', 'remove', 'rm', 'uninstall', 'un'], install),
      ...each(['ci', 'rebuild', 'prune', 'link'], tool({ mayChange: ['node_modules/'] })),
      ...each(
        ['update', 'up', 'upgrade', 'dedupe'],
        tool({ mayChange: updates, unless: ['-g', '--global', '--dry-run'] }),
      ),
      audit: (call) =>
        call.args.includes('fix') || call.args.includes('--fix') ? tool({ mayChange: updates })(call) : undefined,
      version: (call) =>
        call.options().operands.length > 0 ? tool({ changes: ['package.json'], mayChange: [lock] })(call) : undefined,
      pkg: subcommands({ ...each(['set', 'delete', 'fix'], tool({ changes: ['package.json'] })), get: harmless }),
      ...each(['init', 'create', 'pack'], generator),
      ...each(['run', 'run-script'], run),
      ...each(['exec', 'x', 'dlx'], packageRunner(['-p', '--package', '-w', '--workspace'])),
      workspace: (call) => call.continueAs(manager, call.args.slice(1)),
      ...each(NODE_QUERIES, harmless),
    },
    {
      valued,
      folder: ['-C', '--prefix', '--dir', '--cwd'],
      otherwise: bare,
    },
  );
  return (call) => (call.args[0] === '-g' ? undefined : manager(call));
}

const bun = nodeManager('bun.lock', true);

const pip = subcommands({
  install: tool({ output: ['-t', '--target'] }),
  ...each(
    ['uninstall', 'list', 'show', 'freeze', 'check', 'index', 'cache', 'config', 'debug', 'inspect', 'sync', 'tree'],
    harmless,
  ),
  compile: tool({ output: ['-o', '--output-file'] }),
});

function pythonManager(manifest: string, lock: string, more: Programs): Program {
  return subcommands(
    {
      ...each(['add', 'remove'], tool({ changes: [manifest], mayChange: [lock, '.venv/'], unless: ['--dry-run'] })),
      ...each(['lock', 'update'], tool({ mayChange: [lock], unless: ['--check', '--locked', '--dry-run'] })),
      ...each(['sync', 'install'], tool({ mayChange: ['.venv/'] })),
      build: tool({ mayChange: ['dist/'] }),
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

export const packageManagers: Programs = {
  npm: nodeManager('package-lock.json', false),
  pnpm: nodeManager('pnpm-lock.yaml', true),
  yarn: nodeManager('yarn.lock', true),
  bun: (call) => (/^(?:-e|-p|--eval|--print)$/.test(call.args[0] ?? '') ? call.run(['node', ...call.args]) : bun(call)),
  pip,
  uv: pythonManager('pyproject.toml', 'uv.lock', {
    run: uvRun,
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
  composer: subcommands({
    ...each(['install', 'dump-autoload'], tool({ mayChange: ['vendor/'] })),
    update: tool({ mayChange: ['vendor/', 'composer.lock'] }),
    ...each(['require', 'remove'], tool({ changes: ['composer.json'], mayChange: ['vendor/', 'composer.lock'] })),
    ...each(['show', 'validate', 'outdated', 'audit', 'why'], harmless),
  }),
  ...each(
    ['pyenv', 'rbenv', 'nodenv', 'asdf', 'nvm', 'fnm', 'volta', 'rustup', 'direnv', 'mise', 'corepack'],
    subcommands({
      ...each(['exec', 'x'], afterSeparator),
      ...each(['local', 'pin', 'set'], generator),
      ...each(['init', 'env', 'activate', 'hook', 'export'], (call) => call.print('')),
      ...each(
        [
          'install',
          'use',
          'ls',
          'list',
          'versions',
          'current',
          'which',
          'show',
          'default',
          'toolchain',
          'target',
          'component',
          'update',
          'enable',
          'allow',
        ],
        harmless,
      ),
    }),
  ),
  // What these install belongs to the system, as does what pip installs.
  ...each(['apt', 'apt-get', 'apt-cache', 'dpkg', 'dnf', 'yum', 'apk', 'pacman', 'snap', 'gem'], harmless),
  ...each(['brew', 'ssh-agent'], printsSetUp),
};
