// Commands are really run here, so that the clues come from what the programs print.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { outputClues } from '../../src/sources/claude/output-clues.ts';
import { changesOf, effectsOf, heredoc } from '../effects/notation.js';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'clues-')));
afterAll(() => rmSync(scratch, { recursive: true }));

const PERSON = {
  GIT_AUTHOR_NAME: 'a',
  GIT_AUTHOR_EMAIL: 'a@b.c',
  GIT_COMMITTER_NAME: 'a',
  GIT_COMMITTER_EMAIL: 'a@b.c',
};

/** The setting of a command that ran after `setUp` in a folder of its own. */
function ran(command, setUp = '') {
  const options = { cwd: mkdtempSync(join(scratch, 'p')), env: { PATH: process.env.PATH, HOME: scratch, ...PERSON } };
  expect(spawnSync('bash', ['-ec', setUp], options).status).toBe(0);
  const { status, stdout } = spawnSync('bash', ['-c', `exec 2>&1\n${command}`], options);
  return { ending: status === 0 ? 'ok' : 'failed', clues: outputClues(String(stdout)) };
}

const python = (...lines) => heredoc('python3 -', ...lines);
const PATCH = [
  'def patch(name, ok):',
  '    assert ok',
  '    open(name, "w")',
  'import os',
  'yes = os.path.exists(".")',
];

test.each([
  ['cd lib && touch a', ''],
  ['cd lib; touch a', 'a'],
  ['cd lib; mkdir lib; cd lib; touch a', 'lib/lib/a'],
  ['mkdir lib; cd lib && touch a && cd lib', '(lib/a)'],
  ['touch b; sed -i s/x/y/ a b && touch c', 'b, b'],
  ['rm a; mv b c.txt; cp d e.txt; chmod +x f; perl -pi -e s/a/b/ g; touch h', 'h'],
  ['date > no/a; touch b', 'b'],
  ['./missing.sh; missing-tool || touch a', 'a'],
  [python('open("a", "w")', 'print(1'), ''],
  [`${python('', 'open("a", "w")', 'assert len(dir()) == 0', 'open("b", "w")')}touch c`, 'a, c'],
  [python(...PATCH, 'patch("a", yes)', 'patch("b", not yes)', 'patch("c", yes)'), 'a'],
  [
    python(...PATCH, 'open("z", "w")', 'for n in ["a", "b"]:', '    patch(n, os.listdir() == ["z"])', 'open("c", "w")'),
    'z, (a), (b)',
  ],
  [
    python('import traceback', 'try:', '    1 / 0', 'except Exception:', '    traceback.print_exc()', 'open("a", "w")'),
    'a',
  ],
  ["python3 -c \"open('a', 'w'); 1 / 0\"", '(a)'],
])('%j changes %j', (command, expected) => expect(changesOf(command, ran(command))).toBe(expected));

describe('git', () => {
  const REPOSITORY = `git init -qb main; mkdir d; seq 9 > d/old.txt; echo 1 | tee a.txt > gone.txt; git add .; git commit -qm 1
    git checkout -qb side; echo 2 > a.txt; echo n > new.txt; git rm -q gone.txt; git mv d/old.txt d/moved.txt
    git add .; git commit -qm 2; git checkout -q main`;

  test.each([
    ['git merge side', '', 'a.txt, new.txt, d/moved.txt, -gone.txt, -d/old.txt'],
    ['git merge side | head -3', '', 'a.txt, (?)'],
    ['git merge -q side', '', '(?)'],
    ['git merge side', 'echo 3 > a.txt; git commit -qam 3', 'a.txt, (?)'],
    ['git merge main; git checkout main; git stash', '', ''],
    ['git stash pop', '', ''],
    ['git checkout side', 'echo 3 > a.txt', ''],
    ['git merge nowhere', '', ''],
    ['git checkout -q side && git merge nowhere', '', '(?), (?)'],
    ['git checkout d', 'echo 3 > d/old.txt', '[d]'],
    ['git rebase side', 'echo 3 > b.txt; git add .; git commit -qm 3', '?'],
    ['git cherry-pick side', '', '?'],
    ['git clean -fd', 'mkdir e; touch e/f x.txt', '-[e], -x.txt'],
  ])('%j after %j changes %j', (command, setUp, expected) => {
    expect(changesOf(command, ran(command, `${REPOSITORY}\n${setUp}`))).toBe(expected);
  });

  test.each([
    ['git commit -am x && false', 'echo 3 > a.txt', [{ act: 'commit', evidence: 'inferred' }]],
    ['git commit -am x; true', '', []],
    ['git commit -qam x && git status', 'echo 3 > a.txt', [{ act: 'commit' }]],
  ])('%j after %j', (command, setUp, acts) => {
    expect(effectsOf(command, ran(command, `${REPOSITORY}\n${setUp}`)).gitActs).toMatchObject(acts);
  });
});

