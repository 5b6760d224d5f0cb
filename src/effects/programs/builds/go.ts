// The Go toolchain.
import { posix } from 'node:path';
import type { Program, Programs } from '../../shell/call.js';
import { each } from '../../shell/tables.js';
import { judgeProgramByName } from '../../tasks/follow.js';
import { shown } from '../../trace/text.js';
import { fills, formatsUnless, generator, harmless, mayFill, runsTests, subcommands, tool } from '../tools.js';
import { wrapper } from '../wrappers.js';

const GO_MODULE = ['go.mod', 'go.sum'];

const GO_VALUED = ['-o', '-tags', '-ldflags', '-gcflags', '-mod', '-p'];

/** With one main package and no `-o`, the binary lands in the working folder. Of several, or of a library, nothing is kept. */
const goBuild: Program = (call) => {
  const options = call.options({ valued: GO_VALUED, wholeWords: true });
  if (options.has('-o')) return tool({ wholeWords: true, output: ['-o'], outputIsFile: true })(call);
  const [first = '.', second] = options.operands;
  const isFiles = first.endsWith('.go');
  if (first.endsWith('...') || (second !== undefined && !isFiles)) return;
  const path = call.shell.resolve(first);
  if (isFiles || path === call.shell.cwd || /\/(?:cmd|tools|examples?)(?:\/|$)/.test(path))
    call.change(posix.basename(path, '.go'), { kind: 'tooling', creates: true, isPossible: true });
  else call.trace.assume(`\`${shown([first])}\` is a library, of which \`go build\` keeps nothing`);
};

const goRun: Program = (call) => {
  const [program = '.', ...args] = call.options({ valued: GO_VALUED, wholeWords: true, stopsAtOperand: true }).operands;
  // A module with a version is a published tool, and no part of the project.
  const published = /([\w-]+)(?:\/v\d+)?@/.exec(program)?.[1];
  if (published) return call.run([published, ...args]);
  judgeProgramByName(call, program, args);
};

const go = subcommands(
  {
    ...each(['vet', 'list', 'doc', 'env', 'version', 'install', 'clean', 'help', 'telemetry'], harmless),
    test: runsTests(
      tool({
        wholeWords: true,
        when: [
          '-update',
          '--update',
          '-golden',
          '-update-golden',
          '-update-snapshots',
          '-rewrite',
          '-regen',
          '-record',
        ],
        rewrites: 'unnamed',
        report: ['-coverprofile', '-cpuprofile', '-memprofile', '-blockprofile', '-mutexprofile', '-trace', '-o'],
      }),
    ),
    run: goRun,
    build: goBuild,
    ...each(['fmt', 'fix'], formatsUnless(['-n'])),
    generate: generator,
    get: tool({ changes: ['go.mod'], mayChange: ['go.sum'] }),
    mod: subcommands({
      tidy: tool({ mayChange: GO_MODULE, unless: ['-diff'], wholeWords: true }),
      ...each(['edit', 'init'], tool({ changes: ['go.mod'], unless: ['-json', '-print'], wholeWords: true })),
      vendor: mayFill(['vendor/']),
      ...each(['download', 'graph', 'verify', 'why'], harmless),
    }),
    work: tool({ mayChange: ['go.work', 'go.work.sum'] }),
    tool: subcommands(
      each(
        ['cover', 'pprof', 'nm', 'objdump', 'trace', 'covdata'],
        tool({ wholeWords: true, report: ['-o', '-output'] }),
      ),
      { otherwise: wrapper() },
    ),
  },
  { folder: ['-C'] },
);

export const goTools: Programs = {
  go,
  goreleaser: subcommands({ ...each(['build', 'release'], fills(['dist/'])), check: harmless }),
  gopls: tool({ when: ['-w', '-write'], rewrites: 'unnamed', wholeWords: true }),
  ...each(['mockgen', 'mockery', 'sqlc', 'stringer', 'wire', 'swag', 'templ', 'oapi-codegen'], generator),
};
