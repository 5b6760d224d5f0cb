import { beforeAll, expect, test } from 'vitest';
import { run, workspace } from '../support/cli.js';
import { Session } from '../support/session.js';
import { endJob, gitStatus, noticed, startJob, stopHook } from './records.js';

const sed = (s, file = 'a.txt') => s.bash(`sed -i s/1/2/ ${file}`, { writes: { [file]: `${s.disk.get(file)}sed\n` } });
const edit = (s, file = 'a.txt', options = {}) => s.edit(file, '\n', '!\n', options);
const rejected = { error: "The user doesn't want to proceed with this tool use.", toolDenialKind: 'user-rejected' };

const mcp = (name, input) => (s) => s.result(s.call(`mcp__server__${name}`, input));
const maybe = (path) => ['uncertain', [`${path} maybe-left-behind possible-change`]];
/** A case in which a command of an earlier turn starts something that may still be running. */
const afterStarting = (command, verdict, files) => [() => {}, verdict, files, { before: (s) => s.bash(command) }];
const unknownToGit = (name) => `error: pathspec '${name}' did not match any file(s) known to git`;
const UNKNOWN_JOB = ['uncertain', ['? maybe-left-behind background']];

// What happens after the target prompt, then the verdict and each file. `before` happens under an earlier prompt.
const CASES = {
  'an edit and a new file': [(s) => [edit(s), s.write('new.txt', 'x')], 'safe', ['a.txt restored', 'new.txt restored']],
  'sed on an untracked file': [sed, 'unsafe', ['a.txt left-behind bash']],
  'sed after an edit': [(s) => [edit(s), sed(s)], 'safe', ['a.txt restored']],
  'sed before an edit': [(s) => [sed(s), edit(s)], 'unsafe', ['a.txt partly-restored before-backup']],
  'sed, and an edit a prompt later': [
    (s) => [sed(s), s.prompt(), edit(s)],
    'unsafe',
    ['a.txt partly-restored before-backup'],
  ],
  'sed on a file tracked earlier': [sed, 'safe', ['a.txt restored'], { before: edit }],
  'a tracked file moved': [
    (s) => s.bash('mv a.txt z.txt', { writes: { 'a.txt': null, 'z.txt': 'x' } }),
    'unsafe',
    ['a.txt restored', 'z.txt left-behind bash'],
    { before: edit },
  ],
  'a subagent': [(s) => s.subagent('Help', () => edit(s)), 'unsafe', ['a.txt left-behind subagent']],
  'a subagent on a tracked file': [
    (s) => s.subagent('Help', () => edit(s)),
    'safe',
    ['a.txt restored'],
    { before: edit },
  ],
  'a subagent that undoes its own edit': [
    (s) => s.subagent('Help', () => [s.edit('a.txt', '1', 'X'), s.edit('a.txt', 'X', '1')]),
    'safe',
    [],
  ],
  'a ! command': [(s) => s.shell('rm b.txt', { 'b.txt': null }), 'unsafe', ['b.txt left-behind user-command']],
  'a Python heredoc': [
    (s) => s.bash("python3 - <<'PY'\nopen('a.txt', 'w').write('x')\nPY"),
    'unsafe',
    ['a.txt left-behind bash'],
  ],
  'a change outside the project': [
    (s) => s.bash('echo x >> ~/.profile'),
    'unsafe',
    ['/home/ann/.profile left-behind bash'],
  ],
  'scratch files and build output': [(s) => s.bash('echo x > /tmp/x; rm -rf dist'), 'safe', []],
  'an unknown script': [(s) => s.bash('./migrate'), 'uncertain', ['? maybe-left-behind possible-change']],
  'a PowerShell call': [
    (s) => s.result(s.call('PowerShell', { command: 'Do-It' })),
    'uncertain',
    ['? maybe-left-behind possible-change'],
  ],
  'a file tool of an MCP server': [
    (s) => s.result(s.call('mcp__fs__write_file', {})),
    'uncertain',
    ['? maybe-left-behind possible-change'],
  ],
  'a script that the diff shows': [
    (s) => s.bash('./migrate', { writes: { 'b.txt': 'x\n' } }),
    'unsafe',
    ['? maybe-left-behind possible-change', 'b.txt left-behind bash'],
    { diffs: true },
  ],
  'a glob': [(s) => s.bash('sed -i s/1/2/ *.txt'), 'unsafe', ['*.txt left-behind bash']],
  'a glob that may be only tracked files': [
    (s) => s.bash('sed -i s/1/2/ *.txt'),
    'uncertain',
    ['*.txt maybe-left-behind bash'],
    { before: edit },
  ],
  'a file made and removed': [(s) => [s.bash('echo x > try.js'), s.bash('rm try.js')], 'safe', []],
  'a file that was read, written over and removed': [
    (s) => [s.read('a.txt'), s.bash('echo x > a.txt'), s.bash('rm a.txt')],
    'unsafe',
    ['a.txt left-behind bash'],
  ],
  'a file that the diff shows written over, then removed': [
    (s) => [
      s.bash('echo x > a.txt', { writes: { 'a.txt': 'x\n' } }),
      s.bash('rm a.txt', { writes: { 'a.txt': null } }),
    ],
    'unsafe',
    ['a.txt left-behind bash'],
    { diffs: true },
  ],
  'a copy put back': [(s) => [s.bash('cp a.txt a.bak'), sed(s), s.bash('mv a.bak a.txt')], 'safe', []],
  'a change taken back by git': [(s) => [sed(s), s.bash('git checkout -- a.txt')], 'safe', []],
  'a change committed before git checkout': [
    (s) => [sed(s), s.bash('git commit -am x'), s.bash('git checkout -- a.txt')],
    'unsafe',
    ['a.txt left-behind bash'],
  ],
  'git checkout that also discards earlier work': [
    (s) => [sed(s), s.bash('git checkout -- a.txt')],
    'unsafe',
    ['a.txt left-behind bash'],
    { before: sed },
  ],
  'a git checkout that failed': [
    (s) => [sed(s), s.bash('npm test && git checkout -- a.txt', { error: 'Exit code 1' })],
    'unsafe',
    ['a.txt left-behind bash'],
  ],
  'git checkout of a file that git does not have': [
    (s) => [s.bash('echo x > n.txt', { writes: { 'n.txt': 'x\n' } }), s.bash('git checkout -- n.txt; ls')],
    'unsafe',
    ['n.txt left-behind bash'],
    { diffs: true },
  ],
  'git checkout that also discards earlier work on a glob': [
    (s) => [sed(s), s.bash('git checkout -- a.txt')],
    'unsafe',
    ['a.txt left-behind bash'],
    { before: (s) => s.bash('sed -i s/a/b/ *.txt') },
  ],
  'a file searched and written over in one call, then removed': [
    (s) => [s.bash('grep 1 a.txt && echo x > a.txt'), s.bash('rm a.txt')],
    'unsafe',
    ['a.txt left-behind bash'],
  ],
  'a file written over, then removed by git': [
    (s) => [s.bash('echo x > a.txt'), s.bash('git rm -f a.txt')],
    'unsafe',
    ['a.txt left-behind bash'],
  ],
  'the repository removed': [(s) => s.bash('rm -rf .git'), 'unsafe', ['.git left-behind bash']],
  'a subagent whose log is missing': [
    (s) => s.agents.delete(s.subagent('Help', () => edit(s))),
    'uncertain',
    ['? maybe-left-behind possible-change'],
  ],
  'a call whose record is lost': [(s) => s.result('toolu_lost'), ...maybe('?')],
  'a stash that is popped': [(s) => [s.bash('git stash'), s.bash('git stash pop')], 'safe', [], { before: sed }],
  'a late backup that holds the edit': [
    (s) => edit(s, 'a.txt', { late: true }),
    'unsafe',
    ['a.txt left-behind late-backup'],
  ],
  'a late backup that holds the old text': [
    (s) => [edit(s, 'a.txt', { late: true }), s.backupFiles.forEach((_, name, all) => void all.set(name, '1\n'))],
    'safe',
    ['a.txt restored'],
  ],
  'a backup that was never seen': [
    (s) => [edit(s), s.backupFiles.clear()],
    'uncertain',
    ['a.txt maybe-left-behind backup-missing'],
    { code: false },
  ],
  'a tracked file that was linked': [
    (s) => [edit(s), s.bash('ln a.txt /tmp/twin')],
    'uncertain',
    ['a.txt maybe-left-behind link'],
    { code: false },
  ],
  'a denied command': [(s) => s.bash('rm a.txt', { ...rejected, toolDenialBeforeRun: true }), 'safe', []],
  'Esc during a command': [
    (s) => s.bash('rm a.txt; sleep 60', { ...rejected, toolCallEnded: 'stopped_during_run' }),
    'unsafe',
    ['a.txt left-behind bash'],
  ],
  'Esc or a refusal, on a client that does not say': [
    (s) => s.bash('rm a.txt; sleep 60', rejected),
    'uncertain',
    ['a.txt maybe-left-behind possible-change'],
    { version: '2.1.247', mode: 'default' },
  ],
  'the same where there is no dialog': [
    (s) => s.bash('rm a.txt; sleep 60', rejected),
    'unsafe',
    ['a.txt left-behind bash'],
    { version: '2.1.247' },
  ],
  'a change of mode': [(s) => s.bash('chmod +x a.txt'), 'unsafe', ['a.txt left-behind bash']],
  'a mode that is set and unset': [(s) => s.bash('chmod +x a.txt && chmod -x a.txt'), 'safe', []],
  'a change of mode after an edit': [(s) => [edit(s), s.bash('chmod +x a.txt')], 'safe', ['a.txt restored']],
  'a change of mode before an edit': [
    (s) => [s.bash('chmod +x a.txt'), edit(s)],
    'unsafe',
    ['a.txt partly-restored before-backup'],
  ],
  "the user's own CLAUDE.md": [
    (s) => s.bash('echo x >> ~/.claude/CLAUDE.md; echo x > ~/.claude/plans/p.md'),
    'unsafe',
    ['/home/ann/.claude/CLAUDE.md left-behind bash'],
  ],
  'a workflow with no logs': [
    (s) => s.result(s.call('Workflow', { name: 'tidy' })),
    'uncertain',
    ['? maybe-left-behind possible-change'],
  ],
  'an MCP tool that is handed a path': [
    (s) => s.result(s.call('mcp__browser__take_screenshot', { filePath: 'shot.png' })),
    'uncertain',
    ['shot.png maybe-left-behind possible-change'],
  ],
  'an MCP tool that reads a path': [(s) => s.result(s.call('mcp__ide__getDiagnostics', { path: 'a.txt' })), 'safe', []],
  'an MCP tool with a list of edits': [mcp('batch', { edits: [{ file: 'b.txt', text: 'x' }] }), ...maybe('b.txt')],
  'an MCP tool that is handed a file URI': [mcp('tidy', { uri: 'file:///home/ann/shop/b.txt' }), ...maybe('b.txt')],
  'an MCP tool that is handed the project': [mcp('agent', { prompt: 'Fix it', cwd: '.' }), ...maybe('?')],
  'an MCP tool that gets something and saves it': [mcp('get_chart', { savePath: 'c.png' }), ...maybe('c.png')],
  'an MCP tool that runs a command': [mcp('execute_command', { command: 'rm b.txt' }), ...maybe('?')],
  'an MCP tool that runs code': [mcp('executeCode', { code: 'x' }), ...maybe('?')],
  'an MCP tool that runs code in a browser': [mcp('browser_run_code', { code: 'x' }), 'safe', []],
  'a check that is told to fix': [(s) => s.bash('make check FIX=1'), ...maybe('?')],
  'a sed whose script GNU sed rejects': [
    (s) =>
      s.bash('sed -i s/1/2 a.txt', { error: "Exit code 1\nsed: -e expression #1, char 5: unterminated `s' command" }),
    'safe',
    [],
  ],
  'a sed whose script BSD sed rejects, after one that ran': [
    (s) => s.bash("sed -i '' s/1/2/ b.txt; sed -i '' x a.txt", { output: 'sed: 1: "x": invalid command code' }),
    'unsafe',
    ['a.txt left-behind bash', 'b.txt left-behind bash'],
  ],
  'a check whose output names a file that it formatted': [
    (s) => s.bash('make lint', { output: 'black .\nreformatted b.py\n1 file reformatted.' }),
    'unsafe',
    ['b.py left-behind bash'],
  ],
  'a checking script whose output counts fixes': [
    (s) => s.bash('./scripts/lint.sh', { output: 'Found 2 errors (2 fixed, 0 remaining).' }),
    'unsafe',
    ['? left-behind bash'],
  ],
  'a check whose output shows that nothing was formatted': [
    (s) => s.bash('make lint', { output: '3 files left unchanged.\na.test.js 12ms' }),
    'safe',
    [],
  ],
  'a commit whose hook says that it modified files': [
    (s) => s.bash('git commit -am work', { error: 'Exit code 1\nblack...Failed\n- files were modified by this hook' }),
    ...maybe('?'),
  ],
  'a git checkout that restores nothing, because git does not know one of its files': [
    (s) => [sed(s), s.bash('git checkout -- a.txt new.txt; git status', { output: unknownToGit('new.txt') })],
    'unsafe',
    ['a.txt left-behind bash'],
  ],
  'a switch to a branch that does not exist': [
    (s) => s.bash('git checkout next', { error: `Exit code 1\n${unknownToGit('next')}` }),
    'safe',
    [],
  ],
  'a script that npm does not have': [
    (s) => s.bash('npm run format', { error: 'Exit code 1\nnpm error Missing script: "format"' }),
    'safe',
    [],
  ],
  'a script that one workspace does not have': [
    (s) => s.bash('npm run format --workspaces', { error: 'Exit code 1\nnpm error Missing script: "format"' }),
    ...maybe('?'),
  ],
  'a target that make does not have': [
    (s) => s.bash('make gen', { error: "Exit code 2\nmake: *** No rule to make target 'gen'.  Stop." }),
    'safe',
    [],
  ],
  'a target that runs before one that make does not have': [
    (s) => s.bash('make fmt gen', { error: "Exit code 2\nmake: *** No rule to make target 'gen'.  Stop." }),
    ...maybe('?'),
  ],
  'a job in tmux': afterStarting('tmux new -d -s job "mytool --watch"', ...UNKNOWN_JOB),
  'a job in screen': afterStarting('screen -dmS job mytool', ...UNKNOWN_JOB),
  'a job under pm2': afterStarting('pm2 start worker.js', ...UNKNOWN_JOB),
  'a job that setsid forked': afterStarting('setsid -f mytool', ...UNKNOWN_JOB),
  'a program that setsid waited for': afterStarting('setsid mytool -f', 'safe', []),
  'a development server in tmux': afterStarting('tmux new-session -d "npm run dev"', 'safe', []),
  'a Stop hook that is named after what it writes': [
    (s) => stopHook(s, '.claude/hooks/update-docs.sh'),
    'uncertain',
    ['? maybe-left-behind hook'],
    { before: edit },
  ],
  'a job from before the prompt that is still running': [
    edit,
    'uncertain',
    ['a.txt restored', 'b.txt maybe-left-behind background'],
    { before: startJob },
  ],
  'a job that ended before the prompt': [edit, 'safe', ['a.txt restored'], { before: (s) => endJob(s, startJob(s)) }],
  'a job that can write a restored file again': [
    startJob,
    'uncertain',
    ['b.txt maybe-left-behind background'],
    { before: (s) => edit(s, 'b.txt') },
  ],
  'a look at another branch': [(s) => [s.bash('git checkout next'), s.bash('git checkout main')], 'safe', []],
  'a switch of branch that lasts': [
    (s) => s.bash('git switch next'),
    'uncertain',
    ['? maybe-left-behind possible-change'],
  ],
  'a Stop hook that writes a file': [
    (s) => [edit(s), stopHook(s, 'date > STAMP')],
    'uncertain',
    ['STAMP maybe-left-behind hook', 'a.txt restored'],
  ],
  'a Stop hook that cannot be read': [(s) => [edit(s), stopHook(s, '~/bin/ring')], 'safe', ['a.txt restored']],
  'a formatting hook that cannot be read': [
    (s) => [edit(s), stopHook(s, '~/bin/format-all')],
    'uncertain',
    ['? maybe-left-behind hook', 'a.txt restored'],
  ],
  'a diff that blames a command that only reads': [
    (s) => s.bash('ls', { writes: { 'b.txt': '2\n' } }),
    'uncertain',
    ['b.txt maybe-left-behind changed-outside'],
    { diffs: true },
  ],
  'git checkout of a file that had uncommitted work when the session began': [
    (s) => [sed(s), s.bash('git checkout -- a.txt')],
    'unsafe',
    ['a.txt left-behind bash'],
    { before: (s) => gitStatus(s, 'M a.txt') },
  ],
  'a file that was there when the session began, written over and removed': [
    (s) => s.bash('date > notes.txt; rm notes.txt'),
    'unsafe',
    ['notes.txt left-behind bash'],
    { before: (s) => gitStatus(s, '?? notes.txt') },
  ],
  'an edit by hand between two undone turns': [
    (s) => [edit(s), s.reply(), s.disk.set('a.txt', 'mine\n'), s.prompt(), noticed(s, 'a.txt')],
    'unsafe',
    ['a.txt overwritten changed-outside'],
  ],
  'an edit that a hook reformats within its turn': [
    (s) => [edit(s), s.disk.set('a.txt', 'tidy\n'), noticed(s, 'a.txt'), s.reply(), s.prompt()],
    'safe',
    ['a.txt restored'],
  ],
  'a clock that goes back': [(s) => sed(s.wait(-3600)) && s.wait(7200), 'unsafe', ['a.txt left-behind bash']],
};

