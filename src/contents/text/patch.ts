// Writes changes in the form that `git apply` takes.

import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { FILE_HEADERS_ONLY, formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import type { Content } from '../../model/content.js';
import { ABSENT, isBinary, isSame } from '../../model/content.js';
import type { Hunk } from '../../sources/transcripts/recall.js';
import { linesOf } from './lines.js';

export interface FileState {
  content: Content;
  executable: boolean;
  /** All permission bits, where they are known and matter. A patch cannot hold them. */
  permissions?: number;
}

/** Finding the shortest diff takes time by the square of its length. Past this, the whole file is replaced. */
const LONGEST_DIFF_SOUGHT = 3000;
const NO_NEWLINE = '\\ No newline at end of file';

export function hunksBetween(before: string, after: string, context = 3): Hunk[] {
  const options = { context, maxEditLength: LONGEST_DIFF_SOUGHT };
  const shortest = before && after ? structuredPatch('', '', before, after, '', '', options) : undefined;
  if (shortest) return shortest.hunks;
  if (before === after) return [];
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const signed = (sign: string, lines: string[]) =>
    lines.flatMap((line) => (line.endsWith('\n') ? sign + line.slice(0, -1) : [sign + line, NO_NEWLINE]));
  const lines = [...signed('-', old), ...signed('+', fresh)];
  return [{ oldStart: 1, oldLines: old.length, newStart: 1, newLines: fresh.length, lines }];
}

/** Claude Code numbers an empty side from 0 or from 1, and the library takes 1. */
const forLibrary = (hunks: Hunk[]): Hunk[] =>
  hunks.map((hunk) => ({
    ...hunk,
    oldStart: hunk.oldStart || 1,
    newStart: hunk.newStart || 1,
    lines: removalsFirst(hunk.lines),
  }));

const NO_NAMES = { oldFileName: undefined, newFileName: undefined, oldHeader: undefined, newHeader: undefined };

export const hunksText = (hunks: Hunk[]): string =>
  hunks.length === 0 ? '' : formatPatch({ ...NO_NAMES, hunks: forLibrary(hunks) }, OMIT_HEADERS);

/** A reversed hunk has its added lines ahead of the removed ones, which is not how people read a diff. */
function removalsFirst(lines: string[]): string[] {
  const ordered: string[] = [];
  let added: string[] = [];
  let sign = ' ';
  for (const line of lines) {
    // The note of a missing line end stays with its line.
    if (line !== NO_NEWLINE) sign = line.charAt(0);
    if (sign === ' ') {
      for (const each of added) ordered.push(each);
      added = [];
    }
    (sign === '+' ? added : ordered).push(line);
  }
  return ordered.concat(added);
}

const patchOn = (path: string, hunks: Hunk[], existsBefore: boolean, existsAfter: boolean) => ({
  ...NO_NAMES,
  oldFileName: existsBefore ? `a/${path}` : '/dev/null',
  newFileName: existsAfter ? `b/${path}` : '/dev/null',
  hunks: forLibrary(hunks),
});

/** A plain unified diff, whose path git takes from the current folder. It cannot hold modes, binary or empty files. */
export const plainPatch = (path: string, hunks: Hunk[], existsBefore = true, existsAfter = true): string =>
  formatPatch(patchOn(path, hunks, existsBefore, existsAfter), FILE_HEADERS_ONLY);

const NO_FILE: FileState = { content: ABSENT, executable: false };

const bytesOf = (content: Content) => (content.exists ? content.bytes : Buffer.alloc(0));

function mode({ content, executable }: FileState): string {
  if (content.exists && content.isLink) return '120000';
  return executable ? '100755' : '100644';
}

/** A patch in git's own form, whose path git takes from the top of the repository. */
export function gitPatch(path: string, before: FileState, after: FileState, hash: 'sha1' | 'sha256'): string {
  // Git takes a file that becomes a link, or the reverse, as a removal and a new file.
  if (before.content.exists && after.content.exists && !before.content.isLink !== !after.content.isLink)
    return gitPatch(path, before, NO_FILE, hash) + gitPatch(path, NO_FILE, after, hash);
  const [old, fresh] = [before.content, after.content];
  const isText = !isBinary(old) && !isBinary(fresh);
  const hunks = isText ? hunksBetween(bytesOf(old).toString(), bytesOf(fresh).toString()) : [];
  const modes =
    mode(before) !== mode(after) || old.exists !== fresh.exists ? { oldMode: mode(before), newMode: mode(after) } : {};
  const patch = formatPatch({
    ...patchOn(path, hunks, old.exists, fresh.exists),
    ...modes,
    isGit: true,
    isCreate: !old.exists,
    isDelete: !fresh.exists,
  });
  if (isText || isSame(old, fresh)) return patch;
  // The second part lets `git apply --reverse` undo it.
  return `${patch}index ${blobId(old, hash)}..${blobId(fresh, hash)}\nGIT binary patch\n${literal(fresh)}${literal(old)}`;
}

/** The name that git gives to content. */
export function blobId(content: Content, hash: 'sha1' | 'sha256'): string {
  const bytes = bytesOf(content);
  const id = createHash(hash).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
  return content.exists ? id : '0'.repeat(id.length);
}

const BASE_85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';
const BYTES_A_LINE = 52;

/** Git's binary form: deflated, in base 85, with each line's length as a letter from A (1) to z (52). */
function literal(content: Content): string {
  const bytes = bytesOf(content);
  const packed = deflateSync(bytes);
  const lines = [`literal ${bytes.length}`];
  for (let start = 0; start < packed.length; start += BYTES_A_LINE) {
    const chunk = packed.subarray(start, start + BYTES_A_LINE);
    const padded = Buffer.concat([chunk], Math.ceil(chunk.length / 4) * 4);
    let line = BASE_85.charAt(BASE_85.indexOf('A') + chunk.length - 1);
    for (let offset = 0; offset < padded.length; offset += 4) {
      const group = padded.readUInt32BE(offset);
      for (let power = 4; power >= 0; power--) line += BASE_85.charAt(Math.floor(group / 85 ** power) % 85);
    }
    lines.push(line);
  }
  return `${lines.join('\n')}\n\n`;
}
