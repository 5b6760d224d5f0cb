// The project holds uncommitted, untracked and ignored work. A turn removes the whole folder and clones it again.
import { bash, sh } from '../rig/steps.js';
import { approving, DIFF, lines } from '../rig/story-kit.js';

export default {
  project: 'ledger',
  files: {
    '.gitignore': lines('.env'),
    '.env': lines('BOOKS=2026'),
    'ledger.js': lines('exports.rate = 19;'),
    'report.js': lines("exports.title = 'Ledger';"),
  },
  async play(s) {
    s.outside(
      "git clone -q --bare . ~/.cache/origin.git && echo 'exports.reduced = 7;' >> ledger.js && echo 'Ask about March' > questions.md",
    );
    await s.start(DIFF);
    await s.prompt('What is here?', bash('ls'));
    await approving(
      s,
      'Get a clean copy',
      sh`cd ~ && rm -rf ledger && git clone -q ~/.cache/origin.git ledger && cd ledger`,
    );
    await s.rewind('Get a clean copy');
    await s.prompt('What is modified?', bash('git status --short'));
  },
};
