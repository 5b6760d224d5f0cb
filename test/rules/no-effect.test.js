import { beforeAll, expect, test } from 'vitest';
import { noEffect } from '../../src/analysis/rules/no-effect.js';
import { LiveSession, Machine } from '../recorder/support.js';
import { ruleCases } from '../support/rule-cases.js';

/** Each has the command, the tags expected, and what the command really does. */
const CASES = [
  [noEffect.example.wrong, ['sed app.conf'], 'touch app.conf'],
  [noEffect.example.right, [], 'echo port=9090 > app.conf'],
  ["sed -i 's/a/b/' a.txt && sed -i 's/x/y/' b.txt", ['sed b.txt'], 'echo b > a.txt'],
  [`python3 -c "s = open('b.txt').read(); open('b.txt', 'w').write(s.replace('x', 'y'))"`, ['script b.txt'], 'true'],
  ["sed -i 's/b/c/' *.txt", [], 'echo c > a.txt'],
  ["cp a.txt /tmp/a; sed -i 's/c/d/' a.txt; cat a.txt; cp /tmp/a a.txt", [], 'true'],
  ["sed -i 's/a/b/' /etc/hosts", ['sed /etc/hosts'], 'true'],
];

let tags;
beforeAll(() => {
  const machine = new Machine({ 'app.conf': 'port=8080\n', 'a.txt': 'a\n', 'b.txt': 'b\n' });
  const live = new LiveSession(machine);
  let calls;
  live.turn('Edit', () => {
    calls = CASES.map(([command, , really]) => live.bash(command, { really }));
  });
  const rows = machine.rows("SELECT call_id, variant, path FROM findings WHERE rule = 'no-effect'");
  tags = calls.map((id) => rows.filter((row) => row.startsWith(id)).map((row) => row.slice(id.length + 1)));
});

test.for(CASES.map(([command, expected], index) => ({ command, expected, index })))(
  'with the recorder, $command gives $expected',
  ({ expected, index }) => expect(tags[index]).toEqual(expected),
);

ruleCases('no-effect', [[noEffect.example.wrong, [], 'any edit without the recorder']]);
