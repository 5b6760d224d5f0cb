// These need a real Trino, which scripts/with-trino starts and names in CCSLEUTH_TEST_TRINO.
import { copyFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { runStatement } from '../../src/commands/team/trino.js';
import { parseTrinoAddress } from '../../src/commands/team/trino-address.js';
import { TrinoConnection } from '../../src/commands/team/trino-http.js';
import { runProcess } from '../support/cli.js';
import {
  dearSession,
  expectSameAsSqlite,
  exportAs,
  exportMixedPrices,
  exportOverlappingTeam,
  nearly,
  PORTABLE_QUERY,
  priceFile,
  TEAM_PRICES,
  team,
  teamJson,
} from './team-support.js';

const CATALOG = process.env.CCSLEUTH_TEST_TRINO;

async function runDdl(url, ddl) {
  const address = parseTrinoAddress(url);
  const trino = new TrinoConnection(address);
  for (const statement of ddl.split(/;\n/).filter((text) => text.trim() !== ''))
    await runStatement(trino, statement, address);
  trino.close();
}

describe.skipIf(!CATALOG)('on Trino', { timeout: 300_000 }, () => {
  const url = `${CATALOG}/team_${Date.now()}`;
  let folder;
  let everything;
  beforeAll(async () => {
    ({ folder, everything } = exportOverlappingTeam());
    await runDdl(url, team(url, '--ddl', folder).stdout);
  }, 300_000);

  test('the review is that of SQLite and of DuckDB', () => {
    const review = expectSameAsSqlite(url, everything, '--month', '2026-11');
    expect(review).toEqual({ ...nearly(teamJson(folder, '--month', '2026-11')), engine: 'trino' });
  });

  test('one price list applies as on DuckDB, also where an older release wrote the export', async () => {
    const mixed = exportMixedPrices().folder;
    const month = join(mixed, 'v1/usage/month=2026-11');
    rmSync(join(month, readdirSync(month)[0]));
    await runDdl(`${url}_prices`, team(`${url}_prices`, '--ddl', mixed).stdout);
    const prices = ['--prices', priceFile(TEAM_PRICES)];
    const byTool = ['--by', 'tool', ...prices];
    // A process of its own, since a review on Trino can outlast the wait for the test's thread.
    const { stdout, stderr } = runProcess(['team', `${url}_prices`, ...byTool, '--json']);
    expect(stderr).toBe('');
    expect(JSON.parse(stdout)).toEqual({ ...nearly(teamJson(mixed, ...byTool)), engine: 'trino' });
    const sql = ['--sql', PORTABLE_QUERY, ...prices];
    expect(teamJson(`${url}_prices`, ...sql)).toEqual(nearly(teamJson(mixed, ...sql)));
  });

  test('--sql gives what SQLite gives, and only reads', () => {
    expect(teamJson(url, '--sql', PORTABLE_QUERY)).toEqual(nearly(everything.sql(PORTABLE_QUERY)));
    expect(team(url, '--sql', 'SELECT ts, model FROM turns WHERE false', '--format', 'csv').stdout).toBe('ts,model\n');
    expect(team(url, '--sql', 'SELECT 9007199254740993 AS n', '--json').stdout).toContain('"n": 9007199254740993\n');
    for (const sql of ['DROP VIEW turns', '/* SELECT */ EXPLAIN ANALYZE CREATE TABLE t AS SELECT 1 AS x'])
      expect(team(url, '--sql', sql)).toMatchObject({ status: 1, stderr: expect.stringContaining('read-only') });
    expect(team(url, '--sql', 'SELECT nope FROM turns').stderr).toMatch(/^SQL error: .*nope/);
  });

  test("a new machine and month need no further step, and a sync tool's copy is not counted", () => {
    exportAs('dee', folder, dearSession('dee', 2, { start: '2026-03-03T10:00:00Z' }));
    const month = join(folder, 'v1/turns/month=2026-03');
    const file = join(month, readdirSync(month)[0]);
    copyFileSync(file, file.replace(/\.parquet$/, ' (conflicted copy).parquet'));
    expect(teamJson(url, '--sql', "SELECT sum(cost_usd) AS usd FROM turns WHERE machine = 'dee'")).toEqual([
      { usd: 50 },
    ]);
  });

  test('a file that a sync has not yet brought is noticed', () => {
    const month = join(folder, 'v1/savings/month=2026-11');
    rmSync(
      join(
        month,
        readdirSync(month).find((file) => file.startsWith('ann')),
      ),
    );
    expect(teamJson(url).rows.flatMap((row) => (row.incomplete ? row.machine : []))).toEqual(['ann@laptop']);
  });

  test('a schema that was never declared points to --ddl, and an unknown catalog is named', () => {
    expect(team(`${CATALOG}/missing`)).toMatchObject({ status: 1, stderr: expect.stringContaining('--ddl') });
    expect(team(`${new URL(CATALOG).origin}/nope/x`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^Trino says: .*nope/),
    });
  });
});