const sessions = new Map();
let archive;
beforeAll(() => {
  for (const [index, [name, [happen, , , { before, code = true, ...options } = {}]]] of Object.entries(
    CASES,
  ).entries()) {
    const start = new Date(Date.UTC(2026, 8, 1 + index)).toISOString();
    const session = new Session(name, { files: { 'a.txt': '1\n', 'b.txt': '1\n' }, start, ...options });
    session.prompt();
    before?.(session);
    session.reply();
    const target = session.prompt();
    happen(session);
    session.reply();
    session.rewind(target, { code }).prompt();
    sessions.set(name, session);
  }
  archive = workspace(...sessions.values()).json('rewinds');
});

test.each(Object.keys(CASES))('%s', (name) => {
  const [, verdict, files] = CASES[name];
  const rewinds = archive.rows.filter((row) => row.session_id === sessions.get(name).id);
  const describe = ({ path, outcome, reason }) =>
    [path?.replace('/home/ann/shop/', '') ?? '?', outcome, reason].filter(Boolean).join(' ');
  expect(rewinds.map((row) => [row.verdict, row.files.map(describe).sort()])).toEqual([[verdict, files]]);
});

test("a restore names the other session's work that it overwrote, whichever is ingested first", () => {
  const disk = new Map([['a.txt', '1\n']]);
  const mine = new Session('mine', { disk });
  const target = mine.prompt();
  edit(mine);
  const other = new Session('other', { disk, start: '2026-09-01T10:05:00Z' });
  other.prompt();
  const call = edit(other);
  mine.wait(600).rewind(target).prompt();

  const { dir, values, text } = workspace(mine);
  expect(values('SELECT verdict FROM rewinds')).toEqual(['safe']);
  other.save(dir);
  expect(
    values('SELECT verdict, f.outcome, f.reason, call_id FROM rewinds JOIN rewind_files f USING (rewind_id)'),
  ).toEqual([['unsafe', 'overwritten', 'other-session', call]]);
  expect(text('rewinds', 'last')).toContain("overwrote someone else's work in a.txt");

  const elsewhere = workspace(other).dir;
  expect(JSON.parse(workspace(mine).text('rewinds', '--json', '--dir', elsewhere)).totals.safe).toBe(1);
});

