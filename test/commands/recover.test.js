// Each patch is given to git in a real folder, and the bytes are compared with those at the target prompt.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ENV, tempDir, workspace } from '../support/cli.js';
import { put, Session } from '../support/session.js';

const LONG = Array.from({ length: 40 }, (_, line) => `line ${line}\n`).join('');
const FILES = { 'a.txt': 'one\n\ttwo\n', 'long.txt': LONG, 'my notes/日記.txt': 'no final newline', 'b.txt': 'bee\n' };

const swap = (s, file, old, fresh) =>
  s.bash(`sed -i 's/${old}/${fresh}/' '${file}'`, { writes: { [file]: s.disk.get(file).replace(old, fresh) } });

function contentsOf(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

/** Plays a story, and lays the disk as it then is in a folder below the top of a repository. */
function stage(story, { before, later, option, elsewhere = false, ...options } = {}) {
  const top = tempDir();
  const folder = join(top, 'app');
  mkdirSync(folder);
  spawnSync('git', ['init', '-q', top], { env: ENV });
  const session = new Session('recover', { files: FILES, project: elsewhere ? '/home/ann/far' : folder, ...options });
  const writtenAt = new Map();
  session.disk.set = (name, content) => {
    if (content !== session.disk.get(name)) writtenAt.set(name, session.now + 1);
    return Map.prototype.set.call(session.disk, name, content);
  };
  session.prompt();
  before?.(session);
  session.reply();
  const wanted = Object.fromEntries(session.disk);
  const target = session.prompt();
  story(session);
  session.rewind(target, option).prompt();
  later?.(session);
  for (const [name, content] of session.disk) {
    const time = new Date(writtenAt.get(name) ?? session.start);
    utimesSync(put(join(folder, name), content), time, time);
  }
  const space = workspace(session);
  const apply = () => {
    const untouched = contentsOf(folder);
    const patch = join(top, 'undo.patch');
    expect(space.text('recover', 'last', '--out', patch)).toBe('');
    expect(contentsOf(folder)).toEqual(untouched);
    expect(
      spawnSync('git', ['apply', '--whitespace=nowarn', patch], { cwd: folder, env: ENV, encoding: 'utf8' }),
    ).toMatchObject({ status: 0 });
    return contentsOf(folder);
  };
  return { ...space, folder, wanted, apply };
}

const withoutResults = (s, work) => {
  for (const record of s.agents.get(s.subagent('Help', work))) {
    const [block] = record.message.content;
    if (record.toolUseResult?.type === 'create') block.content = 'File created successfully at: there';
    record.toolUseResult = undefined;
  }
};

test.each([
  [
    "the client's diffs",
    (s) => {
      swap(s, 'long.txt', 'line 3', 'third');
      swap(s, 'long.txt', 'line 30', 'thirtieth');
      swap(s, 'long.txt', 'third', '3rd');
      swap(s, 'my notes/日記.txt', 'no', 'still no');
      s.bash('echo new > new.txt', { writes: { 'new.txt': 'new\n' } });
      s.bash('mv b.txt c.txt', { writes: { 'b.txt': null, 'c.txt': 'bee\n' } });
    },
    { diffs: true, elsewhere: true },
  ],
  [
    "subagents' results",
    (s) =>
      s.subagent('Help', () => [
        s.edit('a.txt', 'one', '1'),
        s.edit('a.txt', 'two', '2'),
        s.write('made.txt', 'x'),
        s.write('b.txt', ''),
      ]),
    { elsewhere: true },
  ],
  [
    "subagents' inputs, where results are missing",
    (s) => withoutResults(s, () => [s.edit('a.txt', 'one', 'uno'), s.write('made.txt', 'x\n')]),
  ],
  [
    'an earlier read and a later one',
    (s) => [swap(s, 'a.txt', 'one', '1'), s.read('a.txt')],
    { before: (s) => s.read('a.txt'), elsewhere: true },
  ],
  ['an earlier read and the file as it is', (s) => [s.read('a.txt'), swap(s, 'a.txt', 'one', '1')]],
  [
    'an earlier read and a heredoc',
    (s) => [s.read('b.txt'), s.bash("cat > b.txt <<'END'\nwasp\nEND", { writes: { 'b.txt': 'wasp\n' } })],
    { elsewhere: true },
  ],
  [
    'an earlier read of a deleted file',
    (s) => [s.read('a.txt'), s.bash('rm a.txt', { writes: { 'a.txt': null } })],
    { elsewhere: true },
  ],
  [
    'a backup, for a file that was partly restored',
    (s) => [s.read('a.txt'), swap(s, 'a.txt', 'one', '1'), s.edit('a.txt', 'two', '2')],
    { elsewhere: true },
  ],
  [
    'the edit itself, when its backup came late',
    (s) => s.edit('a.txt', 'one', '1', { late: true }),
    { elsewhere: true },
  ],
  [
    'more new files than a diff shows',
    (s) =>
      s.bash('touch f{1..7}', { writes: Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((n) => [`f${n}`, `${n}\n`])) }),
    { diffs: true },
  ],
  [
    'backups too, when only the conversation was restored',
    (s) => [s.edit('a.txt', 'one', '1'), swap(s, 'b.txt', 'bee', 'wasp')],
    { diffs: true, option: { code: false } },
  ],
])('takes everything back from %s', (_, story, options) => {
  const { apply, wanted, folder, json } = stage(story, options);
  expect(contentsOf(folder)).not.toEqual(wanted);
  expect(json('recover', 'last').totals.cannot).toBe(0);
  expect(apply()).toEqual(wanted);
});

