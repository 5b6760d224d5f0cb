// Runs a program from PowerShell, through the same entries of `programs/` as Bash.
import { runAs } from '../../shell/run.js';
import { type Shell, streamOf } from '../../shell/state.js';
import { judgeProgramByName } from '../../tasks/follow.js';
import { asGlob, GLOB, isKnown, linesOf, UNKNOWN } from '../../trace/text.js';
import type { Given } from './parameters.js';
import { leafOf, withSlashes } from './paths.js';
import type { Runspace } from './runspace.js';
import { asLines, is, objectsOf, type PsValue, textOf } from './values.js';

/** Programs of Windows that change no file. `find` and `timeout` are not those of Unix. */
const WINDOWS_HARMLESS = new Set([
  'where',
  'findstr',
  'find',
  'fc',
  'tasklist',
  'taskkill',
  'netstat',
  'ipconfig',
  'systeminfo',
  'chcp',
  'timeout',
  'tree',
  'more',
  'nslookup',
]);
/** Programs of Windows that can write, unlike their namesakes in Unix. */
const WINDOWS_WRITERS = new Set(['sort', 'expand']);
/** These only start the tool of the same name. Any other batch file is in a language that is not followed. */
const LAUNCHER = /(^[^/]+|\/\.bin\/[^/]+|\/gradlew|\/mvnw)\.(?:bat|cmd)$/i;
/** The entries take a path apart at forward slashes. In any other word, a backslash may be an escape. */
const WINDOWS_PATH = /^(?:[A-Za-z]:)?[\w.*\\\uFDD0-\uFDD2 -]+$/;

/** The words that a program is given. */
export function wordsFor(ps: Runspace, args: Given[]): string[] {
  return args.flatMap((argument) => {
    if (argument.name === UNKNOWN) return UNKNOWN;
    if (argument.name !== undefined)
      return argument.value === undefined ? `-${argument.name}` : `-${argument.name}:${textOf(argument.value)}`;
    const words = objectsOf(argument.value ?? []).map(textOf);
    if (!argument.isBare) return words;
    const word = words.join(',').replace(/^~(?=[\\/]|$)/, () => ps.home);
    return word.includes(GLOB) ? word : asGlob(word);
  });
}

export function runNative(
  ps: Runspace,
  word: string,
  args: string[],
  input: PsValue[] | null,
  shell = ps.shell.fork(),
) {
  const reads = (input ?? []).flatMap((object) => (is('content', object) ? object.reads : []));
  shell.stdin = { text: asLines(input ?? []), reads };
  shell.stdout = streamOf();
  const path = withSlashes(word);
  ps.status = ps.trace.reach.asProcess(() =>
    ps.isWindows ? runOnWindows(shell, path, args) : shell.interpreter.program(shell, [path, ...args]),
  );
  const { text, reads: shown } = shell.stdout;
  if (shown.length > 0) return [{ type: 'content', reads: shown, isRaw: false } satisfies PsValue];
  return isKnown(text) ? linesOf(text) : [UNKNOWN];
}

function runOnWindows(shell: Shell, path: string, args: string[]) {
  const name = leafOf(path)
    .toLowerCase()
    .replace(/\.exe$/, '');
  if (WINDOWS_HARMLESS.has(name) && !path.includes('/')) return runAs(shell, name, () => {});
  if (WINDOWS_WRITERS.has(name)) return runAs(shell, name, (call) => call.opaque());
  const program = (path.includes('/') ? path : name).replace(LAUNCHER, '$1');
  if (/\.(?:bat|cmd)$/i.test(program)) return runAs(shell, name, (call) => judgeProgramByName(call, path, args));
  return shell.interpreter.program(shell, [
    program,
    ...args.map((word) => (WINDOWS_PATH.test(word) ? withSlashes(word) : word)),
  ]);
}
