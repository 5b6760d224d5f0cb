// `patch` and `git apply`: the files come from the diff.
import { posix } from 'node:path';
import type * as Diff from 'diff';
import { editInPlace } from '../files/rewrites.js';
import type { Call, Program } from '../shell/call.js';
import { UNKNOWN } from '../trace/text.js';

interface FilePatch {
  /** Null for a file that the patch makes. */
  before: string | null;
  /** Null for a file that the patch removes. */
  after: string | null;
  isRename?: boolean;
}

/** Null for `strip` keeps only the file's own name, as `patch` does without `-p`. */
function filesOf(diff: string, strip: number | null, isReversed: boolean): FilePatch[] {
  const pathOf = (name: string | undefined): string | null => {
    if (name === '/dev/null') return null;
    if (name === undefined || Number.isNaN(strip)) return UNKNOWN;
    return strip === null ? posix.basename(name) : name.split('/').slice(strip).join('/') || name;
  };
  const patches = parseDiff(diff).map(({ oldFileName, newFileName, isCreate, isDelete, isRename }) => {
    const [before, after] = [isCreate ? null : pathOf(oldFileName), isDelete ? null : pathOf(newFileName)];
    return isReversed ? { before: after, after: before, isRename } : { before, after, isRename };
  });
  return patches.length > 0 ? patches : [{ before: UNKNOWN, after: UNKNOWN }];
}

function parseDiff(diff: string): Diff.StructuredPatch[] {
  if (diff.startsWith(UNKNOWN)) return [];
  try {
    return (require('diff') as typeof Diff).parsePatch(withoutHunks(diff));
  } catch {
    return [];
  }
}

/** Hand-written diffs often miscount their lines, which the library refuses; the headers are enough here. */
function withoutHunks(diff: string): string {
  const lines = diff.split('\n');
  const startsFile = (at: number): boolean =>
    Boolean(lines[at]?.startsWith('--- ') && lines[at + 1]?.startsWith('+++ ') && lines[at + 2]?.startsWith('@@'));
  return lines.filter((line, at) => /^[a-z]/.test(line) || startsFile(at) || startsFile(at - 1)).join('\n');
}

function apply(call: Call, folder: string, patches: FilePatch[], backupSuffix?: string): void {
  const inFolder = (path: string): string => (posix.isAbsolute(path) ? path : `${folder}/${path}`);
  for (const { before, after, isRename } of patches) {
    if (after !== null && (before === null || isRename))
      call.change(inFolder(after), { method: 'patch', creates: true });
    else if (after !== null) editInPlace(call, [inFolder(likelierOf(before, after))], 'patch', backupSuffix);
    if (before !== null && (after === null || isRename))
      call.change(inFolder(before), { method: 'patch', action: 'delete' });
  }
}

/** A diff of `a.txt` against `a.txt.new` or `a.txt.orig` is meant for `a.txt`. */
const likelierOf = (before: string | null, after: string): string =>
  before && after.startsWith(before) ? before : after;

export const patch: Program = (call) => {
  const options = call.options({
    valued: [
      '-p',
      '-i',
      '-o',
      '-d',
      '-F',
      '-r',
      '-z',
      '-B',
      '-D',
      '-V',
      '--strip',
      '--input',
      '--output',
      '--directory',
      '--fuzz',
      '--suffix',
      '--reject-file',
    ],
  });
  const [file, diffFile = options.value('-i', '--input')] = options.operands;
  const diff = call.content(diffFile);
  if (options.has('--dry-run', '-C', '--check')) return;
  const folder = options.value('-d', '--directory') ?? '.';
  const output = options.value('-o', '--output');
  const suffix = options.has('-b', '--backup') ? (options.value('-z', '--suffix') ?? '.orig') : undefined;
  const strip = options.value('-p', '--strip');
  if (output === '-') return;
  if (output) call.change(output, { creates: true });
  else if (file) apply(call, folder, [{ before: file, after: file }], suffix);
  else
    apply(
      call,
      folder,
      filesOf(diff, strip === undefined ? null : Number(strip), options.has('-R', '--reverse')),
      suffix,
    );
};

export const gitApply: Program = (call) => {
  const options = call.options({ valued: ['-p', '-C', '--directory', '--exclude', '--include', '--whitespace'] });
  const diffs = call.inputs(options.operands);
  if (
    options.has('--cached') ||
    (options.has('--check', '--stat', '--numstat', '--summary') && !options.has('--apply'))
  )
    return;
  for (const { text } of diffs) {
    const patches = filesOf(text, Number(options.value('-p') ?? 1), options.has('-R', '--reverse'));
    apply(call, options.value('--directory') ?? '.', patches);
  }
};
