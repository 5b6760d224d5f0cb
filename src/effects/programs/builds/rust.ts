import type { Program, Programs } from '../../shell/call.js';
import { each } from '../../shell/tables.js';
import { judgeProgramByName } from '../../tasks/follow.js';
import { withLockFile } from '../lock-files.js';
import { byTaskName } from '../tasks.js';
import { fills, generator, harmless, mayFill, runsTests, subcommands, tool } from '../tools.js';

const cargoRun: Program = (call) => {
  const options = call.options({ valued: ['-p', '--package', '--bin', '--example', '--features'] });
  judgeProgramByName(call, options.value('--bin', '--example') ?? 'src/main.rs', options.operands);
};

const cargoCommands = subcommands({
  ...each(['build', 'b', 'doc', 'clean', 'rustc', 'package'], fills(['target/'])),
  ...each(['check', 'c'], harmless),
  ...each(['test', 't', 'bench', 'nextest', 'miri'], runsTests()),
  ...each(['llvm-cov', 'tarpaulin'], runsTests(tool({ report: ['--output-path', '--output-dir'] }))),
  ...each(['run', 'r'], cargoRun),
  ...each(['clippy', 'machete', 'shear'], tool({ when: ['--fix'], rewrites: 'unnamed' })),
  ...each(['fmt', 'fix', 'sort'], (call) => (call.args.includes('--check') ? undefined : call.mayRewrite())),
  ...each(['add', 'remove', 'rm'], tool({ changes: ['Cargo.toml'], mayChange: ['Cargo.lock'], unless: ['--dry-run'] })),
  ...each(['update', 'generate-lockfile'], tool({ mayChange: ['Cargo.lock'], unless: ['--dry-run'] })),
  ...each(['new', 'init'], generator),
  xtask: byTaskName({ valued: [] }),
  insta: subcommands({
    test: runsTests(tool({ when: ['--accept', '--review', '--force-update-snapshots'], rewrites: 'unnamed' })),
    ...each(['accept', 'review', 'reject'], generator),
  }),
  ...each(
    [
      'tree',
      'metadata',
      'search',
      'info',
      'version',
      'audit',
      'deny',
      'outdated',
      'fetch',
      'install',
      'uninstall',
      'expand',
      'publish',
      'udeps',
      'bloat',
      'semver-checks',
      'locate-project',
      'pkgid',
    ],
    harmless,
  ),
});

/** A first argument such as `+nightly` picks the toolchain. */
const cargo: Program = (call) => call.continueAs(cargoCommands, call.args.slice(call.args[0]?.startsWith('+') ? 1 : 0));

export const rustTools: Programs = {
  ...each(['cargo', 'cross'], withLockFile('Cargo.toml', 'Cargo.lock', cargo)),
  'wasm-pack': subcommands({ build: mayFill(['pkg/'], ['-d', '--out-dir']), test: runsTests() }),
};
