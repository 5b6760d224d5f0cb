// One run of a program: what an entry in `programs/` is given, and the ways it reports what the program does.

import type { ProgramRun } from '../trace/effects.js';
import { UNKNOWN } from '../trace/text.js';
import type { Details, Trace } from '../trace/trace.js';
import { Options, type Syntax } from './options.js';
import { parseShell } from './parse.js';
import { readFile } from './reads.js';
import { type ExitStatus, type Shell, type Stream, streamOf } from './state.js';

// biome-ignore lint/suspicious/noConfusingVoidType: most entries have nothing to say about their exit status
export type Program = (call: Call) => ExitStatus | void;

export type Programs = Record<string, Program>;

export class Call {
  readonly trace: Trace;
  /** Until an entry says what the program prints, that is unknown. */
  printed = false;
  /** The program only ran other commands, which answer for their own failure and duration. */
  delegated = false;
  /** The output shows that it failed, and what it reported is what it had done by then. */
  hasFailed = false;
  /** Its entry in the list of the programs that ran. */
  record: ProgramRun | undefined;
  /** A clue is handed out once, so the answer for each file is kept. */
  private barredFiles: Map<string, boolean> | undefined;

  constructor(
    public shell: Shell,
    readonly name: string,
    public args: string[],
    /** The whole command, also where `args` holds only those of a subcommand. */
    readonly words = [name, ...args],
  ) {
    this.trace = shell.trace;
  }

  options(syntax?: Syntax): Options {
    return new Options(this.args, syntax);
  }

  /** Reports a change to the file that `word` names; by default the program supplies new content. */
  change(word: string, details: Partial<Details> = {}): void {
    if (word === '' || this.couldNotOpen(word)) return;
    this.trace.add(this.shell.resolve(word), { kind: 'edit', method: this.name, action: 'write', ...details });
  }

  /** Whether the output says that the program could not get at this file. */
  couldNotOpen(word: string): boolean {
    if (!this.trace.clues.namesUnopenedFiles) return false;
    this.barredFiles ??= new Map();
    const isBarred =
      this.barredFiles.get(word) ?? this.trace.clues.couldNotOpen(this.name, word, this.shell.resolve(word));
    this.barredFiles.set(word, isBarred);
    // Perl only warns, and goes on to end well.
    if (isBarred && this.name !== 'perl') this.fail();
    return isBarred;
  }

  fail(): void {
    this.hasFailed = true;
  }

  /** Though it ran other commands, it can still fail, take long or print something by itself. */
  answersForItself(): void {
    this.delegated = false;
    this.printed = false;
  }

  /** No pipe or redirection can have taken lines out of what it printed. */
  get isOutputWhole(): boolean {
    return Boolean(this.shell.stdout.isShown);
  }

  /** Reports that a tool may have rewritten files in `folder` that the command does not name. */
  mayRewrite(folder = '.'): void {
    this.change(`${folder}/${UNKNOWN}`, { kind: 'tooling', action: 'unknown', isPossible: true });
  }

  /** As `mayRewrite`, where the output shows that it did. */
  rewritesUnnamed(folder = '.'): void {
    this.change(`${folder}/${UNKNOWN}`, { kind: 'tooling', action: 'unknown' });
  }

  /** Reports that the text does not show what the program does. */
  opaque(method = this.name): void {
    this.trace.opaque(this.shell.cwd, method);
  }

  /** Reads stdin. */
  input(): Stream {
    const { stdin } = this.shell;
    if (stdin.origin === 'inherited') {
      this.trace.effects.readsStdin = true;
      this.trace.reach.mayWait();
    }
    return stdin;
  }

  /** The streams that a filter works on: its files, or stdin when it has none. */
  inputs(files: string[]): Stream[] {
    if (files.length === 0) return [this.input()];
    return files.map((file) => (file === '-' || file === '/dev/stdin' ? this.input() : readFile(this.shell, file)));
  }

  /** The partly known content of a file, or of stdin without one. */
  content(file = '-'): string {
    const text = this.inputs([file])[0]?.text ?? UNKNOWN;
    this.trace.budget.spend(text.length);
    return text;
  }

  print(output: string | Stream): void {
    this.printed = true;
    this.shell.write(typeof output === 'string' ? streamOf(output) : output);
  }

  /** Prints the whole of one file, as it is or with a number before each line. */
  printFile(stream: Stream, path: string, isNumbered: boolean): void {
    this.printed = true;
    this.shell.write(stream, { path, isNumbered });
  }

  /** Runs another program, by default in a process of its own. */
  run(words: string[], shell = this.shell.fork()): ExitStatus {
    this.printed = this.delegated = true;
    return this.trace.budget.nested(() => shell.interpreter.program(shell, words));
  }

  /** Runs shell source, by default in a process of its own. */
  runScript(source: string, shell = this.shell.fork()): ExitStatus {
    this.printed = this.delegated = true;
    const run = (): ExitStatus => shell.interpreter.script(shell, parseShell(this.trace, source));
    return shell === this.shell ? run() : this.trace.reach.asProcess(run);
  }

  /** A process of its own that starts in `folder`. */
  shellIn(folder = '.'): Shell {
    const child = this.shell.fork();
    child.cwd = this.shell.resolve(folder);
    return child;
  }

  /** Goes on as `program` with other arguments, and in another folder if one is given. */
  continueAs(program: Program, args: string[], folder?: string): ReturnType<Program> {
    const next = new Call(folder === undefined ? this.shell : this.shellIn(folder), this.name, args, this.words);
    const status = program(next);
    this.printed = next.printed;
    this.delegated = next.delegated;
    this.hasFailed ||= next.hasFailed;
    return status;
  }
}
