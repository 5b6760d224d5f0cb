// Compilers and build tools. Their usual output folder is named, so that it can be told from source files.

import { posix } from 'node:path';
import type { Call, Program, Programs } from '../call.js';
import { each } from '../tables.js';
import { judgeProgramByName } from '../tasks/follow.js';
import { fieldOf, parseJson } from '../tasks/json.js';
import { shown } from '../text.js';
import { jvmBuild } from './tasks.js';
import { formatsUnless, generator, harmless, opaque, runsTests, subcommands, tool } from './tools.js';

const fills = (folders: string[], output: string[] = []): Program => tool({ fills: folders, output });
const mayFill = (folders: string[], output: string[] = []): Program => tool({ mayChange: folders, output });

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
  judgeProgramByName(call, program, args);
};

const cargoRun: Program = (call) => {
  const options = call.options({ valued: ['-p', '--package', '--bin', '--example', '--features'] });
  judgeProgramByName(call, options.value('--bin', '--example') ?? 'cargo run', options.operands);
};

const go = subcommands(
  {
    ...each(['vet', 'list', 'doc', 'env', 'version', 'install', 'clean'], harmless),
    test: runsTests(
      tool({
        wholeWords: true,
        when: ['-update', '--update', '-golden', '-update-golden', '-update-snapshots'],
        rewrites: 'unnamed',
        report: ['-coverprofile', '-cpuprofile', '-memprofile', '-o'],
      }),
    ),
    run: goRun,
    build: goBuild,
    ...each(['fmt', 'fix'], formatsUnless(['-n'])),
    generate: generator,
    get: tool({ mayChange: GO_MODULE }),
    mod: subcommands({
      ...each(
        ['tidy', 'edit', 'init'],
        tool({ mayChange: GO_MODULE, unless: ['-diff', '-json', '-print'], wholeWords: true }),
      ),
      vendor: mayFill(['vendor/']),
      ...each(['download', 'graph', 'verify', 'why'], harmless),
    }),
    tool: subcommands({ ...each(['cover', 'pprof', 'nm', 'objdump'], tool({ wholeWords: true, report: ['-o'] })) }),
  },
  { folder: ['-C'] },
);

const cargoCommands = subcommands({
  ...each(['build', 'b', 'doc', 'clean'], fills(['target/'])),
  ...each(['check', 'c'], harmless),
  ...each(['test', 't', 'bench', 'nextest', 'llvm-cov'], runsTests()),
  run: cargoRun,
  clippy: tool({ when: ['--fix'], rewrites: 'unnamed' }),
  ...each(['fmt', 'fix'], (call) => (call.args.includes('--check') ? undefined : call.mayRewrite())),
  ...each(['add', 'remove', 'rm'], tool({ changes: ['Cargo.toml'], mayChange: ['Cargo.lock'], unless: ['--dry-run'] })),
  ...each(['update', 'generate-lockfile'], tool({ mayChange: ['Cargo.lock'], unless: ['--dry-run'] })),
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
      'expand',
      'publish',
    ],
    harmless,
  ),
});

/** A first argument such as `+nightly` picks the toolchain. */
const cargo: Program = (call) => call.continueAs(cargoCommands, call.args.slice(call.args[0]?.startsWith('+') ? 1 : 0));

const mix = subcommands({
  ...each(['compile', 'deps.compile', 'clean', 'release'], fills(['_build/'])),
  format: formatsUnless(['--check-formatted', '--dry-run'], ['--dot-formatter']),
  ...each(['deps.get', 'deps.update', 'deps.unlock', 'deps.clean'], mayFill(['deps/', 'mix.lock'])),
  ...each(
    [
      'ash.codegen',
      'ecto.gen.migration',
      'phx.gen.live',
      'phx.gen.html',
      'phx.gen.json',
      'phx.gen.schema',
      'gettext.extract',
    ],
    generator,
  ),
  ...each(
    [
      'test',
      'dialyzer',
      'credo',
      'help',
      'deps',
      'deps.tree',
      'xref',
      'sobelow',
      'phx.routes',
      'phx.server',
      'hex.info',
      'hex.outdated',
      'hex.audit',
    ],
    harmless,
  ),
  ...each(
    ['ecto.create', 'ecto.drop', 'ecto.migrate', 'ecto.migrations', 'ecto.rollback', 'local.hex', 'local.rebar'],
    harmless,
  ),
});

const tsc: Program = (call) => {
  const options = call.options({ valued: ['--outDir', '--outFile', '-p', '--project'], wholeWords: true });
  if (options.has('--noEmit', '--showConfig', '--listFilesOnly', '--dry', '-v')) return;
  if (options.has('--init')) return call.change('tsconfig.json', { kind: 'tooling', creates: true });
  if (options.has('--outDir', '--outFile')) return tool({ output: ['--outDir', '--outFile'], wholeWords: true })(call);
  if (options.operands.length > 0 || !followTsconfig(call, options.value('-p', '--project') ?? '.')) call.mayRewrite();
};

