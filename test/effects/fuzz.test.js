import fc from 'fast-check';
import { parse } from 'unbash';
import { expect, test } from 'vitest';
import { effectsOf } from './notation.js';

const SHELL_WORDS =
  `sed -i -n -e -c -p1 -- - awk perl git checkout stash apply cp mv rm -r tee cat head tail find -exec {} + xargs
  tar patch ed npm run uv make curl -o cd read eval bash source printf python3 node a lib/ .. ~ *.c {a,b} {1..3} $x "$@" $(pwd)
  \${x%/*} \${x:1} $((i++)) x=1 '' 1,5p > >> < 2>&1 | && || ; & ( ) { } if then else fi for in do done while case esac " '`.split(
    /\s+/,
  );
const SCRIPT_WORDS =
  `open( Path( require( fs. os. .join( .write_text( writeFileSync( f( ) ) ) [ ] { } "a" "w" x f = + / , : ; . *
  => def function lambda class for of in if else while return import try 0 1 \\n`.split(/\s+/);

const soup = (words) => fc.array(fc.constantFrom(...words), { maxLength: 14 }).map((chosen) => chosen.join(' '));
const script = fc
  .tuple(fc.constantFrom('python3 -c', 'node -e', 'perl -e', 'awk', 'sed'), soup(SCRIPT_WORDS))
  .map(([program, code]) => `${program} '${code.replaceAll('\\n', '\n')}'`);
const ending = fc.constantFrom('ok', 'failed', 'unfinished');

test('any text gives well-formed effects', () => {
  const isWellFormed = (command, ending) => {
    const { changes, reads } = effectsOf(command, { ending });
    for (const { path, target, folder, kind, method, evidence } of changes) {
      expect(method).not.toBe('internal-error');
      expect(path === null).toBe(target === 'unknown');
      expect(`${folder}${path}`).toMatch(/^(?:\/|[A-Z]:)[^\uFDD0-\uFDD2]*$/);
      if (kind === 'opaque') expect(evidence).toBe('possible');
    }
    for (const { from, to } of reads) expect([from ?? 1, to ?? 1].every(Number.isInteger)).toBe(true);
  };
  const text = fc.oneof(soup(SHELL_WORDS), script, fc.string({ unit: 'binary' }));
  fc.assert(fc.property(text, ending, isWellFormed), { seed: 11, numRuns: 5000 });
});

test('text that does not parse is never called harmless', () => {
  const isOpaque = (command) => {
    fc.pre(Boolean(parse(command).errors?.length));
    expect(effectsOf(command).changes.map(({ method }) => method)).toContain('unparsed');
  };
  fc.assert(fc.property(soup(SHELL_WORDS), isOpaque), { seed: 13, numRuns: 1000 });
});

test('no program of the tables throws, whatever its arguments and the output', () => {
  const modules = Object.values(import.meta.glob('../../src/effects/programs/**/*.ts', { eager: true }));
  const tables = modules.flatMap(Object.values).filter((value) => value?.constructor === Object);
  const names = tables.flatMap(Object.keys);
  expect(names.length).toBeGreaterThan(500);
  const words = ['run', 'test', 'build', 'add', '-o', '-w', '-f', '--', '-', 'a.c', 'lib/', '$x', '*.c', "''"];
  const argumentLists = fc.sample(soup(words), { seed: 17, numRuns: 12 });
  const clues = { remarks: ['wrote snapshots'], unnamedScript: 'rm a', miseTasks: ['rm b'], git: ['refused'] };
  const broken = names
    .flatMap((name) => ['', ...argumentLists].map((args) => `${name} ${args}`))
    .filter((command) => effectsOf(command, { clues }).changes.some(({ method }) => method === 'internal-error'));
  expect(broken).toEqual([]);
});

test('a fault of the analysis itself has a label of its own', () => {
  const readDisk = () => {
    throw new TypeError('broken');
  };
  expect(effectsOf('make', { readDisk }).changes).toMatchObject([{ kind: 'opaque', method: 'internal-error' }]);
});
