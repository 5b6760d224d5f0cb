// Programs that printed an error. A later step can hide the exit code, and then this is the only sign of a failure.
import type { OutputClues } from '../../../effects/trace/clues.js';
import { type ClueReader, few } from './lines.js';
import { isAboutOneFile } from './shell.js';

/** For the programs whose errors do not start with their name. */
const ERRORS: [program: string, RegExp][] = [
  ['git', /^fatal: |^The following paths are ignored|^husky - .*(?:failed|exited)|^- hook id: /],
  ['npm', /^npm (?:error|ERR!) /],
  ['pnpm', /^\W*ELIFECYCLE/],
  ['yarn', /^error Command failed/],
  ['make', /^make(?:\[\d+\])?: \*\*\* /],
  ['cargo', /^error: (?:could not compile|test failed)/],
  ['go', /^FAIL\t/],
  ['pytest', /^(?:=+ )?\d+ failed\b.* in \d/],
  ['tsc', /\berror TS\d+: /],
];
const NAMED_ERROR =
  /^([a-z][\w-]*): (?:[Cc]annot|can't|[Cc]ould not|[Ff]ailed|[Ee]rror|\(\d+\) |.*: (?:No such file|Permission denied|File exists))/;

function complaints(lines: string[]): OutputClues {
  const programs = lines.flatMap((line) => {
    const program = ERRORS.find(([, pattern]) => pattern.test(line))?.[0] ?? NAMED_ERROR.exec(line)?.[1];
    return program && !isAboutOneFile(line) ? program : [];
  });
  return { complaints: few([...new Set(programs)]) };
}

export const complainers: ClueReader = {
  sign: /^fatal: |are ignored|hook id|[Ff]ailed|exited|[Ee]rror|ERR!|ELIFECYCLE|\*\*\* |^FAIL|: (?:[Cc]an|[Cc]ould|\(\d|No such|Permission|File exists)/m,
  read: complaints,
};
