import { changes, changesNothing, heredoc } from './notation.js';

changes('sed', [
  ['sed -i s/x/y/ a b', 'a, b'],
  ['sed -i.orig s/x/y/ a', 'a.orig, a'],
  ['sed --in-place=~ -e s/x/y/ a', 'a~, a'],
  ['sed -ie s/x/y/ a', 'ae, a'],
  ["sed -i'old-*' s/x/y/ lib/a", 'lib/old-a, lib/a'],
  ["sed -i '' -E s/x/y/ a", 'a'],
  ['sed -i .old s/x/y/ a', 'a.old, a'],
  ['sed -e s/x/y/ -i .env', '.env'],
  ['sed s/x/y/ a --in-pl', 'a'],
  ['gsed -nEi -f rules a', 'a'],
  ["sed 's|x|y|gw a' b", 'a'],
  ["sed -n -e '/[/]/{' -e 'w a' -e '}' b", 'a'],
  ["sed 's/.*/rm &/e' a", 'opaque'],
  ['sed s/x/y/ -i .env; sed -e s/x/y/ -i .gitignore a', '.env, .gitignore, a'],
]);

changes('awk, Perl and Ruby', [
  ['gawk -i inplace -v inplace::suffix=.old 1 a', 'a.old, a'],
  ['awk \'{ print $1 >> "a" }\' b', '+a'],
  ['awk -v out=a \'$2 > 1 { printf("%s", $1) > out }\' b', 'a'],
  ['awk \'{ print > ("parts/" $1 ".txt") }\' b', 'parts/?'],
  ['awk \'{ print | "sort > a" }\' b', 'a'],
  ['awk \'{ system("rm " $1) }\' b', '-?'],
  ['perl -pi.old -e s/x/y/ a', 'a.old, a'],
  ['perl -0pi -e "s/open/unlink/" a', 'a'],
  ['perl -lpe s/x/y/ -i a', 'a'],
  ['perl -e \'open F, ">>a"; unlink "b", "c"; rename("d", "e")\'', '+a, -b, -c, e, -d'],
  ['perl -e \'system("make")\'', 'opaque'],
  [heredoc('perl', "my $f = 'a'; # isn't there yet", "open(my $out, '>', $f);"), 'a'],
  ['awk \'BEGIN { f = "a" } { print > f }\' b', 'a'],
  ['perl tool.pl', 'opaque'],
  ['ruby -i -pe \'gsub(/x/, "y")\' a', 'a'],
  ['ruby -e \'File.write("a", File.read("b")); File.open("c", "a") { |f| f.puts 1 }\'', 'a, +c'],
  ["awk '{ print > FILENAME }' a", 'a'],
  [`ruby -e 'File.open("a", "r:utf-8")'`, ''],
]);

changesNothing('filters', [
  "sed -n '/w a/p; s/w b/w c/p' d",
  "sed '1a w b' a",
  "awk '$1 > 5 { print ($2 > 1) }' a",
  'awk \'/x>y|z/ { print "a > b" }\' c',
  "perl -ne 'print if /open|system/' a",
  'perl -e \'open(my $f, "<", "a"); print <$f>\'',
  'ruby -e \'puts File.read("a")\'',
  'sort -k2 a | uniq -c | cut -f1 | column -t',
  'jq --arg o x . a; yq .a b; sd -p x y a',
]);

changes('filters that write', [
  ['date | tee a b | tee -a c', 'a, b, +c'],
  ['sort a | sponge a', 'a'],
  ['sort -uo a b; uniq b c; iconv -f latin1 -o d b', 'a, c, d'],
  ["yq -i '.x = 1' a.yml; sd x y b; dos2unix c", 'a.yml, b, c'],
]);

const DIFF = ['--- a/lib/a.c', '+++ b/lib/a.c', '@@ -1 +1 @@', '-x', '+y'];

changes('patches and editors', [
  [heredoc('patch -p1', ...DIFF), 'lib/a.c'],
  [heredoc('patch -b -d sub -p2', ...DIFF), 'sub/a.c.orig, sub/a.c'],
  [heredoc('git apply', '--- /dev/null', '+++ b/n.c', '@@ -0,0 +1,9 @@', '+miscounted', ...DIFF), 'n.c, lib/a.c'],
  [heredoc('git apply -R', '--- /dev/null', '+++ b/n.c', '@@ -0,0 +1 @@', '+x'), '-n.c'],
  [heredoc('git apply -', 'diff --git a/x b/y', 'similarity index 100%', 'rename from x', 'rename to y'), 'y, -x'],
  [heredoc('patch -p0', '--- a.c\t2024-01-01 10:00:00', '+++ a.c.new\t2024-01-02 10:00:00', '@@ -1 +1 @@'), 'a.c'],
  ['patch a.c fix.diff', 'a.c'],
  ['patch -o b.c a.c < fix.diff', 'b.c'],
  ['git apply fix.diff', '?'],
  [heredoc('ed a', '1a', 'w b', '.', 'wq'), 'a'],
  ['printf "1,5w b\\nq\\n" | ed -s a', 'b'],
  ["vim -es '+%s/x/y/g' +x a", 'a'],
  ["ex -sc '%s/x/y/|wq' a", 'a'],
  [heredoc('patch -p1', '--- a/a.sql', '+++ b/a.sql', '@@ -1 +1 @@', '--- x', '+++ y'), 'a.sql'],
]);

