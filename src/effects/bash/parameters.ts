// Variables, and the `${name...}` operations on them.
import type { ParameterExpansionPart, ParameterOperation, Word } from 'unbash';
import type { Shell } from '../shell/state.js';
import { isKnown, matcher, RANDOM, UNKNOWN } from '../trace/text.js';

type Expand = (word: Word) => string;

/** Undefined where the value comes from an environment that is not known. */
export function valuesOf(shell: Shell, name: string): string[] | undefined {
  if (name === '@' || name === '*') return shell.positional.slice(1);
  if (name === '#') return shell.positional.slice(1).every(isKnown) ? [`${shell.positional.length - 1}`] : undefined;
  if (name === '$') return [`${RANDOM}pid`];
  if (name === 'BASH_SOURCE') return shell.positional.slice(0, 1);
  if (/^\d+$/.test(name)) return shell.positional.slice(Number(name), Number(name) + 1);
  return shell.lookUp(name);
}

const TEMP_VARIABLE = /(?:^|_)(?:TE?MP|SCRATCH(?:PAD)?)(?:_?DIR)?$|^CLAUDE_JOB_DIR$/;
const SYSTEM_VARIABLE = /^(?:XDG_\w+|\w+_HOME|GOPATH|GOBIN|GITHUB_(?:OUTPUT|ENV|PATH|STEP_SUMMARY)|(?:LOCAL)?APPDATA)$/;

/** The value of a variable from the environment is unknown, but its name may say that it lies outside the project. */
export function inherited(name: string): string {
  if (TEMP_VARIABLE.test(name)) return `/tmp/${UNKNOWN}`;
  return SYSTEM_VARIABLE.test(name) ? `/${UNKNOWN}` : UNKNOWN;
}

/** One value for a scalar, and one per element for `${list[@]}` and `${@}`. */
export function expandParameter(shell: Shell, part: ParameterExpansionPart, expand: Expand): string[] {
  const { parameter, prefix, operation } = part;
  const index = part.index && (part.index.text === '*' ? '@' : expand(part.index));
  const isList = index === '@' || parameter === '@' || parameter === '*';
  const all = valuesOf(shell, parameter);
  const keys = shell.variables.get(parameter)?.keys;
  const values = isList ? all : all && (keys ? valueAt(keys, all, index) : elementOf(shell, all, index));
  if (operation?.type === 'Default') return withDefault(shell, parameter, values, operation, expand);
  if (!values) return [operation || prefix ? UNKNOWN : inherited(parameter)];
  if (prefix === '!') return (isList ? (keys ?? indexesOf(values)) : valuesOf(shell, values[0] ?? '')) ?? [UNKNOWN];
  if (prefix === '#') return [values.every(isKnown) ? `${isList ? values.length : (values[0]?.length ?? 0)}` : UNKNOWN];
  if (!operation) return values;
  if (isList && operation.type === 'Slice') {
    const list = index === '@' ? values : shell.positional;
    return slice(list, operation, expand) ?? [UNKNOWN];
  }
  // A pattern is tried on every beginning or ending of a value.
  shell.trace.budget.spend(values.join('').length * part.text.length * 20);
  return values.map((value) => transform(value, operation, expand));
}

const valueAt = (keys: string[], values: string[], key = '0'): string[] => [
  (keys.every(isKnown) ? values[keys.indexOf(key)] : undefined) ?? UNKNOWN,
];

const indexesOf = (values: string[]): string[] | undefined => (values.every(isKnown) ? Object.keys(values) : undefined);

function elementOf(shell: Shell, values: string[], index = '0'): string[] {
  const position = Number(shell.assigned(index) ?? index);
  if (Number.isNaN(position) || (position !== 0 && !values.every(isKnown))) return [UNKNOWN];
  const value = values.at(position);
  return value === undefined ? [] : [value];
}

type Operation<T> = Extract<ParameterOperation, { type: T }>;

function withDefault(
  shell: Shell,
  name: string,
  values: string[] | undefined,
  { operator, operand }: Operation<'Default'>,
  expand: Expand,
): string[] {
  if (operator.endsWith('?')) return values ?? [UNKNOWN];
  // An empty default, like an alternative, only asks whether the environment has the variable.
  if (!values && (operand.text === '' || operator.endsWith('+'))) return [UNKNOWN + expand(operand)];
  // A command that gives a default for a variable it never set expects that default to be used.
  const isUnset = !values?.length || (operator.startsWith(':') && values.join('') === '');
  if (operator.endsWith('+')) return isUnset ? [] : [expand(operand)];
  if (!isUnset) return values;
  const value = expand(operand);
  if (operator.endsWith('=')) shell.set(name, value);
  return [value];
}

function slice<T>(items: T[], { offset, length }: Operation<'Slice'>, expand: Expand): T[] | null {
  const start = Number(expand(offset));
  const count = length ? Number(expand(length)) : Number.POSITIVE_INFINITY;
  return Number.isNaN(start + count) ? null : items.slice(start).slice(0, count);
}

function transform(value: string, operation: ParameterOperation, expand: Expand): string {
  switch (operation.type) {
    case 'Remove':
      return remove(value, operation.operator, expand(operation.operand));
    case 'Replace':
      return replace(value, operation.operator, expand(operation.pattern), expand(operation.replacement));
    case 'Slice':
      return (isKnown(value) ? slice([...value], operation, expand)?.join('') : null) ?? UNKNOWN;
    case 'CaseModification': {
      const end = operation.operator.length === 1 ? 1 : value.length;
      const head = value.slice(0, end);
      return (operation.operator.startsWith('^') ? head.toUpperCase() : head.toLowerCase()) + value.slice(end);
    }
    default:
      return UNKNOWN;
  }
}

function remove(value: string, operator: string, pattern: string): string {
  const matches = matcher(pattern, value);
  if (!matches) return UNKNOWN;
  for (let step = 0; step <= value.length; step++) {
    const length = operator.length === 1 ? step : value.length - step;
    const cut = operator.startsWith('#') ? length : value.length - length;
    const [head, tail] = [value.slice(0, cut), value.slice(cut)];
    if (operator.startsWith('#') ? matches(head) : matches(tail)) return operator.startsWith('#') ? tail : head;
  }
  return value;
}

function replace(value: string, operator: string, pattern: string, replacement: string): string {
  if (!isKnown(pattern)) return UNKNOWN;
  if (operator === '/#') return value.startsWith(pattern) ? replacement + value.slice(pattern.length) : value;
  if (operator === '/%')
    return value.endsWith(pattern) ? value.slice(0, -pattern.length || undefined) + replacement : value;
  if (pattern === '') return value;
  return operator === '//' ? value.replaceAll(pattern, () => replacement) : value.replace(pattern, () => replacement);
}
