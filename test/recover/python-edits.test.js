// Python edits are replayed, so that a file's state between two of them is known without Claude Code's diff.
import { expect, test } from 'vitest';
import { Project } from './project.js';

const FILES = { 'app.ini': 'port=80\nhost=a\nuser=b\nlevel=c\nport=80\n' };
const python = (...lines) =>
  ["python3 - <<'EOF'", 'from pathlib import Path', "p = 'app.ini'", ...lines, 'EOF'].join('\n');
const LATER = python("s = open(p).read().replace('user=b', 'user=z')", "open(p, 'w').write(s)");

/** The project after `first` and, in the next turn, `LATER`, with a patch that takes back the latter. */
function afterTakingBackLater(first) {
  const project = new Project(FILES);
  project.bash(first);
  const between = project.tree();
  project.prompt();
  const call = project.bash(LATER);
  const edited = project.tree();
  project.patch('--call', call);
  return { between, edited, now: project.tree() };
}

test.each([
  python(
    's = open(p).read()',
    "assert s.count('host=a') == 1",
    "open(p, 'w').write(s.replace('host=a', 'host=x\\ny'))",
  ),
  python('with open(p) as f:', '    s = f.read()', "with open(p, 'w') as f:", "    f.write('#\\n')", '    f.write(s)'),
  python("Path(p).write_text(Path(p).read_text(encoding='utf-8').replace('80', '81', 1))"),
  python(
    'def patch(old, new):',
    '    Path(p).write_text(Path(p).read_text().replace(old, new))',
    "patch('80', '8')",
    "patch('=a', '')",
  ),
  python('s = open(p).read()', "i, j = s.index('host'), s.find('user')", "open(p, 'w').write(s[:i] + s[j:])"),
  python("open(p, 'a').write('more=1\\n')"),
])("an earlier turn's edit stays when a later one is taken back: %j", (first) => {
  const { between, now } = afterTakingBackLater(first);
  expect(between).not.toEqual(FILES);
  expect(now).toEqual(between);
});

test.each([
  python('import re', 's = open(p).read()', "open(p, 'w').write(re.sub('user=.', 'user=b # kept', s))"),
  python('s = open(p).read()', "f = open(p, 'w')", "print('user=b', file=f)", 'f.write(s)', 'f.close()'),
  python('s = open(p).read()', "open(p, 'w', newline='\\r\\n').write(s)"),
])('an earlier edit that cannot be followed never gives wrong bytes: %j', (first) => {
  const { between, edited, now } = afterTakingBackLater(first);
  expect([between, edited]).toContainEqual(now);
});
