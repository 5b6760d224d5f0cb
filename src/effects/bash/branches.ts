// `&&`, `||`, `if` and `case`. Where the text does not settle a condition, both sides are followed.
import type * as Syntax from 'unbash';
import type { ExitStatus, Shell } from '../shell/state.js';
import { RANDOM, UNKNOWN } from '../trace/text.js';
import { matchStatus } from './conditions.js';
import { expandWord } from './expand.js';

type Branch = (shell: Shell) => ExitStatus;

export function runAndOr(shell: Shell, chain: Syntax.AndOr): ExitStatus {
  const { commands, operators } = chain;
  const { trace } = shell;
  let mayHaveStopped = false;
  let status: ExitStatus = 'yes';
  let lastSure: Shell | undefined;
  for (const [index, command] of commands.entries()) {
    if (shell.halt) break;
    trace.hasComplained = false;
    if (operators[index - 1] === '||') {
      status = runFallback(shell, status, command);
      mayHaveStopped = false;
    } else if (status !== 'no') {
      if (status === 'maybe') lastSure ??= shell.fork();
      status = trace.reach.doubting(mayHaveStopped, (): ExitStatus => runSequel(shell, status, command));
    }
    mayHaveStopped ||= trace.hasComplained && chain !== trace.succeeded;
  }
  // The chain may have stopped before its assignments. Its `cd` is kept, since what follows counts on that.
  if (lastSure) shell.join([Object.assign(withTempNamesOf(shell, lastSure), { cwd: shell.cwd }), shell.fork()]);
  return status;
}

/** A variable that holds either a temp name or nothing leads to no other file. */
function withTempNamesOf(later: Shell, earlier: Shell): Shell {
  for (const [name, variable] of later.variables) {
    const isTempName = variable.values.length === 1 && variable.values[0]?.includes(RANDOM);
    if (isTempName && !earlier.variables.has(name)) earlier.variables.set(name, variable);
  }
  return earlier;
}

/** The right side of `&&`. */
function runSequel(shell: Shell, before: ExitStatus, node: Syntax.PipelineNode): ExitStatus {
  if (before === 'maybe') {
    unsure(shell, () => shell.run(node));
    if (shell.halt) shell.trace.reach.passOverHalt();
    shell.halt = null;
    return before;
  }
  const status = shell.run(node);
  if (before === 'likely' && shell.halt === 'exit') {
    // What follows handles an unlikely failure.
    shell.trace.reach.mayHaveExited();
    shell.halt = null;
  }
  return status === 'yes' ? before : status;
}

/** The right side of `||`. */
function runFallback(shell: Shell, before: ExitStatus, node: Syntax.PipelineNode): ExitStatus {
  if (before === 'no') return shell.run(node);
  if (before === 'maybe')
    return runEither(
      shell,
      (branch) => branch.run(node),
      () => 'yes',
    );
  if (before === 'likely') shell.trace.reach.doubting(true, () => shell.capture((branch) => branch.run(node)));
  return before;
}

/** Runs what may be skipped: its output is unknown, and its changes are in doubt unless the command ended well. */
function unsure({ trace, stdout }: Shell, work: () => ExitStatus): ExitStatus {
  const { text } = stdout;
  const status = trace.reach.doubting(trace.setting.ending !== 'ok', () => trace.printout.ifStatementSucceeds(work));
  if (stdout.text !== text) stdout.text = text + UNKNOWN;
  return status;
}

function runEither(shell: Shell, ...sides: [Branch, Branch]): ExitStatus {
  const { trace } = shell;
  const branches = sides.map((side) => {
    const branch = shell.fork();
    branch.hidden = shell.hidden;
    const status = trace.reach.inBranch(() => unsure(shell, () => side(branch)));
    shell.exitTrap = branch.exitTrap ?? shell.exitTrap;
    return { branch, status };
  });
  trace.suspects.forgetChecks();
  // What a branch assigned before a `break` or a `return` can still be seen later.
  shell.join(branches.map(({ branch }) => branch).filter(({ halt }) => halt !== 'exit'));
  if (branches.some(({ branch }) => branch.halt)) trace.reach.passOverHalt();
  if (branches.every(({ branch }) => branch.halt === 'exit')) shell.halt = 'exit';
  return branches.every(({ status }) => status === 'yes' || status === 'likely') ? 'likely' : 'maybe';
}

function choose(shell: Shell, condition: ExitStatus, ifMet: Branch, otherwise: Branch): ExitStatus {
  if (condition === 'yes') return ifMet(shell);
  return condition === 'no' ? otherwise(shell) : runEither(shell, ifMet, otherwise);
}

export function runIf(
  shell: Shell,
  [first, ...rest]: (Syntax.If | Syntax.Elif)[],
  last?: Syntax.CompoundList,
): ExitStatus {
  if (!first) return last ? shell.run(last) : 'yes';
  const otherwise: Branch = (branch) => branch.trace.budget.nested(() => runIf(branch, rest, last));
  return choose(shell, shell.run(first.clause), (branch) => branch.run(first.then), otherwise);
}

export function runCase(shell: Shell, subject: string, [first, ...rest]: readonly Syntax.CaseItem[]): ExitStatus {
  if (!first) return 'yes';
  const matches = first.pattern.map((word) =>
    word.text === '*' ? 'yes' : matchStatus(subject, expandWord(shell, word)),
  );
  const condition = matches.includes('yes') ? 'yes' : matches.includes('maybe') ? 'maybe' : 'no';
  const otherwise: Branch = (branch) => branch.trace.budget.nested(() => runCase(branch, subject, rest));
  const ifMet: Branch = (branch) => {
    const status = branch.run(first.body);
    return first.terminator?.endsWith('&') ? runCase(branch, UNKNOWN, rest) : status;
  };
  return choose(shell, condition, ifMet, otherwise);
}
