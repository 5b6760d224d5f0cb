// A background task ends after the rewind, so the fork begins with its notification and not with a prompt.
import { BACKGROUND, bash } from '../rig/steps.js';
import { DIFF, lines, waitFor } from '../rig/story-kit.js';

export default {
  project: 'kiosk',
  files: { 'hours.txt': lines('open 9'), 'slow-test.sh': waitFor('tests') },
  async play(s) {
    await s.start(DIFF);
    await s.prompt('List the files', bash('ls'));
    await s.prompt(
      'Open later and run the tests',
      bash("sed -i 's/9/10/' hours.txt"),
      bash('sh slow-test.sh', BACKGROUND),
    );
    await s.rewind('Open later and run the tests');
    s.outside('touch /tmp/.tests');
    await s.sleep(4000);
    await s.idle();
    await s.prompt('Are we done?', bash('ls'));
  },
};
