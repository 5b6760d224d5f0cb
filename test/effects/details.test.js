// What the analysis tells beside the list of changed paths.
import { expect, test } from 'vitest';
import { changes, changesOf, effectsOf, PROJECT } from './notation.js';

changes('modes', [
  ['chmod +x a.sh; chmod -R go-w lib', '%a.sh, %[lib]'],
  ['python -c "import os; os.chmod(\'a\', 0o755)"; node -e "fs.chmodSync(\'b\', 0o644)"', '%a, %b'],
  ['echo "rm a" > s.sh; chmod +x s.sh; ./s.sh', 's.sh, %s.sh, -a'],
]);

test.each([
  ['+x', true],
  ['-x', false],
  ['755', true],
  ['0644', false],
  ['u=rw,go+x', false],
  ['go-x', undefined],
  ['+w', undefined],
])('after chmod %s, executable is %s', (mode, executable) => {
  expect(effectsOf(`chmod ${mode} a`).changes[0].executable).toBe(executable);
});

changes('words that are easily taken for something else', [
  ['sed -i bak s/a/b/ a.c', 'a.cbak, a.c'],
  ['cp *.js app/theme.js', 'app/theme.js'],
  ['prettier --write --prose-wrap always a.js', 'a.js'],
  ['prettier --write --new-option always a.js', '([always]), a.js'],
  ['npm install left-pad -w packages/web', 'packages/web/package.json, [node_modules], package-lock.json'],
  ['yarn workspace web add left-pad', '?, [node_modules], yarn.lock'],
  ['go build ./internal/store; go build ./a ./b', ''],
  ['go build ./cmd/shopd', '(shopd)'],
  ['(cd x && exit); rm a', '-a'],
  ['cd x && exit; rm a', '(-x/a)'],
]);

test('WSL runs Linux programs on the files of a Windows session', () => {
  const pathsOf = (command, cwd) => effectsOf(command, { cwd }).changes.map(({ path }) => path);
  expect(pathsOf('wsl -l; wsl -d Ubuntu -- bash -c "cd /mnt/c/shop/lib && rm a"', 'C:/shop')).toEqual([
    'C:/shop/lib/a',
  ]);
  expect(pathsOf('wsl rm /srv/shop/a', '//wsl.localhost/Ubuntu/srv/shop')).toEqual([
    '//wsl.localhost/Ubuntu/srv/shop/a',
  ]);
});

test('in zsh, a lone redirection reads stdin', () => {
  const readsStdin = (command, isZsh) => effectsOf(command, { isZsh }).readsStdin;
  expect([readsStdin('2>&1', true), readsStdin('2>&1', false), readsStdin('bash -c "> a"', true)]).toEqual([
    true,
    false,
    false,
  ]);
});

test('the two ends of a move name each other', () => {
  expect(effectsOf('mv a.c b.c').changes).toMatchObject([
    { movedFrom: `${PROJECT}/a.c` },
    { movedTo: `${PROJECT}/b.c` },
  ]);
});

test('an edit in place keeps its script', () => {
  expect(effectsOf('sed -E -i -e s/a/b/ -e 1d a').changes[0].inPlace).toEqual({
    script: 's/a/b/\n1d',
    options: ['-E', '-i'],
  });
  expect(effectsOf('sed -i s/a/$b/ a').changes[0].inPlace).toBeUndefined();
});

test('a job is left running unless the command waits for it', () => {
  expect(effectsOf('date > a & date > b')).toMatchObject({ leavesRunning: true, changes: [{ isDetached: true }, {}] });
  const waited = effectsOf('date > a & wait');
  expect([waited.leavesRunning, waited.changes[0].isDetached]).toEqual([false, undefined]);
});

test.each([
  ['cat a b; echo --; cat -n c', 'a@0 b@0 "--\\n" #c@0'],
  ['cat a && rm a && cat b', 'a@0 b@1'],
  ['grep -q x a && cat a; cat b', '? ? b@0'],
  ['cat a | head; cat b > c; cat -A d; cat *.c', '?'],
  ['if test -f a; then cat a; fi', '?'],
  ['t=$(mktemp); date > $t; rm $t; cat a', 'a@0'],
])('%j prints %j', (command, expected) => {
  const written = ({ text, file, isNumbered, changesBefore }) => {
    if (file) return `${isNumbered ? '#' : ''}${file.slice(PROJECT.length + 1)}@${changesBefore}`;
    return text ? JSON.stringify(text) : '?';
  };
  expect(effectsOf(command).printed.map(written).join(' ')).toBe(expected);
});

test('a lone command has no list, pipe or loop', () => {
  expect(['cat a', 'cat a | head', 'cd b; cat a'].map((command) => effectsOf(command).isLone)).toEqual([
    true,
    false,
    false,
  ]);
});

test('a check that fails inside a subshell casts no doubt outside it', () => {
  expect(changesOf('(test -f a || exit 1; rm a); rm b; false', { ending: 'failed' })).toBe('(-a), -b');
});
