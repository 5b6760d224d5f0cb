import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';
import { forkOf } from '../support/stories.js';

const REWINDS = 'SELECT rewind_id, target_prompt_id, trace, code_restored, verdict FROM rewinds ORDER BY ts';

function changed(options) {
  const session = new Session('traces', { files: { 'a.txt': '1\n' }, ...options });
  const first = session.prompt();
  session.reply();
  const target = session.prompt();
  session.edit('a.txt', '1', '2');
  session.bash('echo x > b.txt');
  session.reply();
  return { session, first, target };
}

test.each([
  [{}, 'fork', 'yes'],
  [{ code: false }, 'fork', 'no'],
  [{ conversation: false }, 'backups', 'yes'],
  [{ conversation: false, menu: false }, 'backups', 'yes'],
])('the option %j is seen as %s, code restored %s', (option, trace, restored) => {
  const { session, target } = changed();
  const next = session.rewind(target, option).prompt();
  const { values } = workspace(session);
  expect(values(REWINDS)).toEqual([[next, target, trace, restored, 'unsafe']]);
  expect(values('SELECT ts FROM rewind_hints')).toEqual([]);
  expect(values('SELECT prompt_id FROM prompts WHERE rewound')).toEqual(trace === 'fork' ? [target] : []);
});

test('a rewind to the first prompt makes a second root', () => {
  const { session, first } = changed({ version: '2.0.50' });
  const next = session.rewind(first).prompt();
  expect(workspace(session).values(REWINDS)).toEqual([[next, first, 'fork', 'yes', 'unsafe']]);
});

test('what one rewind left is left again by a later one that goes further back', () => {
  const { session, first, target } = changed();
  const second = session.rewind(target).prompt();
  session.reply();
  const third = session.rewind(second).prompt();
  session.reply();
  const fourth = session.rewind(first).prompt();
  expect(workspace(session).values('SELECT rewind_id, target_prompt_id, verdict FROM rewinds ORDER BY ts')).toEqual([
    [second, target, 'unsafe'],
    [third, second, 'safe'],
    [fourth, first, 'unsafe'],
  ]);
});

test('a code restore that fits an earlier prompt too is in doubt over what that would have left', () => {
  const { session, target } = changed();
  session.rewind(target).prompt();
  session.bash('echo x > c.txt');
  const latest = session.prompt();
  session.edit('a.txt', '1', '3');
  session.rewind(latest, { conversation: false }).prompt();
  expect(workspace(session).json('rewinds').rows[0]).toMatchObject({
    trace: 'backups',
    target_prompt_id: latest,
    verdict: 'uncertain',
    files: expect.arrayContaining([
      expect.objectContaining({ path: session.path('c.txt'), outcome: 'maybe-left-behind' }),
    ]),
  });
});

test('a rewind is found when a task notification comes before the next prompt', () => {
  const { session, target } = changed();
  session.rewind(target).add({ type: 'user', message: { content: '<task-notification>done</task-notification>' } });
  session.reply();
  const next = session.prompt();
  expect(workspace(session).values(REWINDS)).toEqual([[next, target, 'fork', 'yes', 'unsafe']]);
});

test('a rewind is found when a line from a plugin comes before the next prompt', () => {
  const { session, target } = changed();
  session.rewind(target).add({ type: 'system', subtype: 'informational', content: 'A plugin says hello' });
  const next = session.prompt();
  expect(workspace(session).values(REWINDS)).toEqual([[next, target, 'fork', 'yes', 'unsafe']]);
});

test("an earlier rewind's leftovers are not listed again under a later code restore", () => {
  const { session, target } = changed();
  const second = session.rewind(target).prompt();
  session.edit('a.txt', '1', '3');
  const third = session.rewind(second, { conversation: false }).prompt();
  const { values, text } = workspace(session);
  const page = text('rewinds', third).replace(/\s+/g, ' ');
  expect(page).toMatch(
    /^Safe: .* An earlier rewind in this session left changes in b\.txt, which may still be there\./,
  );
  expect(page).toContain(`See what an earlier rewind left: \`ccsleuth rewinds ${second.slice(0, 8)}\``);
  expect(text('rewinds', second)).not.toContain('earlier rewind');
  expect(values(`SELECT outcome FROM rewind_files WHERE rewind_id = '${third}'`)).toEqual(['restored']);
  expect(values('SELECT verdict FROM rewinds ORDER BY ts')).toEqual(['unsafe', 'safe']);
});

test('the next snapshot shows that a late backup holds the edit, even with the backup gone', () => {
  const session = new Session('late', { files: { 'a.txt': '1\n' }, version: '2.0.77' });
  session.prompt();
  session.edit('a.txt', '1', '2', { late: true });
  session.prompt();
  session.backupFiles.clear();
  expect(workspace(session).values('SELECT restorable FROM file_changes')).toEqual([0]);
});

