// Claude Code keeps the worktrees that it makes inside the project.
import { isWithin } from '../../model/paths.js';

/** The worktree that a path lies in, unless that is the project itself. */
export function claudeWorktreeOf(project: string, path: string): string | undefined {
  const worktree = /^.*\/\.claude\/worktrees\/[^/]+/.exec(path)?.[0];
  return worktree && !isWithin(worktree, project) ? worktree : undefined;
}
