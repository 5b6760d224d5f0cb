// Programs that work on other machines, containers and databases. Only what they bring back changes a local file.

import { posix } from 'node:path';
import type { Call, Program, Programs } from '../call.js';
import { each } from '../tables.js';
import { UNKNOWN, unmarked } from '../text.js';
import { seemsFile } from './names.js';
import { generator, harmless, opaque, subcommands, tool } from './tools.js';

function download(call: Call, path: string, isFolder = false): void {
  if (path !== '-') call.change(path, { kind: 'file-op', creates: true, isFolder });
}

const nameIn = (url: string): string => posix.basename(unmarked(url).split(/[?#]/)[0] ?? '') || UNKNOWN;

const CURL_OUTPUT = ['-o', '--output', '-D', '--dump-header', '-c', '--cookie-jar', '--trace'];
const CURL_VALUED = [
  ...CURL_OUTPUT,
  '-X',
  '-H',
  '-d',
  '-u',
  '-A',
  '-b',
  '-e',
  '-F',
  '-m',
  '-w',
  '-x',
  '-T',
  '-K',
  '-r',
  '-C',
  '--request',
  '--header',
  '--data',
  '--data-raw',
  '--data-binary',
  '--data-urlencode',
  '--json',
  '--form',
  '--user',
  '--max-time',
  '--connect-timeout',
  '--retry',
  '--write-out',
  '--output-dir',
];

const curl: Program = (call) => {
  const options = call.options({ valued: CURL_VALUED });
  const folder = options.value('--output-dir');
  if (options.values('-d', '--data', '--data-binary', '--json').includes('@-')) call.input();
  const names = [
    ...options.values(...CURL_OUTPUT),
    ...(options.has('-O', '--remote-name') ? options.operands.map(nameIn) : []),
  ];
  for (const name of names) download(call, folder ? `${folder}/${name}` : name);
};

const wget: Program = (call) => {
  const options = call.options({
    valued: ['-O', '-P', '-o', '-T', '-t', '-U', '--output-document', '--directory-prefix', '--header'],
  });
  const output = options.value('-O', '--output-document');
  if (output !== undefined) download(call, output);
  else if (!options.has('--spider'))
    for (const url of options.operands)
      download(call, `${options.value('-P', '--directory-prefix') ?? '.'}/${nameIn(url)}`);
};

/** `docker cp` and the like: the last operand is local unless it has a colon. */
const copiesBack: Program = (call) => {
  const destination = call
    .options({ valued: ['-n', '-c', '--namespace', '--container', '--profile', '--region', '--exclude', '--include'] })
    .operands.at(-1);
  if (destination && !/^[^/]{2,}:|^\w+\/[^/]+:/.test(destination))
    download(call, destination, !seemsFile(call, destination));
};

/** A container can write to the folders that are mounted in it. */
const dockerRun: Program = (call) => {
  const options = call.options({ valued: ['-v', '--volume', '--mount', '-e', '-w', '-p', '-u'] });
  for (const mount of options.values('-v', '--volume', '--mount')) {
    const source = /(?:source|src)=([^,]*)/.exec(mount)?.[1] ?? /^(?:[A-Za-z]:)?[^:]*/.exec(mount)?.[0] ?? '';
    const isLocal = /^(?:[./\uFDD0]|[A-Za-z]:)/.test(source) && !source.endsWith('.sock');
    if (isLocal && !/[:,](?:ro|readonly)\b/.test(mount)) call.trace.opaque(call.shell.resolve(source), call.name);
  }
};

/** An output is a folder, or a list such as `type=tar,dest=a.tar`. An image has no destination here. */
const dockerBuild: Program = (call) => {
  const options = call.options({ valued: ['-o', '--output', '--iidfile', '--metadata-file', '-t', '-f'] });
  for (const file of options.values('--iidfile', '--metadata-file')) download(call, file);
  for (const output of options.values('-o', '--output')) {
    const destination = output.includes('=') ? /\bdest=([^,]+)/.exec(output)?.[1] : output;
    if (destination) download(call, destination, destination === output || output.includes('type=local'));
  }
};

const compose = subcommands(
  // A one-off command usually has the project mounted, in a file that is out of reach.
  { run: opaque, cp: copiesBack, config: tool({ output: ['-o', '--output'] }) },
  { valued: ['-f', '-p', '--file', '--project-name', '--profile', '--env-file'], otherwise: harmless },
);

const docker: Program = subcommands(
  {
    run: dockerRun,
    cp: copiesBack,
    compose,
    ...each(['build', 'buildx'], dockerBuild),
    ...each(['save', 'export'], tool({ output: ['-o', '--output'] })),
    ...each(['container', 'image'], (call) => docker(call)),
  },
  { valued: ['-H', '-c', '--host', '--context'], otherwise: harmless },
);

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

const SQL_THAT_WRITES =
  /\b(?:insert|update|delete|create|drop|alter|replace|vacuum|copy)\s|^\s*\.(?:import|read|restore)/im;
const SQL_SIDE_EFFECT = /^\s*\.(?:output|once|backup|save|shell|system)\s/m;

export function runSql(call: Call, database: string, sql: string): void {
  const isUnknown = sql.startsWith(UNKNOWN);
  if (isUnknown || SQL_THAT_WRITES.test(sql)) call.change(database, { kind: 'tooling', isPossible: isUnknown });
}

const sqlite: Program = (call) => {
  const options = call.options({ valued: ['-cmd', '-c', '-separator', '-init', '-nullvalue'], wholeWords: true });
  const [database = ':memory:', ...given] = options.operands;
  const statements = [...options.values('-c'), ...given];
  const sql = statements.length > 0 ? statements.join('\n') : call.content();
  if (SQL_SIDE_EFFECT.test(sql)) call.opaque();
  if (database !== ':memory:' && !options.has('-readonly')) runSql(call, database, sql);
};

/** Cloud clients have too many subcommands to list, and few that fetch files. */
const cloud: Program = (call) => {
  if (call.args.some((word) => ['cp', 'sync', 'rsync', 'mv'].includes(word))) return copiesBack(call);
  if (call.args.some((word) => ['init', 'pull', 'download', 'get-object', 'generate', 'scp'].includes(word)))
    call.mayRewrite();
};

export const remotes: Programs = {
  curl,
  wget,
  ...each(['http', 'https', 'xh'], tool({ output: ['-o', '--output'] })),
  ...each(['ssh', 'mosh', 'ssh-add', 'ssh-keyscan', 'ab', 'wrk', 'hey'], harmless),
  ...each(['docker', 'podman', 'nerdctl'], docker),
  ...each(['docker-compose', 'podman-compose'], compose),
  ...each(['kubectl', 'oc'], (call) =>
    call.args.includes('cp') && !call.args.includes('--') ? copiesBack(call) : undefined,
  ),
  helm: subcommands(
    {
      ...each(['create', 'pull', 'package', 'dependency', 'dep'], generator),
      template: tool({ output: ['--output-dir'] }),
    },
    { otherwise: harmless },
  ),
  ...each(['gh', 'glab'], gh),
  act: (call) => (call.options().has('-b', '--bind') ? call.opaque() : undefined),
  // The Beads issue tracker keeps its data in the project.
  bd: subcommands({
    ...each(['show', 'list', 'ready', 'search', 'blocked', 'stats', 'prime', 'info'], harmless),
    ...each(['create', 'update', 'close', 'reopen', 'comment', 'remember'], tool({ fills: ['.beads/'] })),
    ...each(['dep', 'label', 'comments', 'sync', 'dolt'], tool({ mayChange: ['.beads/'] })),
  }),
  ...each(['aws', 'gcloud', 'gsutil', 'az', 'fly', 'flyctl', 'heroku'], cloud),
  ...each(['sqlite3', 'duckdb'], sqlite),
  psql: tool({ report: ['-o', '--output'], valued: ['-c', '-d', '-U', '-h', '-p', '-f'] }),
  pg_dump: tool({ report: ['-f', '--file'], valued: ['-d', '-U', '-h', '-p', '-t', '-F'] }),
  openssl: tool({ report: ['-out', '-keyout'], wholeWords: true }),
};
