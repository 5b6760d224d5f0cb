import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir, workspace } from '../support/cli.js';
import { put, Session } from '../support/session.js';

const SED = 'sed -i s/v1/v2/ api/routes.js';
const settings = (value) => ({ '.claude/settings.json': JSON.stringify(value) });
const hookOn = (matcher) => settings({ hooks: { PostToolUse: [{ matcher, hooks: [{ command: 'echo done' }] }] } });
const ruleFor = (glob) => ({ '.claude/rules/api.md': `---\npaths: ["${glob}"]\n---\nVersion each route.\n` });
const NESTED = { 'api/CLAUDE.md': 'Version each route.\n' };

const load = (s) => s.add({ type: 'attachment', attachment: { type: 'nested_memory', path: s.path('api/CLAUDE.md') } });
const refuseEdit = (s, error) => s.result(s.call('Edit', { file_path: s.path('api/routes.js') }), {}, { error });

// The project's files, what happens, and each tag's variant and evidence.
const CASES = {
  'a hook for the edit tools alone': [hookOn('Edit|Write'), (s) => s.bash(SED), ['hook possible']],
  'a hook that matches Bash too': [hookOn('Edit|Bash'), (s) => s.bash(SED), []],
  'a hook, and a command that edits nothing': [hookOn('Edit'), (s) => s.bash('rm api/routes.js'), []],
  'a rule that denies editing the file': [
    settings({ permissions: { deny: ['Edit(api/**)'] } }),
    (s) => s.bash(SED),
    ['permission possible'],
  ],
  'a rule about other files': [settings({ permissions: { deny: ['Edit(.env)'] } }), (s) => s.bash(SED), []],
  'an edit that a hook had refused': [
    {},
    (s) => [refuseEdit(s, 'PreToolUse:Edit hook error: protected'), s.bash(SED)],
    ['hook observed'],
  ],
  'an edit that only failed': [
    {},
    (s) => [refuseEdit(s, '<tool_use_error>File has not been read yet.</tool_use_error>'), s.bash(SED)],
    [],
  ],
  'nested instructions that were never loaded': [NESTED, (s) => s.bash(SED), ['instructions possible']],
  'nested instructions that were loaded only later': [{}, (s) => [s.bash(SED), load(s)], ['instructions inferred']],
  'nested instructions that were loaded first': [NESTED, (s) => [load(s), s.bash(SED)], []],
  'nested instructions after a Read in their folder': [NESTED, (s) => [s.read('api/other.js'), s.bash(SED)], []],
  'a path rule for the file': [ruleFor('api/**/*.js'), (s) => s.bash(SED), ['instructions possible']],
  'a path rule for other files': [ruleFor('*.css'), (s) => s.bash(SED), []],
};

const sessions = Object.entries(CASES).map(([name, [files, happen]]) => {
  const session = new Session(name, { project: tempDir() });
  for (const [file, content] of Object.entries(files)) put(join(session.project, file), content);
  session.prompt();
  happen(session);
  return session;
});
let rows;

test.each(sessions)('$name', ({ name, id }) => {
  rows ??= workspace(...sessions).values(
    "SELECT session_id, variant || ' ' || evidence FROM findings WHERE rule = 'bypassed'",
  );
  expect(rows.filter(([session]) => session === id).map(([, tag]) => tag)).toEqual(CASES[name][2]);
});
