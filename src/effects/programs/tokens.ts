// What awk and Perl share: code as a list of tokens, and conditions on the line number.
import type { Call } from '../shell/call.js';
import type { Range } from '../shell/reads.js';
import { UNKNOWN } from '../trace/text.js';

const MAX_CODE_LENGTH = 20_000;
const COUNTER = /^(?:F?NR|\$\.)$/;
const MIRRORED: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

/** The lines that a condition such as `NR >= 5 && NR <= 9` picks, or undefined if it also tests something else. */
export function linesPicked(condition: string[]): Range | undefined {
  const tokens = condition.filter((token) => token !== '(' && token !== ')');
  if (tokens.length % 4 !== 3) return;
  let [from, to] = [1, -1];
  for (let at = 0; at < tokens.length; at += 4) {
    const [left = '', written = '', right = '', joint = '&&'] = tokens.slice(at, at + 4);
    const isMirrored = COUNTER.test(right);
    if (!(isMirrored || COUNTER.test(left)) || (joint !== '&&' && joint !== 'and')) return;
    const operator = (isMirrored && MIRRORED[written]) || written;
    const line = Number(isMirrored ? left : right);
    if (operator === '==') [from, to] = [line, line];
    else if (operator === '>' || operator === '>=') from = line + Number(operator === '>');
    else if (operator === '<' || operator === '<=') to = line - Number(operator === '<');
    else return;
  }
  return [from, to];
}

export function splitAt(tokens: string[], separator: string): string[][] {
  const groups: string[][] = [[]];
  for (const token of tokens) {
    if (token === separator) groups.push([]);
    else groups.at(-1)?.push(token);
  }
  return groups;
}

/** Code that is unknown, or too long for a one-liner, has no tokens and makes the call opaque. */
export function tokensOf(call: Call, code: string, token: RegExp): string[] {
  if (code === UNKNOWN || code.length > MAX_CODE_LENGTH) {
    call.opaque();
    return [];
  }
  call.trace.budget.spend(code.length * 100);
  const tokens = (code.match(token) ?? []).filter((text) => !text.startsWith('#'));
  // A quote on its own means that the code was split wrongly, and a write may hide in what was taken for a string.
  if (tokens.includes('"') || tokens.includes("'")) call.opaque();
  return withConstants(tokens);
}

/** Replaces each variable that is assigned only once, to a plain string, by that string. */
function withConstants(tokens: string[]): string[] {
  const values = new Map<string, string | undefined>();
  for (const [at, name] of tokens.entries()) {
    const [next, value = '', end = ';'] = tokens.slice(at + 1, at + 4);
    if (next !== '=' && value !== '=') continue;
    const isPlain = next === '=' && /^['"]/.test(value) && [';', '}', '\n'].includes(end);
    values.set(name, isPlain && !values.has(name) ? value : undefined);
  }
  return tokens.map((name) => values.get(name) ?? name);
}
