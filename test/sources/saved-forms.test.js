// However a transcript was saved, it gives the same rows.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { archiveOf, tempDir } from '../support/cli.js';
import { jsonl, put } from '../support/session.js';
import { busySession, dump, PLACE_COLUMNS } from '../support/stories.js';

const { records } = busySession();
const clean = jsonl(records);
const lines = clean.split(/(?<=\n)/);
const pretty = records.map((record) => `${JSON.stringify(record, null, 2)}\n`);
const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
const reversedKeys = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

function rowsOf(content, name = 'session.jsonl', prepare = () => {}) {
  const dir = tempDir();
  put(join(dir, name), content);
  prepare(dir);
  const { db, text } = archiveOf(dir);
  text('ingest');
  const { ingest_problems, ...rows } = dump(db, { without: PLACE_COLUMNS });
  return { rows, problems: ingest_problems.map((row) => JSON.parse(row).problem) };
}

const expected = rowsOf(clean);

test('the clean file has rows to compare', () => {
  expect([expected.rows.prompts.length, expected.rows.rewinds.length, expected.problems]).toEqual([4, 1, []]);
});

test.each([
  ['a BOM', `\ufeff${clean}`],
  ['CRLF', clean.replaceAll('\n', '\r\n')],
  ['CR alone', clean.replaceAll('\n', '\r')],
  ['UTF-16', utf16(clean)],
  ['big-endian UTF-16', utf16(clean).swap16()],
  ['blank lines', `\n${lines.join('  \n\n')}`],
  ['no final newline', clean.trimEnd()],
  ['another key order', records.map((record) => `${JSON.stringify(record, reversedKeys)}\n`).join('')],
  ['escapes for other scripts', clean.replace(/[^ -~\n]/g, (c) => `\\u${c.charCodeAt(0).toString(16)}`)],
  ['pretty-printed', pretty.join('')],
  ['one array', JSON.stringify(records), 'session.json'],
  ['a pretty array with a BOM', `\ufeff${JSON.stringify(records, null, '\t')}`],
  ['a pretty array in UTF-16', utf16(JSON.stringify(records, null, 4))],
  ['gzip', gzipSync(clean), 'session.jsonl.gz'],
  ['gzip of UTF-16', gzipSync(utf16(clean)), 'session.jsonl.gz'],
  ['a folder with spaces and other scripts', clean, 'my 作業 copy/Session (1).JSONL'],
  ['a loop of links', clean, 'a/session.jsonl', (dir) => symlinkSync(dir, join(dir, 'a', 'up'))],
  [
    'other JSON files beside it',
    clean,
    'session.jsonl',
    (dir) => put(join(dir, 'tsconfig.json'), '{\n  "a": 1, // so\n}'),
  ],
  ['records of unknown types', `{"type":"from-the-future","x":[1]}\n${clean}`],
])('%s', (_, content, name, prepare) => {
  expect(rowsOf(content, name, prepare)).toEqual(expected);
});

const spare = { ...records.find((record) => record.type === 'assistant'), uuid: 'spare' };
const withLine = (line) => lines.toSpliced(4, 0, line).join('');

test.each([
  ['a torn line that the next record follows at once', withLine(lines[2].slice(0, 300)), 'not valid JSON'],
  ['NUL bytes before a record', withLine('\0'.repeat(500)), 'NUL bytes'],
  ['a line that is no object', withLine('42\n'), 'not a JSON object'],
  ['a message of the wrong type', withLine(jsonl([{ ...spare, message: 'hello' }])), '"message" is not an object'],
  [
    'a count of the wrong type',
    withLine(jsonl([{ ...spare, message: { id: 'm', usage: { output_tokens: '9' } } }])),
    '"output_tokens" is not a count',
  ],
  ['a time of the wrong type', withLine(jsonl([{ ...spare, timestamp: {} }])), '"timestamp" is missing or not a time'],
  [
    'a torn record in a pretty-printed file',
    pretty.toSpliced(4, 0, '{\n  "type": "user",\n  "cw\n').join(''),
    'not valid JSON',
  ],
])('%s costs only itself', (_, content, problem) => {
  expect(rowsOf(content)).toEqual({ rows: expected.rows, problems: [problem] });
});
