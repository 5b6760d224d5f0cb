import { changes, changesNothing, heredoc } from './notation.js';

changes('redirections', [
  ['date > a; date >> b; date 2> c; date &> d; date &>> e; date >| f; date >& g', 'a, +b, c, d, +e, f, g'],
  [': > a', 'a'],
  ['> a', 'a'],
  ['exec 5>> a; date >&5', '+a'],
  ['exec > a 2>&1', 'a'],
  ['date 1<> a', '+a'],
  ['{ date; id; } > a', 'a'],
  ['log() { date; } >> a; log', '+a'],
  ['date > >(tee a)', 'a'],
  ['cat <<A > a; cat <<B > b\n1\nA\n2\nB', 'a, b'],
  ['cat <<END\n$(rm a)\nEND', '-a'],
  ['date >! a', '?'],
  ['date > a\r\ndate > b\r\n', 'a, b'],
]);

changesNothing('text that only looks like a redirection', [
  'echo "x > a" \'y >> b\' z\\>c',
  'true # > a',
  '[[ x > a ]]; (( 2 > 1 )); echo $((4 >> 1))',
  'date > /dev/null 2>&1; date >&2; date > /dev/stderr; date 2>&-; date 2> NUL',
  heredoc('cat', 'date > a', '$(rm b)'),
  'fd=2; date >&$fd',
]);

changes('the working folder', [
  ['cd lib && rm a; cd ..; rm b', '-lib/a, -b'],
  ['(cd lib; rm a); rm b', '-lib/a, -b'],
  ['cd lib | true; rm a', '-a'],
  ['cd lib; cd /srv; cd -; rm a', '-lib/a'],
  ['pushd lib; pushd sub; popd; rm a; popd; rm b', '-lib/a, -b'],
  ['cd; rm a', '-/home/ada/a'],
  ['cd lib || exit 1; rm a', '-lib/a'],
  ['cd "$(dirname lib/x/y.c)" && rm a', '-lib/x/a'],
  ['cd "$SOMEWHERE" && rm a ../b /srv/c', '-?, -?, -/srv/c'],
  ['if [ -d lib ]; then cd lib; fi; rm a', '-?'],
  ['cd "$(mktemp -d)" && date > a', '/tmp/?'],
  ['rm ~/a "~/b" $HOME/c "$PWD/d"', '-/home/ada/a, -~/b, -/home/ada/c, -d'],
  ['cd lib; cd "$(git rev-parse --show-toplevel)"; rm a', '-a'],
  ['cd /srv; rm "$(git rev-parse --show-toplevel)/a"', '-/srv/?'],
]);

changes('variables', [
  ['d=lib; f=$d/a.c; rm "$f" ${f%.c}.o "${f##*/}" ${f/lib/old}', '-lib/a.c, -lib/a.o, -a.c, -old/a.c'],
  ['f="a b"; rm $f; rm "$f"', '-a, -b, -a b'],
  ['fs=(a "b c"); fs+=(d); rm "${fs[@]}"; rm ${fs[0]} "${fs[-1]}"', '-a, -b c, -d, -a, -d'],
  ['fs=(a b); for i in "${!fs[@]}"; do touch $i${fs[$i]}; done; f=c; v=f; rm ${!v}', '0a, 1b, -c'],
  ['fs="a b,c"; IFS=,; rm $fs', '-a b, -c'],
  ['n=Ab; rm ${n^^} ${n,,} ${n:1} ${#n}', '-AB, -ab, -b, -2'],
  ['rm "${OUT:-a}"', '-a'],
  ['i=2; rm p$((i * 3 + 1))', '-p7'],
  ['f=a; f=b true; rm $f', '-a'],
  ['f=a; (f=b); rm $f', '-a'],
  ['set -- a b; shift; rm "$@"', '-b'],
  ['read -r x y <<< "a b"; rm $y', '-b'],
  ['printf -v f "p%02d" 7; rm $f', '-p07'],
  ['rm "$(basename lib/a.c .c).o" `echo b`', '-a.o, -b'],
  ['g="*.o"; rm $g; rm "$g"', '-[*.o], -*.o'],
  ['tool="sed -i"; $tool s/x/y/ a', 'a'],
  ['declare -A to=([a]=x [b]=y); to[a]=z; for k in "${!to[@]}"; do rm $k.${to[$k]}; done', '-a.z, -b.y'],
  ['sort a.c > a.c.$$ && mv a.c.$$ a.c', 'a.c'],
]);

changes('what is not known', [
  ['rm "$F"', '-?'],
  ['date > "logs/$(date +%F).txt"', 'logs/?'],
  ['date > /tmp/run.$$; date > "$TMPDIR/x"', '/tmp/?, /tmp/x'],
  ['grep -q x a && d=$(mktemp -d) && date > $d/a; rm -rf $d', ''],
  ['t=$(mktemp a.XXXX); date > $t; mv $t a.c', 'a.c'],
  ['d=$(mktemp -d -p .); date > $d/a; rm -r $d; t=$(mktemp -p lib); date > $t', 'lib/?, lib/?'],
  ['f=$([ -e x ] && echo a || echo b); rm $f', '-?'],
  ['if [ -e x ]; then f=a; else f=b; fi; rm $f', '-?'],
  ['rm lib/*.o', '-[lib/*.o]'],
  ['rm app/[slug]/page.tsx v[12].txt', '-app/[slug]/page.tsx, -[v[12].txt]'],
  ['frobnicate a', 'opaque'],
  ['$EDITOR a', 'opaque'],
  ['./bin/install', 'opaque'],
  ['eval "$CODE"', 'opaque'],
  ['date > "$SCRATCH/a"; date > "${XDG_DATA_HOME}/b"; date > "$TEMPLATE"', '/tmp/?, //?, ?'],
  ['rm "$(git rev-parse --git-dir)/index.lock"', '-.git/?'],
]);

