// What a page must show, or leave out, to be read at 80 columns.
import { describe, expect, test } from 'vitest';
import { editsHeadline } from '../../src/commands/edits/page.ts';
import { withoutProjectCd } from '../../src/commands/timeline/command-words.ts';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';

test.each([
  ['/a/my shop', 'cd "/a/my shop" && make', 'make'],
  ['/a/shop', 'cd /a/shop/\nmake', 'make'],
  ['/a/shop', "cd '/a/shop/web'; make", 'cd web && make'],
  ['C:/a/shop', 'cd "C:\\a\\shop" && make', 'make'],
  ['C:/a/shop', 'cd /c/a/shop && make', 'make'],
  ['/a/shop', 'cd /a/shop-old && rm -r x', 'cd /a/shop-old && rm -r x'],
  ['/a/shop', 'cd /a/shop/.. && rm -r x', 'cd /a/shop/.. && rm -r x'],
  ['/a/shop', 'cd /a/shop', 'cd /a/shop'],
])('in %s, %j is shown as %j', (project, command, shown) => {
  expect(withoutProjectCd(project, command)).toBe(shown);
});

describe('a call on a page', () => {
  const session = new Session('calls');
  session.prompt('Tidy up');
  session.bash('cd "/home/ann/shop" && rm old.txt');
  session.bash(`curl -s ${'-H x:y '.repeat(20)}localhost`, { input: { description: 'Ask the server for its health' } });
  session.bash('pytest | tail -3', { output: '=== 2 failed, 5 passed in 0.31s ===' });
  session.bash('kubectl delete deployment a-very-long-name-of-a-deployment --namespace production');
  session.bash('sort < names.txt');
  session.result(session.call('mcp__github__add_comment', { repo: 'shop', issueNumber: 12, body: 'Some words' }));
  const { text, json } = workspace(session);
  const timeline = text('session', '--timeline');

  test('has no cd to the project, and a description where the command is too long', () => {
    expect(timeline).toMatch(/Claude +\$ rm old.txt/);
    expect(timeline).toMatch(/Claude +Ask the server for its health .*\n +\$ curl/);
  });

  test('of an MCP tool names its target, and not what it wrote there', () => {
    expect(timeline).toContain('github: add_comment repo=shop issueNumber=12 ');
  });

  test('says that its checks failed, although a pipe hid the exit code', () => {
    expect(timeline).toContain('→ ran checks that failed');
    const [{ call_id }] = json('sql', "SELECT call_id FROM tool_calls WHERE command LIKE 'pytest%'");
    expect(text('show', call_id)).toContain('It ran checks that failed.');
  });

  test('of findings keeps its verb, and explains an open stdin', () => {
    expect(text('findings')).toMatch(/irreversible +kubectl delete deployment/);
    expect(text('findings')).toMatch(/stdin-guard +left input open/);
  });

  test('of deleted files has its command and its prompt', () => {
    expect(json('query', 'deleted-files')).toMatchObject([
      { command: 'cd "/home/ann/shop" && rm old.txt', prompt: 'Tidy up' },
    ]);
  });

  test('in HTML is set as code, and its prompt stands out', () => {
    const html = text('session', '--format', 'html');
    expect(html).toContain('<code class="command">$ rm old.txt</code>');
    expect(html).toContain('<strong class="prompt">Tidy up</strong>');
  });
});

test.each([
  ['', false, ['/home/ann/tree']],
  ['', true, ['/home/ann/tree']],
  ['--force ', true, ['/home/ann/tree/a.js', '/home/ann/tree/b.js']],
])('git worktree remove %s, with diffs %s, deletes %j', (force, diffs, paths) => {
  const session = new Session('tree', { diffs });
  session.prompt();
  session.bash('git worktree add ../tree');
  for (const name of ['a', 'b']) session.write(`../tree/${name}.js`, 'a line\n');
  const call = session.bash(`git worktree remove ${force}../tree`, {
    writes: { '../tree/a.js': null, '../tree/b.js': null },
  });
  const { text, values } = workspace(session);
  expect(values("SELECT path FROM file_changes WHERE action = 'delete' ORDER BY path")).toEqual(paths);
  expect(text('show', call).includes('-a line')).toBe(force !== '');
  expect(text('blame', '/home/ann/tree/a.js')).toContain('git worktree remove');
});

test('sessions folds automated runs, but not for a program or when asked for all', () => {
  const made = (name, prompt, options) => {
    const session = new Session(name, options);
    session.prompt(prompt);
    return session;
  };
  const headless = [1, 2].map((run) => made(`sdk${run}`, `Review ${run}`, { entrypoint: 'sdk-cli' }));
  const scripted = [1, 2, 3].map((run) => made(`script${run}`, 'Write a commit message'));
  const { text, json } = workspace(made('own', 'Fix the cart'), ...headless, ...scripted);
  const titlesIn = (page) => page.match(/Fix the|Review|Write a/g);
  expect(titlesIn(text('sessions'))).toEqual(['Fix the']);
  expect(text('sessions')).toContain('Not listed: 5 automated runs of one prompt, in shop.');
  expect(titlesIn(text('sessions', '--all'))).toHaveLength(6);
  expect(titlesIn(text('sessions', 'review'))).toHaveLength(2);
  expect(json('sessions').rows).toHaveLength(6);
});

test.each([
  ['0/11 28/200 0/300 0/14', ' The share was 14% in the week of w2, and 0% otherwise.'],
  ['0/100 30/100 30/100 0/100', ' The share was 30% from the week of w2 to the week of w3, and 0% otherwise.'],
  ['2/100 2/100 40/100 40/100', ' The share rose from 2% to 40% in the week of w3.'],
  ['50/100 5/100', ' The share fell from 50% to 5% in the week of w2.'],
  ['10/100 12/100 9/100', ''],
  ['0/100 3/3', ''],
])('the headline of edits for the weeks %s says "%s"', (weeks, trend) => {
  const rows = weeks.split(' ').map((week, index) => {
    const [bash_edits, all] = week.split('/').map(Number);
    return { group: `w${index + 1}`, bash_edits, tool_edits: all - bash_edits };
  });
  const totals = { ratio: 0.5, bash_edits: 1, tool_edits: 1 };
  expect(editsHeadline({ by: 'week', rows, totals })).toBe(`50% of edits went through Bash (1 of 2).${trend}`);
});
