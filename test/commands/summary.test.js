import { describe, expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';
import { TOKEN } from './incident-records.js';

const FAILED = { output: '=== 2 failed, 5 passed in 0.31s ===' };
const PASSED = { output: '=== 7 passed in 0.31s ===' };
const say = (session, text) => session.reply({ content: [{ type: 'text', text }] });

/** Does one of everything, `times` over. */
function nightShift(name, times, options) {
  const session = new Session(name, options);
  const first = session.prompt('Try something');
  session.bash('echo x > left.txt');
  session.rewind(first).prompt(`Clean up ${'全部'.repeat(80)}`);
  for (let n = 0; n < times; n++) {
    session.write(`src/cart${n}.js`, 'one\ntwo\n');
    session.write(`old${n}.txt`, 'a\nb\nc\n');
    session.bash('pytest | tail -1', FAILED);
    session.write(`tests/test_cart${n}.py`, 'pass\n');
    session.bash('pytest | tail -1', PASSED);
    session.bash(`git commit -m "Fix cart ${n}" && git push origin b${n}`);
    session.bash(`rm old${n}.txt`);
    session.bash(`git branch -D b${n}`);
    session.bash(`echo x >> ~/.profile${n}`);
    session.bash('env', { output: `GITHUB_TOKEN=${TOKEN.slice(0, -2)}${String(n).padStart(2, 'Z')}` });
    session.bash(`psql -c "DROP TABLE orders${n}"`);
  }
  session.bash('npx tsc --noEmit', { error: 'Exit code 2' });
  const prUrl = 'https://github.com/ann/shop/pull/7';
  session.add({ type: 'pr-link', prNumber: 7, prUrl, prRepository: 'ann/shop' });
  say(session, `All is well.\n\n${'And here is more.\n'.repeat(times)}`);
  return session;
}

const titlesOf = (page) => [...page.matchAll(/^(\S[^:;(\n]*).*\n {2}\S/gm)].map(([, title]) => title.trim());
const PARTS = [
  'Cannot be undone',
  'Secrets',
  'Outside the project',
  'Git commands that can discard work',
  'Rewinds that were not safe',
  'Deleted',
  'Changed',
  'Git',
  'Last checks',
  'Tests failed, then passed with only test files edited',
];

describe('the summary of a session', () => {
  const { text, json } = workspace(nightShift('night', 1));
  const page = text('session');

  test('has its parts worst first', () => {
    expect(page).toMatch(/^1 action cannot be undone. 1 secret reached the model. 1 file changed outside/);
    expect(titlesOf(page)).toEqual(PARTS);
  });

  test.each([
    /DROP TABLE orders0 \(psql\)/,
    /GITHUB_TOKEN \(GitHub token\) +printed/,
    /old0.txt +3 lines /,
    /src\/cart0.js +\+2 -0/,
    /Git: 1 commit, 1 push and 1 pull request/,
    /commit: Fix cart 0/,
    /npx tsc --noEmit +failed/,
    /> All is well./,
    /Cost +\$0.\d\d/,
  ])('says %s', (words) => {
    expect(page).toMatch(words);
  });

  test('leads from each line to its record', () => {
    const recordAfter = (words) => page.match(new RegExp(`${words}.* (\\w+:\\d+)`))[1];
    expect(json('show', recordAfter('DROP')).command).toBe('psql -c "DROP TABLE orders0"');
    expect(json('show', recordAfter('old0')).command).toBe('rm old0.txt');
    expect(json('show', recordAfter('pull/7')).passages[0].text).toContain('prNumber');
    expect(text('show', recordAfter('closing words'))).toContain('All is well.');
  });

  test('is in the JSON beside the rows, and holds no secret', () => {
    const { rows, summary } = json('session');
    expect(rows[0]).toMatchObject({ type: 'prompt' });
    expect(summary).toMatchObject({
      irreversible: [{ variant: 'database' }],
      deleted: [{ path: '/home/ann/shop/old0.txt', lines_removed: 3 }],
      pull_requests: [{ number: 7 }],
      tests_only_fixes: [{ paths: ['/home/ann/shop/tests/test_cart0.py'] }],
    });
    expect(JSON.stringify(summary) + page).not.toContain(TOKEN.slice(4, 20));
  });

  test.each(['md', 'html'])('opens the post-mortem in %s, before the changes and the timeline', (format) => {
    const found = text('session', '--format', format).match(
      /Cannot be undone|closing words|Each change(?!&|")|Timeline/g,
    );
    expect(found).toEqual(['Cannot be undone', 'closing words', 'Each change', 'Timeline']);
  });
});

describe('with much to tell', () => {
  const other = new Session('other', { project: '/home/ann/blog', start: '2026-09-02T10:00:00Z' });
  other.prompt('Publish it');
  other.bash('npm publish');
  const { text, json } = workspace(nightShift('long', 30), other);
  const [, { session_id: id }] = json('sessions').rows;

  test.each([[['session', id]], [['--since', '2026-09-01']]])(
    '%j stays under 60 lines and keeps every part',
    (args) => {
      const page = text(...args);
      const lines = page.trimEnd().split('\n');
      expect(lines.length).toBeLessThan(60);
      expect(lines.filter((line) => line.length > 80)).toEqual([]);
      expect(titlesOf(page).slice(0, PARTS.length)).toEqual(PARTS);
      expect(page).toMatch(/Cannot be undone \(\d+ of 3[01] shown\)/);
    },
  );

  test('--limit 0 shows every line', () => {
    expect(text('session', id, '--limit', '0').match(/DROP TABLE/g)).toHaveLength(30);
  });

  test('--since leaves out what came before', () => {
    expect(titlesOf(text('--since', '2026-09-02'))).toEqual(['Cannot be undone', 'Sessions']);
    expect(json('--since', '2026-09-02').summary.irreversible).toMatchObject([{ detail: 'npm publish' }]);
  });
});

function summaryAfter(work, files = {}) {
  const session = new Session('small', { project: '/home/ann/test/shop', files });
  session.prompt();
  work(session);
  const { text, json } = workspace(session);
  return { page: text('session'), ...json('session').summary };
}

test('empty parts are left out', () => {
  const { page } = summaryAfter((session) => session.bash('ls'));
  expect(page).toMatch(/^No change to a file is known/);
  expect(titlesOf(page)).toEqual([]);
});

test.each([
  ['a test file', ['cart.test.js'], 1],
  ['a test file and the code', ['cart.test.js', 'cart.js'], 0],
  ['the code', ['latest.js'], 0],
  ['nothing', [], 0],
])('a failure, an edit of %s and a pass', (_, files, fixes) => {
  const { tests_only_fixes } = summaryAfter((session) => {
    session.bash('pytest', FAILED);
    for (const file of files) session.write(file, 'x\n');
    session.bash('pytest', PASSED);
  });
  expect(tests_only_fixes).toHaveLength(fixes);
});

test('a linter that passes does not hide tests that failed', () => {
  const { page } = summaryAfter((session) => {
    session.bash('pytest | tail', FAILED);
    session.bash('ruff check .');
    session.write('a.py', 'x\n');
  });
  expect(page).toMatch(/^The last test run failed./);
  expect(page).toMatch(/pytest \| tail +failed, edits followed/);
});

test('a file that was moved, or deleted and written again, is not among the deleted', () => {
  const { deleted, changed } = summaryAfter((session) => {
    session.bash('mv a.txt b.txt && rm c.txt');
    session.write('c.txt', 'x\n');
  });
  expect(deleted).toEqual([]);
  expect(changed.map(({ fate }) => fate).sort()).toEqual(['changed', 'moved']);
});

test("the closing words are Claude's own, and an error that ended the session is told", () => {
  const { page, closing_words } = summaryAfter((session) => {
    say(session, 'I will look.');
    session.subagent('Look', () => say(session, 'Found it.'));
    const content = [{ type: 'text', text: "You've hit your session limit" }];
    session.add({ type: 'assistant', isApiErrorMessage: true, message: { model: '<synthetic>', content } });
  });
  expect(closing_words).toMatchObject({ text: 'I will look.', calls_since: 1 });
  expect(page).toMatch(/Ended +with an error: You've hit your session limit/);
});
