import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, workspace } from '../support/cli.js';
import { Session } from '../support/session.js';
import { busySession } from '../support/stories.js';

const session = busySession('queries', { bashFirst: true });
session.edit('b.txt', 'dos', '2');
session.bash('rm ~/old.log');
const failed = session.bash('make', { error: 'Exit code 2' });
session.bash('wc < a.txt; cat', { seconds: 119, result: { timedOutAfterMs: 120_000 } });
for (const range of ['1,9', '10,19']) session.bash(`sed -n ${range}p c.txt`);
session.result(session.call('WebFetch', { url: 'https://example.com/a' }), {}, { output: 'é'.repeat(500) });
session.bash('git push', { error: 'Permission to use Bash with command git push has been denied.' });
session.bash('source .env');
const hook = { type: 'hook_non_blocking_error', hookName: 'PostToolUse:Bash', toolUseID: failed, command: 'notify.sh' };
session.add({ type: 'attachment', attachment: hook });
session.add({ type: 'system', subtype: 'api_error', error: { status: 529, type: 'overloaded_error' } });
session.add({ type: 'system', subtype: 'compact_boundary', compactMetadata: { trigger: 'auto', preTokens: 170_000 } });
const { json, text, attempt } = workspace(session);
const shop = (file) => `/home/ann/shop/${file}`;

// A row that each query must give.
const EXPECTED = {
  'api-errors': { day: '2026-09-01', error: '529', times: 1, gave_up: 0, example: 'overloaded_error' },
  compactions: { set_off_by: 'auto', tokens_before: 170_000 },
  'failure-rates': { tool: 'Bash', calls: 8, failures: 2, percent: 25 },
  hooks: { hook: 'PostToolUse:Bash', command: 'notify.sh', runs: 1, failed: 1, blocked: 0 },
  'largest-results': { result_bytes: 1000, about: 'https://example.com/a' },
  refusals: { refused_by: 'permission', about: 'git push' },
  'urls-fetched': { url: 'https://example.com/a', times: 1, failed: 0 },
  'dearest-prompts': { text: 'Change all three', turns: 6 },
  'deleted-files': { path: '/home/ann/old.log' },
  'failing-commands': { command: 'make', outcome: 'failed', times: 1 },
  hangs: { seconds: 120 },
  'most-bash-edited': { path: shop('b.txt'), bash_edits: 1, not_restorable: 1 },
  'outside-changes': { path: '/home/ann/old.log', action: 'delete' },
  'repeat-slices': { path: shop('c.txt'), turns: 1 },
  secrets: { variant: 'file-used', kind: 'environment file', name: shop('.env'), times: 1 },
  'subagent-changes': { path: shop('c.txt'), restorable: 0 },
  'tool-mix': { tool: 'Edit', with_bash_first: 3, without: 0 },
};

// These need priced histories, which the tests of `cost` have.
const TESTED_WITH_COST = [
  'cost-by-cache-rebuild',
  'cost-by-commit',
  'cost-by-effort',
  'cost-by-pull-request',
  'cost-by-skill',
  'cost-by-subagent',
  'cost-by-tool',
];

test('every file in queries/ is listed with its question, and has a case here', () => {
  const listed = json('query');
  expect(listed.map(({ name }) => `${name}.sql`).sort()).toEqual(readdirSync(join(ROOT, 'queries')).sort());
  expect(listed.filter(({ question }) => !question.includes('?'))).toEqual([]);
  expect([...Object.keys(EXPECTED), ...TESTED_WITH_COST].sort()).toEqual(listed.map(({ name }) => name));
});

test.each(Object.entries(EXPECTED))('%s', (name, row) => {
  expect(json('query', name)).toContainEqual(expect.objectContaining(row));
});

test('what --show prints is plain SQL, and both it and the file run under `sql` with the filters', () => {
  const shown = text('query', 'hangs', '--show');
  expect(shown).not.toContain('{');
  for (const query of [shown, readFileSync(join(ROOT, 'queries/hangs.sql'), 'utf8')]) {
    // Without the space, the opening comment would be taken for an option.
    const rows = (...filters) => json('sql', ` ${query}`, ...filters);
    expect(rows('--since', '2026-09', '--project', 'shop')).toMatchObject([{ seconds: 120 }]);
    expect(rows('--until', '2026-08')).toEqual([]);
  }
});

test('a filter in braces is one condition, and is left alone inside a string', () => {
  const query = "SELECT '{sessions}' AS text, count(*) AS n FROM sessions WHERE NOT {dates(started_at, ended_at)}";
  expect(json('sql', query, '--until', '2026-08')).toEqual([{ text: '{sessions}', n: 1 }]);
  expect(json('sql', query, '--since', '2026-09-01 10:01')).toEqual([{ text: '{sessions}', n: 0 }]);
});

test('a mistyped name gets a suggestion', () => {
  expect(attempt('query', 'hang')).toMatchObject({ status: 2, stderr: expect.stringContaining('Did you mean hangs?') });
});

test("a report's own SQL cannot be run by name", () => {
  expect(attempt('query', 'sessions')).toMatchObject({ status: 2, stderr: expect.stringContaining('no query') });
});

test('a folder that was removed and then filled again is among the deleted', () => {
  const session = new Session('replaced');
  session.prompt();
  session.bash('rm -rf lib && git clone https://example.com/lib.git');
  session.bash('rm -rf site/* && cp -r new/* site/');
  session.bash('rm a.txt && echo x > a.txt');
  const deleted = workspace(session).json('query', 'deleted-files');
  expect(deleted.map(({ path }) => path)).toEqual(['/home/ann/shop/site/*', '/home/ann/shop/lib']);
});

test('--project finds what a session did there after starting in the folder above', () => {
  const above = new Session('above', { project: '/home/ann/code' });
  above.prompt();
  above.bash('cd loom', { cwd: '/home/ann/code/loom' });
  above.bash('rm weft.py ../kiln/glaze.py');
  const own = new Session('own', { project: '/home/ann/code/kiln', start: '2026-09-02T10:00:00Z' });
  own.prompt();
  own.bash('rm cone.py');
  const { json } = workspace(above, own);
  const deleted = (project) => json('query', 'deleted-files', '--project', project).map(({ path }) => path.slice(15));
  expect(deleted('kiln')).toEqual(['kiln/cone.py', 'kiln/glaze.py']);
  expect(deleted('loom')).toEqual(['loom/weft.py']);
  expect(deleted('/home/ann/code/loom')).toEqual(['loom/weft.py']);
  expect(json('sessions', '--project', 'kiln').totals.sessions).toBe(2);
  expect(json('cost', '--by', 'project', '--since', '2026-09', '--project', 'kiln').rows).toHaveLength(1);
});
