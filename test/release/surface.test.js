// What programs may rely on. A release can add to it, and never take away.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { archiveOf, ROOT, run, tempDir } from '../support/cli.js';
import { ALL_COMMANDS, read } from '../support/manual.js';
import { put } from '../support/session.js';
import { busySession } from '../support/stories.js';

const SURFACE = 'test/release/surface.json';
const released = JSON.parse(read(SURFACE));
const stillRuns = (query) => run(['query', query, '--show']).status === 0;
const REPORTS = [
  '',
  'rewinds',
  'rewinds 9e5c',
  'checkpoints 039a',
  'checkpoints 039a --prompt 2d02',
  'recover 9e5c',
  'recover --file holidays.csv',
  'sessions',
  'session 039a',
  'blame src',
  'search holidays',
  'show 93ba14ce:15',
  'findings',
  'edits',
  'inflation',
  'cost --month 2026-11',
  'cost --by model',
  'export exports',
  'team exports',
  'query',
  'schema',
  'explain',
  'explain head<a>b',
  'doctor',
  'ingest',
  'forget --before 2026-09-02 --yes',
];
/** Their keys are data. */
const OPEN_MAPS = /\.(?:methods|tools|by_rule|variants)$/;

function keysOf(value, path = '') {
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(item, `${path}[]`));
  if (value === null || typeof value !== 'object' || OPEN_MAPS.test(path)) return [];
  return Object.entries(value).flatMap(([key, inner]) => [`${path}.${key}`, ...keysOf(inner, `${path}.${key}`)]);
}

function currentSurface() {
  // The samples have no hint and no problem, and both have keys of their own.
  const extra = tempDir();
  const hinted = busySession();
  hinted.rewind(null, { code: false, conversation: false }).save(extra);
  put(join(extra, 'projects/bad.jsonl'), 'oops\n');
  const { json } = archiveOf(join(ROOT, 'samples'));
  const of = (...args) => json(...args, '--dir', extra);

  const surface = {};
  const add = (name, items) => Object.assign(surface, { [name]: [...new Set(items)].sort().join(' ') });
  const subcommands = ALL_COMMANDS.flatMap(({ name, subcommands = [] }) =>
    subcommands.map(({ usage, options }) => ({ name: `${name} ${usage}`, options })),
  );
  for (const { name, options } of [...ALL_COMMANDS, ...subcommands])
    add(
      `command ${name}`.trim(),
      options.flatMap(({ long, argChoices = [] }) => [long, ...argChoices.map((choice) => `${long}=${choice}`)]),
    );
  for (const report of REPORTS) add(`json ${report}`.trim(), keysOf(of(...report.split(' ').filter(Boolean))));
  add('json recorder status', keysOf(JSON.parse(run(['recorder', 'status', '--json']).stdout)));
  const { views, rows } = of('schema');
  for (const { view } of views)
    add(
      `view ${view}`,
      rows.filter((row) => row.view === view).map((row) => row.column),
    );
  return add('queries', [...of('query').map((row) => row.name), ...released.queries.split(' ').filter(stillRuns)]);
}

test('nothing released is gone, and everything new is listed', async () => {
  const current = currentSurface();
  const lost = Object.entries(released).flatMap(([name, items]) =>
    items
      .split(' ')
      .filter((item) => !current[name]?.split(' ').includes(item))
      .map((item) => `${name}: ${item}`),
  );
  expect(lost).toEqual([]);
  await expect(`${JSON.stringify(current, null, 2)}\n`).toMatchFileSnapshot(join(ROOT, SURFACE));
});
