import { linkSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { noArchive, run, tempDir, workspace } from '../support/cli.js';
import { put, Session } from '../support/session.js';
import { busySession } from '../support/stories.js';

const project = tempDir();
const busy = busySession('busy', { project });
const newer = new Session('newer', { start: '2026-10-01T10:00:00Z' });
newer.prompt('Tidy the headers');
newer.bash('sed -i s/a/b/ src/*.h');
newer.bash('rm -r old');
const { dir, db, files, json, text, attempt } = workspace(busy, newer);
const from = (cwd, ...args) => JSON.parse(run([...args, '--json', '--dir', dir, '--db', db], { cwd }).stdout);

test('a rewind in detail leads back to each call', () => {
  const { rows, verdict, target_prompt } = json('rewinds', 'last');
  expect([verdict, target_prompt]).toEqual(['unsafe', 'Change all three']);
  expect(rows.map((row) => [row.path.slice(-5), row.outcome, row.reason, row.command])).toEqual([
    ['b.txt', 'left-behind', 'bash', 'sed -i s/two/dos/ b.txt'],
    ['c.txt', 'left-behind', 'subagent', null],
    ['d.txt', 'left-behind', 'user-command', 'touch d.txt'],
    ['a.txt', 'restored', null, null],
  ]);
  expect(rows[0].source_file).toBe(files[0]);
  expect(JSON.stringify(busy.records[rows[0].source_line - 1])).toContain('s/two/dos/');
});

test.each([
  [[], 3],
  [['rewinds'], 3],
  [['rewinds', 'last'], 3],
  [['rewinds', '--since', '2026-10'], 0],
  [['checkpoints', busy.id], 3],
  [['session', busy.id], 3],
  [['session', newer.id], 0],
  [['findings', '--rule', 'no-checkpoint'], 3],
  [['findings', '--rule', 'partial-read'], 0],
])('%j with --check exits with %i', (args, status) => {
  expect(attempt(...args, '--check').status).toBe(status);
});

test('an unknown or ambiguous id lists the candidates', () => {
  for (const id of ['zzz', ''])
    expect(attempt('session', id)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(`${newer.id}.*\n.*${busy.id}`),
    });
  expect(attempt('recover', 'zzz').stderr).toContain(json('rewinds').rows[0].rewind_id);
});

test('"last" is the newest session of the current project, else of all', () => {
  expect([from(project, 'checkpoints').session_id, from(tempDir(), 'checkpoints', 'last').session_id]).toEqual([
    busy.id,
    newer.id,
  ]);
});

test('a preview before the rewind agrees with the verdict after it', () => {
  const { target_prompt_id, files: fates } = json('rewinds').rows[0];
  const { rows } = json('checkpoints', busy.id);
  expect(rows.map((row) => row.verdict)).toEqual(['unsafe', 'unsafe', 'unsafe', 'safe']);
  expect(rows.find((row) => row.prompt_id === target_prompt_id).files).toEqual(fates);
  expect(text('checkpoints', busy.id, '--prompt', target_prompt_id.slice(0, 5))).toContain('sed -i s/two/dos/ b.txt');
});

test('a preview warns of links and missing backups on the disk as it is now', () => {
  const folder = tempDir();
  const names = ['hard', 'lost', 'plain', 'soft'];
  const session = new Session('disk', {
    project: folder,
    files: Object.fromEntries(names.map((name) => [name, name])),
  });
  session.prompt();
  for (const name of names) session.edit(name, name, 'x');
  const space = workspace(session);
  expect(space.json('checkpoints')).toMatchObject({ totals: { safe: 1 }, warnings: [] });

  linkSync(put(join(folder, 'hard'), 'x'), join(folder, 'twin'));
  symlinkSync(put(join(folder, 'plain'), 'x'), join(folder, 'soft'));
  rmSync(
    join(space.dir, 'file-history', session.id, [...session.backupFiles].find(([, content]) => content === 'lost')[0]),
  );
  const { totals, warnings } = space.json('checkpoints');
  expect([totals.uncertain, warnings.map((warning) => warning.problem).sort()]).toEqual([
    1,
    ['backup-missing', 'hard-link', 'symbolic-link'],
  ]);

  rmSync(space.files[0]);
  expect(space.json('checkpoints').totals.uncertain).toBe(1);
});

test('sessions are found by words, project and time', () => {
  const found = (...args) => json('sessions', ...args).rows.map((row) => row.session_id);
  expect([found(), found('HEADERS', 'tidy'), found('--project', project), found('--until', '2026-09')]).toEqual([
    [newer.id, busy.id],
    [newer.id],
    [busy.id],
    [busy.id],
  ]);
  expect(json('sessions').rows[1]).toMatchObject({ prompts: 4, bash_edits: 1, tool_edits: 2, unsafe_rewinds: 1 });
});

test('a timeline marks undone turns and folds quiet calls', () => {
  const session = busySession();
  for (const command of ['ls', 'pwd']) session.bash(command);
  session.read('a.txt');
  const { rows } = workspace(session).json('session');
  expect(rows.map((row) => `${row.undone ? '-' : ''}${row.type}`).join(' ')).toBe(
    'prompt call -prompt -call -call -subagent -call -prompt -call rewind prompt quiet',
  );
  expect(rows.at(-1).tools).toEqual({ Bash: 2, Read: 1 });
});

test.each([
  ['b.txt', ['b.txt']],
  ['./sub/../b.txt', ['b.txt']],
  ['.', ['d.txt', 'c.txt', 'b.txt', 'a.txt']],
  ['[ab].txt', ['b.txt', 'a.txt']],
  ['b.tx', []],
  ['*.h', ['*.h']],
  ['src/api.h', ['*.h']],
  ['/home/ann/shop/old/deep/file.c', ['old']],
  ['/home/ann/shop/src/api.c', []],
])('blame %s', (path, expected) => {
  expect(from(project, 'blame', path).rows.map((row) => row.path.split('/').at(-1))).toEqual(expected);
});

test('blame says who, how and under which prompt', () => {
  expect(from(project, 'blame', 'c.txt').rows).toMatchObject([
    { tool: 'Edit', agent_id: [...busy.agents.keys()][0], prompt: 'Change all three', rewound: 1 },
  ]);
});

test('explain classifies a command without running it', () => {
  const { attempt, json, text } = noArchive;
  expect(json('explain', 'cd src && sed -i.bak s/a/b/ x.c; head -5 y.c; cat <z; grep q', '--cwd', '/p')).toMatchObject({
    rows: expect.arrayContaining([
      expect.objectContaining({ path: '/p/src/x.c', kind: 'edit' }),
      expect.objectContaining({ path: '/p/src/x.c.bak' }),
    ]),
    reads: expect.arrayContaining([{ path: '/p/src/y.c', method: 'head', partial: true, from_line: 1, to_line: 5 }]),
    findings: expect.arrayContaining([expect.objectContaining({ rule: 'stdin-guard', variant: 'at-risk' })]),
  });
  expect(text('explain', 'stdin-guard')).toContain('What to do');
  expect(attempt('explain', 'bash-edits')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean bash-edit?'),
  });
});
