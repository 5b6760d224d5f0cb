import type { Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { shown } from '../trace/text.js';
import { copiesBack, download } from './downloads.js';
import { generator, harmless, opaque, subcommands, tool } from './tools.js';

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

/** A running container may have the project mounted, which the command does not show. */
const dockerExec: Program = (call) => call.trace.assume(`\`${shown(call.words)}\` wrote nothing to a mounted folder`);

const compose = subcommands(
  // A one-off command usually has the project mounted, in a file that is out of reach.
  { run: opaque, exec: dockerExec, cp: copiesBack, config: tool({ output: ['-o', '--output'] }) },
  { valued: ['-f', '-p', '--file', '--project-name', '--profile', '--env-file'], otherwise: harmless },
);

const docker: Program = subcommands(
  {
    run: dockerRun,
    exec: dockerExec,
    cp: copiesBack,
    compose,
    ...each(['build', 'buildx'], dockerBuild),
    ...each(['save', 'export'], tool({ output: ['-o', '--output'] })),
    ...each(['container', 'image'], (call) => docker(call)),
  },
  { valued: ['-H', '-c', '--host', '--context'], otherwise: harmless },
);

export const containers: Programs = {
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
};
