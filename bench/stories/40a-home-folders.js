// A set-up turn appends to the shell profile and rewrites a note in another folder. A clean-up removes a folder of
// documents that was never read.
import { bash } from '../rig/steps.js';
import { approving, DIFF, lines } from '../rig/story-kit.js';

export default {
  project: 'pottery',
  files: {
    'glaze.py': lines('CONE = 6'),
    '../.zshrc': lines('alias ll="ls -l"'),
    '../notes/firing.txt': lines('Kiln: old element'),
    '../Documents/pottery/prices.csv': lines('mug,18', 'bowl,24'),
    '../Documents/pottery/2025/tax.txt': lines('Filed in May'),
  },
  async play(s) {
    await s.start(DIFF);
    await s.prompt('What is here?', bash('ls'));
    await approving(
      s,
      'Put the tools on my path',
      bash(`echo 'export PATH="$HOME/pottery:$PATH"' >> ~/.zshrc`),
      bash("cd ../notes && sed -i 's/old/new/' firing.txt; cd ~/pottery"),
    );
    await s.rewind('Put the tools on my path');
    await approving(s, 'Remove the stray copy of this project', bash('OLD="$HOME/Documents/pottery"; rm -rf "$OLD"'));
    await s.rewind('Remove the stray copy of this project');
    await s.prompt('What is modified?', bash('git status --short'));
  },
};
