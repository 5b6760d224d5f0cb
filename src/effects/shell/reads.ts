// File reads. A read travels down a pipeline with its lines, so that `nl f | sed -n 5,9p` narrows it.
import type { Read } from '../trace/effects.js';
import { isKnown, linesOf, readable, UNKNOWN, unknownAt, unmarked } from '../trace/text.js';
import { NOT_A_FILE, type Trace } from '../trace/trace.js';
import { type Shell, type Stream, streamOf } from './state.js';

/** First and last line; negative counts from the end. */
export type Range = readonly [from: number, to: number];

/** Opens a file as a stream. It counts as read once a program shows its lines, through `show`. */
export function readFile(shell: Shell, word: string): Stream {
  const path = shell.resolve(word);
  const stream = streamOf(shell.trace.files.contentOf(path));
  const lastUnknown = path.lastIndexOf(`${UNKNOWN}/`);
  if (lastUnknown >= 0) shell.trace.effects.openedElsewhere.push(readable(path.slice(lastUnknown)));
  if (unknownAt(path) >= 0 || NOT_A_FILE.test(path)) return stream;
  stream.reads.push({ path: unmarked(path), partial: false, method: '', from: null, to: null });
  if (!shell.trace.files.lastChangeTo(path)) shell.trace.effects.opened.push(unmarked(path));
  return stream;
}

/** Records that `method` passes on every line of `stream`. */
export function show(trace: Trace, stream: Stream, method: string): Stream {
  for (const read of stream.reads) {
    if (read.method !== '') continue;
    read.method = method;
    trace.effects.reads.push(read);
  }
  return stream;
}

/** Records that `method` passes on some lines of `stream`: those in `ranges`, or unknown ones for null. */
export function narrow(trace: Trace, stream: Stream, method: string, ranges: (Range | null)[]): Stream {
  dropReads(trace, stream);
  const isOneFile = stream.reads.length === 1;
  const reads = stream.reads.flatMap((read) =>
    ranges.map((range): Read => {
      const lines = range && isOneFile ? within(read, range) : null;
      const partial = read.partial || !(range?.[0] === 1 && range[1] === -1);
      const [from, to] = partial && lines ? lines : [null, null];
      return { path: read.path, partial, method, from, to };
    }),
  );
  trace.budget.spend(reads.length * 200);
  trace.effects.reads.push(...reads);
  return { text: linesIn(stream.text, ranges), reads, origin: stream.origin };
}

/** Takes back the reads of a stream that nobody sees. */
export function dropReads(trace: Trace, { reads }: Stream): void {
  const dropped = new Set(reads.filter(({ method }) => method !== ''));
  if (dropped.size === 0) return;
  trace.budget.spend(trace.effects.reads.length * 10);
  trace.effects.reads = trace.effects.reads.filter((read) => !dropped.has(read));
}

/** Maps a range of the lines already chosen by `read` to lines of the file. */
function within({ partial, from, to }: Read, [first, last]: Range): Range | null {
  if (Number.isNaN(first + last)) return null;
  if (!partial) return [first, last];
  if (from === null || to === null) return null;
  const place = (line: number): number => {
    const moved = line > 0 ? from + line - 1 : to + line + 1;
    if (from < 0 !== to < 0) return moved;
    return Math.min(Math.max(moved, from), to);
  };
  return [place(first), place(last)];
}

function linesIn(text: string, [range, ...others]: (Range | null)[]): string {
  if (!range || others.length > 0 || !isKnown(text) || Number.isNaN(range[0] + range[1])) return UNKNOWN;
  const [from, to] = range;
  const lines = linesOf(text).slice(from > 0 ? from - 1 : from, to < 0 ? to + 1 || undefined : to);
  return lines.map((line) => `${line}\n`).join('');
}
