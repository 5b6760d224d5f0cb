// Bundles src/ and the pure-JavaScript libraries into dist/. That keeps an install small, and Node would take a
// millisecond or two to load each of hundreds of modules. The output is flat, one folder below the package's own
// files, where src/package.ts expects to be.
import { constants, copyFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'rolldown';
import { analysisHash } from './analysis-hash.js';
import { lateLibraries } from './late-libraries.js';
import { licenceNotices } from './licences.js';
import { tableWidths } from './table-widths.js';

/** The libraries that these import come with them. */
const belongsInCore = (id) => id.endsWith('.ts') && !/(?:main|worker|hook.start)\.ts$/.test(id);

await build({
  input: { main: './src/cli/main.ts', run: './src/cli/run.ts', worker: './src/archive/ingest/worker.ts' },
  platform: 'node',
  // The first two hold native code. linkedom asks for canvas and cli-table3 for colours, and both do without.
  external: ['better-sqlite3', '@duckdb/node-api', 'canvas', '@colors/colors/safe'],
  transform: { define: { ANALYSIS_HASH: JSON.stringify(analysisHash()) } },
  plugins: [lateLibraries(), tableWidths(), licenceNotices('dist/THIRD-PARTY-LICENCES.txt')],
  output: {
    dir: 'dist',
    cleanDir: true,
    format: 'cjs',
    exports: 'named',
    strict: true,
    // Node reads a file sooner if it is all ASCII and has no comments.
    minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
    comments: false,
    // What every run loads goes in one file; the rest is split where it is imported on demand.
    codeSplitting: { groups: [{ name: 'core', tags: ['$initial'], test: belongsInCore }] },
  },
});

// `recorder install` copies the hook out of the package, so its folder shares nothing with the rest. Claude Code
// waits for it at every call, so what only some events need is split off where it is imported on demand.
await build({
  input: { main: './src/recorder/hook/start.ts', program: './src/recorder/hook/main.ts' },
  platform: 'node',
  plugins: [lateLibraries()],
  preserveEntrySignatures: 'allow-extension',
  output: {
    dir: 'dist/hook',
    // Node reads a short file, and one that is all ASCII, several times sooner.
    minify: { compress: false, mangle: false, codegen: { removeWhitespace: true, asciiOnly: true } },
    comments: false,
    format: 'cjs',
    exports: 'named',
    strict: true,
    codeSplitting: {
      groups: [
        { name: 'core', tags: ['$initial'], test: belongsInCore },
        // The readers of other languages. src/recorder/hook/start.ts loads a `late-` part when it is first used.
        { name: 'late-powershell', test: /effects.powershell.(?!host)/, includeDependenciesRecursively: false },
        { name: 'late-scripts', test: /effects.scripts./, includeDependenciesRecursively: false },
      ],
    },
  },
});

// Node starts a CommonJS program sooner than an ES module, whose imports load every lazy part of its own modules.
for (const folder of ['dist', 'dist/hook'])
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'commonjs' }));

// Code keeps its SQL in its own folder, and asks for it by name.
mkdirSync('dist/queries');
for (const file of readdirSync('src', { recursive: true })) {
  if (file.endsWith('.sql'))
    copyFileSync(join('src', file), join('dist/queries', basename(file)), constants.COPYFILE_EXCL);
}
