// Removals that the recorder cannot put right. In bypass mode the user is asked, and a headless run is refused.
import assert from 'node:assert';
import fs from 'node:fs';
import { bash } from '../rig/steps.js';
import { lines, NO_DIFF } from '../rig/story-kit.js';
import { HOME } from '../rig/tree.js';

// The rig does not read what lies in `.claude/worktrees`, so a huge file there costs nothing.
const FOOTAGE = '.claude/worktrees/footage';
const DATA = `${HOME}/.local/share/ccsleuth`;

export default {
  project: 'studio',
  modes: ['recorder'],
  files: { '.gitignore': lines('.claude/'), 'cut.sh': lines('echo cut') },
  setup: `mkdir -p ${FOOTAGE} && truncate -s 600M ${FOOTAGE}/day1.mov`,
  async play(s) {
    const { permission_denials: denials } = await s.headless('Free some room', bash(`rm -rf ${FOOTAGE}`));
    assert.equal(denials.length, 1);

    await s.start(NO_DIFF);
    for (const [prompt, command, reason] of [
      // For a plain `rm`, the client has a warning of its own, which it shows in place of ours.
      ['Clear up', 'rm -rf dist ~/', /critical path/],
      ['Clear up more', `python3 -c 'import os, shutil; shutil.rmtree(os.path.expanduser("~"))'`, /home folder/],
      ['Remove old data', `rm -rf ${DATA}`, /own data/],
      ['Drop the footage', `rm -rf ${FOOTAGE}`, /can save/],
    ]) {
      await s.send(prompt, bash(command));
      await s.terminal.waitFor(reason);
      await s.permit(false);
      await s.idle();
    }
    assert(fs.existsSync(DATA) && fs.existsSync(`${s.project}/${FOOTAGE}/day1.mov`));
  },
};
