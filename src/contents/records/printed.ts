// What a call that read a file showed of it.
import type { Printed } from '../../effects/trace/effects.js';
import type { RecalledCall } from '../../session/calls/recalled-call.js';
import type { Clue } from '../solver/events.js';
import { linesOf } from '../text/lines.js';
import { asPrinted, asRead, somewhereIn } from './clues.js';

/** Split by whether the call showed the file before or after changing it. If it did not change it, all is `before`. */
export interface Shown {
  before: Clue[];
  after: Clue[];
  /** The output, if the whole file is in it but cannot be told from the rest. */
  mixedOutput: string | null;
}

/** Blank lines at both ends of an output are trimmed. */
const SPARE_LINES = 10;

export function shownBy(call: RecalledCall, path: string): Shown {
  const shown: Shown = { before: [], after: [], mixedOutput: null };
  const { record } = call;
  if (!record || call.outcome !== 'ok') return shown;
  if (call.command === null) {
    if (record.shown) shown.before.push(asRead(record.shown));
    return shown;
  }
  const { output } = record;
  if (output === null) return shown;

  const { printed, changes, isLone, reads, programs } = call.effects;
  const own = call.changesTo(path);
  for (const [index, part] of printed.entries()) {
    if (!('file' in part) || part.file !== path) continue;
    const earlier = changes.slice(0, part.changesBefore);
    const changedFirst = own.filter((change) => earlier.includes(change)).length;
    // Between two changes it is neither version, and after an unknown one it may be either.
    if ((changedFirst > 0 && changedFirst < own.length) || earlier.some((change) => change.path === null)) continue;
    const text = partOf(output, printed, index);
    const plain = part.isNumbered ? text?.replace(/^ *\d+(?:\t|$)/gm, '') : text;
    const clue = plain === undefined ? somewhereIn(output) : asPrinted(plain, index === printed.length - 1);
    (changedFirst === 0 ? shown.before : shown.after).push(clue);
    if (plain === undefined && changedFirst === 0) shown.mixedOutput = output;
  }
  for (const { path: read, from, to } of isLone ? reads : []) {
    if (read !== path || from === null || to === null) continue;
    // If it prints the first lines as they are, and ends well short of its limit, that was the whole file.
    const isPlain = programs[0]?.name === 'head' || /^-n 1,\d+p /.test(programs[0]?.args.join(' ') ?? '');
    const isWhole =
      reads.length === 1 && from === 1 && isPlain && changes.length === 0 && linesOf(output).length + SPARE_LINES <= to;
    shown.before.push(isWhole ? asPrinted(output, true) : somewhereIn(output, from, to));
  }
  return shown;
}

/** The text of one part of an output, if the parts beside it are known words that mark its start and its end. */
function partOf(output: string, parts: Printed[], index: number): string | undefined {
  const placeOf = (part: Printed) => {
    const marker = 'text' in part ? part.text : '';
    // The output's own start and end are trimmed.
    const words = marker.trim();
    const place = output.indexOf(words);
    if (words === '' || place < 0 || place !== output.lastIndexOf(words)) return null;
    const start = place - marker.indexOf(words);
    return { start, end: start + marker.length };
  };
  const [previous, next] = [parts[index - 1], parts[index + 1]];
  const start = previous ? placeOf(previous)?.end : 0;
  const end = next ? placeOf(next)?.start : output.length;
  return start === undefined || end === undefined || start > end ? undefined : output.slice(start, end);
}
