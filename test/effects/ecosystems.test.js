// The everyday tools of each ecosystem. To add a program, add its line here.
import { expect, test } from 'vitest';
import { changes, changesNothing, effectsOf, PROJECT } from './notation.js';

changes('Go and Rust', [
  ['go run golang.org/x/tools/cmd/goimports@latest -w a.go', 'a.go'],
  ['go get example.com/x@v1', 'go.mod, (go.sum)'],
  ['gotestsum --junitfile r.xml -- -update ./...', 'r.xml, (?)'],
  ['cargo insta accept', '(?)'],
  ['cargo xtask codegen', '(?)'],
]);

changes('ccsleuth itself', [
  ['ccsleuth blame a.js --json; ccsleuth recover last; ccsleuth recorder status; ccsleuth cost --out r.html', 'r.html'],
  ['ccsleuth export --as ann figures --db team.db', 'team.db, [figures]'],
  ['ccsleuth recover last --apply --yes', '(?)'],
  ['ccsleuth recover --undo 20261130-1602', '(?)'],
  ['ccsleuth recorder install --yes', '(/home/ada/.claude/settings.json)'],
]);

changes('compiled languages', [
  ['gcc -Wall -c src/a.c; gcc -v -o app a.c; cc a.c; cc -E a.c', 'a.o, app, a.out'],
  ['ar rcs libm.a m.o; ar t libm.a; strip app', 'libm.a, app'],
  ['cmake --build build --target format', '(?), [build]'],
  ['./gradlew :app:assembleDebug --console plain', '[build]'],
  ['./gradlew ktlintFormat', '(?)'],
  ['dotnet publish -o site.zip; dotnet add package Foo', 'site.zip, [obj], (?)'],
  ['xcrun simctl io booted screenshot a.png; xcrun swift-format -i a.swift', 'a.png, a.swift'],
  ['flutter pub get; flutter test --update-goldens', '(pubspec.lock), (?)'],
]);

changes('the web', [
  ['npx vite build; npx ng generate component a', '[dist], (?)'],
  ['npx nx run shop:build', '([dist]), (?)'],
  ['pnpm changeset version', '(?)'],
  ['cd packages/web && pnpm add left-pad', 'packages/web/package.json, [packages/web/node_modules], pnpm-lock.yaml'],
  ['npm pack; npm pack --dry-run', '[*.tgz]'],
  ['bun test -u; bun build a.ts --outdir out', '(?), [out]'],
  ['npx playwright screenshot http://localhost a.png', 'a.png'],
  ['node --test --test-reporter-destination=r.txt', 'r.txt'],
  ['node -r ./patch.js -e 1', 'opaque'],
]);

changes('Python, Ruby and PHP', [
  ['uv add rich', 'pyproject.toml, uv.lock, [.venv]'],
  ['uv version; poetry version patch', 'pyproject.toml'],
  [`python -m timeit "open('a', 'w')"`, 'a'],
  ['alembic revision --autogenerate -m x', '(?)'],
  ['bin/rails db:migrate', '(db/schema.rb), (db/structure.sql)'],
  ['php artisan make:model A', '(?)'],
  ['ruby bin/import.rb', 'opaque'],
]);

changes('everything else', [
  ['mise use node@22; mise use -g node@22', '(mise.toml), (.mise.toml)'],
  ['mise run dev:publish', 'opaque'],
  ['terraform -chdir=infra fmt', '(infra/?)'],
  ['aws lambda invoke --function-name f out.json', '(?)'],
  ["hyperfine 'rm a' --export-json b.json", '-a, b.json'],
  ['git submodule add https://example.com/y.git lib/y', '.gitmodules, [lib/y]'],
  ['git checkout -p; git bundle create a.bundle main', '(?), a.bundle'],
  ['git config --global alias.st status; git config --global user.name; git config a.b c', '/home/ada/.gitconfig'],
  ['npm config set fund false; npm config set a b --location=project; npm config get a', '/home/ada/.npmrc, .npmrc'],
  ['zip -m a.zip b.txt', 'a.zip, -b.txt'],
  ['ssh-keygen -f key; ssh-keygen -lf key', 'key, key.pub'],
  ['mktemp -p lib; mktemp', 'lib/?'],
  ['find lib -name a.c -execdir touch done \\;', 'lib/?'],
  ["trap 'rm a' ERR; make test", '(-a)'],
  ['[ -f a ] || touch a', '(a)'],
  [`zsh -c 'f="a b"; touch $f $(echo c d)'`, 'a b, c, d'],
]);

changesNothing('checks, servers and questions', [
  'go tool golangci-lint run; go run ./cmd/shop --json status',
  'mise run dup:staged; mise tasks ls',
  'cargo xtask lint; ./target/release/shop doctor',
  './gradlew :app:testDebugUnitTest detekt; mvn dependency:tree; dotnet --list-sdks',
  'xcodebuild -scheme A build | xcbeautify; xcrun simctl list; codesign --verify a.app',
  'npx vite --port 3000; npm start; npx nx affected -t lint test; bun test',
  'npx prisma migrate status; alembic upgrade head; python -m uvicorn app:app',
  'ruby -Itest test/a_test.rb; php artisan route:list; composer test',
  'nix develop -c cargo test; "/c/Program Files/nodejs/node.exe" -v',
]);

test.each([
  ['docker compose exec app pytest', '`docker compose exec app pytest` wrote nothing to a mounted folder'],
  ['cd lib 2>/dev/null; ls', '`cd lib` found its folder'],
  [`shop list --password 'two words'`, "`shop list --password 'two words'` wrote nothing"],
  ['uvicorn app:app', '`uvicorn app:app` wrote nothing'],
  ['cargo check', '`cargo` left `Cargo.lock` as it was after `Cargo.toml` was edited'],
])('%j assumes that %s', (command, assumption) => {
  const earlier = new Map([[`${PROJECT}/Cargo.toml`, null]]);
  expect(effectsOf(command, { earlier }).assumptions).toEqual([assumption]);
});
