// Control flow. Every branch that the text does not rule out is followed.
import type * as Syntax from 'unbash';
import { parse } from 'unbash';
import { calculate } from './arithmetic.js';
import { MAX_SEQUENCE } from './braces.js';
import { runCommand, runProgram } from './command.js';
import { expressionStatus, matchStatus, negated, statusOfNumber } from './conditions.js';
import { expandFields, expandParts, expandWord } from './expand.js';
import { withRedirects } from './redirects.js';
import { type Interpreter, type Shell, type Status, streamOf } from './state.js';
import { UNKNOWN } from './text.js';

type Node = Syntax.PipelineNode | Syntax.AndOr | Syntax.CompoundList;
type Branch = (shell: Shell) => Status;

export const interpreter: Interpreter = { script: runScript, program: runProgram };

function runScript(shell: Shell, script: Syntax.ParsedScript): Status {
  const isBroken = Boolean(script.errors?.length);
  if (isBroken) shell.trace.opaque(shell.cwd, 'unparsed');
  // Another shell, such as zsh, may have understood it, so what the parser made of it is still worth a mention.
  return shell.trace.guard(isBroken, () => shell.trace.nested(() => runProcess(shell, script.commands)));
}

function runProcess(shell: Shell, statements: readonly Syntax.Statement[]): Status {
  const status = runList(shell, statements);
  const { exitTrap, halt, trace } = shell;
  if (exitTrap === null) return status;
  shell.exitTrap = shell.halt = null;
  trace.spend(exitTrap.length);
  shell.capture((child) => runScript(child, parse(exitTrap)));
  shell.halt = halt;
  return status;
}

function runList(shell: Shell, statements: readonly Syntax.Statement[]): Status {
  const { trace } = shell;
  let status: Status = 'yes';
  for (const [index, { command, background }] of statements.entries()) {
    if (shell.halt) break;
    if (index > 0 && !shell.exitsOnError) trace.last = { start: trace.effects.changes.length, suspects: [] };
    if (index > 0 && shell.exitsOnError && status !== 'yes' && status !== 'likely') mayHaveExited(shell);
    status = background ? runInBackground(shell, command) : run(shell, command);
  }
  return status;
}

/** A command that ended well is taken to have got past its checks. */
function mayHaveExited({ trace }: Shell): void {
  trace.doubtfulHalts++;
  trace.stalled ||= trace.setting.ending !== 'ok';
}

function runInBackground(shell: Shell, node: Node): Status {
  const { stalled } = shell.trace;
  shell.capture((child) => {
    // Without job control, a background job gets an empty stdin.
    child.stdin = streamOf();
    run(child, node);
  });
  shell.trace.stalled = stalled;
  return 'yes';
}

function run(shell: Shell, node: Node): Status {
  return shell.trace.nested(() => runNode(shell, node));
}

function runNode(shell: Shell, node: Node): Status {
  switch (node.type) {
    case 'Command':
      return runCommand(shell, node, run);
    case 'Pipeline':
      return runPipeline(shell, node);
    case 'AndOr':
      return runAndOr(shell, node);
    case 'CompoundList':
      return runList(shell, node.commands);
    case 'BraceGroup':
      return runList(shell, node.body.commands);
    case 'Subshell':
      return runProcess(shell.fork(), node.body.commands);
    case 'Redirected':
      return withRedirects(shell, node.redirects, () => run(shell, node.command));
    case 'Coproc':
      return runInBackground(shell, node.body);
    case 'Function':
      shell.functions.set(node.name.value, node.body);
      return 'yes';
    case 'If':
      return runIf(shell, [node, ...node.elif], node.else);
    case 'Case':
      return runCase(shell, expandWord(shell, node.word), node.items);
    case 'For':
    case 'Select':
      return runFor(shell, node);
    case 'While':
      return runWhile(shell, node);
    case 'ArithmeticFor':
      return runLoop(shell, node.body, (round) => {
        arithmetic(shell, round === 0 ? node.initialize : node.update);
        return arithmetic(shell, node.test);
      });
    case 'TestCommand':
      return asSuspect(shell, expressionStatus(shell, node.expression));
    case 'ArithmeticCommand':
      return asSuspect(shell, arithmetic(shell, node.expression));
  }
}

function arithmetic(shell: Shell, expression: Syntax.ArithmeticExpression | undefined): Status {
  return statusOfNumber(calculate(shell, expression, (parts) => expandParts(shell, parts)));
}

function asSuspect({ trace }: Shell, status: Status): Status {
  if (status !== 'yes') trace.last.suspects.push([]);
  return status;
}

function runPipeline(shell: Shell, { commands, prefixes }: Syntax.Pipeline): Status {
  const { trace } = shell;
  const stalledBefore = trace.stalled;
  let stalledAfter = stalledBefore;
  let stdin = shell.stdin;
  let status: Status = 'yes';
  for (const [index, command] of commands.entries()) {
    const runStage = (stage: Shell): void => {
      stage.stdin = stdin;
      status = run(stage, command);
    };
    // The stages start together, so none waits for a slow one before it.
    trace.stalled = stalledBefore;
    if (index < commands.length - 1) stdin = shell.capture(runStage);
    else runStage(index === 0 ? shell : shell.fork());
    stalledAfter ||= trace.stalled;
  }
  trace.stalled = stalledAfter;
  // With `pipefail`, which may be on, any stage can fail the pipeline.
  if (commands.length > 1 && status === 'yes') status = 'likely';
  for (const { type } of prefixes) if (type === 'Negation') status = asSuspect(shell, negated(status));
  return status;
}

