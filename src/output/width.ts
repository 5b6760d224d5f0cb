// Fitting text to terminal columns, in which one character may take two.
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';

const ASCII = /^[ -~]*$/;
let segmenter: Intl.Segmenter | undefined;

export const widthOf = (text: string): number => (ASCII.test(text) ? text.length : stringWidth(text));

export function wrap(text: string, width: number): string[] {
  return text.split('\n').flatMap((line) => {
    if (line.length <= width && widthOf(line) <= width) return line;
    // Wrapping slows down on very long lines, and a break every few thousand characters costs nothing.
    const parts = isLongPath(line) ? atSlashes(line, width) : (line.match(/.{1,4000}/gsu) ?? []);
    return parts.flatMap((part) => wrapAnsi(part, width, { hard: true }).split('\n'));
  });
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
  if (ASCII.test(near)) return end === 'end' ? `${near.slice(0, width - 1)}…` : `…${near.slice(1 - width)}`;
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
