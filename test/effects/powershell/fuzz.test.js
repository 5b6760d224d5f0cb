import fc from 'fast-check';
import { expect, test } from 'vitest';
import { effectsOf } from './notation.js';

const VALUES = String.raw`a.txt 'b' "$x\c" *.md $x $_ $null $env:TEMP 1 -1 (1..3) @() @(1,'a') @{Path='a'} {$_} (gi a)
  (gc a) (gci) [io.file] '' ~ .. C:\ \\h\s $x[0] $x.Name`.split(/\s+/);
const COMMANDS =
  `Set-Content Out-File ri cp mv ren ni mkdir gc gci gi cd pushd popd % ? select sort tee Join-Path iex icm
  Split-Path New-Object start Start-Job iwr Expand-Archive echo f git python pwsh & .`.split(/\s+/);
const PARAMETERS = '-Path -lp -Value -Recurse -Force -Filter -First -Last -Index -Tail -Name -ov -c @x'.split(' ');
const OPERATORS = '+ - * .. , -eq -lt -and -or -f -join -replace -as ??'.split(' ');
const METHODS = 'Delete MoveTo Replace Add ForEach Where Invoke Save Trim'.split(' ');
const STATICS = ['[IO.File]::WriteAllText', '[IO.File]::Move', '[IO.Path]::Combine', '[IO.StreamWriter]::new'];

const pick = (words) => fc.constantFrom(...words);
const built = (parts, build) => fc.tuple(...parts).map((chosen) => build(...chosen));

const { statement } = fc.letrec((tie) => {
  const [value, inner] = [tie('value'), tie('statement')];
  const operand = value.map((text) => (/^[a*~.C\\]/.test(text) ? `'${text}'` : text));
  const args = fc.array(fc.oneof(value, pick(PARAMETERS)), { maxLength: 3 });
  const command = built([pick(COMMANDS), args], (name, words) => [name, ...words].join(' '));
  return {
    value: fc.oneof(
      { maxDepth: 2 },
      pick(VALUES),
      inner.map((text) => `$(${text})`),
      inner.map((text) => `{${text}}`),
      built([operand, pick(OPERATORS), operand], (a, operator, b) => `(${a} ${operator} ${b})`),
      built([operand, pick(METHODS), operand], (a, name, b) => `(${a}).${name}(${b})`),
      built([pick(STATICS), fc.array(operand, { maxLength: 2 })], (name, list) => `(${name}(${list}))`),
    ),
    statement: fc.oneof(
      { maxDepth: 3 },
      command,
      pick(['break', 'continue', 'return', 'exit', 'throw', '$x++']),
      built([operand, command], (a, b) => `${a} | ${b}`),
      built([command, pick(['|', '&&', '||', '>']), command], (a, sign, b) => `${a} ${sign} ${b}`),
      built([pick(['$x =', '$x +=', '$x[0] =', '$x, $y =']), operand], (a, b) => `${a} ${b}`),
      built([inner, inner], (a, b) => `${a}; ${b}`),
      built([pick(['if', 'while']), operand, inner], (word, a, b) => `${word} (${a}) { ${b} }`),
      built([operand, inner], (a, b) => `foreach ($x in ${a}) { ${b} }`),
      built([inner, inner], (a, b) => `try { ${a} } catch { ${b} }`),
      inner.map((a) => `function f($x) { ${a} }`),
    ),
  };
});

const SIGNS = ['(', ')', '{', '}', '[', ']', '"', "'", '`', '$(', '@"\n', '\n"@', '<#', '|', '=', '::', 'switch', 'do'];
const soup = fc.array(pick([...VALUES, ...COMMANDS, ...OPERATORS, ...SIGNS])).map((words) => words.join(' '));

test('any text gives well-formed effects, and no internal error', () => {
  let followed = 0;
  const isWellFormed = (command, ending) => {
    const { changes, reads } = effectsOf(command, { ending });
    for (const { path, target, folder, kind, method, evidence } of changes) {
      expect(method).not.toBe('internal-error');
      expect(path === null).toBe(target === 'unknown');
      expect(`${folder}${path}`).toMatch(/^(?:\/|[A-Z]:)[^\uFDD0-\uFDD2]*$/);
      if (kind === 'opaque') expect(evidence).toBe('possible');
    }
    for (const { from, to } of reads) expect([from ?? 1, to ?? 1].every(Number.isInteger)).toBe(true);
    if (changes.some(({ kind }) => kind !== 'opaque')) followed++;
  };
  const text = fc.oneof({ arbitrary: statement, weight: 4 }, soup, fc.string({ unit: 'binary' }));
  fc.assert(fc.property(text, pick(['ok', 'failed', 'unfinished']), isWellFormed), { seed: 17, numRuns: 2500 });
  // Otherwise only the parser's refusals would have been tested.
  expect(followed).toBeGreaterThan(200);
});

test.each([
  ['too-long', 'a'.repeat(2 ** 20 + 1)],
  ['too-deep', '('.repeat(50_000)],
  ['too-deep', '"$('.repeat(50_000)],
  ['too-deep', `1${'+1'.repeat(50_000)}`],
  ['too-deep', 'function f { f }; f'],
  ['too-deep', "$c = 'iex $c'; iex $c"],
  ['too-much-work', 'function f($n) { if ($n -lt 14) { 1..9 | % { f ($n + 1) } } }; f 5'],
  ['too-much-work', '$a = 1, 2; foreach ($i in 1..99) { $a += $a }'],
  ['too-much-work', 'echo a;'.repeat(140_000)],
])('case %# is refused as %s', (bound, command) => {
  expect(effectsOf(command).changes.at(-1)).toMatchObject({ kind: 'opaque', method: bound });
});