changes('braces and loops', [
  ['touch {a,b{1,2}}.c', 'a.c, b1.c, b2.c'],
  ['touch p{08..10} {x..y}', 'p08, p09, p10, x, y'],
  ['touch p{1..99999}', '?'],
  ['for f in a b; do rm $f.c; done', '-a.c, -b.c'],
  ['for i in $(seq 2); do touch p$i; done', 'p1, p2'],
  ['for ((i = 0; i < 2; i++)); do touch p$i; done', 'p0, p1'],
  ['i=0; while [ $i -lt 2 ]; do touch p$i; i=$((i + 1)); done', 'p0, p1'],
  ['for f in a b c; do [ $f = b ] && continue; rm $f; done', '-a, -c'],
  ['for f in a b; do rm $f; break; done', '-a'],
  ['for f in lib/*.js; do mv "$f" "${f%.js}.ts"; done', '[lib/*.ts], -[lib/*.js]'],
  ['printf "a:1\\nb:2\\n" | while IFS=: read -r f n; do echo $n > $f; done', 'a, b'],
  ['while true; do date >> a; done', '+a'],
  ['i=0; until ping -c1 db; do touch try$i; i=$((i + 1)); done', 'try0, (?)'],
]);

changes('functions and traps', [
  ['put() { local f=$1; date > "$f"; }; f=z; put a; rm $f', 'a, -z'],
  ['stop() { return; rm a; }; stop; rm b', '-b'],
  ['trap "rm a" EXIT; eval true; date > a', 'a, -a'],
]);

changes('branches that the text leaves open', [
  ['grep -q x a || date >> a', '+a'],
  ['if [ -e x ]; then rm a; elif [ -e y ]; then rm b; else rm c; fi', '-a, -b, -c'],
  ['case $OSTYPE in darwin*) rm a ;; *) rm b ;; esac', '-a, -b'],
  ['[ -e x ] && exit; rm a', '-a'],
  ['cd lib && exit; rm /tmp/c', '(-/tmp/c)'],
  ['date > a.c; npm test || git checkout a.c', 'a.c, (a.c)'],
  ['date > a.c; if npm test; then rm -r . b.c; fi', 'a.c, (-[.]), -b.c'],
  ['cd lib || touch a', '(lib/a)'],
  ['seen=0; grep -q x a && seen=1; [ $seen = 0 ] && rm b', '-b'],
  ['seen=0; for f in a b; do if [ -e $f ]; then seen=1; break; fi; done; [ $seen = 1 ] && rm c', '-c'],
  ['n=0; for f in *.c; do n=$((n + 1)); done; [ $n -gt 1 ] && rm a', '-a'],
  ['[ -n "${CI:-}" ] && rm a', '-a'],
  ['out=$([ -e x ] && echo yes); [ -z "$out" ] && rm a', '-a'],
]);

changesNothing('code that never runs', [
  'false && rm a',
  'true || rm a',
  'exit 0; rm a',
  'if false; then rm a; fi',
  'dry=1; [[ $dry == 1 || -e x ]] || rm a',
  'case b in a) rm a ;; esac',
  'wipe() { rm a; }',
  'sed() { :; }; sed -i s/x/y/ a',
  'alias wipe="rm a"',
]);

changes(
  'a command that failed',
  [
    ['date >> a; exit 2', '+a'],
    ['sed -i s/x/y/ a', '(a)'],
    ['sed -i s/x/y/ a && npm test', 'a'],
    ['cd lib && sed -i s/x/y/ a; npm test', 'lib/a'],
    ['npm test && sed -i s/x/y/ a', '(a)'],
    ['npm test > a', 'a'],
    ['set -o pipefail; npm test | tee a', 'a'],
    ['cd lib && echo x > a', '(lib/a)'],
    ['set -e; rm a; rm b', '-a, (-b)'],
    ['grep -q x a || exit 1; rm b; false', '(-b)'],
    [heredoc('python3', 'assert check', 'open("a", "w")'), '(a)'],
    [heredoc('python3', 'open("a", "w")', 'raise SystemExit(1)'), 'a'],
  ],
  { ending: 'failed' },
);

changes(
  'a command that did not finish',
  [
    ['sed -i s/x/y/ a; rm b; npm test; rm c', 'a, -b, (-c)'],
    ['npm test > a', 'a'],
    ['npm test | tee a', 'a'],
    ['npm test & rm a', '-a'],
    ['cat; rm a', '(-a)'],
    ['git add a; rm b', '-b'],
  ],
  { ending: 'unfinished' },
);

changes(
  'paths on Windows',
  [
    ['rm a /c/Users/ada/b "D:\\data\\c"', '-C:/shop/a, -C:/Users/ada/b, -D:/data/c'],
    ['cd /d/work && rm ../a ~/b', '-D:/a, -C:/Users/ada/b'],
    ["python.exe -c \"open(r'lib\\\\a', 'w')\"", 'C:/shop/lib/a'],
  ],
  { cwd: 'C:/shop', home: 'C:/Users/ada' },
);

changes('paths on macOS', [['rm /tmp/shop/a b', '-/private/tmp/shop/a, -/private/tmp/shop/b']], {
  cwd: '/private/tmp/shop',
});
