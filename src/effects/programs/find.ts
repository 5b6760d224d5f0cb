// Programs that list files and run a command on each. The list is a wildcard, or an unknown name in a folder.

import { posix } from 'node:path';
import { seemsFile } from '../files/names.js';
import { remove } from '../files/operations.js';
import type { Call, Program, Programs } from '../shell/call.js';
import { type ExitStatus, streamOf } from '../shell/state.js';
import { each } from '../shell/tables.js';
import { asGlob, GLOB, linesOf, UNKNOWN, unmarked, wordsOf } from '../trace/text.js';

const EXEC = new Set(['-exec', '-execdir', '-ok', '-okdir']);
const FILE_OUTPUT = new Set(['-fprint', '-fprint0', '-fprintf', '-fls']);
/** With any other test, a wildcard would claim more files than `find` picks. */
const PLAIN_TEST = /^(?!-|!$)|^-(?:name|o|type|print0?|delete|depth|prune|maxdepth)$/;

const find: Program = (call) => {
  const args = call.args.filter((word) => !/^-[HLPEx]$/.test(word));
  const start = args.findIndex((word) => /^[-!(]/.test(word));
  const roots = args.slice(0, start < 0 ? undefined : start);
  const { tests, commands } = splitExpression(start < 0 ? [] : args.slice(start));
  const found = (roots.length > 0 ? roots : ['.']).flatMap((root) =>
    seemsFile(call, root) ? root : matchesOf(root, tests),
  );

  for (const [at, test] of tests.entries())
    if (FILE_OUTPUT.has(test)) call.change(tests[at + 1] ?? '', { creates: true });
  const isFoldersOnly = tests[tests.indexOf('-type') + 1] === 'd';
  // `-delete` removes only those folders that are empty.
  if (tests.includes('-delete') && !isFoldersOnly) for (const path of found) remove(call, path, false);
  // With `-execdir`, the command runs in each file's own folder.
  const isInPlace = args.includes('-execdir') || args.includes('-okdir');
  for (const command of commands)
    for (const path of found)
      runWith(
        call,
        command,
        '{}',
        isInPlace ? call.shell.resolve(path) : path,
        isInPlace ? `${roots[0] ?? '.'}/${UNKNOWN}` : '.',
      );
  if (commands.length === 0 && !tests.includes('-printf'))
    call.print(found.map((path) => path + (tests.includes('-print0') ? '\0' : '\n')).join(''));
};

function splitExpression(words: string[]): { tests: string[]; commands: string[][] } {
  const tests: string[] = [];
  const commands: string[][] = [];
  let command: string[] | null = null;
  for (const word of words) {
    if (command && (word === ';' || (word === '+' && command.at(-1) === '{}'))) command = null;
    else if (command) command.push(word);
    else if (EXEC.has(word)) {
      command = [];
      commands.push(command);
    } else tests.push(word);
  }
  return { tests, commands };
}

/** What `find` picks under `root`, as wildcards where its tests are about names. Skipped folders are ignored. */
function matchesOf(root: string, tests: string[]): string[] {
  const valuesOf = (test: string): string[] => tests.filter((_, at) => tests[at - 1] === test);
  const names = valuesOf('-name');
  const [depth] = valuesOf('-maxdepth');
  const skipsFolder = (at: number): boolean => /^(?:!|-not)$/.test(tests[at] ?? '') && tests[at + 1] === '-path';
  const isPlain = tests.every((word, at) => PLAIN_TEST.test(word) || skipsFolder(at) || skipsFolder(at - 1));
  const areChoices = names.length <= 1 ? !tests.includes('-o') : tests.includes('-o');
  if (!isPlain || !areChoices || (depth ?? '1') !== '1') return [`${root}/${UNKNOWN}`];
  // A name keeps the mark even without a wildcard, since it is not known to match anything.
  return (names.length > 0 ? names : ['*']).map(
    (name) => `${root}/${GLOB}${depth ? '' : '**/'}${asGlob(unmarked(name))}`,
  );
}

/** The command that is run gets no stdin of its own. */
function runWith(call: Call, words: string[], placeholder: string, value: string, folder = '.'): ExitStatus {
  const shell = call.shellIn(folder);
  shell.stdin = streamOf();
  const filled = words.flatMap((word) =>
    word === placeholder ? value.split('\0') : word.replaceAll(placeholder, () => value),
  );
  return call.run(filled, shell);
}

const XARGS = {
  valued: [
    '-a',
    '-d',
    '-E',
    '-I',
    '-J',
    '-L',
    '-n',
    '-P',
    '-s',
    '--arg-file',
    '--delimiter',
    '--max-args',
    '--max-procs',
  ],
  attached: ['-i'],
  stopsAtOperand: true,
};

const xargs: Program = (call) => {
  const options = call.options(XARGS);
  const input = call.content(options.value('-a', '--arg-file'));
  const words = options.operands.length > 0 ? options.operands : ['echo'];
  const placeholder = options.has('-I', '-J', '-i', '--replace')
    ? options.value('-I', '-J', '-i', '--replace') || '{}'
    : null;
  const byLine = placeholder !== null || options.has('-0', '--null', '-d', '--delimiter');
  const items = (byLine ? linesOf : wordsOf)(input.replaceAll('\0', '\n'));
  const size = placeholder === null ? Number(options.value('-n', '--max-args')) || items.length : 1;
  for (let at = 0; at < items.length; at += size) {
    const batch = items.slice(at, at + size).join('\0');
    runWith(call, placeholder === null ? [...words, '\0'] : words, placeholder ?? '\0', batch);
  }
};

const fd: Program = (call) => {
  const at = call.args.findIndex((word) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(word));
  if (at < 0) return;
  const words = call.args.slice(at + 1).map((word) => word.replace(/\{[./]*\}/g, '{}'));
  runWith(call, words.some((word) => word.includes('{}')) ? words : [...words, '{}'], '{}', UNKNOWN);
};

/** `ls` with wildcards or file names, and no options but `-1` or `-d`, prints those names. */
const ls: Program = (call) => {
  const names = call.args.filter((word) => word !== '-1' && word !== '-d');
  const areFiles = names.every((word) => !word.startsWith('-') && posix.extname(word) !== '');
  if (names.length > 0 && areFiles) call.print(`${names.join('\n')}\n`);
};

const tree: Program = (call) =>
  call.change(call.options({ valued: ['-o', '-L', '-I', '-P'] }).value('-o') ?? '', { creates: true });

export const finders: Programs = { find, xargs, ...each(['fd', 'fdfind'], fd), ls, tree };
