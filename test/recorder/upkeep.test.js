// The store holds secrets, so what is old must really be gone.
import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonl, put } from '../support/session.js';
import { Machine } from './support.js';

const daysAgo = (days) => new Date(Date.now() - days * 24 * 60 * 60 * 1000);
const backdate = (file, days) => utimesSync(file, daysAgo(days), daysAgo(days));
const lastActive = (machine, id, days) => backdate(join(machine.kept, 'sessions', id, 'summary.json'), days);

/** The first session changes `old` to `shared`, and the second changes that to `new`. */
function twoSessions() {
  const machine = new Machine({ '.env': 'old\n' });
  machine.prompt();
  machine.call('echo shared > .env');
  machine.sessionId = 'session-2';
  machine.prompt();
  machine.call('echo new > .env');
  return machine;
}

test('prune removes contents after 14 days and journals after 90, and with --days 0 all contents', () => {
  const machine = twoSessions();
  lastActive(machine, 'session-1', 13);
  machine.text('recorder', 'prune');
  expect(machine.held('old\n', 'shared\n', 'new\n')).toHaveLength(3);

  lastActive(machine, 'session-1', 15);
  backdate(machine.journalFile('session-1'), 91);
  backdate(machine.journalFile('session-2'), 89);
  machine.text('recorder', 'prune');
  expect(machine.held('old\n', 'shared\n', 'new\n')).toEqual(['shared\n', 'new\n']);
  expect(readdirSync(join(machine.store, 'journals'))).toEqual(['session-2.jsonl']);

  expect(machine.json('recorder', 'prune', '--days', '0').freed_bytes).toBeGreaterThan(0);
  expect(readdirSync(join(machine.store, 'projects'))).toEqual([]);
  // The session that was pruned goes on, and does not claim to know what happened in between.
  expect(machine.call('echo newer > .env')).toMatchObject({ kind: 'snapshot', previous: null });
});

test('a session that goes on for weeks loses its old versions too', () => {
  const machine = new Machine({ '.env': 'old\n' });
  machine.prompt();
  machine.call('echo new > .env');
  put(machine.journalFile(), jsonl(machine.journal().map((line) => ({ ...line, timestamp: daysAgo(15) }))));
  machine.text('recorder', 'prune');
  expect(machine.held('old\n', 'new\n')).toEqual(['new\n']);
});

test('the end of a turn starts the pruning by itself, once a day', async () => {
  const machine = twoSessions();
  lastActive(machine, 'session-1', 15);
  backdate(join(machine.store, 'last-pruned'), 2);
  machine.fire('Stop');
  await expect.poll(() => machine.held('old\n'), { timeout: 20_000 }).toEqual([]);
  await expect.poll(() => readdirSync(machine.kept)).not.toContain('lock');
});
