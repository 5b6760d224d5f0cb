// Picks from a shell call's output the few lines that say what the command did. The output itself is never stored.
import { stripVTControlCharacters } from 'node:util';
import type { FileList, Formatter, GitRemark, OutputClues } from '../../effects/clues.js';

/** Of a longer output, only this much of each end is searched. */
const END_LENGTH = 1 << 15;
const MAX_LINE_LENGTH = 500;
const MAX_CLUES = 20;
const MAX_FILES = 500;

const CANNOT_OPEN = /(?:No such file or directory|Permission denied|Not a directory|Read-only file system)\.?$/;
const SHELL = String.raw`(?:\S*\b(?:ba|z|da)?sh(?:\.exe)?|\(eval\)|environment):(?: ?(?:eval: )?(?:line )?\d+:)? ?`;
const FAILED_CD = [
  /\b(?:cd|pushd): (.+): (?:No such file or directory|Not a directory|Permission denied)$/,
  /\b(?:cd|pushd):(?:\d+:)? (?:no such file or directory|not a directory|permission denied): (.+)$/,
  /\bcd: can't cd to (.+)$/,
];
const NOT_FOUND = [
  new RegExp(String.raw`^${SHELL}(\S+): (?:command )?not found$`),
  new RegExp(String.raw`^${SHELL}command not found: (\S+)$`),
];
/** A redirection, or a script that is run by its path. */
const SHELL_CANNOT_OPEN = [
  new RegExp(`^${SHELL}([^:]+): (?:No such file or directory|Permission denied)$`),
  new RegExp(`^${SHELL}(?:no such file or directory|permission denied): (.+)$`),
];
/** The first quoted name is the one that matters, as in `mv: cannot move 'a' to 'b'`. */
const PROGRAM_CANNOT_OPEN = [
  /^(sed): can't read (.+): /,
  /^(mv): rename (.+?) to /,
  /^(rm|mv|cp|chmod|touch|ln): (?:cannot|failed to) [a-z ]+ ['‘](.+?)['’]/,
  /^(sed|rm|mv|cp|cat|chmod|touch|tee): ([^:]+): [^:]+$/,
  /^(python)[\d.]*: can't open file '(.+)'/,
];

