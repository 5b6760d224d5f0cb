// The PowerShell tool, from the transcript to the reports.
import { expect, test } from 'vitest';
import { run, workspace } from '../../support/cli.js';
import { Session } from '../../support/session.js';

function rewoundAfter(...commands) {
  const session = new Session('powershell', { project: 'C:\\Users\\ada\\shop' });
  const target = session.prompt();
  for (const command of commands) session.result(session.call('PowerShell', { command }), { stdout: '', stderr: '' });
  session.rewind(target).prompt();
  return workspace(session);
}

test.each([
  ['safe', 'git status; Get-ChildItem src | Select-Object -First 3'],
  ['unsafe', 'Remove-Item src\\a.ts'],
  ['uncertain', 'Update-Catalog'],
])('a rewind is %s after %j', (verdict, command) => {
  expect(rewoundAfter(command).values('SELECT verdict FROM rewinds')).toEqual([verdict]);
});

test('its edits and its partial reads are tagged and counted like those of Bash', () => {
  const { values } = rewoundAfter('Get-Content src\\a.ts -TotalCount 20', "'x' | Set-Content src\\a.ts");
  expect(values('SELECT rule, variant FROM findings ORDER BY rule')).toEqual([
    ['bash-edit', 'Set-Content'],
    ['no-checkpoint', 'bash'],
    ['partial-read', 'Get-Content'],
  ]);
  expect(values("SELECT count(*) FROM tool_calls WHERE counts_as = 'bash-edit'")).toEqual([1]);
});

test('explain reads a command as PowerShell when it is told to', () => {
  const { stdout } = run(['explain', '--shell', 'powershell', '--cwd', 'C:\\shop', '--json', 'del src\\a.ts']);
  expect(JSON.parse(stdout).rows).toMatchObject([
    { path: 'C:/shop/src/a.ts', action: 'delete', method: 'Remove-Item' },
  ]);
});