function runAndOr(shell: Shell, { commands, operators }: Syntax.AndOr): Status {
  let status: Status = 'yes';
  for (const [index, command] of commands.entries()) {
    if (shell.halt) break;
    if (operators[index - 1] === '||') status = runFallback(shell, status, command);
    else if (status !== 'no') status = runSequel(shell, status, command);
  }
  return status;
}

/** The right side of `&&`. Its `cd` and its variables are kept, since the rest of the command counts on them. */
function runSequel(shell: Shell, before: Status, node: Node): Status {
  const status = shell.trace.guard(before === 'maybe' && shell.trace.setting.ending !== 'ok', () => run(shell, node));
  if (before === 'maybe' && shell.halt) {
    shell.halt = null;
    mayHaveExited(shell);
  }
  if (before === 'maybe') return 'maybe';
  return status === 'yes' ? before : status;
}

/** The right side of `||`. */
function runFallback(shell: Shell, before: Status, node: Node): Status {
  if (before === 'yes') return before;
  if (before === 'no') return run(shell, node);
  if (before === 'maybe')
    return runEither(
      shell,
      (branch) => run(branch, node),
      () => 'yes',
    );
  shell.trace.guard(true, () => run(shell.fork(), node));
  return before;
}

/** Follows both sides of a condition that the text does not settle. */
function runEither(shell: Shell, ...sides: [Branch, Branch]): Status {
  const branches = sides.map((side) => {
    const branch = shell.fork();
    branch.hidden = shell.hidden;
    const status = shell.trace.guard(shell.trace.setting.ending !== 'ok', () => side(branch));
    shell.exitTrap = branch.exitTrap ?? shell.exitTrap;
    return { branch, status };
  });
  const going = branches.filter(({ branch }) => !branch.halt);
  shell.join(going.map(({ branch }) => branch));
  if (going.length < branches.length) mayHaveExited(shell);
  if (branches.every(({ branch }) => branch.halt === 'exit')) shell.halt = 'exit';
  return branches.every(({ status }) => status === 'yes' || status === 'likely') ? 'likely' : 'maybe';
}

function choose(shell: Shell, condition: Status, ifMet: Branch, otherwise: Branch): Status {
  if (condition === 'yes') return ifMet(shell);
  return condition === 'no' ? otherwise(shell) : runEither(shell, ifMet, otherwise);
}

function runIf(shell: Shell, [first, ...rest]: (Syntax.If | Syntax.Elif)[], last?: Syntax.CompoundList): Status {
  if (!first) return last ? run(shell, last) : 'yes';
  const otherwise: Branch = (branch) => branch.trace.nested(() => runIf(branch, rest, last));
  return choose(shell, run(shell, first.clause), (branch) => run(branch, first.then), otherwise);
}

function runCase(shell: Shell, subject: string, [first, ...rest]: readonly Syntax.CaseItem[]): Status {
  if (!first) return 'yes';
  const matches = first.pattern.map((word) =>
    word.text === '*' ? 'yes' : matchStatus(subject, expandWord(shell, word)),
  );
  const condition = matches.includes('yes') ? 'yes' : matches.includes('maybe') ? 'maybe' : 'no';
  const otherwise: Branch = (branch) => branch.trace.nested(() => runCase(branch, subject, rest));
  const ifMet: Branch = (branch) => {
    const status = run(branch, first.body);
    return first.terminator?.endsWith('&') ? runCase(branch, UNKNOWN, rest) : status;
  };
  return choose(shell, condition, ifMet, otherwise);
}

function runFor(shell: Shell, { type, name, wordlist, body }: Syntax.For | Syntax.Select): Status {
  const words = wordlist?.flatMap((word) => expandFields(shell, word)) ?? shell.positional.slice(1);
  const values = type === 'Select' || words.length > MAX_SEQUENCE ? [UNKNOWN] : words;
  return runLoop(shell, body, (round) => {
    const value = values[round];
    if (value === undefined) return 'no';
    shell.set(name.value, value);
    return 'yes';
  });
}

function runWhile(shell: Shell, { kind, clause, body }: Syntax.While): Status {
  const { trace, stdin } = shell;
  const haltsBefore = trace.doubtfulHalts;
  return runLoop(shell, body, () => {
    const unread = stdin.text;
    const status = kind === 'until' ? negated(run(shell, clause)) : run(shell, clause);
    // A loop that does not work through its input is there to be left by one of those halts.
    return status === 'yes' && trace.doubtfulHalts > haltsBefore && stdin.text === unread ? 'maybe' : status;
  });
}

/** Follows a loop for as long as `goesOn` is sure and each round differs from the one before. */
function runLoop(shell: Shell, body: Node, goesOn: (round: number) => Status): Status {
  let status: Status = 'yes';
  for (let round = 0; !shell.halt; round++) {
    const beforeTest = shell.fork();
    const condition = goesOn(round);
    if (condition === 'no') break;
    const beforeBody = shell.fork();
    status = run(shell, body);
    if (leaveRound(shell) === 'break' || shell.halt) break;
    if (shell.isLike(beforeTest)) return 'maybe';
    if (condition !== 'yes' || round === MAX_SEQUENCE || shell.trace.isBusy)
      return runFurtherRounds(shell, beforeBody, body);
  }
  return status;
}

function leaveRound(shell: Shell): Shell['halt'] {
  const { halt } = shell;
  if (halt === 'break' || halt === 'continue') shell.halt = null;
  return halt;
}

/** One round, in which whatever the last round altered is unknown, stands for all that may follow. */
function runFurtherRounds(shell: Shell, beforeLast: Shell, body: Node): Status {
  if (shell.isLike(beforeLast)) return 'maybe';
  shell.join([beforeLast, shell.fork()]);
  shell.trace.again(() => run(shell.fork(), body));
  return 'maybe';
}
