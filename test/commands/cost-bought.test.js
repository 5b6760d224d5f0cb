import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { DEAR, sessionOf } from './usage.js';

// Every call and reply is a turn of $25.
const session = sessionOf([2], { start: '2026-09-30T23:00:00Z', usage: DEAR });
function linkPullRequest(prNumber) {
  const prUrl = `https://github.com/ann/shop/pull/${prNumber}`;
  const timestamp = new Date(session.now).toISOString();
  session.records.push({
    type: 'pr-link',
    sessionId: session.id,
    prNumber,
    prUrl,
    prRepository: 'ann/shop',
    timestamp,
  });
}
session.wait(7200).write('cart.js', 'one\ntwo\n');
session.bash('git commit -m "Unveil the cart"');
linkPullRequest(1);
session.bash('git commit -m "Fail a hook"', { error: 'Exit code 1' });
session.bash('git commit -m "Add the till"');
session.bash('git commit --amend --no-edit');
linkPullRequest(2);
session.bash('sed -i s/one/1/ cart.js');
Object.assign(session.reply({ usage: { speed: 'standard' } }), { effort: 'high' });
const place = workspace(session);

test("a commit costs its session's turns since the one before, those of an earlier month included", () => {
  expect(place.json('query', 'cost-by-commit', '--since', '2026-10')).toMatchObject([
    { git_command: expect.stringContaining('Unveil'), turns: 4, cost_usd: 100 },
    { git_command: expect.stringContaining('till'), turns: 2, cost_usd: 50 },
  ]);
});

test("a session's pull requests share its whole cost", () => {
  expect(place.json('query', 'cost-by-pull-request')).toMatchObject([
    { number: 2, cost_usd: 125 },
    { number: 1, cost_usd: 100 },
  ]);
});

test('turns are summed by effort and speed', () => {
  expect(place.json('query', 'cost-by-effort')).toMatchObject([
    { effort: null, turns: 8 },
    { effort: 'high', speed: 'standard', cost_usd: 25 },
  ]);
});

test('the review counts what was made, and the page to send holds no commit message', () => {
  expect(place.json('cost').bought).toMatchObject({
    current: { commits: 2, usd_per_commit: 87.5, pull_requests: 2, lines_added: 2, uncounted_edits: 1 },
    previous: { commits: 0, usd_per_commit: null },
  });
  expect(place.text('cost')).toMatch(/ann\/shop#2 .*\$125.00[\s\S]*Unveil the cart/);
  expect(place.text('cost')).not.toMatch(/^.{81}/m);
  expect(place.text('cost', '--format', 'html')).not.toContain('Unveil');
});
