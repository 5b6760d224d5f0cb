import fc from 'fast-check';
import { expect, test } from 'vitest';
import { widthOf, wrap } from '../../src/output/width.js';
import { abbreviate, count, usd } from '../../src/output/words.js';

test('numbers', () => {
  expect([0, 999.6, -1234567].map(count)).toEqual(['0', '1,000', '-1,234,567']);
  expect([9999, 12_345, 999_600, 1.5e9].map(abbreviate)).toEqual(['9,999', '12.3k', '1M', '1.5B']);
  expect([1234.5, -0.004, -2].map(usd)).toEqual(['$1,234.50', '$0.00', '-$2.00']);
});

test('wrapping breaks at spaces, and inside a word only when that is too long', () => {
  expect(wrap('one two three\n\nabcdefghij k', 7)).toEqual(['one two', 'three', '', 'abcdefg', 'hij k']);
  const anyText = fc.string({ unit: fc.constantFrom(...'ab  -…語'), maxLength: 80, size: 'max' });
  fc.assert(
    fc.property(anyText, fc.integer({ min: 2, max: 20 }), (text, width) => {
      const lines = wrap(text, width);
      expect(lines.filter((line) => widthOf(line) > width)).toEqual([]);
      expect(lines.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
    }),
    { seed: 1 },
  );
});
