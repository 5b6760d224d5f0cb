// Whose history a session is, and which repository it worked in.
import { rmSync } from 'node:fs';
import { hostname, userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { archiveOf, tempDir, workspace } from '../support/cli.js';
import { put, Session } from '../support/session.js';
import { busySession } from '../support/stories.js';

function sessionIn(project) {
  const session = new Session(project, { project });
  session.prompt();
  return session;
}

test('a label stays with its folder, and other folders are this machine', () => {
  const [theirs, mine] = [workspace(busySession('theirs')), workspace(busySession('mine'))];
  theirs.text('ingest', '--as', 'build-1');
  busySession('later').save(theirs.dir);
  theirs.text('ingest');
  expect(archiveOf(mine.dir, theirs.db).values('SELECT machine, count(*) FROM sessions GROUP BY 1 ORDER BY 2')).toEqual(
    [
      [`${userInfo().username}@${hostname()}`, 1],
      ['build-1', 2],
    ],
  );
});

test.each([
  ['/work/shop/.claude/worktrees/1', '/work/shop'],
  ['/work/shop/.worktrees/2/api', '/work/shop'],
  ['/work/shop-worktrees/3', '/work/shop'],
  ['/work/worktrees/4', '/work/worktrees/4'],
])('%s belongs to %s', (project, repository) => {
  expect(workspace(sessionIn(project)).values('SELECT repository FROM sessions')).toEqual([repository]);
});

test('a worktree anywhere is known by its link to the repository, also after it is gone', () => {
  const worktree = join(tempDir(), '1');
  put(join(worktree, '.git'), 'gitdir: /work/shop/.git/worktrees/1\n');
  const session = sessionIn(worktree);
  const { dir, values } = workspace(session);
  expect(values('SELECT repository FROM sessions')).toEqual(['/work/shop']);
  rmSync(worktree, { recursive: true });
  session.prompt();
  session.save(dir);
  expect(values('SELECT repository, (SELECT count(*) FROM prompts) FROM sessions')).toEqual([['/work/shop', 2]]);
});
