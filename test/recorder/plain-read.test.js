import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPlainRead } from '../../src/recorder/before-call/plain-read.js';
import { effectsOf } from '../../src/recorder/before-call/read.js';

test.each([
  ['git status --short && grep -rn "a > b" src 2>/dev/null | head -20', true],
  ["pwd; ls -la *.js || echo 'none; $(rm a)'", true],
  ['cat a > b', false],
  ['cat a 2>/dev/null.txt', false],
  ['ls\nrm a', false],
  ['ls & rm a', false],
  ['echo "$(rm a)"', false],
  ['echo "`rm a`"', false],
  ['catalogue a', false],
  ['git difftool', false],
  ['git diff --output=a', false],
  [`git diff -"-output"=a`, false],
  ['rg --pre ./convert a', false],
])('%j is a plain read: %s', (command, expected) => {
  expect(isPlainRead(command)).toBe(expected);
});

test('the full analysis finds nothing to note in a plain read', () => {
  const programs = 'cat,cd,echo,grep,head,ls,pwd,rg,tail,wc,git diff,git log,git show,git status,rm'.split(',');
  const words = `a ~/b *.js -o -f -i -- --output --pre HEAD:a '>' "a;" 2>&1 2>/dev/null > ' " $(rm a)`.split(' ');
  const command = fc
    .tuple(fc.constantFrom(...programs), fc.array(fc.constantFrom(...words), { maxLength: 3 }))
    .map((parts) => parts.flat().join(' '));
  const line = fc
    .tuple(fc.array(command, { minLength: 1, maxLength: 3 }), fc.constantFrom('|', ' && ', ';', '||', ' & '))
    .map(([commands, between]) => commands.join(between));
  const nothing = { changes: [], assumptions: [], gitActs: [], stagesWork: false };
  const agrees = fc.property(line.filter(isPlainRead), (text) => {
    const call = { tool: 'Bash', input: { command: text }, folder: '/no/shop', project: '/no/shop' };
    expect(effectsOf(call)).toMatchObject(nothing);
  });
  fc.assert(agrees, { seed: 1, numRuns: 500 });
});
