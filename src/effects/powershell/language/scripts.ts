// Runs functions, `{ }` blocks and script files, with their parameters.
import { UNKNOWN } from '../../trace/text.js';
import { Unparsed } from '../syntax/scanner.js';
import { parsePowerShell } from '../syntax/statements.js';
import type { Script, Statement } from '../syntax/tree.js';
import { evaluate } from './expressions.js';
import { forEachObject, repeat } from './loops.js';
import { bind, type Given } from './parameters.js';
import type { Runspace } from './runspace.js';
import { runStatements } from './statements.js';
import { is, type PsValue } from './values.js';

/** Null, and an opaque change, for what cannot be parsed. */
export function parseOrReport(ps: Runspace, source: string): Script | null {
  try {
    return parsePowerShell(source, ps.trace.budget);
  } catch (error) {
    if (!(error instanceof Unparsed)) throw error;
    ps.opaque('unparsed');
    return null;
  }
}

/** `input` is what comes down the pipeline, or null at its start. */
export function runScript(ps: Runspace, script: Script, args: Given[], input: PsValue[] | null): PsValue[] {
  return ps.inNewScope(() => runInThisScope(ps, script, args, input));
}

export function runInThisScope(ps: Runspace, script: Script, args: Given[], input: PsValue[] | null): PsValue[] {
  setParameters(ps, script, args, input !== null);
  ps.set('input', input ?? UNKNOWN);
  const processOne = (round: Runspace, object: PsValue): PsValue[] => withObject(round, object, script.process);
  return [
    ...runBody(ps, script.begin),
    ...(script.process.length > 0 ? forEachObject(ps, input ?? [null], processOne) : []),
    ...runBody(ps, script.end),
  ];
}

/** Runs a block in the caller's scope with `$_` set, as `ForEach-Object` does. */
export function runForObject(ps: Runspace, { begin, process, end }: Script, object: PsValue): PsValue[] {
  return withObject(ps, object, [...begin, ...process, ...end]);
}

/** Follows the blocks in a value that a command or a method may run any number of times, on unknown objects. */
export function runCallback(ps: Runspace, value: PsValue): void {
  ps.trace.budget.nested(() => {
    if (is('block', value)) repeat(ps, (round) => runForObject(round, value.script, UNKNOWN));
    const parts = is('table', value) ? [...value.entries.values()] : Array.isArray(value) ? value : [];
    for (const part of parts) if (typeof part === 'object') runCallback(ps, part);
  });
}

function withObject(ps: Runspace, object: PsValue, body: Statement[]): PsValue[] {
  const outer = ps.get('_');
  ps.set('_', object);
  const objects = runBody(ps, body);
  ps.set('_', outer);
  return objects;
}

function runBody(ps: Runspace, body: Statement[]): PsValue[] {
  const objects = runStatements(ps, body);
  if (ps.halt === 'return') ps.halt = null;
  return objects;
}

function setParameters(ps: Runspace, { parameters }: Script, args: Given[], isPiped: boolean): void {
  const namesOf = (isSwitch: boolean) =>
    parameters.filter((each) => each.isSwitch === isSwitch).map(({ name }) => name);
  const bound = bind(args, { positional: namesOf(false), switches: namesOf(true), keepsRest: true });
  for (const { name, isSwitch, fallback } of parameters) {
    // Attributes are not followed, so any parameter may be the one that takes the pipeline's objects.
    const usual = (): PsValue => {
      if (!bound || isPiped) return UNKNOWN;
      if (fallback) return evaluate(ps, fallback);
      return isSwitch ? false : UNKNOWN;
    };
    ps.set(name, bound?.has(name) ? (bound.get(name) as PsValue) : usual());
  }
  ps.set('args', bound?.rest ?? UNKNOWN);
}
