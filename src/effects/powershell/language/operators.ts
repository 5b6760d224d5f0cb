// Operators on known values, as far as paths and loop counters need them. Any other result is unknown.
import { bounded, isKnown, UNKNOWN } from '../../trace/text.js';
import { cast } from './dotnet.js';
import type { Runspace } from './runspace.js';
import { runCallback } from './scripts.js';
import { is, isKnownScalar, joined, numberOf, objectsOf, type PsValue, textOf, truthOf } from './values.js';

const MAX_RANGE = 10_000;
const MAX_REWRITTEN_LENGTH = 1000;

const ON_NUMBERS = new Map<string, (a: number, b: number) => PsValue>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['-eq', (a, b) => a === b],
  ['-ne', (a, b) => a !== b],
  ['-lt', (a, b) => a < b],
  ['-le', (a, b) => a <= b],
  ['-gt', (a, b) => a > b],
  ['-ge', (a, b) => a >= b],
  ['..', range],
]);

function range(first: number, last: number): PsValue {
  const length = Math.abs(last - first) + 1;
  return length > MAX_RANGE ? UNKNOWN : Array.from({ length }, (_, at) => (first < last ? first + at : first - at));
}

export function operateOn(operator: string, operand: PsValue): PsValue {
  if (operator === '-join') return joined(objectsOf(operand), '');
  if (operator === '-') return typeof operand === 'number' ? -operand : UNKNOWN;
  const truth = operator === '!' || operator === '-not' ? truthOf(operand) : undefined;
  return truth === undefined ? UNKNOWN : !truth;
}

export function operate(ps: Runspace, operator: string, left: PsValue, right: PsValue): PsValue {
  if (operator === '-as') return is('type', right) ? cast(ps, right.name, UNKNOWN) : ps.opaque('powershell');
  if (Number.isSafeInteger(left) && Number.isSafeInteger(numberOf(right)))
    return ON_NUMBERS.get(operator)?.(left as number, numberOf(right)) ?? UNKNOWN;
  if (operator === '+') return add(left, right);
  // `-replace` and `-split` can be given a block.
  runCallback(ps, right);
  if (is('content', left) && /^-(?:[ci]?replace|join)$/.test(operator)) return left;
  if (operator === '-join') return joined(objectsOf(left), textOf(right));
  if (typeof left !== 'string') return UNKNOWN;
  if (operator === '-f') return format(left, objectsOf(right));
  if (operator === '-replace') return replace(left, objectsOf(right).map(textOf));
  const isComparison = (operator === '-eq' || operator === '-ne') && typeof right === 'string';
  if (!isComparison || !isKnown(left + right)) return UNKNOWN;
  return (left.toLowerCase() === right.toLowerCase()) === (operator === '-eq');
}

function add(left: PsValue, right: PsValue): PsValue {
  if (left === null) return right;
  if (Array.isArray(left) || is('content', left)) return [...objectsOf(left), ...objectsOf(right)];
  // What is wholly unknown may be a list, to which the right side is one more object.
  return typeof left === 'string' && left !== UNKNOWN ? bounded(left + textOf(right)) : UNKNOWN;
}

function format(pattern: string, values: PsValue[]): string {
  if (pattern.length > MAX_REWRITTEN_LENGTH || /\{\{|\}\}/.test(pattern)) return UNKNOWN;
  const fill = (part: string): PsValue =>
    part.startsWith('{') ? (values[numberOf(part.slice(1, -1))] ?? UNKNOWN) : part;
  return joined(pattern.split(/(\{[^{}]*\})/).map(fill), '');
}

/** A pattern from a transcript is run only if it is plain text, with at most an anchor at each end. */
function replace(text: string, [pattern = UNKNOWN, replacement = '']: string[]): PsValue {
  const isShort = text.length + pattern.length + replacement.length <= MAX_REWRITTEN_LENGTH;
  const isPlain = isShort && /^\^?(?:[\w /-]|\\[.\\/])+\$?$/.test(pattern) && !replacement.includes('$');
  return isPlain && isKnownScalar(text) ? text.replace(new RegExp(pattern, 'gi'), replacement) : UNKNOWN;
}
