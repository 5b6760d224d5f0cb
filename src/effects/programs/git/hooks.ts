// The scripts that git runs by itself, such as `pre-commit`. Only the disk can tell that there is one.
import { isWithin } from '../../../model/paths.js';
import type { Call } from '../../shell/call.js';
import { followFromDisk } from '../../tasks/follow.js';
import { interpreterOf } from '../interpreters.js';
import { topOf } from './shared.js';

export function runHooks(call: Call, names: string[]): void {
  const { trace } = call;
  const { cwd, project = cwd } = trace.setting;
  if (!isWithin(project, call.shell.cwd) || trace.reach.isFromDisk) return;
  const settings = trace.disk.read(`${project}/.git/config`)?.text ?? '';
  // Husky points git at wrappers, which run the scripts in the folder above them.
  const folder = /hooksPath = (.+)/i.exec(settings)?.[1]?.replace(/\/_$/, '') ?? '.git/hooks';
  for (const name of names) {
    const path = call.shellIn(project).resolve(`${folder}/${name}`);
    const file = trace.disk.read(path);
    if (!file) continue;
    const run = () => call.run([...interpreterOf(file.text), path], call.shellIn(topOf(call)));
    const assumption = `git's \`${name}\` hook wrote no file that its text does not name`;
    // A hook that has changed since is still no reason to doubt every commit.
    followFromDisk(call, [`${folder}/${name}`], file, () => trace.reach.trusting(assumption, run));
  }
}
