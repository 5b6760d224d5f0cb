// Fitting text to terminal columns, in which one character may take two.

/** Text in which each character takes one column: ASCII, and the few signs that reports draw with. */
const NARROW = /^[ -~…─█·→↵≥]*$/;
/** Wrapping slows down on very long lines, and a break every few thousand characters costs nothing. */
const LONGEST_WRAPPED = /.{1,4000}/gsu;

// Both libraries load Unicode's tables, which takes longer than a whole short report. Most text does not need them.
const stringWidth = () => (require('string-width') as typeof import('string-width')).default;
const wrapAnsi = () => (require('wrap-ansi') as typeof import('wrap-ansi')).default;
let segmenter: Intl.Segmenter | undefined;

export const widthOf = (text: string): number => (NARROW.test(text) ? text.length : stringWidth()(text));

export function wrap(text: string, width: number): string[] {
  return text.split('\n').flatMap((line) => {
    if (line.length <= width && widthOf(line) <= width) return line;
    const parts = isLongPath(line) ? atSlashes(line, width) : (line.match(LONGEST_WRAPPED) ?? []);
    return parts.flatMap((part) => atSpaces(part, Math.max(1, width)));
  });
}

function atSpaces(text: string, width: number): string[] {
  if (!NARROW.test(text)) return wrapAnsi()(text, width, { hard: true }).split('\n');
  // As many whole words as fit, or else one long word up to a late slash, or else as much of it as fits.
  const line = new RegExp(
    `\\S.{0,${width - 1}}(?<=\\S)(?= |$)|\\S{${width >> 1},${Math.max(width - 1, width >> 1)}}/|\\S{${width}}`,
    'g',
  );
  return text.match(line) ?? [''];
}

const isLongPath = (line: string) => line.length < 4000 && /^(?:[A-Z]:)?[\\/]\S*$/.test(line);

/** So that a file's name stays in one piece, to be searched for. */
function atSlashes(path: string, width: number): string[] {
  const lines = [''];
  for (const name of path.split(/(?<=[\\/])/)) {
    if (widthOf(lines.at(-1) + name) > width) lines.push(name);
    else lines[lines.length - 1] += name;
  }
  return lines;
}

export function cut(text: string, width: number, end: 'start' | 'end'): string {
  // No more characters than this can fit, however many of them combine.
  const near = end === 'end' ? text.slice(0, width * 8) : text.slice(-width * 8);
  if (widthOf(near) <= width) return near;
  if (NARROW.test(near)) return end === 'end' ? `${near.slice(0, width - 1)}…` : `…${near.slice(1 - width)}`;
  segmenter ??= new Intl.Segmenter();
  const graphemes = [...segmenter.segment(near)].map(({ segment }) => segment);
  let kept = '';
  for (const grapheme of end === 'end' ? graphemes : graphemes.reverse()) {
    const longer = end === 'end' ? kept + grapheme : grapheme + kept;
    if (widthOf(longer) >= width) break;
    kept = longer;
  }
  return end === 'end' ? `${kept}…` : `…${kept}`;
}
