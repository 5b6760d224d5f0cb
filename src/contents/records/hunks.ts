// Claude Code's diff of a shell call. It gives the text of the changed lines, but may have lost how they end.

import { reversePatch } from 'diff';
import type { Content } from '../../model/content.js';
import { holding, textOf } from '../../model/content.js';
import type { Hunk } from '../../sources/transcripts/recall.js';
import type { Clue } from '../solver/events.js';
import type { Doubt } from '../text/doubts.js';
import { TEXT_DOUBTS } from '../text/doubts.js';
import { hasBareLf, hasCrlf, linesOf, toCrlf, toLf, withoutEnd } from '../text/lines.js';
import { type Version, version } from '../text/version.js';
import { onText } from './clues.js';

export interface Losses {
  /** The diff has no CR at all if Claude Code had shown the file before. */
  carriageReturns: boolean;
  /** The first diff of a run of Claude Code does not say whether the last line has an end. */
  lastLineEnd: boolean;
}

const isNote = (line: string | undefined) => line?.startsWith('\\') === true;

export const reversed = (hunks: Hunk[]): Hunk[] =>
  reversePatch({ oldFileName: '', newFileName: '', oldHeader: '', newHeader: '', hunks }).hunks;

interface Applied {
  lines: string[];
  /** The last line comes from the diff, and not from the text that it was applied to. */
  endsInNewLine: boolean;
}

/** Null unless each hunk fits at the very line that it names. */
function apply(text: string, hunks: Hunk[]): Applied | null {
  const old = linesOf(text);
  const needsCr = hasCrlf(text) && !hunks.some((hunk) => hunk.lines.some((line) => line.endsWith('\r')));
  const result: Applied = { lines: [], endsInNewLine: false };
  let next = 0;
  const keepUntil = (end: number) => {
    for (; next < end; next++) {
      result.lines.push(old[next] as string);
      result.endsInNewLine = false;
    }
  };
  for (const hunk of hunks) {
    const start = Math.max(0, hunk.oldStart - 1);
    if (start < next || start + hunk.oldLines > old.length) return null;
    keepUntil(start);
    for (const [index, line] of hunk.lines.entries()) {
      const [sign, body] = [line.charAt(0), line.slice(1)];
      if (sign === '+') {
        result.lines.push(isNote(hunk.lines[index + 1]) ? body : `${body}${needsCr ? '\r' : ''}\n`);
        result.endsInNewLine = true;
      } else if (!isNote(line)) {
        if (body.trimEnd() !== old[next]?.trimEnd()) return null;
        if (sign === '-') next++;
        else keepUntil(next + 1);
      }
    }
  }
  keepUntil(old.length);
  return result;
}

/**
 * The texts that the hunks may make of `content`. With `keepsEnds`, the command is known to leave line ends as they
 * are, so the side that is known says what the diff lost.
 */
export function across(content: Content, hunks: Hunk[], losses: Losses, keepsEnds: boolean): Version[] {
  const text = content.exists ? textOf(content) : '';
  const applied = text === null ? null : apply(text, hunks);
  if (text === null || !applied || hunks.some((hunk) => hunk.lines.some((line) => line.includes('\uFFFD')))) return [];

  // A lost line end can only be missing from the last line.
  if (applied.lines.slice(0, -1).some((line) => !line.endsWith('\n'))) return [];
  const doubts: Doubt[] = [];
  let texts = [applied.lines.join('')];
  if (losses.lastLineEnd && applied.endsInNewLine) {
    const start = applied.lines.slice(0, -1).join('');
    const bare = start + withoutEnd(applied.lines.at(-1) as string);
    const ended = bare + (hasCrlf(start || text) ? '\r\n' : '\n');
    texts = keepsEnds ? [text.endsWith('\n') ? ended : bare] : [...new Set([ended, `${bare}\n`, bare])];
    if (!keepsEnds) doubts.push('last-line');
  }
  // Where some lines end in CRLF and some in LF, the other lines do not show how a changed one ended.
  const isMixed = hasCrlf(text) && hasBareLf(text);
  if (losses.carriageReturns && (!keepsEnds || isMixed) && texts.some((each) => each.includes('\n'))) {
    texts = [...new Set(texts.flatMap((each) => [each, toLf(each), toCrlf(each)]))];
    doubts.push('line-ends');
  }
  return texts.map((each) => version(holding(each), 'diff', ...doubts));
}

/** The hunks, moved to where their lines now stand. Null unless each is found exactly once. */
export function relocated(hunks: Hunk[], content: Content): Hunk[] | null {
  const asText = (lines: string[]) => `\n${lines.map((line) => line.trimEnd()).join('\n')}\n`;
  const text = asText(linesOf(textOf(content) ?? ''));
  const moved: Hunk[] = [];
  for (const hunk of hunks) {
    const old = hunk.lines.filter((line) => line[0] === ' ' || line[0] === '-').map((line) => line.slice(1));
    const place = text.indexOf(asText(old));
    if (place < 0 || place !== text.lastIndexOf(asText(old))) return null;
    moved.push({ ...hunk, oldStart: text.slice(0, place + 1).split('\n').length - 1 });
  }
  return moved;
}

/** That the hunks fit the file. Those of a removal hold all of it. */
export function fitsHunks(hunks: Hunk[], isWholeFile: boolean): Clue {
  return {
    allows: onText((text) => {
      const applied = apply(text, hunks);
      return applied !== null && (!isWholeFile || applied.lines.length === 0);
    }),
    endsDoubts: isWholeFile ? TEXT_DOUBTS : [],
  };
}
