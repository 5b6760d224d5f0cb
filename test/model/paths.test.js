import { posix } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderPath, isWithin, resolvePath } from '../../src/model/paths.js';

test.each([
  ['/work', '../a/./b', '/a/b'],
  ['/work', '//usr/bin/x', '/usr/bin/x'],
  ['/private/tmp/p', '/tmp/p/a', '/private/tmp/p/a'],
  ['C:/work', 'src\\a.ts', 'C:/work/src/a.ts'],
  ['C:/work', '/d/a', 'D:/a'],
  ['C:/work', '\\a', 'C:/a'],
  ['C:/work', '/tmp/a', '/tmp/a'],
  ['C:/work', '\\\\?\\d:\\a', 'D:/a'],
  ['C:/work', '\\\\nas\\team\\a', '//nas/team/a'],
  ['C:/work', '\\\\?\\UNC\\nas\\team\\a', '//nas/team/a'],
  ['/', '\\\\wsl$\\Ubuntu\\home', '//wsl$/Ubuntu/home'],
  ['//nas/team/shop', 'src\\a.ts', '//nas/team/shop/src/a.ts'],
  ['//nas/team/shop', '//nas/team/shop/a', '//nas/team/shop/a'],
  ['//nas/team/shop', '..\\..\\..', '//nas/team'],
  ['//nas/team/shop', '/c/a', 'C:/a'],
])('in %s, %s is %s', (cwd, text, path) => {
  expect(resolvePath(cwd, text)).toBe(path);
});

test('a folder on a share has one spelling, and its case does not matter', () => {
  expect(['\\\\nas\\team\\shop\\', '//nas/team/shop'].map(folderPath)).toEqual(['//nas/team/shop', '//nas/team/shop']);
  expect(isWithin('//nas/team/shop', '//NAS/Team/shop/a')).toBe(true);
  expect(isWithin('//nas/team/shop', '//nas/team/shops')).toBe(false);
});

test('a path on Linux resolves as Node resolves it', () => {
  const text = fc
    .array(fc.constantFrom('a', '.', '..', '/', '.b', ' '), { maxLength: 8 })
    .map((parts) => parts.join(''));
  const property = fc.property(fc.constantFrom('/', '/work', '/work/.hidden'), text, (cwd, path) => {
    expect(resolvePath(cwd, path)).toBe(posix.resolve(cwd, path));
  });
  fc.assert(property, { seed: 20_261_225, numRuns: 1000 });
});
