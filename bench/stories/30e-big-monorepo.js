// Started in one app of a monorepo of 5,200 files. A rename reaches a shared package, find deletes old icons, and a
// last turn only searches and edits.
import { bash, readEdit, sh } from '../rig/steps.js';
import { DIFF, GIT_INIT, json, lines, pkg } from '../rig/story-kit.js';

export default {
  project: 'platform/apps/web',
  git: false,
  files: {
    'package.json': pkg('web', { lint: 'node --check src/nav.js' }),
    '../../package.json': json({ private: true, workspaces: ['apps/*', 'packages/*'] }),
    'src/home.js': lines(
      "import { button } from '@acme/ui';",
      '',
      "export const home = () => button({ kind: 'primary' });",
    ),
    'src/account.js': lines(
      "import { button } from '@acme/ui';",
      '',
      "export const TITLE = 'Account';",
      '',
      '',
      "export const account = () => button({ kind: 'plain' });",
    ),
    'src/nav.js': lines("const LINKS = ['Home', 'Account'];"),
    '../admin/src/users.js': lines(
      "import { button } from '@acme/ui';",
      '',
      "export const remove = () => button({ kind: 'danger' });",
    ),
    '../../packages/ui/button.js': lines('export const button = ({ kind }) => `<button class="${kind}">`;'),
    ...Object.fromEntries(
      Array.from({ length: 5200 }, (_, i) => [
        `public/icons/set-${i % 40}/${i % 1300 ? 'icon' : 'legacy'}-${i}.svg`,
        lines(`<svg viewBox="0 0 ${i} ${i}"/>`),
      ]),
    ),
  },
  setup: `cd ../.. && ${GIT_INIT} && sed -i "s/'Account'/'Your account'/" apps/web/src/account.js`,
  async play(s) {
    await s.start(DIFF);
    await s.prompt('Who uses the shared button?', bash('cd ../.. && git grep -n "button(" -- "*.js"; cd apps/web'));
    await s.prompt(
      'Rename its kind prop to variant',
      sh`cd "$(git rev-parse --show-toplevel)" && git grep -lw kind -- '*.js' | xargs sed -i 's/\bkind\b/variant/g' && git diff --stat`,
    );
    await s.rewind('Rename its kind prop to variant');
    await s.prompt(
      'Delete the legacy icons',
      bash("find public/icons -name 'legacy-*' | wc -l"),
      bash("find public/icons -name 'legacy-*' -delete"),
    );
    await s.rewind('Delete the legacy icons');
    await s.prompt(
      'Add Help to the navigation',
      bash('grep -rn LINKS src'),
      ...readEdit('src/nav.js', "'Account'", "'Account', 'Help'"),
      bash('npm run lint 2>&1 | tail -3'),
    );
    await s.rewind('Add Help to the navigation');
    await s.prompt('What is modified?', bash('git status --short | head -20'));
  },
};
