import { expect, test } from 'vitest';
import { shiftSentence } from '../../src/commands/cost/shifts-page.ts';
import { workspace } from '../support/cli.js';
import { dailyWork } from './usage.js';

const check = (place) => place.attempt('cost', '--check', '--format', 'plain');

test('on its third day a shift is dated, with what arrived then, and --check exits 3', () => {
  const place = workspace(...dailyWork({ days: 33, shiftOn: 30 }));
  const arrived = [
    { kind: 'marker', value: 'on' },
    { kind: 'version', value: '2.1.358' },
  ];
  expect(place.json('cost').shifts).toMatchObject([
    { metric: 'bash_edit_ratio', day: '2026-10-01', before: 0, after: 1, arrived, recent: true },
    { metric: 'turns_per_prompt', day: '2026-10-01', direction: 'up', arrived },
  ]);
  const { status, stdout } = check(place);
  expect(status).toBe(3);
  expect(stdout).toContain(
    'On 2026-10-01 the share of edits made through Bash rose from 0% to 100%. That coincides with the arrival of the Bash-first instruction and Claude Code 2.1.358.',
  );
});

test('an old shift is still told, but passes --check', () => {
  const { status, stdout } = check(workspace(...dailyWork({ days: 55, shiftOn: 10 })));
  expect(status).toBe(0);
  expect(stdout).toContain('On 2026-09-11 turns per prompt rose');
});

test('a shift on the last day of a month is found with the days after it, and is not told a month early', () => {
  const place = workspace(...dailyWork({ days: 45, shiftOn: 29 }));
  const days = (month) => place.json('cost', '--month', month).shifts.map(({ day }) => day);
  expect(days('2026-09')).toEqual(['2026-09-30', '2026-09-30']);
  expect(days('2026-10')).toEqual(days('2026-09'));
  expect(place.json('cost', '--since', '2026-09-15', '--until', '2026-09-28').shifts).toEqual([]);
});

test('a flat history is silent, and a short one says that it is too short', () => {
  expect(check(workspace(...dailyWork({ days: 40 })))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('No shift'),
  });
  expect(check(workspace(...dailyWork({ days: 4 }))).stdout).toContain('too few days');
});

test('a rise that the mix of projects hides is not told as a fall', () => {
  const shift = { metric: 'turns_per_prompt', day: '2026-10-01', direction: 'up', before: 9, after: 7, arrived: [] };
  expect(shiftSentence(shift)).toContain(
    'rose within projects, although work also moved between projects, which took the overall average from 9.0',
  );
});

test('a shift during a long break is dated to the break, and every review states the share of Bash edits', () => {
  const work = dailyWork({ days: 45, shiftOn: 25 });
  const page = workspace(...work.slice(0, 40), ...work.slice(64)).text('cost', '--format', 'plain');
  expect(page).toContain('Between 2026-09-20 and 2026-10-03 the share of edits made through Bash rose');
  expect(page).toContain('through Bash was 100% (130 of 130), against 0% (0 of 200) in September.');
});
