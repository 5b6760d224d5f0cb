import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, workspace } from '../support/cli.js';
import { busySession } from '../support/stories.js';

const session = busySession('queries', { bashFirst: true });
session.edit('b.txt', 'dos', '2');
session.bash('rm ~/old.log');
const failed = session.bash('make', { error: 'Exit code 2' });
session.bash('wc < a.txt; cat', { seconds: 119, result: { timedOutAfterMs: 120_000 } });
for (const range of ['1,9', '10,19']) session.bash(`sed -n ${range}p c.txt`);
session.result(session.call('WebFetch', { url: 'https://example.com/a' }), {}, { output: 'é'.repeat(500) });
session.bash('git push', { error: 'Permission to use Bash with command git push has been denied.' });
const hook = { type: 'hook_non_blocking_error', hookName: 'PostToolUse:Bash', toolUseID: failed, command: 'notify.sh' };
session.add({ type: 'attachment', attachment: hook });
session.add({ type: 'system', subtype: 'api_error', error: { status: 529, type: 'overloaded_error' } });
session.add({ type: 'system', subtype: 'compact_boundary', compactMetadata: { trigger: 'auto', preTokens: 170_000 } });
session.rewind(null, { code: false, conversation: false }).records.push('no record');
const { json, attempt } = workspace(session);
const shop = (file) => `/home/ann/shop/${file}`;

// A row that each query must give.
const EXPECTED = {
  'api-errors': { day: '2026-09-01', error: '529', times: 1, gave_up: 0, example: 'overloaded_error' },
  compactions: { set_off_by: 'auto', tokens_before: 170_000 },
  'failure-rates': { tool: 'Bash', calls: 7, failures: 2, percent: 28.6 },
  hooks: { hook: 'PostToolUse:Bash', command: 'notify.sh', runs: 1, failed: 1, blocked: 0 },
  'largest-results': { result_bytes: 1000, about: 'https://example.com/a' },
  refusals: { refused_by: 'permission', about: 'git push' },
  'urls-fetched': { url: 'https://example.com/a', times: 1, failed: 0 },
  blame: { path: shop('b.txt'), prompt: 'Change all three' },
  'built-on-rewinds': { path: shop('b.txt'), later_changes: 1 },
  call: { command: 'make' },
  coverage: { sessions: 1, bash_first_sessions: 1, problems: 1 },
  'dearest-prompts': { text: 'Change all three', turns: 6 },
  'deleted-files': { path: '/home/ann/old.log' },
  'edit-counts': { bucket: '2026-09-01', method: 'sed', bash_edits: 1 },
  'failing-commands': { command: 'make', outcome: 'failed', times: 1 },
  'finding-counts': { rule: 'partial-read', findings: 3 },
  findings: { variant: 'hung', command: 'wc < a.txt; cat' },
  hangs: { seconds: 120 },
  losses: { hangs: 1, rewound_turns: 6 },
  'most-bash-edited': { path: shop('b.txt'), bash_edits: 1, not_restorable: 1 },
  'outside-changes': { path: '/home/ann/old.log', action: 'delete' },
  problems: { problem: 'not a JSON object' },
  'prompt-costs': { turns: 2, cache_read_tokens: 2000 },
  'repeat-slices': { path: shop('c.txt'), turns: 1 },
  'rewind-files': { path: shop('a.txt'), outcome: 'restored' },
  'rewind-hints': { session_id: session.id },
  rewinds: { verdict: 'unsafe', target_prompt: 'Change all three' },
  'session-changes': { path: shop('d.txt'), method: 'touch' },
  'session-edits': { bash_edits: 1, tool_edits: 3 },
  'session-events': { type: 'prompt', text: 'Start again' },
  'session-findings': { variant: 'subagent' },
  'session-habits': { by_tools: 3 },
  'session-totals': { prompts: 4, turns: 17 },
  sessions: { bash_first: 'on' },
  spend: { thread: 'subagents', turns: 2 },
  steering: { bash_first: 'on' },
  'subagent-changes': { path: shop('c.txt'), restorable: 0 },
  'tool-mix': { tool: 'Edit', with_bash_first: 3, without: 0 },
  'turn-span': { first_at: '2026-09-01T10:00:04.000Z' },
};

// These need priced histories, which cost-by.test.js and savings.test.js have.
const TESTED_WITH_COST = ['cost-by-cache-rebuild', 'cost-by-skill', 'cost-by-subagent', 'cost-by-tool'];

test('every file in queries/ is listed with its question, and has a case here', () => {
  const listed = json('query');
  expect(listed.map(({ name }) => `${name}.sql`).sort()).toEqual(readdirSync(join(ROOT, 'queries')).sort());
  expect(listed.filter(({ question }) => !question.includes('?'))).toEqual([]);
  expect([...Object.keys(EXPECTED), ...TESTED_WITH_COST]).toEqual(
    expect.arrayContaining(listed.map(({ name }) => name)),
  );
});

test.each(Object.entries(EXPECTED))('%s', (name, row) => {
  const args =
    name === 'call'
      ? ['--param', `call=${failed}`]
      : /^session-[cef]|^session-t/.test(name)
        ? ['--session', 'last']
        : [];
  expect(json('query', name, ...args)).toContainEqual(expect.objectContaining(row));
});

test('a mistyped name gets a suggestion', () => {
  expect(attempt('query', 'hang')).toMatchObject({ status: 2, stderr: expect.stringContaining('Did you mean hangs?') });
});
