// What each kind of record says about a file. Most lose something, so each clue names what it leaves open.
import type { Content } from '../../model/content.js';
import { holding, isSame, textOf } from '../../model/content.js';
import type { AttachedFile, ChangeNotice } from '../../sources/transcripts/recall.js';
import type { Clue } from '../solver/events.js';
import type { Doubt } from '../text/doubts.js';
import { ALL_DOUBTS, TEXT_DOUBTS } from '../text/doubts.js';
import { hasCrlf, linesOf, toCrlf, toLf, withoutEnd } from '../text/lines.js';
import { type Basis, type Version, version } from '../text/version.js';

const BYTE_ORDER_MARK = /^\uFEFF/;

export const suggesting = (suggests: () => Version[]): Clue => ({ suggests });

export const EXISTS: Clue = { allows: (content) => content.exists };

/** The very bytes, or that there was no file. */
export function exactly(content: Content, basis: Basis, executable?: boolean): Clue {
  return {
    suggests: () => [version(content, basis)],
    allows: (other) => isSame(other, content),
    endsDoubts: ALL_DOUBTS,
    executable,
  };
}

/** A check on text. Claude Code shows bytes that are not UTF-8 as U+FFFD, and so does this. */
export const onText =
  (test: (text: string) => boolean) =>
  (content: Content): boolean =>
    content.exists && (content.isLink === true || test(content.bytes.toString()));

/** Text that holds U+FFFD was probably not UTF-8, and cannot give the bytes. */
const unlessGarbled = (text: string, versions: Version[]): Version[] => (text.includes('\uFFFD') ? [] : versions);

export function withEitherLineEnds(text: string, basis: Basis): Version[] {
  if (!text.includes('\n')) return [version(holding(text), basis)];
  return [text, toCrlf(text)].map((each) => version(holding(each), basis, 'line-ends'));
}

/** A whole file as the Read and edit tools record it, with CRLF turned into LF. */
export function asToolsShow(shown: string, basis: Basis): Clue {
  const plain = (text: string) => toLf(text).replace(BYTE_ORDER_MARK, '');
  return {
    suggests: () =>
      unlessGarbled(shown, hasCrlf(shown) ? [version(holding(shown), basis)] : withEitherLineEnds(shown, basis)),
    allows: onText((text) => plain(text) === plain(shown)),
    endsDoubts: [...TEXT_DOUBTS, 'last-line'],
  };
}

/** Some lines of a file, as the Read tool shows them. It counts an empty line after the last line end. */
function someLines(shown: string, firstLine: number, totalLines: number): Clue {
  const wanted = shown.split('\n').map(withoutEnd);
  return {
    allows: onText((text) => {
      const lines = text.replace(BYTE_ORDER_MARK, '').split('\n').map(withoutEnd);
      const isAsLong = Math.abs(lines.length - totalLines) <= 1;
      return isAsLong && wanted.every((line, index) => (lines[firstLine - 1 + index] ?? '') === line);
    }),
  };
}

export const asRead = ({ text, isWhole, firstLine, totalLines }: AttachedFile['shown']): Clue =>
  isWhole ? asToolsShow(text, 'read') : someLines(text, firstLine, totalLines);

/** The lines in Claude Code's note of a changed file. They are the whole file if they add up to its length. */
export function asNoticed({ lines, length }: ChangeNotice): Clue {
  const shown = [...lines.values()].join('\n');
  const whole = [shown, `${shown}\n`].find((text) => text.length === length);
  const isFromTop = [...lines.keys()].every((number, index) => number === index + 1);
  return {
    suggests: () => (whole === undefined || !isFromTop ? [] : unlessGarbled(whole, withEitherLineEnds(whole, 'read'))),
    // The note may have tabs turned into spaces.
    allows: onText((text) => {
      const real = text.split('\n');
      return [...lines].every(([number, line]) => (real[number - 1] ?? '').trim() === line.trim());
    }),
  };
}

/** A whole file in a command's output. Claude Code trims the output, so a file at its very end loses its ending. */
export function asPrinted(printed: string, isAtEnd: boolean): Clue {
  const ending = hasCrlf(printed) ? '\r\n' : '\n';
  // A line that `echo` added to a file with CRLF ends in LF, which the trimmed output does not show.
  const mayBeMixed = isAtEnd && hasCrlf(printed);
  // A single line at the end of the output does not show how it ended.
  const showsLineEnds = printed.includes('\n') && !mayBeMixed;
  const endDoubts: Doubt[] = showsLineEnds ? ['last-line'] : ['last-line', 'line-ends'];
  const suggests = isAtEnd
    ? [printed + ending, printed].map((text) => version(holding(text), 'output', ...endDoubts))
    : [version(holding(printed), 'output', 'worked-out')];
  const trimmed = (text: string) => (isAtEnd ? text.trim() : text.trimStart());
  return {
    suggests: () => unlessGarbled(printed, suggests),
    allows: onText((text) => trimmed(text) === trimmed(printed)),
    endsDoubts: showsLineEnds ? [...TEXT_DOUBTS, 'line-ends'] : TEXT_DOUBTS,
  };
}

/** An output that holds the file's lines from `from` to `to` among other things. Negative counts from the end. */
export function somewhereIn(output: string, from = 1, to = -1): Clue {
  return {
    allows: (content) => {
      const text = textOf(content);
      if (text === null) return content.exists;
      const lines = linesOf(text).slice(from > 0 ? from - 1 : from, to === -1 ? undefined : to < 0 ? to + 1 : to);
      let position = 0;
      return lines.every((line) => {
        position = output.indexOf(line.trim(), position);
        return position >= 0;
      });
    },
  };
}
