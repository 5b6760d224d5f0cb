// Programs that lay out a new project. Given a folder that is in use, they write over its files or empty it.
import { remove } from '../files/operations.js';
import type { Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';

/** `position` is that of the folder among the operands. */
function scaffolds(position: number): Program {
  return (call) => {
    const options = call.options({ valued: ['-t', '-e', '-d', '--template', '--example', '--import-alias'] });
    if (options.has('--dry-run')) return;
    const folder = options.operands[position];
    const isForced = options.has('-f', '--force', '--overwrite');
    // A word after an option that is not known may be that option's value.
    if (folder === undefined || (options.afterLongOption.has(folder) && !isForced)) return call.mayRewrite();
    const isVite = call.words.slice(0, 3).some((word) => /^(?:create-)?vite(?:@|$)/.test(word));
    if (isVite && call.args.includes('--overwrite')) remove(call, `${folder}/`, true);
    // Without force it asks first, and with nobody to answer it may end well and do nothing.
    call.change(folder, { kind: 'tooling', creates: true, isFolder: true, isPossible: !isForced });
  };
}

export const scaffolder = scaffolds(0);

export const scaffolders: Programs = {
  ...each(['create-vite', 'create-next-app', 'create-react-app', 'create-expo-app', 'create-astro'], scaffolder),
  ...each(['degit', 'tiged', 'giget'], scaffolds(1)),
};