test.each([
  ['cd lib && touch a', '(eval):cd:1: no such file or directory: lib', ''],
  ["sed -i '' s/a/b/ a.c", 'sed: a.c: No such file or directory', ''],
  ['tidyup', '(eval):1: command not found: tidyup', ''],
  ['prettier -w .', 'a.js 12ms\nb.js 3ms (unchanged)', 'a.js'],
  ['prettier -w . | tail -1', 'a.js 12ms', 'a.js, (?)'],
  ['npm run format', 'a.js 12ms', 'a.js, (?)'],
  ['black .', 'reformatted a.py\n\nAll done!\n1 file reformatted, 2 files left unchanged.', 'a.py'],
  ['ruff check --fix && ruff format 2>&1 | tail -1', 'All checks passed!\n4 files left unchanged', ''],
  ['ruff format', '1 file reformatted, 4 files left unchanged', '?'],
  ['biome check --write .', 'Checked 9 files in 4ms. Fixed 2 files.', '?'],
  ['ruff check --fix -q; ruff check', 'All checks passed!', '(?)'],
  ['biome check --write . >/dev/null; npm run lint', 'Checked 9 files in 4ms. No fixes applied.', '(?)'],
  ['rubocop -A', '9 files inspected, no offenses detected', ''],
  ['pre-commit run -a', 'black.....Passed\nmypy.....(no files to check)Skipped', ''],
  ['pre-commit run -a | tail -1', 'black.....Passed', '(?)'],
  ['pre-commit run -a', 'black.....Failed\n- files were modified by this hook\nmypy.....Passed', '?'],
  ['npx jest', ' › 2 snapshots written.\nSnapshots:   2 written, 2 total', '?'],
  ['npm test | tail', '  Snapshots  1 written', '?'],
  ['npx jest', 'Snapshots:   2 passed, 2 total', ''],
  ['cd crates/core && cargo check', '     Locking 3 packages to latest compatible versions', 'Cargo.lock'],
  ['pnpm install', 'Lockfile is up to date, resolution step is skipped', '[node_modules]'],
  ['yarn', 'success Saved lockfile.', '[node_modules], yarn.lock'],
  ['bun run lint', '$ eslint --fix a.js', 'a.js'],
  ['yarn tidy', 'yarn run v1.22.22\n$ rm a.js\nDone in 0.1s.', '-a.js'],
  ['bun run tidy', 'Next, run:\n$ rm a.js', 'opaque'],
  ['mise run lint', '[lint] $ gofmt -w a.go', '(a.go)'],
  ['mise run lint', '[lint] $ if true; then', ''],
  ['mise run release', '[release] $ echo start', 'opaque'],
  ['npm run build', '\n> shop@1.0.0 prebuild\n> rm a\n\n\n> shop@1.0.0 build\n> cp b.js c.js\n', '-a, c.js'],
  ['npm run build | tail -3', '\n> shop@1.0.0 build\n> cp b.js c.js\n', 'c.js'],
])('%j that printed %j changes %j', (command, output, expected) => {
  expect(changesOf(command, { clues: outputClues(output) })).toBe(expected);
});

test('other output gives nothing to store, and a flood gives little', () => {
  expect(outputClues('[ok] 3 tests passed in 12ms\nerror: password is hunter2')).toBeUndefined();
  expect(outputClues('bash: x: command not found\n'.repeat(100_000)).notFound).toHaveLength(20);
});

describe('a chain whose failure a later step hides', () => {
  const REPOSITORY = 'git init -q; touch a b; git add a; git commit -qm one';
  const actsOf = (command, setUp = REPOSITORY) =>
    effectsOf(command, ran(command, setUp)).gitActs.map(({ act, evidence }) => `${act} ${evidence}`);

  test.each([
    ['git add b gone && git commit -qm two; true', []],
    ['git mv gone c && git commit -qm two; true', []],
    ['git commit -m two && git push; true', []],
    ['echo b > .gitignore; git add b && git commit -qm two; true', ['commit possible']],
    ['touch .git/index.lock; git commit -qam two; true', ['commit possible']],
    ['git add b && git commit -m two; git log gone; true', ['commit inferred']],
  ])('%s', (command, acts) => expect(actsOf(command)).toEqual(acts));

  test.each([
    ['git rm -q a gone && rm b; true', ''],
    ['mkdir a && rm b; true', '(-b)'],
    ['ls gone && rm b || true', '(-b)'],
    ['ls gone | cat && rm b; true', '-b'],
    ['ls gone; ls a && rm b', '-b'],
    ['rm gone; rm a && rm b; true', '-a, -b'],
  ])('%s', (command, expected) => expect(changesOf(command, ran(command, REPOSITORY))).toBe(expected));
});

test('rsync names what it removed', () => {
  const clues = outputClues('sending incremental file list\ndeleting old/a.html\ndeleting old/\nindex.html\n');
  expect(changesOf('rsync -av --delete site/ out/', { clues })).toBe('[out], -out/old/a.html');
});
