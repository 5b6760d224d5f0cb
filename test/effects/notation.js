// A short way to write down what a command is expected to change.
import { posix } from 'node:path';
import { describe, expect, test } from 'vitest';
import { analyse } from '../../src/effects/analyse.ts';

export const PROJECT = '/home/ada/shop';

export const effectsOf = (command, setting = {}) =>
  analyse(command, { cwd: PROJECT, home: '/home/ada', ending: 'ok', earlier: new Map(), ...setting });

const SIGNS = { write: '', unknown: '', append: '+', delete: '-', mode: '%' };

/**
 * `a` is written, `+a` appended to and `-a` deleted; `%a` gets another mode.
 * `[a]` is a pattern and `a/?` an unknown file in that folder.
 * Round brackets make it merely possible, and `opaque` is anything at all.
 */
function written({ path, target, folder, kind, action, evidence }) {
  if (kind === 'opaque') return 'opaque';
  const absolute = path ?? `${folder}/?`;
  const place = `${absolute}/`.startsWith(`${PROJECT}/`) ? posix.relative(PROJECT, absolute) || '.' : absolute;
  const change = SIGNS[action] + (target === 'pattern' ? `[${place}]` : place);
  return evidence === 'possible' ? `(${change})` : change;
}

export const changesOf = (command, setting) => effectsOf(command, setting).changes.map(written).join(', ');

/** Each case is a command and its changes, in order. */
export function changes(title, cases, setting) {
  describe(title, () => {
    test.each(cases)('%j changes %j', (command, expected) => expect(changesOf(command, setting)).toBe(expected));
  });
}

export function changesNothing(title, commands) {
  describe(title, () => {
    test.each(commands)('%j changes nothing', (command) => expect(changesOf(command)).toBe(''));
  });
}

export const heredoc = (program, ...lines) => `${program} <<'END'\n${lines.join('\n')}\nEND\n`;

/** A setting in which the project holds these files. */
export function diskWith(files, { isUnchanged = true } = {}) {
  const texts = new Map(Object.entries(files).map(([name, text]) => [`${PROJECT}/${name}`, text]));
  return { readDisk: (path) => (texts.has(path) ? { text: texts.get(path), isUnchanged } : null) };
}