changesNothing('patches that are only checked', [
  heredoc('git apply --check', ...DIFF),
  heredoc('patch --dry-run -p1', ...DIFF),
  heredoc('ed a', '1,5p', 'q'),
]);

changes('file operations', [
  ['cp a.c b.c; cp a.c lib/; cp a.c b.c lib; cp -t lib a.c', 'b.c, lib/a.c, lib/a.c, lib/b.c, lib/a.c'],
  ['mkdir -p old && mv a.c old', 'old/a.c, -a.c'],
  ['mv lib/a.c .', 'a.c, -lib/a.c'],
  ['mv a.c old', '[old], -a.c'],
  ['mv run.sh run; cp x.tmpl Makefile', 'run, -run.sh, Makefile'],
  ['mv lib core', '[core], -[lib]'],
  ['cp -a lib/. copy/', '[copy]'],
  ['cp lib/*.c old', '[old/*.c]'],
  ['cp --parents lib/a.c old', 'old/lib/a.c'],
  ['cp -b a.c b.c', 'b.c~, b.c'],
  ['rm -rf lib a.c; rm -- -x', '-[lib], -a.c, --x'],
  ['ln -s ../a.c; ln -sfn v2 current', 'a.c, current'],
  ['install -m 644 a.c lib/b.c', 'lib/b.c'],
  ['truncate -s 0 a; touch -d yesterday b; dd if=a of=c', 'a, b, c'],
  ['rsync -av lib/ copy; scp web:/etc/a.conf .', '[copy], a.conf'],
  ['tar czf a.tgz lib; tar -xf a.tgz -C old; tar -xf a.tgz b.c', 'a.tgz, [old], b.c'],
  ['gzip a; gunzip -k b.gz; zip -r c lib; unzip -o c.zip -d old', 'a.gz, -a, b, c.zip, [old]'],
  ['split -l 9 a part-', '[part-*]'],
  ['curl -fsSLo a https://h/x; curl -O https://h/b.zip?v=1; wget -P lib https://h/c', 'a, b.zip, lib/c'],
]);

changesNothing('file operations that leave content alone', [
  'mkdir -p a/b; chown me c; rmdir d; install -d e; touch -c f',
  'rsync -an lib/ copy; rsync -a lib/ web:lib; scp a web:',
  'tar tf a.tgz; tar -cf - lib | wc -c; unzip -l a.zip; gzip -c a',
  'curl -s -o /dev/null -d @a https://h; wget -qO- https://h',
  'cp --help',
]);

changes('programs that run programs', [
  ['sudo -u web env -i A=1 nice -n 3 timeout 5 rm a', '-a'],
  ['command rm a; \\rm b; /bin/rm c', '-a, -b, -c'],
  ['env -C lib rm a; rm b', '-lib/a, -b'],
  ['bash -euo pipefail -c \'cd lib; rm "$1"\' _ a; rm b', '-lib/a, -b'],
  ["F=a sh -c 'rm $F'", '-a'],
  ['echo "rm a" | sh', '-a'],
  ['eval "cd lib"; rm a', '-lib/a'],
  ['flock /tmp/lock -c "rm a"', '-a'],
  ['echo a b | xargs rm', '-a, -b'],
  ['printf "%s\\n" a.c b.c | xargs -I% cp % %.old', 'a.c.old, b.c.old'],
  ["find lib -name '*.c' -exec sed -i s/x/y/ {} +", '[lib/**/*.c]'],
  ["find . -maxdepth 1 -name '*.o' -print0 | xargs -0 rm", '-[*.o]'],
  ["find . \\( -name '*.o' -o -name '*.a' \\) -not -path './lib/*' -delete", '-[**/*.o], -[**/*.a]'],
  ["find . ! -name '*.c' -delete", '-?'],
  ['find lib -mtime +3 -delete', '-lib/?'],
  ['grep -rl x lib | xargs perl -pi -e s/x/y/', 'lib/?'],
  ['fd -e c -x rm', '-?'],
  ['curl -s https://h/setup | bash', 'opaque'],
  ['S=$(command -v gsed); $S -i s/x/y/ a; $(which rm) b; [ -z "$(which jq)" ] && rm c', 'a, -b, -c'],
]);

