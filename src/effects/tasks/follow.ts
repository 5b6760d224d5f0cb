// Follows a task or a script into its text. Text from the disk can name files and raise doubt, but it takes the place
// of what the name suggests only if the file has not changed since the command ran.

import { posix } from 'node:path';
import { noteIfNamedCheck } from '../acts/checks.js';
import { guessLosses, noteLosses } from '../acts/losses.js';
import { changeFormattedInside } from '../files/formatted.js';
import type { Call, Program } from '../shell/call.js';
import type { ExitStatus } from '../shell/state.js';
import type { DiskText } from '../trace/disk.js';
import { shown, UNKNOWN } from '../trace/text.js';
import { isQuery, type Purpose, purposeOfScript } from './purpose.js';

export const wroteNothing = (words: string[]): string => `\`${shown(words)}\` wrote nothing`;

/** A check whose text is not at hand is taken to write nothing, unless its output shows that it did. */
export function trustCheck(call: Call, words: string[]): void {
  const { clues } = call.trace;
  // Prettier prints a file's name and a time, and so do some test runners.
  const formatters = clues.formattersThatWrote.filter((formatter) => formatter !== 'prettier');
  clues.noteUnseenFormatters(formatters);
  changeFormattedInside(call, formatters);
  if (clues.said('wrote snapshots')) call.rewritesUnnamed();
  else if (formatters.length === 0) call.trace.assume(wroteNothing(words));
  else call.trace.assume(`\`${shown(words)}\` wrote no file that its output does not tell of`);
}

/** In a check, what cannot be followed is taken to be harmless. A part of it with a name such as `update` is not. */
export function withPurpose<T>({ trace }: Call, words: string[], purpose: Purpose, work: () => T): T {
  if (purpose === 'unknown') return work();
  if (purpose !== 'check') return trace.reach.trusting(null, work);
  return trace.reach.trusting(`\`${shown(words)}\` wrote no file that its text does not name`, work);
}

/** Runs `work`, which goes by the text of `file`. Only its changes count: not what it reads or prints. */
export function followFromDisk(call: Call, words: string[], file: DiskText, work: () => void): void {
  const { trace } = call;
  const isOutermost = !trace.reach.isFromDisk;
  const { reads, opened, openedElsewhere, readsStdin } = trace.effects;
  Object.assign(trace.effects, { reads: [], opened: [], openedElsewhere: [] });
  trace.reach.fromDisk(() => trace.suspects.ignoring(work));
  Object.assign(trace.effects, { reads, opened, openedElsewhere, readsStdin });
  if (isOutermost && file.isUnchanged) trace.assume(`\`${shown(words)}\` did only what its text on disk says`);
  call.answersForItself();
}

/** What can be said of a script or a program of the project from the words of the command alone. */
export function judgeProgramByName(call: Call, path: string, args: string[], method = call.name): void {
  const purpose = purposeOfScript(path, args);
  const words = path.endsWith(call.name) ? [path, ...args] : call.words;
  if (purpose === 'check') {
    noteIfNamedCheck(call, posix.parse(path).name);
    trustCheck(call, words);
    return;
  }
  if (!noteLosses(call, posix.basename(path), args)) guessLosses(call, path, args, words);
  call.trace.clues.noteUnseenFormatters();
  if (purpose === 'unknown' && isQuery(args)) call.trace.assume(wroteNothing(words));
  else withPurpose(call, [path], purpose, () => call.opaque(method));
}

/** Runs the script in `path` through `run`, with the text that the session wrote or else with that on disk. */
export function runScriptFile(
  call: Call,
  path: string,
  args: string[],
  run: (source: string) => ReturnType<Program>,
): ExitStatus | undefined {
  if (call.couldNotOpen(path)) return;
  const source = call.content(path);
  if (source !== UNKNOWN) return run(source) ?? undefined;
  const file = call.trace.disk.read(call.shell.resolve(path));
  if (file)
    followFromDisk(call, [path], file, () =>
      withPurpose(call, [path], purposeOfScript(path, args), () => run(file.text)),
    );
  if (!file?.isUnchanged) judgeProgramByName(call, path, args);
}
