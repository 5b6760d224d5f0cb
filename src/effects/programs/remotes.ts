import type { Program, Programs } from '../call.js';
import { each } from '../tables.js';
import { copiesBack } from './downloads.js';
import { generator, harmless, subcommands, tool } from './tools.js';

const ghOther: Program = (call) => {
  if (
    call
      .options({ valued: ['-F', '--body-file', '--input'] })
      .values('-F', '--body-file', '--input')
      .includes('-')
  )
    call.input();
};

const ghWith = (table: Programs): Program => subcommands(table, { otherwise: ghOther });
const ghDownload = tool({ output: ['-D', '--dir', '-O', '--output'], rewrites: 'unnamed' });

const gh = ghWith({
  ...each(
    ['pr', 'mr'],
    ghWith({ checkout: generator, merge: tool({ when: ['-d', '--delete-branch'], rewrites: 'unnamed' }) }),
  ),
  ...each(
    ['repo', 'gist'],
    ghWith({
      clone: (call) => call.run(['git', 'clone', ...call.args.filter((word) => word !== '--')]),
      ...each(['create', 'fork'], tool({ when: ['-c', '--clone'], rewrites: 'unnamed' })),
      sync: generator,
    }),
  ),
  ...each(['run', 'release'], ghWith({ download: ghDownload })),
  co: generator,
});

/** Cloud clients have too many subcommands to list, and few that fetch files. */
const cloud: Program = (call) => {
  if (call.args.some((word) => ['cp', 'sync', 'rsync', 'mv'].includes(word))) return copiesBack(call);
  if (call.args.some((word) => ['init', 'pull', 'download', 'get-object', 'generate', 'scp'].includes(word)))
    call.mayRewrite();
};

export const remotes: Programs = {
  ...each(['ssh', 'mosh', 'ssh-add', 'ssh-keyscan', 'ab', 'wrk', 'hey'], harmless),
  ...each(['gh', 'glab'], gh),
  act: (call) => (call.options().has('-b', '--bind') ? call.opaque() : undefined),
  // The Beads issue tracker keeps its data in the project.
  bd: subcommands({
    ...each(['show', 'list', 'ready', 'search', 'blocked', 'stats', 'prime', 'info'], harmless),
    ...each(['create', 'update', 'close', 'reopen', 'comment', 'remember'], tool({ fills: ['.beads/'] })),
    ...each(['dep', 'label', 'comments', 'sync', 'dolt'], tool({ mayChange: ['.beads/'] })),
  }),
  ...each(['aws', 'gcloud', 'gsutil', 'az', 'fly', 'flyctl', 'heroku'], cloud),
  openssl: tool({ report: ['-out', '-keyout'], wholeWords: true }),
};
