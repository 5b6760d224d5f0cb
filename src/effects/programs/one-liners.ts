// Perl and Ruby one-liners. Neither language has a parser here, so the code is split into tokens: a call that writes
// to a literal path is followed, and any other that could touch a file makes the command opaque.

import { remove, transfer } from '../files/operations.js';
import { editInPlace } from '../files/rewrites.js';
import type { Call, Program, Programs } from '../shell/call.js';
import { narrow, type Range } from '../shell/reads.js';
import { byName, each } from '../shell/tables.js';
import { judgeProgramByName } from '../tasks/follow.js';
import { UNKNOWN } from '../trace/text.js';
import { linesPicked, splitAt, tokensOf } from './tokens.js';

const TOKEN = new RegExp(
  [
    /\b(?:s|tr|y)([/|#!,~])(?:\\.|(?!\1)[^\\])*\1(?:\\.|(?!\1)[^\\])*\1(?![a-z]*e)[a-z]*/,
    /\b(?:s|tr|y)\{(?:\\.|[^\\}])*\}\s*\{(?:\\.|[^\\}])*\}(?![a-z]*e)/,
    /(?<=^|[\s;])#[^\n]*/,
    /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/,
    /(?<=(?:^|[~(!{;,&|]|if|unless) ?)m?\/(?:\\.|[^/\\])+\//,
    /\$\.|[$@%]?\w+(?:::\w+)*|\.\.|[<>=]=|&&|\S|\n/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gs',
);

const MAY_WRITE = [
  'system',
  'exec',
  'qx',
  '`',
  'q',
  'qq',
  'eval',
  'load',
  'fork',
  'spawn',
  'popen',
  'syscall',
  'chmod',
  'sysopen',
  'truncate',
  'link',
  'symlink',
  'copy',
  'move',
  'cp',
  'mv',
  'rmtree',
  'remove_tree',
  'write_file',
  'spew',
  'spew_utf8',
  'edit_file',
  'FileUtils',
  'Pathname',
  'Dir',
  'File::Copy',
  'File::Path',
  'Path::Tiny',
  'IO::File',
];
const RUBY_FILE_READERS = [
  'read',
  'readlines',
  'foreach',
  'binread',
  'exist',
  'file',
  'directory',
  'size',
  'basename',
  'dirname',
  'join',
  'extname',
];

type Handler = (call: Call, args: string[]) => void;

const writeTo = (call: Call, path = UNKNOWN, appends = false): void =>
  call.change(path, { method: 'script', action: appends ? 'append' : 'write', creates: true });

const removes: Handler = (call, paths) => {
  for (const path of paths) remove(call, path, false, 'script');
};

const renames: Handler = (call, [from = UNKNOWN, to = UNKNOWN]) =>
  transfer(call, [from], to, { moves: true, exact: true, method: 'script' });

const PERL_CALLS = byName<Handler>({
  open: (call, [, first = UNKNOWN, path]) => {
    const [, mode = '', inline] = /^\s*(\+?[<>]{1,2}|-?\|-?)?\s*(.*)$/s.exec(first) ?? [];
    if (mode.includes('|') || first.endsWith('|') || (first === UNKNOWN && path)) call.opaque();
    else if (mode !== '' && mode !== '<' && !inline?.startsWith('&')) writeTo(call, path ?? inline, mode === '>>');
  },
  unlink: removes,
  rename: renames,
});

const RUBY_CALLS = byName<Handler>({
  write: (call, [path]) => writeTo(call, path),
  open: (call, [path, mode = 'r']) =>
    /^r[bt]?(?::|$)/.test(mode) ? undefined : writeTo(call, path, mode.startsWith('a')),
  ...each(['delete', 'unlink'], removes),
  rename: renames,
});

/** The arguments of a call whose name ends before `start`; any that is not one plain string is unknown. */
function argumentsAt(tokens: string[], start: number): string[] {
  const rest = tokens.slice(start, start + 50);
  const end = rest.findIndex((token) => [';', ')', 'or', '|', 'and', '{', '}', 'do', 'if', 'for'].includes(token));
  const inside = rest.slice(rest[0] === '(' ? 1 : 0, end < 0 ? undefined : end);
  return splitAt(inside, ',').map(([token = '', ...more]) => {
    if (more.length > 0 || !/^['"]/.test(token)) return UNKNOWN;
    return token.startsWith("'") ? token.slice(1, -1) : token.slice(1, -1).replace(/[$@]\w+|[$#]\{[^}]*\}/g, UNKNOWN);
  });
}

/** Without a block, Perl's `do` runs a file, as `require` does unless it loads a plain library. */
function mayWrite(token: string, next = ''): boolean {
  if (token === 'do') return /^['"$]/.test(next);
  return token === 'require' ? !/^.(?:json|yaml|csv|time|set).$/.test(next) : MAY_WRITE.includes(token);
}

function followCode(call: Call, tokens: string[]): void {
  const isRuby = call.name === 'ruby';
  for (const [at, token] of tokens.entries()) {
    const isOnFile = isRuby && ['File', 'IO'].includes(tokens[at - 2] ?? '');
    const handler = isRuby ? (isOnFile || token === 'open') && RUBY_CALLS.get(token) : PERL_CALLS.get(token);
    if (handler) handler(call, argumentsAt(tokens, at + 1));
    else if (isOnFile ? !RUBY_FILE_READERS.includes(token) : mayWrite(token, tokens[at + 1])) call.opaque();
  }
}

/** `print if 5..9` and `print if $. >= 5 && $. <= 9`. */
function rangeShown(tokens: string[]): Range | undefined {
  const [[verb] = [], condition] = splitAt(splitAt(tokens, ';')[0] ?? [], 'if');
  if (!['print', 'printf', 'say', 'puts'].includes(verb ?? '') || !condition) return;
  const [start = [], end] = splitAt(
    condition.filter((token) => token !== '(' && token !== ')'),
    '..',
  );
  return end ? [Number(start.at(-1)), Number(end.at(-1))] : linesPicked(condition);
}

function oneLiner(valued: string[], attached: string[]): Program {
  const syntax = { valued, attached: ['-i', ...attached], stopsAtOperand: true };
  return (call) => {
    const options = call.options(syntax);
    if (options.has('-c', '-v', '-V') && !options.has('-e', '-E')) return;
    const given = options.values('-e', '-E');
    const [script, ...args] = options.operands;
    const isUnread = given.length === 0 && script !== undefined && script !== '-' && call.content(script) === UNKNOWN;
    if (isUnread && !options.has('-i')) return judgeProgramByName(call, script, args);
    const [code, ...files] =
      given.length > 0
        ? [given.join('\n'), ...options.operands]
        : [call.content(options.operands[0]), ...options.operands.slice(1)];
    // A line's end matters only in telling where an assignment ends.
    const tokens = tokensOf(call, code, TOKEN).filter((token) => token !== '\n');
    followCode(call, tokens);
    // `$^I` switches on editing in place from inside the code.
    if (options.has('-i') || code.includes('$^I'))
      return editInPlace(call, files, call.name, options.value('-i'), code);

    const range = options.has('-n') ? rangeShown(tokens) : undefined;
    for (const stream of options.has('-n', '-p') ? call.inputs(files) : [])
      if (range) call.print(narrow(call.trace, stream, call.name, [range]));
  };
}

export const oneLiners: Programs = {
  perl: oneLiner(['-e', '-E', '-I'], ['-M', '-m', '-F', '-C', '-x', '-d', '-D', '-V']),
  ruby: oneLiner(['-e', '-I', '-r', '-C'], ['-F', '-K', '-W', '-x']),
};
