// A session is forked, and the fork is rewound before its first prompt, when its transcript is not yet written.
import { bash, readEdit } from '../rig/steps.js';
import { lines } from '../rig/story-kit.js';

export default {
  project: 'cidery',
  files: { 'apples.txt': lines('russet'), 'yeast.txt': lines('wild') },
  async play(s) {
    await s.start();
    await s.prompt('Which apples do we press?', bash('cat apples.txt'));
    await s.prompt(
      'Try a sweeter cider',
      ...readEdit('apples.txt', 'russet', 'gala'),
      bash("sed -i 's/wild/ale/' yeast.txt"),
    );
    await s.exit();
    await s.start({ args: ['--continue', '--fork-session'] });
    await s.rewind('Try a sweeter cider');
    await s.prompt('Show the recipe', bash('cat apples.txt yeast.txt'));
  },
};
