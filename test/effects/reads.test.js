import { posix } from 'node:path';
import { describe, expect, test } from 'vitest';
import { effectsOf, heredoc } from './notation.js';

function readsOf(command) {
  const written = ({ path, partial, from, to }) => `${posix.basename(path)} ${partial ? `${from}..${to}` : 'whole'}`;
  return effectsOf(command).reads.map(written).join(', ');
}

describe('reads', () => {
  test.each([
    ['cat a b', 'a whole, b whole'],
    ['cat -n < a', 'a whole'],
    ['tail -n +1 a', 'a whole'],
    ['awk \'{ print NR ": " $0 }\' a', 'a whole'],
    ['head a; head -3 b; head --lines=4 c; head -n -2 d', 'a 1..10, b 1..3, c 1..4, d 1..-3'],
    ['tail -3 a; tail -n +7 b; tail -c 9 c', 'a -3..-1, b 7..-1, c null..null'],
    ["sed -n '3,8p;20,+2p' a", 'a 3..8, a 20..22'],
    ["sed -n '5{p;q}' a; sed -n '$p' b", 'a 5..5, b -1..-1'],
    ["sed '3,8!d' a; sed '9,$d' b; sed '1,2d;8q' c; sed '7q;d' d", 'a 3..8, b 1..8, c 3..8, d 7..7'],
    ["sed -n '/begin/,/end/p' a", 'a null..null'],
    ['n=30; sed -n "$((n - 5)),${n}p" a', 'a 25..30'],
    ['sed -n "${FROM},${TO}p" a', 'a null..null'],
    ["awk 'NR > 4 && NR < 9' a; awk 'FNR == 2 || FNR == 6' b", 'a 5..8, b 2..2, b 6..6'],
    ["awk -v s=4 'NR >= s { print } NR == 8 { exit }' a", 'a 4..8'],
    ["awk 'NR > 8 { exit } 1' a", 'a 1..8'],
    ["perl -ne 'print if 4..8' a", 'a 4..8'],
    ["awk '/begin/ { on = 1 } on; /end/ { on = 0 }' a", 'a null..null'],
    ["awk '{ if (NR > 4 && NR < 9) print }' a", 'a 5..8'],
    [`perl -ne 'print "$.: $_" if 4..8' a`, 'a 4..8'],
    ['cut -c1-80 a | head -3; cut -f2 b | head -3', 'a 1..3'],
    ['bat -r 4:8 a', 'a 4..8'],
    ['head -40 a | tail -10', 'a 31..40'],
    ['tail -20 a | head -5', 'a -20..-16'],
    ['cat -n a | sed -n 11,30p | head -5', 'a 11..15'],
    ["grep -n '' a | head -5", 'a 1..5'],
    ['cat a b | head -5', 'a null..null, b null..null'],
    ['head -5 a | cut -c1-80', 'a 1..5'],
  ])('%j reads %j', (command, expected) => expect(readsOf(command)).toBe(expected));

  test.each([
    'make test | tail -5',
    'grep x a | head',
    'sort a | head',
    "sed -n '/x/p' a",
    "awk 'NR > 1 { sum += $2 } END { print sum }' a",
    'sed -i 1,5d a',
    'head -5 a > b',
    'head -c 9 /dev/urandom',
  ])('%j shows no lines of a file', (command) => expect(readsOf(command)).toBe(''));

  test('names the program that chose the lines', () => {
    expect(effectsOf('nl a | sed -n 2,3p').reads).toMatchObject([{ path: '/home/ada/shop/a', method: 'sed' }]);
  });
});

describe('the inherited stdin', () => {
  test.each([
    'cat',
    'cat a -',
    'grep -e x',
    'rg x',
    'sed s/x/y/ | sort',
    'echo "$(wc -l)"',
    'while read -r line; do :; done',
    'xargs echo',
    'python3',
    'python3 -c "import sys; sys.stdin.read()"',
    'node -e "fs.readFileSync(0)"',
    'git commit -F -',
    `${heredoc('cat > a', 'x')}jq .`,
  ])('is read by %j', (command) => expect(effectsOf(command).readsStdin).toBe(true));

  test.each([
    'cat a',
    'cat < a',
    'date | cat',
    'grep -r x',
    'jq -n 1',
    "awk 'BEGIN { print 1 }'",
    '{ sort; } <<< x',
    'cat &',
    'exec < /dev/null; cat',
    'ls | xargs grep x',
    'grep --help',
    heredoc('python3', 'input()'),
  ])('is not read by %j', (command) => expect(effectsOf(command).readsStdin).toBe(false));
});
