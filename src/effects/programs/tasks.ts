// A project's own tasks (`npm run lint`, `make test`). Their text is out of reach, so they are judged by the
// conventions for their names, and any other name is opaque.

import type { Call, Program, Programs } from '../call.js';
import { each } from '../tables.js';
import { shown } from '../text.js';
import { tool } from './tools.js';

const CHECKS = [
  't',
  'test',
  'tests',
  'spec',
  'e2e',
  'unit',
  'lint',
  'lints',
  'eslint',
  'stylelint',
  'typecheck',
  'check',
  'checks',
  'tsc',
  'types',
  'vet',
  'mypy',
  'pytest',
  'vitest',
  'jest',
  'clippy',
  'coverage',
  'cov',
  'validate',
  'verify',
  'audit',
  'bench',
  'help',
  'list',
  'status',
  'dependencies',
  'tasks',
];
const BUILDS = ['build', 'compile', 'bundle', 'dev', 'serve', 'preview', 'watch', 'storybook', 'assemble', 'package'];
const FORMATS = ['format', 'fmt', 'prettier', 'spotless'];
const REWRITES = [
  'fix',
  'write',
  'update',
  'u',
  'apply',
  'gen',
  'generate',
  'codegen',
  'sync',
  'init',
  'setup',
  'bless',
  'record',
  'golden',
];
const WRITE_OPTION = /^(?:--fix|--write|-u|--update(?:Snapshot|-snapshots)?)$/;

/** Reports what the task `name` does; a build fills `folder`, and without one may write anywhere. */
export function runTask(call: Call, name: string, args: string[], folder?: string): ReturnType<Program> {
  if (!/^[\w:./@-]+$/.test(name)) return call.opaque();
  const words = name
    .replace(/(?<=[a-z])[A-Z]/g, ' $&')
    .toLowerCase()
    .split(/[\s:_/-]+/)
    .filter(Boolean);
  const says = (list: string[]): boolean => words.some((word) => list.includes(word));
  const startsWith = (list: string[]): boolean => list.includes(words[0] ?? '');
  const isCheck = startsWith(CHECKS) || ['check', 'test', 'lint', 'typecheck'].includes(words.at(-1) ?? '');
  if (says(REWRITES) || args.some((word) => WRITE_OPTION.test(word))) call.mayRewrite();
  else if (isCheck || (says(FORMATS) && args.includes('--check')))
    call.trace.assume(`\`${shown([call.name, name])}\` wrote nothing`);
  else if (says(FORMATS) || (startsWith(BUILDS) && !folder)) call.mayRewrite();
  else if (startsWith(BUILDS)) tool({ mayChange: [folder ?? '.'] })(call);
  else call.opaque();
}

interface Runner {
  valued: string[];
  folder?: string[];
  /** Options with which nothing is run. */
  unless?: string[];
  /** The folder that all its builds go to. */
  builds?: string;
}

/** A program whose operands are task names. */
export function byTaskName({ valued, folder = [], unless = [], builds }: Runner): Program {
  const syntax = { valued: [...valued, ...folder], wholeWords: builds !== undefined };
  return (call) => {
    const options = call.options(syntax);
    if (options.has(...unless)) return;
    const tasks = options.operands.filter((word) => !/=|^\d+$|^run$/.test(word));
    const runTasks: Program = (inner) => {
      if (tasks.length === 0) inner.opaque();
      // Where all output has one folder, cleaning and installing touch only that.
      for (const task of tasks)
        runTask(inner, builds && ['clean', 'install', 'jar'].includes(task) ? 'build' : task, call.args, builds);
    };
    return call.continueAs(runTasks, [], options.value(...folder));
  };
}

export const taskRunners: Programs = {
  make: byTaskName({
    valued: ['-f', '--file'],
    folder: ['-C', '--directory'],
    unless: ['-n', '--dry-run', '--just-print', '-q', '-v'],
  }),
  ...each(
    ['just', 'task', 'rake', 'invoke'],
    byTaskName({
      valued: ['-f', '--justfile'],
      unless: ['-l', '-T', '-n', '--list', '--summary', '--dry-run', '--show'],
    }),
  ),
  ...each(
    ['turbo', 'nx', 'lerna'],
    byTaskName({ valued: ['-F', '--filter', '--scope'], unless: ['--dry', '--dry-run'], builds: 'dist/' }),
  ),
  ...each(['tox', 'nox'], (call) => {
    const options = call.options({ valued: ['-e', '-s'] });
    const names = options.value('-e', '-s')?.split(',') ?? ['test'];
    for (const name of names) runTask(call, name.replace(/^py\d*/, 'test'), call.args);
  }),
};
