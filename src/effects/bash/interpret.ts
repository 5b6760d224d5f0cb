// Walks the syntax tree: scripts, lists and pipelines here, and the other constructs in files of their own.
import type * as Syntax from 'unbash';
import { parseShell } from '../shell/parse.js';
import { type ExitStatus, type Shell, type ShellNode, streamOf } from '../shell/state.js';
import { UNKNOWN } from '../trace/text.js';
import { runAndOr, runCase, runIf } from './branches.js';
import { runCommand } from './command.js';
import { arithmeticStatus, expressionStatus, negated } from './conditions.js';
import { expandWord } from './expand.js';
import { runArithmeticFor, runFor, runWhile } from './loops.js';
import { withRedirects } from './redirects.js';

export function runScript(shell: Shell, script: Syntax.ParsedScript): ExitStatus {
  const isBroken = Boolean(script.errors?.length);
  if (isBroken) shell.trace.opaque(shell.cwd, 'unparsed');
  // Another shell, such as zsh, may have understood it, so what the parser made of it is still worth a mention.
  return shell.trace.reach.doubting(isBroken, () =>
    shell.trace.budget.nested(() => runProcess(shell, script.commands)),
  );
}

function runProcess(shell: Shell, statements: readonly Syntax.Statement[]): ExitStatus {
  // A trap that was set before belongs to the script that `eval` or `source` was run from.
  const outerTrap = shell.exitTrap;
  const status = runList(shell, statements);
  const { exitTrap, trace } = shell;
  if (exitTrap === null || exitTrap === outerTrap) return status;
  shell.exitTrap = null;
  shell.capture((child) => runScript(child, parseShell(trace, exitTrap)));
  return status;
}

function runList(shell: Shell, statements: readonly Syntax.Statement[]): ExitStatus {
  const { trace } = shell;
  let status: ExitStatus = 'yes';
  for (const [index, { command, background }] of statements.entries()) {
    if (shell.halt) break;
    if (index > 0 && !shell.exitsOnError) {
      trace.suspects.startStatement();
      trace.printout.doubtStatement();
    }
    if (index > 0 && shell.exitsOnError && status !== 'yes' && status !== 'likely') trace.reach.passOverHalt();
    status = background ? runInBackground(shell, command) : shell.run(command);
  }
  return status;
}

function runInBackground(shell: Shell, node: ShellNode): ExitStatus {
  const runJob = (child: Shell): void => {
    // Without job control, a background job gets an empty stdin.
    child.stdin = streamOf();
    child.run(node);
    // Its output comes at any time.
    if (child.stdout.text !== '' && shell.stdout.isShown) shell.trace.printout.addText(UNKNOWN);
  };
  shell.trace.detach(() => shell.capture(runJob));
  return 'yes';
}

export function runNode(shell: Shell, node: ShellNode): ExitStatus {
  switch (node.type) {
    case 'Command':
      return runCommand(shell, node);
    case 'Pipeline':
      return runPipeline(shell, node);
    case 'AndOr':
      return runAndOr(shell, node);
    case 'CompoundList':
      return runList(shell, node.commands);
    case 'BraceGroup':
      return runList(shell, node.body.commands);
    case 'Subshell':
      return shell.trace.reach.asProcess(() => runProcess(shell.fork(), node.body.commands));
    case 'Redirected':
      return withRedirects(shell, node.redirects, () => shell.run(node.command));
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
      return runArithmeticFor(shell, node);
    case 'TestCommand':
      return asSuspect(shell, expressionStatus(shell, node.expression));
    case 'ArithmeticCommand':
      return asSuspect(shell, arithmeticStatus(shell, node.expression));
  }
}

function asSuspect({ trace }: Shell, status: ExitStatus): ExitStatus {
  if (status !== 'yes') trace.suspects.add();
  return status;
}

function runPipeline(shell: Shell, { commands, prefixes }: Syntax.Pipeline): ExitStatus {
  let stdin = shell.stdin;
  let status = 'yes' as ExitStatus;
  const stages = commands.map((command, index) => () => {
    const runStage = (stage: Shell): void => {
      stage.stdin = stdin;
      status = stage.run(command);
    };
    if (index < commands.length - 1) stdin = shell.capture(runStage);
    else runStage(index === 0 ? shell : shell.fork());
  });
  shell.trace.reach.together(stages);
  // With `pipefail`, which may be on, any stage can fail the pipeline.
  if (commands.length > 1) status = asSuspect(shell, status === 'yes' ? 'likely' : status);
  for (const { type } of prefixes) if (type === 'Negation') status = asSuspect(shell, negated(status));
  return status;
}
