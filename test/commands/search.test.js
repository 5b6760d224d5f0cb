import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { start, workspace } from '../support/cli.js';
import { jsonl, Session } from '../support/session.js';
import { lineOf, say, TOKEN, typeInMidTurn } from './incident-records.js';

function sessions() {
  const shop = new Session('shop', { files: { 'src/cart.js': 'total\n', 'lib/tax.js': 'rate\n' } });
  shop.prompt('Fix the Rounding bug');
  say(shop, 'The culprit is banker arithmetic.');
  shop.read('src/cart.js');
  typeInMidTurn(shop, 'and drop the quokka table');
  shop.bash('cd lib && sed -i s/rate/levy/ tax.js', { input: { description: 'Rename the variable' } });
  shop.bash(`curl -H "Authorization: Bearer ${TOKEN}" https://example.test/${'x'.repeat(20)}/orders`);
  shop.bash('npm test', { result: { stdout: 'FAIL zebra.spec.js' } });
  const notes = new Session('notes', { project: '/home/ann/notes', start: '2026-10-01T10:00:00Z' });
  notes.prompt('古い設定ファイルを削除して、ﾛｸﾞｲﾝも直して');
  notes.bash('git reset --hard');
  notes.bash('echo rounding');
  return { shop, notes };
}

const { shop, notes } = sessions();
const space = workspace(shop, notes);
const found = (...args) => space.json('search', ...args).rows.map((row) => `${row.tool ?? row.kind}: ${row.excerpt}`);

const JAPANESE = 'prompt: 古い設定ファイルを削除して、ﾛｸﾞｲﾝも直して';
const CASES = [
  [['ROUNDING'], ['Bash: echo rounding', 'prompt: Fix the Rounding bug']],
  [['bug', 'round'], ['prompt: Fix the Rounding bug']],
  [['quokka'], ['message: and drop the quokka table']],
  [['variable'], ['Bash: Rename the variable']],
  [['./lib/tax.js'], ['Bash: /home/ann/shop/lib/tax.js']],
  [['src\\cart.js'], ['Read: /home/ann/shop/src/cart.js']],
  [['reset --hard'], ['Bash: git reset --hard']],
  [['削除'], [JAPANESE]],
  [['設定ファイル'], [JAPANESE]],
  [['ログイン'], [JAPANESE]],
  [['古'], [JAPANESE]],
  [['除削'], []],
  [['"OR* NEAR('], []],
  [['rounding', '--project', 'shop'], ['prompt: Fix the Rounding bug']],
  [['rounding', '--since', '2026-10'], ['Bash: echo rounding']],
  [['zebra'], []],
];

test('the first search, which has no index, finds the same as later ones', () => {
  const first = found('rounding');
  expect(space.values('SELECT count(*) FROM search_index')).toEqual([2]);
  expect(found('rounding')).toEqual(first);
});

test.each(CASES)('search %j', (args, expected) => {
  expect(found(...args)).toEqual(expected);
});

test('a match leads back to its record', () => {
  expect(space.json('search', 'levy').rows).toMatchObject([
    {
      session_id: shop.id,
      call_id: expect.stringMatching(/^toolu_/),
      prompt_id: shop.records[0].uuid,
      source_file: space.files[0],
      source_line: lineOf(shop, 'levy'),
    },
  ]);
});

test('a phrase that is nowhere is tried as separate words, and the report says so', () => {
  expect(space.text('search', 'bug rounding')).toMatch(/Nothing holds that exact phrase.*Rounding bug/s);
});

test('--limit keeps the newest, and says that there are more', () => {
  expect(space.json('search', 'rounding', '--limit', '1')).toMatchObject({
    rows: [{ session_id: notes.id }],
    has_more: true,
  });
});

test('an excerpt that starts inside a secret shows none of it', () => {
  const [excerpt] = found('orders');
  expect(excerpt).toContain('orders');
  expect(excerpt).not.toContain(TOKEN.slice(-6));
});

