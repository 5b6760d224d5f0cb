// npm test writes a snapshot and make check regenerates a tracked file; npm run lint writes nothing.
import { bash, readEdit } from '../rig/steps.js';
import { DIFF, json, lines, pkg } from '../rig/story-kit.js';

export default {
  project: 'storefront',
  files: {
    'package.json': pkg('storefront', { test: 'node test/run.js', lint: 'node --check src/badge.js' }),
    Makefile: lines('check:', '\t@node tools/routes.js', '\t@echo ok'),
    'src/badge.js': lines('module.exports = (n) => `<b>${n} left</b>`;'),
    'src/routes.json': json(['/', '/cart']),
    'docs/routes.md': lines('- /', '- /cart'),
    'test/run.js': lines(
      "const out = require('../src/badge.js')(3) + '\\n';",
      "require('fs').writeFileSync(__dirname + '/__snapshots__/badge.snap', out);",
      "console.log('1 passed');",
    ),
    'test/__snapshots__/badge.snap': lines('<b>3 left</b>'),
    'tools/routes.js': lines(
      "require('fs').writeFileSync('docs/routes.md', require('../src/routes.json').map((r) => `- ${r}\\n`).join(''));",
    ),
  },
  async play(s) {
    await s.start(DIFF);
    await s.prompt('What does the badge say?', bash('cat src/badge.js'));
    await s.prompt(
      'Make the badge bold with strong',
      ...readEdit('src/badge.js', '<b>${n} left</b>', '<strong>${n} left</strong>'),
      bash('npm run lint 2>&1 | tail -5'),
    );
    await s.rewind('Make the badge bold with strong');
    await s.prompt(
      'Reword the badge and add a wishlist route',
      ...readEdit('src/badge.js', 'left', 'in stock'),
      ...readEdit('src/routes.json', '"/cart"', '"/cart",\n  "/wishlist"'),
      bash('npm test 2>&1 | tail -20'),
      bash('make check'),
    );
    await s.rewind('Reword the badge and add a wishlist route');
    await s.prompt('Anything left over?', bash('git status --short'));
  },
};
