// Which records a change rests on. Every report takes its words for that from here.
import type { Certainty } from '../model/change.js';
import { isSurelyBy } from './changes.js';
import type { Change, Evidence } from './types.js';

/** The surest first. */
export const GROUNDS = {
  snapshot: 'the recorder saw it',
  client: 'Claude Code saw it',
  command: 'the command says so',
  git: 'git shows it',
  'file-time': 'the file was last written while it ran',
  backup: "Claude Code's backups show it",
} as const;

export type Ground = keyof typeof GROUNDS;

const BY_SOURCE = {
  snapshots: 'snapshot',
  transcript: 'client',
  git: 'git',
  disk: 'file-time',
  checkpoints: 'backup',
} as const;

function groundOf(evidence: Evidence, { path, target }: Change): Ground | [] {
  if (evidence.says !== 'does' || evidence.source === 'git') return BY_SOURCE[evidence.source];
  const { claim } = evidence;
  if (claim.evidence === 'observed') return 'client';
  // A script, or a glob that only may have matched, says nothing of any one file.
  const isOfItself = claim.path === path && claim.target === target;
  return isOfItself || (claim.path !== null && claim.evidence === 'inferred' && claim.kind === 'file-op')
    ? 'command'
    : [];
}

/** The surest first. */
export function groundsOf(change: Change): Ground[] {
  const found = change.because.flatMap((evidence) => groundOf(evidence, change));
  if (found.length === 0) return ['command'];
  return found.length === 1 ? found : (Object.keys(GROUNDS) as Ground[]).filter((ground) => found.includes(ground));
}

/** How sure it is that the change happened, and that it was the work of the very call that it is listed under. */
export const certaintyForCall = (change: Change): Certainty =>
  isSurelyBy(change, ({ call }) => call === change.by?.call) ? change.certainty : 'possible';
