// TypeScript, bundlers, and the frameworks and site generators of the web.
import { posix } from 'node:path';
import type { Call, Program, Programs } from '../../shell/call.js';
import { each } from '../../shell/tables.js';
import { fieldOf, parseJson } from '../../tasks/json.js';
import { fills, generator, harmless, mayFill, runsTests, serves, subcommands, tool, writesLastWord } from '../tools.js';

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

/** A development server keeps what it builds in memory or in a cache. */
const bundler = (output: string): Program =>
  subcommands(
    {
      build: fills([output], ['--outDir', '--out-dir', '--dist-dir', '--output-path']),
      ...each(['add', 'init', 'create', 'generate', 'g', 'new', 'update'], generator),
      ...each(['dev', 'serve', 'preview', 'check', 'sync', 'info', 'typecheck', 'prepare'], harmless),
      test: runsTests(),
      lint: tool({ when: ['--fix'], rewrites: 'unnamed' }),
    },
    { valued: ['-c', '-m', '--config', '--mode', '--port', '--host'] },
  );

export const webTools: Programs = {
  ...each(['tsc', 'tsgo', 'vue-tsc'], tsc),
  vite: (call) =>
    call.args[0]?.startsWith('-') === false || call.args.includes('build') ? bundler('dist/')(call) : undefined,
  ...each(['astro', 'parcel', 'ng', 'electron-vite', 'rsbuild', 'wxt'], bundler('dist/')),
  ...each(['nuxt', 'nuxi'], bundler('.nuxt/')),
  ...each(['react-scripts', 'remix', 'react-router', 'docusaurus', 'svelte-kit'], bundler('build/')),
  ...each(
    ['tsup', 'tsdown', 'unbuild', 'rollup', 'rolldown', 'webpack'],
    mayFill(['dist/'], ['--out-dir', '--outDir', '--file', '--dir', '--output-path']),
  ),
  esbuild: tool({ output: ['--outfile', '--outdir'] }),
  ...each(['tailwindcss', 'postcss', 'terser'], tool({ output: ['-o', '--output'] })),
  next: subcommands({
    ...each(['build', 'dev', 'start', 'typegen'], fills(['.next/'])),
    lint: tool({ when: ['--fix'], rewrites: 'unnamed' }),
    info: harmless,
  }),
  storybook: subcommands({ dev: harmless, build: mayFill(['storybook-static/'], ['-o', '--output-dir']) }),
  ...each(['serve', 'http-server', 'live-server', 'wait-on', 'kill-port'], harmless),
  mkdocs: subcommands({ build: mayFill(['site/'], ['-d', '--site-dir']), serve: harmless }),
  'sphinx-build': writesLastWord,
  expo: subcommands({ start: serves, ...each(['install', 'prebuild'], generator) }),
  jekyll: subcommands(each(['build', 'serve'], fills(['_site/']))),
  hugo: subcommands(
    { new: generator, ...each(['version', 'env', 'config', 'list'], harmless) },
    { otherwise: mayFill(['public/'], ['-d', '--destination']) },
  ),
  changeset: subcommands({ ...each(['add', 'version', 'init'], generator), status: harmless }),
  ...each(['shadcn', 'graphql-codegen', 'openapi-generator'], generator),
  'openapi-typescript': tool({ output: ['-o', '--output'] }),
};
