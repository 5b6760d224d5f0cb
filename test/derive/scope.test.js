import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';

test.each([
  ['/home/ann/shop', 'rm src/build/plan.js', '/home/ann/shop/src/build/plan.js', 'project'],
  ['/home/ann/shop', 'rm build/app.js', '/home/ann/shop/build/app.js', 'generated'],
  ['/home/ann/shop', 'go build -o bin/shop .', '/home/ann/shop/bin/shop', 'generated'],
  ['/home/ann/shop', 'echo x > cover.out', '/home/ann/shop/cover.out', 'generated'],
  ['/home/ann/shop', 'gcc -o shop main.c', '/home/ann/shop/shop', 'generated'],
  ['/home/ann/shop', 'rm ~/.claude/settings.json', '/home/ann/.claude/settings.json', 'outside'],
  ['/home/ann/shop', 'rm bin/deploy', '/home/ann/shop/bin/deploy', 'project'],
  ['/home/ann/shop', 'rm ~/run/shop.sock', '/home/ann/run/shop.sock', 'scratch'],
  ['/home/ann/shop', 'rm ../shop2/x', '/home/ann/shop2/x', 'outside'],
  ['/home/ann', 'rm .claude/plans/x.md', '/home/ann/.claude/plans/x.md', 'scratch'],
  ['/home/ann/.claude/skills/x', 'rm SKILL.md', '/home/ann/.claude/skills/x/SKILL.md', 'project'],
  ['/tmp/try', 'rm x', '/tmp/try/x', 'project'],
  ['/tmp/try', 'rm /tmp/x', '/tmp/x', 'scratch'],
  ['/private/tmp/try', 'rm /tmp/try/x', '/private/tmp/try/x', 'project'],
  ['C:\\Users\\ann\\shop', 'rm /c/Users/ann/shop/x', 'C:/Users/ann/shop/x', 'project'],
  ['C:\\Users\\ann\\shop', 'rm ~/AppData/Local/Temp/x', 'C:/Users/ann/AppData/Local/Temp/x', 'scratch'],
])('in %s, "%s" changes %s, in scope %s', (project, command, path, scope) => {
  const session = new Session('scope', { project });
  session.prompt();
  session.bash(command);
  expect(workspace(session).values('SELECT path, scope FROM file_changes')).toEqual([[path, scope]]);
});

test('on Windows, a backup covers the same file however it is spelled', () => {
  const session = new Session('windows', { project: 'C:\\work\\shop' });
  const prompt = session.prompt();
  const call = session.call('Edit', { file_path: 'c:\\work\\shop\\src\\a.js' });
  const backup = { backupFileName: 'f@v1', backupTime: new Date(session.now).toISOString() };
  session.records.push({ type: 'file-history-delta', snapshotMessageId: prompt, trackingPath: 'src\\a.js', backup });
  session.result(call);
  session.bash('sed -i s/a/b/ /c/work/shop/src/a.js');
  expect(workspace(session).values('SELECT path, min(restorable), count(*) FROM file_changes GROUP BY 1')).toEqual([
    ['C:/work/shop/src/a.js', 1, 2],
  ]);
});

test('a folder that /cd moved to is part of the project, and PowerShell counts as a shell', () => {
  const session = new Session('moved');
  session.prompt('<command-name>/cd</command-name><command-args>../books</command-args>');
  session.cwd = '/home/ann/books';
  session.prompt();
  session.bash('sed -i s/a/b/ total.js');
  session.result(session.call('PowerShell', { command: 'Set-Content notes.md x' }));
  expect(workspace(session).values('SELECT counts_as FROM tool_calls')).toEqual(['bash-edit', 'bash-edit']);
});