/** Whether the settings say where the output goes. */
function followTsconfig(call: Call, project: string): boolean {
  const path = call.shell.resolve(project.endsWith('.json') ? project : `${project}/tsconfig.json`);
  const file = call.trace.disk.read(path);
  if (!file?.isUnchanged) return false;
  const settings = parseJson(file.text);
  const folder = fieldOf(settings, 'outDir');
  if (fieldOf(settings, 'noEmit') === true) return true;
  if (typeof folder !== 'string') return false;
  call.change(call.shellIn(posix.dirname(path)).resolve(folder), { kind: 'tooling', isFolder: true, isPossible: true });
  return true;
}

/** Converters name their output last: a file, or else stdout or a mere report. */
const writesLast: Program = (call) => {
  const output = call.args.at(-1) ?? '-';
  if (call.args[0] === 'mogrify') call.mayRewrite();
  else if (call.args[0] !== 'identify' && call.args.at(-2) !== '-i' && !/^-|:-?$/.test(output))
    call.change(output, { kind: 'tooling', creates: true });
};

const djangoLike = subcommands({
  ...each(
    [
      'test',
      'check',
      'routes',
      'runserver',
      'server',
      'showmigrations',
      'sqlmigrate',
      'diffsettings',
      'about',
      'stats',
    ],
    harmless,
  ),
  ...each(['makemigrations', 'startapp', 'generate', 'g', 'destroy'], generator),
});

export const builds: Programs = {
  go,
  cargo,
  mix,
  ...each(['tsc', 'tsgo', 'vue-tsc'], tsc),
  ...each(
    ['cc', 'gcc', 'g++', 'c++', 'clang', 'clang++', 'rustc', 'swiftc'],
    tool({
      output: ['-o'],
      outputIsFile: true,
      unless: ['-fsyntax-only', '-E', '-v'],
      rewrites: 'unnamed',
      wholeWords: true,
    }),
  ),
  javac: tool({ output: ['-d'], rewrites: 'unnamed', wholeWords: true }),
  cmake: tool({ mayChange: ['build/'], output: ['-B', '--build'], valued: ['-S', '-D', '-G'] }),
  ...each(['ninja', 'meson'], mayFill(['build/'])),
  ...each(['gradle', 'gradlew'], jvmBuild('build/', ['-x', '-p', '--tests'])),
  ...each(['mvn', 'mvnw', 'sbt'], jvmBuild('target/', ['-pl', '-f', '-P', '-T'])),
  dotnet: subcommands({
    ...each(['build', 'test', 'restore', 'clean', 'publish', 'pack'], fills(['obj/'])),
    format: tool({ unless: ['--verify-no-changes'], rewrites: 'unnamed' }),
    list: harmless,
  }),
  swift: subcommands({ ...each(['build', 'test'], fills(['.build/'])) }),
  xcodebuild: mayFill(['build/'], ['-derivedDataPath']),
  zig: subcommands({
    ...each(['build', 'test'], fills(['.zig-cache/'])),
    fmt: formatsUnless(['--check']),
    ...each(['version', 'env'], harmless),
  }),
  ...each(
    ['dart', 'flutter'],
    subcommands({
      ...each(['test', 'analyze', 'doctor', 'devices'], harmless),
      build: mayFill(['build/']),
      format: formatsUnless(['-o', '--output'], ['-l', '--line-length']),
    }),
  ),
  ...each(['bazel', 'bazelisk'], subcommands({ ...each(['build', 'test', 'query', 'cquery', 'info'], harmless) })),
  ...each(
    ['vite', 'astro', 'tsup', 'tsdown', 'rollup', 'webpack', 'parcel'],
    subcommands({ ...each(['add', 'init', 'create'], generator) }, { otherwise: mayFill(['dist/']) }),
  ),
  esbuild: tool({ output: ['--outfile', '--outdir'] }),
  next: subcommands({
    ...each(['build', 'dev', 'start'], fills(['.next/'])),
    lint: tool({ when: ['--fix'], rewrites: 'unnamed' }),
    info: harmless,
  }),
  mkdocs: subcommands({ build: mayFill(['site/'], ['-d', '--site-dir']), serve: harmless }),
  ...each(
    ['terraform', 'tofu'],
    subcommands({
      fmt: tool({ rewrites: 'operands', unless: ['-check'], wholeWords: true }),
      plan: tool({ report: ['-out'], wholeWords: true }),
      init: mayFill(['.terraform/', '.terraform.lock.hcl']),
      ...each(['validate', 'show', 'output', 'version', 'providers', 'graph'], harmless),
    }),
  ),
  prisma: subcommands({
    generate: fills(['node_modules/']),
    ...each(['validate', 'studio'], harmless),
    ...each(['format', 'migrate', 'init'], generator),
  }),
  ...each(['rails', 'django-admin', 'manage.py'], djangoLike),
  ...each(
    [
      'create-next-app',
      'create-vite',
      'create-react-app',
      'shadcn',
      'cookiecutter',
      'protoc',
      'sqlc',
      'mockgen',
      'openapi-generator',
      'graphql-codegen',
    ],
    generator,
  ),
  ...each(['pandoc', 'dot', 'xmllint'], tool({ output: ['-o', '--output'] })),
  ...each(['convert', 'magick', 'ffmpeg'], writesLast),
  pdftotext: (call) => (call.args.at(-1)?.endsWith('.pdf') ? call.mayRewrite() : writesLast(call)),
  java: (call) => (call.args[0] === '-version' ? undefined : opaque(call)),
};
