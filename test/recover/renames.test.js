// A file keeps its time when it is renamed, and commands such as `xargs sed -i` name no file.
import { expect, test } from 'vitest';
import { Project } from './project.js';

const FILES = {
  'src/a.js': 'use(oldName);\nconst a = 1;\nconst b = 2;\n',
  'src/b.js': 'year = 2025;\n',
  'c.txt': 'c\n',
};
const RENAME_EVERYWHERE = "grep -rl oldName src | xargs sed -i 's/oldName/newName/'";

test.each([
  ['a new extension', 'for f in src/*.js; do mv "$f" "${f%.js}.ts"; done'],
  ['a new extension, through git', 'for f in src/*.js; do git mv "$f" "${f%.js}.ts"; done'],
  ['a prefix and an extension', 'cd src && for f in *.js; do mv "$f" "old-${f%.js}.txt"; done'],
  ['a loop that passes over a file', 'for f in src/*.js; do grep -q year "$f" && mv "$f" "${f%.js}.ts"; done'],
])('files that a loop renamed go back with their uncommitted work: %s', (_, command) => {
  const project = new Project(FILES, { dirty: 'echo mine >> src/b.js' });
  const wanted = project.tree();
  project.patch('--call', project.bash(command));
  expect(project.tree()).toEqual(wanted);
});

test.each([
  ['by hand', (project) => project.byHand('mv src/a.js src/renamed.js')],
  ['to a name that is computed', (project) => project.bash('mv src/a.js "$(echo src/a.md | tr a z)"')],
])('a file that was edited, and later renamed %s, is not removed as new', (_, rename) => {
  const project = new Project(FILES);
  const target = project.prompt();
  project.bash(RENAME_EVERYWHERE);
  project.rewind(target);
  rename(project);
  const wanted = project.tree();
  const { rows } = project.patch('last');
  expect(project.tree()).toEqual(wanted);
  expect(rows.map(({ cause }) => cause)).toEqual(['no-old-content', 'not-named']);
});

test("a script's new file is still removed after an unrelated one has gone from its folder", () => {
  const project = new Project({ ...FILES, gen: 'echo made > src/made.js' }, { setup: 'chmod +x gen' });
  const call = project.bash('./gen');
  project.byHand('rm src/b.js');
  project.patch('--call', call);
  expect(project.tree()['src/made.js']).toBeUndefined();
});

test('an edit of unnamed files is taken back after they were all written again', () => {
  const project = new Project(FILES);
  const call = project.bash(RENAME_EVERYWHERE);
  project.bash("sed -i 's/2025/2026/' src/*.js");
  project.patch('--call', call);
  expect(project.tree()).toEqual({ ...FILES, 'src/b.js': 'year = 2026;\n' });
});

test("git's version is not used for a file that an edit of unnamed files may have changed", () => {
  const project = new Project(FILES);
  project.bash(RENAME_EVERYWHERE);
  const { files } = project.patch('--call', project.bash('rm src/a.js src/b.js'));
  expect(files['src/a.js'].cause).toBe('inexact');
  expect(project.tree()).toEqual({ 'src/b.js': FILES['src/b.js'], 'c.txt': 'c\n' });
});
