// The file programs of Windows, and `cmd` as far as it runs a plain list of commands.
import { seemsFile } from '../files/names.js';
import { mayRemoveFrom, remove, transfer } from '../files/operations.js';
import type { Call, Program, Programs } from '../shell/call.js';
import { runAs } from '../shell/run.js';
import { byName, each } from '../shell/tables.js';
import { asGlob, UNKNOWN, unmarked } from '../trace/text.js';

/** Git Bash needs the slash doubled. It takes `/c/x` for a path, and so does this. */
const SWITCH = /^(?:\/\/?|-)([a-z]+)(?:[+:].*)?$/i;

/** `names` are the operands before the first switch. Those after it may be its values. */
function argumentsOf({ args }: Call) {
  const switches = args.map((word) => SWITCH.exec(word)?.[1]?.toLowerCase());
  const paths = args.map((word) => asGlob(unmarked(word).replaceAll('\\', '/')));
  const firstSwitch = switches.findIndex(Boolean);
  return {
    has: (...wanted: string[]) => wanted.some((name) => switches.includes(name)),
    operands: paths.filter((_, index) => !switches[index]),
    names: firstSwitch < 0 ? paths : paths.slice(0, firstSwitch),
  };
}

const robocopy: Program = (call) => {
  const { has, operands, names } = argumentsOf(call);
  const [source, destination] = operands;
  if (has('l') || source === undefined || destination === undefined) return;
  const files = has('s', 'e', 'mir') ? [] : names.slice(2);
  if (files.length === 0) call.change(destination, { kind: 'file-op', creates: true, isFolder: true });
  for (const file of files) transfer(call, [`${source}/${file}`], `${destination}/`, {});
  if (has('mir', 'purge')) mayRemoveFrom(call, destination);
  if (has('mov', 'move')) mayRemoveFrom(call, source);
};

function copier(moves: boolean): Program {
  return (call) => {
    const { has, operands } = argumentsOf(call);
    const [source, destination = '.'] = operands;
    if (has('l') || source === undefined) return;
    // A copy of a folder is of what the folder holds.
    if (moves || seemsFile(call, source)) transfer(call, [source], destination, { moves, recursive: moves });
    else call.change(destination, { kind: 'file-op', creates: true, isFolder: !seemsFile(call, destination) });
  };
}

const BUILT_INTO_CMD = byName<Program>({
  ...each(['rd', 'rmdir'], (call: Call) => {
    const { has, operands } = argumentsOf(call);
    if (has('s')) for (const folder of operands) remove(call, folder, true);
  }),
  ...each(['del', 'erase'], (call: Call) => {
    const { has, operands } = argumentsOf(call);
    for (const path of operands)
      remove(call, has('s') ? path.replace(/[^/]+$/, (name) => asGlob('**/') + name) : path, false);
  }),
  copy: copier(false),
  move: copier(true),
  ...each(['cd', 'chdir'], (call: Call) => {
    call.shell.cwd = call.shell.resolve(argumentsOf(call).operands[0] ?? '.');
  }),
  ...each(['dir', 'type', 'echo', 'md', 'mkdir', 'where', 'ver'], () => {}),
});

const DISCARDED_OUTPUT = /\d?>\s*(?:nul\b|&\d)/gi;
/** Pipes, redirections, escapes, groups and a fallback. */
const NOT_FOLLOWED = /[|<>^()\n]/;

const cmd: Program = (call) => {
  const start = call.args.findIndex((word) => /^\/\/?c$/i.test(word));
  const given = call.args.slice(start + 1);
  const shell = call.shellIn();
  const line = (given.length === 1 ? given : given.map((word) => (word.includes(' ') ? `"${word}"` : word)))
    .join(' ')
    .replace(DISCARDED_OUTPUT, '')
    .replace(/%(\w+)%/g, (_, name: string) => shell.lookUp(name.toUpperCase())?.[0] ?? UNKNOWN);
  if (start < 0 || NOT_FOLLOWED.test(line.replace(/"[^"]*"/g, ''))) return call.opaque();
  for (const command of line.match(/(?:"[^"]*"|[^&"])+/g) ?? []) {
    const [name, ...args] = (command.match(/(?:"[^"]*"|[^\s"])+/g) ?? []).map((word) => word.replaceAll('"', ''));
    if (name === undefined) continue;
    const builtIn = BUILT_INTO_CMD.get(name.toLowerCase());
    if (builtIn) runAs(shell, name.toLowerCase(), builtIn, { args, isQuick: true });
    else if (/^(?:robocopy|xcopy|git|npm|npx|node|python)$/i.test(name)) call.run([name.toLowerCase(), ...args], shell);
    // Many names, such as `if`, `sort` and `find`, mean something else here.
    else call.opaque();
  }
};

export const windowsPrograms: Programs = { robocopy, xcopy: copier(false), cmd };
