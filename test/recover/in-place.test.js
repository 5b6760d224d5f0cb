// What is worked out for `sed -i` and `perl -pi` is compared with what the real programs do.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { editedInPlace } from '../../src/contents/in-place/index.js';

const TEXTS = ['a = 1\nb = 22\n\n# note a\nlast a', 'a = 1\r\nb = 22\r\n', ''];

test.each([
  ['sed', [], 's/a/x/'],
  ['sed', [], 's|\\([ab]\\) = \\([0-9]*\\)|\\2: \\1 (&)|g'],
  ['sed', ['-E'], 's/^([a-z]+) = [[:digit:]]{2}$/\\1/'],
  ['sed', [], '/^#/d; 1i top'],
  ['sed', [], '$a end'],
  ['sed', [], '/^b/,/^#/d'],
  ['sed', [], '1,2c both'],
  ['sed', [], '/a/!s/$/;/'],
  ['sed', [], '/=/{s/ //g;s/A/z/I}'],
  ['perl', ['-p'], 's/(\\d+)$/<$1>/; s/a/A/g'],
  ['perl', ['-0p'], 's/1.+#/x/s'],
  ['perl', ['-0p'], 's/1\\nb/1, b/'],
])('%s %j %s', (program, options, script) => {
  for (const input of TEXTS) {
    const real = execFileSync(program, [...options, '-e', script], { input, encoding: 'utf8' });
    expect(editedInPlace({ program, options, script }, input)).toBe(real);
  }
});

test.each([
  'N;s/\\n//',
  's/a\\|ab/x/',
  's/\\(a*\\)*b/x/',
  'w other',
  's/a/\\U&/',
  's/a/b/2',
  's/[/]/x/',
  's/a/b',
  's/a/b/w f',
  '1, 2d',
  '/a/Id',
  '1!!d',
  'd d',
  '1{d',
  'd}',
  'y/a/b/',
])('gives up on sed %s', (script) => {
  expect(editedInPlace({ program: 'sed', options: [], script }, 'aab\n')).toBeNull();
});

test.each(['s/a/b/\ns/b/c/', 's/a/b/e', '1s/a/b/', 'y/a/b/'])('gives up on perl %j', (script) => {
  expect(editedInPlace({ program: 'perl', options: ['-p'], script }, 'aab\n')).toBeNull();
});
