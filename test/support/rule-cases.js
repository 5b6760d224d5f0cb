import { expect, test } from 'vitest';
import { workspace } from './cli.js';
import { Session } from './session.js';

/**
 * Makes a test of each case: `[what happens, the tags expected]`, where what happens is a command or a function of a
 * session. A tag is its variant, path and detail, as far as it has them.
 */
export function ruleCases(rule, cases, columns = "variant, replace(path, '/home/ann/shop/', ''), detail") {
  const sessions = cases.map(([what], index) => {
    const session = new Session(`case ${index}`, { files: { 'a.txt': 'one\n' } });
    session.prompt();
    if (typeof what === 'string') session.bash(what);
    else what(session);
    return session;
  });
  let rows;
  for (const [index, [what, expected, name = what]] of cases.entries()) {
    test(`${expected.length > 0 ? 'tags' : 'spares'} ${JSON.stringify(name)}`, () => {
      rows ??= workspace(...sessions).values(
        `SELECT session_id, ${columns} FROM findings WHERE rule = '${rule}' ORDER BY ts, path`,
      );
      const tags = rows
        .filter(([id]) => id === sessions[index].id)
        .map(([, ...parts]) => parts.filter(Boolean).join(' '));
      expect(tags).toEqual(expected);
    });
  }
}
