// Folders, programs and files that the shell or a program did not find.
import type { OutputClues } from '../../../effects/trace/clues.js';
import { type ClueReader, few, matchesIn, namesIn } from './lines.js';

const CANNOT_OPEN = /(?:No such file or directory|Permission denied|Not a directory|Read-only file system)\.?$/;
const SHELL = String.raw`(?:\S*\b(?:ba|z|da)?sh(?:\.exe)?|\(eval\)|environment):(?: ?(?:eval: )?(?:line )?\d+:)? ?`;
const FAILED_CD = [
  /\b(?:cd|pushd): (.+): (?:No such file or directory|Not a directory|Permission denied)$/,
  /\b(?:cd|pushd):(?:\d+:)? (?:no such file or directory|not a directory|permission denied): (.+)$/,
  /\bcd: can't cd to (.+)$/,
];
const NOT_STARTED = [
  new RegExp(String.raw`^${SHELL}(\S+): (?:command )?not found$`),
  new RegExp(String.raw`^${SHELL}command not found: (\S+)$`),
  // GNU's and BSD's complaints about a script, which come before any file is opened.
  /^(sed): (?:-e expression #\d+, char [1-9]\d*|\d+: ".*"): /,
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
  /^(sed|rm|mv|cp|cat|chmod|touch|tee|grep): ([^:]+): [^:]+$/,
  /^(python)[\d.]*: can't open file '(.+)'/,
];
const UNKNOWN_TO_GIT = [
  /^(?:error|fatal): pathspec '(.+)' did not match any file/,
  /^fatal: (?:bad source|not under version control), source=(.+), destination=/,
];

function unopenedFiles(lines: string[]): { program: string; path: string }[] {
  const errors = lines.filter((line) => CANNOT_OPEN.test(line));
  return [
    ...matchesIn(errors, PROGRAM_CANNOT_OPEN).map(([program = '', path = '']) => ({ program, path })),
    ...matchesIn(errors, [/^Can't open (.+): /]).map(([path = '']) => ({ program: 'perl', path })),
    ...namesIn(lines, UNKNOWN_TO_GIT).map((path) => ({ program: 'git', path })),
  ];
}

/** Such an error is put down to the very step that named the file. */
export const isAboutOneFile = (line: string): boolean => unopenedFiles([line]).length > 0;

function shellErrors(lines: string[]): OutputClues {
  const unopenedByShell = namesIn(lines, SHELL_CANNOT_OPEN).map((path) => ({ program: 'shell', path }));
  return {
    failedCd: few(namesIn(lines, FAILED_CD)),
    notFound: few(namesIn(lines, NOT_STARTED)),
    unopened: few([...unopenedByShell, ...unopenedFiles(lines)]),
  };
}

export const shell: ClueReader = {
  sign: /o such file|ermission denied|ot a directory|Read-only|not found|can't cd|sed: |pathspec|, source=/,
  read: shellErrors,
};