test('a backup follows the session into a worktree, and the move is no rewind', () => {
  const session = new Session('worktree');
  const worktree = session.path('.claude/worktrees/side');
  const backupOf = (name, realParentDir) => {
    session.backupFiles.set(name, '1\n');
    return { backupFileName: name, backupTime: new Date(session.now).toISOString(), realParentDir };
  };
  for (const [folder, name] of [
    [session.project, 'a@v1'],
    [worktree, 'b@v1'],
  ]) {
    const prompt = session.prompt();
    const call = session.call('Edit', { file_path: `${folder}/a.txt` });
    const backup = backupOf(name, folder);
    session.records.push({ type: 'file-history-delta', snapshotMessageId: prompt, trackingPath: 'a.txt', backup });
    session.result(call);
  }
  const { values } = workspace(session);
  expect(values('SELECT restorable FROM file_changes')).toEqual([1, 1]);
  expect(values(REWINDS)).toEqual([]);
});

test('a cancelled menu is only a hint', () => {
  const { session, target } = changed();
  session.rewind(target, { code: false, conversation: false }).prompt();
  const { json, text, attempt } = workspace(session);
  expect(json('rewinds')).toMatchObject({ rows: [], hints: [{ session_id: session.id }] });
  for (const report of [[], ['rewinds']]) expect(text(...report)).toContain('There is 1 sign of a rewind');
  expect(attempt('rewinds', 'last').stderr).toContain(`ccsleuth checkpoints ${session.id.slice(0, 8)}`);
});

test('a fork that holds a rewind does not count it again, and can preview what it inherited', () => {
  const { session, target } = changed();
  session.rewind(target).prompt();
  session.reply();
  const fork = forkOf(session, 'fork');
  fork.prompt();
  const { values, json } = workspace(session, fork);
  expect(values('SELECT session_id FROM rewinds')).toEqual([session.id]);
  expect(json('checkpoints', fork.id).rows.map((row) => row.verdict)).toEqual(['unsafe', 'unsafe', 'safe', 'safe']);
});

const sibling = (session, of) => {
  const { parentUuid } = session.records.find((record) => record.uuid === of);
  return session.add({ type: 'user', message: { content: 'From the side' }, parentUuid });
};

const LOOK_ALIKES = {
  'Esc before any reply': () => {
    const { session } = changed();
    session.rewind(session.prompt(), { code: false, menu: false }).prompt();
    return session;
  },
  'a second terminal, on a client that marks rewinds': () => {
    const { session, target } = changed();
    sibling(session, target);
    return session;
  },
  'a second terminal, while the first goes on': () => {
    const { session, target } = changed({ version: '2.1.247' });
    const tip = session.records.at(-1).uuid;
    sibling(session, target);
    session.add({ type: 'user', message: { content: 'Still here' }, parentUuid: tip });
    return session;
  },
  'sibling prompts on 1.0': () => {
    const { session, target } = changed({ version: '1.0.60' });
    sibling(session, target);
    return session;
  },
  compaction: () => {
    const { session } = changed({ version: '2.1.247' });
    session.add({
      type: 'system',
      subtype: 'compact_boundary',
      parentUuid: null,
      logicalParentUuid: session.records.at(-1).uuid,
    });
    session.add({ type: 'user', isCompactSummary: true, message: { content: 'So far' } });
    session.prompt();
    return session;
  },
  'an edit that git takes back': () => {
    const { session } = changed();
    session.bash('git checkout -- a.txt', { writes: { 'a.txt': '1\n' } });
    session.prompt();
    return session;
  },
  'an edit that a script takes back': () => {
    const { session } = changed();
    session.bash('./reset', { writes: { 'a.txt': '1\n' } });
    session.prompt();
    return session;
  },
  'a cancelled menu after a sed that matched nothing': () => {
    const { session, target } = changed();
    session.prompt();
    session.bash('sed -i s/absent/x/ a.txt');
    session.rewind(target, { code: false, conversation: false }).prompt();
    return session;
  },
  'a switch of branch between two prompts': () => {
    const { session } = changed();
    session.disk.set('a.txt', '1\n');
    session.branch = 'other';
    session.prompt();
    return session;
  },
  'an edit that the model takes back with sed': () => {
    const { session } = changed();
    session.bash('sed -i s/2/1/ a.txt', { writes: { 'a.txt': '1\n' } });
    session.prompt();
    return session;
  },
  'a late backup that the next snapshot keeps': () => {
    const session = new Session('late', { files: { 'a.txt': '1\n' }, version: '2.0.77' });
    session.prompt();
    session.edit('a.txt', '1', '2', { late: true });
    session.prompt();
    session.backupFiles.clear();
    return session;
  },
  'an edit by hand': () => {
    const { session } = changed();
    session.disk.set('a.txt', 'mine\n');
    session.prompt();
    return session;
  },
};

test.each(Object.keys(LOOK_ALIKES))('%s is no rewind', (name) => {
  const { values } = workspace(LOOK_ALIKES[name]());
  expect(values('SELECT (SELECT count(*) FROM rewinds), count(*) > 1 FROM prompts')).toEqual([[0, 1]]);
});

test('cycles and missing parents fall back on time', () => {
  const session = new Session('tangled');
  const prompt = session.prompt();
  const [one, two, orphan] = [session.reply(), session.reply(), session.reply()];
  one.parentUuid = two.uuid;
  orphan.parentUuid = 'nowhere';
  const loop = session.add({ type: 'attachment' });
  loop.parentUuid = loop.uuid;
  session.prompt();
  const { values, text } = workspace(session);
  expect(values('SELECT prompt_id FROM turns')).toEqual([prompt, prompt, prompt]);
  expect(text('session')).toContain('2 prompts');
});
