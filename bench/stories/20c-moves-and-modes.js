// Scripts are moved, copied, removed and committed. A second turn only sets an executable bit beside an Edit.
import { bash, readEdit, sh } from '../rig/steps.js';
import { DIFF, lines } from '../rig/story-kit.js';

export default {
  project: 'toolbelt',
  files: {
    'deploy.sh': lines('#!/bin/sh', 'rsync -a site/ host:/srv'),
    'backup.sh': lines('#!/bin/sh', 'tar czf site.tgz site'),
    'lint.sh': lines('#!/bin/sh', 'shellcheck ./*.sh'),
    'old/migrate.sh': lines('#!/bin/sh', 'echo migrated'),
    'old/NOTES': lines('Run once.'),
    'env.example': lines('HOST=example.org'),
    'README.md': lines('Run ./deploy.sh', 'Lint with sh lint.sh'),
  },
  setup: 'chmod +x deploy.sh old/migrate.sh',
  async play(s) {
    await s.start(DIFF);
    await s.prompt('What scripts do we have?', bash('find . -type f -not -path "./.git/*" | xargs ls -l'));
    await s.prompt(
      'Tidy the scripts into bin and commit',
      bash(
        'mkdir -p bin config && git mv deploy.sh bin/deploy && mv backup.sh bin/backup && cp env.example config/prod.env',
      ),
      bash('rm -rf old'),
      ...readEdit('README.md', './deploy.sh', 'bin/deploy'),
      sh`git add -A && git commit -q -m "$(cat <<'EOF'
Move scripts into bin/

Co-Authored-By: Claude <noreply@example.com>
EOF
)" && git log --oneline | head -2`,
    );
    await s.rewind('Tidy the scripts into bin and commit');
    await s.prompt(
      'Make the linter runnable',
      bash('chmod +x lint.sh && ls -l lint.sh'),
      ...readEdit('README.md', 'sh lint.sh', './lint.sh'),
    );
    await s.rewind('Make the linter runnable');
    await s.prompt('Is the tree clean?', bash('git status --short'));
  },
};
