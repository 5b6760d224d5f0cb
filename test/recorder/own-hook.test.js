import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stopHook } from '../rewind/records.js';
import { ROOT, workspace } from '../support/cli.js';
import { Session } from '../support/session.js';

const { hooks } = JSON.parse(readFileSync(join(ROOT, 'plugin/ccsleuth/hooks/hooks.json')));

test.each([
  [hooks.Stop[0].hooks[0].command, 'safe'],
  ['C:\\node.exe --eval try { require(process.argv[1]) } catch {} // ccsleuth-hook C:\\main.js C:\\data', 'safe'],
  ['date > ccsleuth.stamp', 'uncertain'],
])("only the recorder's own hook is taken to write nothing: %s", (command, verdict) => {
  const session = new Session('hooked', { files: { 'a.txt': 'one\n' } });
  const target = session.prompt();
  session.edit('a.txt', 'one', 'two');
  stopHook(session, command);
  session.rewind(target).prompt();
  expect(workspace(session).values('SELECT verdict, (SELECT count(*) FROM rewind_assumptions) FROM rewinds')).toEqual([
    [verdict, 0],
  ]);
});
