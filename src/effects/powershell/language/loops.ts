// Loops. Known rounds are followed one by one; for the others, rounds with unknown values stand for all.
import { UNKNOWN } from '../../trace/text.js';
import type { StatementOf } from '../syntax/tree.js';
import { assign } from './assignments.js';
import type { Runspace } from './runspace.js';
import { runStatements, valueOfStatement } from './statements.js';
import { isOne, objectsOf, type PsValue, perhaps, truthOf } from './values.js';

type Round = (ps: Runspace) => PsValue[];

const MAX_ROUNDS = 200;

/** Ends a round, and says whether the loop goes on. */
function goesOn(ps: Runspace): boolean {
  const { halt } = ps;
  if (halt === 'break' || halt === 'continue') ps.halt = null;
  return halt === null || halt === 'continue';
}

/** Follows a round that may run any number of times, or never, until no more variables turn unknown. */
export function repeat(ps: Runspace, round: Round): PsValue[] {
  let before = ps.fork();
  const objects = ps.trace.reach.inBranch(() => round(ps));
  for (;;) {
    if (ps.halt) ps.trace.reach.passOverHalt();
    ps.halt = null;
    ps.join(before, ps.fork());
    if (ps.knowsAsMuchAs(before)) return objects.map(perhaps);
    before = ps.fork();
    ps.trace.again(() => round(ps));
  }
}

/** Runs a round for each object. One that stands for many, such as a wildcard, stands for all of their rounds. */
export function forEachObject(
  ps: Runspace,
  objects: PsValue[],
  round: (ps: Runspace, object: PsValue) => PsValue[],
  afterRound = (): boolean => ps.halt === null,
): PsValue[] {
  const { reach, budget } = ps.trace;
  const haltsBefore = reach.haltsPassed;
  const before = ps.fork();
  const results: PsValue[][] = [];
  for (const [index, known] of objects.entries()) {
    const isLast = index === MAX_ROUNDS || budget.isBusyAt(index);
    const object = isLast ? UNKNOWN : known;
    const once: Round = (each) => round(each, object);
    results.push(isOne(object) || Array.isArray(object) ? once(ps) : repeat(ps, once));
    if (!afterRound() || isLast) break;
  }
  if (reach.haltsPassed === haltsBefore) return results.flat();
  // A `break` or a `continue` that was passed over may have skipped any of the assignments.
  ps.join(before, ps.fork());
  return results.flat().map(perhaps);
}

export function runForeach(ps: Runspace, { variable, items, body }: StatementOf<'foreach'>): PsValue[] {
  const round = (each: Runspace, object: PsValue): PsValue[] => {
    assign(each, variable, object);
    return runStatements(each, body);
  };
  return forEachObject(ps, objectsOf(valueOfStatement(ps, items) ?? []), round, () => goesOn(ps));
}

/** `for`, `while` and `do`. */
export function runLoop(ps: Runspace, loop: StatementOf<'loop'>): PsValue[] {
  const { reach, budget } = ps.trace;
  const test = (each: Runspace): boolean | undefined => {
    const truth = loop.condition ? truthOf(valueOfStatement(each, loop.condition)) : true;
    return truth === undefined ? undefined : truth === loop.goesOnIf;
  };
  const results = [runStatements(ps, loop.start)];
  const haltsBefore = reach.haltsPassed;
  for (let index = 0; !ps.halt; index++) {
    const isMet = index === 0 && !loop.testsFirst ? true : test(ps);
    if (isMet === false) break;
    if (!isMet || reach.haltsPassed > haltsBefore || index === MAX_ROUNDS || budget.isBusyAt(index)) {
      results.push(repeat(ps, (each) => runRound(each, loop, test)));
      break;
    }
    results.push(runStatements(ps, loop.body));
    if (!goesOn(ps)) break;
    runStatements(ps, loop.step);
  }
  return results.flat();
}

function runRound(ps: Runspace, { body, step }: StatementOf<'loop'>, test: (ps: Runspace) => unknown): PsValue[] {
  const objects = runStatements(ps, body);
  if (goesOn(ps)) {
    runStatements(ps, step);
    test(ps);
  }
  return objects;
}
