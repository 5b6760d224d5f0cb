// The shapes that most developer tools have, so that a tool is described by one line of a table.

import type { Call, Program, Programs } from '../call.js';
import { byName } from '../tables.js';
import { asGlob, GLOB } from '../text.js';
import { isSurelyFolder, seemsFile } from './names.js';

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

export function tool(spec: Tool): Program {
  const { valued = [], unless = [], changes = [], mayChange = [], output = [], report = [] } = spec;
  const syntax = { valued: [...valued, ...output, ...report], wholeWords: spec.wholeWords };
  return (call) => {
    const options = call.options(syntax);
    for (const path of options.values(...report)) produce(call, path, true);
    if (options.has(...unless) || (spec.when && !options.has(...spec.when))) return;
    const outputs = options.values(...output);
    for (const path of outputs) produce(call, path, spec.outputIsFile);
    if (outputs.length > 0) return;
    for (const file of changes) call.change(file, { kind: 'tooling' });
    for (const path of mayChange)
      call.change(path, { kind: 'tooling', isFolder: path.endsWith('/'), isPossible: true });
    if (spec.rewrites) rewrite(call, spec.rewrites === 'operands' ? options.operands : []);
  };
}

/** Rewrites its operands unless one of `unless` is given. */
export const formatsUnless = (unless: string[], valued: string[] = []): Program =>
  tool({ rewrites: 'operands', unless, valued });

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

function rewrite(call: Call, operands: string[]): void {
  if (operands.length === 0) call.mayRewrite();
  for (const operand of operands) {
    const path = operand.replace(/\/?\.\.\.$/, '') || '.';
    if (path === '-') call.input();
    else if (call.shell.resolve(path) === call.shell.cwd) call.mayRewrite();
    // Tools match quoted wildcards themselves.
    else call.change(path.includes(GLOB) ? path : asGlob(path), { kind: 'tooling', isFolder: !seemsFile(call, path) });
  }
}

export interface Dispatch {
  /** Options before the subcommand that take a value. */
  valued?: string[];
  /** Options before the subcommand that name the folder to work in. */
  folder?: string[];
  /** For a subcommand that is not listed, which stays the first argument, or for none. The default is `opaque`. */
  otherwise?: Program;
}

export function subcommands(table: Programs, { valued = [], folder = [], otherwise = opaque }: Dispatch = {}): Program {
  const syntax = { valued: [...valued, ...folder], stopsAtOperand: true };
  let programs: Map<string, Program> | undefined;
  return (call) => {
    programs ??= byName(table);
    const options = call.options(syntax);
    const [name = '', ...args] = options.operands;
    const program = programs.get(name);
    const place = options
      .values(...folder)
      .reduce((outer, inner) => (inner.startsWith('/') ? inner : `${outer}/${inner}`), '.');
    return call.continueAs(program ?? otherwise, program ? args : options.operands, place === '.' ? undefined : place);
  };
}
