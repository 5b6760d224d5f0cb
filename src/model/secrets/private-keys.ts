// PEM, OpenSSH and PGP private keys, of which an excerpt or a diff may hold only the start or only the end.
import { matchAt, matchesOf, spansOf, type TextSpan } from './span.js';

const MARKER = /-{4,5} ?(BEGIN|END) [A-Z\d ]{0,30}(?:PRIVATE|SECRET) KEY(?: BLOCK)? ?-{4,5}/g;
const PUTTY_KEY = /Private-Lines: \d{1,3}\r?\n(?<secret>[A-Za-z\d+/=\r\n]+\n)/g;
/** With no END line: any headers, such as `Proc-Type: 4,ENCRYPTED`, and then base64, whatever breaks its lines. */
const UNFINISHED_BODY =
  /(?:(?:[\s+>"',-]|\\[nr]|(?<!\d)\d{1,6}[→\t]){0,40}(?:[A-Z][\w-]{1,20}: [^\n\\]{0,200}|[A-Za-z\d+/=]{16,}|[A-Za-z\d+/=]+…?$))+/y;
/** Code that only names both markers has no such run between them. */
const KEY_TEXT = /[A-Za-z\d+/=]{16}/;
const LINE_OF_KEY = /^(?: *\d+[→\t]|[ \t+-]*)[A-Za-z\d+/=]+\r?$/;

export function findPrivateKeys(text: string): TextSpan[] {
  const markers = matchesOf(text, MARKER);
  const keys = markers.flatMap((marker, position): TextSpan[] => {
    const previous = markers[position - 1];
    if (marker[1] === 'END') return previous?.[1] === 'BEGIN' ? [] : [linesBefore(text, marker.index)];
    const start = marker.index + marker[0].length;
    const next = markers[position + 1];
    if (next?.[1] === 'END') return KEY_TEXT.test(text.slice(start, next.index)) ? [{ start, end: next.index }] : [];
    return [{ start, end: start + (matchAt(UNFINISHED_BODY, text, start)?.length ?? 0) }];
  });
  return [...keys, ...spansOf(text, PUTTY_KEY)];
}

/** The lines of base64 above an END line that starts at `position`. */
function linesBefore(text: string, position: number): TextSpan {
  const indent = /\n(?: *\d+[→\t]|[ \t+-]*)$/.exec(text.slice(Math.max(0, position - 20), position));
  if (!indent) return { start: position, end: position };
  const end = position - indent[0].length;
  let start = end + 1;
  while (start > 1) {
    const lineStart = text.lastIndexOf('\n', start - 2) + 1;
    if (!LINE_OF_KEY.test(text.slice(lineStart, start - 1))) break;
    start = lineStart;
  }
  return { start, end };
}
