// Machines upgrade at different times, so a shared folder holds the files of several releases. export-v1 was written
// when that layout was new, and is never written again: it holds a session with an unsafe rewind, and two turns of $25.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetMetadata } from 'hyparquet';
import { expect, test } from 'vitest';
import { filesOf, LAYOUT } from '../../src/commands/export/layout.js';
import { TABLES } from '../../src/commands/export/tables.js';
import { dearSession, exportAs, teamJson } from '../commands/team-support.js';
import { ROOT, tempDir } from '../support/cli.js';
import { busySession } from '../support/stories.js';

const FIXTURE = join(ROOT, 'test/release/export-v1');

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

test('the columns do not change while the layout keeps its name', () => {
  const today = tempDir();
  exportAs('bob@desk', today, busySession());
  const columnsIn = (folder, table) => {
    const [file] = filesOf(folder, table);
    return parquetMetadata(new Uint8Array(readFileSync(file)).buffer).schema.map(({ name, type }) => [name, type]);
  };
  const released = join(ROOT, `test/release/export-${LAYOUT}`);
  for (const { name } of TABLES) expect(columnsIn(today, name), name).toEqual(columnsIn(released, name));
});
