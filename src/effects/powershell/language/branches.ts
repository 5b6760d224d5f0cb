// `if`, `switch`, `try`, `&&` and `||`. Where the text does not settle a condition, both sides are followed.
import { UNKNOWN } from '../../trace/text.js';
import type { StatementOf } from '../syntax/tree.js';
import { evaluate } from './expressions.js';
import { repeat } from './loops.js';
import type { Runspace } from './runspace.js';
import { runCallback } from './scripts.js';
import { runStatement, runStatements, valueOfStatement } from './statements.js';
import { type PsValue, perhaps, truthOf } from './values.js';

type Branch = (ps: Runspace) => PsValue[];

export const nothing: Branch = () => [];

/** Follows the side that `condition` picks, or both where it is not known. */
export function choose(ps: Runspace, condition: boolean | undefined, ifMet: Branch, otherwise: Branch): PsValue[] {
  if (condition !== undefined) return (condition ? ifMet : otherwise)(ps);
  const { reach, setting } = ps.trace;
  const [one, other] = [ps.fork(), ps.fork()];
  const objects = reach.inBranch(() =>
    reach.doubting(setting.ending !== 'ok', () => [...ifMet(one), ...otherwise(other)]),
  );
  // What a branch assigned before any other halt can still be seen later.
  ps.join(one.halt === 'exit' ? other : one, other.halt === 'exit' ? one : other);
  if (one.halt === other.halt) ps.halt = one.halt;
  else reach.passOverHalt();
  return objects.map(perhaps);
}

/** Follows what probably did not run. */
function runUnlikely(ps: Runspace, branch: Branch): PsValue[] {
  return ps.trace.reach.doubting(true, () => choose(ps, undefined, branch, nothing));
}

export function runIf(ps: Runspace, { condition, body, otherwise }: StatementOf<'if'>): PsValue[] {
  return choose(
    ps,
    truthOf(valueOfStatement(ps, condition)),
    (branch) => runStatements(branch, body),
    (branch) => runStatements(branch, otherwise),
  );
}

/** Any clause may match, and any number of times, since the subject may be a list. */
export function runSwitch(ps: Runspace, { subject, clauses }: StatementOf<'switch'>): PsValue[] {
  valueOfStatement(ps, subject);
  const outer = ps.get('_');
  ps.set('_', UNKNOWN);
  const objects = repeat(ps, (round) =>
    clauses.flatMap(({ condition, body }) => {
      runCallback(round, evaluate(round, condition));
      return choose(round, undefined, (branch) => runStatements(branch, body), nothing);
    }),
  );
  ps.set('_', outer);
  return objects;
}

export function runTry(ps: Runspace, { body, handlers, cleanup }: StatementOf<'try'>): PsValue[] {
  const before = ps.fork();
  // An error can end the body early, so what it does late must not be taken to undo an earlier change.
  let objects = ps.trace.reach.inBranch(() => runStatements(ps, body));
  const hasThrown = ps.halt === 'throw';
  // After an error that was caught, the script goes on although the body would have ended it.
  const halt = handlers.length === 0 ? ps.halt : null;
  if (halt !== ps.halt && !hasThrown) ps.trace.reach.passOverHalt();
  ps.halt = null;
  for (const handler of handlers) {
    const handle: Branch = (branch) => {
      if (!hasThrown) branch.join(before, branch.fork());
      branch.set('_', UNKNOWN);
      return runStatements(branch, handler);
    };
    objects = objects.concat(hasThrown ? choose(ps, undefined, handle, nothing) : runUnlikely(ps, handle));
  }
  objects = objects.concat(runStatements(ps, cleanup));
  ps.halt ??= halt;
  return objects;
}

export function runChain(ps: Runspace, { first, rest }: StatementOf<'chain'>): PsValue[] {
  const { reach, setting } = ps.trace;
  const objects = [runStatement(ps, first)];
  for (const { operator, statement } of rest) {
    const { status } = ps;
    const run: Branch = (branch) => runStatement(branch, statement);
    if (ps.halt) break;
    if (operator === '&&') {
      if (status === 'no') continue;
      objects.push(reach.doubting(status === 'maybe' && setting.ending !== 'ok', () => run(ps)));
      if (status === 'maybe') ps.status = 'maybe';
    } else if (status === 'no') objects.push(run(ps));
    else objects.push(status === 'maybe' ? choose(ps, undefined, run, nothing) : runUnlikely(ps, run));
  }
  return objects.flat();
}
