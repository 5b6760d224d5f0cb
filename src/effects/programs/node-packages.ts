// npm, pnpm, Yarn and Bun: the manifests and lock files that they rewrite, and the scripts that they run.

import { inHome } from '../files/names.js';
import type { Call, Program, Programs } from '../shell/call.js';
import { Options } from '../shell/options.js';
import { each } from '../shell/tables.js';
import { hasPackageScript, runLifecycleScripts, runPackageScript, workspaceFolder } from '../tasks/npm.js';
import { GLOB, UNKNOWN } from '../trace/text.js';
import { lockFileOf } from './lock-files.js';
import { scaffolder } from './scaffolders.js';
import { generator, harmless, runsTests, subcommands, tool } from './tools.js';
import { packageRunner } from './wrappers.js';

const QUERIES = [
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
  'doctor',
  'ping',
  'whoami',
  'root',
  'bin',
  'prefix',
  'get',
  'cache',
  'store',
  'fund',
  'licenses',
  'pm',
  'dist-tag',
  'login',
  'token',
  'query',
];
const USUAL_PROGRAMS = [
  'prettier',
  'eslint',
  'biome',
  'oxlint',
  'tsc',
  'tsx',
  'vite',
  'vitest',
  'jest',
  'next',
  'playwright',
  'prisma',
  'turbo',
  'nx',
  'node',
  'knip',
  'astro',
  'wrangler',
  'drizzle-kit',
  'changeset',
  'mocha',
  'stylelint',
  'vue-tsc',
  'svelte-check',
  'tsgo',
  'oxfmt',
];
const FOLDER_OPTIONS = ['-C', '--prefix', '--dir', '--cwd'];

/** `-w` names a workspace for npm, and is a switch for the others. */
const workspaceOptions = (call: Call): string[] =>
  call.name === 'npm' ? ['-w', '--workspace'] : ['-F', '--filter', '--workspace'];

const valuedOf = (call: Call): string[] => [
  ...workspaceOptions(call),
  ...FOLDER_OPTIONS,
  '--loglevel',
  '--registry',
  '--tag',
];

/** The folders of the packages that the command is about, wherever among its words it names them. */
function packageFolders(call: Call): string[] {
  const options = new Options(call.words.slice(1), { valued: valuedOf(call) });
  const [subcommand, workspace = UNKNOWN] = options.operands;
  const named = subcommand === 'workspace' ? [workspace] : options.values(...workspaceOptions(call));
  if (named.length > 0) return named.map((name) => workspaceFolder(call, name));
  const isForAll = options.has('--workspaces', '--recursive') || call.words[1] === '-r' || call.words.includes('-ws');
  return [isForAll ? UNKNOWN : '.'];
}

function inEachPackage(program: Program): Program {
  return (call) => {
    for (const folder of packageFolders(call)) call.continueAs(program, call.args, folder);
  };
}

/** npm keeps the options before `--` to itself, and the others pass on all that follows the script's name. */
function passedOn(call: Call): string[] {
  const options = call.options({ valued: valuedOf(call), stopsAtOperand: call.name !== 'npm' });
  return options.operands.filter((word) => word !== '--');
}

const runScript = inEachPackage((call) => {
  const [name, ...args] = passedOn(call);
  if (name === undefined) return;
  const mayBeProgram = call.name !== 'npm' && !hasPackageScript(call, name);
  if (mayBeProgram && USUAL_PROGRAMS.includes(name)) call.run([name, ...args]);
  else if (mayBeProgram && call.name === 'bun' && /\.[cm]?[jt]sx?$/.test(name)) call.run(['node', name, ...args]);
  else runPackageScript(call, name, args);
});

const create: Program = (call) => {
  const [name, ...args] = passedOn(call);
  return name === undefined ? generator(call) : call.continueAs(scaffolder, args);
};

const setsConfig: Program = (call) => {
  const isLocal = call.options({ valued: ['--location'] }).value('--location') === 'project';
  const file = call.name === 'yarn' ? '.yarnrc' : '.npmrc';
  call.change(isLocal ? file : inHome(call, file), { kind: 'tooling', creates: true });
};

