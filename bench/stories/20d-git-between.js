// An experiment is stashed, popped and restored, leaving nothing. Then git reset --hard discards work from before the
// target prompt.
import { bash, readEdit, say } from '../rig/steps.js';
import { lines, NO_DIFF } from '../rig/story-kit.js';

export default {
  project: 'scheduler',
  files: {
    'jobs.py': lines('RETRIES = 3', 'BACKOFF = 2', '', 'def delay(n):', '    return BACKOFF ** n'),
    'cron.txt': lines('0 3 * * * nightly', '*/5 * * * * poll'),
    'worker.py': lines('POOL = 4', 'QUEUE = "default"'),
  },
  async play(s) {
    await s.start(NO_DIFF);
    await s.prompt('Run the nightly job at four', bash("cat cron.txt && sed -i 's/^0 3/0 4/' cron.txt"));
    await s.prompt(
      'Would a larger backoff matter?',
      bash("sed -i 's/BACKOFF = 2/BACKOFF = 3/' jobs.py && python3 -c 'import jobs; print(jobs.delay(3))'"),
      bash("git stash -q && python3 -c 'import jobs; print(jobs.delay(3))'; git stash pop -q"),
      bash('git restore jobs.py && git status --short'),
    );
    await s.rewind('Would a larger backoff matter?');
    await s.prompt('Try a bigger pool, drop it if it is no faster', ...readEdit('worker.py', 'POOL = 4', 'POOL = 16'), [
      say('No faster. Reverting.'),
      bash('git reset --hard HEAD && git status --short'),
    ]);
    await s.rewind('Try a bigger pool, drop it if it is no faster');
    await s.prompt('When does the nightly job run?', bash('cat cron.txt'));
  },
};
