// A release changes the project, a sibling repository and ~/.zshrc, and is rewound after a restart. Then Edit alone
// changes ~/.zshrc.
import { bash, readEdit, sh } from '../rig/steps.js';
import { GIT_INIT, lines, NO_DIFF } from '../rig/story-kit.js';

export default {
  project: 'tidy-cli',
  files: {
    VERSION: lines('0.8.0'),
    'bin/tidy': lines('#!/bin/sh', 'echo "tidy 0.8.0"'),
    'CHANGELOG.md': lines('# Changelog', '', '## 0.8.0', '- First release'),
    '../homebrew-tap/Formula/tidy.rb': lines(
      'class Tidy < Formula',
      '  url "https://example.com/tidy-0.8.0.tgz"',
      'end',
    ),
    '../.zshrc': lines('export EDITOR=vim', "alias gs='git status'", 'HISTSIZE=5000'),
  },
  setup: `chmod +x bin/tidy && cd ../homebrew-tap && ${GIT_INIT}`,
  async play(s) {
    await s.start(NO_DIFF);
    await s.prompt(
      'Where does the version number appear?',
      bash('grep -rn 0.8.0 . ../homebrew-tap --exclude-dir=.git'),
    );
    await s.prompt(
      'Release 0.9.0, update the tap and put it on my PATH',
      bash("echo 0.9.0 > VERSION && sed -i 's/0.8.0/0.9.0/' bin/tidy ../homebrew-tap/Formula/tidy.rb"),
      ...readEdit('CHANGELOG.md', '## 0.8.0', '## 0.9.0\n- Dry run\n\n## 0.8.0'),
      sh`grep -q tidy-cli ~/.zshrc || echo 'export PATH="$HOME/tidy-cli/bin:$PATH"' >> ~/.zshrc; tail -2 ~/.zshrc`,
    );
    await s.exit();
    await s.start({ ...NO_DIFF, args: ['--continue'] });
    await s.prompt('Which version does it print?', bash('bin/tidy'));
    await s.rewind('Release 0.9.0, update the tap and put it on my PATH');
    await s.prompt(
      'Give me a short alias for it',
      ...readEdit('../.zshrc', "alias gs='git status'", "alias gs='git status'\nalias t=tidy"),
    );
    await s.rewind('Give me a short alias for it');
    await s.prompt('Is the tree clean?', bash('git status --short'));
  },
};
