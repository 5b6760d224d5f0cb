// The values of a script. Unknown is the string `UNKNOWN`, and a path is its text, whatever its class.
import type { DiskText } from '../trace/disk.js';
import { bounded, isKnown, UNKNOWN } from '../trace/text.js';
import type { Node } from './tree.js';

/** Something from outside the script, by its dotted name: `os.path.join`, `fs.promises`. */
export class Reference {
  constructor(readonly name: string) {}
}

export class Closure {
  /** How many calls of it are under way. */
  depth = 0;
  constructor(
    readonly params: Node[],
    readonly body: Node,
    readonly scope: VariableScope,
  ) {}
}

/** An object of a library that has methods which write. */
export class Handle {
  constructor(
    readonly kind: 'archive' | 'database' | 'document' | 'file',
    /** The file that it is tied to. */
    readonly path?: string,
  ) {}
}

/** The members of a class or a module. Unlike those of an instance, its functions are given no `self`. */
export class Members extends Map<string, Value> {}

/** In a list, an item that is not known may stand for any number of items. */
export type Value = string | number | boolean | null | Value[] | Fields | Reference | Closure | Handle;
export type Fields = Map<string, Value>;

export class VariableScope {
  variables: Fields = new Map();
  /** Names that are assigned in an outer scope although they look local. */
  outerNames: string[] = [];
  /** The file that the code in this scope was read from, if that was the disk. */
  diskFile: DiskText | undefined;

  constructor(readonly parent: VariableScope | null = null) {
    this.diskFile = parent?.diskFile;
  }

  /** The nearest scope that has the name. */
  owner(name: string): VariableScope | undefined {
    return this.variables.has(name) ? this : this.parent?.owner(name);
  }

  chain(): VariableScope[] {
    return [this, ...(this.parent?.chain() ?? [])];
  }
}

export function textOf(value: Value | undefined): string {
  return typeof value === 'string' ? value : typeof value === 'number' ? `${value}` : UNKNOWN;
}

export const optionOf = (options: Value | undefined, key: string): Value | undefined =>
  options instanceof Map ? options.get(key) : undefined;

/** What a loop over the value goes through. */
export function itemsOf(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : value instanceof Map ? [...value.keys()] : [UNKNOWN];
}

/** The fields of a record, or of a list of pairs. */
export function entriesOf(value: Value): [string, Value][] {
  if (value instanceof Map) return [...value];
  return itemsOf(value)
    .map(itemsOf)
    .map(([key, item = UNKNOWN]) => [textOf(key), item]);
}

/** Whether an item of a list, such as a wildcard or a row that starts with one, may really be any number of items. */
export function standsForMany(item: Value | undefined): boolean {
  return (Array.isArray(item) ? item.slice(0, 2) : [item]).some((part) => typeof part === 'string' && !isKnown(part));
}

/** Null where it is not known. Lists and records may have been filled in ways that were not followed. */
export function truthOf(value: Value): boolean | null {
  if (typeof value === 'object' && value !== null) return null;
  return typeof value === 'string' && !isKnown(value) ? null : Boolean(value);
}

export const eitherOf = (first: Value | undefined, second: Value | undefined): Value =>
  first === undefined || second === undefined || first === second ? (first ?? second ?? null) : UNKNOWN;

export function joinPaths(parts: Value[]): string {
  const join = (path: string, part: string): string => (part.startsWith('/') || path === '' ? part : `${path}/${part}`);
  return bounded(parts.map(textOf).reduce(join, ''));
}

/** Fills `%s`, `{}`, `{0}` and `{name}`; a field with a format of its own is unknown. */
export function filled(template: string, field: RegExp, args: Value[], named?: Fields): string {
  let next = 0;
  return bounded(
    template.replace(field, (_, key: string | undefined, format: string) => {
      const value = key ? (named?.get(key) ?? args[Number(key)]) : args[next++];
      return format === '' || format === 's' || format === 'd' ? textOf(value) : UNKNOWN;
    }),
  );
}

const COMPARISONS: Record<string, (left: Value, right: Value) => boolean> = {
  '==': (left, right) => left === right,
  '!=': (left, right) => left !== right,
  '<': (left, right) => Number(left) < Number(right),
  '<=': (left, right) => Number(left) <= Number(right),
  '>': (left, right) => Number(left) > Number(right),
  '>=': (left, right) => Number(left) >= Number(right),
};

export function combine(operator: string, left: Value, right: Value): Value {
  const areNumbers = typeof left === 'number' && typeof right === 'number';
  const compare = COMPARISONS[operator];
  if (compare) {
    const areSettled = truthOf(left) !== null && truthOf(right) !== null;
    const isEquality = operator === '==' || operator === '!=';
    const areComparable = typeof left === typeof right || left === null || right === null;
    return areNumbers || (isEquality && areSettled && areComparable) ? compare(left, right) : UNKNOWN;
  }
  if (operator === 'in' || operator === 'not in') {
    const isSettled =
      Array.isArray(right) && right.length > 0 && [left, ...right].every((item) => truthOf(item) !== null);
    return isSettled ? right.includes(left) === (operator === 'in') : UNKNOWN;
  }
  if (areNumbers) return operator === '+' ? left + right : operator === '-' ? left - right : UNKNOWN;
  if (operator === '+' && (Array.isArray(left) || Array.isArray(right))) return [...itemsOf(left), ...itemsOf(right)];
  if (operator === '+') return bounded(textOf(left) + textOf(right));
  if (operator === '/') return typeof right === 'number' ? UNKNOWN : joinPaths([left, right]);
  if (operator === '%' && typeof left === 'string')
    return filled(
      left,
      /%(?:\((\w+)\))?([-.\d]*[a-z])/g,
      Array.isArray(right) ? right : [right],
      right instanceof Map ? right : undefined,
    );
  return UNKNOWN;
}
