// Assignments to scalars and arrays, and the builtins that declare them.
import type { Assignment, Command } from 'unbash';
import type { ExitStatus, Shell } from '../shell/state.js';
import { isKnown, UNKNOWN, unmarked } from '../trace/text.js';
import { expandFields, expandWord } from './expand.js';
import { withRedirects } from './redirects.js';

export function assign(shell: Shell, assignment: Assignment): void {
  const { name, value, append, index } = assignment;
  const old = append ? (shell.lookUp(name) ?? []) : [];
  if (shell.variables.get(name)?.keys) assignKeyed(shell, assignment);
  else if (value.type === 'ArrayValue') {
    const elements = value.elements.flatMap((element) => expandFields(shell, element));
    const isKeyed = value.elements.some((element) => element.text.startsWith('['));
    shell.trace.budget.spend((old.length + elements.length) * 10);
    shell.setList(name, isKeyed ? [UNKNOWN] : [...old, ...elements]);
  } else {
    const text = expandWord(shell, value);
    // A wildcard that is typed in an assignment is plain text until the variable is used without quotes.
    const isTyped = value.parts?.some((part) => part.type === 'Glob');
    shell.set(name, index ? UNKNOWN : (old[0] ?? '') + (isTyped ? unmarked(text) : text));
  }
}

function assignKeyed(shell: Shell, { name, value, append, index }: Assignment): void {
  if (value.type === 'Word') {
    const text = expandWord(shell, value);
    setKeyed(shell, name, index ? expandWord(shell, index) : '0', append ? UNKNOWN : text);
    return;
  }
  if (!append) clearKeyed(shell, name);
  for (const element of value.elements) {
    const [key = '', ...text] = unmarked(expandWord(shell, element)).split(']=');
    setKeyed(shell, name, text.length > 0 ? key.slice(1) : UNKNOWN, text.join(']='));
  }
}

function setKeyed(shell: Shell, name: string, key: string, value: string): void {
  const { keys = [], values = [] } = shell.variables.get(name) ?? {};
  const at = isKnown(key) && keys.includes(key) ? keys.indexOf(key) : keys.length;
  shell.trace.budget.spend(keys.length * 10);
  shell.variables.set(name, { keys: keys.toSpliced(at, 1, key), values: values.toSpliced(at, 1, value) });
}

function clearKeyed({ variables }: Shell, name: string): void {
  variables.set(name, { keys: [], values: [] });
}

export function declare(shell: Shell, { name, args, redirects }: Command): ExitStatus {
  const isAssociative = args.some(({ text }) => /^-\w*A/.test(text));
  for (const argument of args) {
    const isAssignment = argument.type === 'Assignment';
    const [variable = '', ...value] = isAssignment ? [argument.name] : expandWord(shell, argument).split('=');
    if (name?.value === 'local' && !shell.hidden.has(variable))
      shell.hidden.set(variable, shell.variables.get(variable));
    if (isAssociative) clearKeyed(shell, variable);
    if (isAssignment) assign(shell, argument);
    else if (value.length > 0) shell.set(variable, value.join('='));
  }
  return withRedirects(shell, redirects, () => 'likely');
}
