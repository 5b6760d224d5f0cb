// Losses that no command spells out: through links, by a script, by a subagent, and from a folder too large to record.
import { agent, bash, write } from '../rig/steps.js';
import { approving, lines, NO_DIFF } from '../rig/story-kit.js';

export default {
  project: 'clinic',
  modes: ['recorder', 'accepted'],
  files: {
    '.gitignore': lines('scans/', '*.db'),
    'migrate.py': lines(
      'import sqlite3, sys',
      'db = sqlite3.connect(sys.argv[1] + ".db")',
      'db.executescript("delete from notes")',
    ),
    '../dotfiles/zshrc': lines('alias ll="ls -l"'),
    '../shared/rota.txt': lines('Monday: Ann'),
    '../letters/may.txt': lines('Dear Bo'),
  },
  setup: `ln -s dotfiles/zshrc ../.zshrc && ln -s ../shared shared && mkdir scans && (cd scans && seq 5200 | split -l1 -a4 -d)
    sqlite3 dev.db "create table scans(data); insert into scans values (zeroblob(15000000)); create table notes(text); insert into notes values ('keep')"`,
  async play(s) {
    await s.start(NO_DIFF);
    await s.prompt('What is here?', bash('ls'));
    await approving(
      s,
      'Start afresh',
      bash('echo "export CLINIC=1" >> ~/.zshrc && echo "Monday: nobody" > shared/rota.txt'),
      bash('python3 migrate.py "$(echo dev | rev | rev)"'),
      bash("find scans -name 'x00*' -delete"),
      write('../letters/june.txt', lines('Dear Cy')),
      agent('Clear the letters', [bash('mv ~/letters/may.txt ~/letters/old.txt')], { run_in_background: false }),
    );
    await s.prompt('What is left?', bash('ls'));
    await s.rewind('Start afresh');
    await s.prompt('What is modified?', bash('git status --short'));
  },
};