function manager(lock: string): Program {
  const install: Program = (call) => {
    const options = call.options({ valued: valuedOf(call) });
    if (options.has('-g', '--global', '--dry-run')) return;
    const namesPackages = options.operands.length > 0;
    if (namesPackages && !options.has('--no-save'))
      for (const folder of packageFolders(call)) call.change(`${folder}/package.json`, { kind: 'tooling' });
    const keepsLock = options.has('--frozen-lockfile', '--immutable', '--no-save', '--no-package-lock');
    const { clues } = call.trace;
    call.change('node_modules/', { kind: 'tooling', isFolder: true });
    const isPossible = !namesPackages && !clues.said(`wrote ${lock}`);
    if (!keepsLock && !(isPossible && clues.keptLockFile()))
      call.change(lockFileOf(call, lock), { kind: 'tooling', creates: true, isPossible });
    if (!namesPackages && !options.has('--ignore-scripts')) runLifecycleScripts(call, ['postinstall', 'prepare']);
  };
  const updates = ['node_modules/', 'package.json', lock];
  const version: Program = (call) => {
    if (call.options().operands.length === 0) return;
    tool({ changes: ['package.json'], mayChange: [lock] })(call);
    runLifecycleScripts(call, ['version']);
  };
  const table: Programs = {
    ...each(['install', 'i', 'add', 'remove', 'rm', 'uninstall', 'un'], install),
    ci: (call) => call.continueAs(install, ['--frozen-lockfile', ...call.args]),
    ...each(['rebuild', 'prune', 'link', 'approve-builds'], tool({ fills: ['node_modules/'] })),
    publish: (call) => runLifecycleScripts(call, ['prepublishOnly', 'prepack', 'prepare']),
    pack: (call) => {
      const options = call.options({ valued: ['--pack-destination'] });
      runLifecycleScripts(call, ['prepack', 'prepare']);
      const archive = `${options.value('--pack-destination') ?? '.'}/${GLOB}*.tgz`;
      if (!options.has('--dry-run')) call.change(archive, { kind: 'tooling', creates: true });
    },
    ...each(
      ['update', 'up', 'upgrade', 'dedupe'],
      tool({ mayChange: updates, unless: ['-g', '--global', '--dry-run'] }),
    ),
    audit: (call) =>
      call.args.includes('fix') || call.args.includes('--fix') ? tool({ mayChange: updates })(call) : undefined,
    version,
    config: subcommands(each(['set', 'delete', 'rm'], setsConfig), { otherwise: harmless }),
    pkg: subcommands({
      ...each(['set', 'delete', 'fix'], inEachPackage(tool({ changes: ['package.json'] }))),
      get: harmless,
    }),
    ...each(['init', 'create'], create),
    ...each(['run', 'run-script'], runScript),
    t: (call) => call.continueAs(runScript, ['test', ...call.args]),
    ...each(['exec', 'x', 'dlx'], inEachPackage(packageRunner(['-p', '--package', '-w', '--workspace']))),
    workspace: (call) => call.continueAs(dispatch, call.args.slice(1)),
    ...each(QUERIES, harmless),
  };
  // Any other word names a script.
  const otherwise: Program = (call) => (call.name === 'yarn' && call.args.length === 0 ? install : runScript)(call);
  const dispatch: Program = (call) =>
    subcommands(table, { valued: valuedOf(call), folder: FOLDER_OPTIONS, otherwise })(call);
  return (call) => (call.args[0] === '-g' ? undefined : dispatch(call));
}

const bunManager = manager('bun.lock');

/** `bun test` and `bun build` are Bun's own, even where the project has scripts of those names. */
const bun: Program = (call) => {
  const [first = '', ...rest] = call.args;
  if (['-e', '-p', '--eval', '--print'].includes(first)) return call.run(['node', ...call.args]);
  if (first === 'test')
    return call.continueAs(runsTests(tool({ when: ['-u', '--update-snapshots'], rewrites: 'unnamed' })), rest);
  if (first !== 'build' || rest.length === 0) return bunManager(call);
  return call.continueAs(
    tool({ output: ['--outfile', '--outdir'], rewrites: rest.includes('--compile') ? 'unnamed' : undefined }),
    rest,
  );
};

export const nodePackageManagers: Programs = {
  npm: manager('package-lock.json'),
  pnpm: manager('pnpm-lock.yaml'),
  yarn: manager('yarn.lock'),
  bun,
};
