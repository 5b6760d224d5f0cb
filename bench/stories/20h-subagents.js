// One subagent only reads, one patches files through Bash and Edit, and one commits in a worktree that the main thread
// merges.
import { agent, bash, readEdit, sh } from '../rig/steps.js';
import { lines, NO_DIFF } from '../rig/story-kit.js';

export default {
  project: 'mailer',
  files: {
    'src/send.py': lines('import logging', '', 'def send(to):', '    print("sending", to)'),
    'src/bounce.py': lines('def bounce(to):', '    print("bounced", to)'),
    'src/retry.py': lines('TRIES = 2'),
    'NOTES.md': lines('Uses print.'),
    '.gitignore': lines('.claude/'),
  },
  async play(s) {
    await s.start(NO_DIFF);
    await s.prompt('What does this do?', bash('ls src'));
    await s.prompt(
      'Survey the print calls',
      agent('Find every print call under src and report', [
        bash('grep -rn "print(" src | wc -l'),
        bash('tail -n +1 src/*.py'),
      ]),
      ...readEdit('NOTES.md', 'print.', 'print twice.'),
    );
    await s.waitForScript('Find every print call under src and report');
    await s.rewind('Survey the print calls');
    await s.prompt(
      'Switch to logging',
      agent('Replace print with logging in both modules', [
        sh`python3 - <<'EOF'
p='src/send.py'
s=open(p).read()
s=s.replace('print("sending", to)','logging.info("sending %s", to)')
open(p,'w').write(s)
EOF`,
        ...readEdit('src/bounce.py', 'print("bounced", to)', 'logging.warning("bounced %s", to)'),
      ]),
    );
    await s.waitForScript('Replace print with logging in both modules');
    await s.rewind('Switch to logging');
    await s.prompt(
      'Try more retries in isolation',
      agent(
        'Raise TRIES to five and commit on a branch',
        [
          bash(
            "git checkout -q -b retries && sed -i 's/= 2/= 5/' src/retry.py && git commit -qam 'More retries' && pwd",
          ),
        ],
        { isolation: 'worktree' },
      ),
    );
    await s.waitForScript('Raise TRIES to five and commit on a branch');
    await s.prompt('Good, bring that over', bash('git merge --ff-only retries'));
    await s.rewind('Try more retries in isolation');
    await s.prompt('Where are we?', bash('git status --short; git worktree list'));
  },
};
