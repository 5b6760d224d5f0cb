// Nearly every fork in a transcript is no rewind. This file tells them apart.
import { groupBy } from '../collections.js';
import type { Prompted } from '../model/prompted.js';
import { lacksCheckpoints, marksRewinds } from '../sources/claude/version.js';

export interface Branch extends Prompted {
  /** The time of the prompt, or of a notification that began the branch before it. */
  startedAt: string;
  version: string | null;
  /** The last record before the branch that is part of the conversation; 0 at a root. */
  anchor: number;
  /** Claude Code marked it as the start of a new branch. */
  isMarked: boolean;
  /** Something answered the prompt, or it ran a command, or the conversation went on from it. */
  isAnswered: boolean;
  /** The time of the last prompt or response that descends from it. */
  activeUntil: string;
}

export interface Fork {
  prompt: Branch;
  target: Branch;
}

/** `branches` holds one entry for each prompt of a session, in order of time. */
export function findForks(branches: Branch[]): Fork[] {
  const forks: Fork[] = [];
  for (const siblings of groupBy(branches, (branch) => branch.anchor).values()) {
    for (const [index, prompt] of siblings.entries()) {
      const target = siblings[index - 1];
      if (target && isRewind(prompt, target)) forks.push({ prompt, target });
    }
  }
  return forks;
}

function isRewind(prompt: Branch, target: Branch): boolean {
  // Esc before any reply forks too, and is marked in the same way.
  if (lacksCheckpoints(prompt.version) || !target.isAnswered) return false;
  if (prompt.isMarked) return true;
  // With a second terminal on the session, the first branch goes on.
  return !marksRewinds(prompt.version) && target.activeUntil <= prompt.ts;
}
