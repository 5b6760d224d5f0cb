// A project's own tasks, such as `npm run lint` and `make test`, whichever program runs them.
import { posix } from 'node:path';
import { isWithin, resolvePath } from '../../model/paths.js';
import { noteIfNamedCheck } from '../acts/checks.js';
import { guessLosses, noteLosses } from '../acts/losses.js';
import { changeFormatted } from '../files/formatted.js';
import type { Call } from '../shell/call.js';
import type { Disk, DiskText } from '../trace/disk.js';
import { isKnown, shown, UNKNOWN } from '../trace/text.js';
import { followFromDisk, trustCheck, withPurpose } from './follow.js';
import { type Purpose, purposeOfTask } from './purpose.js';

/** Shell source to run in a shell of its own, a program with its arguments, or another task of the same file. */
export type TaskStep = { script: string } | { words: string[] } | { task: string };

export interface Task {
  steps: TaskStep[];
  /** Where it runs, from the folder of the file that defines it. */
  folder?: string;
  /** The runner skips it when its results are up to date. */
  mayBeSkipped?: boolean;
}

/** Gives a task by its name, which is empty for the default one. */
export type Tasks = (name: string, args: string[]) => Task | undefined;

export interface TaskRunner {
  /** The files that can define its tasks, in the order in which it tries them. */
  files: string[];
  /** It also looks in the folders above. */
  searchesUp?: boolean;
  /** Matches the lines that bring in another file, and captures its path. */
  include?: RegExp;
  /** Undefined for a text that it cannot read. */
  parse(text: string): Tasks | undefined;
}

interface TaskRun {
  name: string;
  args: string[];
  /** The words by which a person would name it: `npm run build`. */
  words: string[];
  /** Where a build or a development server usually puts its output. */
  output?: string;
}

export interface Definitions {
  tasks: Tasks;
  folder: string;
  /** Missing when the session itself shows the text. */
  file?: DiskText;
}

/** The working folder, and with `searchesUp` those above it as far as the project's. */
export function foldersToSearch({ shell, trace }: Call, searchesUp = false): string[] {
  const { cwd, project = cwd } = trace.setting;
  const folders = isKnown(shell.cwd) ? [shell.cwd] : [];
  for (let folder = folders[0]; searchesUp && folder && folder.length > project.length && isWithin(project, folder); ) {
    folder = posix.dirname(folder);
    folders.push(folder);
  }
  return folders;
}

export function findDefinitions(call: Call, runner: TaskRunner): Definitions | undefined {
  const { files, disk, budget } = call.trace;
  const parsed = (text: string): Tasks | undefined => {
    budget.spend(text.length * 5);
    return runner.parse(text);
  };
  for (const folder of foldersToSearch(call, runner.searchesUp))
    for (const name of runner.files) {
      const path = call.shellIn(folder).resolve(name);
      const written = files.contentOf(path);
      const known = isKnown(written) ? parsed(written) : undefined;
      if (known) return { tasks: known, folder };
      const file = readWithIncludes(disk, path, runner);
      const tasks = file && parsed(file.text);
      if (tasks) return { tasks, folder, file };
    }
}

/** The text of each included file follows the line that names it. What those files include is not read. */
function readWithIncludes(disk: Disk, path: string, { include }: TaskRunner): DiskText | null {
  const file = disk.read(path);
  if (!file || !include) return file;
  let { isUnchanged } = file;
  const included = new Set<string>();
  const text = file.text.replace(include, (line, name: string) => {
    const other = included.has(name) ? null : disk.read(resolvePath(posix.dirname(path), name));
    if (!other) return line;
    included.add(name);
    isUnchanged &&= other.isUnchanged;
    return `${line}\n${other.text}`;
  });
  return { text, isUnchanged };
}

/** Follows a task into its definition, and goes by its name where there is none that can be relied on. */
export function runTask(call: Call, run: TaskRun, definitions?: Definitions): void {
  const purpose = purposeOfTask(run.name, run.args);
  const { changes } = call.trace.effects;
  const start = changes.length;
  noteIfNamedCheck(call, run.name);
  const isDefined = definitions !== undefined && followTask(call, run, definitions);
  // When a task is run in every package, some may lack it and others not.
  if (!isDefined && isKnown(call.shell.cwd) && call.trace.clues.lackedTask(run.name)) call.fail();
  else if (!isDefined || definitions.file?.isUnchanged === false) judgeByName(call, run, purpose);
  if (call.hasFailed) return;
  // `pnpm supabase db reset` runs the program of that name.
  if (!isDefined && /^(?:pnpm|yarn|bun)$/.test(call.name) && noteLosses(call, run.name, run.args)) return;
  if (!isDefined || changes.slice(start).some(({ kind }) => kind === 'opaque'))
    guessLosses(call, run.name, run.args, run.words);
}

/** Whether the task is defined. */
export function followTask(call: Call, { name, args, words }: TaskRun, { tasks, folder, file }: Definitions): boolean {
  const task = tasks(name, args);
  if (!task) return false;
  // A task that several others need runs once.
  const started = new Set([name]);
  const follow = ({ steps, folder: inner = '.', mayBeSkipped = false }: Task): void => {
    const runStep = (step: TaskStep): void => {
      if ('task' in step) {
        followNeeded(step.task);
        return;
      }
      const shell = call.shellIn(folder);
      shell.cwd = shell.resolve(inner);
      shell.isZsh = false;
      const status = 'script' in step ? call.runScript(step.script, shell) : call.run(step.words, shell);
      if (status !== 'yes' && status !== 'likely') call.trace.reach.passOverHalt();
    };
    call.trace.reach.doubting(mayBeSkipped, () => steps.forEach(runStep));
  };
  const followNeeded = (needed: string): void => {
    if (started.has(needed)) return;
    started.add(needed);
    const next = isKnown(needed) ? tasks(needed, []) : undefined;
    const run = { name: needed, args: [], words: [call.name, needed] };
    const purpose = purposeOfTask(needed, []);
    if (next) call.trace.budget.nested(() => withPurpose(call, run.words, purpose, () => follow(next)));
    else judgeByName(call, run, purpose);
  };
  const work = (): void =>
    call.trace.reach.asProcess(() => withPurpose(call, words, purposeOfTask(name, args), () => follow(task)));
  if (file) followFromDisk(call, words, file, work);
  else work();
  // The runner prints lines of its own.
  call.print(UNKNOWN);
  return true;
}

function judgeByName(call: Call, { words, output }: TaskRun, purpose: Purpose): void {
  if (purpose === 'check') {
    trustCheck(call, words);
    return;
  }
  if (output && purpose === 'build') call.change(output, { kind: 'tooling', isFolder: true, isPossible: true });
  if (purpose === 'format') changeFormatted(call, 'prettier');
  else call.trace.clues.noteUnseenFormatters();
  if (purpose === 'serve') call.trace.assume(`\`${shown(words)}\` wrote only build output`);
  else if (purpose === 'unknown') call.opaque();
  else call.mayRewrite();
}
