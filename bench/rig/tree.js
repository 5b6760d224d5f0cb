// Reads the files that a story can change. The truth about a rewind comes from here, never from a transcript.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';

/** The home folder of the sandbox's made-up user. */
export const HOME = '/home/dev';
export const CONFIG = `${HOME}/.claude`;

/** It lies in the client's folder, but is the user's own. */
const USER_MEMORY = `${CONFIG}/CLAUDE.md`;
const OWNED_BY_PROGRAMS = [
  /^\/home\/dev\/\.(claude|cache|local|config|npm)[^/]*$/,
  /\/\.git$/,
  /\/\.claude\/worktrees$/,
  /^\/tmp\/(claude|tmux-|cc-|node-|\.)/,
];

/** The client and its commands go on working while the disk is read, so anything may be gone a moment later. */
function unlessGone(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function* walk(folder, skip = () => false) {
  for (const entry of unlessGone(() => fs.readdirSync(folder, { withFileTypes: true })) ?? []) {
    const file = path.join(folder, entry.name);
    if (skip(file)) continue;
    if (entry.isDirectory()) yield* walk(file, skip);
    else if (entry.isFile() || entry.isSymbolicLink()) yield file;
  }
}

function describe(file) {
  const bytes = fs.readFileSync(file);
  const executable = (fs.statSync(file).mode & 0o100) !== 0;
  if (isUtf8(bytes) && !bytes.includes(0)) return { text: bytes.toString(), executable };
  return { base64: bytes.toString('base64'), executable };
}

/** Maps each path to `{ text, executable }` or `{ base64, executable }`. Links are followed. */
export function readTree(roots = [HOME, '/tmp']) {
  const skip = (file) => OWNED_BY_PROGRAMS.some((pattern) => pattern.test(file));
  const files = [...roots.flatMap((root) => [...walk(root, skip)]), USER_MEMORY];
  return Object.fromEntries(files.map((file) => [file, unlessGone(() => describe(file))]).filter(([, held]) => held));
}

/** The paths that were created, deleted or changed between two trees. */
export function changed(before, after) {
  const files = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...files].filter((file) => !isDeepStrictEqual(before[file], after[file])).sort();
}
