// In a tree with CRLF files and uncommitted work, a formatter first only checks, then rewrites everything. Last,
// Python patches a CRLF script and so converts it.
import { bash, readEdit, sh } from '../rig/steps.js';
import { crlf, DIFF, lines, pkg } from '../rig/story-kit.js';

export default {
  project: 'intranet',
  files: {
    '.gitignore': lines('node_modules'),
    'package.json': pkg('intranet', { format: 'prettier --write src' }),
    'node_modules/.bin/prettier': lines(
      '#!/bin/sh',
      '# A stand-in: double quotes and LF.',
      'for file in $(find src -name "*.js"); do',
      `  grep -q "['$(printf '\\r')]" "$file" || continue`,
      `  if [ "$1" = --write ]; then sed -i "s/'/\\"/g; s/\\r$//" "$file"; echo "$file 9ms"; else echo "[warn] $file"; fi`,
      'done',
    ),
    'src/menu.js': crlf("export const MENU = ['News', 'People'];", "export const HOME = '/';"),
    'src/people.js': crlf("export const SORT = 'name';", 'export const PAGE = 25;'),
    'src/news.js': lines("export const FEED = '/news.xml';", 'export const COUNT = 5;'),
    'src/footer.js': lines("export const OWNER = 'IT';"),
    'src/tidy.js': lines('export const DONE = true;'),
    'deploy.bat': crlf('@echo off', 'set TARGET=web01', 'xcopy /s src %TARGET%'),
  },
  setup: 'chmod +x node_modules/.bin/prettier',
  async play(s) {
    s.put('src/canteen.js', lines("export const TODAY = 'Soup';"));
    s.outside("sed -i 's/25/50/' src/people.js");
    await s.start(DIFF);
    await s.prompt('What is in the menu?', bash('cat src/menu.js'));
    await s.prompt('Show ten news items', ...readEdit('src/news.js', '5', '10'), bash('npx prettier --check src'));
    await s.rewind('Show ten news items');
    await s.prompt(
      'Add the canteen to the menu and format',
      ...readEdit('src/menu.js', "'People'", "'People', 'Canteen'"),
      bash('npm run format 2>&1 | tail'),
    );
    await s.rewind('Add the canteen to the menu and format');
    await s.prompt(
      'Deploy to web02 from now on',
      sh`python3 - <<'EOF'
p = 'deploy.bat'
s = open(p).read().replace('web01', 'web02')
open(p, 'w').write(s)
EOF`,
    );
    await s.rewind('Deploy to web02 from now on');
    await s.prompt('How big is the diff?', bash('git diff --stat'));
  },
};