test('a file that the restore skipped is left behind', () => {
  const session = new Session('skipped', { files: { 'a.txt': '1\n', 'b.txt': '1\n' }, version: '2.1.200' });
  const target = session.prompt();
  edit(session);
  edit(session, 'b.txt');
  session.rewind(target).disk.set('b.txt', '1!\n');
  session.prompt();
  const { values, text } = workspace(session);
  expect(values('SELECT outcome, reason FROM rewind_files ORDER BY path')).toEqual([
    ['restored', null],
    ['left-behind', 'link'],
  ]);
  expect(text('rewinds', 'last')).toContain('before 2.1.216');
});

test("another session's glob may have been overwritten, and its edit that it took back was not", () => {
  const verdictAfter = (work) => {
    const [mine, other] = [new Session('mine'), new Session('other', { start: '2026-09-01T10:05:00Z' })];
    for (const session of [mine, other]) session.disk.set('a.txt', '1\n');
    const target = mine.prompt();
    edit(mine);
    other.prompt();
    work(other);
    mine.wait(600).rewind(target).prompt();
    return workspace(mine, other).values('SELECT verdict, reason FROM rewinds');
  };
  expect(verdictAfter((s) => s.bash('sed -i s/1/2/ *.txt'))).toEqual([['uncertain', 'other-session']]);
  expect(verdictAfter((s) => [s.edit('a.txt', '1', 'X'), s.edit('a.txt', 'X', '1')])).toEqual([['safe', null]]);
});

