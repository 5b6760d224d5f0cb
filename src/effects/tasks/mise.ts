// The tasks of mise: those in its settings, and scripts in its task folders.
import type { Call } from '../shell/call.js';
import { streamOf } from '../shell/state.js';
import { quoted, UNKNOWN } from '../trace/text.js';
import { fieldOf, listOf, parseJson, stringOf } from './json.js';
import {
  type Definitions,
  findDefinitions,
  foldersToSearch,
  type Task,
  type TaskRunner,
  type TaskStep,
} from './task.js';

const TASK_FOLDERS = ['mise-tasks', '.mise-tasks', '.mise/tasks', 'mise/tasks', '.config/mise/tasks'];

const withoutTemplates = (text: string): string =>
  text.replace(/\{\{([^{}]*)\}\}/g, (_, name) => (name.trim() === 'config_root' ? '.' : UNKNOWN));

/** A task to run is a name, a name with arguments, or a table that holds one. */
function taskStep(entry: unknown): TaskStep {
  const [task = UNKNOWN] = (stringOf(entry) ?? stringOf(fieldOf(entry, 'task')) ?? UNKNOWN).split(' ');
  return { task };
}

function taskOf(definition: unknown, args: string[]): Task {
  const isTable = typeof definition === 'object' && !Array.isArray(definition);
  const commands = listOf(isTable ? fieldOf(definition, 'run') : definition);
  const own = commands.map((command, at): TaskStep => {
    if (typeof command !== 'string') return taskStep(command);
    const passed = at === commands.length - 1 ? args.map(quoted) : [];
    const script = withoutTemplates(command.trim());
    const isOtherLanguage = /^#!(?!.*sh\b)/.test(script);
    return { script: isOtherLanguage ? UNKNOWN : [script, ...passed].join(' ') };
  });
  const file = stringOf(fieldOf(definition, 'file'));
  if (file) own.push({ words: [file.startsWith('/') ? file : `./${file}`, ...args] });
  const needed = (key: string): TaskStep[] => listOf(fieldOf(definition, key)).map(taskStep);
  const folder = stringOf(fieldOf(definition, 'dir'));
  return {
    steps: [...needed('depends'), ...own, ...needed('depends_post')],
    folder: folder && withoutTemplates(folder),
    mayBeSkipped: fieldOf(definition, 'sources') !== undefined,
  };
}

const SETTINGS: TaskRunner = {
  files: ['mise.toml', '.mise.toml', 'mise/config.toml', '.mise/config.toml', '.config/mise.toml'],
  searchesUp: true,
  parse(text) {
    const settings = parseJson(text);
    if (settings === undefined) return;
    const table = Object.entries(fieldOf(settings, 'tasks') ?? {});
    return (given, args) => {
      const name = given || 'default';
      if (name.endsWith('*')) {
        const matching = table.filter(([other]) => other.startsWith(name.replace(/\*+$/, '')));
        return matching.length > 0 ? { steps: matching.map(([task]) => ({ task })) } : undefined;
      }
      const found = table.find(([other, task]) => other === name || listOf(fieldOf(task, 'alias')).includes(name));
      return found && taskOf(found[1], args);
    };
  },
};

/** `db:seed` is the script `db/seed` of a task folder, which lists the tasks that it needs in a comment. */
function scriptTask(call: Call, root: string, name: string, args: string[]): Task | undefined {
  for (const folder of TASK_FOLDERS) {
    const path = `${root}/${folder}/${name.replaceAll(':', '/')}`;
    const file = call.trace.disk.read(path);
    if (!file) continue;
    const needs = parseJson(/^# ?\[?MISE\]? +depends *= *(.*)$/m.exec(file.text)?.[1] ?? '[]');
    return { steps: [...listOf(needs).map(taskStep), { words: [path, ...args] }] };
  }
}

export function miseDefinitions(call: Call): Definitions | undefined {
  const found = findDefinitions(call, SETTINGS);
  const folder = found?.folder ?? foldersToSearch(call, true).at(-1);
  if (folder === undefined) return;
  // With no settings there are only scripts, and each is checked for later changes as it is run.
  const file = found ? found.file : { text: '', isUnchanged: true };
  return { folder, file, tasks: (name, args) => found?.tasks(name, args) ?? scriptTask(call, folder, name, args) };
}

/** mise prints only the first line of a task. That can show a write which the name hides, and can rule none out. */
export function followPrintedLines(call: Call): void {
  const { clues, reach, suspects } = call.trace;
  const follow = (line: string): void => {
    const shell = call.shell.fork();
    shell.stdin = streamOf();
    shell.stdout = streamOf();
    reach.trusting("mise's tasks wrote no file that their first lines do not name", () => call.runScript(line, shell));
  };
  // The output does not say which of several runs of mise printed a line, so the first takes them all.
  reach.doubting(true, () => suspects.ignoring(() => clues.miseLines().forEach(follow)));
  call.answersForItself();
}
