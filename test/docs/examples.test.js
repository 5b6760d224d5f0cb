// Every example in the manual and in --help is run, in a home whose history is a copy of the samples.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { ENV, MAIN, ROOT, run, tempDir } from '../support/cli.js';
import { ALL_COMMANDS, PAGES, read } from '../support/manual.js';
import { put } from '../support/session.js';

function newShell() {
  const HOME = tempDir();
  for (const folder of ['.claude', 'evidence']) cpSync(join(ROOT, 'samples'), join(HOME, folder), { recursive: true });
  put(join(HOME, 'question.sql'), 'SELECT count(*) FROM turns');
  put(join(HOME, 'script.sh'), 'rm old.txt');
  chmodSync(put(join(HOME, 'bin/ccsleuth'), `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`), 0o755);
  const env = { ...ENV, HOME, PATH: join(HOME, 'bin') + delimiter + ENV.PATH };
  return (line) => {
    const { status, stdout, stderr } = spawnSync('bash', ['-o', 'pipefail', '-c', line], {
      cwd: HOME,
      env,
      encoding: 'utf8',
      input: 'y\n',
    });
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
