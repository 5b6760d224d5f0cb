// Where a ref has pointed, and when. No plumbing command prints the times, so the log is read as a file where it is one.
import { readFileSync } from 'node:fs';
import { attempt } from '../../../attempt.js';
import { gitList } from './run.js';

export interface RefMove {
  /** Null for the first entry of a new repository or a clone. */
  from: string | null;
  to: string;
  /** Milliseconds since 1970. Git keeps whole seconds. */
  time: number;
  /** Such as "commit: Fix the login" or "reset: moving to HEAD~1". */
  message: string;
  /** Only for a move that stands in for a missing log: HEAD got there at some earlier time, by unknown steps. */
  isAfterGap?: boolean;
}

const ENTRY = /^([0-9a-f]{40,64}) ([0-9a-f]{40,64}) [^\t\n]*> (\d{1,11}) [+-]\d{4}(?:\t(.*))?$/gm;
const NO_COMMIT = /^0+$/;
const LISTED_ENTRY = /^([0-9a-f]{40,64}) \S+@\{(\d+)\} (.*)$/;

/** Oldest first. Empty if the log is turned off or cannot be read. */
export function readReflog(path: string): RefMove[] {
  const log = attempt(() => readFileSync(path, 'utf8')) ?? '';
  return [...log.matchAll(ENTRY)]
    .map(([, from = '', to = '', seconds, message = '']) => ({
      from: NO_COMMIT.test(from) ? null : from,
      to,
      time: Number(seconds) * 1000,
      message,
    }))
    .filter((move) => !NO_COMMIT.test(move.to));
}

/** The same from a reftable, which only git can read. It does not print where each move began. */
export function listReflog(folder: string, ref: string): RefMove[] {
  // Checking signatures would run the program that the repository's config names.
  const plain = ['--no-show-signature', '--no-notes', '--no-patch', '--no-color', '--encoding=UTF-8'];
  const args = ['log', '--walk-reflogs', ...plain, '--date=unix', '--format=%H %gD %gs', ref, '--'];
  const moves: RefMove[] = [];
  for (const line of gitList(folder, args, '\n').reverse()) {
    const [, to, seconds, message = ''] = LISTED_ENTRY.exec(line) ?? [];
    if (to) moves.push({ from: moves.at(-1)?.to ?? null, to, time: Number(seconds) * 1000, message });
  }
  const [oldest] = moves;
  if (!oldest) return moves;
  // Asked about a time before the log, git gives where its oldest entry began.
  const [began] = gitList(folder, ['rev-parse', '--quiet', '--verify', `${ref}@{1971-01-01}`], '\n');
  if (began && began !== oldest.to) oldest.from = began;
  return moves;
}
