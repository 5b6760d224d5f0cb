// A file that was read in slices is known whole once they cover every line.
import { holding } from '../../model/content.js';
import type { RecalledCall } from '../../session/calls/recalled-call.js';
import { type Look, look, type Step } from '../solver/events.js';
import { version, withDoubts } from '../text/version.js';
import { asToolsShow, suggesting } from './clues.js';

const MOST_SLICES = 100;
/** How many lines a printed slice may lack and still be taken to have ended in blank ones. */
const MOST_BLANK_LINES = 3;

interface Slice {
  firstLine: number;
  lines: string[];
  /** Of the whole file, counting an empty line after the last line end. Only the Read tool says. */
  totalLines?: number;
  /** A command printed fewer lines than it asked for. The file ended there, or Claude Code trimmed blank lines. */
  isShort?: boolean;
}

/** `readers` are in order. A step between two slices may have moved the lines, so it starts the count again. */
export function joinedSlices(readers: RecalledCall[], path: string, steps: Step[]): Look[] {
  const looks: Look[] = [];
  let slices: Slice[] = [];
  let nextStep = 0;
  for (const call of readers) {
    for (; (steps[nextStep]?.at ?? call.end) < call.end; nextStep++) slices = [];
    const slice = sliceOf(call, path);
    if (!slice) continue;
    slices = [...slices.slice(-MOST_SLICES), slice];
    const text = joined(slices);
    if (text === null) continue;
    const isPrinted = slices.some(({ totalLines }) => totalLines === undefined);
    const asRead = () => (asToolsShow(text, 'read').suggests?.() ?? []).map((each) => withDoubts(each, 'worked-out'));
    const asPrinted = () => [version(holding(text), 'output', 'blank-lines', 'last-line')];
    looks.push(look(call.end, suggesting(isPrinted ? asPrinted : asRead)));
    slices = [];
  }
  return looks;
}

function sliceOf({ record, outcome, effects }: RecalledCall, path: string): Slice | null {
  if (!record || outcome !== 'ok') return null;
  const { shown, output } = record;
  if (shown) return shown.isWhole ? null : { ...shown, lines: shown.text.split('\n') };
  const { isLone, reads, programs } = effects;
  const [read] = reads;
  const isPlain = programs[0]?.name === 'head' || /^-n \d+,\d+p /.test(programs[0]?.args.join(' ') ?? '');
  if (!isLone || !isPlain || !output || reads.length > 1 || read?.path !== path) return null;
  const { from, to } = read;
  if (from === null || to === null || from < 1 || to < from) return null;
  const lines = output.split('\n');
  return { firstLine: from, lines, isShort: lines.length <= to - from };
}

/** Null unless the slices agree, start at the first line, leave no hole and reach the end. */
function joined(slices: Slice[]): string | null {
  const inOrder = slices.toSorted((a, b) => a.firstLine - b.firstLine);
  const lines: string[] = [];
  for (const [place, { firstLine, lines: own, isShort }] of inOrder.entries()) {
    if (firstLine > lines.length + 1 + (inOrder[place - 1]?.isShort ? MOST_BLANK_LINES : 0)) return null;
    while (lines.length < firstLine - 1) lines.push('');
    if (own.some((line, index) => (lines[firstLine - 1 + index] ?? line) !== line)) return null;
    for (const line of own.slice(lines.length - firstLine + 1)) lines.push(line);
    if (isShort && place === inOrder.length - 1) return place > 0 ? `${lines.join('\n')}\n` : null;
  }
  const totals = new Set(slices.flatMap(({ totalLines }) => totalLines ?? []));
  return totals.size === 1 && totals.has(lines.length) ? lines.join('\n') : null;
}
