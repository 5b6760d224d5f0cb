// The shapes that most developer tools have, so that a tool is described by one line of a table.

import { changeFormatted } from '../files/formatted.js';
import { isSurelyFolder, seemsFile } from '../files/names.js';
import type { Call, Program, Programs } from '../shell/call.js';
import type { Options } from '../shell/options.js';
import { byName } from '../shell/tables.js';
import { wroteNothing } from '../tasks/follow.js';
import { isQuery } from '../tasks/purpose.js';
import type { Formatter } from '../trace/clues.js';
import { asGlob, GLOB } from '../trace/text.js';
import { knownPath } from '../trace/trace.js';

export interface Tool {
  /** Options that take a value, so that the value is not taken for a path. */
  valued?: string[];
  /** Options are whole words after one dash. */
  wholeWords?: boolean;
  /** It writes only with one of these options. */
  when?: string[];
  /** It writes nothing with one of these options. */
  unless?: string[];
  /** It rewrites its operands, or else files that the command does not name. */
  rewrites?: 'operands' | 'unnamed';
  /** Files that it changes. */
  changes?: string[];
  /** Folders of its own that it writes to whenever it runs. */
  fills?: string[];
  /** Its output may list the files that it rewrote, in this formatter's way. */
  listsAs?: Formatter;
  /** Files that it may change, and folders (with a final slash) that it may fill. */
  mayChange?: string[];
  /** Options that name a file or folder to write. Given one, it writes nothing else. */
  output?: string[];
  /** Those options always name a file, even one with no extension. */
  outputIsFile?: boolean;
  /** Options that name a report to write on the side. */
  report?: string[];
}

export const harmless: Program = () => {};

export const opaque: Program = (call) => call.opaque();

export const unknownProgram: Program = (call) => {
  if (call.name !== 'unknown-program' && isQuery(call.args)) call.trace.assume(wroteNothing(call.words));
  else {
    call.opaque();
    mayWriteNamedFiles(call);
  }
};

const OUTPUT_OPTIONS = ['-o', '--out', '--output', '--outfile', '--out-file', '--output-file'];
const FETCHING_VERB = /(?:^|:)(?:pull|download|export|dump|get-object)$/;

/** For a program of which no more is known: the files that its words offer as places to write. */
export function mayWriteNamedFiles(call: Call): void {
  const options = call.options({ valued: OUTPUT_OPTIONS });
  const verbAt = options.operands.findIndex((word) => FETCHING_VERB.test(word));
  const last = verbAt < 0 ? [] : options.operands.slice(verbAt + 1).slice(-1);
  const outputs = options.values(...OUTPUT_OPTIONS);
  for (const word of outputs.length > 0 ? outputs : last)
    if (!/^\w{2,}:/.test(word) && seemsFile(call, word))
      call.change(word, { kind: 'tooling', creates: true, isPossible: true });
}

/** A test runner. It runs the project's own code, so that it writes nothing is only taken on trust. */
export const runsTests =
  (program: Program = harmless): Program =>
  (call) => {
    if (call.trace.clues.said('wrote snapshots')) call.rewritesUnnamed();
    else call.trace.assume(`the tests of \`${call.name}\` wrote no file of their own`);
    return program(call);
  };

export function tool(spec: Tool): Program {
  const { valued = [], unless = [], changes = [], mayChange = [], output = [], report = [] } = spec;
  const syntax = { valued: [...valued, ...output, ...report], wholeWords: spec.wholeWords };
  return (call) => {
    const options = call.options(syntax);
    for (const path of options.values(...report)) produce(call, path, true);
    if (options.has(...unless) || (spec.when && !options.has(...spec.when))) {
      // A run that only checks prints the same summary, which must not be taken for that of a run that writes.
      if (spec.listsAs) call.trace.clues.formattedBy(spec.listsAs);
      return;
    }
    const outputs = options.values(...output);
    for (const path of outputs) produce(call, path, spec.outputIsFile);
    if (outputs.length > 0) return;
    for (const file of changes) call.change(file, { kind: 'tooling' });
    for (const folder of spec.fills ?? []) call.change(folder, { kind: 'tooling', isFolder: true });
    for (const path of mayChange)
      call.change(path, { kind: 'tooling', isFolder: path.endsWith('/'), isPossible: true });
    const listing = spec.listsAs && changeFormatted(call, spec.listsAs);
    if (listing === 'all') return;
    const rewriteAny = () => (listing === 'some' ? call.rewritesUnnamed() : call.mayRewrite());
    if (spec.rewrites === 'unnamed') rewriteAny();
    if (spec.rewrites === 'operands') rewriteOperands(call, options, spec.when ?? [], rewriteAny);
  };
}

