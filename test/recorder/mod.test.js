// The module that runs inside Claude Code, against a stand-in for what Claude Code hands it.
import { expect, test } from 'vitest';
import { register } from '../../plugin/ccsleuth/hooks/mod.js';

/** `happened` lists what the mod reported and showed, and when Claude Code did its own part. */
function loaded(run = ({ hook_event_name: event }) => (event === 'ModDialogOpened' ? '' : 'left a.txt')) {
  const happened = [];
  const handlers = {};
  register((name, handler) => {
    handlers[name] = handler;
  });
  const $ = {
    plugin: { root: '/plugin' },
    session: { id: () => 's1', root: () => '/shop', messages: () => [{ role: 'user', uuid: 'p2' }] },
    ui: { log: (line) => happened.push(`shown: ${line}`) },
    process: {
      run(_, { stdin }) {
        const payload = JSON.parse(stdin);
        happened.push(`${payload.hook_event_name} ${payload.target ?? ''}`.trim());
        return { stdout: run(payload) };
      },
    },
  };
  const next = () => {
    happened.push('Claude Code');
    return 'its result';
  };
  return { happened, send: (name, event) => handlers[name]($, event, next) };
}

const REWIND = { id: 's1', messages: [{ handle: 'kept' }] };

test('a rewind gets a snapshot on each side, and its warning', async () => {
  const { happened, send } = loaded();
  expect(await send('session.load', REWIND)).toBe('its result');
  expect(happened).toEqual(['ModDialogOpened', 'Claude Code', 'ModRewound p2', 'shown: left a.txt']);
});

test('a resume and a fork are no rewinds', async () => {
  const { happened, send } = loaded();
  await send('session.load', { id: 's2' });
  await send('session.load', { messages: REWIND.messages });
  expect(happened).toEqual(['Claude Code', 'Claude Code']);
});

test('a dialog gets a snapshot as it opens and as it closes', async () => {
  const { happened, send } = loaded(() => '');
  await send('session.state', { status: 'waiting', waitingFor: 'dialog open' });
  await send('session.state', { status: 'idle' });
  expect(happened).toEqual(['ModDialogOpened', 'Claude Code', 'ModDialogClosed', 'Claude Code']);
});

test('a hook that cannot be run does not stop the rewind', async () => {
  const { send } = loaded(() => {
    throw new Error('sh: not found');
  });
  expect(await send('session.load', REWIND)).toBe('its result');
});
