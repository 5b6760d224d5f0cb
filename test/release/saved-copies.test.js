// What `recover --apply` of 0.1.0 saved when it changed a.txt, brought back gone.txt, put a file in the place of a
// link, and removed a binary program.
import { existsSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Machine } from '../recorder/support.js';
import { put } from '../support/session.js';
import { unpackHome } from './stored-home.js';

const UNDO = ['recover', '--undo', '2026-12-31-fm9lx6', '--yes'];

function upgraded() {
  const machine = new Machine();
  unpackHome('0.1.0/saved-copies.json', machine.home);
  return { machine, at: (name) => join(machine.project, name) };
}

test('--undo puts every kind of file back', () => {
  const { machine, at } = upgraded();
  machine.text(...UNDO);
  expect(readFileSync(at('a.txt'), 'utf8')).toBe('two\n');
  expect(existsSync(at('gone.txt'))).toBe(false);
  expect(readlinkSync(at('link'))).toBe('a.txt');
  expect([...readFileSync(at('out/tool.bin'))]).toEqual([255, 0, 1]);
  expect(statSync(at('out/tool.bin')).mode & 0o777).toBe(0o750);
});

test('--undo leaves a file that has changed since', () => {
  const { machine, at } = upgraded();
  put(at('a.txt'), 'mine\n');
  expect(machine.attempt(...UNDO).stderr).toMatch(/a\.txt.*changed since/s);
  expect([readFileSync(at('a.txt'), 'utf8'), readlinkSync(at('link'))]).toEqual(['mine\n', 'a.txt']);
});
