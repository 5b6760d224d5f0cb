// Compilers and build tools. Their usual output folder is named, so that it can be told from source files.

import type { Program, Programs } from '../call.js';
import { each } from '../tables.js';
import { byTaskName } from './tasks.js';
import { formatsUnless, generator, harmless, opaque, subcommands, tool } from './tools.js';

const fills = (folders: string[], output: string[] = []): Program => tool({ mayChange: folders, output });

const GO_MODULE = ['go.mod', 'go.sum'];

/** With one main package and no `-o`, the binary lands in the working folder; with several, nothing is kept. */
const goBuild: Program = (call) => {
  const keepsNothing =
    call.args.some((word) => word.endsWith('...')) || call.args.filter((word) => word.endsWith('/')).length > 1;
  return tool({ wholeWords: true, output: ['-o'], outputIsFile: true, rewrites: keepsNothing ? undefined : 'unnamed' })(
    call,
  );
};

const go = subcommands(
  {
    ...each(['vet', 'list', 'doc', 'env', 'version', 'install', 'clean'], harmless),
    test: tool({
      wholeWords: true,
      when: ['-update', '--update', '-golden', '-update-golden', '-update-snapshots'],
      rewrites: 'unnamed',
      report: ['-coverprofile', '-cpuprofile', '-memprofile', '-o'],
    }),
    build: goBuild,
    ...each(['fmt', 'fix'], formatsUnless(['-n'])),
    generate: generator,
    get: tool({ mayChange: GO_MODULE }),
    mod: subcommands({
      ...each(
        ['tidy', 'edit', 'init'],
        tool({ mayChange: GO_MODULE, unless: ['-diff', '-json', '-print'], wholeWords: true }),
      ),
      vendor: fills(['vendor/']),
      ...each(['download', 'graph', 'verify', 'why'], harmless),
    }),
    tool: subcommands({ ...each(['cover', 'pprof', 'nm', 'objdump'], tool({ wholeWords: true, report: ['-o'] })) }),
  },
  { folder: ['-C'] },
);

const cargoCommands = subcommands({
  ...each(['build', 'b', 'doc', 'clean'], fills(['target/'])),
  ...each(['check', 'c', 'test', 't', 'bench', 'nextest', 'llvm-cov'], harmless),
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
  ...each(['deps.get', 'deps.update', 'deps.unlock', 'deps.clean'], fills(['deps/', 'mix.lock'])),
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
  const options = call.options({ valued: ['--outDir', '--outFile'], wholeWords: true });
  if (options.has('--noEmit', '--showConfig', '--listFilesOnly', '--dry', '-v')) return;
  if (options.has('--init')) return call.change('tsconfig.json', { kind: 'tooling', creates: true });
  return tool({ output: ['--outDir', '--outFile'], rewrites: 'unnamed', wholeWords: true })(call);
};

/** Converters name their output last: a file, or else stdout or a mere report. */
const writesLast: Program = (call) => {
  const output = call.args.at(-1) ?? '-';
  if (call.args[0] === 'mogrify') call.mayRewrite();
  else if (call.args[0] !== 'identify' && call.args.at(-2) !== '-i' && !/^-|:-?$/.test(output))
    call.change(output, { kind: 'tooling', creates: true });
};

const jvmBuild = (folder: string, valued: string[]): Program => byTaskName({ valued, builds: folder });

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
  ...each(['ninja', 'meson'], fills(['build/'])),
  ...each(['gradle', 'gradlew'], jvmBuild('build/', ['-x', '-p', '--tests'])),
  ...each(['mvn', 'mvnw', 'sbt'], jvmBuild('target/', ['-pl', '-f', '-P', '-T'])),
  dotnet: subcommands({
    ...each(['build', 'test', 'restore', 'clean', 'publish', 'pack'], fills(['obj/'])),
    format: tool({ unless: ['--verify-no-changes'], rewrites: 'unnamed' }),
    list: harmless,
  }),
  swift: subcommands({ ...each(['build', 'test'], fills(['.build/'])) }),
  xcodebuild: fills(['build/'], ['-derivedDataPath']),
  zig: subcommands({
    ...each(['build', 'test'], fills(['.zig-cache/'])),
    fmt: formatsUnless(['--check']),
    ...each(['version', 'env'], harmless),
  }),
  ...each(
    ['dart', 'flutter'],
    subcommands({
      ...each(['test', 'analyze', 'doctor', 'devices'], harmless),
      build: fills(['build/']),
      format: formatsUnless(['-o', '--output'], ['-l', '--line-length']),
    }),
  ),
  ...each(['bazel', 'bazelisk'], subcommands({ ...each(['build', 'test', 'query', 'cquery', 'info'], harmless) })),
  ...each(
    ['vite', 'astro', 'tsup', 'tsdown', 'rollup', 'webpack', 'parcel'],
    subcommands({ ...each(['add', 'init', 'create'], generator) }, { otherwise: fills(['dist/']) }),
  ),
  esbuild: tool({ output: ['--outfile', '--outdir'] }),
  next: subcommands({
    ...each(['build', 'dev', 'start'], fills(['.next/'])),
    lint: tool({ when: ['--fix'], rewrites: 'unnamed' }),
    info: harmless,
  }),
  mkdocs: subcommands({ build: fills(['site/'], ['-d', '--site-dir']), serve: harmless }),
  ...each(
    ['terraform', 'tofu'],
    subcommands({
      fmt: tool({ rewrites: 'operands', unless: ['-check'], wholeWords: true }),
      plan: tool({ report: ['-out'], wholeWords: true }),
      init: fills(['.terraform/', '.terraform.lock.hcl']),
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
