// A simple command: assignments, words and redirections, then a function or a program.
import type { Assignment, Command, CommandArgument } from 'unbash';
import { Call } from '../shell/call.js';
import { show } from '../shell/reads.js';
import type { ExitStatus, Shell, Variable } from '../shell/state.js';
import { isKnown, shown, UNKNOWN } from '../trace/text.js';
import { assign, declare } from './assignments.js';
import { expandFields, expandWord } from './expand.js';
import { keepRedirects, withRedirects } from './redirects.js';

type Binding = [name: string, value: Variable | undefined];

const DECLARATIONS = new Set(['export', 'local', 'declare', 'typeset', 'readonly']);
/** Variables with which test runners rewrite their expected output. */
const UPDATE_SWITCH =
  /^(?:UPDATE(?:_(?:SNAP|GOLDEN|EXPECT|FIXTURE|BASELINE)\w*)?|(?:INSTA|SNAPSHOTS?|GOLDEN)_UPDATE|BLESS)$/;

export function runCommand(shell: Shell, node: Command): ExitStatus {
  const assignments = node.prefix.filter((item) => item.type === 'Assignment');
  if (!node.name) return runAssignments(shell, node, assignments);
  if (DECLARATIONS.has(node.name.value)) return declare(shell, node);

  const words = expandFields(shell, node.name);
  for (const argument of node.args) words.push(...expandArgument(shell, argument));
  if (words.length === 1 && words[0] === 'exec') {
    keepRedirects(shell, node.redirects);
    return 'likely';
  }
  // A `cd` that fails says so, and the output then settles where the rest ran. This one would not have.
  if (words[0] === 'cd' && node.redirects.some(({ operator }) => operator === '>' || operator === '&>'))
    shell.trace.assume(`\`${shown(words)}\` found its folder`);
  const body = shell.functions.get(words[0] ?? '');
  return withRedirects(shell, node.redirects, () => {
    const before = assignments.map(({ name }): Binding => [name, shell.variables.get(name)]);
    for (const assignment of assignments) assign(shell, assignment);
    const status = body ? callFunction(shell, words, () => shell.run(body)) : shell.interpreter.program(shell, words);
    if (assignments.some(({ name }) => UPDATE_SWITCH.test(name))) new Call(shell, 'tests', []).mayRewrite();
    restore(shell, before);
    return status;
  });
}

function expandArgument(shell: Shell, argument: CommandArgument): string[] {
  if (argument.type === 'Word') return expandFields(shell, argument);
  return [`${argument.name}=${argument.value.type === 'Word' ? expandWord(shell, argument.value) : UNKNOWN}`];
}

function runAssignments(shell: Shell, { redirects }: Command, assignments: Assignment[]): ExitStatus {
  for (const assignment of assignments) assign(shell, assignment);
  withRedirects(shell, redirects, () => {
    // `$(< file)` is the content of the file. In zsh, any command that is nothing but redirections runs `cat`.
    if (redirects[0]?.operator === '<') shell.write(show(shell.trace, shell.stdin, 'cat'));
    else if (shell.isZsh && assignments.length === 0 && redirects.length > 0) shell.interpreter.program(shell, ['cat']);
  });
  if (assignments.every(({ name }) => shell.variables.get(name)?.values.every(isKnown))) return 'likely';
  shell.trace.suspects.add();
  return 'maybe';
}

function callFunction(shell: Shell, [, ...args]: string[], run: () => ExitStatus): ExitStatus {
  const { positional, hidden } = shell;
  shell.positional = [positional[0] ?? UNKNOWN, ...args];
  shell.hidden = new Map();
  const status = run();
  restore(shell, shell.hidden);
  shell.positional = positional;
  shell.hidden = hidden;
  if (shell.halt === 'return') shell.halt = null;
  return status;
}

function restore({ variables }: Shell, before: Iterable<Binding>): void {
  for (const [name, value] of before) {
    if (value) variables.set(name, value);
    else variables.delete(name);
  }
}
