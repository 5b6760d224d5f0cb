// Programs that run a project's own tasks. `tasks/` finds and follows the definitions.
import type { Call, Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { justRunner } from '../tasks/just.js';
import { makeRunner } from '../tasks/make.js';
import { followPrintedLines, miseDefinitions } from '../tasks/mise.js';
import { runPackageScript } from '../tasks/npm.js';
import { purposeOfTask } from '../tasks/purpose.js';
import { findDefinitions, runTask } from '../tasks/task.js';
import { TASKFILE } from '../tasks/taskfile.js';
import { shown, unmarked, wordsOf } from '../trace/text.js';
import { splitAt } from './tokens.js';
import { tool } from './tools.js';

const isAssignment = (word: string): boolean => /^[\w.-]+=/.test(word);

/** The tasks that a command names. The empty name is the default task. */
function namesIn(operands: string[]): string[] {
  const names = operands.filter((word) => !isAssignment(word) && !/^\d+$/.test(word));
  return names.length > 0 ? names : [''];
}

const runOf = (call: Call, name: string, args: string[]) => ({ name, args, words: [call.name, name].filter(Boolean) });

const make: Program = (call) => {
  const options = call.options({ valued: ['-f', '-C', '-o', '-W', '-I', '--file', '--directory'] });
  if (options.has('-n', '--dry-run', '--just-print', '-q', '-v')) return;
  const runGoals: Program = (inner) => {
    const runner = makeRunner(options.value('-f', '--file'), options.operands.filter(isAssignment));
    const definitions = findDefinitions(inner, runner);
    for (const name of namesIn(options.operands)) runTask(inner, runOf(call, name, call.args), definitions);
  };
  return call.continueAs(runGoals, [], options.value('-C', '--directory'));
};

const just: Program = (call) => {
  const options = call.options({ valued: ['-f', '--justfile'], stopsAtOperand: true });
  if (options.has('-l', '-n', '-s', '--list', '--summary', '--dry-run', '--show', '--dump', '--evaluate')) return;
  const definitions = findDefinitions(call, justRunner(options.value('-f', '--justfile')));
  const [first = '', ...rest] = options.operands.filter((word) => !isAssignment(word));
  // A further word is another recipe or an argument of the first. Without the file, only its look can tell.
  const isRecipe = (word: string): boolean =>
    definitions ? definitions.tasks(word, []) !== undefined : /^[a-z][\w-]*$/.test(word);
  const args = rest.filter((word) => !isRecipe(word));
  for (const name of [first, ...rest.filter(isRecipe)]) runTask(call, runOf(call, name, args), definitions);
};

const task: Program = (call) => {
  const options = call.options();
  if (options.has('-l', '-a', '-n', '--list', '--list-all', '--summary', '--dry')) return;
  const definitions = findDefinitions(call, TASKFILE);
  for (const name of namesIn(options.operands.slice(0, options.separatorAt ?? undefined)))
    runTask(call, runOf(call, name, call.args), definitions);
};

/** `mise run build ::: test` runs two tasks. */
export const miseRun: Program = (call) => {
  const options = call.options({ valued: ['-C', '-E', '-j', '-t', '--cd', '--jobs', '--tool'], stopsAtOperand: true });
  if (options.has('-n', '--dry-run')) return;
  const runAll: Program = (inner) => {
    const definitions = miseDefinitions(inner);
    const groups = splitAt(options.operands, ':::');
    for (const group of groups) {
      const [name = '', ...args] = group.filter((word) => word !== '--');
      runTask(inner, { name, args, words: ['mise', 'run', name] }, definitions);
    }
    if (groups.some(([name = '']) => !definitions?.tasks(name, []))) followPrintedLines(inner);
  };
  return call.continueAs(runAll, [], options.value('-C', '--cd'));
};

interface Runner {
  valued: string[];
  /** Options with which nothing is run. */
  unless?: string[];
  /** Where its builds usually go. */
  output?: string;
}

/** A program whose operands are tasks, in a form of definition that is not read. */
export function byTaskName({ valued, unless = [], output }: Runner): Program {
  return (call) => {
    const options = call.options({ valued, wholeWords: true });
    if (options.has(...unless)) return;
    for (const name of namesIn(options.operands.filter((word) => word !== 'run')))
      runTask(call, { ...runOf(call, name, call.args), output });
  };
}

const JVM_REPORT =
  /^(?:dependency:(?:tree|list|analyze|resolve)|help:.*|dependencyInsight|projects|properties)$|:dependencies$/;

/** Gradle and Maven: their standard tasks keep to one folder. */
export function jvmBuild(output: string, valued: string[]): Program {
  return (call) => {
    const options = call.options({ valued, wholeWords: true });
    if (options.has('-v', '--stop', '--status', '--dry-run')) return;
    for (const name of namesIn(options.operands)) {
      const run = runOf(call, name, call.args);
      // A module's path may come first, as in `:app:assembleDebug`.
      const task = name.startsWith(':') ? (name.split(':').at(-1) ?? name) : name;
      if (
        purposeOfTask(task, call.args) === 'build' ||
        [
          'clean',
          'install',
          'jar',
          'classes',
          'testClasses',
          'test-compile',
          'bootJar',
          'shadowJar',
          'installDebug',
        ].includes(task)
      ) {
        tool({ fills: [output] })(call);
        call.trace.assume(`\`${shown(run.words)}\` wrote only to \`${output}\``);
      } else if (!JVM_REPORT.test(name)) runTask(call, { ...run, name: task, output });
    }
  };
}

/** `nx test shop`, `nx run shop:test` and `nx affected -t test` all run the task `test`. */
const nx: Program = (call) => {
  const options = call.options({ valued: ['-t', '-p', '--target', '--targets', '--projects', '--base', '--head'] });
  const [first = '', ...rest] = options.operands;
  const targets = options.values('-t', '--target', '--targets').flatMap((list) => list.split(','));
  if (['show', 'graph', 'reset', 'report'].includes(first)) return;
  const named = first === 'run' ? [rest[0]?.split(':').slice(1).join(':') ?? ''] : [first];
  for (const name of targets.length > 0 ? [...targets, ...rest] : named)
    runTask(call, { ...runOf(call, name, call.args), output: 'dist/' });
};

/** `run-s lint build` and its kin. */
const runsPackageScripts: Program = (call) => {
  for (const operand of call.options().operands) {
    const [name = '', ...args] = wordsOf(unmarked(operand));
    runPackageScript(call, name, args);
  }
};

const concurrently: Program = (call) => {
  for (const command of call.options({ valued: ['-n', '-c', '-p', '-s', '--names', '--prefix-colors'] }).operands)
    call.runScript(command.replace(/^(npm|pnpm|yarn|bun):/, '$1 run '));
};

export const taskRunners: Programs = {
  make,
  just,
  task,
  concurrently,
  ...each(['run-s', 'run-p', 'npm-run-all'], runsPackageScripts),
  ...each(
    ['rake', 'invoke', 'inv', 'poe', 'mage', 'lein'],
    byTaskName({ valued: ['-f'], unless: ['-l', '-T', '-n', '--list', '--dry-run'] }),
  ),
  ...each(
    ['turbo', 'lerna', 'moon'],
    byTaskName({
      valued: ['-F', '--filter', '--scope', '--concurrency'],
      unless: ['--dry', '--dry-run'],
      output: 'dist/',
    }),
  ),
  nx,
  ...each(['tox', 'nox'], (call) => {
    const names = call
      .options({ valued: ['-e', '-s'] })
      .value('-e', '-s')
      ?.split(',') ?? ['test'];
    for (const name of names) runTask(call, { ...runOf(call, name, call.args), name: name.replace(/^py\d*/, 'test') });
  }),
};
