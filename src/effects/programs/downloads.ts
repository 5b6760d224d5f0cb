// Programs that fetch files.
import { posix } from 'node:path';
import { seemsFile } from '../files/names.js';
import { mayRemoveFrom } from '../files/operations.js';
import type { Call, Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { UNKNOWN, unmarked } from '../trace/text.js';
import { tool } from './tools.js';

export function download(call: Call, path: string, isFolder = false): void {
  if (path !== '-') call.change(path, { kind: 'file-op', creates: true, isFolder });
}

const nameIn = (url: string): string => posix.basename(unmarked(url).split(/[?#]/)[0] ?? '') || UNKNOWN;

const CURL_OUTPUT = [
  '-o',
  '--output',
  '-D',
  '--dump-header',
  '-c',
  '--cookie-jar',
  '--trace',
  '--trace-ascii',
  '--stderr',
];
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
export const copiesBack: Program = (call) => {
  const options = call.options({
    valued: ['-n', '-c', '--namespace', '--container', '--profile', '--region', '--exclude', '--include'],
  });
  const destination = options.operands.at(-1);
  if (!destination || /^[^/]{2,}:|^\w+\/[^/]+:/.test(destination) || options.has('--dryrun', '--dry-run')) return;
  download(call, destination, !seemsFile(call, destination));
  const isMirror =
    call.name === 'rclone'
      ? call.words.includes('sync')
      : options.has('-d', '--delete', '--delete-unmatched-destination-objects');
  if (isMirror) mayRemoveFrom(call, destination);
};

export const downloaders: Programs = {
  curl,
  wget,
  ...each(['http', 'https', 'xh'], tool({ output: ['-o', '--output'] })),
};
