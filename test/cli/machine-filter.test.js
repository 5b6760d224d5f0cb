import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { COMMANDS } from '../../src/commands/index.js';
import { ROOT, run, tempDir, workspace } from '../support/cli.js';
import { busySession } from '../support/stories.js';

test('no query spells out a filter itself, and so none can forget a part of one', () => {
  const queries = ['queries', 'dist/queries'].flatMap((folder) =>
    readdirSync(join(ROOT, folder)).map((name) => ({ name, sql: readFileSync(join(ROOT, folder, name), 'utf8') })),
  );
  expect(queries.length).toBeGreaterThan(20);
  expect(queries.filter(({ sql }) => /:(?:since|until|project|machine)\b/.test(sql)).map(({ name }) => name)).toEqual(
    [],
  );
});

// Bob's session is the later, in the same folder, so it is what a command that ignored the filter would show.
const anns = workspace(busySession('ann'));
const bobs = workspace(busySession('bob', { start: '2026-09-02T10:00:00Z' }));
const both = join(tempDir(), 'both.db');
beforeAll(() => {
  anns.text('ingest', '--as', 'ann');
  run(['ingest', '--dir', anns.dir, '--db', both, '--as', 'ann']);
  run(['ingest', '--dir', bobs.dir, '--db', both, '--as', 'bob']);
});

const ARGUMENTS = {
  blame: ['b.txt'],
  query: ['tool-mix'],
  recover: ['last'],
  search: ['Change all three'],
  sql: ['SELECT session_id FROM sessions WHERE :machine IS NULL OR machine = :machine'],
};
/** They are tested below, or say how much the whole database holds. */
const OTHERWISE_TESTED = ['forget', 'doctor', 'show'];

const filtered = COMMANDS.filter(({ options }) => options.some(({ long }) => long === '--machine'))
  .map(({ usage }) => usage.split(' ')[0])
  .filter((name) => !OTHERWISE_TESTED.includes(name));

test.each(['', ...filtered])('"%s --machine" gives what an archive of that machine alone gives', (name) => {
  const report = (db, ...filter) => {
    const args = [name, ...(ARGUMENTS[name] ?? []), '--json', '--no-ingest', '--db', db, ...filter];
    const { status, stdout, stderr } = run(args.filter(Boolean));
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout.replaceAll(db, 'DATABASE'));
  };
  expect(report(both, '--machine', 'ann')).toEqual(report(anns.db));
  expect(report(both)).not.toEqual(report(anns.db));
});

test('a label must be whole, and the known ones are listed', () => {
  expect(run(['edits', '--no-ingest', '--db', both, '--machine', 'an'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/No machine is labelled "an".*\n {2}ann\n {2}bob/),
  });
});
