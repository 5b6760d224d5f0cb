import { expect, test } from 'vitest';
import { changes, effectsOf } from './notation.js';

changes('the work tree', [
  ['git checkout -f -b retry', '[.]'],
  ['git switch --discard-changes main', '[.]'],
  ['git checkout feature/login.v2', '(?)'],
  ['git checkout dependabot/npm/chart.js', '(?)'],
  ['git checkout src/login.ts', 'src/login.ts'],
  ['cd sub && git reset --hard && git stash && git restore :/', '[.], [.], [.]'],
  ['git -C vendor/lib/src reset --hard', '[vendor/lib]'],
  ['cd .claude/worktrees/a && git stash', '[.claude/worktrees/a]'],
]);

test('a folder is only assumed to belong to the project’s repository', () => {
  expect(effectsOf('cd sub && git reset --hard').assumptions).toEqual(['`sub` is no git repository of its own']);
});

test.each([
  ['git commit -m x && git push origin main', 'commit, push main'],
  ['git push --force-with-lease; git push origin +a; git push -n -f', 'push, force-push, push +a, force-push +a'],
  ['git reset --hard HEAD~; git reset --soft HEAD~', 'reset-hard HEAD~'],
  ['git checkout -- a; git restore b; git restore --staged c; git checkout --ours d.c', 'checkout, checkout'],
  ['git checkout -fb x', 'checkout, switch-branch x'],
  ['git clean -fd; git clean -n', 'clean'],
  ['git stash drop; git stash clear; git stash pop', 'stash-drop, stash-drop'],
  ['git branch -D a; git branch -d b; git branch -df c', 'branch-delete a, branch-delete c'],
  ['git switch a && git checkout -', 'switch-branch a, switch-branch -'],
  ['git cherry-pick a; git merge --abort', 'merge a'],
])('%j does %j', (command, expected) => {
  const acts = effectsOf(command).gitActs.map(({ act, revision }) => (revision ? `${act} ${revision}` : act));
  expect(acts.join(', ')).toBe(expected);
});

test('an act in a branch is only possible, and is shown with its words', () => {
  expect(effectsOf('make check || git -C lib reset --hard $to').gitActs).toEqual([
    { act: 'reset-hard', command: 'git -C lib reset --hard …', folder: '/home/ada/shop/lib', evidence: 'possible' },
  ]);
});