changesNothing('programs that run readers, or run elsewhere', [
  'command -v rm; sh -n build.sh; env; sudo -l',
  "find . -name '*.c' -exec cat {} \\; | xargs echo rm",
  'find . -type d -empty -delete',
  'ssh web "rm a"; docker exec db sh -c "rm a"; kubectl exec p -- cp a b',
  'docker build -t shop .; docker buildx build -o type=registry .; docker container ls',
  'docker run --rm -v "$PWD":/src:ro -v data:/data img; docker compose up -d',
  'source .venv/bin/activate; eval "$(pyenv init -)"',
]);

changes('git', [
  ['git checkout -- a.c; git checkout b.c; git checkout main -- c.c; git checkout v1 d.c', 'a.c, b.c, c.c, d.c'],
  ['git restore -s HEAD~ -SW lib', '[lib]'],
  ["git checkout -- '*.c'", '[**/*.c]'],
  ['git -C ../site reset --hard', '[/home/ada/site]'],
  ['git stash -u; git stash pop; git stash -- a.c', '[.], [.], a.c'],
  ['git mv a.c lib/; git rm -rf old', 'lib/a.c, -a.c, -[old]'],
  ['git clean -fd', '-?'],
  ['git clone https://h/tool.git; git worktree add -b x ../tree', '[tool], [/home/ada/tree]'],
  ['git diff --output=a.diff', 'a.diff'],
  ['git checkout release-1.2', '(?)'],
  ['git checkout -b x origin/main', '(?)'],
  ['git pull --rebase', '(?)'],
  ['git my-alias', 'opaque'],
  ['git merge-file a.c base.c b.c', 'a.c'],
]);

changesNothing('git that leaves the work tree alone', [
  'git --no-pager -c color.ui=never log -p; git status; git show HEAD:a',
  'git add -A; git commit -am "rm a > b"; git push; git fetch; git tag v1',
  'git checkout -b x; git switch -c y; git reset HEAD~; git restore --staged a',
  'git rm --cached a; git clean -n; git stash list; git worktree list; git config user.name Ada',
  'git stash -h; git checkout HEAD; git merge-file -p a b c',
]);

changes('tools', [
  ['npx prettier@3 --config x.json --write a.ts "lib/**/*.ts"', 'a.ts, [lib/**/*.ts]'],
  ['pnpm exec eslint --ext .ts --fix lib', '[lib]'],
  ['npx @biomejs/biome check --write .', '(?)'],
  ['uv run ruff format a.py; python3 -m black -l 99 b.py', 'a.py, b.py'],
  ['gofmt -s -w a.go; go fmt ./lib/...', 'a.go, [lib]'],
  ['cargo +nightly fmt', '(?)'],
  ['go test ./... -update', '(?)'],
  ['npx vitest run -u', '(?)'],
  ['npm run lint -- --fix', '(?)'],
  ['make format', '(?)'],
  ['npm i -D left-pad', 'package.json, [node_modules], package-lock.json'],
  ['npm --prefix web ci', '[web/node_modules]'],
  ['cargo add serde', 'Cargo.toml, (Cargo.lock)'],
  ['yarn build; cargo build; ./gradlew assemble', '([dist]), (?), [target], [build]'],
  ['go build -o bin/shop .; gcc a.c -o a', 'bin/shop, a'],
  ['sqlite3 a.db "delete from t"', 'a.db'],
  ['docker build -t shop -o out .; docker buildx build --output type=tar,dest=a.tar .', '[out], a.tar'],
  ['docker container cp db:/a.sql a.sql; docker image save -o b.tar shop', 'a.sql, b.tar'],
  ['docker cp db:/a.sql a.sql', 'a.sql'],
  ['docker run -v "$PWD:/src" img', 'opaque'],
  ['npm run deploy', 'opaque'],
  ['make', 'opaque'],
  ['bd close 7', '[.beads]'],
  ['mise deploy', 'opaque'],
  ['bun -e "await run test"', 'opaque'],
  ['pip install -t vendor x', '[vendor]'],
  ['cargo run', 'opaque'],
  ['UPDATE_SNAPSHOTS=1 cargo test', '(?)'],
  ['convert a.png -resize 9 b.png; ffmpeg -i a.mov; pdftotext a.pdf -', 'b.png'],
  ['node node_modules/prettier/bin/prettier.cjs -w a.js', 'a.js'],
  ['tmux capture-pane -p; tmux send-keys make', 'opaque'],
  ['bandit -r . -o a.json; docker compose config -o b.yml', 'a.json, b.yml'],
]);

changesNothing('tools that only check', [
  'prettier --check .; eslint lib; gofmt -l .; ruff check; ruff format --diff; black --check .; cargo fmt -- --check',
  'npm test; pnpm lint; yarn run typecheck; npm run test:unit; npm run format:check; make -C lib test',
  'pytest -x; python -m mypy .; go vet ./...; go build ./...; cargo test; mix test; npx tsc --noEmit',
  'npm ls; npm install --dry-run x; npm i -g x; npm -g i x; pip list; make -n',
  'gh pr create --title x --body y; sqlite3 a.db "select 1"; frobnicate --version',
]);
