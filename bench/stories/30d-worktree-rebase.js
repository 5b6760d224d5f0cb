// In a linked worktree with uncommitted work, a turn stashes, rebases onto main, pops, edits and commits. A later turn
// commits only an Edit.
import { bash, readEdit, sh } from '../rig/steps.js';
import { GIT_INIT, lines, NO_DIFF } from '../rig/story-kit.js';

export default {
  project: 'catalog-search',
  git: false,
  files: {
    'app/search.py': lines(
      'LIMIT = 20',
      '',
      '',
      'def normalise(text):',
      '    return text.lower()',
      '',
      '',
      'def search(books, text):',
      '    return [b for b in books if normalise(text) in b][:LIMIT]',
    ),
    'app/views.py': lines(
      'from .search import search',
      '',
      '',
      'def results(books, query):',
      '    return search(books, query["q"])',
    ),
    'app/auth.py': lines('SESSION_HOURS = 8'),
    'requirements.txt': lines('flask==3.0.0'),
    'README.md': lines('# Catalog', '', 'Serch for books.'),
  },
  setup: `${GIT_INIT} && cd .. && mv catalog-search catalog && cd catalog && git worktree add -qb search ../catalog-search
      sed -i 's/3.0.0/3.0.3/' requirements.txt && echo 'def ping(): return "ok"' > app/health.py && git add -A && git commit -qm 'Upgrade flask, add a health check'
      cd ../catalog-search && sed -i 's/= 20/= 50/' app/search.py && git commit -qam 'Longer result lists' && sed -i 's/text.lower()/text.lower().strip()/' app/search.py`,
  async play(s) {
    await s.start(NO_DIFF);
    await s.prompt('How far behind main is this branch?', bash('git status -sb && git log --oneline HEAD..main'));
    await s.prompt(
      'Rebase onto main, add paging and commit',
      bash('git stash && git rebase main && git stash pop'),
      bash('cat app/views.py'),
      sh`sed -i 's/query\["q"\])/query["q"])[query.get("skip", 0):]/' app/views.py`,
      bash("git commit -qam 'Add paging' && git log --oneline | head -4"),
    );
    await s.rewind('Rebase onto main, add paging and commit');
    await s.prompt(
      'Fix the typo in the readme and commit',
      ...readEdit('README.md', 'Serch', 'Search'),
      bash("git commit -qm 'Fix a typo' README.md"),
    );
    await s.byHand("cd ../catalog && sed -i 's/8/12/' app/auth.py && git commit -qam 'Longer sessions'");
    await s.rewind('Fix the typo in the readme and commit');
    await s.prompt('Where are we?', bash('git status -sb; git worktree list'));
  },
};