test('what a background subagent of the undone turn changes after the rewind is left behind', () => {
  const session = new Session('background', { files: { 'a.txt': '1\n' } });
  const target = session.prompt();
  const agent = session.subagent('Help', () => edit(session));
  for (const record of session.agents.get(agent).slice(1)) record.timestamp = '2026-09-01T11:00:00.000Z';
  session.rewind(target).prompt();
  expect(workspace(session).values('SELECT outcome, reason FROM rewind_files')).toEqual([['left-behind', 'subagent']]);
});

test('a verdict names its assumptions, and the commits and pushes that stay', () => {
  const session = new Session('remarks', { files: { 'a.txt': '1\n' } });
  session.prompt();
  session.bash('git commit -m earlier');
  const target = session.prompt();
  edit(session);
  const first = session.bash('npm test');
  session.bash('npm test');
  const commit = session.bash('git commit -am work && git push');
  session.rewind(target).prompt();
  const { json, text, values } = workspace(session);

  expect(values('SELECT call_id, assumption FROM rewind_assumptions')).toEqual([[first, '`npm test` wrote nothing']]);
  expect(values('SELECT call_id, git_action FROM rewind_git_actions')).toEqual([
    [commit, 'commit'],
    [commit, 'push'],
  ]);
  expect(values('SELECT count(*) FROM git_actions')).toEqual([3]);
  const page = text('rewinds', 'last').replace(/\s+/g, ' ');
  expect(page).toMatch(/^Safe: .* The undone work made 1 commit and 1 push, which no restore takes back\./);
  expect(page).toContain('The verdict assumes that - `npm test` wrote nothing');
  expect(page).toContain('ccsleuth recorder install');
  const preview = json('checkpoints', 'last', '--prompt', target);
  expect([preview.assumptions.length, preview.git_actions.length]).toEqual([1, 2]);
});

