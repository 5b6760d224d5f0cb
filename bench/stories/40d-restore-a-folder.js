// An earlier session's edits are uncommitted. git restore of a folder drops them, and the client's diff says only that
// it was skipped.
import { bash, readEdit } from '../rig/steps.js';
import { approving, DIFF, lines } from '../rig/story-kit.js';

export default {
  project: 'kiln',
  files: {
    'main.js': lines('const cone = 1;'),
    'lib/heat.js': lines('const ramp = 1;'),
    'lib/cool.js': lines('const hold = 1;'),
  },
  async play(s) {
    await s.start(DIFF);
    await s.prompt(
      'Tune the schedule',
      ...readEdit('lib/heat.js', '1', '150'),
      ...readEdit('lib/cool.js', '1', '20'),
      ...readEdit('main.js', '1', '6'),
    );
    await s.command('/clear');
    await s.prompt('What is here?', bash('ls'));
    await approving(s, 'Drop the changes in lib', bash('git restore lib/'));
    await s.rewind('Drop the changes in lib');
    await s.prompt('What is modified?', bash('git status --short'));
  },
};