const GIT_REMARKS: [GitRemark, RegExp][] = [
  ['committed', /^\[[^\]]+ [0-9a-f]{7,}\] /],
  ['nothing-to-commit', /^(?:nothing (?:added )?to commit|no changes added to commit)/],
  ['up-to-date', /^(?:Already up.to.date|Current branch \S+ is up to date)\.$/],
  ['already-on-branch', /^Already on '/],
  ['switched-branch', /^Switched to (?:a new )?branch '/],
  ['updated-paths', /^Updated \d+ paths? from /],
  ['rebased', /^Successfully rebased and updated /],
  ['conflict', /^(?:Automatic merge failed|error: could not (?:apply|revert) )/],
  ['nothing-to-stash', /^No local changes to save$/],
  ['no-stash', /^No stash entries found\.$/],
  ['push-failed', /^error: failed to push some refs/],
  [
    'refused',
    new RegExp(
      [
        '^error: (?:Your local changes to the following|The following untracked working tree) files would be',
        '^error: cannot (?:pull with )?rebase: (?:You have unstaged|Your index contains)',
        '^fatal: (?:Not possible to fast-forward|Need to specify how to reconcile|invalid (?:reference|upstream))',
        "^fatal: '.+' is already (?:checked out|used by worktree)",
        "^fatal: couldn't find remote ref",
        '^merge: .+ - not something we can merge',
        '^There is no tracking information for the current branch',
      ].join('|'),
    ),
  ],
];

/** A line that names a file which the formatter rewrote, and a line that is there even if it rewrote none. */
const FORMATTERS: { formatter: Formatter; file?: RegExp; none?: RegExp }[] = [
  { formatter: 'prettier', file: /^(\S+\.\w+) \d+ms$/, none: /^\S+\.\w+ \d+ms \(unchanged\)$/ },
  { formatter: 'biome', none: /^(?:Checked|Formatted) \d+ files? in \S+\. No fixes applied\.$/ },
  { formatter: 'black', file: /^reformatted (.+)$/, none: /^\d+ files? left unchanged\.$/ },
  { formatter: 'isort', file: /^Fixing (.+\.pyi?)$/ },
  { formatter: 'ruff format', none: /^\d+ files? left unchanged$/ },
  { formatter: 'ruff check', none: /^All checks passed!$/ },
];

/** Most output holds none of these words, and is done with after this one test. */
const WORTH_READING =
  /o such file|ermission denied|ot a directory|Read-only|not found|can't cd|File "|^\[|to commit|up.to.date|^(?:Already|Switched|Updated|Successfully|No |error:|fatal:|merge:|There is no|Fast-forward|Merge made|CONFLICT|reformatted|Fixing|Removing)|\dms|unchanged|No fixes|checks passed|^> /m;

/** Undefined when the output holds no clue. */
export function outputClues(output: string): OutputClues | undefined {
  const isCut = output.length > 2 * END_LENGTH;
  const ends = isCut ? `${output.slice(0, END_LENGTH)}\n${output.slice(-END_LENGTH)}` : output;
  const text = ends.includes('\x1b') ? stripVTControlCharacters(ends) : ends;
  if (!WORTH_READING.test(text)) return;
  // A line that shows progress ends in a lone carriage return.
  const lines = text.split(/\r\n?|\n/).filter((line) => line.length <= MAX_LINE_LENGTH);
  const names = (patterns: RegExp[]): string[] => matchesIn(lines, patterns).map(([name = '']) => name);
  const clues: OutputClues = {
    failedCd: few(names(FAILED_CD)),
    notFound: few(names(NOT_FOUND)),
    unopened: few([...names(SHELL_CANNOT_OPEN).map((path) => ({ program: 'shell', path })), ...unopenedFiles(lines)]),
    ...pythonErrors(lines),
    git: few(lines.flatMap((line) => GIT_REMARKS.find(([, pattern]) => pattern.test(line))?.[0] ?? [])),
    merged: mergedFiles(lines),
    cleaned: some(names([/^Removing (\S.*)$/]).slice(0, MAX_FILES)),
    formatted: some(formattedFiles(lines, isCut || /(?:lines|characters) truncated|<persisted-output>/.test(text))),
    packageScripts: few(packageScripts(lines)),
  };
  const found = Object.entries(clues).filter(([, clue]) => clue !== undefined);
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}

const some = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);
const few = <T>(items: T[]): T[] | undefined => some(items.slice(0, MAX_CLUES));

/** For each line that matches, the groups of the first pattern that it matches. */
function matchesIn(lines: string[], patterns: RegExp[]): string[][] {
  return lines.flatMap((line) => {
    const groups = patterns.find((pattern) => pattern.test(line))?.exec(line);
    return groups ? [groups.slice(1)] : [];
  });
}

