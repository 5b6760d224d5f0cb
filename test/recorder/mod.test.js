// The module that runs inside Claude Code, against a stand-in for what Claude Code hands it.
import { expect, test, vi } from 'vitest';

const QUESTION = { text: 'Restore?', options: ['Restore everything', 'Leave the files'] };
const REWIND = { id: 's1', messages: [{ handle: 'kept' }] };
const fails = (message) => () => {
  throw new Error(message);
};

/** `replies` are the hook program's, by event. `happened` lists what the mod did, and when Claude Code did its part. */
async function loaded(replies = {}, answer = fails('not to be asked')) {
  vi.resetModules();
  const { register } = await import('../../plugin/ccsleuth/hooks/mod.js');
  const [happened, handlers] = [[], {}];
  register((name, handler) => {
    handlers[name] = handler;
  });
  let dropped = [{ role: 'user', uuid: 'p2' }];
  const $ = {
    plugin: { root: '/plugin' },
    session: { id: () => 's1', root: () => '/shop', messages: () => dropped },
    ui: {
      log: (line) => happened.push(`shown: ${line}`),
      ask(text, { header, options }) {
        happened.push(`${header} asks: ${text}`);
        return answer(options);
      },
    },
    process: {
      run(_, { stdin }) {
        const { hook_event_name: event, target, rewindId, restores } = JSON.parse(stdin);
        const reply = replies[event]?.() ?? {};
        happened.push([event, target, rewindId, restores && 'restores'].filter(Boolean).join(' '));
        return { stdout: JSON.stringify(reply) };
      },
    },
  };
  const send = (name, event) =>
    handlers[name]($, event, () => {
      if (name === 'session.state') return undefined;
      happened.push('Claude Code');
      dropped = [];
      return 'its result';
    });
  return { happened, send };
}

const asking = { ModWillRewind: () => ({ question: QUESTION }) };

test('a rewind that needs no question goes ahead, with a snapshot on each side', async () => {
  const { happened, send } = await loaded({ ModRewound: () => ({ line: 'may have left a.txt' }) });
  expect(await send('session.load', REWIND)).toBe('its result');
  expect(happened).toEqual(['ModWillRewind p2', 'Claude Code', 'ModRewound p2', 'shown: may have left a.txt']);
});

test.each([
  ['the first option', ([first]) => first, 'ModRewound p2 restores'],
  ['the second option', ([, second]) => second, 'ModRewound p2'],
  ['typed words', () => 'yes please', 'ModRewound p2'],
  ['a dialog that fails', fails('cannot draw'), 'ModRewound p2'],
])('the question comes before the rewind, and only its first option restores: %s', async (_, answer, last) => {
  const { happened, send } = await loaded(asking, answer);
  expect(await send('session.load', REWIND)).toBe('its result');
  expect(happened).toEqual(['ModWillRewind p2', 'ccsleuth asks: Restore?', 'ModDialogOpened', 'Claude Code', last]);
});

test('Esc at the question cancels the rewind', async () => {
  const { happened, send } = await loaded(asking, fails('$.ui.ask: no answer'));
  expect(await send('session.load', REWIND)).toEqual({ skip: 'nothing was changed' });
  expect(happened).toEqual(['ModWillRewind p2', 'ccsleuth asks: Restore?']);
});

test('a rewind that Esc broke off after the switch is reported once Claude Code is idle, and nothing is written', async () => {
  const ModRewound = vi.fn(() => ({ line: 'left a.txt' })).mockImplementationOnce(fails('aborted'));
  const { happened, send } = await loaded({ ...asking, ModRewound }, ([first]) => first);
  await send('session.load', REWIND);
  await send('session.state', { status: 'idle' });
  expect(happened.slice(-3)).toEqual(['Claude Code', 'ModRewound p2', 'shown: left a.txt']);
});

test('a resume and a fork are no rewinds', async () => {
  const { happened, send } = await loaded();
  await send('session.load', { id: 's2' });
  await send('session.load', { messages: REWIND.messages });
  expect(happened).toEqual(['Claude Code', 'Claude Code']);
});

test('"Restore code" is asked about when its dialog has closed', async () => {
  const ModDialogClosed = () => ({ question: QUESTION, rewindId: 'r1' });
  const { happened, send } = await loaded({ ModDialogClosed }, ([first]) => first);
  await send('session.state', { status: 'waiting', waitingFor: 'dialog open' });
  await send('session.state', { status: 'idle' });
  expect(happened).toEqual([
    'ModDialogOpened',
    'ModDialogClosed',
    'ccsleuth asks: Restore?',
    'ModAnswered r1 restores',
  ]);
});

test('a hook that cannot be run does not stop the rewind', async () => {
  const { send } = await loaded({ ModWillRewind: fails('not found'), ModRewound: fails('not found') });
  expect(await send('session.load', REWIND)).toBe('its result');
});
