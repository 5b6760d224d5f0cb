// A background dump writes after its turn was rewound. A build started before the target prompt writes during the
// target turn.
import { BACKGROUND, bash, readEdit, write } from '../rig/steps.js';
import { DIFF, lines, release, waitFor } from '../rig/story-kit.js';

export default {
  project: 'warehouse-db',
  files: {
    'db/schema.sql': lines('create table bins (id int);'),
    'db/001.sql': lines('create table bins (id int);'),
    'scripts/wait-for-db.sh': waitFor('db'),
    'site/index.html': lines('<h1>Bins</h1>'),
    'scripts/site.sh': `${waitFor('site')}echo '<h1>Bins</h1><p>rebuilt</p>' > site/index.html\n`,
    'README.md': lines('Bins only.'),
  },
  async play(s) {
    await s.start(DIFF);
    await s.prompt('Rebuild the site in the background', bash('sh scripts/site.sh', BACKGROUND));
    await s.prompt('Mention shelves in the readme', ...readEdit('README.md', 'Bins only.', 'Bins and shelves.'));
    await release(s, 'site', 'site/index.html');
    await s.rewind('Mention shelves in the readme');
    await s.prompt(
      'Add a pallets table and refresh the schema',
      write('db/002.sql', lines('create table pallets (id int);')),
      bash("sh scripts/wait-for-db.sh && { cat db/0*.sql; echo '-- dumped'; } > db/schema.sql", BACKGROUND),
    );
    await s.rewind('Add a pallets table and refresh the schema');
    await release(s, 'db', 'db/schema.sql');
    s.settleRewind();
    await s.prompt('Show the schema', bash('cat db/schema.sql'));
  },
};