test('an MCP tool that is trusted is listed as an assumption', () => {
  const session = new Session('mcp');
  const target = session.prompt();
  mcp('deploy', {})(session);
  mcp('list_issues', {})(session);
  session.rewind(target).prompt();
  expect(workspace(session).values('SELECT assumption FROM rewind_assumptions')).toEqual([
    'the tool `mcp__server__deploy` wrote nothing',
  ]);
});

test('a commit or a push that was not made is not said to stay', () => {
  const session = new Session('pushes');
  const failing = (command, text) => session.bash(command, { error: `Exit code 1\n${text}` });
  const unreachable = "fatal: unable to access 'https://example.com/shop/': Could not resolve host";
  session.prompt();
  failing('git push 2>&1', 'anything');
  failing('git commit -m work', 'husky - pre-commit script failed');
  failing('cd . && git push', unreachable);
  failing('cd . && git push', 'fatal: The current branch next has no upstream branch.');
  session.bash('git push', { output: 'Everything up-to-date' });
  const beforeFetch = failing('git push; git fetch other', unreachable);
  expect(workspace(session).values('SELECT call_id FROM git_actions')).toEqual([beforeFetch]);
});

test('a session with another machine label overwrites nothing', () => {
  const disk = new Map([['a.txt', '1\n']]);
  const mine = new Session('here', { disk });
  const target = mine.prompt();
  edit(mine);
  const other = new Session('there', { disk, start: '2026-09-01T10:05:00Z' });
  other.prompt();
  edit(other);
  mine.wait(600).rewind(target).prompt();
  const { db, files, values } = workspace(mine, other);
  expect(values('SELECT verdict FROM rewinds')).toEqual(['unsafe']);
  expect(run(['ingest', '--dir', files[1], '--as', 'elsewhere', '--db', db]).status).toBe(0);
  expect(values('SELECT verdict FROM rewinds')).toEqual(['safe']);
});

test('a command that removes thousands of files is not repeated for each', () => {
  const names = Array.from({ length: 2000 }, (_, index) => `notes/file-${index}.txt`);
  const session = new Session('many');
  const target = session.prompt();
  session.bash(`rm ${names.join(' ')}`);
  session.rewind(target).prompt();
  const { text } = workspace(session);
  const json = text('rewinds', 'last', '--json');
  expect(JSON.parse(json).totals.left_behind).toBe(2000);
  expect(json.length).toBeLessThan(3_000_000);
  expect(text('rewinds', 'last')).toContain('2,000 files: left behind');
});

test('a late hint about a stale file does not blame the next command', () => {
  const session = new Session('hint', { files: { 'a.txt': '1\n', 'b.txt': '1\n' } });
  session.prompt();
  const first = sed(session);
  const staleReadFileStateHint = 'Files previously read: b.txt, a.txt. Call Read before editing.';
  const second = session.bash('sed -i s/1/2/ b.txt', { result: { staleReadFileStateHint } });
  expect(workspace(session).values('SELECT call_id, evidence, seen_by FROM file_changes ORDER BY path')).toEqual([
    [first, 'inferred', null],
    [second, 'observed', 'client'],
  ]);
});
