// Loops. Known rounds are followed one by one; for the others, one round with unknown values stands for all.
import type * as Syntax from 'unbash';
import type { ExitStatus, Shell } from '../shell/state.js';
import { isKnown, UNKNOWN } from '../trace/text.js';
import { MAX_SEQUENCE } from './braces.js';
import { arithmeticStatus, negated } from './conditions.js';
import { expandFields } from './expand.js';

/** `likely` says that the round surely runs, but stands for any number, as for a wildcard. */
type GoesOn = (round: number) => ExitStatus;

export function runFor(shell: Shell, { type, name, wordlist, body }: Syntax.For | Syntax.Select): ExitStatus {
  const words = wordlist?.flatMap((word) => expandFields(shell, word)) ?? shell.positional.slice(1);
  const values = type === 'Select' || words.length > MAX_SEQUENCE ? [UNKNOWN] : words;
  return runLoop(shell, body, (round) => {
    const value = values[round];
    if (value === undefined) return 'no';
    shell.set(name.value, shell.trace.budget.isBusyAt(round) ? UNKNOWN : value);
    return isKnown(value) ? 'yes' : 'likely';
  });
}

export function runArithmeticFor(shell: Shell, { initialize, test, update, body }: Syntax.ArithmeticFor): ExitStatus {
  return runLoop(shell, body, (round) => {
    arithmeticStatus(shell, round === 0 ? initialize : update);
    return arithmeticStatus(shell, test);
  });
}

export function runWhile(shell: Shell, { kind, clause, body }: Syntax.While): ExitStatus {
  const { trace, stdin } = shell;
  const haltsBefore = trace.reach.haltsPassed;
  return runLoop(shell, body, () => {
    const unread = stdin.text;
    const status = kind === 'until' ? negated(shell.run(clause)) : shell.run(clause);
    if (status === 'no' || stdin.text !== unread) return status;
    // A loop that does not work through its input is there to be left by one of those halts.
    return status === 'yes' && trace.reach.haltsPassed === haltsBefore ? 'yes' : 'maybe';
  });
}

function runLoop(shell: Shell, body: Syntax.CompoundList, goesOn: GoesOn): ExitStatus {
  let status: ExitStatus = 'yes';
  for (let round = 0; !shell.halt; round++) {
    const beforeTest = shell.fork();
    const condition = goesOn(round);
    if (condition === 'no') break;
    const isLast = condition === 'maybe' || round === MAX_SEQUENCE || shell.trace.budget.isBusyAt(round);
    // What the test assigns, such as a counter, is unknown in the rounds that are not followed.
    const before = isLast ? beforeTest : shell.fork();
    status = shell.run(body);
    if (leaveRound(shell) === 'break' || shell.halt) break;
    if (isLast || condition === 'likely') runFurtherRounds(shell, before, body);
    if (isLast || shell.isLike(beforeTest)) return 'maybe';
  }
  return status;
}

function leaveRound(shell: Shell): Shell['halt'] {
  const { halt } = shell;
  if (halt === 'break' || halt === 'continue') shell.halt = null;
  return halt;
}

function runFurtherRounds(shell: Shell, beforeLast: Shell, body: Syntax.CompoundList): void {
  if (shell.isLike(beforeLast)) return;
  shell.join([beforeLast, shell.fork()]);
  shell.trace.again(() => shell.fork().run(body));
}
