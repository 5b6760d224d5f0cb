import { readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parquetReadObjects } from 'hyparquet';
import { expect, test } from 'vitest';
import { tempDir, workspace } from '../support/cli.js';
import { put, Session } from '../support/session.js';
import { dearSession, exportAs } from './team-support.js';

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .sort();

async function rowsIn(folder) {
  const read = (path) => parquetReadObjects({ file: new Uint8Array(readFileSync(path)).buffer });
  return (await Promise.all(filesIn(folder).map(read))).flat();
}

const textsIn = async (folder) => (await rowsIn(folder)).flatMap(Object.values).filter((v) => typeof v === 'string');

/** Everything that a person wrote, or that names a file, has "private" in it. */
function privateSession() {
  const files = { 'private-a.txt': 'private one\n', 'private-b.txt': 'private two\n' };
  const session = new Session('secretive', { project: '/home/private-user/shop', branch: 'private-branch', files });
  session.records.push({ type: 'custom-title', customTitle: 'private title', sessionId: session.id });
  const target = session.prompt('A private prompt with API_KEY=abcd1234efgh5678');
  session.edit('private-a.txt', 'one', 'uno');
  session.bash('sed -i s/two/dos/ private-b.txt', { writes: { 'private-b.txt': 'private dos\n' } });
  session.bash('./private-script.sh private-argument');
  session.subagent('A private task', () => session.bash('rm private-a.txt'));
  session.rewind(target).prompt('Another private prompt');
  session.reply();
  return session;
}

test('no prompt, title, command or path leaves unless asked for, and secrets are masked even then', async () => {
  const folder = tempDir();
  const archive = exportAs('ann', folder, privateSession());
  const texts = await textsIn(folder);
  expect(texts).toEqual(expect.arrayContaining(['ann', 'shop', 'claude-opus-5', 'unsafe', 'bash-edit']));
  expect(texts.filter((text) => /private|\//.test(text))).toEqual([]);

  archive.text('export', folder, '--with-text');
  expect(await textsIn(folder)).toEqual(
    expect.arrayContaining([
      'A private prompt with API_KEY=[masked]',
      'private title',
      './private-script.sh private-argument',
      '/home/private-user/shop/private-b.txt',
    ]),
  );
  archive.text('export', folder);
  expect((await textsIn(folder)).filter((text) => text.includes('private'))).toEqual([]);
});

test.each([
  ['/home/private-user', '~'],
  ['/Users/private-user/', '~'],
  ['C:\\Users\\private-user', '~'],
  ['/home/ann/shop/.claude/worktrees/private-task', 'shop'],
  ['/tmp/claude-0/-home-private-user-shop', expect.stringMatching(/^hidden-/)],
])('a project at %s leaves as %s', async (project, repository) => {
  const folder = tempDir();
  exportAs('ann', folder, dearSession('one', 1, { project }));
  expect(await rowsIn(join(folder, 'v1/sessions'))).toMatchObject([{ repository, project: null }]);
  expect((await textsIn(folder)).filter((text) => text.includes('private'))).toEqual([]);
});

test('a path or a command in the place of a name does not leave', async () => {
  const session = dearSession('odd', 1, { model: '/home/private-user/model.gguf' });
  for (const name of ['cat private.txt', 'private.sh', 'mcp__github__create_issue']) session.call(name, {});
  for (const record of session.records)
    Object.assign(record, { attributionSkill: 'private/folder:deploy', entrypoint: '/opt/private/run' });
  const folder = tempDir();
  const archive = exportAs('ann', folder, session);
  expect(archive.values('SELECT DISTINCT skill FROM spend')).toEqual(['private/folder:deploy']);
  const texts = await textsIn(folder);
  expect(texts.filter((text) => text.includes('private'))).toEqual([]);
  expect(new Set(texts.filter((text) => text.startsWith('hidden-'))).size).toBe(5);
  expect(texts).toContain('mcp__github__create_issue');
});

test('files go by table, month and machine, and a label cannot leave the folder', async () => {
  const folder = tempDir();
  const october = dearSession('october', 1, { start: '2026-10-05T10:00:00Z' });
  exportAs('../../_Ann@Laptop', folder, october, dearSession('november', 2));
  const turns = join(folder, 'v1/turns');
  expect(filesIn(turns).map((path) => path.slice(turns.length))).toEqual([
    expect.stringMatching(/^\/month=2026-10\/Ann-Laptop-\w{8}\.\w{16}\.parquet$/),
    expect.stringMatching(/^\/month=2026-11\/Ann-Laptop-\w{8}\.\w{16}\.parquet$/),
  ]);
  const turn = { machine: '../../_Ann@Laptop', month: '2026-11', output_tokens: 1_000_000n, cost_usd: 25 };
  expect(await rowsIn(join(turns, 'month=2026-11'))).toMatchObject([turn, turn]);
});

test('an export replaces its own files and no others, even those under the same label', async () => {
  const folder = tempDir();
  exportAs('ann', folder, dearSession('on the old disk', 1));
  put(join(folder, 'v1/prompts/month=2026-11/notes.txt'), 'mine');
  const others = filesIn(folder).map((path) => [path, readFileSync(path)]);

  const forgotten = dearSession('forgotten', 1, { start: '2026-10-05T10:00:00Z' });
  const archive = exportAs('ann', folder, forgotten, dearSession('kept', 2));
  expect(archive.json('export', folder).totals).toMatchObject({ files_written: 1, files_removed: 0 });
  archive.text('forget', forgotten.id, '--yes');
  archive.text('export', folder, '--as', 'ann@work');

  expect((await rowsIn(join(folder, 'v1/turns'))).map((row) => row.machine).sort()).toEqual([
    'ann',
    'ann@work',
    'ann@work',
  ]);
  for (const [path, content] of others) expect(readFileSync(path)).toEqual(content);
});

test('a file is replaced whole, and never through a link in the shared folder', () => {
  const folder = tempDir();
  const session = dearSession('growing', 1);
  const archive = exportAs('ann', folder, session);
  const [file] = filesIn(join(folder, 'v1/turns'));
  const before = statSync(file).ino;
  const victim = put(join(tempDir(), 'victim'), 'untouched');
  symlinkSync(victim, join(dirname(file), `.${basename(file)}.tmp`));
  session.reply();
  session.save(archive.dir);
  expect(archive.text('export', folder, '--quiet')).toBe('');
  expect(statSync(file).ino).not.toBe(before);
  expect([readFileSync(victim, 'utf8'), readdirSync(dirname(file))]).toEqual(['untouched', [basename(file)]]);
});

test('a place that cannot be written is named', () => {
  const { attempt, files } = workspace(dearSession('one', 1));
  expect(attempt('export', files[0])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Cannot export to ${files[0]}`),
  });
  expect(attempt('export', 's3://bucket/exports').status).toBe(2);
});
