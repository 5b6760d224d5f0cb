// Machines upgrade at different times, so a shared folder holds the files of several releases. export-v1 was written
// when that layout was new, and is never written again: it holds a session with an unsafe rewind, and two turns of $25.
// 0.1.0/export is what that release exported, with text, from 0.1.0/archive.db.gz.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetMetadata } from 'hyparquet';
import { expect, test } from 'vitest';
import { dearSession, exportAs, teamJson } from '../commands/team-support.js';
import { archiveOf, ROOT, tempDir } from '../support/cli.js';
import { releasedDatabase } from '../support/fixture.js';
import { busySession } from '../support/stories.js';

const FIXTURE = join(ROOT, 'test/release/export-v1');
const RELEASED = join(ROOT, 'test/release/0.1.0/export');

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.parquet'))
    .sort();

test("an export in layout v1 is reviewed together with today's", () => {
  const folder = tempDir();
  cpSync(FIXTURE, folder, { recursive: true });
  exportAs('bob@desk', folder, dearSession('today', 1));
  const { rows, savings } = teamJson(folder, '--month', '2026-11');
  expect(rows).toMatchObject([
    {
      machine: 'ann@laptop',
      cost_usd: expect.closeTo(50.027225, 6),
      sessions: 2,
      turns: 11,
      bash_edits: 1,
      tool_edits: 2,
      bash_first_sessions: 1,
      unsafe_rewinds: 1,
      incomplete: false,
    },
    { machine: 'bob@desk', cost_usd: 25 },
  ]);
  expect(savings.map(({ name }) => name)).toEqual(['rewound']);
});

test('the export of 0.1.0 reads the same before and after its machine upgrades and exports again', () => {
  const folder = tempDir();
  cpSync(RELEASED, folder, { recursive: true });
  const expectWhole = () => {
    expect(teamJson(folder, '--month', '2026-09').rows).toMatchObject([
      {
        machine: 'ann@laptop',
        cost_usd: expect.closeTo(0.033275, 6),
        sessions: 2,
        prompts: 4,
        turns: 11,
        bash_edits: 2,
        tool_edits: 2,
        unsafe_rewinds: 1,
        exports: 1,
        incomplete: false,
      },
    ]);
    expect(teamJson(folder, '--sql', 'SELECT command FROM tool_calls')).toContainEqual({ command: 'make' });
  };
  expectWhole();
  archiveOf(tempDir(), releasedDatabase('0.1.0/archive.db.gz')).text('export', folder, '--with-text');
  expect(filesIn(folder).filter((file) => !file.includes('usage'))).toEqual(filesIn(RELEASED));
  expectWhole();
});

test('the columns do not change while the layout keeps its name', () => {
  const today = tempDir();
  exportAs('bob@desk', today, busySession());
  const columnsOf = (file) =>
    parquetMetadata(new Uint8Array(readFileSync(file)).buffer).schema.map(({ name, type }) => [name, type]);
  // A file is at v1/TABLE/MONTH/NAME.
  const tablesIn = (folder) =>
    Object.fromEntries(filesIn(folder).map((file) => [join(file, '../..'), columnsOf(join(folder, file))]));
  expect(tablesIn(today)).toMatchObject(tablesIn(RELEASED));
});
