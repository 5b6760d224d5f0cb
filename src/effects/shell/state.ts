// The state of one shell process: folder, variables, functions and streams.
import { isDeepStrictEqual } from 'node:util';
import type { AndOr, CompoundList, ParsedScript, PipelineNode } from 'unbash';
import { resolvePath } from '../../model/paths.js';
import type { Read } from '../trace/effects.js';
import { bounded, UNKNOWN, unknownAt } from '../trace/text.js';
import type { Trace } from '../trace/trace.js';
import { usualValue } from './environment.js';
import { fromWsl } from './wsl.js';

/** Whether a command succeeds. `likely` is for those, such as `cd`, that hardly ever fail. */
export type ExitStatus = 'yes' | 'likely' | 'maybe' | 'no';

export interface Stream {
  text: string;
  /** The file reads whose lines it carries, which a later `head` or `sed -n` narrows. */
  reads: Read[];
  origin?: 'inherited' | 'heredoc';
  /** It is the command's own stdout, which ends up in the call's result. */
  isShown?: boolean;
}

export const streamOf = (text = '', origin?: Stream['origin']): Stream => ({ text, reads: [], origin });

export type ShellNode = PipelineNode | AndOr | CompoundList;

/** The way back into the interpreter, for substitutions and for programs that run other programs. */
export interface Interpreter {
  script(shell: Shell, script: ParsedScript): ExitStatus;
  node(shell: Shell, node: ShellNode): ExitStatus;
  program(shell: Shell, words: string[]): ExitStatus;
}

export interface Variable {
  /** A scalar is an array of one. An empty array is a variable known to be unset. */
  values: string[];
  /** For an associative array, the key of each value. */
  keys?: string[];
}

export class Shell {
  variables = new Map<string, Variable>();
  functions = new Map<string, ShellNode>();
  /** `$0`, `$1` and so on. */
  positional = [UNKNOWN];
  folderStack: string[] = [];
  /** What the running function's `local` variables hid. */
  hidden = new Map<string, Variable | undefined>();
  exitTrap: string | null = null;
  exitsOnError = false;
  isZsh = false;
  halt: 'exit' | 'return' | 'break' | 'continue' | null = null;
  stdin = streamOf(UNKNOWN, 'inherited');
  stdout = streamOf();

  constructor(
    readonly trace: Trace,
    readonly interpreter: Interpreter,
    public cwd: string,
  ) {}

  /** The shell that is given the command. */
  static first(trace: Trace, interpreter: Interpreter): Shell {
    const shell = new Shell(trace, interpreter, trace.setting.cwd);
    shell.stdout.isShown = true;
    shell.isZsh = trace.setting.isZsh ?? false;
    if (trace.setting.stdin !== undefined) shell.stdin = streamOf(trace.setting.stdin);
    for (const [name, value] of Object.entries(trace.setting.variables ?? {})) shell.set(name, value);
    return shell;
  }

  run(node: ShellNode): ExitStatus {
    return this.trace.budget.nested(() => this.interpreter.node(this, node));
  }

  /** A subshell. */
  fork(): Shell {
    this.trace.budget.spend((this.variables.size + this.functions.size) * 50);
    const child = new Shell(this.trace, this.interpreter, this.cwd);
    child.variables = new Map(this.variables);
    child.functions = new Map(this.functions);
    child.positional = this.positional;
    child.folderStack = this.folderStack;
    child.exitsOnError = this.exitsOnError;
    child.isZsh = this.isZsh;
    child.stdin = this.stdin;
    child.stdout = this.stdout;
    return child;
  }

  /** Goes on after one of `branches` ran: whatever they disagree about is unknown. */
  join(branches: Shell[]): void {
    const [first, ...rest] = branches;
    if (!first) return;
    for (const name of new Set(branches.flatMap((branch) => [...branch.variables.keys()]))) {
      const value = first.variables.get(name);
      const agreed = rest.every((branch) => isDeepStrictEqual(branch.variables.get(name), value));
      this.variables.set(name, agreed && value ? value : { values: [UNKNOWN], keys: value?.keys && [UNKNOWN] });
    }
    for (const branch of branches) for (const [name, body] of branch.functions) this.functions.set(name, body);
    this.cwd = rest.every((branch) => branch.cwd === first.cwd) ? first.cwd : this.resolve(UNKNOWN);
    this.positional = rest.every((branch) => branch.positional === first.positional) ? first.positional : [UNKNOWN];
  }

  /** Whether nothing was assigned, and the folder is the same, since `earlier` was forked. */
  isLike(earlier: Shell): boolean {
    if (this.cwd !== earlier.cwd || this.positional !== earlier.positional) return false;
    return [...this.variables].every(([name, value]) => earlier.variables.get(name) === value);
  }

  /** Undefined for a variable that the command did not set and whose value in the environment is not known. */
  lookUp(name: string): string[] | undefined {
    const assigned = this.variables.get(name);
    if (assigned) return assigned.values;
    if (name === 'PWD') return [this.cwd];
    const usual = usualValue(this.trace.setting, name);
    return usual === undefined ? undefined : [usual];
  }

  set(name: string, value: string): void {
    this.setList(name, [bounded(value)]);
  }

  setList(name: string, values: string[]): void {
    this.variables.set(name, { values });
  }

  /** The value that the command gave a variable, if it gave one. */
  assigned(name: string): string | undefined {
    return this.variables.get(name)?.values[0];
  }

  resolve(word: string): string {
    this.trace.budget.spend((this.cwd.length + word.length) * 5);
    const path = resolvePath(this.cwd, fromWsl(this.trace.setting, word));
    // `..` must not cancel an unknown part, which may stand for any number of folders.
    const wasUnknown = word.includes(UNKNOWN) || (this.cwd.includes(UNKNOWN) && word.startsWith('..'));
    return wasUnknown && unknownAt(path) < 0 ? resolvePath(path, `../${UNKNOWN}`) : path;
  }

  write({ text, reads, origin }: Stream, wholeFile?: { path: string; isNumbered: boolean }): void {
    if (this.stdout.isShown) {
      const { printout, reach } = this.trace;
      if (reach.isInDoubt || reach.isInBranch || reach.isFromDisk) printout.addText(text && UNKNOWN);
      else if (wholeFile) printout.addFile(wholeFile.path, wholeFile.isNumbered);
      else printout.addText(text);
    }
    this.trace.budget.spend(text.length);
    this.stdout.text = bounded(this.stdout.text + text);
    this.stdout.reads.push(...reads);
    if (origin === 'heredoc') this.stdout.origin = origin;
  }

  /** Runs `work` in a subshell whose failure does not decide the exit code, and returns its output. */
  capture(work: (child: Shell) => void): Stream {
    const child = this.fork();
    const output = streamOf();
    child.stdout = output;
    this.trace.suspects.ignoring(() => this.trace.reach.asProcess(() => work(child)));
    return output;
  }
}