test('--transcripts also finds replies and output, and each record once', () => {
  expect([found('banker', '--transcripts'), found('zebra', '--transcripts'), found('levy', '--transcripts')]).toEqual([
    ['reply: The culprit is banker arithmetic.'],
    ['Bash: FAIL zebra.spec.js'],
    ['Bash: cd lib && sed -i s/rate/levy/ tax.js'],
  ]);
  expect(found('zebra', '--transcripts', '--project', 'notes')).toEqual([]);
});

test('--transcripts finds the end of a long prompt, and keeps to --limit', () => {
  const long = new Session('long');
  const ids = ['first', 'second', 'third'].map((word) => long.prompt(`${'And so on. '.repeat(40)}The ${word} wombat`));
  const { json } = workspace(long);
  expect(json('search', 'wombat').rows).toEqual([]);
  expect(json('search', 'wombat', '--transcripts', '--limit', '2')).toMatchObject({
    rows: [2, 1].map((index) => ({ kind: 'prompt', prompt_id: ids[index] })),
    has_more: true,
  });
});

test('a word that looks like an option is refused with the way to write it', () => {
  expect(space.attempt('search', 'rm', '-rf')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"rm -rf"'),
  });
});

describe('the index follows the archive', () => {
  function indexed() {
    const made = sessions();
    const own = workspace(made.shop, made.notes);
    own.json('search', 'anything');
    const bytes = () => Buffer.concat([own.db, `${own.db}-wal`].filter(existsSync).map((file) => readFileSync(file)));
    return { ...made, ...own, bytes };
  }
  // A token is three characters, and FTS5 stores only what it does not share with the one before.
  const holdsToken = (bytes) => bytes.includes('古い設') || bytes.includes('い設');

  test('when a session grows, or its transcript is deleted', () => {
    const own = indexed();
    const known = own.shop.records.length;
    own.shop.bash('touch platypus');
    appendFileSync(own.files[0], jsonl(own.shop.records.slice(known)));
    expect(own.json('search', 'platypus').rows).toHaveLength(1);
    rmSync(own.files[0]);
    expect(own.json('search', 'platypus', '--transcripts').rows).toHaveLength(1);
  });

  test('when two first searches run at once', async () => {
    const own = workspace(sessions().shop);
    own.text('ingest');
    const searches = [1, 2].map(() => start(['search', 'quokka', '--dir', own.dir, '--db', own.db]).ended);
    expect(await Promise.all(searches)).toMatchObject([1, 2].map(() => ({ status: 0, stderr: '' })));
    expect(own.values('SELECT count(*) FROM search_index')).toEqual([1]);
  });

  test('when another program is writing, and so the index has to wait', () => {
    const own = workspace(sessions().shop);
    own.text('ingest');
    const writer = new Database(own.db).exec('BEGIN IMMEDIATE');
    expect(own.json('search', 'quokka', '--no-ingest').rows).toHaveLength(1);
    writer.close();
    expect(own.values("SELECT count(*) FROM sqlite_schema WHERE name = 'search_index'")).toEqual([0]);
  });

  test('when a session is forgotten', () => {
    const own = indexed();
    expect(holdsToken(own.bytes())).toBe(true);
    own.text('forget', own.notes.id, '--yes');
    expect(holdsToken(own.bytes())).toBe(false);
    expect(own.json('search', '削除', '--transcripts').rows).toEqual([]);
    expect(own.json('search', 'quokka').rows).toHaveLength(1);
  });

  test('when a transcript is redacted', () => {
    const own = indexed();
    writeFileSync(own.files[1], readFileSync(own.files[1], 'utf8').replace('古い設定', 'x'));
    own.text('ingest');
    expect(holdsToken(own.bytes())).toBe(false);
    expect(own.json('search', '設定').rows).toEqual([]);
  });
});