test('keeps later work, and leaves out a file that no longer fits', () => {
  const later = (s) => [s.edit('long.txt', 'line 35', 'later'), s.edit('a.txt', '1', 'later')];
  const { apply, json, text } = stage((s) => [swap(s, 'long.txt', 'line 3', 'third'), swap(s, 'a.txt', 'one', '1')], {
    diffs: true,
    later,
  });
  expect(json('recover', 'last').rows.map((row) => row.cause)).toEqual(['does-not-fit', null]);
  expect(text('rewinds', 'last')).toContain('later work changed it 1 more time');
  expect(apply()).toMatchObject({ 'long.txt': LONG.replace('line 35', 'later'), 'a.txt': 'later\n\ttwo\n' });
});

test.each([
  ['a file that was never read', (s) => swap(s, 'a.txt', 'one', '1'), 'no-old-content', null],
  [
    'a file that was read only in part',
    (s) => [s.read('long.txt', { limit: 5 }), swap(s, 'long.txt', 'line 3', 'x')],
    'no-old-content',
    null,
  ],
  [
    'a file that only looks new',
    (s) => s.bash('echo x > b.txt', { writes: { 'b.txt': 'x\n' } }),
    'looks-new',
    expect.stringMatching(/^ccsleuth recover \S+ --inexact/),
  ],
  ['a glob', (s) => s.bash('sed -i s/a/b/ *.txt'), 'not-named', expect.stringMatching(/ status --short$/)],
  ['a file outside the project', (s) => s.bash('rm /srv/ann/motd'), 'no-old-content', null],
])('does not guess at %s', (_, story, cause, advice) => {
  const { json, attempt } = stage(story);
  expect(json('recover', 'last').rows[0]).toMatchObject({ status: 'cannot', cause, advice });
  expect(attempt('recover', 'last', '--check')).toMatchObject({ status: 3, stdout: '' });
});

test('says so when the transcripts are gone', () => {
  const { dir, text, attempt } = stage((s) => swap(s, 'a.txt', 'one', '1'), { diffs: true });
  expect(text('recover', 'last')).toContain('+one');
  rmSync(join(dir, 'projects'), { recursive: true });
  expect(attempt('recover', 'last')).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('Its transcript is gone'),
  });
});

test('a second run finds the files already back', () => {
  const { apply, json } = stage(
    (s) => [s.read('a.txt'), swap(s, 'a.txt', 'one', '1'), swap(s, 'long.txt', 'line 20', 'x')],
    { diffs: true },
  );
  apply();
  expect(json('recover', 'last')).toMatchObject({
    patch: '',
    rows: [{ status: 'already-back' }, { status: 'already-back' }],
  });
});

test('a moved file is rebuilt from its destination, which is never removed alone', () => {
  const names = ['a.txt', 'b.txt', 'long.txt'];
  const move = (s) =>
    s.bash(names.map((name) => `mv ${name} new-${name}`).join(' && '), {
      writes: Object.fromEntries([
        ...names.map((name) => [`new-${name}`, s.disk.get(name)]),
        ...names.map((name) => [name, null]),
      ]),
    });
  const whole = stage(move, { diffs: true });
  expect(whole.apply()).toEqual(whole.wanted);

  const blind = (s) => s.bash('mv b.txt c.txt', { writes: { 'b.txt': null, 'c.txt': 'bee\n' } });
  const { json } = stage(blind, {
    later: (s) => s.bash('echo x > c.txt', { writes: { 'c.txt': 'x\n' } }),
  });
  expect(json('recover', 'last')).toMatchObject({ patch: '', totals: { cannot: 2 } });
});

test('a change at the end of a file is taken back under lines that were added later, and only once', () => {
  const later = (s) => s.disk.set('long.txt', `${s.disk.get('long.txt')}added\n`);
  const drop = (s) => s.bash("sed -i '$d' long.txt", { writes: { 'long.txt': LONG.replace('line 39\n', '') } });
  const { apply, json } = stage(drop, { diffs: true, later });
  expect(apply()['long.txt']).toBe(`${LONG}added\n`);
  expect(json('recover', 'last').totals.already_back).toBe(1);
});

test('says when the old content is only that of an earlier read', () => {
  const { attempt } = stage((s) => swap(s, 'a.txt', 'one', '1'), { before: (s) => s.read('a.txt') });
  expect(attempt('recover', 'last', '--format', 'plain').stderr).toContain(
    'a.txt: change, from what Claude Code showed the model, as seen at 2026-09-01 10:00',
  );
});
