import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printable } from '../../src/output/cells.js';
import { paste } from '../../src/output/paste.js';
import { mask } from '../../src/output/secrets.js';

test.each([
  ['src/資料.py', 'src/資料.py'],
  [';id>z;#', "';id>z;#'"],
  ['', "''"],
  ['~/a b', "'~/a b'"],
  ["ann's", `"ann's"`],
  ["'$x", "$'\\x27$x'"],
  ['a\tb`c', "$'a\\x09b\\x60c'"],
])('%j is written as %s', (word, written) => {
  expect(paste`ls -- ${word}`).toBe(`ls -- ${written}`);
});

test('Bash gets every word back as it was, after the command has been made safe to print', () => {
  const character = fc.constantFrom(...'a \'"`$\\!;#*~=-\n\t\r\x1b\u202e\u2019é語😀');
  const words = fc.sample(fc.string({ unit: character }), { seed: 1, numRuns: 500 });
  const printed = execFileSync('bash', ['-c', printable(paste`printf -- '%s\\0' ${words}`)], { encoding: 'utf8' });
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});

test('an operand that starts with a dash does not become an option', () => {
  expect(paste`ccsleuth checkpoints ${'--out=x'} --prompt ${'p1'}`).toBe('ccsleuth checkpoints --prompt p1 -- --out=x');
  expect(paste`ccsleuth checkpoints ${'s1'} --prompt ${'-p'}`).toBe('ccsleuth checkpoints s1 --prompt -p');
  expect(paste`git diff -- ${['-a', 'b']}`).toBe('git diff -- -a b');
});

test('masking leaves an ordinary path alone, and never gives a wrong command', () => {
  const { path } = mask({ path: 'sk-learn-experiments/train.py' });
  expect(paste`git restore -p -- ${path}`).toBe('git restore -p -- sk-learn-experiments/train.py');
  const secret = mask({ path: `ghp_${'Zq7x'.repeat(9)}.txt` });
  expect(paste`git restore -p -- ${secret.path}`).toMatch(/^# .*--show-secrets/);
});
