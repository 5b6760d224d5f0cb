// Rewriting history. Both tools end by checking out the new commit, so what leaves the history leaves the disk too.
import { remove } from '../../files/operations.js';
import type { Program } from '../../shell/call.js';
import { pathOf, topOf } from './shared.js';

export const filterRepo: Program = (call) => {
  const options = call.options({ valued: ['--path', '--path-match', '--path-glob', '--subdirectory-filter'] });
  if (options.has('--analyze', '--dry-run')) return;
  const top = topOf(call);
  const paths = options.values('--path', '--path-match', '--path-glob', '--subdirectory-filter');
  if (options.has('--invert-paths')) for (const path of paths) remove(call, `${top}/${pathOf(call, path)}`, true);
  // Without that option, the paths are all that is kept.
  else if (paths.length > 0) call.change(top, { kind: 'file-op', action: 'delete', isFolder: true, isPossible: true });
  call.mayRewrite(top);
};

export const filterBranch: Program = (call) => {
  const filters = ['--index-filter', '--tree-filter'];
  const top = topOf(call);
  for (const script of call.options({ valued: filters }).values(...filters))
    call.runScript(script.replaceAll('--cached', ''), call.shellIn(top));
  call.answersForItself();
  call.mayRewrite(top);
};
