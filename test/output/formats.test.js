import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { noArchive, run, start, workspace } from '../support/cli.js';
import { Session } from '../support/session.js';

const NASTY = '\x1b]0;owned\x07\x1b[2J\x9b31m\u202e\r';
const session = new Session('formats', {
  project: `/home/ann/在庫管理のとても長いプロジェクトの名前です${NASTY}`,
  model: `=model${NASTY}`,
  version: `2.1.358${NASTY}`,
});
const target = session.prompt(`=HYPERLINK("x") <b>|[a](b) ${NASTY} ${'長い文章です。'.repeat(30)}`);
session.bash(`echo '${NASTY}' > '資料/とても長いファイルの名前がここに入ります${NASTY}.txt'`);
session.reply({ usage: { cache_read_input_tokens: 123_456_789_012 } });
session.rewind(target).prompt();
const { dir, db, text } = workspace(session);

const REPORTS = [
  [],
  ['edits', '--by', 'project'],
  ['edits', '--by', 'version'],
  ['rewinds'],
  ['rewinds', 'last'],
  ['findings'],
  ['sessions'],
  ['session'],
  ['session', '--timeline'],
  ['checkpoints'],
  ['blame', '/'],
  ['inflation'],
  ['cost'],
  ['query'],
  ['schema'],
  ['explain'],
  ['sql', 'SELECT * FROM prompts'],
];
const CONTROL = /[^\n\P{Cc}]|\u202e/u;

test.each(REPORTS.map((report) => [report.join(' '), report]))(
  '"%s" fits the terminal, and is safe to print in every format',
  (_, report) => {
    const readsData = !['schema', 'explain'].includes(report[0]);
    const args = readsData ? [...report, '--dir', dir, '--db', db] : report;
    const { text } = noArchive;
    // A command is never broken over lines, so that it can be pasted.
    const commands = text(...args, '--format', 'md').match(/(?<=^```text\n)[\s\S]*?(?=\n```$)/gm) ?? [];
    const mustFit = (line) => !commands.some((command) => command.split('\n').includes(line.trim()));
    for (const COLUMNS of [80, 44]) {
      const { stdout, status } = run(args, { env: { COLUMNS: String(COLUMNS) } });
      expect([status, stdout.split('\n').filter((line) => stringWidth(line) > COLUMNS && mustFit(line))]).toEqual([
        0,
        [],
      ]);
      expect(stdout).not.toMatch(CONTROL);
    }
    for (const format of ['json', 'csv', 'md']) expect(text(...args, '--format', format)).not.toMatch(CONTROL);
    expect(text(...args, '--format', 'plain')).not.toMatch(/[^\n\P{Cc}]|[─█·]/u);
  },
);

test('Japanese text lines up', () => {
  const lines = text('sql', "SELECT '日本語' AS a, 1 AS n UNION ALL SELECT 'abc', 22").trimEnd().split('\n');
  expect(lines).toEqual(['a        n', '──────  ──', '日本語   1', 'abc     22']);
});

test('scripts with combining marks, and newer emoji, line up and are not cut', () => {
  const words = ['ภาษาไทยที่นี่', 'हिन्दी में', '🫠🫠', '👨‍👩‍👧'];
  const rows = words.map((word) => `SELECT '${word}' AS a, 1 AS n`);
  const lines = text('sql', rows.join(' UNION ALL ')).trimEnd().split('\n');
  expect(lines.slice(2).map((line) => line.replace(/ +1$/, ''))).toEqual(words);
  expect(new Set(lines.map((line) => stringWidth(line))).size).toBe(1);
});

test('a long table with wrapped cells has one header, and every word in its place', () => {
  const numbers = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 25)';
  const [a, b, c] = ['a', 'b', 'c'].map((letter) => letter.repeat(50));
  const lines = text('sql', `${numbers} SELECT i, '${a} ${b} ${c}' AS t FROM n`).trimEnd().split('\n');
  const rowOf = (_, index) => [`${String(index + 1).padStart(2)}  ${a}`, `    ${b}`, `    ${c}`];
  expect(lines.slice(2)).toEqual(Array.from({ length: 25 }, rowOf).flat());
});

test('a table too wide for its numbers is stacked, not cut', () => {
  const columns = Array.from({ length: 8 }, (_, index) => `123456789012 AS n${index}`);
  expect(text('sql', `SELECT ${columns}`).match(/123456789012/g)).toHaveLength(8);
});

test('a CSV cell never becomes a formula, and a number stays one', () => {
  expect(text('sql', "SELECT '=1+1' AS \"@a\", ' -x' AS b, -5 AS c, 'a,\"b' AS d", '--format', 'csv')).toBe(
    '\'@a,b,c,d\n\'=1+1,\' -x,-5,"a,""b"\n',
  );
});

test('JSON keeps the text exactly, and Markdown keeps it as text', () => {
  const query = 'SELECT text FROM prompts ORDER BY ts LIMIT 1';
  expect(JSON.parse(text('sql', query, '--json'))[0].text).toContain(NASTY);
  expect(text('sql', query, '--format', 'md')).toContain('\\<b\\>\\|\\[a\\](b)');
});

test('plain names each value, and gives whole paths', () => {
  expect(text('findings', '--format', 'plain')).toMatch(
    new RegExp(`^Day: 2026-09-01 10:00; Rule: bash-edit; .*Record: ${dir}/.*\\.jsonl:3;`, 'm'),
  );
});

test('colour is for terminals only, and NO_COLOR turns it off', () => {
  const onTerminal = (env) =>
    run(['rewinds', '--dir', dir, '--db', db], {
      env,
      node: ['--import', 'data:text/javascript,process.stdout.isTTY=true'],
    }).stdout;
  expect(onTerminal({})).toContain('\x1b[31munsafe');
  expect(onTerminal({ NO_COLOR: '1' })).toBe(text('rewinds'));
});

test('a closed pipe ends quietly', async () => {
  const many = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 100000) SELECT i FROM n';
  const { child, ended } = start(['sql', many, '--format', 'csv', '--dir', dir, '--db', db]);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await ended).toEqual({ status: 0, signal: null, stderr: '' });
});
