import { ruleCases } from '../support/rule-cases.js';

ruleCases(
  'destructive-git',
  [
    ['git reset --hard', ['reset-hard']],
    ['git checkout -- a.txt', ['checkout']],
    ['git restore .', ['checkout']],
    ['git clean -fd', ['clean']],
    ['git stash drop', ['stash-drop']],
    ['git branch -D old', ['branch-delete']],
    ['git push --force origin main', ['force-push']],
    ['git stash', []],
    ['git reset --soft HEAD~1', []],
    ['git clean -n', []],
    ['git branch -d merged', []],
    ['git checkout -b feature', []],
    ['echo "git reset --hard"', []],
    [(s) => s.bash('git reset --hard', { error: 'Permission to use Bash was denied.' }), [], 'a refused reset'],
  ],
  'variant',
);
