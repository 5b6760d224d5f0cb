// The notation of ../notation.js, for a PowerShell command in a project on Windows.
import { describe, expect, test } from 'vitest';
import { analysePowerShell } from '../../../src/effects/analyse.ts';

export const PROJECT = 'C:/Users/ada/shop';

export const effectsOf = (command, setting = {}) =>
  analysePowerShell(command, { cwd: PROJECT, home: 'C:/Users/ada', ending: 'ok', earlier: new Map(), ...setting });

const SIGNS = { write: '', unknown: '', append: '+', delete: '-', mode: '%' };

function written({ path, target, folder, kind, method, action, evidence }) {
  if (kind === 'opaque') return method === 'internal-error' ? method : 'opaque';
  const place = (path ?? `${folder}/?`).replace(`${PROJECT}/`, '');
  const change = SIGNS[action] + (target === 'pattern' ? `[${place}]` : place);
  return evidence === 'possible' ? `(${change})` : change;
}

export const changesOf = (command, setting) => effectsOf(command, setting).changes.map(written).join(', ');

/** Each line of `table` is a command, ` => ` and its changes. `⏎` is a line break in the command. */
export function changes(title, table, setting) {
  const lines = table.trim().split('\n');
  const cases = lines.map((line) => line.split(/ =>(?: |$)/).map((part) => part.trim().replaceAll('⏎', '\n')));
  describe(title, () => {
    test.each(cases)('%j changes %j', (command, expected) => expect(changesOf(command, setting)).toBe(expected));
  });
}
