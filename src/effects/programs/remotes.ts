import type { Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { wroteNothing } from '../tasks/follow.js';
import { copiesBack } from './downloads.js';
import { generator, harmless, mayWriteNamedFiles, subcommands, tool } from './tools.js';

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

const FETCHES = [
  'init',
  'launch',
  'link',
  'pull',
  'download',
  'download-batch',
  'get-object',
  'invoke',
  'invoke-model',
  'export',
  'generate',
  'types',
  'scp',
];
const RUNS_LOCAL_CODE = ['build', 'deploy', 'dev'];

/** Cloud clients have too many subcommands to list, and few that fetch files. */
const cloud: Program = (call) => {
  if (call.args.some((word) => ['cp', 'sync', 'rsync', 'mv'].includes(word))) return copiesBack(call);
  if (call.args.some((word) => FETCHES.includes(word))) {
    call.mayRewrite();
    mayWriteNamedFiles(call);
  } else if (call.args.some((word) => RUNS_LOCAL_CODE.includes(word))) call.trace.assume(wroteNothing(call.words));
};

/** It replaces a file of variables with the service's own: the file that it is given, or else its usual one. */
function pullsVariables(usual: string): Program {
  return (call) => {
    const options = call.options({
      valued: ['-e', '-t', '-S', '--environment', '--git-branch', '--token', '--scope', '--path'],
    });
    const file = options.value('--path') ?? options.operands.findLast((word) => !STAGES.includes(word));
    call.change(file ?? usual, { kind: 'tooling', creates: true });
  };
}

const STAGES = ['development', 'preview', 'production'];

const vercel = subcommands(
  { env: subcommands({ pull: pullsVariables('.env.local') }, { otherwise: cloud }) },
  { valued: ['-t', '-S', '--token', '--scope'], folder: ['--cwd'], otherwise: cloud },
);

export const remotes: Programs = {
  ...each(['ssh', 'mosh', 'ssh-add', 'ssh-keyscan', 'ab', 'wrk', 'hey'], harmless),
  ...each(['gh', 'glab'], gh),
  act: (call) => (call.options().has('-b', '--bind') ? call.opaque() : undefined),
  // The Beads issue tracker keeps its data in the project.
  bd: subcommands({
    ...each(['show', 'list', 'ready', 'search', 'blocked', 'stats', 'prime', 'info'], harmless),
    ...each(['create', 'update', 'close', 'reopen', 'comment', 'remember'], tool({ fills: ['.beads/'] })),
    ...each(['dep', 'label', 'comments', 'sync', 'dolt'], tool({ fills: ['.beads/'] })),
  }),
  ...each(
    ['aws', 'gcloud', 'gsutil', 'az', 'fly', 'flyctl', 'heroku', 'netlify', 'wrangler', 'firebase', 'doctl'],
    cloud,
  ),
  ...each(
    ['terraform', 'tofu', 'terragrunt'],
    subcommands(
      {
        fmt: tool({ rewrites: 'operands', unless: ['-check'], wholeWords: true }),
        plan: tool({ report: ['-out'], wholeWords: true }),
        init: tool({ fills: ['.terraform/'], mayChange: ['.terraform.lock.hcl'] }),
        ...each(['apply', 'destroy', 'import'], tool({ mayChange: ['terraform.tfstate'] })),
        ...each(['validate', 'show', 'output', 'version', 'providers', 'graph'], harmless),
      },
      { folder: ['-chdir'], wholeWords: true },
    ),
  ),
  ...each(['vercel', 'vc'], vercel),
  eas: subcommands({ 'env:pull': pullsVariables('.env.local') }),
  rclone: subcommands(each(['sync', 'copy', 'copyto'], copiesBack)),
  kustomize: subcommands({ build: tool({ output: ['-o', '--output'] }) }),
  adb: (call) => (call.args.includes('pull') ? call.mayRewrite() : undefined),
  // Graphite and Gas Town share this name. The one works through git, and the other keeps its records in a database.
  gt: subcommands({
    ...each(['log', 'ls', 'info', 'submit', 'mail', 'mol', 'patrol', 'hook', 'prime', 'nudge', 'convoy'], harmless),
    ...each(['checkout', 'co', 'up', 'down', 'restack', 'sync'], generator),
  }),
};