/** Rewrites its operands unless one of `unless` is given. */
export const formatsUnless = (unless: string[], valued: string[] = [], more: Tool = {}): Program =>
  tool({ rewrites: 'operands', unless, valued, ...more });

/** Writes to folders of its own, unless one of the `output` options names another place. */
export const fills = (folders: string[], output: string[] = []): Program => tool({ fills: folders, output });

/** As `fills`, where those are only the usual places. */
export const mayFill = (folders: string[], output: string[] = []): Program => tool({ mayChange: folders, output });

/** A server. Like tests, it runs the project's own code. */
export const serves: Program = (call) => call.trace.assume(wroteNothing(call.words));

export const writesLastWord: Program = (call) =>
  call.change(call.args.at(-1) ?? '', { kind: 'tooling', creates: true });

/** A generator or the like, which rewrites files that the command does not name. */
export const generator = tool({ rewrites: 'unnamed', unless: ['--dry-run', '--check'] });

/** Reports a file or folder that a tool was told to write. */
function produce(call: Call, path: string, isFile = false): void {
  if (path !== '-')
    call.change(path, {
      kind: 'tooling',
      creates: true,
      isFolder: isFile ? isSurelyFolder(call, path) : !seemsFile(call, path),
    });
}

function rewriteOperands(call: Call, options: Options, switches: string[], rewriteAny: () => void): void {
  // A bare word after an option that is not known, as in `--prose-wrap always`, may be that option's value.
  const mayBeValue = (word: string): boolean => {
    const option = options.afterLongOption.get(word);
    if (option === undefined || switches.includes(option) || !/^[\w,-]+$/.test(word)) return false;
    return !seemsFile(call, word) && !isSurelyFolder(call, word);
  };
  if (options.operands.every(mayBeValue)) rewriteAny();
  for (const operand of options.operands) {
    const path = operand.replace(/\/?\.\.\.$/, '') || '.';
    const details = { kind: 'tooling', isFolder: !seemsFile(call, path), isPossible: mayBeValue(operand) } as const;
    if (path === '-') call.input();
    else if (call.shell.resolve(path) === call.shell.cwd) rewriteAny();
    // Tools match quoted wildcards themselves.
    else call.change(path.includes(GLOB) ? path : asGlob(path), details);
  }
}

interface Dispatch {
  /** Options before the subcommand that take a value. */
  valued?: string[];
  /** Options before the subcommand that name the folder to work in. */
  folder?: string[];
  /** Those options are whole words after one dash. */
  wholeWords?: boolean;
  /** For a subcommand that is not listed, which stays the first argument, or for none. By default it is judged by its words. */
  otherwise?: Program;
}

export function subcommands(
  table: Programs,
  { valued = [], folder = [], wholeWords, otherwise = unknownProgram }: Dispatch = {},
): Program {
  const syntax = { valued: [...valued, ...folder], wholeWords, stopsAtOperand: true };
  let programs: Map<string, Program> | undefined;
  return (call) => {
    programs ??= byName(table);
    const options = call.options(syntax);
    const [name = '', ...args] = options.operands;
    const program = programs.get(name);
    const place = options
      .values(...folder)
      .reduce((outer, inner) => (inner.startsWith('/') ? inner : `${outer}/${inner}`), '.');
    if (program && call.record)
      Object.assign(call.record, { name: `${call.name} ${name}`, args, folder: knownPath(call.shell.resolve(place)) });
    return call.continueAs(program ?? otherwise, program ? args : options.operands, place === '.' ? undefined : place);
  };
}
