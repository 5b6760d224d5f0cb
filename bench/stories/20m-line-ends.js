// Files with CRLF or no final newline are removed and overwritten, where the client's diff loses those bytes.
import { bash, read } from '../rig/steps.js';
import { DIFF } from '../rig/story-kit.js';

export default {
  project: 'bistro',
  files: {
    VERSION: '1.0.3',
    ...Object.fromEntries(['soups', 'mains', 'sides', 'sweets'].map((name) => [`${name}.csv`, 'a,1\r\nb,2\r\n'])),
  },
  async play(s) {
    await s.start(DIFF);
    await s.prompt('List the menus', bash('ls'));
    await s.prompt('Drop the version and the soups', bash('rm VERSION soups.csv'));
    await s.rewind('Drop the version and the soups');
    await s.prompt('Look at the mains, then drop them', bash('cat mains.csv'), bash('rm mains.csv'));
    await s.rewind('Look at the mains, then drop them');
    await s.prompt('Replace the sides', read('sides.csv'), bash("cat > sides.csv <<'EOF'\nc,3\nEOF"));
    await s.rewind('Replace the sides');
    await s.prompt('What is left?', bash('ls'));
  },
};