function unopenedFiles(lines: string[]): { program: string; path: string }[] {
  const errors = lines.filter((line) => CANNOT_OPEN.test(line));
  return [
    ...matchesIn(errors, PROGRAM_CANNOT_OPEN).map(([program = '', path = '']) => ({ program, path })),
    ...matchesIn(errors, [/^Can't open (.+): /]).map(([path = '']) => ({ program: 'perl', path })),
  ];
}

const FRAME = /^ {2}File "(.+)", line (\d+)(, in .+)?$/;

function pythonErrors(lines: string[]): Pick<OutputClues, 'unparsedScripts' | 'tracebacks'> {
  const unparsedScripts: string[] = [];
  const tracebacks: { script: string; lines: number[] }[] = [];
  let frames: { file: string; line: number; place?: string }[] = [];
  for (const line of lines) {
    const [, file, number, place] = FRAME.exec(line) ?? [];
    if (file !== undefined) frames.push({ file, line: Number(number), place });
    const [outermost] = frames;
    // The first line that is not indented names the error, and ends the traceback.
    if (!outermost || !/^\S/.test(line)) continue;
    const script = outermost.file;
    if (outermost.place === undefined && /^(?:Syntax|Indentation|Tab)Error/.test(line)) unparsedScripts.push(script);
    if (outermost.place === ', in <module>') {
      const own = frames.filter((frame) => frame.file === script && frame.place !== undefined);
      tracebacks.push({ script, lines: own.slice(0, MAX_CLUES).map((frame) => frame.line) });
    }
    frames = [];
  }
  return { unparsedScripts: few(unparsedScripts), tracebacks: few(tracebacks) };
}

/** `src/{old => new}/a.c` and `old.c => new.c` give both names, and any other text gives itself. */
function namesInStat(entry: string): string[] {
  const [, before = '', old, now, after = ''] = /^(.*\{)?(.*?) => ([^}]*)(\}.*)?$/.exec(entry) ?? [];
  if (old === undefined) return [entry];
  return [old, now].map((middle) => `${before.slice(0, -1)}${middle}${after.slice(1)}`.replace('//', '/'));
}

/** Git follows a merge with a table of files, a line that counts them, and a line for each that it made or removed. */
function mergedFiles(lines: string[]): FileList | undefined {
  const conflicts = matchesIn(lines, [/^CONFLICT \(.+\): Merge conflict in (.+)$/, /^Auto-merging (.+)$/]).flat();
  const start = lines.findIndex((line) => /^(?:Fast-forward|Merge made by the .+ strategy\.)$/.test(line));
  if (start < 0) return some(conflicts) && { written: [...new Set(conflicts)].slice(0, MAX_FILES), isComplete: false };

  const rest = lines.slice(start + 1).filter((line) => !line.startsWith('Squash commit'));
  const end = rest.findIndex((line) => !line.startsWith(' '));
  const table = end < 0 ? rest : rest.slice(0, end);
  const rows = matchesIn(table, [/^ (\S.*?) +\| +(?:\d+|Bin)/]).flat();
  const [count] = matchesIn(table, [/^ (\d+) files? changed/]).flat();
  // Git shortens a long name, and quotes an odd one.
  const entries = rows.filter((entry) => !/^\.\.\.|"/.test(entry)).slice(0, MAX_FILES);
  const moves = entries.map(namesInStat).filter((names) => names.length === 2);
  const withMode = (verb: string): string[] => matchesIn(table, [new RegExp(`^ ${verb} mode \\d+ ([^"]+)$`)]).flat();
  const created = [...withMode('create'), ...moves.flatMap((names) => names.slice(1))].slice(0, MAX_FILES);
  const deleted = [...withMode('delete'), ...moves.flatMap((names) => names.slice(0, 1))].slice(0, MAX_FILES);
  const written = entries.filter(
    (entry) => !entry.includes(' => ') && ![created, deleted].some((list) => list.includes(entry)),
  );
  return { written, created: some(created), deleted: some(deleted), isComplete: entries.length === Number(count) };
}

function formattedFiles(lines: string[], isCut: boolean): NonNullable<OutputClues['formatted']> {
  return FORMATTERS.flatMap(({ formatter, file, none }) => {
    const written = matchesIn(lines, file ? [file] : []).flat();
    if (written.length === 0 && !lines.some((line) => none?.test(line))) return [];
    // A timed line that is not understood may name a file with a space in it.
    const isUnclear = formatter === 'prettier' && lines.some((line) => / .* \d+ms$/.test(line));
    const isComplete = !isCut && !isUnclear && written.length <= MAX_FILES;
    return { formatter, written: written.slice(0, MAX_FILES), isComplete };
  });
}

/** npm and pnpm print `> shop@1.0.0 build`, then the script after another `>`, then an empty line. */
function packageScripts(lines: string[]): { name: string; script: string }[] {
  return lines.flatMap((line, at) => {
    const [, name] = /^> (?:\S+@\S* )?([\w:.-]+)(?: \/.*)?$/.exec(line) ?? [];
    const [script = '', after = ''] = lines.slice(at + 1, at + 3);
    return name && !lines[at - 1] && script.startsWith('> ') && after === '' ? { name, script: script.slice(2) } : [];
  });
}
