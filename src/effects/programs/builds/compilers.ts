// Compilers and build systems for C, C++, the JVM, .NET, Swift and other compiled languages.
import { posix } from 'node:path';
import type { Program, Programs } from '../../shell/call.js';
import { each } from '../../shell/tables.js';
import { purposeOfTask } from '../../tasks/purpose.js';
import { jvmBuild } from '../tasks.js';
import {
  fills,
  formatsUnless,
  generator,
  harmless,
  mayFill,
  opaque,
  runsTests,
  subcommands,
  tool,
  unknownProgram,
  writesLastWord,
} from '../tools.js';
import { wrapper } from '../wrappers.js';

const C_SOURCE = /\.(?:c|cc|cpp|cxx|m|mm|s)$/i;

const compileC: Program = (call) => {
  const options = call.options({
    valued: ['-o', '-MF', '-I', '-L', '-D', '-x', '-include', '-isystem'],
    wholeWords: true,
  });
  const write = (path: string): void => call.change(path, { kind: 'tooling', creates: true });
  const output = options.value('-o');
  if (options.has('-fsyntax-only') || options.operands.length === 0 || output === '-') return;
  for (const path of options.values('-MF')) write(path);
  if (output !== undefined) write(output);
  else if (options.has('-c', '-S')) {
    const ending = options.has('-S') ? '.s' : '.o';
    for (const source of options.operands) write(posix.basename(source).replace(C_SOURCE, '') + ending);
  } else if (!options.has('-E', '-M', '-MM')) write('a.out');
};

const cmake: Program = (call) => {
  const [first, ...rest] = call.args;
  // `cmake -E` is a set of file commands.
  if (first === '-E') return call.opaque();
  if (first === '--install') return call.mayRewrite();
  const target = call.options({ valued: ['-t', '--target'] }).value('-t', '--target');
  if (target && purposeOfTask(target, rest) === 'format') call.mayRewrite();
  if (call.options({ wholeWords: true }).has('--preset')) return mayFill(['build/'])(call);
  return tool({ mayChange: ['build/'], output: ['-B', '--build'], valued: ['-S', '-D', '-G'] })(call);
};

/** The iOS simulator keeps its own files, apart from a screenshot or a video. */
const simctl: Program = (call) => (call.args[0] === 'io' ? writesLastWord(call) : undefined);

const fillsDotnetOutput = tool({ fills: ['obj/'], report: ['-o', '--output'] });

export const compilers: Programs = {
  ...each(['cc', 'gcc', 'g++', 'c++', 'clang', 'clang++', 'nvcc', 'gfortran'], compileC),
  ...each(
    ['rustc', 'swiftc', 'ghc'],
    tool({
      output: ['-o'],
      outputIsFile: true,
      unless: ['-V', '-vV', '-typecheck', '-parse', '--print', '--explain'],
      rewrites: 'unnamed',
      wholeWords: true,
    }),
  ),
  cmake,
  ...each(['ninja', 'meson'], mayFill(['build/'])),
  ...each(
    ['bazel', 'bazelisk', 'buck2'],
    subcommands({ ...each(['build', 'query', 'cquery', 'aquery', 'info', 'clean'], harmless), test: runsTests() }),
  ),

  ...each(['javac', 'kotlinc'], tool({ output: ['-d'], unless: ['-version'], rewrites: 'unnamed', wholeWords: true })),
  java: (call) => (call.args[0] === '-version' ? undefined : opaque(call)),
  ...each(['javap', 'jps', 'jstack', 'jdeps'], harmless),
  ...each(
    ['gradle', 'gradlew'],
    jvmBuild('build/', ['-x', '-p', '--tests', '--console', '--configuration', '--dependency', '--warning-mode']),
  ),
  ...each(['mvn', 'mvnw', 'mvnd', 'sbt'], jvmBuild('target/', ['-pl', '-f', '-P', '-T', '-s', '-rf'])),

  dotnet: subcommands(
    {
      ...each(['build', 'restore', 'clean', 'publish', 'pack', 'msbuild'], fillsDotnetOutput),
      test: runsTests(fillsDotnetOutput),
      format: tool({ unless: ['--verify-no-changes'], rewrites: 'unnamed' }),
      ...each(['new', 'add', 'remove'], generator),
      ...each(['list', 'nuget'], harmless),
    },
    { otherwise: (call) => (call.words[1]?.startsWith('--') ? undefined : unknownProgram(call)) },
  ),
  msbuild: fills(['obj/']),

  swift: subcommands({
    build: fills(['.build/']),
    test: runsTests(fills(['.build/'])),
    format: tool({ when: ['-i', '--in-place'], rewrites: 'unnamed' }),
    package: subcommands({
      ...each(['resolve', 'update'], tool({ fills: ['.build/'], mayChange: ['Package.resolved'] })),
      ...each(['clean', 'reset', 'describe', 'dump-package', 'show-dependencies'], harmless),
    }),
  }),
  xcodebuild: tool({
    report: ['-derivedDataPath', '-resultBundlePath', '-archivePath', '-exportPath'],
    wholeWords: true,
  }),
  xcrun: subcommands({ simctl }, { valued: ['--sdk', '-sdk'], otherwise: wrapper() }),
  ...each(['xcodegen', 'tuist'], generator),
  pod: subcommands(each(['install', 'update'], tool({ mayChange: ['Pods/', 'Podfile.lock'] }))),
  ...each(['xcbeautify', 'xcpretty', 'xcode-select'], harmless),
  codesign: tool({ when: ['-s', '--sign', '--remove-signature'], rewrites: 'unnamed' }),

  zig: subcommands({
    build: fills(['.zig-cache/', 'zig-out/']),
    test: runsTests(fills(['.zig-cache/'])),
    fmt: formatsUnless(['--check']),
    ...each(['version', 'env', 'ast-check'], harmless),
  }),
  ...each(
    ['dart', 'flutter'],
    subcommands({
      test: runsTests(tool({ when: ['--update-goldens'], rewrites: 'unnamed' })),
      ...each(['analyze', 'doctor', 'devices', 'emulators'], harmless),
      ...each(['build', 'clean'], fills(['build/'])),
      format: formatsUnless(['-o', '--output'], ['-l', '--line-length']),
      fix: tool({ when: ['--apply'], rewrites: 'unnamed' }),
      ...each(['create', 'gen-l10n'], generator),
      pub: subcommands({
        ...each(['get', 'upgrade'], tool({ mayChange: ['pubspec.lock'] })),
        ...each(['add', 'remove'], tool({ changes: ['pubspec.yaml', 'pubspec.lock'] })),
        ...each(['deps', 'outdated'], harmless),
      }),
    }),
  ),
  cabal: subcommands({ build: fills(['dist-newstyle/']), test: runsTests() }),
  stack: subcommands({ build: fills(['.stack-work/']), test: runsTests() }),
  dune: subcommands({
    ...each(['build', 'test', 'runtest'], tool({ when: ['--auto-promote'], rewrites: 'unnamed' })),
    ...each(['fmt', 'promote'], generator),
  }),
};
