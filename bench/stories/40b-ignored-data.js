// Git ignores the uploads, the settings and a 12 MB database. One turn resets the database, and another cleans the
// tree.
import { bash } from '../rig/steps.js';
import { approving, lines, many, NO_DIFF } from '../rig/story-kit.js';

export default {
  project: 'gallery',
  files: {
    '.gitignore': lines('uploads/', '.env', '*.db'),
    'app.py': lines('TITLE = "Gallery"'),
    '.env': lines('MODE=studio'),
    ...many(300, (i) => `uploads/${i % 6}/${i}.txt`),
  },
  setup: `sqlite3 dev.db "create table photos(data); insert into photos values (zeroblob(12000000))"`,
  async play(s) {
    await s.start(NO_DIFF);
    await s.prompt('What is here?', bash('ls'));
    await approving(
      s,
      'Start with an empty table',
      bash('sqlite3 dev.db "drop table photos; create table photos(data); vacuum"'),
    );
    await s.rewind('Start with an empty table');
    await approving(s, 'Get the tree clean', bash('git clean -fdx | tail -5'));
    await s.rewind('Get the tree clean');
    await s.prompt('What is modified?', bash('git status --short'));
  },
};
