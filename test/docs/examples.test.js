// Every example in the manual and in --help is run, in a home whose history is the samples.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { RECORD_PLACES } from '../../src/sources/transcripts/find.js';
import { ENV, MAIN, ROOT, run, tempDir } from '../support/cli.js';
import { DATA_FOLDER } from '../support/home.js';
import { ALL_COMMANDS, PAGES, read } from '../support/manual.js';
import { put } from '../support/session.js';

/** Another program, a pipe, a redirect, or a command that asks a question. The rest run in-process, which is quicker. */
const needsProcess = (line) =>
  /^(?!ccsleuth\b)|[|<>;&]|\b(?:forget|recorder)\b|--apply/.test(line.replace(/"[^"]*"|'[^']*'/g, ''));

function newHome() {
  const HOME = tempDir();
  const samples = join(ROOT, 'samples');
  mkdirSync(join(HOME, '.claude'));
  for (const name of RECORD_PLACES) symlinkSync(join(samples, name), join(HOME, '.claude', name));
  // Some examples change the settings, so those are a copy.
  cpSync(join(samples, 'settings.json'), join(HOME, '.claude/settings.json'));
  symlinkSync(samples, join(HOME, 'evidence'));
  return HOME;
}

// The samples are read once, and each shell starts with a copy of the databases.
const firstHome = newHome();
for (const args of [['ingest'], ['ingest', '--demo']]) run(args, { env: { HOME: firstHome } });

function newShell() {
  const HOME = newHome();
  cpSync(join(firstHome, DATA_FOLDER), join(HOME, DATA_FOLDER), { recursive: true });
  put(join(HOME, 'question.sql'), 'SELECT count(*) FROM turns');
  put(join(HOME, 'script.sh'), 'rm old.txt');
  chmodSync(put(join(HOME, 'bin/ccsleuth'), `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`), 0o755);
  const env = { ...ENV, HOME, PATH: join(HOME, 'bin') + delimiter + ENV.PATH };
  const bash = (script) =>
    spawnSync('bash', ['-o', 'pipefail', '-c', script], { cwd: HOME, env, encoding: 'utf8', input: 'y\n' });
  const wordsOf = (line) => bash(`printf '%s\\0' ${line}`).stdout.split('\0').slice(1, -1);
  return (line) => {
    const { status, stdout, stderr } = needsProcess(line) ? bash(line) : run(wordsOf(line), { env, cwd: HOME });
    expect(line.includes('--check') ? [0, 3] : [0], `${line}\n${stderr}`).toContain(status);
    return stdout;
  };
}

const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(([, body]) => body);

test.each(PAGES.filter((page) => blocksOf(page, 'sh').length > 0))('the commands in %s run', (page) => {
  const shell = newShell();
  for (const block of blocksOf(page, 'sh')) for (const line of block.trim().split('\n')) shell(line);
});

test.each(PAGES.flatMap((page) => blocksOf(page, 'console').map((block) => [page, block])))(
  'the output in %s is real',
  (_, block) => {
    const [command, ...shown] = block.split('\n');
    const output = newShell()(command.replace('$ ', ''));
    for (const part of shown.join('\n').split(/^…\n/m)) expect(output).toContain(part);
  },
);

test.each(ALL_COMMANDS)('the examples in "$name --help" run', ({ name, examples }) => {
  const help = run([name, '--help'].filter(Boolean)).stdout;
  expect(examples.length).toBeGreaterThan(1);
  expect(help.split('\n').filter((line) => line.length > 80)).toEqual([]);
  const shell = newShell();
  for (const example of examples) {
    expect(help).toContain(`ccsleuth ${example}`.trim());
    shell(`ccsleuth ${example}`);
  }
});
