import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { baseOf, matcherOf, textMatcherOf } from '../../src/model/pattern.ts';

test.each([
  ['/p/src', '/p/src/a/b.c', true],
  ['/p/src', '/p/src2/b.c', false],
  ['/p/*.c', '/p/.a.c', true],
  ['/p/*.c', '/p/lib/a.c', false],
  ['/p/l*', '/p/lib/a.c', true],
  ['/*.c', '/a.c', true],
  ['/p/**/*.c', '/p/a.c', true],
  ['/p/**/*.c', '/p/x/y/a.c', true],
  ['/p/**/a.c', '/p/x/ba.c', false],
  ['/p/**', '/p/x/y', true],
  ['/p/**/*.{js,ts}', '/p/x/a.ts', true],
  ['/p/**/*.{js,ts}', '/p/x/a.css', false],
  ['/p/a?[0-4].c', '/p/ab3.c', true],
  ['/p/a[!0-4].c', '/p/a3.c', false],
  ['/p/app/[id]', '/p/app/[id]/page.tsx', true],
  ['/p/app/(shop)/*.tsx', '/p/app/(shop)/page.tsx', true],
  ['/p/!(keep|*.md)', '/p/keep', false],
  ['/p/!(keep|*.md)', '/p/a.c', true],
  ['/p/+(ab).c', '/p/abab.c', true],
  ['C:/p/*.c', 'C:/p/a.c', true],
])('%s against %s is %s', (pattern, path, matches) => expect(matcherOf(pattern)(path)).toBe(matches));

test('the base is the folder before the first wildcard', () => {
  expect(['/p/a/*.c', '/p/a', '/*'].map(baseOf)).toEqual(['/p/a', '/p/a', '/']);
});

test.each(['*a', '**/a', '+(a|aa)', '*(*a)', '{a,a*}', '!(b)a'])(
  '%s, repeated, ends with the right answer',
  (piece) => {
    const name = piece === '**/a' ? 'a/'.repeat(60) : 'a'.repeat(60);
    const matches = matcherOf(`/p/${piece.repeat(12)}${piece === '**/a' ? '/' : ''}*b`);
    expect([matches(`/p/${name}a`), matches(`/p/${name}b`)]).toEqual([false, true]);
  },
);

test('a text matches where it does for Bash', () => {
  const joined = (pieces, maxLength) => fc.array(fc.constantFrom(...pieces), { maxLength }).map((all) => all.join(''));
  const pattern = joined(['a', 'b', '*', '?', '[ab]', '[!a]', '@(a|bb)', '+(ab)'], 5).map((text) => `a${text}`);
  const cases = fc.sample(fc.tuple(pattern, joined(['a', 'a', 'b', 'c'], 5)), { seed: 3, numRuns: 600 });
  const input = cases.map(([glob, text]) => `[[ "a${text}" == ${glob} ]] && echo true || echo false`).join('\n');
  const answers = spawnSync('bash', ['-O', 'extglob'], { input, encoding: 'utf8' }).stdout.trim().split('\n');
  expect(cases.map(([glob, text]) => `${glob} a${text} ${textMatcherOf(glob)(`a${text}`)}`)).toEqual(
    cases.map(([glob, text], at) => `${glob} a${text} ${answers[at]}`),
  );
});
