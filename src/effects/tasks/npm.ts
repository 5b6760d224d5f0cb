// The scripts of `package.json`.
import type { Call } from '../shell/call.js';
import { quoted, UNKNOWN } from '../trace/text.js';
import { fieldOf, parseJson, stringOf } from './json.js';
import { type Definitions, findDefinitions, followTask, runTask, type TaskRunner, type Tasks } from './task.js';

const PACKAGE_JSON: TaskRunner = {
  files: ['package.json'],
  searchesUp: true,
  parse(text) {
    const manifest = parseJson(text);
    if (manifest === undefined) return;
    const scriptNamed = (name: string) => stringOf(fieldOf(fieldOf(manifest, 'scripts'), name));
    const names = Object.keys(fieldOf(manifest, 'scripts') ?? {});
    return (name, args) => {
      // `run-s lint:*` runs each script that fits.
      const [, start] = /^(.+:)\*\*?$/.exec(name) ?? [];
      if (start) return { steps: names.filter((each) => each.startsWith(start)).map((task) => ({ task })) };
      const script = scriptNamed(name);
      if (script === undefined) return;
      const scripts = [scriptNamed(`pre${name}`), [script, ...args.map(quoted)].join(' '), scriptNamed(`post${name}`)];
      return { steps: scripts.flatMap((each) => (each === undefined ? [] : { script: each })) };
    };
  },
};

/** A package manager prints each script before it runs it, which shows the script as it was on that day. */
function printedDefinitions(call: Call, name: string, onDisk: Definitions | undefined): Definitions | undefined {
  const { clues } = call.trace;
  const mayBeUnnamed = call.name !== 'npm' && call.isOutputWhole;
  const main = clues.packageScript(name) ?? (mayBeUnnamed ? clues.unnamedScript() : undefined);
  if (main === undefined) return;
  // A pipe may have cut off the scripts that ran before and after it.
  if (!call.isOutputWhole) {
    if (onDisk) return;
    call.trace.assume(`the script \`${name}\` has no \`pre\` or \`post\` script that its output left out`);
  }
  const scripts = [clues.packageScript(`pre${name}`), main, clues.packageScript(`post${name}`)];
  const tasks: Tasks = () => ({ steps: scripts.flatMap((script) => (script === undefined ? [] : { script })) });
  return { tasks, folder: onDisk?.folder ?? call.shell.cwd };
}

export function runPackageScript(call: Call, name: string, args: string[]): void {
  const found = findDefinitions(call, PACKAGE_JSON);
  const definitions = printedDefinitions(call, name, found) ?? found;
  const words = name === 'test' || call.name !== 'npm' ? [call.name, name] : [call.name, 'run', name];
  runTask(call, { name, args, words, output: 'dist/' }, definitions);
}

export const hasPackageScript = (call: Call, name: string): boolean =>
  findDefinitions(call, PACKAGE_JSON)?.tasks(name, []) !== undefined;

/** Scripts that a package manager runs by itself, such as `postinstall`. Most projects have none. */
export function runLifecycleScripts(call: Call, names: string[]): void {
  const definitions = findDefinitions(call, PACKAGE_JSON);
  if (!definitions) return;
  for (const name of names) {
    const words = [call.name, 'run', name];
    call.trace.reach.trusting(`\`${words.join(' ')}\` wrote no file that its text does not name`, () =>
      followTask(call, { name, args: [], words }, definitions),
    );
  }
}

const USUAL_WORKSPACE_FOLDERS = ['packages', 'apps', 'services', 'libs', '.'];

/** The folder of the workspace that an option names, by its path or by the name of its package. */
export function workspaceFolder(call: Call, workspace: string): string {
  if (/^[\w.][\w./-]*\/[\w.-]*$/.test(workspace) && !workspace.endsWith('...')) return workspace;
  const folders = USUAL_WORKSPACE_FOLDERS.map((parent) => `${parent}/${workspace.replace(/^@[^/]+\//, '')}`);
  const holdsIt = (folder: string): boolean => {
    const manifest = call.trace.disk.read(call.shell.resolve(`${folder}/package.json`));
    return manifest !== null && fieldOf(parseJson(manifest.text), 'name') === workspace;
  };
  return folders.find(holdsIt) ?? UNKNOWN;
}
